//! A position of the proof search: which move to work on, and what the proof will cost.
//!
//! Costs are in *bits*: the binary logarithm of the number of positions in a proof. The attacker
//! needs one move, so its cost is the least of its moves'; the defender's is their sum. Work goes
//! to the cheapest attack and the dearest defence, and drifts to the others as it piles up, so
//! that no guess can keep a move from being searched.

use crate::{
    cell::Cell,
    logs::{exp2, log2},
    net::Stage,
    plans::Plan,
    tune::P,
};

/// The highest cost that an open position is given.
pub(crate) const HOPELESS: f32 = 50.0;

/// What an attacking move adds to the cost, for the trouble of finding it. Without this a line
/// that gets nowhere would never grow dearer.
pub(crate) fn toll(stage: Stage) -> f32 {
    if stage == Stage::Quiet { P(32, 3.5) } else { P(33, 0.8) }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum State {
    Open,
    /// With the defender to move, only the plan's sequel counts.
    Won(Plan),
    /// Proved: the attacker has no win in this mode.
    Failed,
}

/// What is known of a position. `bits` is the cost still to pay, or once won, the cost paid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing {
    pub state: State,
    pub bits: f32,
}

impl Standing {
    pub const FAILED: Self = Self { state: State::Failed, bits: HOPELESS };

    pub fn won(plan: Plan, bits: f32) -> Self {
        Self { state: State::Won(plan), bits }
    }

    pub fn open(bits: f32) -> Self {
        Self { state: State::Open, bits: bits.clamp(1.0, HOPELESS) }
    }
}

/// A move, with the last word from the position behind it, which may since have been dropped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub standing: Standing,
    /// Positions made behind this move; 0 if it has not been tried.
    pub work: u32,
    pub cell: Cell,
    /// How unlikely the network finds the move, in eighths of a bit.
    pub rarity: u8,
    /// Threads now behind this move.
    pub busy: u8,
}

impl Edge {
    pub fn new(cell: Cell, rarity: u8) -> Self {
        Self { standing: Standing::open(HOPELESS), work: 0, cell, rarity, busy: 0 }
    }

    pub fn is_open(&self) -> bool {
        self.standing.state == State::Open
    }

    fn rarity(&self) -> f32 {
        f32::from(self.rarity) * 0.125
    }

    fn effort(&self) -> f32 {
        log2(self.work as f32 + 1.0)
    }
}

/// What to do next in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Follow(usize),
    /// List more moves.
    Widen,
    /// Nothing is left to try.
    Conclude,
}

#[derive(Debug)]
pub(crate) struct Node {
    pub standing: Standing,
    pub stage: Stage,
    /// The network's own guess at the cost.
    pub estimate: f32,
    pub work: u32,
    /// The collection after which it was last visited.
    pub era: u8,
    /// Moves not yet in `edges`. Until the first listing, any number but 0.
    pub unlisted: u16,
    /// A pass comes first; the other moves are in the network's order.
    pub edges: Vec<Edge>,
}

impl Default for Node {
    fn default() -> Self {
        Self::new(Stage::Attack, Standing::FAILED)
    }
}

impl Node {
    pub fn new(stage: Stage, standing: Standing) -> Self {
        Self {
            standing,
            stage,
            estimate: standing.bits,
            work: 1,
            era: 0,
            unlisted: 1,
            edges: Vec::new(),
        }
    }

    pub fn pass(&self) -> Option<&Edge> {
        self.edges.first().filter(|edge| edge.cell == Cell::PASS)
    }

    /// Brings the cost up to date with the edges, none of which decides the position alone.
    pub fn weigh(&mut self, doubt: f32) -> Step {
        let (bits, step) = if self.stage == Stage::Attack {
            self.weigh_attacks(doubt)
        } else {
            self.weigh_defences()
        };
        self.standing = Standing::open(bits);
        step
    }

    /// The open moves that have been tried, and the step to the next with its rarity and the
    /// number of moves waiting. Moves are first tried in their order.
    #[inline(always)]
    fn survey(&self, mut tried: impl FnMut(usize, &Edge)) -> Option<(Step, f32, usize)> {
        let waiting = |from: usize| self.edges.len() - from + usize::from(self.unlisted);
        for (at, edge) in self.edges.iter().enumerate().filter(|(_, edge)| edge.is_open()) {
            if edge.work > 0 || edge.busy > 0 {
                tried(at, edge);
            } else if edge.cell != Cell::PASS {
                return Some((Step::Follow(at), edge.rarity(), waiting(at)));
            }
        }
        let rarity = self.edges.last().map_or(0.0, Edge::rarity);
        (self.unlisted > 0).then(|| (Step::Widen, rarity, waiting(self.edges.len())))
    }

    fn weigh_attacks(&self, doubt: f32) -> (f32, Step) {
        let rare = P(12, 0.1) + P(19, 0.15) * doubt;
        let (mut bits, mut best) = (f32::INFINITY, (f32::INFINITY, Step::Conclude));
        let next = self.survey(|at, edge| {
            if edge.standing.bits < bits {
                bits = edge.standing.bits;
            }
            let crowd = P(9, 0.5) * f32::from(edge.busy);
            let effort = edge.effort();

            let score = edge.standing.bits + doubt * effort + rare * edge.rarity() + crowd;
            if score < best.0 {
                best = (score, Step::Follow(at));
            }
        });
        if let Some((step, rarity, _)) = next {
            let shift = if bits.is_finite() { P(13, 0.4) * (bits - self.estimate) } else { 0.0 };
            let guess = self.estimate + shift + P(14, 0.8) * rarity;
            bits = bits.min(guess);
            if guess + rare * rarity + P(15, 1.0) * doubt < best.0 {
                best.1 = step;
            }
        }
        (bits, best.1)
    }

    fn weigh_defences(&self) -> (f32, Step) {
        let (mut sum, mut best) = (0.0, (f32::NEG_INFINITY, Step::Conclude));
        let mut consider = |score: f32, step| {
            if score > best.0 {
                best = (score, step);
            }
        };
        let next = self.survey(|at, edge| {
            sum += exp2(edge.standing.bits);
            // A plan for the pass spares most other replies, so it goes ahead of its like.
            let favour = if edge.cell == Cell::PASS { P(20, 6.0) } else { 0.0 };
            let crowd = P(21, 8.0) * f32::from(edge.busy);
            consider(
                edge.standing.bits + favour - P(22, 0.7) * edge.effort()
                    + P(26, 0.0) * (edge.effort() - P(27, 12.0)).max(0.0)
                    - crowd,
                Step::Follow(at),
            );
        });
        let pass = self.pass();
        if pass.is_some_and(|pass| pass.is_open() && pass.work == 0 && pass.busy == 0) {
            consider(self.estimate + P(23, -8.0), Step::Follow(0));
        }
        if let Some((step, rarity, waiting)) = next {
            // No reply is cheaper to refute than a pass.
            let each = pass.filter(|pass| pass.work > 0).map_or(0.0, |pass| pass.standing.bits);
            let guess = self.estimate - toll(self.stage) - P(24, 1.5) * rarity;
            sum += exp2(guess) + exp2(each) * waiting as f32;
            consider(guess.max(each) + P(25, 2.0), step);
        }
        (log2(sum.max(1.0)) + toll(self.stage), best.1)
    }
}
