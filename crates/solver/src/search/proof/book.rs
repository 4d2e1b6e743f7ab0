//! What the proof search reads from a book, and what it stores there on the way.

use super::{Prover, node::Node};
use crate::{
    board::Cell,
    book::{Book, Reach},
    net::Stage,
    search::{
        limits::Stop,
        tuning::book::{MOST_LOADED, REACH_BY_WORK, WORK_TO_STORE},
    },
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct BookUse<'a> {
    pub book: &'a Book,
    pub reads: bool,
    /// What the store can spare for one strategy.
    pub words: usize,
}

impl Prover<'_> {
    /// `node` has just been decided, or its work has doubled.
    #[cold]
    pub(super) fn consult_book(&mut self, node: &mut Node) -> Result<(), Stop> {
        let Some(BookUse { book, reads, words }) = self.book else { return Ok(()) };
        let (attacking, store, board) =
            (node.stage == Stage::Attack, self.search.store, &self.search.thread.board);
        let position = || board.position(self.mover(attacking));
        // The question's own position is stored by whoever asked it.
        let is_deep = board.played().next().is_some();
        if let Some(strategy) =
            node.value.strategy().filter(|_| is_deep && node.work >= WORK_TO_STORE)
        {
            book.keep(&position(), store, strategy);
        }
        if !node.value.is_open() || !reads {
            return Ok(());
        }
        let reach = REACH_BY_WORK.iter().rfind(|(work, _)| node.work >= *work);
        let found = book.find(
            &position(),
            self.search.mode,
            reach.map_or(Reach::Stored, |&(_, reach)| reach),
        );
        let Some(entry) = found
            .filter(|entry| (entry.cell != Cell::PASS) == attacking && entry.plies() <= self.plies)
        else {
            return Ok(());
        };
        // A stub would have every cell in its zone, and be no model.
        let value = self.won(book.load(entry, store, board.size(), words.min(MOST_LOADED))?);
        self.settle(node, value);
        Ok(())
    }
}
