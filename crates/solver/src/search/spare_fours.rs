//! Puts the defender's spare fours back into a win that was found without them.
//!
//! Each spare four triples a proof: it may be unplayed, or played from either end. But if the win
//! never comes near them, each is only blocked and the win goes on as before. So every position
//! with a threat becomes a chain, with a link for each number of fours that are left. A link lists
//! them all, since a reply on a taken point does no harm.

use std::collections::{HashMap, HashSet};

use goren_rules::Color;

use super::{Search, limits::Stop};
use crate::{
    board::{Cell, CellSet, Key, SpareFour, add_star},
    strategy::{Branch, Continuation, Strategy},
};

impl Search<'_> {
    /// The cells on which a stone of either side might change some line of `strategy`. It must
    /// have threats alone, and no mirror images.
    pub fn surroundings(
        &mut self,
        strategy: Strategy,
        left_out: &CellSet,
    ) -> Result<CellSet, Stop> {
        let mut walk = Walk { near: CellSet::default(), left_out: *left_out, seen: HashSet::new() };
        walk.attack(self, strategy)?;
        Ok(walk.near)
    }

    /// None of `fours` may lie in the [`surroundings`](Self::surroundings) of `strategy`.
    pub fn with_spare_fours(
        &self,
        strategy: Strategy,
        fours: &[SpareFour],
    ) -> Result<Strategy, Stop> {
        let continuation =
            self.link(strategy.continuation, fours, fours.len(), &mut HashMap::new())?;
        Ok(Strategy { continuation, ..strategy })
    }

    fn link(
        &self,
        continuation: Continuation,
        fours: &[SpareFour],
        left: usize,
        made: &mut HashMap<(Continuation, usize), Continuation>,
    ) -> Result<Continuation, Stop> {
        if left == 0 || self.store.branches(continuation).next().is_none() {
            return Ok(continuation);
        }
        if let Some(&known) = made.get(&(continuation, left)) {
            return Ok(known);
        }
        let mut branches: Vec<Branch> = self.store.branches(continuation).collect();
        let is_threat = branches.iter().any(|branch| branch.reply == Cell::PASS);
        for branch in branches.iter_mut().filter(|branch| branch.reply != Cell::PASS) {
            let next = &mut branch.strategy.continuation;
            *next = self.link(*next, fours, left, made)?;
        }
        if is_threat {
            let next = self.link(continuation, fours, left - 1, made)?;
            for (reply, cell) in fours.iter().flat_map(|&[one, other]| [(one, other), (other, one)])
            {
                branches.push(Branch::new(reply, Strategy { cell, continuation: next }));
            }
        }
        let link = self.store.add(&mut branches)?;
        made.insert((continuation, left), link);
        Ok(link)
    }
}

/// Gathers the star of every move that is played or judged.
struct Walk {
    near: CellSet,
    left_out: CellSet,
    seen: HashSet<(Key, Continuation)>,
}

impl Walk {
    fn add(&mut self, search: &mut Search<'_>, cell: Cell) {
        let board = &mut search.thread.board;
        add_star(&mut self.near, cell);
        if board.has_fouls(Color::Black) && board.grid.has_apparent_double_three(cell) {
            board.grid.add_extension_stars(cell, &mut self.near);
        }
    }

    fn attack(&mut self, search: &mut Search<'_>, strategy: Strategy) -> Result<(), Stop> {
        search.tick()?;
        if strategy.cell != Cell::PASS {
            self.add(search, strategy.cell);
        }
        search.after(search.attacker, strategy.cell, |search| {
            self.defend(search, strategy.continuation)
        })
    }

    fn defend(&mut self, search: &mut Search<'_>, continuation: Continuation) -> Result<(), Stop> {
        let store = search.store;
        let board = &search.thread.board;
        if !self.seen.insert((board.key(), continuation)) {
            return Ok(());
        }
        if store.is_abridged(continuation) {
            self.near = CellSet::ALL;
        }
        let fives: CellSet =
            board.fives(search.attacker).chain(board.blocks(search.attacker)).collect();
        let zone = match store.branches(continuation).find(|branch| branch.reply == Cell::PASS) {
            Some(pass) => search.zone(pass.strategy)? - self.left_out,
            None => CellSet::default(),
        };
        (fives | zone).iter().for_each(|reply| self.add(search, reply));
        for branch in store.branches(continuation) {
            search.after(!search.attacker, branch.reply, |search| {
                self.attack(search, branch.strategy)
            })?;
        }
        Ok(())
    }
}
