//! The search board: line bitboards with their live windows kept up to date.
//!
//! It holds stones only. Whose turn it is, the search knows.

mod cell;
mod dependencies;
mod forks;
mod foul;
mod key;
pub(crate) mod line;
mod position;
mod spare_fours;
mod symmetry;
#[cfg(test)]
mod tests;
mod threats;

use goren_rules::{Color, Position, Rule, Size};

use self::line::{FiveRule, LINES, WindowCounts, places};
use crate::support::{
    hash::mix,
    simd::{Simd, lanes, nonzero},
};

pub(crate) use self::symmetry::ImageKeys;
pub(crate) use self::{
    cell::{Cell, CellSet},
    foul::add_star,
    key::{Key, stone_key},
    position::{after, distance, mirror_images, without_mirror_images},
    spare_fours::SpareFour,
    symmetry::Symmetry,
    threats::Four,
};

/// For each of some lines, its live windows that hold two, three and four stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Windows<const N: usize = LINES> {
    twos: [u32; N],
    threes: [u32; N],
    fours: [u32; N],
}

impl<const N: usize> Windows<N> {
    const NONE: Self = Self { twos: [0; N], threes: [0; N], fours: [0; N] };
}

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
    windows: Windows<8>,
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
    windows: [Windows; 2],
    active: Active,
    key: Key,
    origin: Key,
    free_at_start: usize,
    undo_stack: Vec<Undo>,
}

#[inline(always)]
fn store(sides: &mut [Windows; 2], lines: [usize; 4], lanes: &Windows<8>) {
    for lane in 0..8 {
        let side = &mut sides[lane / 4];
        let line = lines[lane % 4];
        [side.twos[line], side.threes[line], side.fours[line]] =
            [lanes.twos[lane], lanes.threes[lane], lanes.fours[lane]];
    }
}

impl Board {
    /// A board with no cells, to [`load`](Self::load) a position into.
    pub fn new(simd: Simd) -> Self {
        Self {
            simd,
            rule: Rule::default(),
            size: 0,
            five_rule: [FiveRule { exact: 0, unenclosed: 0 }; 2],
            inside: [0; LINES],
            stones: [[0; LINES]; 2],
            windows: [Windows::NONE; 2],
            active: Active::default(),
            key: Key::default(),
            origin: Key::default(),
            free_at_start: 0,
            undo_stack: Vec::new(),
        }
    }

    /// Takes up `position`, and says whether its game is still open.
    pub fn load(&mut self, position: &Position) -> bool {
        self.simd.run(
            #[inline(always)]
            |_| {
                self.clear(position.rule(), usize::from(position.size().get()));
                for color in [Color::Black, Color::White] {
                    for point in position.stones(color) {
                        self.toggle(color, point.into());
                        self.free_at_start -= 1;
                    }
                }
                self.origin = self.key ^ mix((self.rule as u64) << 40 | self.size as u64 | 1 << 50);
                !self.count_all_windows() && self.free_at_start > 0
            },
        )
    }

    fn clear(&mut self, rule: Rule, size: usize) {
        if size != self.size {
            self.inside = [0; LINES];
            for cell in (0..size * size).map(|index| Cell::new(index / size, index % size)) {
                places(cell).into_iter().for_each(|(line, bit)| self.inside[line] |= 1 << bit);
            }
        }
        let unless = |wins: bool| if wins { 0 } else { !0 };
        self.five_rule = [Color::Black, Color::White].map(|color| FiveRule {
            exact: unless(rule.row_wins(color, 6, false)),
            unenclosed: unless(rule.row_wins(color, 5, true)),
        });
        self.rule = rule;
        self.size = size;
        self.key = Key::default();
        self.free_at_start = size * size;
        self.stones = [[0; LINES]; 2];
        self.undo_stack.clear();
    }

    /// Counts every window afresh, and says whether one is full.
    #[inline(always)]
    fn count_all_windows(&mut self) -> bool {
        let mut full = 0;
        for side in 0..2 {
            let own = &self.stones[side];
            let other = &self.stones[1 - side];
            let Windows { twos, threes, fours } = &mut self.windows[side];
            for line in 0..LINES {
                let counts = WindowCounts::of_line(
                    own[line],
                    other[line],
                    self.inside[line],
                    self.five_rule[side],
                );
                [twos[line], threes[line], fours[line]] =
                    [counts.exactly(2), counts.exactly(3), counts.exactly(4)];
                full |= counts.exactly(5);
            }
            for direction in 0..4 {
                self.active.threes[side * 4 + direction] = nonzero(&threes[direction * 32..]);
                self.active.fours[side * 4 + direction] = nonzero(&fours[direction * 32..]);
            }
        }
        full != 0
    }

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
        let mut windows = Windows::NONE;
        for lane in 0..8 {
            let side = &self.windows[lane / 4];
            let line = lines[lane % 4];
            [windows.twos[lane], windows.threes[lane], windows.fours[lane]] =
                [side.twos[line], side.threes[line], side.fours[line]];
        }
        self.undo_stack.push(Undo { color, cell, windows, active: self.active });
        self.toggle(color, cell);

        let own: [u32; 8] = lanes(|lane| self.stones[lane / 4][lines[lane % 4]]);
        let other: [u32; 8] = lanes(|lane| own[lane ^ 4]);
        let inside: [u32; 8] = lanes(|lane| self.inside[lines[lane % 4]]);
        let exact: [u32; 8] = lanes(|lane| self.five_rule[lane / 4].exact);
        let flags: [u32; 8] = lanes(|lane| 1 << (lines[lane % 4] & 31));
        let unenclosed = self.five_rule[0].unenclosed;
        let [mut twos, mut threes, mut fours] = [[0; 8]; 3];
        let mut active = self.active;
        for lane in 0..8 {
            let five_rule = FiveRule { exact: exact[lane], unenclosed };
            let counts = WindowCounts::of_line(own[lane], other[lane], inside[lane], five_rule);
            [twos[lane], threes[lane], fours[lane]] =
                [counts.exactly(2), counts.exactly(3), counts.exactly(4)];
            let mark = |word: u32, found: u32| {
                word & !flags[lane] | if found != 0 { flags[lane] } else { 0 }
            };
            active.threes[lane] = mark(active.threes[lane], threes[lane]);
            active.fours[lane] = mark(active.fours[lane], fours[lane]);
        }
        self.active = active;
        store(&mut self.windows, lines, &Windows { twos, threes, fours });
    }

    /// Takes back the last stone played.
    #[inline]
    pub fn undo(&mut self) {
        let Some(undo) = self.undo_stack.last() else { return };
        let color = undo.color;
        let cell = undo.cell;
        store(&mut self.windows, lanes(|direction| places(cell)[direction].0), &undo.windows);
        self.active = undo.active;
        self.undo_stack.truncate(self.undo_stack.len() - 1);
        self.toggle(color, cell);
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
        self.five_rule[0].unenclosed != 0
    }

    pub fn has_fouls(&self, color: Color) -> bool {
        self.rule == Rule::Renju && color == Color::Black
    }

    pub fn free_count(&self) -> usize {
        self.free_at_start - self.undo_stack.len()
    }

    /// The stones played since the position was loaded.
    pub fn played(&self) -> impl Iterator<Item = (Color, Cell)> + '_ {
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
        self.free_in(cell.column()) >> cell.row() & 1 != 0
    }
}
