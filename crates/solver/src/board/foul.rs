//! Black's fouls on the search board, and what they depend on.

use goren_rules::Color::{self, Black};

use super::{
    Board, Cell, CellSet,
    line::{LINES, along, cell_at, places, spread},
};
use crate::support::simd::{nonzero, set_bits};

/// The place of the cell under judgement in a turned line.
const MIDDLE: u32 = 16;

/// What a black stone on a cell would make, line by line, before any three is tested for truth.
#[derive(Default)]
struct Shapes {
    five: bool,
    overline: bool,
    fours: u32,
    /// For each direction, the distances to the cells that make a straight four; 0 for none.
    extensions: [[i8; 2]; 4],
    /// A bit for each direction that has a four or a three.
    directions: u32,
}

impl Shapes {
    fn threes(&self) -> usize {
        self.extensions.iter().filter(|&&ends| ends != [0, 0]).count()
    }

    /// The verdict, unless it turns on whether the threes are true.
    fn is_plain_foul(&self) -> Option<bool> {
        let foul = self.overline || self.fours > 1;
        (self.five || foul || self.threes() < 2).then_some(foul && !self.five)
    }

    fn extension_cells(&self, cell: Cell, direction: usize) -> impl Iterator<Item = Cell> + use<> {
        let distances = self.extensions[direction].into_iter().filter(|&distance| distance != 0);
        distances.map(move |distance| along(cell, direction, distance.into()))
    }
}

/// The places just beyond both ends of the row of `stones` through `at`.
#[inline(always)]
fn ends(stones: u32, at: u32) -> (u32, u32) {
    (
        at.saturating_sub((stones << (31 - at)).leading_ones()),
        (at + (stones >> at).trailing_ones()).min(31),
    )
}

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

impl Board {
    #[inline(always)]
    fn black_stretch(&self, line: usize, bit: usize) -> usize {
        (self.lines(Black)[line] << 4 >> bit) as usize & 511
    }

    /// Every foul needs two other black stones in each of two lines, or four in one.
    #[inline(always)]
    pub fn could_foul(&self, cell: Cell) -> bool {
        let mut weight = 0;
        for (line, bit) in places(cell) {
            weight += WEIGHTS[self.black_stretch(line, bit)];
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
            if self.is_foul(cell) {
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
                let (windows, black) = (&self.windows[Black as usize], self.lines(Black));
                let mut one_shape = [0; LINES];
                let mut within_line = [0; LINES];
                for line in 0..LINES {
                    let open_twos = windows.twos[line] & windows.twos[line] >> 1;
                    let makes_three = (open_twos | open_twos << 1) << 1;
                    let makes_three = makes_three | makes_three << 2;
                    let threes = windows.threes[line];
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
        !(self.has_fouls(color) && self.could_foul(cell) && self.is_foul(cell))
    }

    fn shapes(&self, cell: Cell) -> Shapes {
        let mut shapes = Shapes::default();
        for (direction, (line, bit)) in places(cell).into_iter().enumerate() {
            if WEIGHTS[self.black_stretch(line, bit)] == 0 {
                continue;
            }
            let turn = |word: u32| word.rotate_left(MIDDLE.wrapping_sub(bit as u32));
            let (black, free) =
                (turn(self.lines(Black)[line]) | 1 << MIDDLE, turn(self.free_in(line)));
            let (below, above) = ends(black, MIDDLE);
            let length = above - below - 1;
            shapes.five |= length == 5;
            shapes.overline |= length > 5;
            let mut fours = 0;
            for (side, added) in [below, above].into_iter().enumerate() {
                if length >= 5 || free >> added & 1 == 0 {
                    continue;
                }
                let (low, high) = ends(black | 1 << added, added);
                let (near, far) = (1 << low | 1 << high, 1 << low >> 1 | 1 << high << 1);
                fours += u32::from(high - low == 6);
                if high - low == 5 && free & near == near && black & far == 0 {
                    shapes.extensions[direction][side] = added as i8 - MIDDLE as i8;
                }
            }
            // Both ends of an unbroken four complete the same stones.
            shapes.fours += if length == 4 { fours.min(1) } else { fours };
            shapes.directions |=
                u32::from(fours > 0 || shapes.extensions[direction] != [0, 0]) << direction;
        }
        shapes
    }

    fn is_foul(&mut self, cell: Cell) -> bool {
        let shapes = self.shapes(cell);
        shapes.is_plain_foul().unwrap_or_else(|| self.has_two_true_threes(cell, &shapes))
    }

    /// Only stones are toggled here, since no foul depends on the windows.
    fn has_two_true_threes(&mut self, cell: Cell, shapes: &Shapes) -> bool {
        self.toggle(Black, cell);
        let true_threes = (0..4).filter(|&direction| {
            shapes.extension_cells(cell, direction).any(|added| {
                if !self.could_foul(added) {
                    return true;
                }
                let next = self.shapes(added);
                !next.five
                    && !next
                        .is_plain_foul()
                        .unwrap_or_else(|| self.has_two_true_threes(added, &next))
            })
        });
        let foul = true_threes.take(2).count() == 2;
        self.toggle(Black, cell);
        foul
    }

    /// Whether the verdict on `cell` turns on which of its threes are true. Only then can a white
    /// stone make a legal cell a foul.
    #[inline]
    pub fn has_apparent_double_three(&self, cell: Cell) -> bool {
        self.could_foul(cell) && self.shapes(cell).is_plain_foul().is_none()
    }

    /// With a white stone on `white`: whether `cell` is a foul, and whether it is an apparent
    /// double-three.
    pub fn judge_after_white(&mut self, white: Cell, cell: Cell) -> (bool, bool) {
        self.toggle(Color::White, white);
        let shapes = self.shapes(cell);
        let plain = shapes.is_plain_foul();
        let is_foul = plain.unwrap_or_else(|| self.has_two_true_threes(cell, &shapes));
        self.toggle(Color::White, white);
        (is_foul, plain.is_none())
    }

    /// Adds all that decides which threes of an apparent double-three on `cell` are true.
    pub fn add_extension_stars(&mut self, cell: Cell, zone: &mut CellSet) {
        let shapes = self.shapes(cell);
        self.toggle(Black, cell);
        for added in (0..4).flat_map(|direction| shapes.extension_cells(cell, direction)) {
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
        let shapes = self.shapes(cell);
        if shapes.overline {
            return;
        }
        self.toggle(Black, cell);
        for direction in (0..4).filter(|direction| shapes.directions >> direction & 1 != 0) {
            add_line(zone, cell, direction);
            for added in shapes.extension_cells(cell, direction).filter(|_| shapes.fours < 2) {
                if self.has_apparent_double_three(added) {
                    add_star(zone, added);
                    self.add_extension_stars(added, zone);
                }
                // The three stays true while no line through its extension gains a shape.
                for (crossing, (line, bit)) in places(added).into_iter().enumerate() {
                    if self.black_stretch(line, bit).count_ones() + extra >= 2 {
                        add_line(zone, added, crossing);
                    }
                }
            }
        }
        self.toggle(Black, cell);
    }
}
