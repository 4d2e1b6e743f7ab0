//! Which fours a position of the VCF search tries, and in what order.

use std::ops::Range;

use goren_rules::Color;

use super::{Fours, depth_first::VcfSearch};
use crate::{
    board::{Blocks, Cell, Grid, Prospect, Three, TwoFours, spot_of},
    search::ThreadData,
    support::simd::Simd,
};

/// The thread's two stacks of fours: those that prepare another, and those that do not.
pub(super) const FRUITFUL: usize = 0;
pub(super) const BARREN: usize = 1;

/// A four that is to be tried.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Four {
    pub(super) prospect: Prospect,
    /// The spots round its gap on which the defender could make five after a block there.
    pub(super) counters: u64,
    pub(super) cell: Cell,
    pub(super) blocks: Blocks,
    /// Were the attacker Black in renju.
    may_be_foul: bool,
}

#[cold]
#[inline(never)]
fn blocks_in_caro(grid: &Grid, attacker: Color, four: Cell) -> Blocks {
    grid.star(attacker, four).blocks()
}

impl Four {
    /// The one on that `end` of `three`, which the other end blocks.
    #[inline(always)]
    fn new(both: &TwoFours, three: &Three, end: usize) -> Self {
        Self {
            prospect: both.prospect(end),
            counters: both.counters(end),
            cell: three.cells[end],
            blocks: Blocks::one(three.cells[1 - end]),
            may_be_foul: both.may_be_foul(end),
        }
    }
}

impl VcfSearch<'_, '_> {
    /// Stacks the fours of those `threes` that are live. The first to make an open three goes to `first`.
    /// Returns one that cannot be stopped.
    #[inline(always)]
    pub(super) fn list(
        &mut self,
        simd: Simd,
        threes: Range<usize>,
        must_block: Option<Blocks>,
        first: usize,
    ) -> Option<Cell> {
        for at in threes {
            let ThreadData { board, threes, fours, .. } = &mut *self.thread;
            let three = threes[at];
            if must_block.is_some_and(|blocks| !three.has_any(blocks)) {
                continue;
            }
            let both = board.grid.two_fours(simd, self.attacker, &three);
            if both.are_plain && must_block.is_none() {
                // Whether a four is barren cannot be foreseen, so it picks a stack and no branch.
                for four in [Four::new(&both, &three, 0), Four::new(&both, &three, 1)] {
                    fours[if four.prospect.is_barren() { BARREN } else { FRUITFUL }].push(four);
                }
            } else if both.are_live(&three) {
                let [one, other] = three.cells;
                let is_allowed = |cell| must_block.is_none_or(|blocks| blocks.contains(cell));
                let is_forced = must_block.is_some();
                if is_allowed(one) && self.add_four(&both, &three, 0, is_forced, first) {
                    return Some(one);
                }
                if is_allowed(other) && self.add_four(&both, &three, 1, is_forced, first) {
                    return Some(other);
                }
            }
        }
        None
    }

    /// A four among `threes` whose block Black's stone on `last` has made a foul.
    #[inline(always)]
    pub(super) fn new_trap(
        &mut self,
        simd: Simd,
        threes: Range<usize>,
        last: Cell,
    ) -> Option<Cell> {
        let has_fouls = self.thread.board.has_fouls(!self.attacker);
        if self.fours != Fours::Useful || !has_fouls || threes.is_empty() {
            return None;
        }
        simd.run_apart(
            #[inline(always)]
            |_| self.trap_near(threes, last),
        )
    }

    #[inline(always)]
    fn trap_near(&mut self, threes: Range<usize>, last: Cell) -> Option<Cell> {
        for at in threes {
            let three = self.thread.threes[at];
            let [one, other] = three.cells;
            for (four, block) in [(one, other), (other, one)] {
                let grid = &self.thread.board.grid;
                if spot_of(last, block) != 0
                    && grid.has_free(&three)
                    && grid.star(Color::Black, block).may_be_foul()
                    && self.is_trap(four, block)
                {
                    return Some(four);
                }
            }
        }
        None
    }

