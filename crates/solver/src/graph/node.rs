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
};

/// The highest cost that an open position is given.
pub(crate) const HOPELESS: f32 = 50.0;

// These are in bits. They change the time of a search, never who wins.

/// What a threat and a quiet move add to the cost, for the trouble of finding them. Without
/// this a line that gets nowhere would never grow dearer.
const THREAT_TOLL: f32 = 0.8;
const QUIET_TOLL: f32 = 3.5;
/// What each bit of rarity adds to the guess for an untried attack, and takes from a defence's.
const RARE_ATTACK: f32 = 0.8;
const RARE_DEFENCE: f32 = 1.5;
/// How far the guess for an untried attack moves from the estimate to the best one tried.
const REVISION: f32 = 0.4;
/// A defence seems this much cheaper each time that its work doubles.
const DEFENCE_DOUBT: f32 = 0.7;
/// Past this many doublings it seems dearer instead, so that large refutations are finished one
/// at a time and their positions can leave the table.
const LOYALTY_FROM: f32 = 13.0;
const LOYALTY: f32 = 1.2;
/// An untried defence may be the refutation, so it goes a little ahead of its like.
const UNTRIED_DEFENCE: f32 = 2.0;
/// A plan for the pass spares most other replies, so it goes far ahead of its like; but it is
/// first tried only when the hardest replies look this much cheaper than was estimated.
const PASS_FAVOUR: f32 = 6.0;
const PASS_DELAY: f32 = 8.0;
/// Threads keep to the same attack, and part at the defences, which all need refuting.
const CROWDED_ATTACK: f32 = 0.5;
const CROWDED_DEFENCE: f32 = 8.0;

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
    /// The first guess at the cost.
    pub estimate: f32,
    /// The part of the estimate that is hindsight's and not the network's.
    pub correction: f32,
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
            correction: 0.0,
            work: 1,
            era: 0,
            unlisted: 1,
            edges: Vec::new(),
        }
    }

    /// Moves the estimate of a new, open position.
    pub fn correct(&mut self, bits: f32) {
        self.standing = Standing::open(self.estimate + bits);
        (self.estimate, self.correction) = (self.standing.bits, self.standing.bits - self.estimate);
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
        // Doubt spreads the work, so it must also keep more of it from the unlikely moves.
        let rare = 0.1 + 0.15 * doubt;
        let (mut bits, mut best) = (f32::INFINITY, (f32::INFINITY, Step::Conclude));
        let next = self.survey(|at, edge| {
            if edge.standing.bits < bits {
                bits = edge.standing.bits;
            }
            let crowd = CROWDED_ATTACK * f32::from(edge.busy);
            let score = edge.standing.bits + doubt * edge.effort() + rare * edge.rarity() + crowd;
            if score < best.0 {
                best = (score, Step::Follow(at));
            }
        });
        if let Some((step, rarity, _)) = next {
            let shift = if bits.is_finite() { REVISION * (bits - self.estimate) } else { 0.0 };
            let guess = self.estimate + shift + RARE_ATTACK * rarity;
            bits = bits.min(guess);
            if guess + rare * rarity + doubt < best.0 {
                best.1 = step;
            }
        }
        (bits, best.1)
    }

    fn weigh_defences(&self) -> (f32, Step) {
        let toll = if self.stage == Stage::Quiet { QUIET_TOLL } else { THREAT_TOLL };
        let (mut sum, mut best) = (0.0, (f32::NEG_INFINITY, Step::Conclude));
        let mut consider = |score: f32, step| {
            if score > best.0 {
                best = (score, step);
            }
        };
        let next = self.survey(|at, edge| {
            sum += exp2(edge.standing.bits);
            let favour = if edge.cell == Cell::PASS { PASS_FAVOUR } else { 0.0 };
            let loyalty = LOYALTY * (edge.effort() - LOYALTY_FROM).max(0.0);
            let crowd = CROWDED_DEFENCE * f32::from(edge.busy);
            consider(
                edge.standing.bits + favour - DEFENCE_DOUBT * edge.effort() + loyalty - crowd,
                Step::Follow(at),
            );
        });
        let pass = self.pass();
        if pass.is_some_and(|pass| pass.is_open() && pass.work == 0 && pass.busy == 0) {
            consider(self.estimate - PASS_DELAY, Step::Follow(0));
        }
        if let Some((step, rarity, waiting)) = next {
            // No reply is cheaper to refute than a pass.
            let each = pass.filter(|pass| pass.work > 0).map_or(0.0, |pass| pass.standing.bits);
            let guess = self.estimate - toll - RARE_DEFENCE * rarity;
            sum += exp2(guess) + exp2(each) * waiting as f32;
            consider(guess.max(each) + UNTRIED_DEFENCE, step);
        }
        (log2(sum.max(1.0)) + toll, best.1)
    }
}
