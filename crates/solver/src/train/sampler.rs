//! Watches a proof search, and takes samples of its positions.

use fastrand::Rng;

use super::sample::{Finding, Moves, Sample};
use crate::{
    board::{Cell, CellSet},
    net::{Stage, game},
    search::proof::{
        Breadth, Locked, Observer, Prover,
        edge::Edge,
        moves::Listing,
        node::{MAX_COST, NodeCopy},
    },
};

/// The first win found is often not the smallest, and alone it would only teach the network what it
/// already does. So some wins that took no more work than this are held against their rivals.
const MOST_WORK_FOR_RIVALS: u32 = 1000;
/// An open position with less work says little more than the network did.
const LEAST_WORK: u32 = 8;
/// A position only gets work if it goes on looking good. So one new position in so many is a
/// *probe*, which gets so much work however it looks.
const POSITIONS_A_PROBE: u32 = 70;
const PROBE_WORK: u32 = 32;
/// Bits by which the untried attacks may be thought cheaper than the tried ones.
const MOST_HOPE: f32 = 4.0;

#[derive(Debug)]
pub(super) struct Sampler {
    pub random: Rng,
    /// An open position gives a sample for about this much work, a decided one for half of it.
    pub work_a_sample: f32,
    pub taken: Vec<Sample>,
}

impl Observer for Sampler {
    fn estimated(&mut self, prover: &mut Prover<'_>, at: u32) {
        if self.random.u32(..POSITIONS_A_PROBE) == 0
            && let Ok(probe) = prover.probe(at, PROBE_WORK)
        {
            self.take(prover, &probe, true);
        }
    }

    fn visited(&mut self, prover: &mut Prover<'_>, node: &Locked<'_>, spent: u32) {
        if node.value.is_open() && node.work >= LEAST_WORK && self.draws(spent) {
            self.take(prover, &node.copy(), false);
        }
    }

    fn decided(&mut self, prover: &mut Prover<'_>, node: &Locked<'_>) {
        if !self.draws(2 * node.work) {
            return;
        }
        let mut copy = node.copy();
        let is_won_attack = node.stage == Stage::Attack && node.value.strategy().is_some();
        if is_won_attack && node.work <= MOST_WORK_FOR_RIVALS && self.random.u8(..3) == 0 {
            _ = prover.look_for_smaller_win(&mut copy.node, &mut copy.edges, 1.0);
        }
        self.take(prover, &copy, false);
    }
}

impl Sampler {
    fn draws(&mut self, work: u32) -> bool {
        self.random.f32() * self.work_a_sample < work as f32
    }

    /// `copy` is of the position on the prover's board.
    fn take(&mut self, prover: &mut Prover<'_>, copy: &NodeCopy, is_probe: bool) {
        let NodeCopy { node, edges } = copy;
        let pass = edges.first().copied().filter(|edge| edge.cell == Cell::PASS);
        // A probe that is decided has lost its edges, and with the pass its zone.
        let listing =
            if edges.is_empty() { None } else { prover.list_moves(node.side(), pass).ok() };
        let mut moves = match listing {
            Some(Listing::Moves(moves)) => moves,
            Some(Listing::Won(_)) | None => CellSet::default(),
        };
        let attacker = prover.search.attacker;
        let mode = prover.search.mode;
        let board = &mut prover.search.thread.board;
        let mover = node.side().color(attacker);
        if board.has_fouls(mover) {
            moves = moves.iter().filter(|&cell| board.is_legal(mover, cell)).collect();
        }
        let others = board.free() - moves;
        let cost = whole_cost(copy).min(Breadth::of(mode).cost_without_win());
        let tried = edges.iter().filter(|edge| edge.work > 0 && moves.contains(edge.cell));
        let finding = |edge: &Edge| Finding::new(edge.value, edge.value.cost(), edge.work);
        self.taken.push(Sample {
            game: game(board.rule(), attacker) as u8,
            size: board.size() as u8,
            head: node.stage.head(mode) as u8,
            stones: [attacker, !attacker].map(|color| numbers(&board.stones(color))),
            moves: if moves.len() <= others.len() {
                Moves::Only(numbers(&moves))
            } else {
                Moves::AllBut(numbers(&others))
            },
            finding: Finding::new(node.value, cost, node.work),
            tried: tried.map(|edge| (edge.cell.0, finding(edge))).collect(),
            is_probe,
        });
    }
}

fn numbers(cells: &CellSet) -> Vec<u16> {
    cells.iter().map(|Cell(number)| number).collect()
}

/// With the part of the proof that is done, and with little trust in what has not been tried.
fn whole_cost(NodeCopy { node, edges }: &NodeCopy) -> f32 {
    let cost = node.value.cost();
    let tried = edges.iter().filter(|edge| edge.work > 0);
    if !node.value.is_open() {
        cost
    } else if node.stage == Stage::Attack {
        tried.map(|edge| edge.value.cost()).fold(MAX_COST, f32::min).min(cost + MOST_HOPE)
    } else {
        let won = tried.filter(|edge| !edge.is_open());
        let done: f32 = won.map(|edge| edge.value.cost().exp2()).sum();
        (cost.exp2() + done).log2()
    }
}
