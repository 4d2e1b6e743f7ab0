//! The one way to stop work from outside.

use std::{
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

/// A handle that stops searches, which then answer with what they know. Clones share one switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    switch: Arc<AtomicBool>,
    is_asked: Option<fn() -> bool>,
}

impl Cancel {
    /// One that is also cancelled while `is_asked` says so, for where no other thread could do it.
    /// A search calls that every few hundred nodes.
    pub fn polling(is_asked: fn() -> bool) -> Self {
        Self { switch: Arc::default(), is_asked: Some(is_asked) }
    }

    /// Stops all work, now or later, that holds this handle.
    pub fn cancel(&self) {
        self.switch.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.switch.load(Ordering::Relaxed) || self.is_asked.is_some_and(|is_asked| is_asked())
    }

    /// What the watcher of a proof's check returns, so that this handle stops the check too.
    pub fn go_on(&self) -> ControlFlow<()> {
        if self.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
