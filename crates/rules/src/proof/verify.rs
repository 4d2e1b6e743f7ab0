//! Runs the checker: on threads, with progress, and until it is cancelled.

use std::{
    ops::ControlFlow,
    sync::{
        OnceLock,
        atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use rayon::{Scope, ThreadPoolBuilder};

use super::{
    compact::CompactProof, fault::ProofError, limit::PastLimit, seen::SharedSeen, strategy::Proof,
    walk::Walk,
};
use crate::Point;

/// How many steps a walk takes before it reports, looks for a reason to stop, and shares its tasks.
const STRETCH: usize = 2048;

/// How a check that can be cancelled ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Verification {
    /// The proof holds, and its longest line has this many plies.
    Valid(u32),
    /// The proof fails.
    Invalid(ProofError),
    /// The check was stopped. It says nothing of the proof.
    Cancelled,
}

impl Verification {
    fn into_result(self) -> Result<u32, ProofError> {
        match self {
            Self::Valid(plies) => Ok(plies),
            Self::Invalid(error) => Err(error),
            Self::Cancelled => unreachable!("the watcher never cancels"),
        }
    }
}

/// How far a check has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CheckProgress {
    /// The visits to nodes so far. A shared node is visited many times.
    pub nodes: u64,
    /// The share of the proof's nodes that have been reached, from 0 to 1. As a measure of time
    /// it is a guess.
    pub fraction: f64,
    /// The limit that it has passed. Only [`within_limits`](crate::within_limits) stops for that.
    pub past_limit: Option<PastLimit>,
}

impl Proof {
    /// Checks the strategy by the plain rules, on the calling thread, and returns the number of
    /// plies in its longest line. It needs little stack, and no more for a deeper proof.
    ///
    /// # Errors
    ///
    /// A line on which the strategy fails.
    pub fn verify(&self) -> Result<u32, ProofError> {
        self.verify_watched(1, |_| ControlFlow::Continue(())).into_result()
    }

    /// As [`verify`](Self::verify), on up to `threads` threads. They are those of the current rayon
    /// pool, if it is called from one. Each thread calls `watch` when it begins and then every two
    /// thousand nodes or so, and `ControlFlow::Break` cancels the check.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use goren_rules::{Color, Proof, ProofNode, Verification};
    ///
    /// let nodes = vec![ProofNode::new(Some("f8".parse()?), Vec::new(), None)];
    /// let proof = Proof::new(Color::Black, "g8 a1 h8 a3 i8 a5".parse()?, nodes);
    /// assert_eq!(proof.verify_watched(1, |_| ControlFlow::Continue(())), Verification::Valid(3));
    /// assert_eq!(proof.verify_watched(1, |_| ControlFlow::Break(())), Verification::Cancelled);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify_watched(
        &self,
        threads: usize,
        watch: impl Fn(CheckProgress) -> ControlFlow<()> + Sync,
    ) -> Verification {
        match self.fold().map(|compact| compact.verify_watched(threads, watch)) {
            Ok(Verification::Invalid(error)) => Verification::Invalid(self.explain(error)),
            Ok(verification) => verification,
            Err(error) => Verification::Invalid(error),
        }
    }
}

impl CompactProof {
    /// As [`Proof::verify`].
    ///
    /// # Errors
    ///
    /// A line on which the strategy fails.
    pub fn verify(&self) -> Result<u32, ProofError> {
        self.verify_watched(1, |_| ControlFlow::Continue(())).into_result()
    }

    /// As [`Proof::verify_watched`].
    pub fn verify_watched(
        &self,
        threads: usize,
        watch: impl Fn(CheckProgress) -> ControlFlow<()> + Sync,
    ) -> Verification {
        self.verify_except(&[], threads, watch)
    }

    /// Checks a part of a proof that is made in parts. If the loser is to move, its first `replies`
    /// are left to other parts, and the proof says nothing of them.
    pub fn verify_except(
        &self,
        replies: &[Point],
        threads: usize,
        watch: impl Fn(CheckProgress) -> ControlFlow<()> + Sync,
    ) -> Verification {
        let seen = SharedSeen::default();
        let mut walk = match Walk::begin(self, replies, &seen) {
            Ok(walk) => walk,
            Err(error) => return Verification::Invalid(error),
        };
        let check = Check::new(self, &watch);
        // Most proofs are done before threads could be started.
        if check.advance(&mut walk).is_continue() {
            check.finish(walk, threads);
        }
        check.stopped.into_inner().unwrap_or(Verification::Valid(check.longest.into_inner()))
    }
}

