//! What a proof is.

use super::start::Start;
use crate::{Color, Move, Position};

/// A strategy by which `winner` wins `position` against every defence.
///
/// With serde it reads and writes version 1 of the `goren-proof` format.
///
/// ```
/// let proof: goren_rules::Proof = serde_json::from_str(
///     r#"{"format":"goren-proof","version":1,"winner":"black",
///         "position":{"rule":"freestyle","size":15,"to_move":"black",
///                     "black":["g8","h8","i8"],"white":["a1","a3","a5"]},
///         "nodes":[{"move":"f8"}]}"#,
/// )?;
/// assert_eq!(proof.verify()?, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The caller's name for the position.
    pub id: Option<serde_json::Value>,
    /// The moves that led to the position, for a tree to begin with. They are no part of the claim.
    pub played: Vec<Move>,
    /// Who wins.
    pub winner: Color,
    /// Where the strategy starts.
    pub position: Position,
    /// Those that its file gives with the position. They have been played.
    pub(super) moves: Vec<Move>,
    /// The strategy, from node 0. Nodes may be shared.
    pub nodes: Vec<ProofNode>,
}

impl Proof {
    /// A proof without an `id`. Nothing is checked until [`verify`](Self::verify).
    pub fn new(winner: Color, position: Position, nodes: Vec<ProofNode>) -> Self {
        Self { id: None, played: Vec::new(), winner, position, moves: Vec::new(), nodes }
    }

    /// The moves that its file gives with the position. They have been played.
    pub fn given_moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether its file gives the position with moves, of which the last is a pass.
    pub fn is_after_pass(&self) -> bool {
        self.start().is_after_pass()
    }

    pub(super) fn start(&self) -> Start<'_> {
        Start::new(&self.position, &self.moves)
    }
}

/// One move of the winner, and what follows each reply.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ProofNode {
    /// The winner's move. Node 0 has none when the loser is to move.
    pub play: Option<Move>,
    /// The node that answers each of these replies.
    pub replies: Vec<(Move, u32)>,
    /// The node that answers every other reply.
    pub otherwise: Option<u32>,
}

impl ProofNode {
    /// A node that plays `play` and lists its answers.
    pub fn new(play: Option<Move>, replies: Vec<(Move, u32)>, otherwise: Option<u32>) -> Self {
        Self { play, replies, otherwise }
    }

    /// The index of the node that answers `reply`, if the proof names one.
    pub fn answer(&self, reply: Move) -> Option<u32> {
        let listed = self.replies.iter().find(|&&(listed, _)| listed == reply);
        listed.map(|&(_, node)| node).or(self.otherwise)
    }
}
