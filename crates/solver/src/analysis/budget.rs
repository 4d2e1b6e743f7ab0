//! One time limit and one node limit for many searches.

use std::sync::atomic::{AtomicU64, Ordering};

use web_time::Instant;

use crate::{
    answer::{Answer, Outcome},
    driver::root::Root,
    options::Options,
    solver::Solver,
};

pub(crate) struct Budget<'a> {
    limits: &'a Options,
    started: Instant,
    spent: AtomicU64,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &'a Options) -> Self {
        Self { limits, started: Instant::now(), spent: AtomicU64::new(0) }
    }

    pub fn nodes(&self) -> u64 {
        self.spent.load(Ordering::Relaxed)
    }

    pub fn ms(&self) -> f64 {
        self.started.elapsed().as_secs_f64() * 1e3
    }

    pub fn is_spent(&self) -> bool {
        self.limits.cancel.is_cancelled()
            || self.limits.time.is_some_and(|time| self.started.elapsed() >= time)
            || self.limits.nodes.is_some_and(|nodes| self.nodes() >= nodes)
    }

    pub fn spend(&self, nodes: u64) {
        self.spent.fetch_add(nodes, Ordering::Relaxed);
    }

    /// The limits of `options`, cut to what is left for one of so many searches that run `at_once`.
    pub fn limit(&self, mut options: Options, at_once: usize) -> Options {
        let time = self.limits.time.map(|time| time.saturating_sub(self.started.elapsed()));
        let nodes = self.limits.nodes.map(|nodes| nodes.saturating_sub(self.nodes()));
        let share = nodes.map(|nodes| nodes.div_ceil(at_once as u64));
        options.time = options.time.into_iter().chain(time).min();
        options.nodes = options.nodes.into_iter().chain(share).min();
        options
    }

    /// Searches within the limits of `options` and what is left of the budget.
    pub fn solve(
        &self,
        solver: &mut Solver,
        root: Root<'_>,
        options: Options,
        tick: &(dyn Fn() + Sync),
    ) -> Answer {
        if self.is_spent() {
            return Answer::bare(Outcome::Unknown);
        }
        let answer = solver.solve_root(root, &self.limit(options, 1), &mut |_| tick());
        self.spend(answer.nodes);
        answer
    }
}
