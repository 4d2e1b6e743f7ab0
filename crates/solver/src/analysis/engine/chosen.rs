//! What the engine says of its move.

use goren_rules::{Move, Point};

use crate::answer::{Estimate, Outcome};

/// A move, and what is known of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EngineMove {
    /// The move. It is legal.
    pub point: Point,
    /// What is proved of it, for its player. With [`Outcome::Unknown`] it is a guess.
    pub result: Outcome,
    /// For a win or loss, the most that it takes, counted from before the move.
    pub plies: Option<u32>,
    /// Whether the win is the [atlas](crate::Atlas)'s, and so was not proved in this run.
    pub is_from_atlas: bool,
    /// For a guess, its player's chances.
    pub estimate: Option<Estimate>,
    /// The move, and as much of the main line as is known or expected.
    pub line: Vec<Move>,
    /// The number of positions searched.
    pub nodes: u64,
}

impl EngineMove {
    /// `rest` is the main line after the move.
    pub(super) fn proved(point: Point, result: Outcome, plies: Option<u32>, rest: &[Move]) -> Self {
        let line = [&[point.into()], rest].concat();
        Self { point, result, plies, is_from_atlas: false, estimate: None, line, nodes: 0 }
    }

    pub(super) fn win(point: Point, plies: u32) -> Self {
        Self::proved(point, Outcome::Win, Some(plies), &[])
    }

    /// The first move of the estimate's line.
    pub(super) fn guess(estimate: Estimate) -> Self {
        Self {
            point: estimate.point().expect("the player's line begins with its move"),
            result: Outcome::Unknown,
            plies: None,
            is_from_atlas: false,
            line: estimate.line.clone(),
            estimate: Some(estimate),
            nodes: 0,
        }
    }
}
