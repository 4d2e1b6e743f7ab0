//! The continuations of proved strategies, nearly all stored once each.
//!
//! A continuation says nothing of the position it was found in, so similar positions share it.
//!
//! ```text
//! header   63..32 unused   31..23 size in eighths   22 quiet   21 abridged
//!            20..11 plies   10..0 number of branches
//! branch   63..55 unused   54..52 symmetry   51..42 reply   41..32 move   31..0 continuation
//! ```
//!
//! A *stub* is an abridged header without branches. It stands for a list in a book.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crossbeam_utils::CachePadded;

use super::{
    Branch, Continuation, Strategy,
    link::{Link, Links, Outline},
};
use crate::{
    board::{Cell, Symmetry},
    support::{
        hash::mix,
        index::Index,
        logarithm::{exp2, log2},
    },
};

pub(super) const BRANCH_COUNT: u64 = 0x7ff;
pub(super) const ABRIDGED: u64 = 1 << 21;
const QUIET: u64 = 1 << 22;
const SIZE_SHIFT: u32 = 23;
/// Those of [`Continuation::FIVE`] and [`Continuation::UNSTOPPABLE`].
pub(super) const FIXED_HEADERS: [u64; 2] = [0, 2 << 11];
/// The room of a new store. It is small so that a short question touches little memory.
const FIRST_WORDS: usize = 256;

/// A table that threads share has no room for another entry.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfRoom;

/// Threads add to it through a shared reference until it is full; only its owner can make room.
#[derive(Debug, Default)]
pub(crate) struct Store {
    pub(super) words: Vec<AtomicU64>,
    pub(super) used: Box<CachePadded<AtomicUsize>>,
    pub(super) index: Index,
    pub links: Links,
}

fn hash(branches: impl Iterator<Item = u64>) -> u64 {
    branches.fold(0, |hash, word| mix(hash ^ word))
}

impl Store {
    /// The bytes that room for one word takes. A continuation has at least two words.
    pub const BYTES_EACH: usize = 8 + Index::BYTES_EACH / 2;

    pub fn new() -> Self {
        let mut store = Self::default();
        store.clear();
        store
    }

    pub fn clear(&mut self) {
        self.links = Links::default();
        if self.words.len() != FIRST_WORDS || self.used() > FIXED_HEADERS.len() {
            if self.words.is_empty() {
                self.words.extend(FIXED_HEADERS.map(AtomicU64::new));
            }
            *self.used.get_mut() = FIXED_HEADERS.len();
            self.set_room(FIRST_WORDS);
        }
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub fn room(&self) -> usize {
        self.words.len()
    }

    /// Whether the next continuation might not fit.
    pub fn is_crowded(&self) -> bool {
        self.used() + 700 > self.room()
    }

    pub fn set_room(&mut self, words: usize) {
        let words = words.clamp(self.used(), u32::MAX as usize / 2);
        self.words.reserve_exact(words.saturating_sub(self.words.len()));
        self.words.resize_with(words, AtomicU64::default);
        self.index.reset(words / 2);
        for continuation in
            self.continuations().filter(|&continuation| !self.is_abridged(continuation))
        {
            self.index.insert(hash(self.branches(continuation).map(Branch::pack)), continuation.0);
        }
    }

    /// Gives back the room beyond so many `words`, which must be unused.
    pub fn shrink_to(&mut self, words: usize) {
        if words < self.room() {
            self.words.truncate(words);
            self.words.shrink_to_fit();
        }
    }

    /// Runs `task` until it finds room, whatever memory that takes.
    pub fn growing<T>(&mut self, mut task: impl FnMut(&Self) -> Result<T, OutOfRoom>) -> T {
        loop {
            match task(self) {
                Ok(done) => return done,
                Err(OutOfRoom) => self.set_room(self.room() * 3 / 2 + 1024),
            }
        }
    }

    /// Every stored continuation. Each comes after those that it uses.
    pub fn continuations(&self) -> impl Iterator<Item = Continuation> + '_ {
        let next = |&at: &usize| Some(at + 1 + (self.word(at) & BRANCH_COUNT) as usize);
        let places = std::iter::successors(Some(FIXED_HEADERS.len()), next);
        places.take_while(|&at| at < self.used()).map(|at| Continuation(at as u32))
    }

    pub(super) fn word(&self, at: usize) -> u64 {
        self.words.get(at).map_or(0, |word| word.load(Relaxed))
    }

    pub fn header(&self, continuation: Continuation) -> u64 {
        self.word(continuation.0 as usize)
    }

