//! The tables that all threads share, and how the memory is divided and reclaimed.

use crate::{
    atlas::Route,
    book::{Book, Entry},
    draw::DrawTable,
    progress::Effort,
    search::proof::{BookUse, NodeTable},
    strategy::{Keep, Store, Strategy},
};

/// The division of a solver's memory, in bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory(pub usize);

impl Memory {
    /// The least that leaves `bytes` for the nodes.
    pub fn with_nodes(bytes: usize) -> Self {
        Self(bytes.div_ceil(5) * 8)
    }

    pub fn megabytes(self) -> usize {
        self.0.div_ceil(1 << 20)
    }

    fn for_nodes(self) -> usize {
        self.0 / 8 * 5
    }

    fn for_strategies(self) -> usize {
        self.0 / 5
    }

    /// That share, in words of the store.
    fn strategy_words(self) -> usize {
        self.for_strategies() / Store::BYTES_EACH
    }

    /// It comes out of the share of the nodes, once a draw is sought.
    fn for_draws(self) -> usize {
        self.0 / 4
    }

    /// The table of an estimate, which is made late and is soon dropped.
    pub fn for_estimates(self) -> usize {
        self.0 / 16
    }

    pub fn for_main_dead_ends(self) -> usize {
        self.0 / 8
    }

    pub fn for_helper_dead_ends(self, threads: usize) -> usize {
        self.0 / 32 / threads
    }
}

/// Threads only add to these. Room is made between searches, by their owner alone.
#[derive(Debug)]
pub(crate) struct Tables {
    pub memory: Memory,
    pub store: Store,
    pub nodes: NodeTable,
    pub draws: DrawTable,
    /// The best win or loss so far. It lives here so that collections keep it.
    pub best: Option<Strategy>,
    /// The win or loss that a search under a bound follows.
    pub model: Option<Strategy>,
    /// A win or loss that was proved between two slices, by something other than the portfolio.
    pub given: Option<Strategy>,
    /// The moves of the atlas, if the question is to follow them.
    pub route: Option<Route>,
    /// The one that the store's links lead to.
    pub book: Option<Book>,
    /// Whether the proof search may store a position in which the winner is to move. An audit keeps
    /// those for itself, since it takes each for a hard defence.
    pub stores_attacks: bool,
    /// Whether strategies must stay whole, even beyond the memory allowed, to be handed over.
    pub keeps_proofs: bool,
    /// Whether some strategy has been cut down to its main line.
    pub has_abridged: bool,
    /// That of the runs whose checkpoint has filled the tables.
    pub earlier: Effort,
    /// Whether the search for a draw has taken its share of the memory.
    has_draws: bool,
}

impl Tables {
    pub fn new(memory: Memory) -> Self {
        let (store, nodes, draws) = Default::default();
        Self {
            memory,
            store,
            nodes,
            draws,
            best: None,
            model: None,
            given: None,
            route: None,
            book: None,
            stores_attacks: true,
            keeps_proofs: false,
            has_abridged: false,
            earlier: Effort::default(),
            has_draws: false,
        }
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.nodes.set_budget(self.memory.for_nodes());
        self.store.clear();
        self.draws = DrawTable::new(self.memory.for_draws());
        self.has_abridged = false;
        self.earlier = Effort::default();
        self.has_draws = false;
    }

    /// The nodes do without the share of the draws, until the tables are cleared.
    pub fn make_room_for_draws(&mut self) {
        self.has_draws = true;
        self.fit_nodes(self.store.room());
    }

    /// The nodes get what the draws and a store of so many `words` beyond its share leave them, but at least half.
    fn fit_nodes(&mut self, words: usize) {
        let for_draws = if self.has_draws { self.memory.for_draws() } else { 0 };
        let share = self.memory.for_nodes() - for_draws;
        let store_bytes = words * Store::BYTES_EACH;
        let overflow = store_bytes.saturating_sub(self.memory.for_strategies());
        self.nodes.set_budget(share - overflow.min(share / 2));
        self.nodes.shrink_to_budget();
    }

    /// The length of the best win or loss.
    pub fn best_plies(&self) -> Option<u32> {
        self.best.map(|strategy| self.store.length(strategy))
    }

    pub fn book_use(&self) -> Option<BookUse<'_>> {
        let most = self.memory.strategy_words();
        Some(BookUse {
            book: self.book.as_ref()?,
            stores_attacks: self.stores_attacks,
            words: most / 4,
            lacks_room: self.store.room() > most,
        })
    }

    /// The strategy of an entry of the book.
    pub fn adopt(&mut self, entry: Entry) -> Strategy {
        self.store.growing(|store| entry.stub(store))
    }

    pub fn need_room(&self) -> bool {
        self.nodes.is_full() || self.store.is_crowded()
    }

    /// Makes room in whichever table lacks it.
    pub fn make_room(&mut self) {
        self.nodes.make_room();
        if self.store.is_crowded() {
            self.make_room_in_store(0, &mut None);
        }
    }

    /// Grows the store up to its share, and past that collects it. At least `wanted` words are
    /// free afterwards, whatever the share. `held` is kept too.
    pub fn make_room_in_store(&mut self, wanted: usize, held: &mut Option<Strategy>) {
        let most = self.memory.strategy_words();
        if self.store.room() >= most {
            self.collect(Keep::AllBranches, held);
            let is_too_full = self.store.used() > most / 2 && held.is_none();
            if is_too_full && !self.keeps_proofs {
                self.has_abridged = true;
                self.collect(Keep::MainLines, held);
            } else if is_too_full && self.store.links.has_any() {
                self.collect(Keep::NotInBook, held);
            }
        }
        let used = self.store.used();
        let needed = (used * 3 / 2).max(used + wanted.max(1024));
        let room = (self.store.room() * 4).min(most).max(needed);
        // Whichever of the two gives memory up does so first.
        self.store.shrink_to(room);
        self.fit_nodes(room);
        self.store.set_room(room);
    }

    fn collect(&mut self, keep: Keep, held: &mut Option<Strategy>) {
        self.store.collect(keep, |visit| {
            self.nodes.each_continuation(visit);
            let kept = self
                .best
                .iter_mut()
                .chain(&mut self.model)
                .chain(&mut self.given)
                .chain(&mut *held);
            kept.for_each(|strategy| visit(&mut strategy.continuation));
        });
    }
}
