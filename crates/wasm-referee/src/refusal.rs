//! Why a position or a move is refused.

use std::fmt::Display;

use goren_rules::{IllegalMove, Reason, Refusal};
use serde::Serialize;

/// `code` is an `ErrorCode` of `web/package/types.d.ts`.
#[derive(Serialize)]
pub struct Refused {
    code: String,
    error: String,
}

impl Refused {
    pub fn new(code: impl Display, error: impl Display) -> Self {
        Self { code: code.to_string(), error: error.to_string() }
    }

    pub fn invalid(error: impl Display) -> Self {
        Self::new("invalid", error)
    }

    /// Names the move of a list that it is about.
    pub fn at_move(self, number: usize) -> Self {
        Self { error: format!("move {number}: {}", self.error), ..self }
    }
}

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::GameOver => Self::new("game-over", refusal),
            Refusal::Illegal(IllegalMove::OffBoard(_)) => Self::new("off-board", refusal),
            Refusal::Illegal(IllegalMove::Occupied(_)) => Self::new(Reason::Occupied, refusal),
            Refusal::Illegal(IllegalMove::Foul(_, foul)) => Self::new(foul, refusal),
            _ => Self::invalid(refusal),
        }
    }
}
