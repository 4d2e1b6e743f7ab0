//! What the threads of an audit share, and the terms of one round.

use std::{
    collections::HashMap,
    sync::{
        Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use web_time::Instant;

use super::{
    graph::{Graph, Value},
    tuning::CHEAP_NODES,
};
use crate::{
    board::Cell,
    book::Book,
    options::Options,
    strategy::{Branch, Store},
};

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What all threads share. Each searches with tables of its own, and copies what it proves to `store`.
pub(super) struct Proving {
    pub graph: Graph,
    store: RwLock<Store>,
    pub book: Option<Book>,
    /// For each open defence, its replies that cheap searches have refuted.
    pub refuted: Mutex<HashMap<u32, Vec<Branch>>>,
    /// The defences to add after this pass over the graph, with what their search showed.
    pub lacking: Mutex<Vec<(u32, Cell, Value)>>,
    pub nodes: AtomicU64,
    /// The turns of this round that are done, and how many there are.
    pub turns_done: AtomicUsize,
    pub turns_due: AtomicUsize,
}

impl Proving {
    pub fn new(graph: Graph, book: Option<Book>) -> Self {
        Self {
            graph,
            store: RwLock::new(Store::new()),
            book,
            refuted: Mutex::default(),
            lacking: Mutex::default(),
            nodes: AtomicU64::new(0),
            turns_done: AtomicUsize::new(0),
            turns_due: AtomicUsize::new(0),
        }
    }

    pub fn store(&self) -> RwLockReadGuard<'_, Store> {
        self.store.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn store_mut(&self) -> RwLockWriteGuard<'_, Store> {
        self.store.write().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn into_store(self) -> Store {
        self.store.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Round<'a> {
    /// From 1, which is the cheap one.
    pub number: u8,
    /// The limits of each search.
    pub limits: &'a Options,
    /// If this is given, the time limit runs from then, for all searches together.
    pub started: Option<Instant>,
    /// For all searches of all rounds.
    pub most_nodes: u64,
    /// Whether to examine lines that the proof has no need of.
    pub takes_side_lines: bool,
    pub tick: &'a (dyn Fn(&Proving) + Sync),
}

impl Round<'_> {
    /// The limit of a cheap search.
    pub fn cheap_nodes(&self) -> u64 {
        self.limits.nodes.map_or(CHEAP_NODES, |nodes| nodes.min(CHEAP_NODES))
    }

    pub fn is_stopped(&self, proving: &Proving) -> bool {
        self.limits.cancel.is_cancelled()
            || proving.nodes.load(Relaxed) >= self.most_nodes
            || self
                .started
                .zip(self.limits.time)
                .is_some_and(|(started, time)| started.elapsed() > time)
            || proving.book.as_ref().is_some_and(|book| book.failure().is_some())
    }
}
