//! A certificate that neither side can force a win. "Draws" in docs/proofs.md defines it.

mod check;
mod cover;
mod json;
mod windows;

use serde::{Deserialize, Serialize};

use super::start::Start;
use crate::{Color, Move, Point, Position, Symmetry};

/// The check takes a few bits for each node and point.
const MOST_NODES_TIMES_POINTS: usize = 1 << 31;

/// A certificate that neither side can force a win. As JSON it is the format `goren-draw`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawProof {
    /// The caller's name for the position.
    pub id: Option<serde_json::Value>,
    /// Where it starts.
    pub position: Position,
    /// Those that its file gives with the position. They have been played.
    moves: Vec<Move>,
    /// The last move was a pass. The side to move can then draw by passing, and needs no defence.
    pub after_pass: bool,
    /// How each side, Black first, keeps the other from winning: its move if it is to move, or else
    /// a pass, and the node for the position after that.
    pub defences: [(Move, u32); 2],
    /// Each leads only to earlier ones.
    pub nodes: Vec<DrawNode>,
}

/// A part of a defence, with the attacker to move. All but `Turn` are *plans*: each keeps some windows
/// from being filled in any position in which the attacker has no stone in its *zone*.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
#[non_exhaustive]
pub enum DrawNode {
    /// Pairs and plans that share no point. Each move is answered in its own.
    Join(Vec<[Point; 2]>, Vec<u32>),
    /// Blocks, each with the plan that follows it. Every move leaves one of them whole.
    Choice(Vec<(Point, u32)>),
    /// A plan with the second point in place of the first.
    Swap(u32, Point, Point),
    /// The image of a plan.
    Mirror(u32, #[serde(with = "json::symmetry")] Symmetry),
    /// For one position: moves with their answers and the nodes that follow, and blocks as in a
    /// `Choice` for all other moves.
    Turn(Vec<(Point, Move, u32)>, Vec<(Point, u32)>),
}

impl DrawProof {
    /// A certificate that is not yet checked.
    pub fn new(position: Position, defences: [(Move, u32); 2], nodes: Vec<DrawNode>) -> Self {
        Self { id: None, position, moves: Vec::new(), after_pass: false, defences, nodes }
    }

    /// As [`Proof::given_moves`](crate::Proof::given_moves).
    pub fn given_moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether it rests on a pass, or its file gives the position with moves that end in one.
    pub fn is_after_pass(&self) -> bool {
        self.after_pass || self.start().is_after_pass()
    }

    fn start(&self) -> Start<'_> {
        Start::new(&self.position, &self.moves)
    }

    /// The same certificate for the image of its position.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let size = self.position.size();
        let point = |point: Point| point.transformed(symmetry, size).unwrap_or(point);
        let played = |next: Move| next.transformed(symmetry, size).unwrap_or(next);
        let blocks = |blocks: &[(Point, u32)]| {
            blocks.iter().map(|&(block, plan)| (point(block), plan)).collect()
        };
        let node = |node: &DrawNode| match node {
            DrawNode::Join(pairs, plans) => {
                DrawNode::Join(pairs.iter().map(|pair| pair.map(point)).collect(), plans.clone())
            }
            DrawNode::Choice(choices) => DrawNode::Choice(blocks(choices)),
            &DrawNode::Swap(plan, old, new) => DrawNode::Swap(plan, point(old), point(new)),
            &DrawNode::Mirror(plan, own) => {
                DrawNode::Mirror(plan, symmetry.after(own).after(symmetry.inverse()))
            }
            DrawNode::Turn(answers, others) => {
                let answers = answers
                    .iter()
                    .map(|&(attack, answer, next)| (point(attack), played(answer), next));
                DrawNode::Turn(answers.collect(), blocks(others))
            }
        };
        Self {
            id: self.id.clone(),
            position: self.position.transformed(symmetry),
            moves: self.moves.iter().copied().map(played).collect(),
            after_pass: self.after_pass,
            defences: self.defences.map(|(first, next)| (played(first), next)),
            nodes: self.nodes.iter().map(node).collect(),
        }
    }

    pub(super) fn without_nodes(&self) -> Self {
        Self {
            id: self.id.clone(),
            position: self.position.clone(),
            moves: self.moves.clone(),
            nodes: Vec::new(),
            ..*self
        }
    }

    pub(super) fn require_within_limit(&self) -> Result<(), String> {
        let most = MOST_NODES_TIMES_POINTS / usize::from(self.position.size().get()).pow(2);
        if self.nodes.len() > most {
            return Err(format!("it is past the limit of {most} nodes on this board"));
        }
        Ok(())
    }

    fn defenders(&self) -> impl Iterator<Item = Color> {
        [Color::Black, Color::White]
            .into_iter()
            .filter(|&side| !self.after_pass || side != self.position.to_move())
    }
}
