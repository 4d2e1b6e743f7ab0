//! Plays known fours again, to see which of them a win needs.

use super::{Found, Search};
use crate::{
    board::Cell,
    strategy::{Continuation, Strategy},
};

impl Search<'_> {
    /// The attacker's moves along the main line of `strategy`, if it is a win by fours.
    pub fn fours_of(&self, mut strategy: Strategy) -> Option<Vec<Cell>> {
        let mut cells = vec![strategy.cell];
        while ![Continuation::UNSTOPPABLE, Continuation::FIVE].contains(&strategy.continuation) {
            // A pass is the last branch, and only a move that is no four has one.
            let last = self.store.branches(strategy.continuation).next_back()?;
            if last.reply == Cell::PASS || last.symmetry != Default::default() {
                return None;
            }
            strategy = self.store.main_branches(strategy.continuation).next()?.strategy;
            cells.push(strategy.cell);
        }
        Some(cells)
    }

    /// The win by fours, without those that can be left out.
    pub fn without_needless_fours(&mut self, strategy: Strategy) -> Found<Strategy> {
        let mut shorter = None;
        while let Some(cells) = self.fours_of(shorter.unwrap_or(strategy))
            && let Some(found) = self.leave_one_out(&cells)?
            && self.store.length(found) < self.store.length(shorter.unwrap_or(strategy))
        {
            shorter = Some(found);
        }
        Ok(shorter)
    }

    fn leave_one_out(&mut self, cells: &[Cell]) -> Found<Strategy> {
        let [first, rest @ ..] = cells else { return Ok(None) };
        if rest.is_empty() {
            return Ok(None);
        }
        match self.replay(rest)? {
            None => self.play_four(*first, |search| search.leave_one_out(rest)),
            found => Ok(found),
        }
    }

    /// Plays those of `cells` that still make a four, in their order.
    fn replay(&mut self, cells: &[Cell]) -> Found<Strategy> {
        let Some(at) = cells.iter().position(|&cell| self.is_forcing_four(cell)) else {
            return Ok(None);
        };
        self.play_four(cells[at], |search| search.replay(&cells[at + 1..]))
    }

    /// Whether the attacker may make a four on `cell`, which leaves the defender no five.
    pub fn is_forcing_four(&mut self, cell: Cell) -> bool {
        let attacker = self.attacker;
        let board = &mut self.thread.board;
        board.is_free(cell)
            && board.four_at(attacker, cell).is_some()
            && (!board.threatens_five(!attacker) || board.blocks(!attacker).any(|at| at == cell))
            && board.is_legal(attacker, cell)
    }

    fn play_four(
        &mut self,
        cell: Cell,
        next: impl FnMut(&mut Self) -> Found<Strategy>,
    ) -> Found<Strategy> {
        self.tick()?;
        if !self.is_forcing_four(cell) {
            return Ok(None);
        }
        let continuation = self.after(self.attacker, cell, |search| search.refute_blocks(next))?;
        Ok(continuation.map(|continuation| Strategy { cell, continuation }))
    }
}
