//! What the live windows say: fives, blocks, fours, and the cells that could take part in them.

use goren_rules::Color;

use super::{
    Board, Cell, CellSet, Grid, cells_on,
    line::{LINES, WindowCounts, cell_at, spread},
    star::{are_several, cell_on},
};
use crate::support::simd::{lanes, set_bits};

/// A move that makes a four. It may be a foul.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Four {
    /// A cell on which the five would follow.
    pub gap: Cell,
}

/// The cells that stop every five of one side, and then passes. Only caro can have two.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blocks(pub(super) [Cell; 2]);

impl Blocks {
    pub const NONE: Self = Self([Cell::PASS; 2]);

    #[inline(always)]
    pub fn one(cell: Cell) -> Self {
        Self([cell, Cell::PASS])
    }

    /// Those of fives on some `spots` round `centre`, under any rule but caro.
    #[inline(always)]
    pub fn of_fives(centre: Cell, spots: u64) -> Self {
        if are_several(spots) { Self::NONE } else { Self::one(cell_on(centre, spots)) }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0[0] == Cell::PASS
    }

    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[0] == cell || self.0[1] == cell
    }

    #[inline(always)]
    pub fn only(&self) -> Option<Cell> {
        Some(self.0[0]).filter(|_| !self.is_empty() && self.0[1] == Cell::PASS)
    }

    /// A pass if there is none.
    #[inline(always)]
    pub fn first(&self) -> Cell {
        self.0[0]
    }
}

impl Iterator for Blocks {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let [first, second] = self.0;
        self.0 = [second, Cell::PASS];
        (first != Cell::PASS).then_some(first)
    }
}

/// Some of the lines, the lowest first.
pub(super) struct Flagged {
    /// A bit for each of 64 lines from `first` on.
    lines: u64,
    first: usize,
    later: u64,
}

impl Flagged {
    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.lines | self.later == 0
    }
}

impl Iterator for Flagged {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.lines == 0 {
            self.lines = std::mem::take(&mut self.later);
            self.first = 64;
        }
        let line = (self.lines != 0).then(|| self.first + self.lines.trailing_zeros() as usize)?;
        self.lines &= self.lines - 1;
        Some(line % LINES)
    }
}

/// The lines that are flagged for `color`.
#[inline(always)]
pub(super) fn flagged(flags: &[u32; 8], color: Color) -> Flagged {
    let words = &flags[color as usize * 4..][..4];
    let pair = |at: usize| u64::from(words[at]) | u64::from(words[at + 1]) << 32;
    Flagged { lines: pair(0), first: 0, later: pair(2) }
}

impl Grid {
    /// Whether `color` can make five on `cell`.
    #[inline(never)]
    pub fn wins(&self, color: Color, cell: Cell) -> bool {
        self.is_free(cell) && self.star(color, cell).makes_five()
    }

    /// As [`Board::blocks`], given all the `fives` of `color`. It has some.
    #[inline(always)]
    pub fn blocks(&mut self, color: Color, fives: &[Cell]) -> Blocks {
        if self.is_caro() {
            return self.blocks_in_caro(color, fives);
        }
        let is_single = fives.iter().all(|&five| five == fives[0]);
        if is_single { Blocks::one(fives[0]) } else { Blocks::NONE }
    }

    #[cold]
    fn blocks_in_caro(&mut self, color: Color, fives: &[Cell]) -> Blocks {
        let star = self.star(color, fives[0]);
        let ends = (star.windows(4) >> 1 | star.windows(4) << 5) & star.free;
        let mut blocks = cells_on(fives[0], ends).chain([fives[0]]).filter(|&block| {
            self.with(!color, block, |grid| fives.iter().all(|&five| !grid.wins(color, five)))
        });
        Blocks([blocks.next().unwrap_or(Cell::PASS), blocks.next().unwrap_or(Cell::PASS)])
    }
}

impl Board {
    /// Whether `color` can win with one stone.
    #[inline(always)]
    pub fn threatens_five(&self, color: Color) -> bool {
        !flagged(&self.active.fours, color).is_empty()
    }

