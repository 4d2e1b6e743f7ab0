//! The top of a worker's open search. It only steers, so it is taken on trust.

use goren_rules::{Color, Move, Position};
use serde::{Deserialize, Serialize};

use crate::{
    board::{Board, Cell},
    net::Stage,
    search::{
        proof::{
            Breadth, NodeTable, Side,
            edge::Edge,
            node::{Node, NodeCopy, Value},
        },
        steering::Weighing,
    },
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Outline {
    is_quiet: bool,
    estimate: f32,
    unlisted: u16,
    symmetries: u8,
    pub work: u32,
    pub moves: Vec<OpenMove>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct OpenMove {
    pub played: Move,
    cost: f32,
    work: u32,
    surprisal: u8,
    pub outline: Option<Outline>,
}

/// Reads outlines from the table.
pub(super) struct Outliner<'a> {
    pub board: &'a mut Board,
    pub nodes: &'a NodeTable,
    pub attacker: Color,
}

impl Outliner<'_> {
    /// Of the position on the board, for `plies`, along the moves that have one `part` of its work or more.
    pub fn outline(&mut self, mover: Color, salt: u64, plies: u32, part: u32) -> Option<Outline> {
        let work = self.below(mover, salt, 0, u32::MAX)?.work;
        self.below(mover, salt, plies, work / part + 1)
    }

    fn below(&mut self, mover: Color, salt: u64, plies: u32, least: u32) -> Option<Outline> {
        let side = Side::of(mover, self.attacker);
        let key = self.board.key() ^ (Breadth::Everything.salt(self.attacker, side) ^ salt);
        let Some(at) = self.nodes.find(key) else { return self.forced(mover, plies, least) };
        let NodeCopy { node, edges } = self.nodes.lock(at).copy();
        let open = |edge: &Edge| OpenMove {
            played: edge.cell.to_move(),
            cost: edge.value.cost(),
            work: edge.work,
            surprisal: edge.surprisal,
            outline: (plies > 0 && edge.work >= least && edge.cell != Cell::PASS)
                .then(|| self.after(mover, edge.cell, plies - 1, least))
                .flatten(),
        };
        let moves = edges.iter().filter(|edge| edge.is_open()).map(open).collect();
        let Node { estimate, unlisted, symmetries, work, .. } = node;
        Some(Outline {
            is_quiet: node.stage == Stage::Quiet,
            estimate,
            unlisted,
            symmetries,
            work,
            moves,
        })
    }

    /// A position with one move has no node.
    fn forced(&mut self, mover: Color, plies: u32, least: u32) -> Option<Outline> {
        let block = self.board.only_block(mover)?;
        let next = self.after(mover, block, plies.saturating_sub(1), least)?;
        let weighing = Weighing::careful(self.board.rule());
        let cost = next.node(mover != self.attacker).cost(weighing);
        let work = next.work;
        let outline = Some(next).filter(|_| plies > 0);
        let moves = vec![OpenMove { played: block.to_move(), cost, work, surprisal: 0, outline }];
        Some(Outline { is_quiet: false, estimate: cost, unlisted: 0, symmetries: 0, work, moves })
    }

    fn after(&mut self, mover: Color, cell: Cell, plies: u32, least: u32) -> Option<Outline> {
        self.board.play(mover, cell);
        let outline = self.below(!mover, 0, plies, least);
        self.board.undo();
        outline
    }
}

impl OpenMove {
    pub fn edge(&self) -> Edge {
        Edge {
            value: Value::open(self.cost),
            work: self.work,
            ..Edge::new(self.played.into(), self.surprisal)
        }
    }
}

impl Outline {
    /// Leaves each legal move once, unless it `is_split_off`.
    pub fn retain(&mut self, position: &Position, is_split_off: impl Fn(Cell) -> bool) {
        let mut seen = Vec::new();
        self.moves.retain(|&OpenMove { played, .. }| {
            let is_kept = !seen.contains(&played)
                && position.clone().play(played).is_ok()
                && !is_split_off(played.into());
            seen.extend(is_kept.then_some(played));
            is_kept
        });
    }

    /// The node as its worker has it.
    pub fn node(&self, attacking: bool) -> NodeCopy {
        let stage = match (attacking, self.is_quiet) {
            (true, _) => Stage::Attack,
            (_, true) => Stage::Quiet,
            _ => Stage::Threat,
        };
        let edges = self.moves.iter().map(OpenMove::edge).collect();
        let node = Node {
            unlisted: self.unlisted,
            symmetries: self.symmetries.min(7),
            ..Node::new(stage, Value::open(self.estimate))
        };
        NodeCopy { node, edges }
    }
}
