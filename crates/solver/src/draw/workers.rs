//! The threads of a search for a draw, and the limits that they count against.

use super::tuning::SHARED_TURN;
use crate::{
    board::Board,
    search::{
        limits::{NodeCounter, SearchLimits},
        tuning::draw::NODES_A_POSITION,
    },
};

pub(crate) struct Workers<'a, 'b> {
    limits: &'a SearchLimits<'b>,
    /// What a report of progress shows.
    board: &'a Board,
    threads: usize,
    counter: NodeCounter<'a>,
}

impl<'a, 'b> Workers<'a, 'b> {
    pub fn new(limits: &'a SearchLimits<'b>, board: &'a Board, threads: usize) -> Self {
        Self { limits, board, threads, counter: NodeCounter::new(limits) }
    }

    /// Counts a position, and says whether the search may go on.
    pub(super) fn tick(&mut self) -> bool {
        (0..NODES_A_POSITION).all(|_| self.counter.tick(self.board).is_ok())
    }

    /// Each thread runs `search` with its own tick, and the positions that it may take.
    pub(super) fn run(
        &mut self,
        positions: u64,
        search: impl Fn(&mut dyn FnMut() -> bool, u64) + Sync,
    ) {
        let limits = self.limits;
        let board = self.board;
        let search = &search;
        let help = move || {
            let mut helper = Workers::new(limits, board, 1);
            search(&mut || helper.tick(), u64::MAX);
        };
        let helpers = if positions >= SHARED_TURN { self.threads - 1 } else { 0 };
        limits.helpers.run(std::iter::repeat_n(help, helpers), || {
            search(&mut || self.tick(), positions);
        });
    }
}