    /// The live windows of `color` in one line, however few stones they hold.
    #[inline(always)]
    pub fn live_windows(&self, color: Color, line: usize) -> u32 {
        self.windows(color, line).at_least(0)
    }

    /// The cells on which `color` wins at once. One may come more than once.
    pub fn fives(&self, color: Color) -> impl Iterator<Item = Cell> + '_ {
        flagged(&self.active.fours, color).flat_map(move |line| {
            let gaps = spread(self.windows(color, line).exactly(4)) & self.free_in(line);
            set_bits(gaps).map(move |bit| cell_at(line, bit))
        })
    }

    /// The cells that leave `color`, who threatens five, without one. They may be fouls.
    #[inline(always)]
    pub fn blocks(&self, color: Color) -> Blocks {
        let mut common: Option<[Cell; 2]> = None;
        for line in flagged(&self.active.fours, color) {
            let (free, other) = (self.free_in(line), self.lines(!color)[line]);
            for start in set_bits(self.windows(color, line).exactly(4)) {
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
        match common.unwrap_or([Cell::PASS; 2]) {
            [Cell::PASS, end] => Blocks([end, Cell::PASS]),
            cells => Blocks(cells),
        }
    }

    /// The one move of `mover` that does not lose at once, if it faces a four and has just one.
    pub fn only_block(&mut self, mover: Color) -> Option<Cell> {
        let mut legal = self.blocks(!mover).filter(|&block| self.is_legal(mover, block));
        legal.next().filter(|_| legal.next().is_none())
    }

    /// Adds the cells that the threatened fives of `color` need free: gaps, and in caro ends.
    pub fn add_five_zone(&self, color: Color, zone: &mut CellSet) {
        for line in flagged(&self.active.fours, color) {
            let mut cells = spread(self.windows(color, line).exactly(4));
            if self.is_caro() {
                cells |= cells << 1 | cells >> 1;
            }
            set_bits(cells & self.free_in(line)).for_each(|bit| zone.insert(cell_at(line, bit)));
        }
    }

    /// Adds the other free cells of the windows of two that hold the free `cell`.
    #[inline(always)]
    pub fn add_twos_through(&self, color: Color, cell: Cell, cells: &mut CellSet) {
        let star = self.grid.star(color, cell);
        cells_on(cell, star.gaps(star.windows(2))).for_each(|other| cells.insert(other));
    }

    /// The four that `color` would make on the free `cell`, and the first direction that has it.
    #[inline(always)]
    pub fn four_at(&self, color: Color, cell: Cell) -> Option<(Four, usize)> {
        let fives = self.grid.star(color, cell).fives();
        let gap = cells_on(cell, fives).next()?;
        Some((Four { gap }, fives.trailing_zeros() as usize / 16))
    }

    /// Whether a line has a window in which `color` could make a four.
    #[inline(always)]
    pub fn has_fours(&self, color: Color) -> bool {
        !flagged(&self.active.threes, color).is_empty()
    }

    /// The cells on which `color` makes a four. With few of them this is quicker than [`reach`](Self::reach).
    pub fn four_cells(&self, color: Color) -> CellSet {
        let mut cells = CellSet::default();
        for line in flagged(&self.active.threes, color) {
            let threes = self.windows(color, line).exactly(3);
            set_bits(spread(threes) & self.free_in(line))
                .for_each(|bit| cells.insert(cell_at(line, bit)));
        }
        cells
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
                    let open = at(&open);
                    let open = open(0) & open(1) & open(2) & open(3) & open(4);
                    let counts = WindowCounts::new(at(&own), at(&other), open, five_rule);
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
                    let counts = self.windows(color, line);
                    for stones in 0..5 {
                        thirty_seconds += counts.exactly(stones).count_ones() << stones;
                    }
                }
            },
        );
        thirty_seconds < if self.has_fouls(!color) { 1 } else { 16 }
    }
}
