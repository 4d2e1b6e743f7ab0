//! A library as hints: rounds over its positions take turns with the search that has none.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    graph::{Graph, START, Value},
    proving::{Proving, Round},
    rounds::workers,
    tuning::{CHEAP_NODES, GROWTH, NODES_BEFORE_HINTS, ROUND_FOR_ALL_THREADS, UNHINTED_PART},
};
use crate::{
    driver::{root::Root, tables::Tables},
    library::Library,
    options::{Mode, Options},
    search::limits::{Allowance, SearchLimits},
};

pub(crate) struct Hints<'a> {
    root: Root<'a>,
    options: &'a Options,
    threads: usize,
    /// Until it has no more to give.
    library: Option<&'a Library>,
    proving: Option<Box<Proving>>,
    rounds: u8,
    /// The question's nodes at which the next round begins.
    due: u64,
}

impl<'a> Hints<'a> {
    pub fn new(root: Root<'a>, options: &'a Options, threads: usize) -> Self {
        let library = options.hints.as_ref().filter(|library| {
            let is_drawn = root.pass_draws && library.favourite() != root.position.to_move();
            options.mode == Mode::Full && !is_drawn && library.has(root.position)
        });
        Self { root, options, threads, library, proving: None, rounds: 0, due: NODES_BEFORE_HINTS }
    }

    /// Leaves a win that it finds in [`Tables::given`].
    pub fn advance_if_due(&mut self, tables: &mut Tables, limits: &SearchLimits<'_>) {
        let is_due = limits.nodes() >= self.due && tables.best.is_none() && tables.model.is_none();
        let Some(library) = self.library.filter(|_| is_due) else { return };
        let before = limits.nodes();
        let options = self.options;
        let earlier = self.proving.as_ref().map_or(0, |proving| proving.nodes.load(Relaxed));
        let tick = |proving: &Proving| {
            let done = proving.turns_done.load(Relaxed) as u32;
            let total = proving.turns_due.load(Relaxed) as u32;
            limits.reporter.announce(|progress| progress.hinted = Some((done, total)));
            limits.reporter.report(
                limits.started().elapsed(),
                before + proving.nodes.load(Relaxed) - earlier,
                None,
            );
        };
        let proving = self.proving.get_or_insert_with(|| {
            let graph = Graph::new(library, self.root.position, library.favourite());
            let mut proving = Box::new(Proving::new(graph, options.book.clone()));
            if let Some(book) = &options.book {
                proving.recall(book, &options.cancel, &tick);
            }
            proving
        });

        let left = options.nodes.map_or(u64::MAX, |most| most.saturating_sub(before));
        let each = CHEAP_NODES.saturating_mul(GROWTH.saturating_pow(self.rounds.into()));
        self.rounds += 1;
        let round = Round {
            number: self.rounds,
            limits: &Options { nodes: Some(each.min(left)), ..options.limits() },
            started: Some(limits.started()),
            most_nodes: earlier.saturating_add(left),
            takes_side_lines: false,
            tick: &tick,
        };
        // The memory is for one kind of search at a time.
        tables.nodes.clear();
        // Few positions are left for the later rounds, so each gets all threads and memory.
        let count = if self.rounds < ROUND_FOR_ALL_THREADS { self.threads } else { 1 };
        let mut pool = workers(count, tables.memory.0 >> 20, options.book.as_ref());
        pool.first().threads.count = self.threads / count;
        proving.run(&mut pool, &round);
        let spent = proving.nodes.load(Relaxed) - earlier;
        limits.book(spent);
        limits.reporter.announce(|progress| progress.hinted = None);
        self.due = limits.nodes() + NODES_BEFORE_HINTS + spent / UNHINTED_PART;

        let value = proving.graph.value(START);
        if let Value::Won(branch) = value {
            let size = proving.graph.size();
            let mut store = self.proving.take().expect("it was just used").into_store();
            tables.given = Some(store.growing(|store| store.unturned(branch, size)));
            tables.store = store;
            tables.has_abridged = false;
        }
        if value != Value::Open || self.rounds == u8::MAX {
            self.library = None;
            self.proving = None;
        }
    }
}
