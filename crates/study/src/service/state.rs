//! What lasts from one request to the next.

use std::{sync::Mutex, time::Duration};

use goren_solver::Book;

use super::{archives::RecentArchives, libraries::RecentLibraries, proofs::RecentProofs};
use crate::Resources;

/// The limits of its searches, and the latest proofs, libraries and archives. It may answer several requests
/// at once.
#[derive(Debug)]
pub struct Service {
    pub(super) resources: Resources,
    pub(super) max_time: Duration,
    pub(super) book: Option<Book>,
    pub(super) proofs: RecentProofs,
    pub(super) libraries: RecentLibraries,
    pub(super) archives: RecentArchives,
    /// What the last audit has proved, if it was stopped and there is no `book`.
    pub(super) stopped_audit: Mutex<Option<Book>>,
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
            archives: RecentArchives::default(),
            stopped_audit: Mutex::default(),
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
