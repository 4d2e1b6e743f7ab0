//! What a review says of one move.

use goren_rules::{Color, Move, Point};
use serde::{Deserialize, Serialize};

use crate::answer::{Answer, AtlasClaim};

/// What is known about one move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Note {
    /// The move's number, from 1.
    pub number: usize,
    /// Who played it.
    pub color: Color,
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
    /// The answer for the position before it.
    pub before: Answer,
    /// Who is proved to have had a forced win before it, by `before` or by the moves around it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forced_win: Option<Color>,
    /// What the atlas says for its player before it, as `before` has it too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub atlas: Option<AtlasClaim>,
    /// Why it is a turning point, if it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
    /// With [`Options::estimate`](crate::Options::estimate), Black's expected score before it, from 0 to 1.
    /// It is exactly 0, 0.5 or 1 only where that is proved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// What it seems to give away, if that is much and it has no mark.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slip: Option<Slip>,
}

/// A move that is estimated to be much worse than another. Nothing of it is proved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Slip {
    /// By how much its player's expected score falls.
    pub lost: f64,
    /// What to play instead, the best first.
    pub better: Vec<Point>,
}

/// A turning point.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Mark {
    /// What the move did.
    pub kind: MarkKind,
    /// Whether the move is proved to have changed the result. If not, half of it rests on a win
    /// that was only not found: the game may have been lost before a move that allowed a win,
    /// and may still be won after one that missed it.
    pub proved: bool,
    /// What to play instead, by column and then row; empty if nothing better was found.
    pub better: Vec<Point>,
    /// What is known of the `better` moves.
    pub merit: Merit,
    /// The line by which the opponent would have won after a pass, if the move lets it win and such a
    /// line was found.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub threat: Vec<Move>,
    /// The numbers of the player's next moves that missed a win too. They have no marks of their own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub again: Vec<usize>,
    /// For [`MarkKind::HastenedLoss`], the plies within which the better moves leave no win.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<u32>,
}

impl Mark {
    pub(super) fn new(kind: MarkKind, proved: bool, better: Vec<Point>, merit: Merit) -> Self {
        Self { kind, proved, better, merit, threat: Vec::new(), again: Vec::new(), within: None }
    }
}

/// What a marked move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MarkKind {
    /// After it the opponent has a forced win, or has won by a foul or a taken point.
    AllowedWin,
    /// The mover had a forced win, and none is known after it.
    MissedWin,
    /// Both at once: the mover had a forced win, and now the opponent has.
    Reversed,
    /// The game was lost already, but to a very deep win, and the move allowed a short one. It does not
    /// change the result, and so is never `proved`.
    HastenedLoss,
}

/// What is known of a mark's better moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Merit {
    /// Proved: they win by force.
    Wins,
    /// Proved: they leave the opponent no win by threats within the depth, or in
    /// [`Mode::Vcf`](crate::Mode::Vcf) none by fours.
    /// A win by quiet moves is not ruled out.
    Defends,
    /// The search found no win against them within its limits.
    Unrefuted,
    /// No point is named: the opponent had just passed, and a pass would have drawn.
    PassDraws,
}