/// What the walks of one check share.
struct Check<'a> {
    watch: &'a (dyn Fn(CheckProgress) -> ControlFlow<()> + Sync),
    /// Set by any walk that ends with tasks left, so that only a whole check is valid.
    stopped: OnceLock<Verification>,
    longest: AtomicU32,
    idle_threads: AtomicUsize,
    visits: AtomicU64,
    is_reached: Vec<AtomicBool>,
    reached: AtomicUsize,
    /// What is plain before the check begins.
    past_limit: Option<PastLimit>,
}

impl<'a> Check<'a> {
    fn new(
        proof: &CompactProof,
        watch: &'a (dyn Fn(CheckProgress) -> ControlFlow<()> + Sync),
    ) -> Self {
        Self {
            watch,
            stopped: OnceLock::new(),
            longest: AtomicU32::new(0),
            idle_threads: AtomicUsize::new(0),
            visits: AtomicU64::new(0),
            is_reached: (0..proof.node_count()).map(|_| AtomicBool::new(false)).collect(),
            reached: AtomicUsize::new(0),
            past_limit: PastLimit::of_spare_fours(proof),
        }
    }

    fn finish(&self, mut walk: Walk<'_>, threads: usize) {
        let in_pool = |walk| {
            self.idle_threads.store(threads.min(rayon::current_num_threads()) - 1, Relaxed);
            rayon::scope(|scope| self.share(walk, scope));
        };
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        if threads > 1 && rayon::current_thread_index().is_some() {
            in_pool(walk);
        } else if threads > 1
            && let Ok(pool) = ThreadPoolBuilder::new().num_threads(threads.min(cores())).build()
        {
            pool.install(|| in_pool(walk));
        } else {
            while self.advance(&mut walk).is_continue() {}
        }
    }

    /// Finishes a walk, and hands part of it to each thread that is idle. No walk waits for another.
    fn share<'s>(&'s self, mut walk: Walk<'s>, scope: &Scope<'s>) {
        while self.advance(&mut walk).is_continue() {
            if self.idle_threads.fetch_update(Relaxed, Relaxed, |idle| idle.checked_sub(1)).is_ok()
            {
                match walk.split() {
                    Some(part) => scope.spawn(|scope| self.share(part, scope)),
                    None => _ = self.idle_threads.fetch_add(1, Relaxed),
                }
            }
        }
        self.idle_threads.fetch_add(1, Relaxed);
    }

    /// Takes a stretch of steps, and breaks when the walk is done or the check has stopped.
    fn advance(&self, walk: &mut Walk<'_>) -> ControlFlow<()> {
        if self.stopped.get().is_some() {
            return ControlFlow::Break(());
        }
        if (self.watch)(self.progress()).is_break() {
            return self.stop(Verification::Cancelled);
        }
        let (mut visits, mut reached) = (0, 0);
        while visits < STRETCH {
            let is_reached = match walk.step() {
                Ok(Some(continuation)) => &self.is_reached[continuation.index()],
                Ok(None) => break,
                Err(error) => return self.stop(Verification::Invalid(error)),
            };
            visits += 1;
            reached += usize::from(!is_reached.load(Relaxed) && !is_reached.swap(true, Relaxed));
        }
        self.visits.fetch_add(visits as u64, Relaxed);
        self.reached.fetch_add(reached, Relaxed);
        self.longest.fetch_max(walk.longest(), Relaxed);
        if visits < STRETCH { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn stop(&self, ending: Verification) -> ControlFlow<()> {
        _ = self.stopped.set(ending);
        ControlFlow::Break(())
    }

    fn progress(&self) -> CheckProgress {
        let nodes = self.visits.load(Relaxed);
        let reached = self.reached.load(Relaxed);
        CheckProgress {
            nodes,
            fraction: reached as f64 / self.is_reached.len() as f64,
            past_limit: self.past_limit.or(PastLimit::of_visits(nodes, reached)),
        }
    }
}
