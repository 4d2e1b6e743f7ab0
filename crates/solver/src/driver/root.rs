//! The position that a question is about, with what only the moves before it can tell.

use goren_rules::{Game, Position};

use crate::options::Start;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Root<'a> {
    pub position: &'a Position,
    /// The last move was a pass, so the side to move can draw by passing too.
    pub pass_draws: bool,
    /// The referee has ended the game, perhaps in a way that the stones do not show.
    pub is_over: bool,
    /// Nobody will see the main line, so no time is spent on it.
    pub is_unseen: bool,
}

impl<'a> Root<'a> {
    pub fn of(start: &'a impl Start) -> Self {
        Self {
            position: start.position(),
            pass_draws: start.game().is_some_and(Game::pass_would_draw),
            is_over: start.game().is_some_and(Game::is_over),
            is_unseen: false,
        }
    }

    pub fn after_pass(position: &'a Position) -> Self {
        Self { pass_draws: true, ..Self::of(position) }
    }
}
