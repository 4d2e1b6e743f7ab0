//! Moves that do two things at once, which every quick win needs.

use goren_rules::Color;

use super::{
    Board, Cell, CellSet,
    line::{LINES, cell_at, spread},
    threats::flagged,
};
use crate::support::simd::{lanes, nonzero, set_bits};

pub(crate) struct Forks {
    /// Holds every move that wins in five, if there is no win in three, neither a foul nor an
    /// enclosed five can change that, and the defender may play anywhere.
    ///
    /// The move must prepare a double threat: by a three in two windows of one line, or by one
    /// that crosses a four, which does not help a side that may not make two fours. A three that
    /// threatens only within its line can be blocked, so it needs a four or a second three.
    pub forks: CellSet,
    /// The fours, and the threes in two windows of one line.
    pub forcing: CellSet,
}

impl Board {
    /// Calls `found` with each cell on which `color` completes two neighbouring windows of three.
    #[inline(always)]
    pub fn straight_fours(&self, color: Color, mut found: impl FnMut(Cell)) {
        for line in flagged(&self.active.threes, color) {
            let threes = self.windows(color, line).exactly(3);
            for start in set_bits(threes & threes >> 1) {
                let gaps = 0b11110 << start & !self.lines(color)[line];
                // Two gaps here mean that the stones lie at the windows' outer ends.
                if gaps & (gaps - 1) == 0 {
                    found(cell_at(line, gaps.trailing_zeros() as usize));
                }
            }
        }
    }

    /// False only if `color` has none. More than a few are not looked at.
    #[inline]
    pub fn may_have_legal_straight_four(&mut self, color: Color) -> bool {
        let mut cells = [Cell::PASS; 8];
        let mut count = 0;
        self.straight_fours(color, |cell| (cells[count % 8], count) = (cell, count + 1));
        cells.get(..count).is_none_or(|all| all.iter().any(|&cell| self.is_legal(color, cell)))
    }

    pub fn forks(&self, color: Color) -> Forks {
        let [mut forks, mut forcing] = [CellSet::default(); 2];
        self.simd.run(
            #[inline(always)]
            |_| {
                for line in flagged(&self.active.threes, color) {
                    for bit in
                        set_bits(spread(self.windows(color, line).exactly(3)) & self.free_in(line))
                    {
                        let four = cell_at(line, bit);
                        forcing.insert(four);
                        if !self.has_fouls(color) {
                            self.add_twos_through(color, four, &mut forks);
                        }
                    }
                }
                let threes = self.cells_in_two_windows_of_two(color);
                for first in (0..LINES).step_by(32) {
                    for line in set_bits(nonzero(&threes[first..])).map(|index| first + index) {
                        for cell in set_bits(threes[line]).map(|bit| cell_at(line, bit)) {
                            forks.0[cell.column()] |= forcing.0[cell.column()] & 1 << cell.row();
                            forcing.insert(cell);
                        }
                    }
                }
            },
        );
        Forks { forks, forcing }
    }

    #[inline(always)]
    fn cells_in_two_windows_of_two(&self, color: Color) -> [u32; LINES] {
        let own = self.lines(color);
        lanes(
            #[inline(always)]
            |line| {
                let twos = self.windows(color, line).exactly(2);
                let mut once = twos;
                let mut twice = 0;
                for place in 1..5 {
                    twice |= once & twos << place;
                    once |= twos << place;
                }
                twice & !own[line]
            },
        )
    }
}
