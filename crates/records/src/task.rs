use std::{fmt, str::FromStr};

use serde::{Serialize, Serializer};

use crate::{Error, error::quoted};

/// What a puzzle asks of the side to move. As text and JSON it is a word such as `three-move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline, with = "String"))]
#[non_exhaustive]
pub enum Task {
    /// `vcf`: win by fours.
    Vcf,
    /// `vct`: win by threats.
    Vct,
    /// `three-move`: win by threats in three moves, where a run of fours counts as one.
    ThreeMove,
    /// `stones-4`: make five with so many stones of one's own. `stones` does not say how many.
    Stones(Option<u8>),
    /// `double-kill`: find the quiet moves that leave a VCF against every defence.
    DoubleKill,
    /// `find-foul` and the like: find each move of this kind.
    Find(Sought),
    /// `find-points`: find the points that the puzzle's own words ask for.
    FindPoints,
    /// `free-play`: play on.
    FreePlay,
}

/// The kind of move that a [`Task::Find`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sought {
    /// It makes an open three.
    OpenThree,
    /// It frees a forbidden point, so that an old three becomes open.
    FreeingMove,
    /// It makes a three that can only become a plain four.
    ClosedThree,
    /// It makes an open four.
    OpenFour,
    /// It makes a four with one point for five.
    PlainFour,
    /// It is a foul.
    Foul,
    /// It is a double-three.
    DoubleThree,
    /// It is a double-four.
    DoubleFour,
    /// It is an overline.
    Overline,
    /// It stops White's four that would trap Black on a foul.
    TrapDefence,
    /// It threatens a VCF of two fours or more.
    VcfThreat,
    /// It threatens a four-three.
    FourThreeThreat,
    /// It threatens White's double-four.
    DoubleFourThreat,
    /// It stops the opponent's VCF.
    VcfDefence,
    /// It stops the opponent's VCF by way of a counter-four.
    CounterFourDefence,
    /// It stops a double kill.
    DoubleKillDefence,
    /// It wins by a four-three within two stones.
    FourThree,
}

const NAMES: [(Task, &str); 24] = [
    (Task::Vcf, "vcf"),
    (Task::Vct, "vct"),
    (Task::ThreeMove, "three-move"),
    (Task::Stones(None), "stones"),
    (Task::DoubleKill, "double-kill"),
    (Task::Find(Sought::OpenThree), "find-open-three"),
    (Task::Find(Sought::FreeingMove), "find-freeing-move"),
    (Task::Find(Sought::ClosedThree), "find-closed-three"),
    (Task::Find(Sought::OpenFour), "find-open-four"),
    (Task::Find(Sought::PlainFour), "find-plain-four"),
    (Task::Find(Sought::Foul), "find-foul"),
    (Task::Find(Sought::DoubleThree), "find-double-three"),
    (Task::Find(Sought::DoubleFour), "find-double-four"),
    (Task::Find(Sought::Overline), "find-overline"),
    (Task::Find(Sought::TrapDefence), "find-trap-defence"),
    (Task::Find(Sought::VcfThreat), "find-vcf-threat"),
    (Task::Find(Sought::FourThreeThreat), "find-four-three-threat"),
    (Task::Find(Sought::DoubleFourThreat), "find-double-four-threat"),
    (Task::Find(Sought::VcfDefence), "find-vcf-defence"),
    (Task::Find(Sought::CounterFourDefence), "find-counter-four-defence"),
    (Task::Find(Sought::DoubleKillDefence), "find-double-kill-defence"),
    (Task::Find(Sought::FourThree), "find-four-three"),
    (Task::FindPoints, "find-points"),
    (Task::FreePlay, "free-play"),
];

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stones(Some(count)) => write!(f, "stones-{count}"),
            _ => {
                NAMES.iter().filter(|(task, _)| task == self).try_for_each(|(_, name)| f.pad(name))
            }
        }
    }
}

impl FromStr for Task {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = NAMES.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        let counted = || Some(Self::Stones(Some(text.strip_prefix("stones-")?.parse().ok()?)));
        named.map(|(task, _)| task).or_else(counted).ok_or_else(|| {
            let known = NAMES.map(|(_, name)| name).join(", ");
            Error::invalid(format_args!("{} is not a task; use one of {known}", quoted(text)))
        })
    }
}

impl Serialize for Task {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
