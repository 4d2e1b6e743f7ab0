//! What the proof search has found out about some of its positions.

use fastrand::Rng;

use crate::{
    board::{Cell, CellSet},
    net::{Stage, game},
    options::Mode,
    search::proof::{
        Breadth, Observer, Prover,
        moves::Listing,
        node::{Edge, MAX_COST, Node, State},
    },
};

/// The first win found is often not the smallest, and alone it would only teach the network what it
/// already does. So some wins that took no more work than this are held against their rivals.
const MOST_WORK_FOR_RIVALS: u32 = 1000;
/// An open position with less work says little more than the network did.
const LEAST_WORK: u32 = 6;

#[derive(Debug)]
pub(crate) struct Sample {
    pub game: usize,
    pub size: usize,
    pub stage: Stage,
    pub mode: Mode,
    /// The attacker's and the defender's.
    stones: [Box<[Cell]>; 2],
    pub cost: f32,
    pub cost_weight: f32,
    pub moves: CellSet,
    /// The share of attention that each move deserved, times the weight of the sample.
    pub shares: Box<[(Cell, f32)]>,
}

impl Sample {
    /// Each with its role.
    pub fn stones(&self) -> impl Iterator<Item = (Cell, usize)> {
        (0..2).flat_map(|role| self.stones[role].iter().map(move |&cell| (cell, role)))
    }

    /// The estimate should rise by this much when the chance of a win halves.
    pub fn risk(&self) -> f32 {
        if self.mode == Mode::Vct { 5.0 } else { 14.0 }
    }
}

#[derive(Debug)]
pub(crate) struct Samples {
    pub random: Rng,
    /// An open position gives a sample for about this much work, a decided one for half of it.
    pub work_a_sample: f32,
    pub taken: Vec<Sample>,
}

impl Observer for Samples {
    fn visited(&mut self, prover: &mut Prover<'_>, node: &Node, spent: u32) {
        if !node.value.is_open() || node.work < LEAST_WORK || !self.draws(spent) {
            return;
        }
        let tried = node.edges.iter().filter(|edge| edge.work > 0).map(|edge| edge.value.cost());
        if node.stage == Stage::Attack {
            let cost = tried.fold(MAX_COST, f32::min).min(node.value.cost() + 4.0);
            let weight = if prover.search.mode == Mode::Vct { 0.0 } else { (-cost / 16.0).exp2() };
            self.take(prover, node, (cost, 1.0), weight);
        } else {
            let won = node.edges.iter().filter(|edge| !edge.is_open());
            let size: f32 = won.map(|edge| edge.value.cost().exp2()).sum();
            self.take(prover, node, ((node.value.cost().exp2() + size).log2(), 1.0), 0.7);
        }
    }

    fn decided(&mut self, prover: &mut Prover<'_>, node: &Node) {
        if !self.draws(2 * node.work) {
            return;
        }
        let cost_weight = if prover.search.mode == Mode::Vct { 0.7 } else { 0.3 };
        let weight = match (node.stage == Stage::Attack, node.value.state() == State::Failed) {
            (true, true) => 0.0,
            (false, false) => 0.3,
            (false, true) => 1.0,
            (true, false) => {
                let mut node = node.clone();
                if node.work <= MOST_WORK_FOR_RIVALS && self.random.u8(..3) == 0 {
                    _ = prover.look_for_smaller_win(&mut node, 1.0);
                }
                // A win that took long to find has most to teach.
                let weight = (node.work as f32).powf(0.3).clamp(1.0, 6.0);
                return self.take(prover, &node, (node.value.cost(), cost_weight), weight);
            }
        };
        self.take(prover, node, (node.value.cost(), cost_weight), weight);
    }
}

impl Samples {
    fn draws(&mut self, work: u32) -> bool {
        self.random.f32() * self.work_a_sample < work as f32
    }

    fn take(
        &mut self,
        prover: &mut Prover<'_>,
        node: &Node,
        (cost, cost_weight): (f32, f32),
        weight: f32,
    ) {
        let Ok(Listing::Moves(mut moves)) = prover.list_moves(node) else { return };
        let (attacking, attacker) = (node.stage == Stage::Attack, prover.search.attacker);
        let (board, mode) = (&mut prover.search.thread.board, prover.search.mode);
        let mover = if attacking { attacker } else { !attacker };
        if board.has_fouls(mover) {
            moves = moves.iter().filter(|&cell| board.is_legal(mover, cell)).collect();
        }
        let merit = |edge: &Edge| match edge.value.state() {
            State::Won(_) if attacking => 50.0 - 1.5 * edge.value.cost(),
            _ if attacking => -edge.value.cost() / 1.5,
            _ => edge.value.cost() / 2.0,
        };
        let tried = node.edges.iter().filter(|edge| edge.work > 0 && moves.contains(edge.cell));
        let total: f32 = tried.clone().map(|edge| merit(edge).exp2()).sum();
        let shares = tried.map(|edge| (edge.cell, weight * merit(edge).exp2() / total));
        self.taken.push(Sample {
            game: game(board.rule(), attacker),
            size: board.size(),
            stage: node.stage,
            mode,
            stones: [attacker, !attacker].map(|color| board.stones(color).iter().collect()),
            cost: cost.min(Breadth::of(mode).cost_without_win()),
            cost_weight,
            moves,
            shares: shares.filter(|&(_, share)| share > 0.004).collect(),
        });
    }
}
