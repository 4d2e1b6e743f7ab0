//! Zobrist keys of 128 bits. Checkpoints store them, so they must not change.

use std::ops::{BitXor, BitXorAssign};

use goren_rules::Color;

use super::Cell;
use crate::support::hash::mix;

/// Tables choose a slot by `low`, and compare both halves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(align(16))]
pub(crate) struct Key {
    pub low: u64,
    pub high: u64,
}

static STONES: [Key; 2048] = {
    let mut keys = [Key { low: 0, high: 0 }; 2048];
    let mut index = 0;
    while index < 2048 {
        keys[index] = Key { low: mix(index as u64), high: mix(1 << 32 | index as u64) };
        index += 1;
    }
    keys
};

/// What a stone changes in the board's key.
#[inline(always)]
pub(crate) fn stone_key(color: Color, cell: Cell) -> Key {
    STONES[color as usize * 1024 + usize::from(cell.0) % 1024]
}

impl BitXor for Key {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self { low: self.low ^ other.low, high: self.high ^ other.high }
    }
}

impl BitXorAssign for Key {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        *self = *self ^ other;
    }
}

/// Adds a salt, which tells apart different questions about the same stones.
impl BitXor<u64> for Key {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, salt: u64) -> Self {
        Self { low: self.low ^ salt, ..self }
    }
}
