//! Leaves out the fours that a win does not need.

use super::replay::Round;
use crate::{
    board::{Blocks, Cell, share_a_window},
    search::{Found, Search, limits::Stop},
    strategy::Strategy,
};

impl Search<'_> {
    /// The win by fours, without those that can be left out. To leave some out may free others.
    pub fn without_needless_fours(&mut self, strategy: Strategy) -> Found<Strategy> {
        let mut rounds = std::mem::take(&mut self.thread.rounds);
        let shorter = self.thin_out(strategy, &mut rounds);
        self.thread.rounds = rounds;
        shorter
    }

    fn thin_out(&mut self, strategy: Strategy, rounds: &mut Vec<Round>) -> Found<Strategy> {
        if !self.read_rounds(strategy, rounds) {
            return Ok(None);
        }
        let count = rounds.len();
        let must_block = self.must_block();
        self.thread.board.simd.run_bitwise(
            #[inline(always)]
            |_| self.leave_out(rounds, must_block),
        )?;
        if rounds.len() == count {
            return Ok(None);
        }
        let shorter = self.replay([rounds, &[]], must_block, true)?;
        Ok(shorter.filter(|&shorter| self.store.length(shorter) < self.store.length(strategy)))
    }

    /// Takes out the needless fours, the last first, since only then is one that merely prepared it
    /// needless too.
    #[inline(always)]
    fn leave_out(&mut self, rounds: &mut Vec<Round>, at_start: Option<Blocks>) -> Result<(), Stop> {
        let attacker = self.attacker;
        let mut on_grid = 0;
        let mut done = Ok(());
        // Where the fours end that the block of the round in hand has forced, if nothing else needs them.
        let mut forced_end = None;
        for at in (0..rounds.len() - 1).rev() {
            for end in forced_end.take().into_iter().chain([at + 1]) {
                if rounds[end].builds_on(rounds[at]) {
                    continue;
                }
                let grid = &mut self.thread.board.grid;
                // In caro what is left must win after each of two blocks, so it is played from the start.
                let from = if grid.is_caro() { 0 } else { at };
                for round in &rounds[from.min(on_grid)..from.max(on_grid)] {
                    round.toggle(grid, attacker);
                }
                on_grid = from;
                let must_block = match rounds[..from].last() {
                    Some(before) => grid.with(!attacker, before.block, |grid| {
                        let star = grid.star(!attacker, before.block);
                        star.makes_four().then(|| star.blocks())
                    }),
                    None => at_start,
                };
                match self.replay([&rounds[from..at], &rounds[end..]], must_block, false) {
                    Ok(Some(_)) => {
                        rounds.drain(at..end);
                        forced_end = None;
                        break;
                    }
                    Ok(None) => forced_end = forced_end.or(must_block.map(|_| end)),
                    // The stones before it must still come off.
                    Err(stop) => done = Err(stop),
                }
            }
        }
        for round in &rounds[..on_grid] {
            round.toggle(&mut self.thread.board.grid, attacker);
        }
        done
    }
}

impl Round {
    /// Whether its four lies in one window with its block and the `earlier` four. Then it nearly
    /// always needs that one.
    #[inline(always)]
    fn builds_on(self, earlier: Self) -> bool {
        let gap = if self.block == Cell::PASS { earlier.four } else { self.block };
        share_a_window(self.four, [gap, earlier.four])
    }
}
