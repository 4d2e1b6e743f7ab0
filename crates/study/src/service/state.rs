//! What lasts from one request to the next.

use std::time::Duration;

use goren_solver::Book;

use super::{libraries::RecentLibraries, proofs::RecentProofs};
use crate::Resources;

/// The limits of its searches, and the latest proofs and libraries. It may answer several requests
/// at once.
#[derive(Debug)]
pub struct Service {
    pub(super) resources: Resources,
    pub(super) max_time: Duration,
    pub(super) book: Option<Book>,
    pub(super) proofs: RecentProofs,
    pub(super) libraries: RecentLibraries,
}

impl Service {
    /// Each search gets these `resources`, and no position more than `max_time`.
    pub fn new(resources: Resources, max_time: Duration) -> Self {
        Self {
            resources,
            max_time,
            book: None,
            proofs: RecentProofs::default(),
            libraries: RecentLibraries::default(),
        }
    }

    /// Every search reads this book and adds to it.
    #[must_use]
    pub fn with_book(self, book: Option<Book>) -> Self {
        Self { book, ..self }
    }

    /// The longest that a search may run.
    pub fn max_time(&self) -> Duration {
        self.max_time
    }
}
