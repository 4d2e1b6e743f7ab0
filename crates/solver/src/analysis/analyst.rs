//! The threads and memory for a question that takes many searches.

#[cfg(feature = "audit")]
use goren_rules::{Color, Game};

use super::SolverPool;
use crate::solver::Solver;
#[cfg(feature = "audit")]
use crate::{
    audit::{Audit, AuditProgress, audit},
    driver::root::Root,
    library::Library,
    options::Options,
};

/// Answers the questions that take many searches: [`defend`](Self::defend),
/// [`review`](Self::review) and [`audit`](Self::audit).
#[derive(Clone, Copy, Debug)]
pub struct Analyst {
    pub(super) memory_mb: usize,
    pub(super) threads: usize,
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

    /// Takes `library` as a claim that `winner` wins the position that `start` has reached, and
    /// tries to complete it to a proof. Of `options` it takes the book, and the limits, which hold
    /// for each position. The proof is kept whole, on top of the memory.
    ///
    /// ```
    /// use goren_rules::{Color, Game};
    /// use goren_solver::{Analyst, FindingKind, Library, Options};
    ///
    /// let start = Game::new("g8 a1 h8 a2 i8 a3 o15 a4".parse()?);
    /// let library = Library::new(start.position(), [(0, "j8".parse()?)]);
    /// let audit = Analyst::new().audit(&library, &start, Color::Black, &Options::default());
    /// assert_eq!(audit.findings[0].kind, FindingKind::Losing);
    /// assert_eq!(audit.findings[0].better, Some("a5".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "audit")]
    pub fn audit(
        &self,
        library: &Library,
        start: &Game,
        winner: Color,
        options: &Options,
    ) -> Audit {
        self.audit_watched(library, start, winner, options, &mut |_| {})
    }

    /// As [`audit`](Self::audit), calling `watch` about ten times a second.
    #[cfg(feature = "audit")]
    pub fn audit_watched(
        &self,
        library: &Library,
        start: &Game,
        winner: Color,
        options: &Options,
        watch: &mut (dyn FnMut(&AuditProgress) + Send),
    ) -> Audit {
        audit(library, Root::of(start), winner, options, (self.threads, self.memory_mb), watch)
    }

    /// Solvers whose answers do not depend on which of them gets which search.
    pub(super) fn forgetful_pool(&self) -> SolverPool {
        SolverPool::new(self.threads, self.memory_mb, |megabytes| {
            Solver::new().with_memory(megabytes)
        })
    }

    pub(super) fn pool(&self) -> SolverPool {
        let solver = |megabytes| Solver::new().with_memory(megabytes).remembering();
        SolverPool::new(self.threads, self.memory_mb, solver)
    }
}
