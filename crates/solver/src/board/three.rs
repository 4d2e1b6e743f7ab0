//! A window of three, and both the fours that it offers.
//!
//! Either of its two free cells makes a four, which the other blocks. So four stars say all about
//! them: each side's on each cell. They are worked out together, as the lanes of one vector.

use goren_rules::Color;

use super::{
    Blocks, Board, Cell, Grid, Star,
    foul::signs_of_a_foul,
    line::{WindowCounts, Word, cell_at, spread},
    star::{CENTRE, CENTRES, WINDOWS, are_several, cell_at_spot, each_spot, windows_holding},
    threats::flagged,
};
use crate::support::simd::{Quad, Simd, set_bits};

/// A live window with three stones, as its two free cells.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub(crate) struct Three {
    pub cells: [Cell; 2],
    /// For each cell, the number of the spot on which it sees the other.
    spots: [u8; 2],
}

impl Three {
    /// `cells` lie `distance` steps apart in `direction`.
    #[inline(always)]
    fn new(cells: [Cell; 2], direction: u32, distance: u32) -> Self {
        let centre = 16 * direction + CENTRE as u32;
        Self { cells, spots: [(centre + distance) as u8, (centre - distance) as u8] }
    }

    /// The one whose cells are on these two `spots` round `centre`.
    #[inline(always)]
    pub(crate) fn on(centre: Cell, spots: u64) -> Self {
        let low = spots.trailing_zeros();
        let high = (spots & (spots - 1)).trailing_zeros();
        Self::new([cell_at_spot(centre, low), cell_at_spot(centre, high)], low / 16, high - low)
    }

    #[inline(always)]
    pub fn has_any(&self, blocks: Blocks) -> bool {
        blocks.contains(self.cells[0]) | blocks.contains(self.cells[1])
    }

    /// The spot on which cell number `end` sees the other.
    #[inline(always)]
    pub(super) fn spot(&self, end: usize) -> u64 {
        1 << (self.spots[end] % 64)
    }
}

/// What a four leads to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prospect {
    /// The windows through it that hold three once it is blocked.
    threes: u64,
    /// All that are live then.
    windows: u64,
    /// The stones of its side round it.
    stones: u64,
}

impl Prospect {
    /// Whether the four prepares no other.
    #[inline(always)]
    pub fn is_barren(self) -> bool {
        self.threes == 0
    }

    /// Whether it would prepare another with more stones on `spots`.
    #[inline(always)]
    pub fn bears_fruit_with(self, spots: u64) -> bool {
        windows_holding(self.stones | spots, 2) & self.windows != 0
    }

    /// Whether two of its threes are one open three.
    #[inline(always)]
    pub fn makes_open_three(self) -> bool {
        self.threes & self.threes >> 1 != 0
    }

    /// The threes that the four on `cell` makes.
    #[inline(always)]
    pub fn threes(self, cell: Cell) -> impl Iterator<Item = Three> {
        each_spot(self.threes).map(
            #[inline(always)]
            move |window| Three::on(cell, spread(window) & !self.stones & !CENTRES),
        )
    }
}

/// The two fours of a [`Three`]. The first two lanes are the attacker's stars on its cells. The others
/// are the defender's on their blocks, with the four played.
pub(crate) struct TwoFours {
    fives: [u64; 4],
    next_threes: [u64; 4],
    next_windows: [u64; 4],
    stones: [u64; 4],
    signs_of_a_foul: [u64; 4],
    /// Whether each is a single four that the other blocks, legally, and neither makes an open three.
    pub are_plain: bool,
}

impl TwoFours {
    /// False if a stone has spoilt the window since it was found.
    #[inline(always)]
    pub fn are_live(&self, three: &Three) -> bool {
        (self.fives[0] & three.spot(0) != 0) & (self.fives[1] & three.spot(1) != 0)
    }

    #[inline(always)]
    pub fn is_double(&self, end: usize) -> bool {
        are_several(self.fives[end])
    }

    #[inline(always)]
    pub fn prospect(&self, end: usize) -> Prospect {
        Prospect {
            threes: self.next_threes[end],
            windows: self.next_windows[end],
            stones: self.stones[end],
        }
    }

    /// Were the attacker Black in renju.
    #[inline(always)]
    pub fn may_be_foul(&self, end: usize) -> bool {
        self.signs_of_a_foul[end] != 0
    }

    /// Were the defender Black in renju.
    #[inline(always)]
    pub fn may_block_be_foul(&self, end: usize) -> bool {
        self.signs_of_a_foul[2 + end] != 0
    }

    /// The spots round the block on which the defender could then make five.
    #[inline(always)]
    pub fn counters(&self, end: usize) -> u64 {
        self.fives[2 + end]
    }
}

impl Star {
    /// The threes that a stone on the centre would make.
    #[inline(always)]
    pub fn prospect(&self) -> Prospect {
        Prospect { threes: self.windows(2), windows: self.counts.at_least(0), stones: self.own }
    }
}

impl Grid {
    /// Whether both cells of `three` are still free.
    #[inline(always)]
    pub fn has_free(&self, three: &Three) -> bool {
        self.is_free(three.cells[0]) & self.is_free(three.cells[1])
    }

    #[inline(always)]
    pub fn two_fours(&self, simd: Simd, attacker: Color, three: &Three) -> TwoFours {
        let quad = |lanes| Quad::new(simd, lanes);
        let all = |word| Quad::new(simd, [word; 4]);
        let [open, to_other] = self.open_round_both(simd, attacker, three.cells);
        let partners = quad([three.spot(0), three.spot(1), three.spot(1), three.spot(0)]);
        let open = open & !(partners & quad([0, 0, !0, !0]));

        let stones = open & !to_other;
        let free = open & to_other & all(!CENTRES);
        let five_rule = self.five_rule_of_lanes(simd, attacker);
        let counts =
            WindowCounts::of_line(stones, to_other & !open, open, five_rule).among(all(WINDOWS));
        // In caro the block may be on another cell.
        let blocked = spread(partners).down(4) & !five_rule.unenclosed;
        let next_threes = counts.exactly(2) & !blocked;
        let fives = spread(counts.exactly(3)) & free;
        let signs_of_a_foul = signs_of_a_foul(stones, &counts);

        let other_fives = fives ^ partners;
        let open_threes = next_threes & next_threes.down(1);
        let traps = signs_of_a_foul & self.fouls_of_blocks(simd, attacker);
        let unusual =
            (other_fives | open_threes) & quad([!0, !0, 0, 0]) | traps | five_rule.unenclosed;
        TwoFours {
            fives: fives.lanes,
            next_threes: next_threes.lanes,
            next_windows: (counts.at_least(0) & !blocked).lanes,
            stones: stones.lanes,
            signs_of_a_foul: signs_of_a_foul.lanes,
            are_plain: unusual.is_zero(),
        }
    }
}

impl Board {
    /// Appends every three of `color`.
    #[inline(always)]
    pub fn threes(&self, color: Color, threes: &mut Vec<Three>) {
        for line in flagged(&self.active.threes, color) {
            for start in set_bits(self.windows(color, line).exactly(3)) {
                let free = spread(1 << start) & !self.lines(color)[line];
                let (low, high) = (free.trailing_zeros(), free.ilog2());
                let cells = [cell_at(line, low as usize), cell_at(line, high as usize)];
                threes.push(Three::new(cells, line as u32 / 32, high - low));
            }
        }
    }
}
