//! The kinds of puzzle, and what a check finds.

use std::fmt;

use goren_rules::{Move, Point};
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
    /// Win by threats, in as few such moves as can be.
    Vct,
    /// Make five with so many stones of one's own, or with as few as can be. Any move is allowed.
    Stones(Option<u32>),
    /// Find every move, not itself an open three or a four, that threatens a VCF and leaves one against
    /// every defence. Its length is the number of such moves.
    DoubleKill,
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Vcf => "vcf",
            Self::ThreeMove => "three-move",
            Self::Vct => "vct",
            Self::Stones(_) => "stones",
            Self::DoubleKill => "double-kill",
        })
    }
}

impl Serialize for PuzzleKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What is known of a puzzle. As JSON it has the keys that the program's `puzzle check` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PuzzleCheck {
    /// The task that was checked.
    pub kind: PuzzleKind,
    /// For [`PuzzleKind::Stones`], how many are allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stones: Option<u32>,
    /// Whether the task can be met, unless a limit left that open.
    pub sound: Option<bool>,
    /// The least in which it can, in the kind's own measure, if that is proved.
    pub length: Option<u32>,
    /// The main line; for [`PuzzleKind::DoubleKill`] the points.
    pub solution: Vec<Move>,
    /// The second ways to meet the task that were found.
    pub duals: Vec<Dual>,
    /// Whether it is sound and has no dual, unless a limit left that open.
    pub unique: Option<bool>,
    /// How hard it is for a person, from 1 to 5, if it is sound and the check was finished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grade: Option<u8>,
    /// The number of positions searched.
    pub nodes: u64,
    /// Wall time in milliseconds.
    pub ms: f64,
}

/// Other ways to meet the task at one of the attacker's turns on the main line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Dual {
    /// The main line up to that turn.
    pub after: Vec<Move>,
    /// The other moves, by column and then row.
    pub moves: Vec<Point>,
}

impl PuzzleCheck {
    pub(crate) fn open(kind: PuzzleKind) -> Self {
        let stones = if let PuzzleKind::Stones(stones) = kind { stones } else { None };
        let (sound, length, solution, duals, unique, grade) = Default::default();
        Self { kind, stones, sound, length, solution, duals, unique, grade, nodes: 0, ms: 0.0 }
    }

    pub(crate) fn unsound(kind: PuzzleKind) -> Self {
        Self { sound: Some(false), unique: Some(false), ..Self::open(kind) }
    }
}
