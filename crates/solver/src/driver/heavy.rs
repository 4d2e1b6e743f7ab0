//! Walks the open positions of a proof search that have had much work. No thread may be searching.

use std::{cmp::Reverse, collections::HashSet};

use goren_rules::Color;

use super::target::Target;
use crate::{
    board::{Board, Cell, Key},
    search::proof::{Locked, NodeTable, Side, edge::Edge},
};

/// Is shown a position, the moves from the question's own to it, and its node.
type Visit<'a> = &'a mut dyn FnMut(&Board, &[Cell], &mut Locked<'_>);

/// Visits the first node of the search for `target`, whose position is on `board`, and once each node
/// behind a move with `least_work`. The heavier go first, each before its own branches.
pub(super) fn each_heavy_node(
    board: &mut Board,
    nodes: &NodeTable,
    target: Target,
    least_work: u32,
    visit: Visit<'_>,
) {
    let line = board.played().map(|(_, cell)| cell).collect();
    let mut walk = Walk { board, nodes, target, least_work, visit, line, seen: HashSet::new() };
    walk.reach(target.to_move);
}

/// The open moves that have been tried, those with the most work first.
pub(super) fn tried_moves(node: &Locked<'_>) -> Vec<Edge> {
    let mut tried = Vec::from_iter(node.edges().iter());
    tried.retain(|edge| edge.is_open() && edge.work > 0);
    tried.sort_by_key(|edge| Reverse(edge.work));
    tried
}

struct Walk<'a, 'v> {
    board: &'a mut Board,
    nodes: &'a NodeTable,
    target: Target,
    least_work: u32,
    visit: Visit<'v>,
    line: Vec<Cell>,
    seen: HashSet<Key>,
}

impl Walk<'_, '_> {
    fn reach(&mut self, mover: Color) {
        let Target { attacker, breadth, .. } = self.target;
        let key = self.board.key() ^ breadth.salt(attacker, Side::of(mover, attacker));
        if !self.seen.insert(key) {
            return;
        }
        let Some(at) = self.nodes.find(key) else {
            // A position with one move has no node.
            if let Some(block) = self.board.only_block(mover) {
                self.reach_after(mover, block);
            }
            return;
        };
        let mut node = self.nodes.lock(at);
        if !node.value.is_open() {
            return;
        }
        (self.visit)(self.board, &self.line, &mut node);
        let tried = tried_moves(&node);
        drop(node);
        for edge in tried {
            if edge.work >= self.least_work {
                self.reach_after(mover, edge.cell);
            }
        }
    }

    fn reach_after(&mut self, mover: Color, cell: Cell) {
        self.line.push(cell);
        if cell == Cell::PASS {
            self.reach(!mover);
        } else {
            self.board.play(mover, cell);
            self.reach(!mover);
            self.board.undo();
        }
        self.line.pop();
    }
}
