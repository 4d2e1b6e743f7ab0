//! Where a proof starts. Its position may be given with moves, and a pass among the last of them
//! changes what is true: a second pass draws.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::fault::Fault;
use crate::{
    Color, Move, Position,
    notation::{read_with_moves, write_with_moves},
};

/// The `position` of a proof, as it is stored.
pub(super) struct Start<'a> {
    /// After the moves.
    pub position: Cow<'a, Position>,
    pub moves: Cow<'a, [Move]>,
}

impl<'a> Start<'a> {
    pub fn new(position: &'a Position, moves: &'a [Move]) -> Self {
        Self { position: Cow::Borrowed(position), moves: Cow::Borrowed(moves) }
    }

    pub fn is_after_pass(&self) -> bool {
        self.moves.ends_with(&[Move::Pass])
    }

    fn require_open(&self) -> Result<(), Fault> {
        let is_over = self.position.standing_row().is_some()
            || self.position.is_full()
            || self.moves.ends_with(&[Move::Pass; 2]);
        if is_over { Err(Fault::AlreadyOver) } else { Ok(()) }
    }

    /// Fails if no strategy at all could show that `winner` wins.
    pub fn allow_win(&self, winner: Color) -> Result<(), Fault> {
        self.require_open()?;
        if self.is_after_pass() && self.position.to_move() != winner {
            return Err(Fault::LoserPasses);
        }
        Ok(())
    }

    /// Fails if no certificate at all could show a draw that does, or does not, rest on a pass.
    pub fn allow_draw(&self, rests_on_pass: bool) -> Result<(), Fault> {
        self.require_open()?;
        if rests_on_pass && !self.moves.is_empty() && !self.is_after_pass() {
            return Err(Fault::NoPass);
        }
        Ok(())
    }

    /// `None` if a caller has changed the position, so that the moves no longer lead to it.
    pub fn before_moves(&self) -> Option<Position> {
        let mut position = (*self.position).clone();
        for &last in self.moves.iter().rev() {
            let mover = !position.to_move();
            if last.point().is_some_and(|point| position.stone(point) != Some(mover)) {
                return None;
            }
            position.undo(last);
        }
        Some(position)
    }
}

/// The moves are written again, so that no change of form turns a false claim into a true one.
impl Serialize for Start<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_moves = !self.moves.is_empty() && serializer.is_human_readable();
        match self.before_moves().filter(|_| has_moves) {
            Some(before) => write_with_moves(&before, &self.moves, serializer),
            None => self.position.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Start<'_> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (position, moves) = read_with_moves(input)?;
        Ok(Self { position: Cow::Owned(position), moves: Cow::Owned(moves) })
    }
}
