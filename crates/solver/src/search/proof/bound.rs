//! A limit on the length of a win.

use super::breadth::Breadth;
use crate::{
    search::{
        dead_ends::ANY_LENGTH,
        tuning::bound::{EXCESS_COST, LEAST_PLIES, PLIES_A_BIT, PLIES_A_BIT_OF_THREATS},
    },
    support::hash::mix,
};

/// Under a bound the search only finds wins: its failure proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bound {
    /// How many the win may take from the position on the board, or [`ANY_LENGTH`].
    pub plies: u32,
}

impl Bound {
    #[inline(always)]
    pub fn is_set(self) -> bool {
        self.plies < ANY_LENGTH
    }

    #[inline(always)]
    pub fn allows(self, plies: u32) -> bool {
        plies <= self.plies
    }

    #[inline(always)]
    pub fn after_move(self) -> Self {
        if self.is_set() { Self { plies: self.plies.saturating_sub(1) } } else { self }
    }

    /// Keeps apart the keys of different bounds. Checkpoints store them, so it must not change.
    #[inline(always)]
    pub(super) fn salt(self) -> u64 {
        if self.is_set() { mix(u64::from(self.plies) << 20 | 1 << 60) } else { 0 }
    }

    /// What the bound adds to a `cost` that was estimated without one.
    #[inline(always)]
    pub(super) fn added_cost(self, breadth: Breadth, cost: f32) -> f32 {
        if !self.is_set() {
            return 0.0;
        }
        let plies_a_bit =
            if breadth == Breadth::Everything { PLIES_A_BIT } else { PLIES_A_BIT_OF_THREATS };
        let likely_plies = LEAST_PLIES + plies_a_bit * cost;
        EXCESS_COST * (likely_plies - self.plies as f32).max(0.0)
    }
}
