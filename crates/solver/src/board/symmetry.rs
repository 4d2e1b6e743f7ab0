//! The rotations and reflections of the board.

use goren_rules::{Color, Position};

use super::{Board, Cell, CellSet, Key, stone_key};
use crate::support::simd::set_bits;

/// One of the eight: bit 2 swaps columns with rows; then bit 0 flips columns and bit 1 rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Symmetry(pub u8);

impl Symmetry {
    pub const IDENTITY: Self = Self(0);

    #[inline]
    pub fn apply(self, cell: Cell, size: usize) -> Cell {
        if self == Self::IDENTITY || cell == Cell::PASS {
            return cell;
        }
        let column = cell.column();
        let row = cell.row();
        let (column, row) = if self.0 & 4 != 0 { (row, column) } else { (column, row) };
        let flip = |bit: u8, at: usize| if self.0 & bit != 0 { size - 1 - at } else { at };
        Cell::new(flip(1, column), flip(2, row))
    }

    pub fn inverse(self) -> Self {
        Self([0, 1, 2, 3, 4, 6, 5, 7][usize::from(self.0) % 8])
    }

    /// The symmetry that applies `inner` and then `self`.
    pub fn after(self, inner: Self) -> Self {
        let flips_exchanged = inner.0 & 4 | (inner.0 & 1) << 1 | (inner.0 & 2) >> 1;
        Self(self.0 ^ if self.0 & 4 != 0 { flips_exchanged } else { inner.0 })
    }
}

/// The keys of a position's eight images, by which it is known in any order of moves and mirrored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ImageKeys {
    keys: [Key; 8],
    size: usize,
    pub to_move: Color,
}

impl ImageKeys {
    pub fn of(position: &Position) -> Self {
        let mut keys = Self {
            keys: Default::default(),
            size: position.size().get().into(),
            to_move: position.to_move(),
        };
        for color in [Color::Black, Color::White] {
            position.stones(color).for_each(|point| keys.add(color, point.into()));
        }
        keys
    }

    fn add(&mut self, color: Color, cell: Cell) {
        for (number, key) in (0..).zip(&mut self.keys) {
            *key ^= stone_key(color, Symmetry(number).apply(cell, self.size));
        }
    }

    pub fn after(mut self, cell: Cell) -> Self {
        if cell != Cell::PASS {
            self.add(self.to_move, cell);
        }
        Self { to_move: !self.to_move, ..self }
    }

    /// The least key, with the side to move, and the symmetry that leads to its image.
    pub fn canonical(&self) -> ([u64; 2], Symmetry) {
        let images = (0..).zip(&self.keys).map(|(number, key)| ([key.low, key.high], number));
        let ([low, high], number) = images.min().expect("there are eight");
        ([low ^ self.to_move as u64, high], Symmetry(number))
    }
}

impl Board {
    /// The symmetries besides the identity that leave every stone on one of its colour.
    #[inline(always)]
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> + use<> {
        let mut kept = 0b1111_1110;
        // The last stones rule out nearly all of them.
        for undo in self.undo_stack.iter().rev().take(2) {
            kept &= self.symmetries_keeping(undo.color, undo.cell);
        }
        if kept != 0 {
            kept = self.narrow_symmetries(kept);
        }
        set_bits(kept).map(|number| Symmetry(number as u8))
    }

    /// A bit for each symmetry that takes `cell` to a stone of `color`.
    #[inline(always)]
    fn symmetries_keeping(&self, color: Color, cell: Cell) -> u32 {
        let stones = self.lines(color);
        let last = self.size - 1;
        let flips = |column: usize, row: usize| {
            let has = |column: usize, row: usize| stones[column % 32] >> (row % 32) & 1;
            has(column, row)
                | has(last - column, row) << 1
                | has(column, last - row) << 2
                | has(last - column, last - row) << 3
        };
        flips(cell.column(), cell.row()) | flips(cell.row(), cell.column()) << 4
    }

    fn narrow_symmetries(&self, mut kept: u32) -> u32 {
        for color in [Color::White, Color::Black] {
            for cell in self.stones(color).iter() {
                kept &= self.symmetries_keeping(color, cell);
                if kept == 0 {
                    return 0;
                }
            }
        }
        kept
    }

    /// The key of the position's mirror image, unless that lacks a stone of the loaded position.
    pub fn key_of_image(&self, symmetry: Symmetry) -> Option<Key> {
        let mut key = Key::default();
        let back = symmetry.inverse();
        let played: CellSet = self.played().map(|(_, cell)| cell).collect();
        for color in [Color::Black, Color::White] {
            let stones = self.stones(color);
            for cell in stones.iter() {
                if !played.contains(cell) && !stones.contains(back.apply(cell, self.size)) {
                    return None;
                }
                key ^= stone_key(color, symmetry.apply(cell, self.size));
            }
        }
        Some(key)
    }
}

#[cfg(test)]
mod tests {
    use goren_rules::{Color, Position, Rule, Size};

    use super::{Board, Cell, Symmetry};
    use crate::support::simd::Simd;

    #[test]
    fn a_mirror_image_has_the_key_that_playing_it_gives() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let mut stones: Vec<_> = (0..random.usize(..4))
                .map(|_| Cell::new(random.usize(..5), random.usize(..5)))
                .collect();
            stones.sort_unstable();
            stones.dedup();
            let turned = |symmetry: Symmetry| {
                let mut board = Board::new(Simd::PORTABLE);
                board.load(&Position::new(Rule::Freestyle, Size::MIN));
                stones.iter().for_each(|&cell| board.play(Color::Black, symmetry.apply(cell, 5)));
                board
            };
            let board = turned(Symmetry::IDENTITY);
            for symmetry in (1..8).map(Symmetry) {
                let key = turned(symmetry).key();
                assert_eq!(board.key_of_image(symmetry), Some(key));
                assert_eq!(board.symmetries().any(|own| own == symmetry), key == board.key());
            }
        }
    }

    #[test]
    fn symmetries_compose() {
        let cell = Cell::new(1, 3);
        for (outer, inner) in (0..64).map(|pair| (Symmetry(pair / 8), Symmetry(pair % 8))) {
            assert_eq!(outer.after(inner).apply(cell, 15), outer.apply(inner.apply(cell, 15), 15));
            assert_eq!(outer.after(outer.inverse()), Symmetry::IDENTITY);
        }
    }
}
