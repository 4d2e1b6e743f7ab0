//! The network's first layer: a vector for each free cell, and their sum, kept up to date by stone.

use super::{
    CHANNELS, Row,
    pattern::{TAKEN, WITH_STONE, empty_pattern},
};
use crate::{
    board::{Cell, CellSet},
    support::simd::{Bytes, Shorts, Simd, lanes},
};

/// Columns lie this far apart, with taken spots between them and all round. With 32 they would
/// crowd the cache.
const STRIDE: usize = 31;
const MARGIN: usize = 4 * STRIDE + 4;
pub(crate) const SPOTS: usize = 1024 + 2 * MARGIN;
pub(crate) const STEPS: [usize; 4] = [1, STRIDE, STRIDE + 1, STRIDE - 1];

/// By pair of arms, for columns and rows and then for diagonals. The spare rows save a check.
pub(crate) type Embeddings<'a> = [&'a [Bytes; 2048]; 2];

/// The sums of the even and of the odd channels. They may wrap.
pub(crate) type Pooled = [Shorts; 2];

#[inline(always)]
pub(crate) fn spot(cell: Cell) -> usize {
    MARGIN + cell.column() * STRIDE + cell.row()
}

/// The place and the spot of each cell within four steps of the spot `stone`, in one direction.
/// The place is that of the stone as the cell sees it.
#[inline(always)]
fn neighbours(stone: usize, direction: usize) -> [(usize, usize); 8] {
    let step = STEPS[direction];
    lanes(|place| {
        (place, if place < 4 { stone + (place + 1) * step } else { stone - (place - 3) * step })
    })
}

/// What one stone overwrote: in each direction, and on its own cell.
#[derive(Clone, Debug, Default)]
pub(crate) struct Change {
    rows: [[Row; 8]; 4],
    patterns: [[u16; 8]; 4],
    own: (Row, [u16; 4]),
    pooled: Pooled,
}

/// All are whole numbers, so they depend on the position and not on the way to it.
#[derive(Debug)]
pub(crate) struct Cells {
    pub rows: [Row; SPOTS],
    /// By direction. Side by side, they would be read as one word just after a part was written,
    /// which stalls the processor.
    pub patterns: [[u16; SPOTS]; 4],
    pub pooled: Pooled,
    size: usize,
}

/// Runs `$body` for each direction as a constant, which makes every spot a fixed offset.
macro_rules! each_direction {
    ($direction:ident => $body:block) => {
        each_direction!($direction => $body for 0 1 2 3)
    };
    ($direction:ident => $body:block for $($each:literal)*) => {$({
        let $direction: usize = $each;
        $body
    })*};
}
pub(super) use each_direction;

impl Cells {
    pub fn new() -> Self {
        let rows = [Row::default(); SPOTS];
        let patterns = [[TAKEN; SPOTS]; 4];
        Self { rows, patterns, pooled: Pooled::default(), size: 0 }
    }

    /// Takes up a position. Each stone comes with its role: 0 for the attacker's, 1 for the defender's.
    #[inline(always)]
    pub fn set_up(
        &mut self,
        simd: Simd,
        embeddings: Embeddings<'_>,
        size: usize,
        stones: impl Iterator<Item = (Cell, usize)>,
    ) {
        if size < self.size {
            *self = Self::new();
        }
        self.size = size;
        for column in 0..size {
            for row in 0..size {
                let right = size - 1 - column;
                let above = size - 1 - row;
                self.replace_patterns(
                    spot(Cell::new(column, row)),
                    [
                        empty_pattern(row, above),
                        empty_pattern(column, right),
                        empty_pattern(column.min(row), right.min(above)),
                        empty_pattern(column.min(above), right.min(row)),
                    ],
                );
            }
        }
        for (cell, role) in stones {
            self.replace_patterns(spot(cell), [TAKEN; 4]);
            each_direction!(direction => {
                for (place, at) in neighbours(spot(cell), direction) {
                    self.add_to_pattern(at, direction, place, role);
                }
            });
        }
        let mut pooled = self.pooled;
        for column in 0..size {
            for row in 0..size {
                self.refresh(simd, embeddings, spot(Cell::new(column, row)), &mut pooled);
            }
        }
        self.pooled = pooled;
    }

