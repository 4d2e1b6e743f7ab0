//! What a search is asked.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use serde::{Deserialize, Serialize};

use crate::support::names::named;

/// Which moves the winner may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// Every attacking move makes a four.
    Vcf,
    /// Every attacking move leaves a VCF if the defender passes.
    Vct,
    /// Any move. This mode alone also finds losses.
    #[default]
    Full,
}

named!(Mode, "a mode", Vcf = "vcf", Vct = "vct", Full = "full");

/// What to look for, and for how long. Start from [`Options::default`] and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Which moves the winner may use.
    pub mode: Mode,
    /// Go on until no quicker win exists in this mode; for a loss, find the longest defence.
    pub shortest: bool,
    /// Look this many plies ahead and no further. Implies `shortest`.
    pub depth: Option<u32>,
    /// List every first move that wins; with `shortest`, every one that wins that fast.
    pub all: bool,
    /// The time allowed; 10 seconds by default.
    pub time: Option<Duration>,
    /// The number of nodes allowed. On one thread this limit gives the same answer everywhere.
    pub nodes: Option<u64>,
    /// Hand over a proof with each win or loss.
    pub proof: bool,
    /// The same in the compact form, which takes a small part of the memory.
    pub compact_proof: bool,
    /// Ends the search from another thread.
    pub cancel: Cancel,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            shortest: false,
            depth: None,
            all: false,
            time: Some(Duration::from_secs(10)),
            nodes: None,
            proof: false,
            compact_proof: false,
            cancel: Cancel::default(),
        }
    }
}

impl Options {
    pub(crate) fn wants_proof(&self) -> bool {
        self.proof || self.compact_proof
    }
}

/// A handle that stops searches, which then answer with what they know. Clones share one switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops every search, now or later, whose options hold this handle.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Cancelled once the flag is set, as a signal handler can do.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}
