//! Leaves out the fours that a win does not need.

use super::replay::Round;
use crate::{
    board::Blocks,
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
        let last = rounds.len() - 1;
        // In caro what is left must win after each of two blocks, so it is played from the start.
        let played = if self.thread.board.is_caro() { 0 } else { last };
        let grid = &mut self.thread.board.grid;
        rounds[..played].iter().for_each(|round| round.toggle(grid, attacker));
        let mut done = Ok(());
        // Where the fours end that the block of the round in hand has forced, if nothing else needs them.
        let mut forced_end = None;
        for at in (0..last).rev() {
            let from = at.min(played);
            if at < played {
                rounds[at].toggle(&mut self.thread.board.grid, attacker);
            }
            for end in forced_end.take().into_iter().chain([at + 1]) {
                // Mostly the next four is none without this one.
                let grid = &mut self.thread.board.grid;
                if at < played && !grid.star(attacker, rounds[end].four).makes_four() {
                    continue;
                }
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
        done
    }
}
