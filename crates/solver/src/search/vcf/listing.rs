//! Which fours a position of the VCF search tries, and in what order.

use std::ops::Range;

use goren_rules::Color;

use super::{Fours, depth_first::VcfSearch};
use crate::{
    board::{Blocks, Cell, Grid, Prospect, Three, TwoFours, spot_of},
    support::simd::Simd,
};

/// A four that is to be tried.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Four {
    pub(super) prospect: Prospect,
    pub(super) cell: Cell,
    pub(super) blocks: Blocks,
    /// The highest is tried first.
    rank: u8,
    may_be_foul: bool,
    /// False only if no block makes a four.
    pub(super) may_be_countered: bool,
}

#[cold]
#[inline(never)]
fn blocks_in_caro(grid: &Grid, attacker: Color, four: Cell) -> Blocks {
    grid.star(attacker, four).blocks()
}

impl VcfSearch<'_, '_> {
    /// Stacks the fours of those `threes` that are live, the most promising first among all from `first`
    /// on. Returns one that cannot be stopped.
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
        let may_be_countered = grid.is_caro() | both.block_makes_four(end);
        if blocks.is_empty() {
            return !may_be_foul || !self.is_foul(cell);
        }
        if grid.has_fouls(!attacker) & both.may_block_be_foul(end) && self.is_trap(cell, gap) {
            return true;
        }
        let prospect = both.prospect(end);
        let is_wanted = match self.fours {
            Fours::Quick => !prospect.is_barren(),
            Fours::Useful => prospect.spots != 0,
            Fours::Every => true,
        };
        if is_wanted || is_forced {
            // An open three mostly wins at once, and a four before it would only make the line longer.
            let rank = if prospect.makes_open_three() { u8::MAX } else { prospect.follow_ups() };
            let four = Four { prospect, cell, blocks, rank, may_be_foul, may_be_countered };
            let fours = &mut self.thread.fours;
            fours.push(four);
            let listed = &mut fours[first..];
            let mut place = listed.len() - 1;
            while place > 0 && listed[place - 1].rank < rank {
                listed[place] = listed[place - 1];
                place -= 1;
            }
            listed[place] = four;
        }
        false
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
    pub(super) fn is_worth_trying(&mut self, four: &Four, is_barren: bool, earlier: usize) -> bool {
        self.allowed.is_none_or(|allowed| allowed.contains(four.cell))
            && (!is_barren || self.fours == Fours::Every || self.has_partner(four, earlier))
            && !(four.may_be_foul && self.is_foul(four.cell))
    }

    /// Whether `four` and one of the threes from `earlier` on lie in a window with a stone, so that
    /// two fours together prepare a third.
    #[inline(always)]
    fn has_partner(&self, four: &Four, earlier: usize) -> bool {
        let mut others = 0;
        for three in &self.thread.threes[earlier..] {
            others |= spot_of(four.cell, three.cells[0]) | spot_of(four.cell, three.cells[1]);
        }
        four.prospect.spots & others != 0
    }
}
