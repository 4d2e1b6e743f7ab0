//! The correction history: how far off the network's estimates have been in this search.
//!
//! The same attack, with the same stones around it, comes up in thousands of positions that differ
//! only elsewhere, and the network misjudges it in the same way each time. Like the network, this
//! only orders the search.

use std::hint::select_unpredictable;

use super::tuning::history::{DECAY, WORK_EXPONENT};
use crate::support::{
    hash::mix,
    logarithm::{exp2, log2},
};

/// Few enough to stay in the processor's cache.
const SLOTS: usize = 1 << 13;

/// A weighted sum, and the sum of the weights.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    sum: f32,
    count: f32,
}

/// A new key always takes the slot, so that leftovers which [`forget`](Self::forget) has made
/// unreadable cannot change the course of the next question.
#[derive(Debug, Default)]
pub(crate) struct History {
    slots: Vec<(u64, Tally)>,
    salt: u64,
}

/// More work makes a finding count for more, but only a little.
pub(super) fn weight(work: u32) -> f32 {
    exp2(WORK_EXPONENT * log2(work.max(1) as f32))
}

impl History {
    pub fn forget(&mut self) {
        self.salt = mix(self.salt);
    }

    /// An empty tally for a new key. Whether it is new cannot be foreseen, so no branch asks.
    #[inline(always)]
    fn get(&self, key: u64) -> Tally {
        let (owner, tally) = self.slots.get(key as usize % SLOTS).copied().unwrap_or_default();
        select_unpredictable(owner == key ^ self.salt, tally, Tally::default())
    }

    #[inline(always)]
    fn entry(&mut self, key: u64) -> &mut Tally {
        if self.slots.is_empty() {
            self.slots.resize(SLOTS, Default::default());
        }
        let (owner, tally) = &mut self.slots[key as usize % SLOTS];
        if *owner != key ^ self.salt {
            *owner = key ^ self.salt;
            *tally = Tally::default();
        }
        tally
    }

    /// How much dearer than estimated the positions have been that `moves` have led to.
    pub fn mean_error(&self, moves: u64) -> f32 {
        let errors = self.get(moves);
        errors.sum / (errors.count + 1.0)
    }

    /// After `work`, a position that `moves` led to has turned out `cost` dearer than estimated.
    pub fn note_error(&mut self, moves: u64, cost: f32, work: u32) {
        let errors = self.entry(moves);
        let weight = weight(work);
        errors.sum = DECAY * errors.sum + weight * cost;
        errors.count = DECAY * errors.count + weight;
    }
}

#[cfg(test)]
mod tests {
    use super::{History, SLOTS};

    #[test]
    fn errors_are_kept_until_they_are_forgotten() {
        let mut history = History::default();
        (0..20).for_each(|_| history.note_error(7, 10.0, 1));
        assert!((4.0..10.0).contains(&history.mean_error(7)));
        assert_eq!(history.mean_error(7 + SLOTS as u64), 0.0);
        history.forget();
        assert_eq!(history.mean_error(7), 0.0);
    }
}
