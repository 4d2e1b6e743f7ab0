//! What alpha-beta remembers of positions, between depths, threads and moves.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use goren_rules::Color;

use super::{
    score::{Score, is_loss, is_win},
    tuning::PLY,
};
use crate::{
    board::{Board, Cell},
    support::{hash::mix, simd::prefetch},
};

/// An entry counts as so much shallower for each move that has been played since.
const AGEING: i32 = 4 * PLY;
/// Above this there is about a bucket for each node of a move, which leaves room for those of the last moves.
const FEWEST_BUCKETS: u64 = 1 << 10;

/// Half of the board's key will do, since a false match could only spoil an estimate.
#[inline(always)]
pub(super) fn key(board: &Board, mover: Color) -> u64 {
    board.key().low ^ mix(8192 + mover as u64)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// Only the judge has seen the position.
    None,
    AtLeast,
    AtMost,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// The judge's own opinion.
    pub at_sight: Score,
    pub score: Score,
    pub bound: Bound,
    pub depth: i32,
    /// A pass if there is none.
    pub best: Cell,
}

impl Entry {
    const DEEPEST: i32 = 4095;

    pub fn unsearched(at_sight: Score) -> Self {
        Self { at_sight, score: at_sight, bound: Bound::None, depth: 0, best: Cell::PASS }
    }

    pub fn won(best: Cell, score: Score) -> Self {
        Self { at_sight: score, score, bound: Bound::Exact, depth: Self::DEEPEST, best }
    }

    /// With the plies of a win or loss counted from so many `plies` later. The table counts them
    /// from the position, and a search from its root.
    pub fn seen_later(self, plies: i32) -> Self {
        let sign = i32::from(is_win(self.score)) - i32::from(is_loss(self.score));
        Self { score: self.score + sign * plies, ..self }
    }

    fn is_at_least(&self) -> bool {
        matches!(self.bound, Bound::AtLeast | Bound::Exact)
    }

    fn is_at_most(&self) -> bool {
        matches!(self.bound, Bound::AtMost | Bound::Exact)
    }

    /// Whether the score will do for a search of this window and depth. A win or loss will do for any.
    pub fn answers(&self, alpha: Score, beta: Score, depth: i32) -> bool {
        let is_decided = (self.is_at_least() && is_win(self.score))
            || (self.is_at_most() && is_loss(self.score));
        let is_outside = (self.is_at_least() && self.score >= beta)
            || (self.is_at_most() && self.score <= alpha);
        let is_narrow = beta - alpha == 1;
        is_decided || (is_outside && is_narrow && self.depth >= depth)
    }

    /// The judge's opinion, unless a search has shown it to be wrong.
    pub fn guess(&self) -> Score {
        let is_corrected =
            if self.score > self.at_sight { self.is_at_least() } else { self.is_at_most() };
        if is_corrected { self.score } else { self.at_sight }
    }

    /// ```text
    /// bits   0..16      16..32   32..44   44..54   54..56   56..64
    ///        at_sight   score    depth    best     bound    turn
    /// ```
    fn pack(self, turn: u8) -> u64 {
        u64::from(self.at_sight as u16)
            | u64::from(self.score as u16) << 16
            | (self.depth.clamp(0, Self::DEEPEST) as u64) << 32
            | u64::from(self.best.0) << 44
            | (self.bound as u64) << 54
            | u64::from(turn) << 56
    }

    fn unpack(word: u64) -> Self {
        Self {
            at_sight: (word as i16).into(),
            score: ((word >> 16) as i16).into(),
            depth: (word >> 32) as i32 & Self::DEEPEST,
            best: Cell((word >> 44) as u16 & 1023),
            bound: [Bound::None, Bound::AtLeast, Bound::AtMost, Bound::Exact]
                [(word >> 54) as usize & 3],
        }
    }
}

/// The key is stored mixed with the entry, so a slot that two threads wrote at once matches no key.
#[derive(Debug, Default)]
struct Slot {
    mixed_key: AtomicU64,
    word: AtomicU64,
}

impl Slot {
    /// The key and the packed entry.
    fn read(&self) -> (u64, u64) {
        let word = self.word.load(Relaxed);
        (self.mixed_key.load(Relaxed) ^ word, word)
    }

    fn write(&self, key: u64, word: u64) {
        self.mixed_key.store(key ^ word, Relaxed);
        self.word.store(word, Relaxed);
    }
}

#[derive(Debug, Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

#[derive(Debug, Default)]
pub(super) struct Table {
    /// As many as a power of two.
    buckets: Vec<Bucket>,
    /// Counts the moves thought about, so that the entries of earlier ones go first.
    turn: u8,
}

impl Table {
    /// Begins to think about another move, for about so many `nodes`.
    pub fn begin_turn(&mut self, nodes: u64, most_bytes: usize) {
        self.turn = self.turn.wrapping_add(1);
        let most = (most_bytes / size_of::<Bucket>()) as u64;
        let wanted = 1 << nodes.max(FEWEST_BUCKETS).min(most).max(1).ilog2();
        if self.buckets.len() < wanted {
            // The old one goes first, to keep within the memory.
            self.buckets = Vec::new();
            self.buckets.resize_with(wanted, Bucket::default);
        }
    }

    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[key as usize & (self.buckets.len() - 1)]
    }

    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        let mut slots = self.bucket(key).0.iter().map(Slot::read);
        slots.find(|&(stored, _)| stored == key).map(|(_, word)| Entry::unpack(word))
    }

    /// Replaces the entry for `key`, or else one of an earlier turn, or else the shallowest.
    pub fn set(&self, key: u64, entry: Entry) {
        let worth = |slot: &&Slot| {
            let (stored, word) = slot.read();
            let age = self.turn.wrapping_sub((word >> 56) as u8);
            if stored == key {
                i32::MIN
            } else {
                Entry::unpack(word).depth - AGEING * i32::from(age)
            }
        };
        let slot = self.bucket(key).0.iter().min_by_key(worth).expect("a bucket has slots");
        slot.write(key, entry.pack(self.turn));
    }
}
