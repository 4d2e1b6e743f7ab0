//! Runs a search to its end, making room whenever a table fills up.

use goren_rules::{Color, Position};

use super::{
    tables::{Memory, Tables},
    threads::{Slice, Threads},
};
use crate::{
    board::Cell,
    book::{Entry, Proved, Reach},
    options::Mode,
    search::{
        Search,
        limits::{NodeCounter, SearchLimits, Stop},
        proof::{Observer, node::Value},
    },
    strategy::Strategy,
};

/// A limit has ended the question. It is the only [`Stop`] that a runner lets through.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LimitReached;

/// From this many restarts on, the room grows at each doubling of them, progress or not.
const MANY_RESTARTS: u64 = 256;

#[derive(Debug)]
pub(crate) struct Runner {
    pub tables: Tables,
    pub threads: Threads,
}

impl Runner {
    pub fn new(memory: Memory) -> Self {
        Self { tables: Tables::new(memory), threads: Threads::new() }
    }

    /// Drops all that earlier searches have learnt. It must come before the first.
    pub fn clear(&mut self) {
        self.tables.clear();
        self.threads.clear(self.tables.memory);
    }

    /// Takes up `position`, and says whether its game is still open.
    pub fn load(&mut self, position: &Position) -> bool {
        self.tables.best = None;
        self.tables.model = None;
        self.tables.given = None;
        self.tables.route = None;
        self.threads.board().load(position)
    }

    /// The book's win or loss for the position on the board.
    pub fn recall(&mut self, to_move: Color, mode: Mode, reach: Reach) -> Option<Entry> {
        let book = self.tables.book.as_ref()?;
        book.find(&self.threads.board().position(to_move), mode, reach)
    }

    /// Stores a win or loss for the position on the board, if there is a book.
    pub fn keep(&mut self, to_move: Color, strategy: Strategy) {
        if let Some(book) = &self.tables.book {
            let position = self.threads.board().position(to_move);
            book.keep(Proved::new(&position, &self.tables.store, strategy));
        }
    }

    /// Runs `task` with a stone of `color` on `cell`, or as things stand for a pass.
    pub fn after<T>(&mut self, color: Color, cell: Cell, task: impl FnOnce(&mut Self) -> T) -> T {
        if cell == Cell::PASS {
            return task(self);
        }
        self.threads.board().play(color, cell);
        let done = task(self);
        self.threads.board().undo();
        done
    }

    /// Runs a depth-first `task` on this thread.
    pub fn search<T>(
        &mut self,
        limits: &SearchLimits<'_>,
        attacker: Color,
        mode: Mode,
        mut task: impl FnMut(&mut Search<'_>) -> Result<T, Stop>,
    ) -> Result<T, LimitReached> {
        self.search_from(limits, attacker, mode, None, |search, _| task(search))
    }

    /// As [`search`](Self::search). The task is handed `held` wherever a collection has moved it.
    pub fn search_from<T>(
        &mut self,
        limits: &SearchLimits<'_>,
        attacker: Color,
        mode: Mode,
        mut held: Option<Strategy>,
        mut task: impl FnMut(&mut Search<'_>, Option<Strategy>) -> Result<T, Stop>,
    ) -> Result<T, LimitReached> {
        let mut restarts = 0_u64;
        let mut wanted = 0;
        let mut spent_before = 0;
        loop {
            let thread = self.threads.main();
            let store = &self.tables.store;
            let start = limits.nodes();
            let counter = NodeCounter::new(limits);
            let outcome = task(&mut Search { thread, store, counter, attacker, mode }, held);
            if outcome.is_ok() || limits.are_reached() || !limits.have_time_to_make_room() {
                return outcome.map_err(|_| LimitReached);
            }
            // The task starts over, and gets further for the dead ends that it has learnt. If it
            // does not, its one proof is larger than the room, which must then grow.
            let spent = limits.nodes() - start;
            restarts += 1;
            if spent == spent_before || (restarts >= MANY_RESTARTS && restarts.is_power_of_two()) {
                wanted = wanted.max(self.tables.store.room()) * 5 / 4;
            }
            spent_before = spent;
            self.tables.make_room_in_store(wanted, &mut held);
        }
    }

    /// Runs one slice of a proof search on all threads.
    pub fn prove(
        &mut self,
        limits: &SearchLimits<'_>,
        mut slice: Slice,
        mut observer: Option<&mut dyn Observer>,
    ) -> Result<Value, LimitReached> {
        loop {
            if self.tables.need_room() && !limits.have_time_to_make_room() {
                return Err(LimitReached);
            }
            self.tables.make_room();
            match self.threads.run(&self.tables, limits, slice, observer.as_deref_mut()) {
                (Ok(value), _) => return Ok(value),
                (Err(_), _) if limits.are_reached() => return Err(LimitReached),
                (Err(_), made) => slice.positions = slice.positions.saturating_sub(made).max(1),
            }
        }
    }
}
