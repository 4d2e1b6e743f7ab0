//! A hash index over numbered records that many threads may read and add to at once.

use std::sync::atomic::{
    AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
};

/// Open addressing. A slot is the upper half of a hash over a record's number plus one, or 0.
#[derive(Debug, Default)]
pub(crate) struct Index {
    slots: Vec<AtomicU64>,
}

impl Index {
    /// The bytes that room for one record takes.
    pub const BYTES_EACH: usize = 12;

    /// Empties the index and makes room for `records`.
    pub fn reset(&mut self, records: usize) {
        let slots = records * 3 / 2 + 1;
        self.slots.clear();
        self.slots.reserve_exact(slots);
        self.slots.resize_with(slots, AtomicU64::default);
    }

    /// Gives back the memory that is not in use.
    pub fn trim(&mut self) {
        self.slots.shrink_to_fit();
    }

    #[inline(always)]
    fn probe(&self, hash: u64) -> impl Iterator<Item = &AtomicU64> {
        let home = (u64::from(hash as u32) * self.slots.len() as u64) >> 32;
        let (before, after) = self.slots.split_at(home as usize);
        after.iter().chain(before)
    }

    #[inline(always)]
    pub fn find(&self, hash: u64, is_it: impl Fn(u32) -> bool) -> Option<u32> {
        self.probe(hash)
            .map(|slot| slot.load(Acquire))
            .take_while(|&slot| slot != 0)
            .filter(|&slot| (slot ^ hash) >> 32 == 0)
            .map(|slot| slot as u32 - 1)
            .find(|&record| is_it(record))
    }

    /// Publishes `record`. Two threads may add equal records; the first is then the one found.
    pub fn insert(&self, hash: u64, record: u32) {
        let entry = hash >> 32 << 32 | u64::from(record + 1);
        for slot in self.probe(hash) {
            if slot.load(Relaxed) == 0 && slot.compare_exchange(0, entry, Release, Relaxed).is_ok()
            {
                return;
            }
        }
    }
}
