//! The proof search: best first, over a graph of positions that all threads share.
//!
//! The attacker's moves are listed a few at a time until all are in. The defender's are all
//! refuted, one by one or through the zone of a strategy that wins after a pass.
//! docs/proof-search.md explains it with an example.
//!
//! The loop has ten numbered steps: `visit.rs` reaches a position (1 to 5), and `work.rs` works on
//! its node (6 to 10). The rest are their parts:
//!
//! | job | type |
//! | --- | --- |
//! | which moves and how many plies a win may use | [`Scope`], with a [`Breadth`] and a [`Bound`] |
//! | guessing costs, and ordering moves | [`Guide`] |
//! | picking the next move to work on | [`Exploration`] |
//! | following a known strategy | [`Model`] and [`Simulation`](simulation::Simulation) |
//! | remembering | [`NodeTable`] and [`BookUse`] |
//! | making a finished proof smaller | [`Reducer`] |

mod book;
mod bound;
mod breadth;
pub(crate) mod edge;
mod guide;
mod leaf;
mod mirror;
mod model;
pub(crate) mod moves;
pub(crate) mod node;
mod reduction;
mod rest;
mod scope;
mod selection;
mod side;
mod simulation;
mod table;
mod visit;
mod work;

use goren_rules::Color;

#[cfg(feature = "cluster")]
pub(crate) use self::selection::Action;
pub(crate) use self::{
    book::BookUse,
    bound::Bound,
    breadth::Breadth,
    model::Model,
    reduction::{Reducer, Reduction},
    rest::Rest,
    scope::Scope,
    selection::Exploration,
    side::Side,
    table::{Footprint, Locked, NodeTable},
};
use self::{edge::Edge, guide::Guide, node::Value};
use super::{
    Search,
    steering::{Style, Weighing},
    tuning::selection::CAREFUL_FROM,
};
use crate::{
    atlas::Route,
    board::{Cell, Key},
    net::Evaluator,
    strategy::{Branch, Strategy},
};

/// Hears what the search finds out about its positions, as the trainer does.
pub(crate) trait Observer: Send {
    /// The node `at`, which is on the prover's board, is new and has had no work.
    fn estimated(&mut self, prover: &mut Prover<'_>, at: u32);

    /// A visit has made `spent` positions below `node`, which is on the prover's board.
    fn visited(&mut self, prover: &mut Prover<'_>, node: &Locked<'_>, spent: u32);

    /// `node` has just been won or has failed, and still has its edges.
    fn decided(&mut self, prover: &mut Prover<'_>, node: &Locked<'_>);
}

/// One thread's part in a proof search.
pub(crate) struct Prover<'a> {
    /// The board, the store of strategies, and the short searches.
    pub search: Search<'a>,
    table: &'a NodeTable,
    scope: Scope,
    guide: Guide<'a>,
    /// For a position with little work, and for one with much.
    explorations: [Exploration; 2],
    /// Positions reached for the first time or found decided; the unit of `work`.
    made: u32,
    /// Kept so that concluding a node allocates nothing.
    branches: Vec<Branch>,
    /// Kept so that widening one allocates nothing.
    edges: Vec<Edge>,
    pub observer: Option<&'a mut dyn Observer>,
    pub book: Option<BookUse<'a>>,
    pub route: Option<&'a Route>,
}

/// A move on the prover's board, with what [`Prover::take_back`] restores.
#[must_use]
struct Played {
    cell: Cell,
    bound: Bound,
}

impl<'a> Prover<'a> {
    pub fn new(
        search: Search<'a>,
        table: &'a NodeTable,
        evaluator: &'a mut Evaluator,
        scope: Scope,
        style: &Style,
        is_exploring: bool,
    ) -> Self {
        let careful = match scope.breadth {
            Breadth::Everything => Weighing::careful(search.thread.board.rule()),
            Breadth::PlainThreats | Breadth::Threats => &style.weighing,
        };
        Self {
            search,
            table,
            scope,
            guide: Guide::new(evaluator, *style),
            explorations: [&style.weighing, careful].map(|one| Exploration::new(one, is_exploring)),
            made: 0,
            branches: Vec::new(),
            edges: Vec::new(),
            observer: None,
            book: None,
            route: None,
        }
    }

    pub fn made(&self) -> u32 {
        self.made
    }

    /// What the node `at` comes to after so much `work`, which does not count as the search's.
    #[cfg(feature = "train")]
    pub fn probe(&mut self, at: u32, work: u32) -> Result<node::NodeCopy, super::limits::Stop> {
        let made = self.made;
        let value = self.work_on(at, None, work);
        self.made = made;
        value.map(|_| self.table.lock(at).copy())
    }

    #[inline(always)]
    fn exploration(&self, node: &node::Node) -> &Exploration {
        &self.explorations[usize::from(node.work >= CAREFUL_FROM)]
    }

    /// The table's key for the position on the board, with `side` to move.
    #[inline(always)]
    fn key(&self, side: Side) -> Key {
        self.search.thread.board.key() ^ self.scope.salt(self.search.attacker, side)
    }

    #[inline(always)]
    fn color(&self, side: Side) -> Color {
        side.color(self.search.attacker)
    }

    #[inline(always)]
    fn play(&mut self, side: Side, cell: Cell) -> Played {
        if cell != Cell::PASS {
            let color = self.color(side);
            self.search.thread.board.play(color, cell);
        }
        let bound = self.scope.bound;
        self.scope.bound = bound.after_move();
        Played { cell, bound }
    }

    #[inline(always)]
    fn take_back(&mut self, played: Played) {
        self.scope.bound = played.bound;
        if played.cell != Cell::PASS {
            self.search.thread.board.undo();
        }
    }

    /// Runs `search` after a move of `side`.
    #[inline(always)]
    fn after<T>(&mut self, side: Side, cell: Cell, search: impl FnOnce(&mut Self) -> T) -> T {
        let played = self.play(side, cell);
        let found = search(self);
        self.take_back(played);
        found
    }

    /// A win, whose cost is the size of its proof.
    fn won(&self, strategy: Strategy) -> Value {
        Value::won(strategy, self.search.store.size(strategy.continuation))
    }

    #[inline(always)]
    fn observe(&mut self, tell: impl FnOnce(&mut dyn Observer, &mut Self)) {
        if let Some(observer) = self.observer.take() {
            tell(observer, self);
            self.observer = Some(observer);
        }
    }

    /// Decides `node`, which then needs its edges no more.
    fn settle(&mut self, node: &mut Locked<'_>, value: Value) {
        node.value = value;
        self.observe(|observer, prover| observer.decided(prover, node));
        node.drop_edges();
    }
}
