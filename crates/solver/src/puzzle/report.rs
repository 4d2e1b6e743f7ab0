//! What a check finds.

use goren_rules::{Move, Point};
use serde::Serialize;

use super::PuzzleKind;

/// What is known of a puzzle. As JSON it has the keys that the program's `puzzle check` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PuzzleCheck {
    /// The task that was checked.
    pub kind: PuzzleKind,
    /// For the kind `stones`, how many are allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stones: Option<u32>,
    /// Whether the task can be met, unless a limit left that open.
    pub sound: Option<bool>,
    /// The least in which it can, in the kind's own measure, if that is proved.
    pub length: Option<u32>,
    /// The main line, or the points that the task asks for.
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
