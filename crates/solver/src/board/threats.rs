//! What the live windows say: fives, blocks, fours, and the cells that could take part in them.

use goren_rules::Color;

use super::{
    Board, Cell, CellSet,
    line::{LINES, WindowCounts, along, cell_at, covering, places, spread},
};
use crate::support::simd::{lanes, set_bits};

/// A move that makes a four. It may be a foul.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Four {
    pub cell: Cell,
    /// A cell on which the five would follow.
    pub gap: Cell,
    /// Whether there is a second such cell.
    pub double: bool,
    /// How much it prepares further fours; 0 if not at all.
    pub follow_ups: u8,
}

/// The cells that stop every five of one side. Only caro can have two.
#[derive(Clone, Debug)]
pub(crate) struct Blocks([Cell; 2]);

impl Iterator for Blocks {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let next = self.0.iter_mut().find(|cell| **cell != Cell::PASS)?;
        Some(std::mem::replace(next, Cell::PASS))
    }
}

/// The lines that are flagged for `color`.
#[inline(always)]
pub(super) fn flagged(flags: &[u32; 8], color: Color) -> impl Iterator<Item = usize> {
    let words = &flags[color as usize * 4..][..4];
    let mut lines = words.iter().rev().fold(0_u128, |all, &word| all << 32 | u128::from(word));
    std::iter::from_fn(move || {
        let line = (lines != 0).then(|| lines.trailing_zeros() as usize)?;
        lines &= lines - 1;
        Some(line)
    })
}

impl Board {
    /// Whether `color` can win with one stone.
    #[inline(always)]
    pub fn threatens_five(&self, color: Color) -> bool {
        self.active.fours[color as usize * 4..][..4].iter().fold(0, |any, word| any | word) != 0
    }

    /// The live windows of `color` in one line, however few stones they hold.
    #[inline(always)]
    pub fn live_windows(&self, color: Color, line: usize) -> u32 {
        let (own, other) = (self.lines(color)[line], self.lines(!color)[line]);
        WindowCounts::of_line(own, other, self.inside[line], self.five_rule[color as usize])
            .at_least(0)
    }

