//! The search for a VCF, depth first.
//!
//! It plays on the board's grid alone, a four and its block at a time. Only the first position's
//! threes are read from the board. Every later one is made by a four of the line, whose star shows
//! it. Most wins are one chain, so the threes that are left over from earlier positions are looked
//! at only when the new ones have failed.

use std::ops::Range;

use goren_rules::Color;

use super::{
    Four, Fours, Round,
    listing::{BARREN, FRUITFUL},
};
use crate::{
    board::{Blocks, Cell, CellSet, Grid, Key, cells_on, spot_of, stone_key},
    search::{
        Found, Search, ThreadData,
        dead_ends::ANY_LENGTH,
        limits::NodeCounter,
        tuning::vcf::{
            NODES_BEFORE_RULING_OUT, QUICK_FOURS, QUICK_JUMPS, RULING_OUT_BACK_OFF, USEFUL_FOURS,
        },
    },
    strategy::{Branch, Continuation, Store, Strategy},
    support::simd::Simd,
};

/// The plies of a four and its block.
const ROUND: u32 = 2;

/// A position with the attacker to move, who has no five.
#[derive(Clone, Copy)]
struct Turn {
    /// Salted, for the table of dead ends.
    key: Key,
    /// From here on, the thread's stack holds all the attacker's threes.
    earlier: usize,
    /// From here on, they are new since its last free move.
    new: usize,
    /// If the defender threatens five, what stops it.
    must_block: Option<Blocks>,
    /// The block that led here, or a pass.
    last: Cell,
    plies: u32,
    /// How many more fours of the line need not build on the one before.
    jumps: u32,
}

/// What is kept while the fours of one turn are tried.
struct Progress {
    /// The place of the next in the thread's stack.
    next: usize,
    /// The search's nodes at the start, until the dependencies have been looked at.
    entered_at: Option<u64>,
    /// The threes that are not listed yet.
    left_overs: Range<usize>,
    /// As in [`Turn`], for the next turn.
    earlier: usize,
    jumps: u32,
}

pub(super) struct VcfSearch<'s, 'a> {
    pub thread: &'s mut ThreadData,
    counter: &'s mut NodeCounter<'a>,
    store: &'a Store,
    pub attacker: Color,
    pub fours: Fours,
    /// How many more fours may be tried.
    fours_left: u64,
    salt: u64,
    /// Counts the lines that were cut for length. A dead end without any is dead for good.
    cuts: u64,
    /// The positions searched so far.
    nodes: u64,
    /// The nodes spent in vain below a position after which its dependencies are looked at.
    nodes_before_ruling_out: u64,
    /// If wanted, the cells on which one more attacking stone could change the outcome.
    pub threats: Option<&'s mut CellSet>,
    /// If given, no other four is played, but for one that cannot be stopped.
    pub allowed: Option<&'s CellSet>,
}

fn unstoppable(cell: Cell) -> Found<Strategy> {
    Ok(Some(Strategy { cell, continuation: Continuation::UNSTOPPABLE }))
}

impl<'s, 'a> VcfSearch<'s, 'a> {
    #[inline(always)]
    pub fn new(search: &'s mut Search<'a>, fours: Fours, salt: u64) -> Self {
        let fours_left = match fours {
            Fours::Quick => QUICK_FOURS.into(),
            Fours::Useful => USEFUL_FOURS.into(),
            Fours::Every => u64::MAX,
        };
        Self {
            thread: search.thread,
            counter: &mut search.counter,
            store: search.store,
            attacker: search.attacker,
            fours,
            fours_left,
            salt,
            cuts: 0,
            nodes: 0,
            nodes_before_ruling_out: NODES_BEFORE_RULING_OUT.into(),
            threats: None,
            allowed: None,
        }
    }

    /// A win of at most `plies` from the position on the board.
    pub fn run(&mut self, plies: u32) -> Found<Strategy> {
        let attacker = self.attacker;
        let board = &self.thread.board;
        if board.threatens_five(attacker) {
            let five = board.fives(attacker).min().filter(|_| plies >= 1);
            return Ok(five.map(|cell| Strategy { cell, continuation: Continuation::FIVE }));
        }
        let must_block = board.threatens_five(!attacker).then(|| board.blocks(!attacker));
        if let (Some(threats), Some(_)) = (&mut self.threats, must_block) {
            board.add_five_zone(!attacker, threats);
        }
        let key = board.key();
        let ThreadData { board, threes, .. } = &mut *self.thread;
        threes.clear();
        board.simd.run_bitwise(
            #[inline(always)]
            |_| board.threes(attacker, threes),
        );
        self.run_on_threes(key, must_block, plies)
    }

    /// The same from the position of `key`, which is on the grid. The thread's stack holds its threes.
    #[inline(always)]
    pub fn run_on_threes(
        &mut self,
        key: Key,
        must_block: Option<Blocks>,
        plies: u32,
    ) -> Found<Strategy> {
        let jumps = if self.fours == Fours::Quick { QUICK_JUMPS } else { u32::MAX };
        let turn = Turn {
            key: key ^ self.salt,
            earlier: 0,
            new: 0,
            must_block,
            last: Cell::PASS,
            plies,
            jumps,
        };
        if plies < 3 || self.is_dead_end(turn.key, plies) {
            return Ok(None);
        }
        if self.fours == Fours::Useful {
            self.thread.wishes.clear();
        }
        self.search(self.thread.board.simd, &turn)
    }

