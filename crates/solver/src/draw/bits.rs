//! Sets of the points and of the windows that one search numbers.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use crate::support::simd::lanes;

pub(super) type Points = Bits<2>;
/// Of windows. The empty 9x9 board has 140.
pub(super) type Set = Bits<3>;

/// A bit for each number, which it gives as an iterator, the lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bits<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const MOST: usize = 64 * WORDS;
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([!0; WORDS]);

    #[inline(always)]
    pub fn only(number: u8) -> Self {
        Self(lanes(|word| u64::from(usize::from(number / 64) == word) << (number % 64)))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn has(self, number: u8) -> bool {
        self.meets(Self::only(number))
    }

    #[inline(always)]
    pub fn with(self, number: u8) -> Self {
        self | Self::only(number)
    }

    #[inline(always)]
    pub fn without(self, number: u8) -> Self {
        self & !Self::only(number)
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().fold(0, |sum, word| sum + word.count_ones())
    }

    #[inline(always)]
    pub fn first(self) -> Option<u8> {
        self.into_iter().next()
    }
}

impl<const WORDS: usize> FromIterator<u8> for Bits<WORDS> {
    fn from_iter<T: IntoIterator<Item = u8>>(numbers: T) -> Self {
        numbers.into_iter().fold(Self::NONE, Self::with)
    }
}

/// The words that are left, and the number of the first one's lowest bit.
pub(super) struct Numbers<const WORDS: usize>([u64; WORDS], u8);

impl<const WORDS: usize> IntoIterator for Bits<WORDS> {
    type Item = u8;
    type IntoIter = Numbers<WORDS>;

    #[inline(always)]
    fn into_iter(self) -> Numbers<WORDS> {
        Numbers(self.0, 0)
    }
}

impl<const WORDS: usize> Iterator for Numbers<WORDS> {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        while self.0[0] == 0 {
            if Bits(self.0).is_empty() {
                return None;
            }
            *self = Self(lanes(|word| *self.0.get(word + 1).unwrap_or(&0)), self.1 + 64);
        }
        let number = self.1 + self.0[0].trailing_zeros() as u8;
        self.0[0] &= self.0[0] - 1;
        Some(number)
    }
}

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

macro_rules! word_by_word {
    ($($Operator:ident $method:ident, $Assign:ident $assign:ident;)*) => {$(
        impl<const WORDS: usize> $Operator for Bits<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(lanes(|word| self.0[word].$method(other.0[word])))
            }
        }

        impl<const WORDS: usize> $Assign for Bits<WORDS> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

word_by_word! {
    BitAnd bitand, BitAndAssign bitand_assign;
    BitOr bitor, BitOrAssign bitor_assign;
    BitXor bitxor, BitXorAssign bitxor_assign;
}
