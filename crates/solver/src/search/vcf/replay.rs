//! Plays known fours again, to see whether they still win.

use goren_rules::Color;

use crate::{
    board::{Blocks, Cell, Grid},
    search::{Found, Search, limits::Stop},
    strategy::{Branch, Continuation, Strategy},
};

/// Some fours to play in order: those of the first slice, and then those of the second.
type Order<'c> = [&'c [Round]; 2];

/// A four, with the block that it had. The last of a win has a pass.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Round {
    pub four: Cell,
    pub block: Cell,
}

impl Round {
    pub fn last(four: Cell) -> Self {
        Self { four, block: Cell::PASS }
    }

    /// Plays it on `grid`, or takes it back.
    #[inline(always)]
    pub fn toggle(self, grid: &mut Grid, attacker: Color) {
        grid.toggle(attacker, self.four);
        grid.toggle(!attacker, self.block);
    }
}

impl Search<'_> {
    /// Fills `rounds` with the main line of `strategy`, and says whether that is a win by fours.
    pub(super) fn read_rounds(&self, mut strategy: Strategy, rounds: &mut Vec<Round>) -> bool {
        rounds.clear();
        while ![Continuation::UNSTOPPABLE, Continuation::FIVE].contains(&strategy.continuation) {
            // A pass is the last branch, and only a move that is no four has one.
            let last = self.store.branches(strategy.continuation).next_back();
            let is_four = last.is_some_and(|last| {
                last.reply != Cell::PASS && last.symmetry == Default::default()
            });
            let main = self.store.main_branch(strategy.continuation, |_| is_four);
            let Some(main) = main else { return false };
            rounds.push(Round { four: strategy.cell, block: main.reply });
            strategy = main.strategy;
        }
        rounds.push(Round::last(strategy.cell));
        true
    }

    /// Whether the attacker, who has no five to play, wins by these fours in their order.
    #[inline(always)]
    pub(super) fn wins_by(
        &mut self,
        rounds: &[Round],
        must_block: Option<Blocks>,
    ) -> Result<bool, Stop> {
        Ok(match rounds {
            [] => false,
            [only] => self.is_unstoppable(only.four, must_block),
            _ => self.replay([rounds, &[]], must_block, false)?.is_some(),
        })
    }

    /// Whether the attacker wins in three by a four on `cell`.
    #[inline(always)]
    pub(super) fn is_unstoppable(&mut self, cell: Cell, must_block: Option<Blocks>) -> bool {
        self.blocks_of_four(cell, must_block).is_some_and(|blocks| blocks.is_empty())
    }

    /// Whether the attacker may make a four on `cell`, which leaves the defender no five.
    #[cfg(feature = "puzzle")]
    pub fn is_forcing_four(&mut self, cell: Cell) -> bool {
        self.blocks_of_four(cell, self.must_block()).is_some()
    }

    /// What stops the defender's five on the board, if it threatens one.
    #[inline(always)]
    pub(super) fn must_block(&self) -> Option<Blocks> {
        let board = &self.thread.board;
        board.threatens_five(!self.attacker).then(|| board.blocks(!self.attacker))
    }

    /// The win by the fours of `line`, or by the first of them. Unless it `is_kept` in the store,
    /// only its first move is right.
    #[inline(always)]
    pub(super) fn replay(
        &mut self,
        line: Order<'_>,
        must_block: Option<Blocks>,
        is_kept: bool,
    ) -> Found<Strategy> {
        self.thread.board.simd.run_bitwise(
            #[inline(always)]
            move |_| self.replay_first(line, must_block, is_kept),
        )
    }

    #[inline(always)]
    fn replay_first(
        &mut self,
        line: Order<'_>,
        must_block: Option<Blocks>,
        is_kept: bool,
    ) -> Found<Strategy> {
        let (cell, rest) = match line {
            [[round, first @ ..], second] => (round.four, [first, second]),
            [[], [round, second @ ..]] => (round.four, [second, &[]]),
            [[], []] => return Ok(None),
        };
        let Some(blocks) = self.blocks_of_four(cell, must_block) else { return Ok(None) };
        self.tick()?;
        let unused = Branch::new(Cell::PASS, Strategy::against_any_reply(Continuation::FIVE));
        let mut branches = [unused; 2];
        let mut count = 0;
        for block in blocks {
            let found = self.after_round(cell, block, |search, must_block| {
                search.replay(rest, must_block, is_kept)
            });
            let Some(strategy) = found? else { return Ok(None) };
            branches[count] = Branch::new(block, strategy);
            count += 1;
        }
        let continuation = if is_kept {
            self.store.add(&mut branches[..count])?
        } else {
            Continuation::UNSTOPPABLE
        };
        Ok(Some(Strategy { cell, continuation }))
    }

    /// The legal blocks of the attacker's four on `cell`, if that is legal and leaves the defender no five.
    #[inline(always)]
    fn blocks_of_four(&mut self, cell: Cell, must_block: Option<Blocks>) -> Option<Blocks> {
        let attacker = self.attacker;
        let grid = &mut self.thread.board.grid;
        if must_block.is_some_and(|blocks| !blocks.contains(cell)) || !grid.is_free(cell) {
            return None;
        }
        let star = grid.star(attacker, cell);
        if !star.makes_four() || !grid.is_legal(attacker, &star) {
            return None;
        }
        let blocks = star.blocks();
        let block = blocks.first();
        let is_trap = grid.has_fouls(!attacker)
            && !blocks.is_empty()
            && grid.may_block_be_foul(&star, block)
            && grid.with(attacker, cell, |grid| grid.is_foul(block));
        Some(if is_trap { Blocks::NONE } else { blocks })
    }

    /// Runs `next` with a four and its block on the grid, and tells it what the block threatens.
    #[inline(always)]
    fn after_round<T>(
        &mut self,
        four: Cell,
        block: Cell,
        next: impl FnOnce(&mut Self, Option<Blocks>) -> T,
    ) -> T {
        let attacker = self.attacker;
        let grid = &mut self.thread.board.grid;
        grid.toggle(attacker, four);
        let star = grid.star(!attacker, block);
        grid.toggle(!attacker, block);
        let found = next(self, star.makes_four().then(|| star.blocks()));
        Round { four, block }.toggle(&mut self.thread.board.grid, attacker);
        found
    }
}