    #[inline(always)]
    fn grid(&mut self) -> &mut Grid {
        &mut self.thread.board.grid
    }

    #[inline(always)]
    fn search(&mut self, simd: Simd, turn: &Turn) -> Found<Strategy> {
        simd.run_bitwise(
            #[inline(always)]
            move |simd| {
                self.counter.tick(&self.thread.board)?;
                self.nodes += 1;
                let first = self.thread.fours[FRUITFUL].len();
                let first_barren = self.thread.fours[BARREN].len();
                let cuts = self.cuts;
                let found = self.list_and_try(simd, turn);
                self.thread.fours[FRUITFUL].truncate(first);
                self.thread.fours[BARREN].truncate(first_barren);
                if self.fours != Fours::Quick && matches!(found, Ok(None)) {
                    let too_few = if self.cuts == cuts { ANY_LENGTH } else { turn.plies };
                    self.thread.dead_ends.set(turn.key, too_few);
                }
                found
            },
        )
    }

    #[inline(always)]
    fn is_dead_end(&mut self, key: Key, plies: u32) -> bool {
        self.fours != Fours::Quick && {
            let known = self.thread.dead_ends.get(key);
            self.cuts += u64::from(known >= plies && known != ANY_LENGTH);
            known >= plies.min(ANY_LENGTH)
        }
    }

    /// Tries the fours of the new threes, then those of the left-overs, and last the barren ones of both.
    #[inline(always)]
    fn list_and_try(&mut self, simd: Simd, turn: &Turn) -> Found<Strategy> {
        let cuts = self.cuts;
        let is_forced = turn.must_block.is_some();
        let has_left_overs = turn.jumps > 0 && !is_forced;
        let first_barren = self.thread.fours[BARREN].len();
        let mut progress = Progress {
            next: self.thread.fours[FRUITFUL].len(),
            entered_at: Some(self.nodes),
            left_overs: if has_left_overs { turn.earlier..turn.new } else { 0..0 },
            earlier: turn.earlier,
            jumps: turn.jumps,
        };
        let mut to_list = match turn.must_block {
            Some(_) => turn.earlier..self.thread.threes.len(),
            None => turn.new..self.thread.threes.len(),
        };
        loop {
            if let Some(cell) = self.list(simd, to_list, turn.must_block, progress.next) {
                return unstoppable(cell);
            }
            while let Some(&four) = self.thread.fours[FRUITFUL].get(progress.next) {
                if turn.plies < 3 + ROUND || self.fours_left == 0 {
                    self.cuts += 1;
                    break;
                }
                progress.next += 1;
                if !self.may_play(&four) {
                    continue;
                }
                let is_long = |nodes: &mut u64| self.nodes - *nodes >= self.nodes_before_ruling_out;
                if progress.entered_at.take_if(is_long).is_some()
                    && self.rules_out(progress.earlier)
                {
                    self.cuts = cuts;
                    return Ok(None);
                }
                if let Some(continuation) = self.try_four(simd, turn, &progress, &four)? {
                    // The chain may have passed over a quicker win.
                    if let Some(cell) = self.new_trap(simd, progress.left_overs, turn.last) {
                        return unstoppable(cell);
                    }
                    return Ok(Some(Strategy { cell: four.cell, continuation }));
                }
                if self.fours == Fours::Useful {
                    self.wish_for_no_counter_four(&four);
                    self.wish_for_a_foul(&four);
                }
            }
            to_list = if !progress.left_overs.is_empty() {
                self.keep_live_threes(turn, &mut progress)
            } else if self.fours != Fours::Quick && self.thread.fours[BARREN].len() > first_barren {
                simd.run_apart(
                    #[inline(always)]
                    |_| self.list_barren(first_barren, progress.earlier),
                );
                0..0
            } else {
                return Ok(None);
            };
        }
    }

    /// Stacks the turn's threes anew, without those that are used up, so that later turns need not
    /// pass over them. Returns where the left-overs are now, the latest first.
    #[inline(always)]
    fn keep_live_threes(&mut self, turn: &Turn, progress: &mut Progress) -> Range<usize> {
        let ThreadData { board, threes, .. } = &mut *self.thread;
        let first = threes.len();
        for at in std::mem::take(&mut progress.left_overs).rev() {
            let three = threes[at];
            // Whether it is used up cannot be foreseen, so no branch asks.
            threes.push(three);
            threes.truncate(threes.len() - usize::from(!board.grid.has_free(&three)));
        }
        let left_overs = first..threes.len();
        for at in turn.new..first {
            threes.push(threes[at]);
        }
        progress.earlier = first;
        progress.jumps -= 1;
        left_overs
    }

