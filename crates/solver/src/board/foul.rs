//! Black's fouls on the search board, and what they depend on.

use goren_rules::{
    Color::{self, Black},
    Foul,
};

use super::{
    Board, Cell, CellSet, Grid, Star,
    line::{LINES, WindowCounts, Word, along, cell_at, places, spread},
    star::{
        SPOTS_A_LINE, are_several, cells_on, direction_of, directions, joins_six,
        lie_in_two_directions, seen_from, sixes, without_lowest,
    },
};
use crate::support::simd::{nonzero, set_bits};

/// For each nine cells round a free one: 0 if no four neighbouring cells that include it have
/// two black stones, else 2 if the nine hold four or more, else 1.
static WEIGHTS: [u8; 512] = {
    let mut weights = [0; 512];
    let mut stretch = 0_usize;
    while stretch < 512 {
        let (mut start, mut three) = (1, false);
        // A three's stones lie within four cells, and a four's hold such a three.
        while start <= 4 {
            three |= (stretch >> start & 0b1111).count_ones() >= 2;
            start += 1;
        }
        weights[stretch] = three as u8 * (1 + (stretch.count_ones() >= 4) as u8);
        stretch += 1;
    }
    weights
};

/// The places that have four `stones` running on one side, or three there and two on the other.
#[inline(always)]
fn joins_long_rows(stones: u32) -> u32 {
    let two_below = stones << 1 & stones << 2;
    let two_above = stones >> 1 & stones >> 2;
    let four_on_a_side = two_below & two_below << 2 | two_above & two_above >> 2;
    four_on_a_side | two_below & two_above & (stones << 3 | stones >> 3)
}

fn add_line(zone: &mut CellSet, middle: Cell, direction: usize) {
    (-5..=5).for_each(|distance| zone.insert(along(middle, direction, distance)));
}

pub(crate) fn add_star(zone: &mut CellSet, middle: Cell) {
    (0..4).for_each(|direction| add_line(zone, middle, direction));
}

/// The spots of one direction.
fn spots_along(direction: usize) -> u64 {
    SPOTS_A_LINE << (16 * direction)
}

/// Not zero if a stone on the centre of a star with these black `stones` would make an overline, two
/// fours, or threes in two directions.
#[inline(always)]
pub(super) fn signs_of_a_foul<W: Word>(stones: W, counts: &WindowCounts<W>) -> W {
    let fours = counts.exactly(3) & !counts.exactly(3).down(-1);
    let threes = counts.exactly(2) & counts.exactly(2).down(1);
    sixes(stones) | without_lowest(fours) | without_lowest(directions(threes))
}

/// What a black stone on the centre would make, before any three is tested for truth. No black stone
/// adjoins a live window, so two that are neighbours have both their outer cells free.
impl Star {
    /// For each three, the lower of its two windows.
    #[inline(always)]
    fn threes(&self) -> u64 {
        self.windows(2) & self.windows(2) >> 1
    }

    /// The spots that make a straight four of a three.
    #[inline(always)]
    fn extensions(&self) -> u64 {
        spread_of_four(self.threes() << 1) & self.free
    }

    /// The two windows of a straight four count as one.
    #[inline(always)]
    fn makes_two_fours(&self) -> bool {
        are_several(self.windows(3) & !(self.windows(3) << 1))
    }

    /// False only if the centre is no foul, wherever White adds stones.
    #[inline(always)]
    pub fn may_be_foul(&self) -> bool {
        signs_of_a_foul(self.own, &self.counts) != 0
    }

    /// The spots on which another black stone would give the centre a three or a four.
    #[inline(always)]
    pub fn towards_a_foul(&self) -> u64 {
        let ones = self.counts.at_least(1);
        let open_twos = ones & ones >> 1;
        (spread_of_four(open_twos << 1) | spread(self.counts.at_least(2))) & self.free
    }

    /// The verdict, unless it turns on whether the threes are true.
    #[inline(always)]
    fn is_plain_foul(&self) -> Option<bool> {
        let foul = joins_six(self.own) || self.makes_two_fours();
        let is_plain = self.makes_five() || foul || !lie_in_two_directions(self.threes());
        is_plain.then_some(foul && !self.makes_five())
    }
}

/// The four spots from each of `starts` on.
#[inline(always)]
fn spread_of_four(starts: u64) -> u64 {
    let pairs = starts | starts << 1;
    pairs | pairs << 2
}

impl Grid {
    /// Whether Black may not play on the free `cell` in renju.
    #[inline(never)]
    pub fn is_foul(&mut self, cell: Cell) -> bool {
        let star = self.star(Black, cell);
        star.is_plain_foul().unwrap_or_else(|| self.has_two_true_threes(&star))
    }

    /// Whether `color` may play on the free centre of its `star`.
    #[inline(always)]
    pub fn is_legal(&mut self, color: Color, star: &Star) -> bool {
        !(self.has_fouls(color) && star.may_be_foul() && self.is_foul(star.centre))
    }

    /// Which foul it is, if any.
    pub fn foul(&mut self, cell: Cell) -> Option<Foul> {
        let star = self.star(Black, cell);
        self.is_foul(cell).then(|| match star {
            _ if joins_six(star.own) => Foul::Overline,
            _ if star.makes_two_fours() => Foul::DoubleFour,
            _ => Foul::DoubleThree,
        })
    }

    fn has_two_true_threes(&mut self, star: &Star) -> bool {
        self.toggle(Black, star.centre);
        let mut extensions = star.extensions();
        let mut true_threes = 0;
        while true_threes < 2 && extensions != 0 {
            let direction = direction_of(extensions);
            let is_true = cells_on(star.centre, extensions & direction).any(|added| {
                let next = self.star(Black, added);
                !next.makes_five()
                    && !next.is_plain_foul().unwrap_or_else(|| self.has_two_true_threes(&next))
            });
            true_threes += u32::from(is_true);
            extensions &= !direction;
        }
        self.toggle(Black, star.centre);
        true_threes == 2
    }

