//! Which attacking moves the proof search tries.

use goren_rules::Color;

use super::side::Side;
use crate::{
    options::Mode,
    search::{
        salt,
        tuning::selection::{COST_WITHOUT_THREATS, COST_WITHOUT_WIN},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breadth {
    /// Those that leave a VCF which a quick VCF sees. Failure here says nothing about either mode.
    PlainThreats,
    /// Those that leave any VCF.
    Threats,
    /// Quiet moves too.
    Everything,
}

impl Breadth {
    pub fn of(mode: Mode) -> Self {
        if mode == Mode::Full { Self::Everything } else { Self::Threats }
    }

    pub fn mode(self) -> Mode {
        if self == Self::Everything { Mode::Full } else { Mode::Vct }
    }

    /// What the network is taught to estimate where there is no win.
    pub fn cost_without_win(self) -> f32 {
        if self == Self::Everything { COST_WITHOUT_WIN } else { COST_WITHOUT_THREATS }
    }

    pub fn salt(self, attacker: Color, to_move: Side) -> u64 {
        let salt = salt(attacker, self.mode(), to_move.is_attacker());
        if self == Self::PlainThreats { !salt } else { salt }
    }
}
