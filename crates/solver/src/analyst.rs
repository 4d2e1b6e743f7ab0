//! Questions that take many searches, and the threads and limits that those searches share.

use std::{
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
    thread,
    time::Instant,
};

use goren_rules::{Move, Position};

use crate::{Answer, Options, Outcome, Solver};

/// Answers the questions that take many searches: [`defend`](Self::defend) and
/// [`review`](Self::review).
#[derive(Clone, Copy, Debug)]
pub struct Analyst {
    memory_mb: usize,
    threads: usize,
}

impl Default for Analyst {
    fn default() -> Self {
        Self::new()
    }
}

impl Analyst {
    /// An analyst with one thread and 256 MB.
    pub fn new() -> Self {
        Self { memory_mb: 256, threads: 1 }
    }

    /// Sets the most memory that the tables of all threads may take together, in megabytes.
    #[must_use]
    pub fn with_memory(mut self, megabytes: usize) -> Self {
        self.memory_mb = megabytes;
        self
    }

    /// Sets the number of searches that run at once.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads.max(1);
        self
    }

    pub(crate) fn crew(&self) -> Crew {
        let threads = self.threads.min(self.memory_mb).max(1);
        let solver = |_| Solver::new().with_memory(self.memory_mb / threads).remembering();
        Crew((0..threads).map(solver).collect())
    }
}

/// One solver a thread, each remembering its earlier searches.
pub(crate) struct Crew(Vec<Solver>);

impl Crew {
    pub fn first(&mut self) -> &mut Solver {
        &mut self.0[0]
    }

    /// Does the jobs, starting them in order.
    pub fn share<J: Iterator + Send>(
        &mut self,
        jobs: J,
        work: impl Fn(&mut Solver, J::Item) + Sync,
    ) {
        let jobs = Mutex::new(jobs);
        let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        let toil = |solver: &mut Solver| {
            while let Some(job) = next() {
                work(solver, job);
            }
        };
        let (first, others) = self.0.split_at_mut(1);
        thread::scope(|scope| {
            for solver in others {
                scope.spawn(|| toil(solver));
            }
            toil(&mut first[0]);
        });
    }
}

/// One time limit and one node limit for many searches.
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

    /// Searches within the limits of `options` and what is left of the budget.
    pub fn solve(
        &self,
        solver: &mut Solver,
        position: &Position,
        mut options: Options,
        tick: &(dyn Fn() + Sync),
    ) -> Answer {
        if self.is_spent() {
            return Answer::bare(Outcome::Unknown);
        }
        let time = self.limits.time.map(|time| time.saturating_sub(self.started.elapsed()));
        let nodes = self.limits.nodes.map(|nodes| nodes.saturating_sub(self.nodes()));
        options.time = options.time.into_iter().chain(time).min();
        options.nodes = options.nodes.into_iter().chain(nodes).min();
        let answer = solver.solve_watched(position, &options, &mut |_| tick());
        self.spent.fetch_add(answer.nodes, Ordering::Relaxed);
        answer
    }
}

/// The position after a move that is known to be legal.
pub(crate) fn after(position: &Position, next: impl Into<Move>) -> Position {
    let mut after = position.clone();
    after.play(next.into()).expect("only legal moves are tried");
    after
}