    /// Appends a continuation as it was stored before. The index is stale until [`set_room`](Self::set_room).
    pub fn restore(&mut self, header: u64, branches: &[Branch]) -> Continuation {
        let at = self.used();
        self.words.truncate(at);
        self.words
            .push(AtomicU64::new(self.new_header(branches) & !(QUIET - 1) | header & (QUIET - 1)));
        self.words.extend(branches.iter().map(|branch| AtomicU64::new(branch.pack())));
        *self.used.get_mut() = self.words.len();
        Continuation(at as u32)
    }

    /// The longest line, from the defender's move to the winning row.
    pub fn plies(&self, continuation: Continuation) -> u32 {
        (self.word(continuation.0 as usize) >> 11) as u32 & 0x3ff
    }

    /// The longest line of `strategy`. One whose cell is a pass starts with the defender's move.
    pub fn length(&self, strategy: Strategy) -> u32 {
        self.plies(strategy.continuation) + u32::from(strategy.cell != Cell::PASS)
    }

    /// The binary logarithm of the number of its lines.
    pub fn size(&self, continuation: Continuation) -> f32 {
        (self.header(continuation) as u32 >> SIZE_SHIFT) as f32 / 8.0
    }

    /// Whether a pass somewhere in it is answered by more than one line.
    pub fn has_quiet_move(&self, continuation: Continuation) -> bool {
        self.header(continuation) & QUIET != 0
    }

    /// Whether all but the main line was dropped to save memory.
    pub fn is_abridged(&self, continuation: Continuation) -> bool {
        self.word(continuation.0 as usize) & ABRIDGED != 0
    }

    pub fn outline(&self, continuation: Continuation) -> Outline {
        Outline {
            plies: self.plies(continuation) as u16,
            eighths: (self.header(continuation) as u32 >> SIZE_SHIFT) as u16,
            has_quiet_move: self.has_quiet_move(continuation),
        }
    }

    /// The list in a book that `continuation` is only a stub of.
    pub fn stub_link(&self, continuation: Continuation) -> Option<Link> {
        let is_stub = self.header(continuation) & (ABRIDGED | BRANCH_COUNT) == ABRIDGED;
        is_stub.then(|| self.links.get(continuation))?
    }

    pub fn add_stub(&self, outline: Outline, link: Link) -> Result<Continuation, OutOfRoom> {
        if (link.list as usize) < FIXED_HEADERS.len() {
            return Ok(Continuation(link.list));
        }
        let header = u64::from(outline.eighths & 511) << SIZE_SHIFT
            | if outline.has_quiet_move { QUIET } else { 0 }
            | ABRIDGED
            | u64::from(outline.plies & 0x3ff) << 11;
        let at = self.claim(1)?;
        self.words[at].store(header, Relaxed);
        self.links.insert(Continuation(at as u32), link);
        Ok(Continuation(at as u32))
    }

    #[inline(always)]
    fn claim(&self, words: usize) -> Result<usize, OutOfRoom> {
        let claim = |used| Some(used + words).filter(|&end| end <= self.words.len());
        self.used.fetch_update(Relaxed, Relaxed, claim).map_err(|_| OutOfRoom)
    }

