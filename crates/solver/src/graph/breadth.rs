use goren_rules::Color;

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

    pub fn salt(self, attacker: Color, attacking: bool) -> u64 {
        let salt = salt(attacker, self.mode(), attacking);
        if self == Self::PlainThreats { !salt } else { salt }
    }
}