    /// The cells on which `color` wins at once. One may come more than once.
    pub fn fives(&self, color: Color) -> impl Iterator<Item = Cell> + '_ {
        flagged(&self.active.fours, color).flat_map(move |line| {
            let gaps = spread(self.windows[color as usize].fours[line]) & self.free_in(line);
            set_bits(gaps).map(move |bit| cell_at(line, bit))
        })
    }

    /// The cells that leave `color`, who threatens five, without one. They may be fouls.
    #[inline(always)]
    pub fn blocks(&self, color: Color) -> Blocks {
        let mut common: Option<[Cell; 2]> = None;
        for line in flagged(&self.active.fours, color) {
            let (free, other) = (self.free_in(line), self.lines(!color)[line]);
            for start in set_bits(self.windows[color as usize].fours[line]) {
                let cell_of = |mask: u32| cell_at(line, mask.trailing_zeros() as usize);
                let ends = (0b100_0001 << start) >> 1;
                let closable = self.is_caro() && ends & other != 0 && ends & free != 0;
                let stops = [
                    cell_of(0b11111 << start & free),
                    if closable { cell_of(ends & free) } else { Cell::PASS },
                ];
                let shared =
                    |cell| if cell == stops[0] || cell == stops[1] { cell } else { Cell::PASS };
                common = Some(common.map_or(stops, |[gap, end]| [shared(gap), shared(end)]));
            }
        }
        Blocks(common.unwrap_or([Cell::PASS; 2]))
    }

    /// Adds the cells that the threatened fives of `color` need free: gaps, and in caro ends.
    pub fn add_five_zone(&self, color: Color, zone: &mut CellSet) {
        for line in flagged(&self.active.fours, color) {
            let mut cells = spread(self.windows[color as usize].fours[line]);
            if self.is_caro() {
                cells |= cells << 1 | cells >> 1;
            }
            set_bits(cells & self.free_in(line)).for_each(|bit| zone.insert(cell_at(line, bit)));
        }
    }

    /// Adds the free cells of the windows of two that hold `cell`.
    #[inline(always)]
    pub fn add_twos_through(&self, color: Color, cell: Cell, cells: &mut CellSet) {
        for (line, bit) in places(cell) {
            let twos = self.windows[color as usize].twos[line] & covering(bit);
            set_bits(spread(twos) & self.free_in(line))
                .for_each(|bit| cells.insert(cell_at(line, bit)));
        }
    }

    /// The four that `color` would make on the free `cell`, and the first direction that has it.
    #[inline(always)]
    pub fn four_at(&self, color: Color, cell: Cell) -> Option<(Four, usize)> {
        let mut four = Four { cell, gap: Cell::PASS, double: false, follow_ups: 0 };
        let mut first = None;
        for (direction, (line, bit)) in places(cell).into_iter().enumerate() {
            let windows = &self.windows[color as usize];
            let (threes, mut twos) =
                (windows.threes[line] & covering(bit), windows.twos[line] & covering(bit));
            if threes != 0 {
                let gaps = spread(threes) & !self.lines(color)[line] & !(1 << bit);
                let gap = gaps.trailing_zeros() as usize & 31;
                four.double |= first.is_some() || gaps & (gaps - 1) != 0;
                four.gap = along(cell, direction, gap as i32 - bit as i32);
                first = first.or(Some(direction));
                twos &= !covering(gap);
            }
            four.follow_ups += u8::from(twos != 0) + 2 * u8::from(twos & twos >> 1 != 0);
        }
        Some((four, first?))
    }

    /// Appends every four of `color`, each once.
    #[inline(always)]
    pub fn fours(&self, color: Color, fours: &mut Vec<Four>) {
        for line in flagged(&self.active.threes, color) {
            let threes = self.windows[color as usize].threes[line];
            for bit in set_bits(spread(threes) & !self.lines(color)[line]) {
                match self.four_at(color, cell_at(line, bit)) {
                    Some((four, direction)) if direction == line / 32 => fours.push(four),
                    _ => {}
                }
            }
        }
    }

    /// The cells of those fours. With few of them this is quicker than [`reach`](Self::reach).
    pub fn four_cells(&self, color: Color) -> CellSet {
        let mut cells = CellSet::default();
        for line in flagged(&self.active.threes, color) {
            let threes = self.windows[color as usize].threes[line];
            set_bits(spread(threes) & self.free_in(line))
                .for_each(|bit| cells.insert(cell_at(line, bit)));
        }
        cells
    }

    /// Appends the fours of `color` that use its stone on `cell`.
    #[inline(always)]
    pub fn fours_using(&self, color: Color, cell: Cell, fours: &mut Vec<Four>) {
        for (direction, (line, from)) in places(cell).into_iter().enumerate() {
            let threes = self.windows[color as usize].threes[line] & covering(from);
            for bit in set_bits(spread(threes) & !self.lines(color)[line]) {
                let next = along(cell, direction, bit as i32 - from as i32);
                fours.extend(self.four_at(color, next).map(|(four, _)| four));
            }
        }
    }

    /// The free cells of the live windows in which `color` has at least `stones`, 0 to 3.
    pub fn reach(&self, color: Color, stones: u32) -> CellSet {
        self.simd.run(
            #[inline(always)]
            |_| {
                if self.size <= 16 {
                    self.reach_in::<16>(color, stones)
                } else {
                    self.reach_in::<32>(color, stones)
                }
            },
        )
    }

    /// Works on whole columns, so that the cells come out as a set with no loop over bits.
    #[inline(always)]
    fn reach_in<const COLUMNS: usize>(&self, color: Color, stones: u32) -> CellSet {
        const MARGIN: usize = 8;
        let [mut own, mut other, mut open] = [[0; 32 + 2 * MARGIN]; 3];
        for column in 0..COLUMNS {
            own[MARGIN + column] = self.lines(color)[column];
            other[MARGIN + column] = self.lines(!color)[column];
            open[MARGIN + column] = self.inside[column] & !self.lines(!color)[column];
        }
        let five_rule = self.five_rule[color as usize];

        #[inline(always)]
        fn shifted(columns: &[u32; 48], column: usize, across: i32, up: i32) -> u32 {
            let word = columns[(MARGIN + column).wrapping_add_signed(across as isize)];
            if up < 0 { word << -up } else { word >> up }
        }
        let mut cells = [0; 32];
        macro_rules! add_direction {
            ($across:literal, $up:literal) => {
                let (across, up): (i32, i32) = ($across, $up);
                let mut starts = [0; 32 + 2 * MARGIN];
                for column in 0..COLUMNS {
                    let at = |columns| move |far| shifted(columns, column, far * across, far * up);
                    let counts = WindowCounts::new(at(&own), at(&other), at(&open), five_rule);
                    starts[MARGIN + column] = counts.at_least(stones);
                }
                for (column, word) in cells[..COLUMNS].iter_mut().enumerate() {
                    let back = |far: i32| shifted(&starts, column, -far * across, -far * up);
                    *word |= back(0) | back(1) | back(2) | back(3) | back(4);
                }
            };
        }
        add_direction!(0, 1);
        add_direction!(1, 0);
        add_direction!(1, 1);
        add_direction!(1, -1);
        CellSet(lanes(|column| cells[column] & !own[MARGIN + column]))
    }

    /// Whether `color`, to move, can be kept from every five for good. By Erdős and Selfridge a
    /// defender who may play anywhere can, if the live windows weigh less than a half, where a
    /// window weighs a half for each stone it lacks.
    pub fn cannot_make_five(&self, color: Color) -> bool {
        let mut thirty_seconds = 0;
        self.simd.run(
            #[inline(always)]
            |_| {
                for line in 0..LINES {
                    let (own, other) = (self.lines(color)[line], self.lines(!color)[line]);
                    let counts = WindowCounts::of_line(
                        own,
                        other,
                        self.inside[line],
                        self.five_rule[color as usize],
                    );
                    for stones in 0..5 {
                        thirty_seconds += counts.exactly(stones).count_ones() << stones;
                    }
                }
            },
        );
        thirty_seconds < if self.has_fouls(!color) { 1 } else { 16 }
    }
}
