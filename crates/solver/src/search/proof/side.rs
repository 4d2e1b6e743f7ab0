//! The two roles in a search for a win.

use std::ops::Not;

use goren_rules::Color;

use crate::net::Stage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Defender,
    /// The side whose win is to be proved.
    Attacker,
}

impl Side {
    pub fn of(color: Color, attacker: Color) -> Self {
        if color == attacker { Self::Attacker } else { Self::Defender }
    }

    /// The side that is to move at `stage`.
    #[inline(always)]
    pub fn at(stage: Stage) -> Self {
        if stage == Stage::Attack { Self::Attacker } else { Self::Defender }
    }

    #[inline(always)]
    pub fn is_attacker(self) -> bool {
        self == Self::Attacker
    }

    #[inline(always)]
    pub fn color(self, attacker: Color) -> Color {
        if self.is_attacker() { attacker } else { !attacker }
    }
}

impl Not for Side {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        if self.is_attacker() { Self::Defender } else { Self::Attacker }
    }
}
