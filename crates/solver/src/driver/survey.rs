//! Reads from the table where the work of the proof searches has gone.

use std::cmp::Reverse;

use goren_rules::Color;

use super::{
    heavy::{each_heavy_node, tried_moves},
    target::Target,
};
use crate::{
    board::{Board, Cell},
    progress::OpenLine,
    search::proof::{Locked, NodeTable},
};

/// A divisor. A line is followed while it has one part in so many of the work.
const LEAST_PART: u64 = 25;
const MOST_LINES: usize = 12;

/// The open lines of the searches for `targets`, which begin with the position on `board`. Those of the
/// search with the most work come first.
pub(super) fn open_lines(
    board: &mut Board,
    nodes: &NodeTable,
    targets: impl Iterator<Item = Target>,
) -> Vec<OpenLine> {
    let mut searches = Vec::new();
    for target in targets {
        let note_work =
            &mut |_: &_, _: &_, node: &mut Locked<'_>| searches.push((target, node.work));
        each_heavy_node(board, nodes, target, u32::MAX, note_work);
    }
    searches.sort_by_key(|&(_, work)| Reverse(work));
    let all_work: u64 = searches.iter().map(|&(_, work)| u64::from(work)).sum();
    let least_work = (all_work / LEAST_PART) as u32;
    let mut lines = Vec::new();
    for (target, _) in searches.into_iter().filter(|&(_, work)| work >= least_work) {
        each_heavy_node(board, nodes, target, least_work, &mut |_, line, node| {
            if !node.side().is_attacker() {
                lines.push(open_line(target.attacker, line, node, all_work));
            }
        });
    }
    heaviest(lines)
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

fn open_line(attacker: Color, line: &[Cell], node: &Locked<'_>, all_work: u64) -> OpenLine {
    let tried = tried_moves(node);
    let refuted = node.edges().iter().filter(|edge| edge.value.strategy().is_some());
    let mut refuted: Vec<Cell> = refuted.map(|edge| edge.cell).collect();
    refuted.sort_unstable();
    let waiting = node.edges().len() - refuted.len() - tried.len();
    OpenLine {
        attacker,
        line: line.iter().map(|cell| cell.to_move()).collect(),
        // Other orders of moves may have added to a node's work.
        share: (node.work as f32 / all_work as f32).min(1.0),
        refuted: refuted.into_iter().map(Cell::to_move).collect(),
        open: tried.iter().map(|edge| edge.cell.to_move()).collect(),
        untried: waiting as u32 + u32::from(node.unlisted),
    }
}
