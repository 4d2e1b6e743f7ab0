//! Which fours a position of the VCF search tries, and in what order.

use std::ops::Range;

use goren_rules::Color;

use super::{Fours, depth_first::VcfSearch};
use crate::{
    board::{Blocks, Cell, Grid, Prospect, Three, TwoFours, spot_of},
    search::ThreadData,
    support::simd::Simd,
};

/// A four that is to be tried.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Four {
    pub(super) prospect: Prospect,
    /// The spots round its gap on which the defender could make five after a block there.
    pub(super) counters: u64,
    pub(super) cell: Cell,
    pub(super) blocks: Blocks,
    may_be_foul: bool,
}

#[cold]
#[inline(never)]
fn blocks_in_caro(grid: &Grid, attacker: Color, four: Cell) -> Blocks {
    grid.star(attacker, four).blocks()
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
        let attacker = self.attacker;
        let is_allowed = |cell| must_block.is_none_or(|blocks| blocks.contains(cell));
        for at in threes {
            let three = self.thread.threes[at];
            let [one, other] = three.cells;
            let grid = &self.thread.board.grid;
            if !(is_allowed(one) || is_allowed(other)) {
                continue;
            }
            let both = grid.two_fours(simd, attacker, &three);
            if !both.are_live(&three) {
                continue;
            }
            if is_allowed(one) && self.add_four(&both, &three, 0, must_block.is_some(), first) {
                return Some(one);
            }
            if is_allowed(other) && self.add_four(&both, &three, 1, must_block.is_some(), first) {
                return Some(other);
            }
        }
        None
    }

    /// A four among `threes` whose block Black's stone on `last` has made a foul.
    #[inline(always)]
    pub(super) fn new_trap(&mut self, threes: Range<usize>, last: Cell) -> Option<Cell> {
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
        let cell = three.cells[end];
        let gap = three.cells[1 - end];
        let blocks = match both.is_double(end) {
            _ if grid.is_caro() => blocks_in_caro(grid, attacker, cell),
            true => Blocks::NONE,
            false => Blocks::one(gap),
        };
        let may_be_foul = grid.has_fouls(attacker) & both.may_be_foul(end);
        if blocks.is_empty() {
            return !may_be_foul || !self.is_foul(cell);
        }
        if grid.has_fouls(!attacker) & both.may_block_be_foul(end) && self.is_trap(cell, gap) {
            return true;
        }
        let prospect = both.prospect(end);
        let four = Four { prospect, counters: both.counters(end), cell, blocks, may_be_foul };
        if !prospect.is_barren() || is_forced {
            let fours = &mut self.thread.fours;
            fours.push(four);
            // An open three mostly wins at once, and a four before it would only make the line longer.
            if prospect.makes_open_three() && !fours[first].prospect.makes_open_three() {
                fours[first..].rotate_right(1);
            }
        } else if self.fours != Fours::Quick {
            self.thread.barren_fours.push(four);
        }
        false
    }

    /// Stacks those of the barren fours from `first` on that are worth a try beside the threes from
    /// `earlier` on.
    #[inline(always)]
    pub(super) fn list_barren(&mut self, first: usize, earlier: usize) {
        let ThreadData { threes, fours, barren_fours, .. } = &mut *self.thread;
        for four in &barren_fours[first..] {
            if self.fours == Fours::Every || has_partner(four, &threes[earlier..]) {
                fours.push(*four);
            }
        }
        barren_fours.truncate(first);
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
        self.allowed.is_none_or(|allowed| allowed.contains(four.cell))
            && !(four.may_be_foul && self.is_foul(four.cell))
    }
}

/// Whether the barren `four` and one of `threes` lie in a window with a stone, so that two fours
/// together prepare a third.
#[inline(always)]
fn has_partner(four: &Four, threes: &[Three]) -> bool {
    let spots =
        |three: &Three| spot_of(four.cell, three.cells[0]) | spot_of(four.cell, three.cells[1]);
    four.prospect.spots != 0
        && four.prospect.spots & threes.iter().fold(0, |all, three| all | spots(three)) != 0
}