    /// In the order of their replies, so that a pass comes last.
    pub fn branches(
        &self,
        continuation: Continuation,
    ) -> impl DoubleEndedIterator<Item = Branch> + Clone + '_ {
        let at = continuation.0 as usize;
        let words = &self.words[at + 1..][..(self.word(at) & BRANCH_COUNT) as usize];
        words.iter().map(|word| Branch::unpack(word.load(Relaxed)))
    }

    /// The defence that lasts longest, with any others that end in the same way. It is a pass only
    /// if there is no other.
    pub fn main_branches(&self, continuation: Continuation) -> impl Iterator<Item = Branch> + '_ {
        let end = |branch: &Branch| (branch.reply != Cell::PASS, branch.strategy.continuation);
        let rank = |&(is_move, next): &(bool, Continuation)| (is_move, self.plies(next));
        let main = self.branches(continuation).rev().map(|branch| end(&branch)).max_by_key(rank);
        self.branches(continuation).filter(move |branch| Some(end(branch)) == main)
    }

    /// The first of those that `is_wanted`.
    #[inline(always)]
    pub fn main_branch(
        &self,
        continuation: Continuation,
        is_wanted: impl Fn(&Branch) -> bool,
    ) -> Option<Branch> {
        match self.header(continuation) & BRANCH_COUNT {
            0 => None,
            1 => Some(Branch::unpack(self.word(continuation.0 as usize + 1))).filter(is_wanted),
            _ => self.main_branches(continuation).find(is_wanted),
        }
    }

    /// A four and its `block` only add their plies.
    #[inline(always)]
    fn header_of_block(&self, block: Branch) -> u64 {
        let next = block.strategy.continuation;
        let size_and_quiet = self.header(next) as u32 & !(QUIET as u32 - 1);
        u64::from(size_and_quiet) | u64::from(self.plies(next) + 2) << 11 | 1
    }

    /// Mirror images count as one in the size.
    fn new_header(&self, branches: &[Branch]) -> u64 {
        if let [block] = branches
            && block.reply != Cell::PASS
        {
            return self.header_of_block(*block);
        }
        let mut longest = 0;
        let mut lines = 0.0;
        let mut quiet = 0;
        for (at, branch) in branches.iter().enumerate() {
            let next = branch.strategy.continuation;
            let size = self.size(branch.strategy.continuation);
            let is_image = branch.symmetry != Symmetry::IDENTITY
                && branches.iter().enumerate().any(|(place, other)| {
                    other.strategy == branch.strategy
                        && (other.symmetry.0, place) < (branch.symmetry.0, at)
                });
            longest = longest.max(self.plies(next));
            lines += if is_image { 0.0 } else { exp2(size) };
            quiet |= self.header(next) & QUIET
                | if branch.reply == Cell::PASS && size > 0.0 { QUIET } else { 0 };
        }
        let eighths = ((8.0 * log2(lines) + 0.5) as u64).min(511);
        eighths << SIZE_SHIFT | quiet | u64::from(longest + 2) << 11 | branches.len() as u64
    }

    /// The continuation made of `branches`, which are put in order.
    pub fn add(&self, branches: &mut [Branch]) -> Result<Continuation, OutOfRoom> {
        self.insert(branches, None)
    }

    /// The continuation of a four with one `block`. It is not looked up or indexed, which saves time
    /// where it is unlikely to be found twice.
    #[inline(always)]
    pub fn add_unshared(&self, block: Branch) -> Result<Continuation, OutOfRoom> {
        let at = self.claim(2)?;
        self.words[at].store(self.header_of_block(block), Relaxed);
        self.words[at + 1].store(block.pack(), Relaxed);
        Ok(Continuation(at as u32))
    }

    /// The mirror image of a continuation, on a board of `size`.
    pub fn mirrored(
        &self,
        continuation: Continuation,
        symmetry: Symmetry,
        size: usize,
    ) -> Result<Continuation, OutOfRoom> {
        if symmetry == Symmetry::IDENTITY || (continuation.0 as usize) < FIXED_HEADERS.len() {
            return Ok(continuation);
        }
        if let Some(link) = self.stub_link(continuation) {
            return self.add_stub(self.outline(continuation), link.turned(symmetry));
        }
        let turn = |branch: Branch| Branch {
            reply: symmetry.apply(branch.reply, size),
            symmetry: symmetry.after(branch.symmetry),
            ..branch
        };
        let mut branches: Vec<Branch> = self.branches(continuation).map(turn).collect();
        self.insert(&mut branches, Some(self.header(continuation)))
    }

    /// The strategy of `branch`, with its symmetry applied.
    pub fn unturned(
        &self,
        Branch { strategy, symmetry, .. }: Branch,
        size: usize,
    ) -> Result<Strategy, OutOfRoom> {
        let continuation = self.mirrored(strategy.continuation, symmetry, size)?;
        Ok(Strategy { cell: symmetry.apply(strategy.cell, size), continuation })
    }

    /// An abridged continuation stays out of the index, since it is not what its branches say.
    #[inline(always)]
    fn insert(
        &self,
        branches: &mut [Branch],
        header: Option<u64>,
    ) -> Result<Continuation, OutOfRoom> {
        if branches.is_empty() {
            return Ok(Continuation::UNSTOPPABLE);
        }
        branches.sort_unstable_by_key(|branch| branch.reply);
        let is_whole = header.is_none_or(|header| header & ABRIDGED == 0);
        let hash = hash(branches.iter().map(|branch| branch.pack()));
        let is_it = |at| is_whole && self.branches(Continuation(at)).eq(branches.iter().copied());
        if let Some(at) = self.index.find(hash, is_it) {
            return Ok(Continuation(at));
        }
        let at = self.claim(1 + branches.len())?;
        let header = header.unwrap_or_else(|| self.new_header(branches));
        let words = std::iter::once(header).chain(branches.iter().map(|branch| branch.pack()));
        self.words[at..].iter().zip(words).for_each(|(slot, word)| slot.store(word, Relaxed));
        if is_whole {
            self.index.insert(hash, at as u32);
        }
        Ok(Continuation(at as u32))
    }
}
