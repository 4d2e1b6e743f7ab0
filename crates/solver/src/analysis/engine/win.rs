//! A proof that is being played out.

use goren_rules::{CompactProof, Continuation, Move, Position};

use super::EngineMove;

#[derive(Debug)]
pub(super) struct Win {
    proof: CompactProof,
    /// After the engine's last move.
    position: Position,
    continuation: Continuation,
    /// The most that are left from there.
    plies: u32,
}

impl Win {
    /// The engine has just moved to `position`, and `proof` wins it within `plies`.
    pub fn new(proof: CompactProof, position: Position, plies: u32) -> Self {
        Self { continuation: proof.root().continuation, proof, position, plies }
    }

    /// The next move of the win, if `position` is one reply on from the last.
    pub fn follow(&mut self, position: &Position) -> Option<EngineMove> {
        let new_stone =
            position.stones(!position.to_move()).find(|&stone| self.position.is_free(stone));
        let reply = new_stone.map_or(Move::Pass, Move::Place);
        self.position.play(reply).ok()?;
        if self.position != *position {
            return None;
        }
        let answer = self.proof.answer(self.continuation, reply)?;
        let point = answer.play?;
        self.position.play(point.into()).ok()?;
        self.continuation = answer.continuation;
        self.plies = self.plies.saturating_sub(2);
        Some(EngineMove::win(point, self.plies + 1))
    }
}
