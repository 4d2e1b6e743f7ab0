//! A memory of dead ends: positions in which the attacker has no win within some number of plies.

use crate::{board::Key, support::hash::mix};

/// No win of any length.
pub(crate) const ANY_LENGTH: u32 = PLIES as u32;

/// The bits of an entry that hold its plies.
const PLIES: u64 = 0x3ff;
/// About as many buckets as the processor's cache holds.
const CACHED_BUCKETS: usize = 1 << 15;
/// The buckets of a new table. They are few so that a short question touches little memory.
const FIRST_BUCKETS: usize = 1 << 7;

/// Two entries, the newer first. Each is a key with the plies in place of its ten lowest bits.
/// A small table does not choose the bucket by all ten, so they are mixed into the upper half.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Bucket([Key; 2]);

/// A new entry always pushes out the oldest, so that leftovers of an earlier question, which a
/// new `salt` has made unreadable, cannot change the course of this one.
#[derive(Debug, Default)]
pub(crate) struct DeadEnds {
    buckets: Vec<Bucket>,
    in_use: usize,
    most: usize,
    stored: usize,
    salt: u64,
}

impl DeadEnds {
    /// Forgets everything, in constant time.
    pub fn reset(&mut self, bytes: usize) {
        self.most = 1 << (bytes / size_of::<Bucket>()).max(FIRST_BUCKETS).ilog2();
        self.in_use = 0;
        self.stored = 0;
        self.salt = mix(self.salt);
        if self.buckets.len() > self.most {
            self.buckets = Vec::new();
        }
    }

    /// Many small searches need no more room than one, and are quicker in a table that stays in
    /// the processor's cache.
    pub fn start_small_search(&mut self) {
        if self.in_use >= CACHED_BUCKETS {
            self.stored = 0;
        }
    }

    /// The greatest number of plies known to be too few, or 0.
    #[inline(always)]
    pub fn get(&self, key: Key) -> u32 {
        let bucket = self.buckets.get(key.low as usize & self.in_use.wrapping_sub(1));
        let Some(&Bucket([newer, older])) = bucket else { return 0 };
        self.plies(newer, key).or(self.plies(older, key)).unwrap_or(0)
    }

    #[inline(always)]
    pub fn set(&mut self, key: Key, plies: u32) {
        if self.stored >= self.in_use && self.in_use < self.most {
            self.grow();
        }
        self.stored += 1;
        let at = key.low as usize & (self.in_use - 1);
        let [newer, older] = self.buckets[at].0;
        let kept = if self.plies(newer, key).is_some() { older } else { newer };
        self.buckets[at] = Bucket([self.as_stored(key) ^ u64::from(plies.min(ANY_LENGTH)), kept]);
    }

    /// Those of `entry`, if it is for `key`.
    #[inline(always)]
    fn plies(&self, entry: Key, key: Key) -> Option<u32> {
        let Key { low, high } = entry ^ self.as_stored(key);
        (low & !PLIES | high == 0).then_some(low as u32)
    }

    #[inline(always)]
    fn as_stored(&self, key: Key) -> Key {
        Key { low: key.low & !PLIES, high: key.high ^ self.salt ^ key.low & PLIES }
    }

    /// Doubles in place. Each entry is copied to both halves, and the wrong copy matches no key.
    #[cold]
    fn grow(&mut self) {
        let wider = (self.in_use * 2).max(FIRST_BUCKETS);
        if self.buckets.len() < wider {
            self.buckets.reserve_exact(wider - self.buckets.len());
            self.buckets.resize(wider, Bucket::default());
        }
        self.buckets.copy_within(..self.in_use, self.in_use);
        self.in_use = wider;
    }
}

#[cfg(test)]
mod tests {
    use super::{DeadEnds, Key};

    #[test]
    fn every_bit_of_a_key_counts_however_large_the_table_grows() {
        let mut dead_ends = DeadEnds::default();
        let mut random = fastrand::Rng::with_seed(1);
        dead_ends.reset(16 << 20);
        for stored in 1..300_000_u32 {
            let key = Key { low: random.u64(..), high: random.u64(..) };
            dead_ends.set(key, 7);
            if stored.is_power_of_two() {
                assert_eq!(dead_ends.get(key), 7);
                for bit in 0..64 {
                    assert_eq!(dead_ends.get(key ^ 1 << bit), 0);
                    assert_eq!(dead_ends.get(Key { high: key.high ^ 1 << bit, ..key }), 0);
                }
            }
        }
        assert_eq!(dead_ends.in_use, 1 << 19);
    }
}
