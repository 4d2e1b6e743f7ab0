//! What a search has proved while another process had the book locked. A search does not wait for
//! that one: it answers, and its results are written later.

use std::{
    collections::HashMap,
    sync::{MutexGuard, PoisonError},
    time::Duration,
};

use goren_rules::{DrawProof, Position, Rule, Size};

use super::{Book, BookError, patience::Patience};
use crate::{
    answer::InBook,
    strategy::{Store, Strategy},
    support::cancel::Cancel,
};

/// About what a node takes. To wait for longer than it would take to search again gains nothing.
const TIME_A_NODE: Duration = Duration::from_micros(1);
const SHORTEST_LAST_WAIT: Duration = Duration::from_secs(1);
const LONGEST_LAST_WAIT: Duration = Duration::from_secs(600);

#[derive(Default)]
pub(super) struct Backlog {
    wins: HashMap<Kind, Wins>,
    draws: Vec<DrawProof>,
    /// Those that its answers took.
    nodes: u64,
}

/// Wins share a store only if an equal list means the same in each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Kind {
    rule: Rule,
    size: Size,
    is_foreign: bool,
}

struct Wins {
    store: Store,
    strategies: Vec<(Position, Strategy)>,
}

impl Backlog {
    fn is_empty(&self) -> bool {
        self.wins.is_empty() && self.draws.is_empty()
    }

    fn add_win(&mut self, win: Proved<'_>) {
        let Proved { position, store, strategy, is_foreign } = win;
        let kind = Kind { rule: position.rule(), size: position.size(), is_foreign };
        let none_yet = || Wins { store: Store::new(), strategies: Vec::new() };
        let wins = self.wins.entry(kind).or_insert_with(none_yet);
        wins.strategies.push((position.clone(), wins.store.copy_from(store, strategy)));
    }

    /// What is not written stays.
    fn write_to(&mut self, book: &Book, patience: Patience<'_>) -> Result<(), BookError> {
        for (&Kind { is_foreign, .. }, Wins { store, strategies }) in &mut self.wins {
            while let Some(&(ref position, strategy)) = strategies.last() {
                book.write(Proved { position, store, strategy, is_foreign }, patience)?;
                strategies.pop();
            }
        }
        while let Some(proof) = self.draws.last() {
            book.write_draw(proof, patience)?;
            self.draws.pop();
        }
        *self = Self::default();
        Ok(())
    }
}

/// A win or a loss. Nothing of it but stubs may be abridged.
#[derive(Clone, Copy)]
pub(crate) struct Proved<'a> {
    pub position: &'a Position,
    pub store: &'a Store,
    pub strategy: Strategy,
    /// Some of it was imported from a proof.
    pub is_foreign: bool,
}

impl<'a> Proved<'a> {
    /// One that a search has found.
    pub fn new(position: &'a Position, store: &'a Store, strategy: Strategy) -> Self {
        Self { position, store, strategy, is_foreign: false }
    }
}

impl Book {
    /// Stores a part of a search, now or later.
    pub(crate) fn keep(&self, win: Proved<'_>) {
        self.write_or_put_off(|| self.write(win, Patience::NONE), |backlog| backlog.add_win(win));
    }

    /// Stores the answer to a question, and says so if that is done now.
    pub(crate) fn keep_answer(
        &self,
        win: Proved<'_>,
        patience: Patience<'_>,
        nodes: u64,
    ) -> Option<InBook> {
        let put_off = |backlog: &mut Backlog| {
            backlog.add_win(win);
            backlog.nodes += nodes;
        };
        self.write_or_put_off(|| self.write(win, self.what_is_left_of(patience)), put_off)
    }

    /// As [`keep_answer`](Self::keep_answer), for a draw.
    pub(crate) fn keep_draw(
        &self,
        proof: &DrawProof,
        patience: Patience<'_>,
        nodes: u64,
    ) -> Option<InBook> {
        let put_off = |backlog: &mut Backlog| {
            backlog.draws.push(proof.clone());
            backlog.nodes += nodes;
        };
        self.write_or_put_off(|| self.write_draw(proof, self.what_is_left_of(patience)), put_off)?
    }

    /// Stores what searches have proved while another process had the book locked. It waits for that
    /// one about as long as those searches took, from a second to ten minutes, or until `cancel`.
    ///
    /// # Errors
    ///
    /// Some of it is still not stored.
    pub fn catch_up(&self, cancel: &Cancel) -> Result<(), BookError> {
        let mut backlog = self.backlog();
        let searching = TIME_A_NODE * u32::try_from(backlog.nodes).unwrap_or(u32::MAX);
        let longest = searching.clamp(SHORTEST_LAST_WAIT, LONGEST_LAST_WAIT);
        backlog.write_to(self, Patience::new(longest, cancel))
    }

    pub(super) fn catch_up_if_free(&self) {
        // A failure is kept, and a lock is tried again.
        _ = self.backlog().write_to(self, Patience::NONE);
    }

    fn write_or_put_off<T>(
        &self,
        write: impl FnOnce() -> Result<T, BookError>,
        put_off: impl FnOnce(&mut Backlog),
    ) -> Option<T> {
        let written = write();
        match written {
            Ok(_) => self.catch_up_if_free(),
            Err(BookError::Locked) => put_off(&mut self.backlog()),
            Err(_) => {}
        }
        written.ok()
    }

    /// Only the first of many questions waits.
    fn what_is_left_of<'a>(&self, patience: Patience<'a>) -> Patience<'a> {
        if self.backlog().is_empty() { patience } else { Patience::NONE }
    }

    fn backlog(&self) -> MutexGuard<'_, Backlog> {
        self.0.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
