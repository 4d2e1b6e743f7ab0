//! The three searches, and what one thread needs for any of them.

#[cfg(feature = "puzzle")]
mod counted;
mod counter_moves;
pub(crate) mod dead_ends;
mod exact;
pub(crate) mod helpers;
mod history;
pub(crate) mod limits;
mod makes;
pub(crate) mod proof;
pub(crate) mod reporter;
mod spare_fours;
pub(crate) mod steering;
mod thread_data;
pub(crate) mod tuning;
mod vcf;

use goren_rules::Color;

#[cfg(feature = "puzzle")]
pub(crate) use self::counted::Count;
use self::limits::{NodeCounter, Stop};
pub(crate) use self::{
    thread_data::ThreadData,
    vcf::{Fours, Line, VcfOrThreats},
};
use crate::{
    board::{Cell, CellSet},
    options::Mode,
    strategy::{Branch, Continuation, Store, Strategy, zone::zone},
    support::hash::mix,
};

/// A proof, none (proved, if the search was a complete one), or a stop.
pub(crate) type Found<T> = Result<Option<T>, Stop>;

/// Every search leaves the board as it found it, also when it stops.
pub(crate) struct Search<'a> {
    pub thread: &'a mut ThreadData,
    pub store: &'a Store,
    pub counter: NodeCounter<'a>,
    pub attacker: Color,
    pub mode: Mode,
}

/// Keeps apart the keys of different questions about the same stones. Each search has two kinds.
pub(crate) const fn salt(attacker: Color, mode: Mode, second_kind: bool) -> u64 {
    mix(4096 + attacker as u64 + 2 * second_kind as u64 + 4 * mode as u64)
}

impl Search<'_> {
    /// Runs `search` with a stone of `color` on `cell`, or as things stand for a pass.
    #[inline(always)]
    pub fn after<T>(&mut self, color: Color, cell: Cell, search: impl FnOnce(&mut Self) -> T) -> T {
        if cell != Cell::PASS {
            self.thread.board.play(color, cell);
        }
        let found = search(self);
        if cell != Cell::PASS {
            self.thread.board.undo();
        }
        found
    }

    /// Runs `search` with the roles of the two sides exchanged.
    #[inline(always)]
    pub fn with_sides_exchanged<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        self.attacker = !self.attacker;
        let found = search(self);
        self.attacker = !self.attacker;
        found
    }

    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Stop> {
        self.counter.tick(&self.thread.board)
    }

    /// The free cells on which a reply is not already answered by `strategy`, which wins after a pass.
    pub fn zone(&mut self, strategy: Strategy) -> Result<CellSet, Stop> {
        let board = &mut self.thread.board;
        let counter = &mut self.counter;
        zone(board, self.store, self.attacker, strategy, |board| counter.tick(board))
    }

    /// The attacker's win in one.
    pub fn five(&self) -> Option<Strategy> {
        let board = &self.thread.board;
        let cell =
            board.threatens_five(self.attacker).then(|| board.fives(self.attacker).min())??;
        Some(Strategy { cell, continuation: Continuation::FIVE })
    }

    /// With the defender to move against a four and no five of its own: refutes each legal
    /// block by `attack`.
    #[inline(always)]
    pub fn refute_blocks(
        &mut self,
        mut attack: impl FnMut(&mut Self) -> Found<Strategy>,
    ) -> Found<Continuation> {
        let defender = !self.attacker;
        let unused = Branch::new(
            Cell::PASS,
            Strategy { cell: Cell::PASS, continuation: Continuation::FIVE },
        );
        let mut branches = [unused; 2];
        let mut count = 0;
        for block in self.thread.board.blocks(self.attacker) {
            if self.thread.board.is_legal(defender, block) {
                let Some(strategy) = self.after(defender, block, &mut attack)? else {
                    return Ok(None);
                };
                branches[count] = Branch::new(block, strategy);
                count += 1;
            }
        }
        Ok(Some(self.store.add(&mut branches[..count])?))
    }
}
