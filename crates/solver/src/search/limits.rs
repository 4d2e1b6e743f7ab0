//! Counts nodes, and stops the search when a limit strikes.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use web_time::Instant;

use super::{helpers::Helpers, reporter::Reporter};
use crate::{board::Board, options::Options, strategy::OutOfRoom};

/// Nodes between looks at the clock: under a millisecond, and enough to make the look cheap.
const NODES_BETWEEN_LOOKS: u64 = 512;

/// Why a search must unwind. Nothing may be concluded from a stopped search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The time or the nodes are used up, or the caller has cancelled. The question ends.
    Limit,
    /// A shared table needs room, which can only be made while no thread searches.
    TableFull,
    /// Another thread has returned to the root, and waits for this one.
    Recalled,
}

impl From<OutOfRoom> for Stop {
    fn from(_: OutOfRoom) -> Self {
        Self::TableFull
    }
}

/// The limits of one question, shared by its threads.
pub(crate) struct SearchLimits<'a> {
    options: &'a Options,
    started: Instant,
    nodes: AtomicU64,
    /// The count at which the task in hand ends.
    cap: AtomicU64,
    reached: AtomicBool,
    pub helpers: Helpers,
    pub reporter: Reporter<'a>,
}

impl<'a> SearchLimits<'a> {
    pub fn new(options: &'a Options, started: Instant, reporter: Reporter<'a>) -> Self {
        let (nodes, reached, helpers) = Default::default();
        Self { options, started, nodes, cap: AtomicU64::new(u64::MAX), reached, helpers, reporter }
    }

    /// From now on, with nobody to report to.
    pub fn unwatched(options: &'a Options) -> Self {
        Self::new(options, Instant::now(), Reporter::silent())
    }

    /// Goes on counting, under other limits.
    pub fn go_on_with(&mut self, options: &'a Options) {
        self.options = options;
        self.reached = AtomicBool::new(false);
    }

    /// Gives `task` at most `nodes`. To use them up does not end the question.
    pub fn within<T>(&self, nodes: u64, task: impl FnOnce() -> T) -> T {
        let cap = self.cap.fetch_min(self.nodes() + nodes, Relaxed);
        let reached = self.are_reached();
        let done = task();
        self.cap.store(cap, Relaxed);
        self.reached.store(reached, Relaxed);
        done
    }

    /// The limits for a search of another kind, which is to have so many `nodes` of what is left.
    pub fn part(&self, nodes: u64) -> Options {
        let left = self.options.nodes.map_or(u64::MAX, |most| most.saturating_sub(self.nodes()));
        Options {
            time: self.options.time.map(|time| time.saturating_sub(self.started.elapsed())),
            nodes: Some(nodes.min(left)),
            ..self.options.limits()
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn started(&self) -> Instant {
        self.started
    }

    pub fn are_reached(&self) -> bool {
        self.reached.load(Relaxed)
    }

    /// Making room in a table cannot be interrupted, and takes a few hundredths of the time that
    /// filled it. So near the end it would only make the answer late.
    pub fn have_time_to_make_room(&self) -> bool {
        let is_late =
            self.options.time.is_some_and(|time| self.started.elapsed() > time - time / 20);
        !is_late && !self.options.cancel.is_cancelled()
    }
}

/// What a counter needs of [`SearchLimits`], whose lifetime cannot be shortened.
pub(crate) trait Allowance: Sync {
    /// Books `spent` nodes, and grants the next ones.
    fn renew(&self, spent: u64, board: &Board) -> Result<u64, Stop>;

    fn book(&self, spent: u64);
}

impl Allowance for SearchLimits<'_> {
    fn renew(&self, spent: u64, board: &Board) -> Result<u64, Stop> {
        self.book(spent);
        let nodes = self.nodes();
        let left = self
            .cap
            .load(Relaxed)
            .min(self.options.nodes.unwrap_or(u64::MAX))
            .saturating_sub(nodes);
        // A short question never reads the clock.
        let is_short = nodes < NODES_BETWEEN_LOOKS;
        let elapsed = if is_short { Duration::ZERO } else { self.started.elapsed() };
        let late = self.options.time.is_some_and(|time| elapsed > time);
        if left == 0 || late || self.options.cancel.is_cancelled() {
            self.reached.store(true, Relaxed);
        }
        if self.are_reached() {
            return Err(Stop::Limit);
        }
        if self.helpers.are_recalled() {
            return Err(Stop::Recalled);
        }
        self.reporter.report(elapsed, nodes, Some(board));
        Ok(left.min(NODES_BETWEEN_LOOKS))
    }

    fn book(&self, spent: u64) {
        if spent > 0 {
            self.nodes.fetch_add(spent, Relaxed);
        }
    }
}

/// One thread's share of the count.
pub(crate) struct NodeCounter<'a> {
    allowance: &'a dyn Allowance,
    granted: u64,
    spent: u64,
}

impl<'a> NodeCounter<'a> {
    pub fn new(allowance: &'a dyn Allowance) -> Self {
        Self { allowance, granted: 0, spent: 0 }
    }

    /// Counts one node.
    #[inline(always)]
    pub fn tick(&mut self, board: &Board) -> Result<(), Stop> {
        if self.spent == self.granted {
            self.granted = 0;
            self.granted = self.allowance.renew(std::mem::take(&mut self.spent), board)?;
        }
        self.spent += 1;
        Ok(())
    }
}

impl Drop for NodeCounter<'_> {
    fn drop(&mut self) {
        self.allowance.book(self.spent);
    }
}
