//! The search board: line bitboards, with a flag for each line that has a three or a four.
//!
//! It holds stones only. Whose turn it is, the search knows.

mod cell;
mod dependencies;
mod forks;
mod foul;
mod grid;
mod key;
pub(crate) mod line;
mod position;
mod spare_fours;
mod star;
mod symmetry;
#[cfg(test)]
mod tests;
mod threats;
mod three;
mod wishes;

use goren_rules::{Color, Position, Rule, Size};

use self::line::{FiveRule, LINES, WindowCounts, places};
use crate::support::{
    hash::mix,
    simd::{Simd, lanes},
};

pub(crate) use self::symmetry::ImageKeys;
pub(crate) use self::{
    cell::{Cell, CellSet},
    dependencies::Dependencies,
    foul::add_star,
    grid::Grid,
    key::{Key, stone_key},
    position::{after, distance, mirror_images, without_mirror_images},
    spare_fours::SpareFour,
    star::{Star, cells_on, spot_of},
    symmetry::Symmetry,
    threats::Blocks,
    three::{Prospect, Three, TwoFours},
    wishes::Wishes,
};

/// Which lines have windows of three and of four: a word for each colour and direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Active {
    threes: [u32; 8],
    fours: [u32; 8],
}

#[derive(Clone, Copy, Debug)]
struct Undo {
    color: Color,
    cell: Cell,
    active: Active,
}

#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub simd: Simd,
    rule: Rule,
    size: usize,
    five_rule: [FiveRule; 2],
    inside: [u32; LINES],
    stones: [[u32; LINES]; 2],
    /// The same stones. Whoever tries others on it takes them off again.
    pub grid: Grid,
    active: Active,
    key: Key,
    origin: Key,
    free_at_start: usize,
    is_open_at_start: bool,
    undo_stack: Vec<Undo>,
}

impl Board {
    /// A board with no cells, to [`load`](Self::load) a position into.
    pub fn new(simd: Simd) -> Self {
        Self {
            simd,
            rule: Rule::default(),
            size: 0,
            five_rule: Default::default(),
            inside: [0; LINES],
            stones: [[0; LINES]; 2],
            grid: Grid::new(),
            active: Active::default(),
            key: Key::default(),
            origin: Key::default(),
            free_at_start: 0,
            is_open_at_start: false,
            undo_stack: Vec::new(),
        }
    }

    /// Takes up `position`, and says whether its game is still open.
    pub fn load(&mut self, position: &Position) -> bool {
        self.simd.run_bitwise(
            #[inline(always)]
            |simd| {
                if !self.holds(position) {
                    for color in [Color::Black, Color::White] {
                        self.stones[color as usize] = position.line_bits(color);
                    }
                    self.set_up(simd, position.rule(), position.size().get().into());
                }
                self.is_open_at_start
            },
        )
    }

    /// Whether `position` was loaded last, and nothing is played on it.
    #[inline(always)]
    pub fn holds(&self, position: &Position) -> bool {
        let mut changes = 0;
        for color in [Color::Black, Color::White] {
            // The columns come first, and the other lines follow from them.
            for (given, own) in position.line_bits(color).iter().zip(self.stones(color).0) {
                changes |= given ^ own;
            }
        }
        let game = (position.rule(), position.size().get().into());
        changes == 0 && self.undo_stack.is_empty() && (self.rule, self.size) == game
    }

    /// Makes all else agree with the stones.
    #[inline(always)]
    fn set_up(&mut self, simd: Simd, rule: Rule, size: usize) {
        if size != self.size {
            self.inside = [0; LINES];
            for cell in (0..size * size).map(|index| Cell::new(index / size, index % size)) {
                places(cell).into_iter().for_each(|(line, bit)| self.inside[line] |= 1 << bit);
            }
        }
        self.five_rule = [FiveRule::new(rule, Color::Black), FiveRule::new(rule, Color::White)];
        self.rule = rule;
        self.size = size;
        self.undo_stack.clear();
        self.grid.load(rule, &self.inside, &self.stones);
        let mut key = Key::default();
        let mut free = size * size;
        for color in [Color::Black, Color::White] {
            for cell in self.stones(color).iter() {
                key ^= stone_key(color, cell);
                free -= 1;
            }
        }
        self.key = key;
        self.free_at_start = free;
        self.origin = key ^ mix((rule as u64) << 40 | size as u64 | 1 << 50);
        self.is_open_at_start = !self.flag_all_lines(simd) && free > 0;
    }

    /// Flags every line afresh, and says whether a window is full.
    #[inline(always)]
    fn flag_all_lines(&mut self, simd: Simd) -> bool {
        let mut crowded = 0;
        let threes = self.lines_with(
            simd,
            #[inline(always)]
            |windows| {
                crowded |= windows.exactly(4) | windows.exactly(5);
                windows.exactly(3)
            },
        );
        self.active = Active { threes, fours: [0; 8] };
        crowded != 0
            && simd.run_apart(
                #[inline(always)]
                |simd| self.flag_fours(simd),
            )
    }

    /// The same for the fours, which few positions start with.
    #[inline(always)]
    fn flag_fours(&mut self, simd: Simd) -> bool {
        let mut full = 0;
        self.active.fours = self.lines_with(
            simd,
            #[inline(always)]
            |windows| {
                full |= windows.exactly(5);
                windows.exactly(4)
            },
        );
        full != 0
    }

