//! How a proof fails.

use crate::{IllegalMove, Move, Point};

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
    /// The moves of the position end with the winner's pass.
    #[error("the last move was a pass, so the supposed loser draws by passing too")]
    LoserPasses,
    /// A draw rests on a pass, and the moves of the position end with a stone.
    #[error("it rests on the last move being a pass, which it was not")]
    NoPass,
    /// No node follows the last reply.
    #[error("it has no answer")]
    NoAnswer,
    /// In a draw, a node is named that is no plan, or not an earlier one.
    #[error("the certificate needs an earlier plan as node {0}")]
    NoSuchPlan(u32),
    /// In a draw, the parts of a plan overlap, leave some move without a block, or lie off the board.
    #[error("node {0} is no sound plan")]
    UnsoundPlan(u32),
    /// In a draw, one turn is reached in two positions.
    #[error("node {0} is the turn of another position")]
    SharedTurn(u32),
    /// In a draw, the defender's move breaks the rules.
    #[error("the defender's move is illegal: {0}")]
    IllegalDefence(IllegalMove),
    /// In a draw, the last move makes a winning row for the attacker.
    #[error("the attacker has won")]
    AttackerWins,
    /// In a draw, the attacker has a stone in the zone of the plan.
    #[error("the plan counts on {0}, which the attacker has")]
    ZoneTaken(Point),
    /// In a draw, the plan does not cover the live window with these ends.
    #[error("the plan leaves the five from {0} to {1} open")]
    OpenWindow(Point, Point),
    /// In a draw, Black counts on a point that might become a foul.
    #[error("the plan counts on {0}, which might become a foul")]
    MayBeFoul(Point),
}
