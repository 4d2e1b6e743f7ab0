//! Moves by the plain rules, for the searches that work on the referee's positions.

use goren_rules::{Move, Position};

/// The position after a move that is known to be legal.
pub(crate) fn after(position: &Position, next: impl Into<Move>) -> Position {
    let mut after = position.clone();
    after.play(next.into()).expect("only legal moves are tried");
    after
}