    /// For each colour and direction, the lines of whose windows `pick` takes some.
    #[inline(always)]
    fn lines_with(&self, simd: Simd, mut pick: impl FnMut(WindowCounts) -> u32) -> [u32; 8] {
        let mut flags = [0; 8];
        for (lane, flags) in flags.iter_mut().enumerate() {
            let color = [Color::Black, Color::White][lane / 4];
            let mut picked = [0; 32];
            for (at, picked) in picked.iter_mut().enumerate() {
                *picked = pick(self.windows(color, lane % 4 * 32 + at));
            }
            *flags = simd.nonzero(&picked);
        }
        flags
    }

    /// The live windows of `color` in one line.
    #[inline(always)]
    fn windows(&self, color: Color, line: usize) -> WindowCounts {
        let (own, other) = (self.lines(color)[line], self.lines(!color)[line]);
        WindowCounts::of_line(own, other, self.inside[line], self.five_rule[color as usize])
    }

    /// The grid is left to the caller.
    #[inline(always)]
    fn toggle(&mut self, color: Color, cell: Cell) {
        for (line, bit) in places(cell) {
            self.stones[color as usize][line] ^= 1 << bit;
        }
        self.key ^= stone_key(color, cell);
    }

    /// Puts a stone on a free cell.
    #[inline]
    pub fn play(&mut self, color: Color, cell: Cell) {
        self.simd.run(
            #[inline(always)]
            |_| self.play_inline(color, cell),
        );
    }

    /// The eight lanes are the four lines through `cell`, for Black and then for White.
    #[inline(always)]
    fn play_inline(&mut self, color: Color, cell: Cell) {
        let lines: [usize; 4] = lanes(|direction| places(cell)[direction].0);
        self.undo_stack.push(Undo { color, cell, active: self.active });
        self.toggle(color, cell);
        self.grid.toggle(color, cell);

        let open: [u32; 8] = lanes(|lane| self.grid.open_in(lines[lane % 4])[lane / 4]);
        let to_other: [u32; 8] = lanes(|lane| open[lane ^ 4]);
        let exact: [u32; 8] = lanes(|lane| self.five_rule[lane / 4].exact);
        let flags: [u32; 8] = lanes(|lane| 1 << (lines[lane % 4] & 31));
        let unenclosed = self.five_rule[0].unenclosed;
        let mut active = self.active;
        for lane in 0..8 {
            let five_rule = FiveRule { exact: exact[lane], unenclosed };
            let own = open[lane] & !to_other[lane];
            let other = to_other[lane] & !open[lane];
            let windows = WindowCounts::of_line(own, other, open[lane], five_rule);
            let mark = |word: u32, found: u32| {
                word & !flags[lane] | if found != 0 { flags[lane] } else { 0 }
            };
            active.threes[lane] = mark(active.threes[lane], windows.exactly(3));
            active.fours[lane] = mark(active.fours[lane], windows.exactly(4));
        }
        self.active = active;
    }

    /// Takes back the last stone played.
    #[inline]
    pub fn undo(&mut self) {
        let Some(Undo { color, cell, active }) = self.undo_stack.pop() else { return };
        self.active = active;
        self.toggle(color, cell);
        self.grid.toggle(color, cell);
    }

    /// The stones as the referee holds them. At most one side may have a winning row.
    pub fn position(&self, to_move: Color) -> Position {
        let [black, white] = [Color::Black, Color::White]
            .map(|color| self.stones(color).iter().filter_map(Cell::point).collect::<Vec<_>>());
        let size = Size::new(self.size as u8).expect("a position is loaded");
        Position::with_stones(self.rule, size, &black, &white, Some(to_move))
            .expect("a game ends with its first row")
    }

    pub fn key(&self) -> Key {
        self.key
    }

    /// A key for the position that was loaded, with its rule and size.
    pub fn origin(&self) -> Key {
        self.origin
    }

    /// A key for `cell` with the stones up to two steps from it on its lines.
    #[inline(always)]
    pub fn neighbourhood_key(&self, cell: Cell) -> u64 {
        let mut word = u64::from(cell.0);
        for (line, bit) in places(cell) {
            for stones in &self.stones {
                let near = stones[line].rotate_right((bit as u32).wrapping_sub(2)) & 0b11111;
                word = word << 5 | u64::from(near);
            }
        }
        mix(word)
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Whether closing both ends stops a five.
    pub fn is_caro(&self) -> bool {
        self.grid.is_caro()
    }

    pub fn has_fouls(&self, color: Color) -> bool {
        self.grid.has_fouls(color)
    }

    pub fn free_count(&self) -> usize {
        self.free_at_start - self.undo_stack.len()
    }

    /// The stones played since the position was loaded.
    pub fn played(&self) -> impl DoubleEndedIterator<Item = (Color, Cell)> + '_ {
        self.undo_stack.iter().map(|undo| (undo.color, undo.cell))
    }

    pub fn lines(&self, color: Color) -> &[u32; LINES] {
        &self.stones[color as usize]
    }

    pub fn stones(&self, color: Color) -> CellSet {
        CellSet(lanes(|column| self.lines(color)[column]))
    }

    #[inline(always)]
    fn free_in(&self, line: usize) -> u32 {
        self.inside[line] & !(self.stones[0][line] | self.stones[1][line])
    }

    pub fn free(&self) -> CellSet {
        CellSet(lanes(|column| self.free_in(column)))
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.grid.is_free(cell)
    }
}
