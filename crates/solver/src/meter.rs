//! Counts nodes, and stops the search when a limit strikes.

use std::{
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use goren_rules::{Color, Move};

use crate::{Options, Outcome, Progress, board::Board};

/// The search must unwind: a limit has struck, a table needs room, or a helper's turn is over.
/// Nothing may be concluded from a halted search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Halt;

const NODES_BETWEEN_LOOKS: u64 = 512;
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// The limits of one question, shared by its threads.
pub(crate) struct Limits<'a> {
    options: &'a Options,
    started: Instant,
    to_move: Color,
    nodes: AtomicU64,
    struck: AtomicBool,
    /// Sends the threads back to the root without ending the question.
    pub recall: AtomicBool,
    watcher: Mutex<Watcher<'a>>,
}

struct Watcher<'a> {
    watch: &'a mut (dyn FnMut(&Progress) + Send),
    progress: Progress,
    due: Duration,
}

/// What a meter needs of [`Limits`], whose lifetime cannot be shortened.
pub(crate) trait Allowance: Sync {
    /// Books `spent` nodes, and grants the next ones.
    fn renew(&self, spent: u64, board: &Board) -> Result<u64, Halt>;

    fn book(&self, spent: u64);
}

impl<'a> Limits<'a> {
    pub fn new(
        options: &'a Options,
        started: Instant,
        to_move: Color,
        watch: &'a mut (dyn FnMut(&Progress) + Send),
    ) -> Self {
        let progress = Progress {
            ms: 0.0,
            nodes: 0,
            result: Outcome::Unknown,
            plies: None,
            ruled_out: 0,
            line: Vec::new(),
            replies: None,
        };
        Self {
            options,
            started,
            to_move,
            nodes: AtomicU64::new(0),
            struck: AtomicBool::new(false),
            recall: AtomicBool::new(false),
            watcher: Mutex::new(Watcher { watch, progress, due: REPORT_EVERY }),
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn have_struck(&self) -> bool {
        self.struck.load(Relaxed)
    }

    /// Changes what the next reports say.
    pub fn announce(&self, change: impl FnOnce(&mut Progress)) {
        change(&mut self.watcher.lock().unwrap_or_else(PoisonError::into_inner).progress);
    }

    fn report(&self, elapsed: Duration, board: &Board) {
        let Ok(mut watcher) = self.watcher.try_lock() else { return };
        if elapsed < watcher.due {
            return;
        }
        let Watcher { watch, progress, due } = &mut *watcher;
        *due = elapsed + REPORT_EVERY;
        (progress.ms, progress.nodes) = (elapsed.as_secs_f64() * 1e3, self.nodes());
        progress.line.clear();
        let mut turn = self.to_move;
        for (color, cell) in board.played() {
            progress.line.extend((color != turn).then_some(Move::Pass));
            progress.line.push(cell.to_move());
            turn = !color;
        }
        watch(progress);
    }
}

impl Allowance for Limits<'_> {
    fn renew(&self, spent: u64, board: &Board) -> Result<u64, Halt> {
        let nodes = self.nodes.fetch_add(spent, Relaxed) + spent;
        let left = self.options.nodes.map_or(u64::MAX, |most| most.saturating_sub(nodes));
        // A short question never reads the clock.
        let elapsed = if nodes == 0 { Duration::ZERO } else { self.started.elapsed() };
        let late = self.options.time.is_some_and(|time| elapsed > time);
        if left == 0 || late || self.options.cancel.is_cancelled() {
            self.struck.store(true, Relaxed);
        }
        if self.have_struck() || self.recall.load(Relaxed) {
            return Err(Halt);
        }
        if elapsed >= REPORT_EVERY {
            self.report(elapsed, board);
        }
        Ok(left.min(NODES_BETWEEN_LOOKS))
    }

    fn book(&self, spent: u64) {
        self.nodes.fetch_add(spent, Relaxed);
    }
}

/// One thread's share of the count.
pub(crate) struct Meter<'a> {
    allowance: &'a dyn Allowance,
    granted: u64,
    spent: u64,
}

impl<'a> Meter<'a> {
    pub fn new(allowance: &'a dyn Allowance) -> Self {
        Self { allowance, granted: 0, spent: 0 }
    }

    /// Counts one node.
    #[inline(always)]
    pub fn tick(&mut self, board: &Board) -> Result<(), Halt> {
        if self.spent == self.granted {
            self.granted = 0;
            self.granted = self.allowance.renew(std::mem::take(&mut self.spent), board)?;
        }
        self.spent += 1;
        Ok(())
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.allowance.book(self.spent);
    }
}
