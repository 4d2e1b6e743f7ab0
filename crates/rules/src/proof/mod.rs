//! Proofs: a strategy for the winner, and its checker.

mod area;
mod check;
mod json;

use crate::{Color, IllegalMove, Move, Point, Position};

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
    /// Who wins.
    pub winner: Color,
    /// Where the strategy starts.
    pub position: Position,
    /// The strategy, from node 0. Nodes may be shared.
    pub nodes: Vec<ProofNode>,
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

/// Where and why a proof fails.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {fault}", place(line))]
#[non_exhaustive]
pub struct ProofError {
    /// The moves from the proof's position to the failure.
    pub line: Vec<Move>,
    /// What goes wrong there.
    pub fault: Fault,
}

fn place(line: &[Move]) -> String {
    match line {
        [] => "at the start".to_owned(),
        _ => line.iter().fold("after".to_owned(), |text, next| format!("{text} {next}")),
    }
}

/// What is wrong with a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The position needs no proof.
    #[error("the game is already over")]
    AlreadyOver,
    /// A reply leads to a node past the end of the list.
    #[error("the proof goes to node {0}, which it does not have")]
    NoSuchNode(u32),
    /// The winner is to move, and the node has no move.
    #[error("node {0} has no move for the winner")]
    NoMove(u32),
    /// The loser is to move, and node 0 has a move.
    #[error("node 0 has a move although the loser is to move")]
    MoveOutOfTurn,
    /// The winner's move breaks the rules.
    #[error("the winner's move is illegal: {0}")]
    Illegal(IllegalMove),
    /// The last reply makes a winning row.
    #[error("the supposed loser has won")]
    LoserWins,
    /// The winner passes, so that a second pass draws.
    #[error("the winner passes, and a second pass draws the game")]
    Drawn,
    /// No node follows the last reply.
    #[error("it has no answer")]
    NoAnswer,
}

impl Proof {
    /// A proof without an `id`. Nothing is checked until [`verify`](Self::verify).
    pub fn new(winner: Color, position: Position, nodes: Vec<ProofNode>) -> Self {
        Self { id: None, winner, position, nodes }
    }

    /// Checks the strategy by the plain rules, on one thread, and returns the number of plies in
    /// its longest line.
    ///
    /// # Errors
    ///
    /// A line on which the strategy fails.
    pub fn verify(&self) -> Result<u32, ProofError> {
        self.verify_on(1)
    }

    /// As [`verify`](Self::verify), on up to `threads` threads.
    ///
    /// # Errors
    ///
    /// A line on which the strategy fails.
    pub fn verify_on(&self, threads: usize) -> Result<u32, ProofError> {
        check::verify(self, threads)
    }

    /// Whether the winner moves first, if the proof can begin at all.
    fn opening(&self) -> Result<bool, Fault> {
        match self.nodes.first() {
            _ if self.position.standing_row().is_some() || self.position.is_full() => {
                Err(Fault::AlreadyOver)
            }
            None => Err(Fault::NoSuchNode(0)),
            Some(_) if self.position.to_move() == self.winner => Ok(true),
            Some(node) if node.play.is_some() => Err(Fault::MoveOutOfTurn),
            Some(_) => Ok(false),
        }
    }

    /// The legal move of a node. A pass is none: the loser would pass too, and draw.
    fn winners_move(&self, index: u32, position: &Position) -> Result<Point, Fault> {
        let node = self.nodes.get(index as usize).ok_or(Fault::NoSuchNode(index))?;
        let point = node.play.ok_or(Fault::NoMove(index))?.point().ok_or(Fault::Drawn)?;
        position.require_legal(point).map_err(Fault::Illegal)?;
        Ok(point)
    }
}