    /// False only if the one `block` of White's `four` is no foul, wherever White adds more stones.
    #[inline(always)]
    pub fn may_block_be_foul(&self, four: &Star, block: Cell) -> bool {
        let star = self.star_with_opponent_on(Black, block, seen_from(four.fives()));
        star.own.count_ones() >= 4 && star.may_be_foul()
    }

    /// Whether the verdict on `cell` turns on which of its threes are true. Only then can a white
    /// stone make a legal cell a foul.
    pub fn has_apparent_double_three(&self, cell: Cell) -> bool {
        self.star(Black, cell).is_plain_foul().is_none()
    }

    /// Adds all that decides which threes of an apparent double-three on `cell` are true.
    pub fn add_extension_stars(&mut self, cell: Cell, zone: &mut CellSet) {
        let extensions = self.star(Black, cell).extensions();
        self.toggle(Black, cell);
        for added in cells_on(cell, extensions) {
            add_star(zone, added);
            if self.has_apparent_double_three(added) {
                self.add_extension_stars(added, zone);
            }
        }
        self.toggle(Black, cell);
    }

    /// Adds the cells on which `extra` further black stones could lift the foul on `cell`, other
    /// than by making it a five.
    pub fn add_foul_zone(&mut self, cell: Cell, extra: u32, zone: &mut CellSet) {
        /// The spots of the first direction that a window through the centre can hold.
        const WITHIN_FOUR: u64 = 0b011_1111_1110;
        let star = self.star(Black, cell);
        if joins_six(star.own) {
            return;
        }
        let shapes = star.windows(3) | star.threes();
        for direction in (0..4).filter(|&direction| shapes & spots_along(direction) != 0) {
            add_line(zone, cell, direction);
        }
        if star.makes_two_fours() {
            return;
        }
        self.toggle(Black, cell);
        for added in cells_on(cell, star.extensions()) {
            let next = self.star(Black, added);
            if next.is_plain_foul().is_none() {
                add_star(zone, added);
                self.add_extension_stars(added, zone);
            }
            // The three stays true while no line through its extension gains a shape.
            for crossing in 0..4 {
                if (next.own >> (16 * crossing) & WITHIN_FOUR).count_ones() + extra >= 2 {
                    add_line(zone, added, crossing);
                }
            }
        }
        self.toggle(Black, cell);
    }
}

impl Board {
    /// Every foul needs two other black stones in each of two lines, or four in one.
    #[inline(always)]
    pub fn could_foul(&self, cell: Cell) -> bool {
        let mut weight = 0;
        for (line, bit) in places(cell) {
            weight += WEIGHTS[(self.lines(Black)[line] << 4 >> bit) as usize & 511];
        }
        weight >= 2
    }

    /// A set that holds every foul.
    pub fn possible_fouls(&self) -> CellSet {
        // An overline lies in no live window, but next to three black stones in a row.
        let mut suspects = self.reach(Black, 2);
        for (line, &black) in self.lines(Black).iter().enumerate() {
            let threes = black & black >> 1 & black >> 2;
            set_bits((threes >> 1 | threes << 3) & self.free_in(line))
                .for_each(|bit| suspects.insert(cell_at(line, bit)));
        }
        suspects
    }

    /// Every foul. There are none but in renju.
    pub fn fouls(&mut self) -> CellSet {
        if !self.has_fouls(Black) {
            return CellSet::default();
        }
        let mut fouls = CellSet::default();
        for cell in self.crowded_by_black().iter() {
            if self.grid.is_foul(cell) {
                fouls.insert(cell);
            }
        }
        fouls
    }

    /// The free cells on which Black would make two threes or fours, or perhaps an overline.
    fn crowded_by_black(&self) -> CellSet {
        self.simd.run(
            #[inline(always)]
            |_| {
                let black = self.lines(Black);
                let mut one_shape = [0; LINES];
                let mut within_line = [0; LINES];
                for line in 0..LINES {
                    let windows = self.windows(Black, line);
                    let open_twos = windows.exactly(2) & windows.exactly(2) >> 1;
                    let makes_three = (open_twos | open_twos << 1) << 1;
                    let makes_three = makes_three | makes_three << 2;
                    let threes = windows.exactly(3);
                    let may_make_two_fours =
                        if threes & threes.wrapping_sub(1) != 0 { !0 } else { 0 };
                    let makes_four = spread(threes);
                    let joins_rows = joins_long_rows(black[line]);
                    within_line[line] =
                        (makes_four & may_make_two_fours | joins_rows) & self.free_in(line);
                    one_shape[line] =
                        (makes_three | makes_four) & self.free_in(line) | within_line[line];
                }
                let mut seen = CellSet::default();
                let mut crowded = CellSet::default();
                for first in (0..LINES).step_by(32) {
                    for line in set_bits(nonzero(&one_shape[first..])).map(|index| first + index) {
                        for bit in set_bits(one_shape[line]) {
                            let cell = cell_at(line, bit);
                            if seen.contains(cell) || within_line[line] >> bit & 1 != 0 {
                                crowded.insert(cell);
                            }
                            seen.insert(cell);
                        }
                    }
                }
                crowded
            },
        )
    }

    /// Whether `color` may play on the free `cell`.
    #[inline(always)]
    pub fn is_legal(&mut self, color: Color, cell: Cell) -> bool {
        !(self.has_fouls(color) && self.could_foul(cell) && self.grid.is_foul(cell))
    }
}
