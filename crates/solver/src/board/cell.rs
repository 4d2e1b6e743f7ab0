//! Points as the search sees them: cells of a 32x32 grid, and sets of cells.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use goren_rules::{Move, Point};

use crate::support::{hash::mix, simd::lanes};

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
    pub const fn column(self) -> usize {
        (self.0 >> 5) as usize & 31
    }

    #[inline(always)]
    pub const fn row(self) -> usize {
        self.0 as usize & 31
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

impl From<Move> for Cell {
    fn from(next: Move) -> Self {
        next.point().map_or(Self::PASS, Self::from)
    }
}

/// One word a column, one bit a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellSet(pub [u32; 32]);

impl CellSet {
    /// It holds cells off the board too.
    pub const ALL: Self = Self([!0; 32]);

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

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, rows| any | rows) == 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|rows| rows.count_ones() as usize).sum()
    }

    /// Keeps apart the keys of searches that are confined to different sets.
    pub fn salt(&self) -> u64 {
        self.0.iter().fold(1, |salt, &rows| mix(salt ^ u64::from(rows)))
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
                if cells | u64::from(pairs) == 0 {
                    return None;
                }
                // Where a pair of columns ends cannot be foreseen, so no branch asks.
                let next = (2 * pairs.trailing_zeros() as usize) & 30;
                let next_cells = u64::from(self.0[next]) | u64::from(self.0[next + 1]) << 32;
                first = select_unpredictable(cells == 0, next, first);
                pairs = select_unpredictable(cells == 0, pairs & pairs.wrapping_sub(1), pairs);
                cells = select_unpredictable(cells == 0, next_cells, cells);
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

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl BitOrAssign for CellSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl Sub for CellSet {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}