    /// Stacks the four on one `end` of `three`, unless it wins at once. Says whether it does.
    #[inline(always)]
    fn add_four(
        &mut self,
        both: &TwoFours,
        three: &Three,
        end: usize,
        is_forced: bool,
        first: usize,
    ) -> bool {
        let attacker = self.attacker;
        let grid = &self.thread.board.grid;
        let mut four = Four::new(both, three, end);
        if grid.is_caro() {
            four.blocks = blocks_in_caro(grid, attacker, four.cell);
        } else if both.is_double(end) {
            four.blocks = Blocks::NONE;
        }
        if four.blocks.is_empty() {
            return !self.is_forbidden(&four);
        }
        if grid.has_fouls(!attacker) & both.may_block_be_foul(end)
            && self.is_trap(four.cell, four.blocks.first())
        {
            return true;
        }
        let waits = four.prospect.is_barren() && !is_forced;
        let fours = &mut self.thread.fours[if waits { BARREN } else { FRUITFUL }];
        fours.push(four);
        // An open three mostly wins at once, and a four before it would only make the line longer.
        if four.prospect.makes_open_three() && !fours[first].prospect.makes_open_three() {
            fours[first..].rotate_right(1);
        }
        false
    }

    /// Stacks those of the barren fours from `first` on that are worth a try beside the threes from
    /// `earlier` on.
    #[inline(always)]
    pub(super) fn list_barren(&mut self, first: usize, earlier: usize) {
        let attacker = self.attacker;
        let takes_all = self.fours == Fours::Every;
        if !takes_all && self.thread.board.has_fouls(!attacker) {
            for at in first..self.thread.fours[BARREN].len() {
                let four = self.thread.fours[BARREN][at];
                self.wish_for_a_foul(&four);
            }
        }
        let ThreadData { threes, fours: [fours, barren_fours], wishes, .. } = &mut *self.thread;
        for four in &barren_fours[first..] {
            let is_wished =
                || wishes.has(attacker, four.cell) || wishes.has(!attacker, four.blocks.first());
            if takes_all || is_wished() || has_partners(four, &threes[earlier..]) {
                fours.push(*four);
            }
        }
        barren_fours.truncate(first);
    }

    /// `four` has failed. If its block makes a four too, an earlier stone on that gap would spoil it.
    #[inline(always)]
    pub(super) fn wish_for_no_counter_four(&mut self, four: &Four) {
        if four.counters != 0 {
            self.thread.wishes.add(self.attacker, four.blocks.first(), four.counters);
        }
    }

    /// `four` does not win as things stand, but would if more black stones made its block a foul.
    #[inline(always)]
    pub(super) fn wish_for_a_foul(&mut self, four: &Four) {
        let ThreadData { board, wishes, .. } = &mut *self.thread;
        if board.has_fouls(!self.attacker) {
            let block = four.blocks.first();
            let star =
                board.grid.star_with_opponent_on(Color::Black, block, spot_of(block, four.cell));
            wishes.add(Color::Black, block, star.towards_a_foul());
        }
    }

    /// Whether the attacker's four on `cell` is a foul.
    #[inline(never)]
    fn is_foul(&mut self, cell: Cell) -> bool {
        let grid = &mut self.thread.board.grid;
        let is_foul = grid.is_foul(cell);
        if let Some(threats) =
            self.threats.as_mut().filter(|_| is_foul && self.fours == Fours::Every)
        {
            grid.add_foul_zone(cell, 1, threats);
        }
        is_foul
    }

    /// Whether `block`, the only one of `four`, is a foul.
    #[inline(never)]
    fn is_trap(&mut self, four: Cell, block: Cell) -> bool {
        let threats = self.threats.as_mut().filter(|_| self.fours == Fours::Every);
        self.thread.board.grid.with(self.attacker, four, |grid| {
            if let Some(threats) = threats.filter(|_| grid.has_apparent_double_three(block)) {
                grid.add_extension_stars(block, threats);
            }
            grid.is_foul(block)
        })
    }

    #[inline(always)]
    pub(super) fn may_play(&mut self, four: &Four) -> bool {
        self.allowed.is_none_or(|allowed| allowed.contains(four.cell)) && !self.is_forbidden(four)
    }

    #[inline(always)]
    fn is_forbidden(&mut self, four: &Four) -> bool {
        four.may_be_foul & self.thread.board.has_fouls(self.attacker) && self.is_foul(four.cell)
    }
}

/// Whether the barren `four` would prepare another together with one or two fours of `threes`.
#[inline(always)]
fn has_partners(four: &Four, threes: &[Three]) -> bool {
    let spots =
        |three: &Three| spot_of(four.cell, three.cells[0]) | spot_of(four.cell, three.cells[1]);
    four.prospect.bears_fruit_with(threes.iter().fold(0, |all, three| all | spots(three)))
}