    /// Plays `four` and refutes each of its blocks.
    #[inline(always)]
    fn try_four(
        &mut self,
        simd: Simd,
        turn: &Turn,
        progress: &Progress,
        four: &Four,
    ) -> Found<Continuation> {
        self.fours_left -= 1;
        if let Some(threats) = &mut self.threats {
            let (grid, attacker, cell) = (&self.thread.board.grid, self.attacker, four.cell);
            simd.run_apart(
                #[inline(always)]
                move |_| {
                    let star = grid.star(attacker, cell);
                    cells_on(cell, star.gaps(star.windows(1))).for_each(|gap| threats.insert(gap));
                },
            );
        }
        let mut next = Turn {
            key: turn.key,
            earlier: progress.earlier,
            new: if turn.must_block.is_some() { turn.new } else { self.thread.threes.len() },
            must_block: None,
            last: four.blocks.first(),
            plies: if turn.plies >= ANY_LENGTH { turn.plies } else { turn.plies - ROUND },
            jumps: progress.jumps,
        };
        let block = four.blocks.first();
        let Some(strategy) = self.refute(simd, turn.key, four, block, &mut next)? else {
            return Ok(None);
        };
        let branch = Branch::new(block, strategy);
        if four.blocks.only().is_none() {
            return self.refute_second_block(turn.key, four, branch, &mut next);
        }
        Ok(Some(match self.fours {
            // A question has few such searches, so their lines seldom meet.
            Fours::Useful => self.store.add_unshared(branch)?,
            _ => self.store.add(&mut [branch])?,
        }))
    }

    #[cold]
    #[inline(never)]
    fn refute_second_block(
        &mut self,
        key: Key,
        four: &Four,
        first: Branch,
        next: &mut Turn,
    ) -> Found<Continuation> {
        let block = four.blocks.last().expect("there are two");
        let simd = self.thread.board.simd;
        let Some(strategy) = self.refute(simd, key, four, block, next)? else { return Ok(None) };
        Ok(Some(self.store.add(&mut [first, Branch::new(block, strategy)])?))
    }

    /// Plays `four` and `block` in the position of `key`, and searches the `next` turn.
    #[inline(always)]
    fn refute(
        &mut self,
        simd: Simd,
        key: Key,
        four: &Four,
        block: Cell,
        next: &mut Turn,
    ) -> Found<Strategy> {
        let attacker = self.attacker;
        if self.fours != Fours::Quick {
            next.key = key ^ stone_key(attacker, four.cell) ^ stone_key(!attacker, block);
            if self.is_dead_end(next.key, next.plies) {
                return Ok(None);
            }
        }
        let first = self.thread.threes.len();
        for three in four.prospect.threes(four.cell) {
            self.thread.threes.push(three);
        }
        next.must_block = self.counter_four(four, block);
        let threes = &self.thread.threes[next.earlier..];
        let can_block = |blocks| threes.iter().any(|three| three.has_any(blocks));
        let mut found = Ok(None);
        if next.must_block.is_none_or(can_block) {
            let round = Round { four: four.cell, block };
            round.toggle(self.grid(), attacker);
            found = self.search(simd, next);
            round.toggle(self.grid(), attacker);
        }
        self.thread.threes.truncate(first);
        found
    }

    /// What would stop the five that `block` threatens after `four`, if it does.
    #[inline(always)]
    fn counter_four(&mut self, four: &Four, block: Cell) -> Option<Blocks> {
        if self.grid().is_caro() {
            return self.counter_four_in_caro(four.cell, block);
        }
        if four.counters == 0 {
            return None;
        }
        if let Some(threats) = &mut self.threats {
            cells_on(block, four.counters).for_each(|cell| threats.insert(cell));
        }
        Some(Blocks::of_fives(block, four.counters))
    }

    /// There the block need not be on the gap, and a five has ends that can be closed.
    #[cold]
    #[inline(never)]
    fn counter_four_in_caro(&mut self, four: Cell, block: Cell) -> Option<Blocks> {
        let defender = !self.attacker;
        let star =
            self.thread.board.grid.star_with_opponent_on(defender, block, spot_of(block, four));
        if let Some(threats) = &mut self.threats {
            cells_on(block, star.five_zone()).for_each(|cell| threats.insert(cell));
        }
        star.makes_four().then(|| star.blocks())
    }

    /// Whether the threes from `earlier` on cannot win in any order. Where their dependencies are too
    /// tangled to tell, they are looked at ever more rarely.
    #[inline(never)]
    fn rules_out(&mut self, earlier: usize) -> bool {
        // A quick VCF ends soon anyway, and a listing of threats must see every line.
        if self.fours == Fours::Quick || self.threats.is_some() {
            return false;
        }
        let ThreadData { board, threes, dependencies, .. } = &mut *self.thread;
        let is_ruled_out = !dependencies.may_win(board, self.attacker, &threes[earlier..]);
        let nodes = &mut self.nodes_before_ruling_out;
        *nodes = if is_ruled_out {
            (*nodes / 2).max(NODES_BEFORE_RULING_OUT.into())
        } else {
            *nodes + u64::from(RULING_OUT_BACK_OFF)
        };
        is_ruled_out
    }
}
