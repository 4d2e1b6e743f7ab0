//! How long to wait for another process that has the book locked.

use std::{thread, time::Duration};

use web_time::Instant;

use super::BookError;
use crate::support::cancel::Cancel;

/// Enough for another search to store an ordinary answer, on a busy machine.
pub(super) const BRIEF_WAIT: Duration = Duration::from_secs(1);
/// For one who has asked for nothing but the write.
const LONG_WAIT: Duration = Duration::from_secs(10);
/// A search waits for at most one part in this many of its time.
const TIME_TO_WAIT: u32 = 10;
const BETWEEN_TRIES: Duration = Duration::from_millis(1);

#[derive(Clone, Copy)]
pub(crate) struct Patience<'a> {
    longest: Duration,
    cancel: Option<&'a Cancel>,
}

impl<'a> Patience<'a> {
    pub const NONE: Self = Self { longest: Duration::ZERO, cancel: None };

    pub fn new(longest: Duration, cancel: &'a Cancel) -> Self {
        Self { longest, cancel: Some(cancel) }
    }

    pub fn of_search(time: Option<Duration>, cancel: &'a Cancel) -> Self {
        let share = time.map_or(BRIEF_WAIT, |time| time / TIME_TO_WAIT);
        Self::new(share.min(BRIEF_WAIT), cancel)
    }

    pub fn of_adding(cancel: &'a Cancel) -> Self {
        Self::new(LONG_WAIT, cancel)
    }

    /// Repeats `attempt` while it finds the book locked.
    pub fn retry<T>(
        self,
        mut attempt: impl FnMut() -> Result<T, BookError>,
    ) -> Result<T, BookError> {
        let mut first_refusal = None;
        loop {
            let outcome = attempt();
            if !matches!(outcome, Err(BookError::Locked))
                || first_refusal.get_or_insert_with(Instant::now).elapsed() >= self.longest
                || self.cancel.is_some_and(Cancel::is_cancelled)
            {
                return outcome;
            }
            thread::sleep(BETWEEN_TRIES);
        }
    }
}
