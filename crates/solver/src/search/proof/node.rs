//! A position of the proof search, and what is known of it.

use super::{edge::Edge, side::Side};
use crate::{
    board::Cell,
    net::Stage,
    strategy::{Continuation, Strategy},
};

/// The bounds on the cost of an open position, in bits. The upper one is far above any estimate, since
/// the penalties along a deep line add up, and its moves must still be told apart.
const MIN_COST: f32 = 1.0;
pub(crate) const MAX_COST: f32 = 90.0;
/// Costs are kept in fixed point, with so many binary places.
pub(super) const FIXED_PLACES: u32 = 8;
/// One bit of cost, in fixed point.
pub(super) const FIXED_ONE: f32 = (1 << FIXED_PLACES) as f32;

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
    /// The cost, in fixed point.
    pub fixed_cost: u16,
}

// The tags of the states that have no move.
const OPEN: u16 = u16::MAX;
const FAILED: u16 = u16::MAX - 1;

impl Value {
    pub const FAILED: Self = Self { tag: FAILED, ..Self::open(MAX_COST) };

    pub const fn won(strategy: Strategy, cost: f32) -> Self {
        let Strategy { cell, continuation } = strategy;
        Self { continuation, tag: cell.0, fixed_cost: (cost * FIXED_ONE) as u16 }
    }

    /// A win with the defender to move.
    pub fn won_against_any_reply(continuation: Continuation, cost: f32) -> Self {
        Self::won(Strategy::against_any_reply(continuation), cost)
    }

    #[inline(always)]
    pub const fn open(cost: f32) -> Self {
        let cost = if cost > MAX_COST { MAX_COST } else { cost };
        let cost = if cost > MIN_COST { cost } else { MIN_COST };
        Self { continuation: Continuation::FIVE, tag: OPEN, fixed_cost: (cost * FIXED_ONE) as u16 }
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
        f32::from(self.fixed_cost) / FIXED_ONE
    }

    /// That of a win, to be moved by a collection.
    pub fn continuation_mut(&mut self) -> Option<&mut Continuation> {
        (self.tag < FAILED).then_some(&mut self.continuation)
    }

    #[inline(always)]
    pub(super) fn pack(self) -> u64 {
        u64::from(self.fixed_cost) << 48
            | u64::from(self.tag) << 32
            | u64::from(self.continuation.0)
    }

    #[inline(always)]
    pub(super) fn unpack(word: u64) -> Self {
        Self {
            continuation: Continuation(word as u32),
            tag: (word >> 32) as u16,
            fixed_cost: (word >> 48) as u16,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub value: Value,
    pub stage: Stage,
    /// The first guess at the cost.
    pub estimate: f32,
    /// The part of the estimate that does not come from the network, in fixed point.
    pub correction: i16,
    /// Those of a position after a quiet move, besides the identity.
    pub symmetries: u8,
    /// Positions made behind it.
    pub work: u32,
    /// The collection after which it was last visited.
    pub generation: u8,
    /// How often its work had doubled when it last had a second opinion, or [`ON_ROUTE`](Self::ON_ROUTE).
    pub counselled: u8,
    /// Moves that have no edge yet. Until the last listing, any number but 0 may stand for them.
    pub unlisted: u16,
}

impl Default for Node {
    fn default() -> Self {
        Self::new(Stage::Attack, Value::FAILED)
    }
}

impl Node {
    /// The first attack is known to win. No other is tried, and no opinion sought, while it is open.
    pub const ON_ROUTE: u8 = u8::MAX;

    pub fn new(stage: Stage, value: Value) -> Self {
        Self {
            value,
            stage,
            estimate: value.cost(),
            correction: 0,
            symmetries: 0,
            work: 1,
            generation: 0,
            counselled: 0,
            unlisted: 1,
        }
    }

    /// The side that is to move.
    #[inline(always)]
    pub fn side(&self) -> Side {
        Side::at(self.stage)
    }

    /// Moves the estimate of a new, open position to `cost`.
    pub fn correct(&mut self, cost: f32) {
        self.value = Value::open(cost);
        self.correction = ((self.value.cost() - self.estimate) * FIXED_ONE) as i16;
        self.estimate = self.value.cost();
    }

    /// How much more `cost` is than the network's own estimate.
    #[inline(always)]
    pub fn error(&self, cost: f32) -> f32 {
        cost - self.estimate + f32::from(self.correction) / FIXED_ONE
    }
}

/// A node with its edges, outside the table.
#[derive(Clone, Debug)]
pub(crate) struct NodeCopy {
    pub node: Node,
    pub edges: Vec<Edge>,
}
