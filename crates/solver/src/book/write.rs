//! Stores what is proved.

use std::collections::HashMap;

use super::{
    Book, BookError,
    backlog::Proved,
    find::stored,
    key::Stones,
    patience::Patience,
    rows::{List, Win, mode_for},
    storage::Storage,
};
use crate::{
    answer::InBook,
    board::{Cell, Symmetry},
    mode::Mode,
    strategy::{Branch, Continuation, Link, Store, Strategy},
};

/// A proof with more lines than this, as a size in eighths, is searched for positions inside it sooner.
pub(super) const LARGE: u16 = 8 * 8;

impl Book {
    /// Stores `win`, unless the book has one as short and as narrow.
    pub(super) fn write(
        &self,
        win: Proved<'_>,
        patience: Patience<'_>,
    ) -> Result<InBook, BookError> {
        let Proved { position, store, strategy, is_foreign } = win;
        let size = position.size().get().into();
        let written = self.change(patience, |storage| {
            let last = storage.last_list()?.max(Continuation::UNSTOPPABLE.0);
            let mut writing =
                Writing { storage, store, size, is_foreign, last, written: HashMap::new() };
            let link = writing.list(strategy.continuation)?;
            if stored(storage, position, link.mode)?
                .is_some_and(|old| old.plies() <= store.length(strategy))
            {
                return storage.discard().map(|()| None);
            }
            let (stones, symmetry) = Stones::canonical(position);
            let key = stones.key(position.to_move(), link.mode);
            let branch = linked(
                Cell::PASS,
                symmetry.apply(strategy.cell, size),
                link.turned(symmetry),
                size,
            );
            storage.put_win(
                &key,
                &Win::row(&key, branch),
                store.outline(strategy.continuation).eighths > LARGE,
            )?;
            Ok(Some(writing.written))
        })?;
        let Some(written) = written else { return Ok(InBook::Found) };
        written.into_iter().for_each(|(continuation, link)| store.links.insert(continuation, link));
        Ok(InBook::Stored)
    }
}

fn linked(reply: Cell, cell: Cell, link: Link, size: usize) -> Branch {
    Branch::turned(
        reply,
        Strategy { cell, continuation: Continuation(link.list) },
        link.symmetry,
        size,
    )
}

struct Writing<'a> {
    storage: &'a dyn Storage,
    store: &'a Store,
    size: usize,
    is_foreign: bool,
    last: u32,
    /// The store hears of these only once they are safe.
    written: HashMap<Continuation, Link>,
}

impl Writing<'_> {
    fn list(&mut self, continuation: Continuation) -> Result<Link, BookError> {
        let link = |list, mode| Link { list, symmetry: Symmetry::IDENTITY, mode };
        if continuation.0 <= Continuation::UNSTOPPABLE.0 {
            return Ok(link(continuation.0, Mode::Vcf));
        }
        if let Some(known) =
            self.written.get(&continuation).copied().or_else(|| self.store.links.get(continuation))
        {
            return Ok(known);
        }
        assert!(!self.store.is_abridged(continuation), "only whole proofs are stored");
        let mut mode = Mode::Vcf;
        let mut branches = Vec::new();
        for Branch { reply, strategy, symmetry } in self.store.branches(continuation) {
            let next = self.list(strategy.continuation)?;
            mode = std::cmp::max_by_key(mode, mode_for(reply, next.mode), |&mode| mode as u8);
            branches.push(linked(
                reply,
                symmetry.apply(strategy.cell, self.size),
                next.turned(symmetry),
                self.size,
            ));
        }
        let full = || BookError::Storage("the book holds as many lists as one can".into());
        self.last = self.last.checked_add(1).ok_or_else(full)?;
        let outline = self.store.outline(continuation);
        List { outline, mode, is_foreign: self.is_foreign, branches }
            .write(self.storage, self.last)?;
        self.written.insert(continuation, link(self.last, mode));
        Ok(link(self.last, mode))
    }
}
