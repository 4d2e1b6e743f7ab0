//! Points as the search sees them: cells of a 32x32 grid, sets of cells, and symmetries.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use goren_rules::{Move, Point};

use crate::simd::lanes;

/// `column * 32 + row`, so that cells order like points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(pub u16);

impl Cell {
    /// Stands for a pass. No board reaches this far.
    pub const PASS: Self = Self(1023);

    #[inline(always)]
    pub fn new(column: usize, row: usize) -> Self {
        Self((column * 32 + row) as u16)
    }

    #[inline(always)]
    pub fn column(self) -> usize {
        usize::from(self.0 >> 5) & 31
    }

    #[inline(always)]
    pub fn row(self) -> usize {
        usize::from(self.0) & 31
    }

    pub fn point(self) -> Option<Point> {
        Point::new(self.column() as u8, self.row() as u8)
    }

    pub fn to_move(self) -> Move {
        self.point().map_or(Move::Pass, Move::Place)
    }
}

impl From<Point> for Cell {
    fn from(point: Point) -> Self {
        Self::new(point.column().into(), point.row().into())
    }
}

/// One word a column, one bit a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellSet(pub [u32; 32]);

impl CellSet {
    #[inline(always)]
    pub fn insert(&mut self, cell: Cell) {
        self.0[cell.column()] |= 1 << cell.row();
    }

    pub fn remove(&mut self, cell: Cell) {
        self.0[cell.column()] &= !(1 << cell.row());
    }

    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.column()] >> cell.row() & 1 != 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|rows| rows.count_ones() as usize).sum()
    }

    /// The cells by column and then row.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        let mut pairs = 0_u32;
        for pair in 0..13 {
            pairs |= u32::from(self.0[2 * pair] | self.0[2 * pair + 1] != 0) << pair;
        }
        let (mut first, mut cells) = (0, 0_u64);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if cells == 0 {
                    first = (2 * bits(pairs).next()?) & 30;
                    pairs &= pairs - 1;
                    cells = u64::from(self.0[first]) | u64::from(self.0[first + 1]) << 32;
                }
                let cell = Cell((first * 32) as u16 + cells.trailing_zeros() as u16);
                cells &= cells - 1;
                Some(cell)
            },
        )
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Self(lanes(|column| combine(self.0[column], other.0[column])))
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl BitOrAssign for CellSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub(crate) fn bits(mut word: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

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
        let (column, row) = (cell.column(), cell.row());
        let (column, row) = if self.0 & 4 != 0 { (row, column) } else { (column, row) };
        let flip = |bit: u8, at: usize| if self.0 & bit != 0 { size - 1 - at } else { at };
        Cell::new(flip(1, column), flip(2, row))
    }

    /// The symmetry that applies `inner` and then `self`.
    pub fn after(self, inner: Self) -> Self {
        let flips_exchanged = inner.0 & 4 | (inner.0 & 1) << 1 | (inner.0 & 2) >> 1;
        Self(self.0 ^ if self.0 & 4 != 0 { flips_exchanged } else { inner.0 })
    }
}

#[cfg(test)]
mod tests {
    use super::{Cell, Symmetry};

    #[test]
    fn symmetries_compose() {
        let cell = Cell::new(1, 3);
        for (outer, inner) in (0..64).map(|pair| (Symmetry(pair / 8), Symmetry(pair % 8))) {
            assert_eq!(outer.after(inner).apply(cell, 15), outer.apply(inner.apply(cell, 15), 15));
        }
    }
}
