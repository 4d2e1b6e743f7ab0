//! A book's way to its file, which may have to be opened later, or again.

use std::time::Duration;

use web_time::Instant;

use super::{
    BookError,
    storage::{Access, Storage},
};

/// To try a locked file takes as long as very many look-ups.
const BETWEEN_READERS_TRIES: Duration = Duration::from_millis(100);

type Open = Box<dyn Fn() -> Result<Box<dyn Storage>, BookError> + Send>;

pub(super) struct Connection {
    open: Open,
    /// There is none while another process keeps even readers out.
    storage: Option<Box<dyn Storage>>,
    last_try: Option<Instant>,
}

impl Connection {
    pub fn new(open: Open) -> Self {
        Self { open, storage: None, last_try: None }
    }

    pub fn if_open(&self) -> Option<&dyn Storage> {
        self.storage.as_deref()
    }

    pub fn storage(&mut self, access: Access) -> Result<&dyn Storage, BookError> {
        if self.storage.take_if(|storage| storage.is_outdated()).is_some() {
            self.last_try = None;
        }
        let is_due = |last_try: Instant| last_try.elapsed() >= BETWEEN_READERS_TRIES;
        if self.storage.is_none() && (access == Access::Write || self.last_try.is_none_or(is_due)) {
            self.last_try = Some(Instant::now());
            self.storage = Some((self.open)()?);
        }
        self.if_open().ok_or(BookError::Locked)
    }
}
