//! A position of the proof search, and its moves.

use crate::{
    board::Cell,
    net::Stage,
    strategy::{Continuation, Strategy},
};

/// The highest cost that an open position is given.
pub(crate) const MAX_COST: f32 = 50.0;
/// Costs are kept in whole numbers of this many steps a bit.
pub(crate) const STEPS_A_BIT: f32 = 256.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum State {
    Open,
    /// With the defender to move, only the strategy's continuation counts.
    Won(Strategy),
    /// Proved: the attacker has no win in this mode.
    Failed,
}

/// What is known of a position. Its cost is what is still to pay, or once won, the size of the proof.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    continuation: Continuation,
    /// The move that wins, or a number beyond all cells for the other states.
    tag: u16,
    pub steps: u16,
}

const OPEN: u16 = u16::MAX;
const FAILED: u16 = u16::MAX - 1;

impl Value {
    pub const FAILED: Self = Self { tag: FAILED, ..Self::open(MAX_COST) };

    pub const fn won(strategy: Strategy, cost: f32) -> Self {
        let Strategy { cell, continuation } = strategy;
        Self { continuation, tag: cell.0, steps: (cost * STEPS_A_BIT) as u16 }
    }

    /// A win with the defender to move.
    pub fn won_against_any_reply(continuation: Continuation, cost: f32) -> Self {
        Self::won(Strategy::against_any_reply(continuation), cost)
    }

    #[inline(always)]
    pub const fn open(cost: f32) -> Self {
        let cost = if cost > MAX_COST { MAX_COST } else { cost };
        let cost = if cost > 1.0 { cost } else { 1.0 };
        Self { continuation: Continuation::FIVE, tag: OPEN, steps: (cost * STEPS_A_BIT) as u16 }
    }

    #[inline(always)]
    pub fn is_open(self) -> bool {
        self.tag == OPEN
    }

    #[inline(always)]
    pub fn state(self) -> State {
        match self.tag {
            OPEN => State::Open,
            FAILED => State::Failed,
            cell => State::Won(Strategy { cell: Cell(cell), continuation: self.continuation }),
        }
    }

    #[inline(always)]
    pub fn strategy(self) -> Option<Strategy> {
        if let State::Won(strategy) = self.state() { Some(strategy) } else { None }
    }

    #[inline(always)]
    pub fn cost(self) -> f32 {
        f32::from(self.steps) / STEPS_A_BIT
    }

    /// That of a win, to be moved by a collection.
    pub fn continuation_mut(&mut self) -> Option<&mut Continuation> {
        (self.tag < FAILED).then_some(&mut self.continuation)
    }
}

/// A move, with the last word from the position behind it, which may since have been dropped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub value: Value,
    /// Positions made behind this move; 0 if it has not been tried.
    pub work: u32,
    pub cell: Cell,
    /// How unlikely the network finds the move, in eighths.
    pub surprisal: u8,
    /// Threads now behind this move.
    pub busy: u8,
}

impl Edge {
    pub fn new(cell: Cell, surprisal: u8) -> Self {
        Self { value: Value::open(MAX_COST), work: 0, cell, surprisal, busy: 0 }
    }

    #[inline(always)]
    pub fn is_open(&self) -> bool {
        self.value.is_open()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub value: Value,
    pub stage: Stage,
    /// The first guess at the cost.
    pub estimate: f32,
    /// The steps of the estimate that do not come from the network.
    pub correction: i16,
    /// Those of a position after a quiet move, besides the identity.
    pub symmetries: u8,
    pub work: u32,
    /// The collection after which it was last visited.
    pub generation: u8,
    /// Moves not yet in `edges`. Until the last listing, any number but 0 may stand for them.
    pub unlisted: u16,
    /// A pass comes first; the other moves are in the network's order.
    pub edges: Box<[Edge]>,
}

impl Default for Node {
    fn default() -> Self {
        Self::new(Stage::Attack, Value::FAILED)
    }
}

impl Node {
    pub fn new(stage: Stage, value: Value) -> Self {
        Self {
            value,
            stage,
            estimate: value.cost(),
            correction: 0,
            symmetries: 0,
            work: 1,
            generation: 0,
            unlisted: 1,
            edges: Box::default(),
        }
    }

    /// Moves the estimate of a new, open position to `cost`.
    pub fn correct(&mut self, cost: f32) {
        self.value = Value::open(cost);
        self.correction = ((self.value.cost() - self.estimate) * STEPS_A_BIT) as i16;
        self.estimate = self.value.cost();
    }

    /// How much more `cost` is than the network's own estimate.
    #[inline(always)]
    pub fn error(&self, cost: f32) -> f32 {
        cost - self.estimate + f32::from(self.correction) / STEPS_A_BIT
    }

    #[inline(always)]
    pub fn pass(&self) -> Option<&Edge> {
        self.edges.first().filter(|edge| edge.cell == Cell::PASS)
    }
}
