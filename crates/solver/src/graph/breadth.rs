use goren_rules::Color;

use super::node::HOPELESS;
use crate::{Mode, search::salt};

/// Which attacking moves the proof search tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breadth {
    /// Those that leave a VCF which a glance sees. Failure here says nothing about either mode.
    PlainThreats,
    /// Those that leave any VCF.
    Threats,
    Everything,
}

impl Breadth {
    pub fn of(mode: Mode) -> Self {
        if mode == Mode::Full { Self::Everything } else { Self::Threats }
    }

    pub fn mode(self) -> Mode {
        if self == Self::Everything { Mode::Full } else { Mode::Vct }
    }

    /// In bits: what the network is taught to estimate where there is no win.
    pub fn dearest_estimate(self) -> f32 {
        if self == Self::Everything { HOPELESS } else { 32.0 }
    }

    pub fn salt(self, attacker: Color, attacking: bool) -> u64 {
        let salt = salt(attacker, self.mode(), attacking);
        if self == Self::PlainThreats { !salt } else { salt }
    }
}
