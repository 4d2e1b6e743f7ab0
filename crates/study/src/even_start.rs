//! An even start, as a position that every command reads.

use goren_rules::{Move, Rule, Size};
use goren_solver::{Estimate, EvenStart};
use schemars::JsonSchema;
use serde::Serialize;

/// A JSON position with its estimate.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EvenStartReport {
    /// The rule under which it is even.
    pub rule: Rule,
    /// The board's size.
    pub size: Size,
    /// The stones, Black's first.
    pub moves: Vec<Move>,
    /// The chances of the side to move.
    pub estimate: Estimate,
}

impl EvenStartReport {
    /// The most stones that a front end takes. With more, nearly every position is decided.
    pub const MOST_STONES: usize = 40;
}

impl From<EvenStart> for EvenStartReport {
    fn from(start: EvenStart) -> Self {
        let position = start.game.position();
        Self {
            rule: position.rule(),
            size: position.size(),
            moves: start.game.moves().to_vec(),
            estimate: start.estimate,
        }
    }
}
