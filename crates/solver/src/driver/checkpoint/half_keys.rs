//! Completes the keys of a version 1 checkpoint, which have only their low half.
//!
//! The high half follows from the stones, and those are found by playing every move of every known
//! position, from the question's own on. A node that no known position leads to is left behind, and
//! made again if the search comes there.

use std::collections::HashMap;

use goren_rules::{Color, Position};

use crate::{
    board::{Board, Cell},
    search::proof::{Breadth, NodeTable, Side, node::NodeCopy},
    support::simd::Simd,
};

/// The high half of such a key. Version 2 has it too, where a run went on from version 1.
pub(super) const UNKNOWN_HALF: u64 = 0;

/// Moves `nodes`, which are listed by the low half of their keys, into `table`.
pub(super) fn complete(
    position: &Position,
    nodes: &mut HashMap<u64, NodeCopy>,
    table: &mut NodeTable,
) {
    if nodes.is_empty() {
        return;
    }
    let mut board = Board::new(Simd::detect());
    if !board.load(position) {
        return;
    }
    // Version 1 knew of no bounds and left out no cells, so these are all its searches.
    for attacker in [Color::Black, Color::White] {
        for breadth in [Breadth::PlainThreats, Breadth::Threats, Breadth::Everything] {
            let mut walk = Walk { board: &mut board, nodes, table, attacker, breadth };
            walk.reach(position.to_move());
            // With `--all`, searches began after the first move.
            walk.play_each_move(position.to_move());
        }
    }
}

struct Walk<'a> {
    board: &'a mut Board,
    nodes: &'a mut HashMap<u64, NodeCopy>,
    table: &'a mut NodeTable,
    attacker: Color,
    breadth: Breadth,
}

impl Walk<'_> {
    fn reach(&mut self, mover: Color) {
        let salt = self.breadth.salt(self.attacker, Side::of(mover, self.attacker));
        let key = self.board.key() ^ salt;
        if let Some(node) = self.nodes.remove(&key.low) {
            self.table.restore(key, &node);
            self.play_each_move(mover);
        } else if self.board.threatens_five(!mover) && !self.board.threatens_five(mover) {
            // A position with one move has no node.
            for block in self.board.blocks(!mover) {
                self.play(mover, block);
            }
        }
    }

    fn play_each_move(&mut self, mover: Color) {
        if self.board.threatens_five(mover) {
            return;
        }
        self.reach(!mover);
        for cell in self.board.free().iter() {
            self.play(mover, cell);
        }
    }

    fn play(&mut self, mover: Color, cell: Cell) {
        self.board.play(mover, cell);
        self.reach(!mover);
        self.board.undo();
    }
}
