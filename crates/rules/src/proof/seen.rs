//! The positions whose check has begun, so that a transposition is checked once. That the check
//! may not have ended is no matter: if it fails, the proof fails.
//!
//! A table holds the stones themselves and not a hash of them, so no proof can be made to confuse
//! two positions. It grows with use, and starts again when it is full, which costs only time.

use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;

use super::compact::Continuation;
use crate::{Color, Move, Size};

/// Threads seldom meet in one of this many parts.
const PARTS: usize = 16;
/// For the keys of each part, and of each walk's own table.
const MOST_BYTES: usize = 16 << 20;
const MOST_WORDS: usize =
    2 + (2 * Size::MAX.get() as usize * Size::MAX.get() as usize).div_ceil(64);

/// A continuation, the innermost open pass, and two bits for each point that the line has played.
#[derive(Clone)]
pub(super) struct Key {
    words: [u64; MOST_WORDS],
    side: usize,
}

impl Key {
    pub fn new(size: Size) -> Self {
        Self { words: [0; _], side: size.get().into() }
    }

    /// Adds a move, or takes it back.
    #[inline]
    pub fn toggle(&mut self, next: Move, color: Color) {
        if let Move::Place(point) = next {
            let place = usize::from(point.column()) * self.side + usize::from(point.row());
            self.words[2 + place / 32] ^= 1 << (place % 32 * 2 + color as usize);
        }
    }

    pub fn with(&mut self, continuation: Continuation, pass: u64) -> &[u64] {
        self.words[0] = u64::from(continuation.index) << 3 | continuation.symmetry as u64;
        self.words[1] = pass;
        &self.words[..2 + self.side.pow(2).div_ceil(32)]
    }
}

/// A set of keys of one length.
#[derive(Default)]
pub(super) struct Seen {
    words: Vec<u64>,
    /// Where each key begins.
    starts: HashTable<u32>,
}

impl Seen {
    /// Adds the key, and tells whether it is new.
    pub fn insert(&mut self, key: &[u64]) -> bool {
        let key_hash = hash(key);
        let is_it = |&start: &u32| self.words[start as usize..].starts_with(key);
        if self.starts.find(key_hash, is_it).is_some() {
            return false;
        }
        if (self.words.len() + key.len()) * 8 > MOST_BYTES {
            self.clear();
        }
        let start = self.words.len() as u32;
        self.words.extend(key);
        let words = &self.words;
        self.starts
            .insert_unique(key_hash, start, |&start| hash(&words[start as usize..][..key.len()]));
        true
    }

    pub fn clear(&mut self) {
        // Emptying takes as long as the table is large, however little it holds.
        let used = self.starts.len();
        self.words.clear();
        self.starts.clear();
        self.starts.shrink_to(4 * used + 256, |_| 0);
    }
}

/// The table that all threads share.
#[derive(Default)]
pub(super) struct SharedSeen([Mutex<Seen>; PARTS]);

impl SharedSeen {
    pub fn insert(&self, key: &[u64]) -> bool {
        let part = &self.0[(hash(key) >> 40) as usize % PARTS];
        part.lock().unwrap_or_else(PoisonError::into_inner).insert(key)
    }
}

fn hash(key: &[u64]) -> u64 {
    key.iter().fold(0, |hash, &word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}
