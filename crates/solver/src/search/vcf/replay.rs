//! Plays known fours again: to see whether they still win, and which of them a win needs.

use goren_rules::Color;

use crate::{
    board::{Blocks, Cell, Grid, share_a_window},
    search::{Found, Search, limits::Stop},
    strategy::{Branch, Continuation, Strategy},
};

/// Some fours to play in order: those of the first slice, and then those of the second.
type Order<'c> = [&'c [Round]; 2];

/// A four, with the block that it had. The last of a win has a pass.
#[derive(Clone, Copy, Debug)]
pub(super) struct Round {
    four: Cell,
    block: Cell,
}

impl Round {
    pub(super) fn last(four: Cell) -> Self {
        Self { four, block: Cell::PASS }
    }

    #[inline(always)]
    fn toggle(self, grid: &mut Grid, attacker: Color) {
        grid.toggle(attacker, self.four);
        grid.toggle(!attacker, self.block);
    }

    /// Whether the `last` four would be no win without this round. `at_end` is the grid just before it.
    #[inline(always)]
    fn is_needed_by(self, last: Self, at_end: &mut Grid, attacker: Color) -> bool {
        self.toggle(at_end, attacker);
        let blocks = at_end.blocks_of_four(attacker, last.four);
        self.toggle(at_end, attacker);
        blocks.is_none_or(|blocks| !blocks.is_empty())
    }
}

/// Whether a `later` four seems to use the stone of `round`, so that no replay need try without it.
#[inline(always)]
fn is_built_on(round: Round, later: &[Round]) -> bool {
    match later {
        // Its gaps are not known.
        [last] => share_a_window(last.four, [round.four; 2]),
        _ => later.iter().any(|next| share_a_window(next.four, [next.block, round.four])),
    }
}

impl Search<'_> {
    /// Fills `rounds` with the main line of `strategy`, and says whether that is a win by fours.
    pub(super) fn read_rounds(&self, mut strategy: Strategy, rounds: &mut Vec<Round>) -> bool {
        rounds.clear();
        rounds.reserve(self.store.length(strategy) as usize / 2 + 1);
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

    /// The win by fours, without those that can be left out. To leave some out may free others.
    pub fn without_needless_fours(&mut self, strategy: Strategy) -> Found<Strategy> {
        let mut rounds = Vec::new();
        if !self.read_rounds(strategy, &mut rounds) {
            return Ok(None);
        }
        let count = rounds.len();
        if (1..count).all(|next| is_built_on(rounds[next - 1], &rounds[next..])) {
            return Ok(None);
        }
        let must_block = self.must_block();
        self.thread.board.simd.run(
            #[inline(always)]
            |_| self.leave_out(&mut rounds, must_block),
        )?;
        if rounds.len() == count {
            return Ok(None);
        }
        let shorter = self.replay([&rounds, &[]], must_block, true)?;
        Ok(shorter.filter(|&shorter| self.store.length(shorter) < self.store.length(strategy)))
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
    fn must_block(&self) -> Option<Blocks> {
        let board = &self.thread.board;
        board.threatens_five(!self.attacker).then(|| board.blocks(!self.attacker))
    }

    /// Takes out the needless fours, the last first, since only then is one that merely prepared it
    /// needless too.
    #[inline(always)]
    fn leave_out(&mut self, rounds: &mut Vec<Round>, at_start: Option<Blocks>) -> Result<(), Stop> {
        let attacker = self.attacker;
        let last = rounds.len() - 1;
        // In caro what is left must win after each of two blocks, so it is played from the start.
        let played = if self.thread.board.is_caro() { 0 } else { last };
        let grid = &mut self.thread.board.grid;
        rounds[..played].iter().for_each(|round| round.toggle(grid, attacker));
        let mut at_end = grid.clone();
        let last_round = rounds[last];
        let mut done = Ok(());
        // Where the fours end that the block of the round in hand has forced, if nothing else needs them.
        let mut forced_end = None;
        for at in (0..last).rev() {
            let from = at.min(played);
            if at < played {
                rounds[at].toggle(&mut self.thread.board.grid, attacker);
            }
            for end in forced_end.take().into_iter().chain([at + 1]) {
                if is_built_on(rounds[at], &rounds[end..])
                    || at < played && rounds[at].is_needed_by(last_round, &mut at_end, attacker)
                {
                    continue;
                }
                let grid = &mut self.thread.board.grid;
                let must_block = match rounds[..from].last() {
                    Some(before) => grid.with(!attacker, before.block, |grid| {
                        let star = grid.star(!attacker, before.block);
                        star.makes_four().then(|| star.blocks())
                    }),
                    None => at_start,
                };
                match self.replay([&rounds[from..at], &rounds[end..]], must_block, false) {
                    Ok(Some(_)) => {
                        rounds.drain(at..end).for_each(|round| round.toggle(&mut at_end, attacker));
                        forced_end = None;
                        break;
                    }
                    Ok(None) => forced_end = forced_end.or(must_block.map(|_| end)),
                    // The stones before it must still come off.
                    Err(stop) => done = Err(stop),
                }
            }
        }
        done
    }

    /// The win by the fours of `line`, or by the first of them. Unless it `is_kept` in the store,
    /// only its first move is right.
    #[inline(always)]
    fn replay(
        &mut self,
        line: Order<'_>,
        must_block: Option<Blocks>,
        is_kept: bool,
    ) -> Found<Strategy> {
        self.thread.board.simd.run(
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

    /// Those of the attacker's four on `cell`, if that is legal and leaves the defender no five.
    #[inline(always)]
    fn blocks_of_four(&mut self, cell: Cell, must_block: Option<Blocks>) -> Option<Blocks> {
        if must_block.is_some_and(|blocks| !blocks.contains(cell)) {
            return None;
        }
        self.thread.board.grid.blocks_of_four(self.attacker, cell)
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
        let grid = &mut self.thread.board.grid;
        grid.toggle(!attacker, block);
        grid.toggle(attacker, four);
        found
    }
}
