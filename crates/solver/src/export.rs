//! Turns a plan into what callers get: a main line and a proof.

use std::collections::HashMap;

use goren_rules::{Color, Move, ProofNode};

use crate::{
    board::Board,
    cell::{Cell, Symmetry},
    plans::{Plan, Plans, Sequel},
};

/// The moves from the board's position to the winning row. A plan whose cell is a pass starts
/// with the defender's move.
pub(crate) fn main_line(
    board: &mut Board,
    plans: &Plans,
    attacker: Color,
    mut plan: Plan,
) -> Vec<Move> {
    let mut line = Vec::with_capacity(plans.plies(plan.sequel) as usize + 1);
    let (mut turn, size, mut stones) = (Symmetry::IDENTITY, board.size(), 0);
    let mut play = |board: &mut Board, color, cell: Cell| {
        line.push(cell.to_move());
        if cell != Cell::PASS {
            board.play(color, cell);
            stones += 1;
        }
    };
    if plan.cell != Cell::PASS {
        play(board, attacker, plan.cell);
    }
    while let Some(branch) = plans.main_branch(plan.sequel) {
        play(board, !attacker, turn.apply(branch.reply, size));
        (turn, plan) = (turn.after(branch.symmetry), branch.plan);
        play(board, attacker, turn.apply(plan.cell, size));
    }
    if plan.sequel == Sequel::UNSTOPPABLE {
        // The defender blocks in vain, or passes if every block is a foul.
        let fives: Vec<Cell> = board.fives(attacker).collect();
        let block = fives.into_iter().filter(|&cell| board.is_legal(!attacker, cell)).min();
        play(board, !attacker, block.unwrap_or(Cell::PASS));
        line.extend(board.fives(attacker).min().map(Cell::to_move));
    }
    (0..stones).for_each(|_| board.undo());
    line
}

/// The nodes of the proof format, with node 0 for `plan`.
pub(crate) fn proof_nodes(plans: &Plans, size: usize, plan: Plan) -> Vec<ProofNode> {
    let mut export = Export { plans, size, nodes: Vec::new(), numbers: HashMap::new() };
    export.number(plan, Symmetry::IDENTITY);
    export.nodes
}

struct Export<'a> {
    plans: &'a Plans,
    size: usize,
    nodes: Vec<ProofNode>,
    numbers: HashMap<(Plan, Symmetry), u32>,
}

impl Export<'_> {
    fn number(&mut self, plan: Plan, turn: Symmetry) -> u32 {
        let cell = turn.apply(plan.cell, self.size);
        let has_branches = self.plans.branches(plan.sequel).next().is_some();
        let name = (Plan { cell, ..plan }, if has_branches { turn } else { Symmetry::IDENTITY });
        let next = self.nodes.len() as u32;
        let number = *self.numbers.entry(name).or_insert(next);
        if number != next {
            return number;
        }
        self.nodes.push(ProofNode::default());
        let (mut replies, mut otherwise) = (Vec::new(), None);
        for branch in self.plans.branches(plan.sequel) {
            let answer = self.number(branch.plan, turn.after(branch.symmetry));
            match turn.apply(branch.reply, self.size) {
                Cell::PASS => otherwise = Some(answer),
                reply => replies.push((reply.to_move(), answer)),
            }
        }
        replies.retain(|&(_, answer)| Some(answer) != otherwise);
        replies.sort_unstable();
        replies.shrink_to_fit();
        self.nodes[number as usize] =
            ProofNode::new(cell.point().map(Move::Place), replies, otherwise);
        number
    }
}
