//! The kinds of puzzle.

use std::fmt;

use serde::{Serialize, Serializer};

/// What a puzzle asks of the side to move. As text and JSON it is a word such as `three-move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline, with = "String"))]
#[non_exhaustive]
pub enum PuzzleKind {
    /// Win by fours. Its length is the number of fours.
    Vcf,
    /// Win by threats in three moves, where a run of fours counts as one and a block of the
    /// defender's four is free.
    ThreeMove,
    /// Win by threats. Its length is the least number of such moves.
    Vct,
    /// Make five with so many stones of one's own, or with as few as can be. Any move is allowed.
    Stones(Option<u32>),
    /// Find every move, not itself an open three or a four, that threatens a VCF and leaves one against
    /// every defence. Its length is the number of such moves.
    DoubleKill,
    /// Find every point of this kind. Its length is their number.
    Find(PointKind),
    /// Find the points that the puzzle's own words ask for. It cannot be checked.
    FindPoints,
}

/// What the points of a [`PuzzleKind::Find`] do. All but fouls are legal moves of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointKind {
    /// It makes an open three, whatever it makes on its other lines.
    OpenThree,
    /// It makes no four or open three, but frees a forbidden point on which Black then has an open four.
    FreeingMove,
    /// It makes a three that can only become a plain four, whatever it makes on its other lines.
    ClosedThree,
    /// It makes an open four.
    OpenFour,
    /// It makes one point for five.
    PlainFour,
    /// It is a foul for Black, whoever is to move.
    Foul,
    /// It is a foul with two open threes.
    DoubleThree,
    /// It is a foul with two fours.
    DoubleFour,
    /// It is a foul with six or more in a row.
    Overline,
    /// It stops White's four that would trap Black on a foul, and every other win as fast.
    TrapDefence,
    /// It threatens a VCF, but no four-three and no win in three plies.
    VcfThreat,
    /// It prepares a four-three, or another four that wins in five plies, and no faster win.
    FourThreeThreat,
    /// It makes no open three and no four, and threatens a double-four.
    DoubleFourThreat,
    /// It stops the opponent's VCF, at once or as the first of some fours that are all needed.
    VcfDefence,
    /// It stops the opponent's VCF only since a block would make a four with it.
    CounterFourDefence,
    /// As [`VcfDefence`](Self::VcfDefence), where the opponent threatens two.
    DoubleKillDefence,
    /// It wins by a four-three with the next stone at the latest, and so makes five within four.
    FourThree,
}

impl PuzzleKind {
    /// Whether its solution is a set of points, and not a line of play.
    pub const fn asks_for_points(self) -> bool {
        matches!(self, Self::DoubleKill | Self::Find(_) | Self::FindPoints)
    }

    /// Whether its points may be ones that the side to move cannot play.
    pub(super) const fn may_ask_for_fouls(self) -> bool {
        use PointKind::{DoubleFour, DoubleThree, Foul, Overline};
        matches!(self, Self::Find(Foul | DoubleThree | DoubleFour | Overline) | Self::FindPoints)
    }
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Vcf => "vcf",
            Self::ThreeMove => "three-move",
            Self::Vct => "vct",
            Self::Stones(_) => "stones",
            Self::DoubleKill => "double-kill",
            Self::Find(PointKind::OpenThree) => "find-open-three",
            Self::Find(PointKind::FreeingMove) => "find-freeing-move",
            Self::Find(PointKind::ClosedThree) => "find-closed-three",
            Self::Find(PointKind::OpenFour) => "find-open-four",
            Self::Find(PointKind::PlainFour) => "find-plain-four",
            Self::Find(PointKind::Foul) => "find-foul",
            Self::Find(PointKind::DoubleThree) => "find-double-three",
            Self::Find(PointKind::DoubleFour) => "find-double-four",
            Self::Find(PointKind::Overline) => "find-overline",
            Self::Find(PointKind::TrapDefence) => "find-trap-defence",
            Self::Find(PointKind::VcfThreat) => "find-vcf-threat",
            Self::Find(PointKind::FourThreeThreat) => "find-four-three-threat",
            Self::Find(PointKind::DoubleFourThreat) => "find-double-four-threat",
            Self::Find(PointKind::VcfDefence) => "find-vcf-defence",
            Self::Find(PointKind::CounterFourDefence) => "find-counter-four-defence",
            Self::Find(PointKind::DoubleKillDefence) => "find-double-kill-defence",
            Self::Find(PointKind::FourThree) => "find-four-three",
            Self::FindPoints => "find-points",
        })
    }
}

impl Serialize for PuzzleKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
