//! The threads of one solver: each one's own data, and a round of the proof search on all of them.

use goren_rules::{Color, Position};

use super::{
    tables::{Memory, Tables},
    target::{Goal, Target},
};
use crate::{
    board::Board,
    net::{Evaluator, Weights},
    search::{
        Search, ThreadData,
        limits::{NodeCounter, SearchLimits, Stop},
        proof::{Model, Observer, Prover, Reducer, Reduction, node::Value},
        steering::Steering,
        tuning::portfolio::SHARED_SLICE,
    },
    support::simd::Simd,
};

/// A budget of positions that no search uses up, and to which more can still be added.
pub(super) const ENDLESS: u32 = u32::MAX / 2;

/// A stretch of work for one proof search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slice {
    pub target: Target,
    /// Whether it doubts the network, so as to find an unlikely move.
    pub is_exploring: bool,
    /// About how many positions each thread may make.
    pub positions: u32,
}

#[derive(Debug)]
struct Worker {
    data: ThreadData,
    /// One for each attacker, made when first needed.
    evaluators: [Option<Box<Evaluator>>; 2],
}

impl Worker {
    fn new() -> Self {
        Self { data: ThreadData::new(Simd::detect()), evaluators: [None, None] }
    }

    fn prover<'a>(
        &'a mut self,
        weights: &Weights,
        steering: &Steering,
        tables: &'a Tables,
        limits: &'a SearchLimits<'_>,
        slice: Slice,
    ) -> Prover<'a> {
        let Target { attacker, breadth, .. } = slice.target;
        let evaluator = evaluator(&mut self.evaluators, weights, attacker);
        let style = steering.style(self.data.board.rule(), breadth);
        let search = Search {
            thread: &mut self.data,
            store: &tables.store,
            counter: NodeCounter::new(limits),
            attacker,
            mode: breadth.mode(),
        };
        let scope = slice.target.scope();
        let mut prover =
            Prover::new(search, &tables.nodes, evaluator, scope, style, slice.is_exploring);
        prover.book = tables.book_use();
        let is_unrestricted = slice.target.is_unrestricted();
        prover.route =
            tables.route.as_ref().filter(|route| route.winner == attacker && is_unrestricted);
        prover
    }
}

fn evaluator<'a>(
    made: &'a mut [Option<Box<Evaluator>>; 2],
    weights: &Weights,
    attacker: Color,
) -> &'a mut Evaluator {
    made[attacker as usize]
        .get_or_insert_with(|| Box::new(Evaluator::new(weights.clone(), attacker)))
}

#[derive(Debug)]
pub(crate) struct Threads {
    pub count: usize,
    pub steering: Steering,
    /// The caller's thread comes first. Each is made when it is first needed.
    workers: Vec<Worker>,
    weights: Weights,
}

impl Threads {
    pub fn new() -> Self {
        Self::with_weights(Weights::BuiltIn)
    }

    pub fn with_weights(weights: Weights) -> Self {
        Self { count: 1, steering: Steering::TUNED, workers: Vec::new(), weights }
    }

    /// Drops all that earlier searches have learnt. It must come before the first.
    pub fn clear(&mut self, memory: Memory) {
        self.workers.resize_with(1, Worker::new);
        let data = self.main();
        data.dead_ends.reset(memory.for_main_dead_ends());
        data.history.forget();
        data.counter_moves.forget();
        data.salts = 0;
    }

    /// The data of the caller's thread.
    pub fn main(&mut self) -> &mut ThreadData {
        &mut self.workers[0].data
    }

    pub fn board(&mut self) -> &mut Board {
        &mut self.main().board
    }

    /// Whether the board has `position`, as it was loaded.
    pub fn hold(&self, position: &Position) -> bool {
        self.workers.first().is_some_and(|main| main.data.board.holds(position))
    }

    /// How many work on `slice`.
    pub fn count_for(&self, slice: Slice) -> usize {
        if slice.positions >= SHARED_SLICE { self.count } else { 1 }
    }

    /// Works on `slice` until one thread returns to the root. Gives the caller's thread's result,
    /// and the positions that it made.
    pub fn run(
        &mut self,
        tables: &Tables,
        limits: &SearchLimits<'_>,
        slice: Slice,
        observer: Option<&mut (dyn Observer + '_)>,
    ) -> (Result<Value, Stop>, u32) {
        let count = self.count_for(slice);
        while self.workers.len() < count {
            let mut helper = Worker::new();
            helper.data.dead_ends.reset(tables.memory.for_helper_dead_ends(self.count));
            self.workers.push(helper);
        }
        let weights = &self.weights;
        let (main, helpers) = self.workers[..count].split_first_mut().expect("there is a thread");
        helpers.iter_mut().for_each(|helper| helper.data.board.clone_from(&main.data.board));
        let mut main = main.prover(weights, &self.steering, tables, limits, slice);
        main.observer = observer.map(|observer| observer as _);
        let helpers = helpers.iter_mut().enumerate().map(|(number, helper)| {
            let helper = helper.prover(weights, &self.steering, tables, limits, slice);
            let mut target = slice.target;
            if let Goal::Reduce(walk) = target.goal {
                target.goal = Goal::Reduce(Reduction { is_reversed: number % 2 == 0, ..walk });
            }
            move || _ = visit(helper, tables, target, ENDLESS)
        });
        limits.helpers.run(helpers, || visit(main, tables, slice.target, slice.positions))
    }
}

fn visit(
    mut prover: Prover<'_>,
    tables: &Tables,
    target: Target,
    positions: u32,
) -> (Result<Value, Stop>, u32) {
    let to_move = target.side_to_move();
    let advice = tables.model.map(Model::advice);
    let proof = tables.model.map(Model::proved);
    let value = match (target.goal, proof) {
        (Goal::Prove, _) | (Goal::Reduce(_), None) => prover.visit(to_move, None, positions),
        (Goal::ProveAgain, _) => prover.visit(to_move, advice, positions),
        (Goal::Retrace, _) => prover.visit(to_move, tables.model.map(Model::route), positions),
        (Goal::Shorten, _) => prover.visit(to_move, proof, positions),
        (Goal::Reduce(walk), Some(proof)) => {
            Reducer { prover: &mut prover, walk }.reduce(to_move, proof)
        }
        (Goal::Rest(rest), _) => rest.visit(&mut prover, to_move, positions),
    };
    (value, prover.made())
}
