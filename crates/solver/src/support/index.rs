//! A hash index over numbered records that many threads may read and add to at once.

use std::sync::atomic::{
    AtomicBool, AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
};

/// Open addressing. A slot is the upper half of a hash over a record's number plus one, or 0.
#[derive(Debug, Default)]
pub(crate) struct Index {
    slots: Vec<AtomicU64>,
    /// Most short questions add nothing, and leave nothing to empty.
    has_any: AtomicBool,
}

impl Index {
    /// The bytes that room for one record takes.
    pub const BYTES_EACH: usize = 12;

    /// Empties the index and makes room for `records`.
    pub fn reset(&mut self, records: usize) {
        let slots = records * 3 / 2 + 1;
        if !std::mem::take(self.has_any.get_mut()) && self.slots.len() == slots {
            return;
        }
        self.slots.clear();
        self.slots.reserve_exact(slots);
        self.slots.resize_with(slots, AtomicU64::default);
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        ((u64::from(hash as u32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn next(&self, at: usize) -> usize {
        if at + 1 == self.slots.len() { 0 } else { at + 1 }
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        self.slots.get(self.home(hash)).into_iter().for_each(super::simd::prefetch);
    }

    #[inline(always)]
    pub fn find(&self, hash: u64, is_it: impl Fn(u32) -> bool) -> Option<u32> {
        let mut at = self.home(hash);
        loop {
            let slot = self.slots.get(at)?.load(Acquire);
            let record = (slot as u32).checked_sub(1)?;
            if (slot ^ hash) >> 32 == 0 && is_it(record) {
                return Some(record);
            }
            at = self.next(at);
        }
    }

    /// Publishes `record`. Two threads may add equal records; the first is then the one found.
    pub fn insert(&self, hash: u64, record: u32) {
        // A write each time would take the cache line from the other threads.
        if !self.has_any.load(Relaxed) {
            self.has_any.store(true, Relaxed);
        }
        let entry = hash >> 32 << 32 | u64::from(record + 1);
        let mut at = self.home(hash);
        while self.slots[at].compare_exchange(0, entry, Release, Relaxed).is_err() {
            at = self.next(at);
        }
    }
}
