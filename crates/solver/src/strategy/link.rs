//! Which continuations of a store are in a book too, and where.

use std::{
    collections::HashMap,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use super::Continuation;
use crate::{board::Symmetry, mode::Mode};

/// A list of a book, seen through a symmetry. Lists 0 and 1 are the two fixed continuations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub list: u32,
    pub symmetry: Symmetry,
    /// The narrowest mode that allows all its moves.
    pub mode: Mode,
}

impl Link {
    pub fn turned(self, symmetry: Symmetry) -> Self {
        Self { symmetry: symmetry.after(self.symmetry), ..self }
    }
}

/// What the header of a continuation says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outline {
    pub plies: u16,
    /// Its size, in eighths.
    pub eighths: u16,
    pub has_quiet_move: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Links {
    map: Mutex<HashMap<Continuation, Link>>,
    /// Spares the lock where there is no book.
    has_any: AtomicBool,
}

impl Links {
    fn lock(&self) -> MutexGuard<'_, HashMap<Continuation, Link>> {
        self.map.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn has_any(&self) -> bool {
        self.has_any.load(Relaxed)
    }

    pub fn get(&self, continuation: Continuation) -> Option<Link> {
        self.has_any().then(|| self.lock().get(&continuation).copied())?
    }

    pub fn insert(&self, continuation: Continuation, link: Link) {
        self.has_any.store(true, Relaxed);
        self.lock().insert(continuation, link);
    }

    /// Follows a collection, in which those without a new place are gone.
    pub(super) fn moved(self, new_place: impl Fn(Continuation) -> Option<Continuation>) -> Self {
        let kept =
            self.lock().drain().filter_map(|(old, link)| Some((new_place(old)?, link))).collect();
        Self { map: Mutex::new(kept), ..self }
    }
}
