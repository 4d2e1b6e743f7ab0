//! Reads from the table where the work of a proof search has gone.

use std::cmp::Reverse;

use goren_rules::Color;

use super::target::Target;
use crate::{
    board::{Board, Cell},
    progress::OpenLine,
    search::proof::{
        NodeTable, Side,
        node::{Edge, Node},
    },
};

/// A divisor. A line is followed while it has one part in so many of the work.
const LEAST_PART: u32 = 25;
const MOST_LINES: usize = 12;

/// The open lines of the search for `target`, which begins with the position on `board`.
pub(super) fn open_lines(board: &mut Board, nodes: &NodeTable, target: Target) -> Vec<OpenLine> {
    let line = board.played().map(|(_, cell)| cell).collect();
    let mut survey = Survey { board, nodes, target, line, all_work: None, found: Vec::new() };
    survey.visit(target.to_move);
    heaviest(survey.found)
}

/// As many of `lines` as a reader can take in. They keep their order.
pub(super) fn heaviest(mut lines: Vec<OpenLine>) -> Vec<OpenLine> {
    let mut shares: Vec<f32> = lines.iter().map(|open| open.share).collect();
    shares.sort_by(|one, other| other.total_cmp(one));
    let least = shares.get(MOST_LINES - 1).copied().unwrap_or(0.0);
    lines.retain(|open| open.share >= least);
    lines.truncate(MOST_LINES);
    lines
}

struct Survey<'a> {
    board: &'a mut Board,
    nodes: &'a NodeTable,
    target: Target,
    /// From the question's position to that on the board.
    line: Vec<Cell>,
    /// That of the first node.
    all_work: Option<u32>,
    found: Vec<OpenLine>,
}

impl Survey<'_> {
    fn visit(&mut self, mover: Color) {
        let Target { attacker, breadth, .. } = self.target;
        let side = Side::of(mover, attacker);
        let at = self.nodes.find(self.board.key() ^ breadth.salt(attacker, side));
        let Some(node) = at.map(|at| self.nodes.lock(at).clone()) else {
            // A position with one move has no node.
            if let Some(block) = self.board.only_block(mover) {
                self.visit_after(mover, block);
            }
            return;
        };
        let all_work = *self.all_work.get_or_insert(node.work);
        let mut tried: Vec<Edge> = node.edges.to_vec();
        tried.retain(|edge| edge.is_open() && edge.work > 0);
        tried.sort_by_key(|edge| Reverse(edge.work));
        if !side.is_attacker() && !node.edges.is_empty() {
            self.note(&node, &tried, all_work);
        }
        for edge in tried.iter().take_while(|edge| edge.work > all_work / LEAST_PART) {
            self.visit_after(mover, edge.cell);
        }
    }

    fn visit_after(&mut self, mover: Color, cell: Cell) {
        self.line.push(cell);
        if cell == Cell::PASS {
            self.visit(!mover);
        } else {
            self.board.play(mover, cell);
            self.visit(!mover);
            self.board.undo();
        }
        self.line.pop();
    }

    fn note(&mut self, node: &Node, tried: &[Edge], all_work: u32) {
        let refuted = node.edges.iter().filter(|edge| edge.value.strategy().is_some());
        let mut refuted: Vec<Cell> = refuted.map(|edge| edge.cell).collect();
        refuted.sort_unstable();
        let waiting = node.edges.len() - refuted.len() - tried.len();
        self.found.push(OpenLine {
            attacker: self.target.attacker,
            line: self.line.iter().map(|cell| cell.to_move()).collect(),
            // Other orders of moves may have added to a node's work.
            share: (node.work as f32 / all_work as f32).min(1.0),
            refuted: refuted.into_iter().map(Cell::to_move).collect(),
            open: tried.iter().map(|edge| edge.cell.to_move()).collect(),
            untried: waiting as u32 + u32::from(node.unlisted),
        });
    }
}
