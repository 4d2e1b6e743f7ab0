//! The exact search: is there a win within so many plies?
//!
//! Every strategy that it returns is the quickest for its position, at each of its nodes, so the
//! longest branch is the most stubborn defence.

mod moves;

use super::{
    Found, Fours, Search,
    dead_ends::ANY_LENGTH,
    limits::Stop,
    salt,
    tuning::exact::{FOURS_FIRST, THREES_FIRST},
};
use crate::{
    board::{Cell, CellSet},
    options::Mode,
    strategy::{Branch, Continuation, Strategy},
};

impl Search<'_> {
    /// The attacker's quickest win, if it takes at most `plies`.
    pub fn attack(&mut self, plies: u32) -> Found<Strategy> {
        if self.mode == Mode::Vcf {
            return self.vcf(Fours::Every, plies);
        }
        // Up to three plies every win is by fours.
        if let Some(strategy) = self.five_or_unstoppable(plies)? {
            return Ok(Some(strategy));
        }
        if plies < 5 {
            return Ok(None);
        }
        let key = self.thread.board.key() ^ salt(self.attacker, self.mode, true);
        let most = plies.min(2 * self.thread.board.free_count() as u32);
        for length in (self.thread.dead_ends.get(key).max(3) + 2..=most).step_by(2) {
            let moves = self.attacking_moves(length)?;
            // Fours and threes are the likely winners.
            let forcing =
                if length > 5 { self.thread.board.reach(self.attacker, 2) } else { moves };
            for group in [moves & forcing, moves - forcing] {
                for cell in group.iter() {
                    if let Some(continuation) = self.try_move(cell, length)? {
                        return Ok(Some(Strategy { cell, continuation }));
                    }
                }
            }
            self.thread.dead_ends.set(key, length);
        }
        Ok(None)
    }

    /// Whether the attacker's move on the free `cell` is legal and wins within `plies`.
    pub fn try_move(&mut self, cell: Cell, plies: u32) -> Found<Continuation> {
        let board = &mut self.thread.board;
        if board.threatens_five(self.attacker)
            && board.fives(self.attacker).any(|five| five == cell)
        {
            return Ok(Some(Continuation::FIVE));
        }
        if plies < 3 || !board.is_legal(self.attacker, cell) {
            return Ok(None);
        }
        let left = if plies >= ANY_LENGTH { plies + 1 } else { plies - 1 };
        self.after(self.attacker, cell, |search| search.defend(left))
    }

    /// With the defender to move: how the attacker wins within `plies`, whatever the reply.
    pub fn defend(&mut self, plies: u32) -> Found<Continuation> {
        self.tick()?;
        let defender = !self.attacker;
        if plies < 2 || self.thread.board.threatens_five(defender) {
            return Ok(None);
        }
        if self.thread.board.threatens_five(self.attacker) {
            return self.refute_blocks(|search| search.attack(plies - 1));
        }
        if self.mode == Mode::Vcf || plies < 4 {
            return Ok(None);
        }
        if self.mode == Mode::Vct && self.vcf(Fours::Every, ANY_LENGTH)?.is_none() {
            return Ok(None);
        }
        let mut branches = Vec::new();
        if plies >= FOURS_FIRST && !self.refute_forcing_replies(plies, &mut branches)? {
            return Ok(None);
        }
        let Some(mut pass) = self.attack(plies - 1)? else { return Ok(None) };
        // A zone keeps a strategy winning, but only a VCF is sure to stay within the mode as well.
        let mut zone_holds = self.mode == Mode::Full;
        if !zone_holds && let Some(by_fours) = self.vcf(Fours::Every, self.store.length(pass))? {
            pass = by_fours;
            zone_holds = true;
        }

        // Taking the point of the threat is the reply most likely to hold.
        let tried: CellSet = branches.iter().map(|branch| branch.reply).collect();
        let point = CellSet::from_iter([pass.cell]) - tried;
        if !self.refute_replies(&point, plies, &mut branches)? {
            return Ok(None);
        }
        let replies = if zone_holds { self.zone(pass)? } else { self.thread.board.free() };
        if !self.refute_replies(&(replies - tried - point), plies, &mut branches)? {
            return Ok(None);
        }
        branches.push(Branch::new(Cell::PASS, pass));
        Ok(Some(self.store.add(&mut branches)?))
    }

    /// A four or a three leaves the attacker few moves, so it is shown to hold far sooner than a
    /// pass is. Threes that also get in the attacker's way are the likelier to hold.
    fn refute_forcing_replies(
        &mut self,
        plies: u32,
        branches: &mut Vec<Branch>,
    ) -> Result<bool, Stop> {
        let fours = self.thread.board.four_cells(!self.attacker);
        if !self.refute_replies(&fours, plies, branches)? {
            return Ok(false);
        }
        if plies < THREES_FIRST {
            return Ok(true);
        }
        let threes = self.thread.board.forks(!self.attacker).forcing - fours;
        let in_the_way = threes & self.thread.board.reach(self.attacker, 2);
        Ok(self.refute_replies(&in_the_way, plies, branches)?
            && self.refute_replies(&(threes - in_the_way), plies, branches)?)
    }

    /// Whether the attacker wins after each of the legal `replies`.
    fn refute_replies(
        &mut self,
        replies: &CellSet,
        plies: u32,
        branches: &mut Vec<Branch>,
    ) -> Result<bool, Stop> {
        for reply in replies.iter() {
            if self.thread.board.is_legal(!self.attacker, reply) {
                let found = self.after(!self.attacker, reply, |search| search.attack(plies - 1))?;
                let Some(strategy) = found else { return Ok(false) };
                branches.push(Branch::new(reply, strategy));
            }
        }
        Ok(true)
    }
}
