//! What one proof search is asked to prove.

use goren_rules::Color;

use crate::{
    board::{Board, CellSet, Key, stone_key},
    search::{
        dead_ends::ANY_LENGTH,
        proof::{Bound, Breadth, NodeTable, Reduction, Rest, Scope, Side},
    },
};

/// A win for `attacker` in the position on the runner's board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub attacker: Color,
    pub breadth: Breadth,
    pub to_move: Color,
    /// The most that the win may take.
    pub plies: u32,
    /// The cells of the defender's spare fours, if the search is to leave them out.
    pub left_out: CellSet,
    pub goal: Goal,
}

/// What is done with [`Tables::model`](super::tables::Tables::model).
#[derive(Clone, Copy, Debug)]
pub(crate) enum Goal {
    /// Nothing: the search starts afresh.
    Prove,
    /// It is followed as advice.
    ProveAgain,
    /// It is a proof, and is kept where it is short enough.
    Shorten,
    Reduce(Reduction),
    /// Nothing, and some first moves are left to other searches.
    Rest(Rest),
}

impl Target {
    pub fn new(attacker: Color, breadth: Breadth, to_move: Color) -> Self {
        let left_out = CellSet::default();
        Self { attacker, breadth, to_move, plies: ANY_LENGTH, left_out, goal: Goal::Prove }
    }

    pub fn scope(self) -> Scope {
        Scope::new(self.breadth, Bound { plies: self.plies }, self.left_out)
    }

    /// The side that is to move where the search begins.
    pub fn side_to_move(self) -> Side {
        Side::of(self.to_move, self.attacker)
    }

    /// Along the line that has had the most work, the first position in which the defender has
    /// a choice: how many of its replies are refuted, and how many there are.
    pub fn refuted_replies(self, board: &Board, nodes: &NodeTable) -> Option<(u32, u32)> {
        let node = |key: Key, to_move| {
            let at = nodes.find(key ^ self.breadth.salt(self.attacker, to_move))?;
            Some(nodes.lock(at))
        };
        let mut key = board.key();
        if self.side_to_move().is_attacker() {
            let root = node(key, Side::Attacker)?;
            let open = root.edges.iter().filter(|edge| edge.is_open());
            key ^= stone_key(self.attacker, open.max_by_key(|edge| edge.work)?.cell);
        }
        let node = node(key, Side::Defender)?;
        let refuted = node.edges.iter().filter(|edge| edge.value.strategy().is_some());
        let all = node.edges.len() as u32 + u32::from(node.unlisted);
        (all > 0).then(|| (refuted.count() as u32, all))
    }
}
