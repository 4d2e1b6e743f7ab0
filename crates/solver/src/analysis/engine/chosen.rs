//! What the engine says of its move.

use goren_rules::{Move, Point};

use crate::{
    answer::Outcome,
    play::{Choice, score},
};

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
        Self { point, result, plies, estimate: None, line, nodes: 0 }
    }

    pub(super) fn win(point: Point, plies: u32) -> Self {
        Self::proved(point, Outcome::Win, Some(plies), &[])
    }

    /// `line` begins with the move.
    pub(super) fn guess(point: Point, estimate: Estimate, line: Vec<Move>) -> Self {
        Self {
            point,
            result: Outcome::Unknown,
            plies: None,
            estimate: Some(estimate),
            line,
            nodes: 0,
        }
    }
}

/// An opinion of a position that is not proved. The three chances add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The chance of a win.
    pub win: f32,
    /// The chance of a draw.
    pub draw: f32,
    /// The chance of a loss.
    pub loss: f32,
    /// How many plies the search has looked ahead along its likely lines.
    pub depth: u32,
}

impl Estimate {
    pub(super) fn of(choice: &Choice) -> Self {
        let expected = score::expected(choice.score);
        let room_for_draw = 2.0 * expected.min(1.0 - expected);
        let draw = room_for_draw * score::chance(choice.drawishness);
        Self {
            win: expected - draw / 2.0,
            draw,
            loss: 1.0 - expected - draw / 2.0,
            depth: choice.depth.unsigned_abs(),
        }
    }

    /// The expected score, in which a draw is half a point.
    pub fn score(&self) -> f32 {
        self.win + self.draw / 2.0
    }
}
