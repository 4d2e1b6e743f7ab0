//! How much of the machine the searches may use.

use goren_solver::{Analyst, Solver};

use crate::batch::Share;

/// The threads and memory of all searches together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    /// The number of threads.
    pub threads: usize,
    /// The memory for the tables.
    pub megabytes: usize,
}

impl Resources {
    /// The memory that every front end takes unless it is told otherwise.
    pub const DEFAULT_MEGABYTES: usize = 256;

    /// A solver with all of it.
    pub fn solver(self) -> Solver {
        Solver::new().with_threads(self.threads).with_memory(self.megabytes)
    }

    /// An analyst with all of it.
    pub fn analyst(self) -> Analyst {
        Analyst::new().with_threads(self.threads).with_memory(self.megabytes)
    }

    /// What one worker of a batch gets.
    #[must_use]
    pub fn of_worker(self, share: Share) -> Self {
        Self { threads: share.threads, megabytes: self.megabytes / share.workers }
    }
}
