//! What the proof search reads from a book, and what it stores there on the way.

use super::{bound::Bound, node::Node};
use crate::{
    board::Cell,
    book::{Book, Proved, Reach},
    search::{
        Search,
        limits::Stop,
        tuning::book::{MOST_LOADED, REACH_BY_WORK, WORK_TO_STORE},
    },
    strategy::Strategy,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct BookUse<'a> {
    pub book: &'a Book,
    /// Whether it may store a position in which the attacker is to move.
    pub stores_attacks: bool,
    /// What the store can spare for one strategy.
    pub words: usize,
    /// Whether the store has outgrown its share. It can then drop a large strategy once that is in the book.
    pub lacks_room: bool,
}

impl BookUse<'_> {
    /// Stores `node` if it is won, and looks for its win if it is open. Its position is on the board.
    #[cold]
    pub(super) fn consult(
        self,
        search: &Search<'_>,
        bound: Bound,
        node: &Node,
    ) -> Result<Option<Strategy>, Stop> {
        let board = &search.thread.board;
        let position = || board.position(node.side().color(search.attacker));
        // The question's own position is stored by whoever asked it.
        let is_deep = board.played().next().is_some();
        if let Some(strategy) = node.value.strategy()
            && is_deep
            && (self.stores_attacks || !node.side().is_attacker())
            && (node.work >= WORK_TO_STORE
                || self.lacks_room && search.store.is_large(strategy.continuation))
        {
            self.book.keep(Proved::new(&position(), search.store, strategy));
        }
        if !node.value.is_open() {
            return Ok(None);
        }

        let earned = REACH_BY_WORK.iter().rfind(|(work, _)| node.work >= *work);
        let reach = earned.map_or(Reach::Stored, |&(_, reach)| reach);
        let Some(entry) = self.book.find(&position(), search.mode, reach) else { return Ok(None) };
        let mover_wins = entry.cell != Cell::PASS;
        if mover_wins != node.side().is_attacker() || !bound.allows(entry.plies()) {
            return Ok(None);
        }
        // A stub would have every cell in its zone, and be no model.
        let words = self.words.min(MOST_LOADED);
        Ok(Some(self.book.load(entry, search.store, board.size(), words)?))
    }
}