    /// Nearly half of the cells do not change, but a branch for each would cost more.
    #[inline(always)]
    pub fn add(
        &mut self,
        simd: Simd,
        embeddings: Embeddings<'_>,
        (cell, role): (Cell, usize),
        change: &mut Change,
    ) {
        let stone = spot(cell);
        let mut pooled = self.pooled;
        change.pooled = pooled;
        change.own.1 = self.replace_patterns(stone, [TAKEN; 4]);
        change.own.0 = self.refresh(simd, embeddings, stone, &mut pooled);
        each_direction!(direction => {
            for (place, at) in neighbours(stone, direction) {
                change.patterns[direction][place] = self.add_to_pattern(at, direction, place, role);
                change.rows[direction][place] = self.refresh(simd, embeddings, at, &mut pooled);
            }
        });
        self.pooled = pooled;
    }

    #[inline(always)]
    pub fn take_back(&mut self, cell: Cell, change: &Change) {
        each_direction!(direction => {
            for (place, at) in neighbours(spot(cell), direction) {
                self.patterns[direction][at] = change.patterns[direction][place];
                self.rows[at] = change.rows[direction][place];
            }
        });
        self.replace_patterns(spot(cell), change.own.1);
        self.rows[spot(cell)] = change.own.0;
        self.pooled = change.pooled;
    }

    /// Returns the old pattern.
    #[inline(always)]
    fn add_to_pattern(&mut self, at: usize, direction: usize, place: usize, role: usize) -> u16 {
        let old = self.patterns[direction][at];
        self.patterns[direction][at] =
            WITH_STONE[role % 2][usize::from(old) % WITH_STONE[0].len()][place];
        old
    }

    #[inline(always)]
    fn replace_patterns(&mut self, at: usize, new: [u16; 4]) -> [u16; 4] {
        lanes(|direction| std::mem::replace(&mut self.patterns[direction][at], new[direction]))
    }

    /// Makes the row of a spot agree with its patterns, and returns the old one.
    #[inline(always)]
    fn refresh(
        &mut self,
        simd: Simd,
        embeddings: Embeddings<'_>,
        at: usize,
        pooled: &mut Pooled,
    ) -> Row {
        let line = |direction: usize| {
            embeddings[direction / 2][usize::from(self.patterns[direction][at]) / 2 % 2048]
        };
        let sum =
            simd.add_bytes(simd.add_bytes(line(0), line(1)), simd.add_bytes(line(2), line(3)));
        let old = self.rows[at];
        let new = simd.greatest_bytes(sum, [0; CHANNELS]);
        self.rows[at] = Row(new);
        let change = simd.subtract_bytes(new, old.0);
        for (parity, sum) in pooled.iter_mut().enumerate() {
            let picked = lanes(|channel| u8::from(channel % 2 == parity));
            *sum = simd.add(*sum, simd.multiply_byte_pairs(picked, change));
        }
        old
    }

    /// Those of `moves` whose channel `prior` is within `margin` of the greatest.
    #[inline(always)]
    pub fn shortlist(&self, simd: Simd, moves: &CellSet, prior: usize, margin: i32) -> CellSet {
        // Bytes are gathered first, so that the rest works on whole columns.
        let mut values = [[0; 32]; 32];
        for (column, values) in values.iter_mut().enumerate().take(self.size) {
            if moves.0[column] != 0 {
                let rows = &self.rows[spot(Cell::new(column, 0))..][..32];
                for first in (0..self.size).step_by(16).take(2) {
                    for row in first..first + 16 {
                        values[row] = rows[row].0[prior % CHANNELS];
                    }
                }
            }
        }
        let mut tops = [0; 32];
        for (values, &rows) in values.iter_mut().zip(&moves.0).take(self.size) {
            let bytes = rows.to_le_bytes();
            let flags: Bytes = lanes(|row| bytes[row / 8] & 1 << (row % 8));
            *values = lanes(|row| if flags[row] != 0 { values[row] } else { 0 });
            tops = simd.greatest_bytes(tops, *values);
        }
        let below = (i32::from(tops.into_iter().fold(0, u8::max)) - margin - 1).max(-1) as u8;
        let mut kept = *moves;
        for (rows, &values) in kept.0.iter_mut().zip(&values).take(self.size) {
            *rows &= simd.sign_bits(simd.subtract_bytes([below; 32], values));
        }
        kept
    }
}
