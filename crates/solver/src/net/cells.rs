//! The network's first layer: a vector for each free cell, and their sum, kept up to date by stone.

use bytemuck::cast;

use super::{
    pattern::{Pattern, SPOTS, TAKEN, neighbour, set_up, spot_of},
    weights::{CHANNELS, Network, PRIOR_STEP, SALIENCE},
};
use crate::{
    board::{Cell, CellSet},
    support::simd::{Bytes, Shorts, Simd, lanes, set_bits},
};

/// The channels of one cell.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Row(pub Bytes);

/// The sums of the even and of the odd channels. They may wrap.
pub(super) type Pooled = [Shorts; 2];

#[inline(always)]
pub(super) fn spot(cell: Cell) -> usize {
    spot_of(cell.column(), cell.row())
}

/// From a stone to each of its 32 neighbours, by direction and then place.
const OFFSETS: [i16; 32] = {
    let mut offsets = [0; 32];
    let mut index = 0;
    while index < 32 {
        offsets[index] = (neighbour(SPOTS, index / 8, index % 8) as isize - SPOTS as isize) as i16;
        index += 1;
    }
    offsets
};

/// What one stone overwrote: on its neighbours, in the order of [`OFFSETS`], and on its own cell.
#[derive(Clone, Debug, Default)]
pub(super) struct Change {
    /// A bit for each neighbour that could see it. Nearly half are taken, or cut off by stones.
    seeing: u32,
    rows: [Row; 32],
    patterns: [Pattern; 32],
    own: (Row, [Pattern; 4]),
    pooled: Pooled,
}

/// All are whole numbers, so they depend on the position and not on the way to it.
#[derive(Debug)]
pub(super) struct Cells {
    pub rows: [Row; SPOTS],
    /// By direction. Side by side, they would be read as one word just after a part was written,
    /// which stalls the processor.
    pub patterns: [[Pattern; SPOTS]; 4],
    pub pooled: Pooled,
    /// That channel of each row once more, so that a vector can scan many.
    salience: [u8; SPOTS],
    /// Likewise its priors, a byte each.
    priors: [u32; SPOTS],
    size: usize,
}

/// The spot of the neighbour `index` of `stone`.
#[inline(always)]
fn neighbour_at(stone: usize, index: usize) -> usize {
    stone.wrapping_add_signed(OFFSETS[index].into())
}

impl Cells {
    pub fn new() -> Self {
        let rows = [Row::default(); SPOTS];
        let patterns = [[TAKEN; SPOTS]; 4];
        Self {
            rows,
            patterns,
            pooled: Pooled::default(),
            salience: [0; SPOTS],
            priors: [0; SPOTS],
            size: 0,
        }
    }

    /// Takes up a position. Each stone comes with its role.
    #[inline(always)]
    pub fn set_up(
        &mut self,
        simd: Simd,
        network: &Network,
        size: usize,
        stones: impl Iterator<Item = (Cell, usize)>,
    ) {
        if size < self.size {
            *self = Self::new();
        }
        self.size = size;
        set_up(&mut self.patterns, size, stones.map(|(cell, role)| (spot(cell), role)));
        for column in 0..size {
            let mut growth = Pooled::default();
            for row in 0..size {
                self.refresh(simd, network, spot_of(column, row), &mut growth);
            }
            self.pool(simd, growth);
        }
    }

    #[inline(always)]
    pub fn add(
        &mut self,
        simd: Simd,
        network: &Network,
        (cell, role): (Cell, usize),
        change: &mut Change,
    ) {
        let stone = spot(cell);
        let mut growth = Pooled::default();
        change.pooled = self.pooled;
        change.own.1 = self.replace_patterns(stone, [TAKEN; 4]);
        change.own.0 = self.refresh(simd, network, stone, &mut growth);
        change.seeing =
            u32::from_le_bytes(lanes(|direction| change.own.1[direction].free_places()));
        // All patterns come first, so that no row has to wait for its own.
        for direction in 0..4 {
            for place in 0..8 {
                let pattern = &mut self.patterns[direction][neighbour(stone, direction, place)];
                change.patterns[8 * direction + place] = *pattern;
                *pattern = pattern.with_stone(place ^ 4, role);
            }
        }
        for index in set_bits(change.seeing) {
            change.rows[index] =
                self.refresh(simd, network, neighbour_at(stone, index), &mut growth);
        }
        self.pool(simd, growth);
    }

    #[inline(always)]
    fn pool(&mut self, simd: Simd, growth: Pooled) {
        self.pooled = lanes(|parity| simd.add(self.pooled[parity], growth[parity]));
    }

    #[inline(always)]
    pub fn take_back(&mut self, simd: Simd, cell: Cell, change: &Change) {
        for index in set_bits(change.seeing) {
            let at = neighbour_at(spot(cell), index);
            self.patterns[index / 8][at] = change.patterns[index];
            self.set_row(simd, at, change.rows[index]);
        }
        self.replace_patterns(spot(cell), change.own.1);
        self.set_row(simd, spot(cell), change.own.0);
        self.pooled = change.pooled;
    }

    #[inline(always)]
    fn set_row(&mut self, simd: Simd, at: usize, row: Row) {
        self.rows[at] = row;
        self.salience[at] = simd.byte::<{ SALIENCE as i32 }>(row.0);
        self.priors[at] = simd.first_word(row.0);
    }

    /// That of one `channel`, in eighths of a bit.
    #[inline(always)]
    pub fn prior(&self, channel: usize, cell: Cell) -> i32 {
        i32::from(self.rows[spot(cell)].0[channel]) * (8.0 * PRIOR_STEP) as i32
    }

    /// The cells whose salience is not 0.
    #[inline(always)]
    pub fn salient(&self, simd: Simd) -> CellSet {
        let mut cells = CellSet::default();
        for (column, rows) in cells.0.iter_mut().enumerate().take(self.size) {
            let values =
                self.salience[spot_of(column, 0)..].first_chunk().expect("a margin follows");
            *rows = simd.sign_bits(simd.subtract_bytes([0; 32], *values)) & !(!0 << self.size);
        }
        cells
    }

    #[inline(always)]
    fn replace_patterns(&mut self, at: usize, new: [Pattern; 4]) -> [Pattern; 4] {
        lanes(|direction| std::mem::replace(&mut self.patterns[direction][at], new[direction]))
    }

    /// Makes the row of a spot agree with its patterns, and returns the old one.
    #[inline(always)]
    fn refresh(&mut self, simd: Simd, network: &Network, at: usize, growth: &mut Pooled) -> Row {
        let line = |direction: usize| {
            network.embeddings[direction / 2][self.patterns[direction][at].pair()]
        };
        let sum =
            simd.add_bytes(simd.add_bytes(line(0), line(1)), simd.add_bytes(line(2), line(3)));
        let old = self.rows[at];
        let new = simd.greatest_bytes(sum, [0; CHANNELS]);
        self.set_row(simd, at, Row(new));
        let change = simd.subtract_bytes(new, old.0);
        for (parity, sum) in growth.iter_mut().enumerate() {
            let picked = lanes(|channel| u8::from(channel % 2 == parity));
            // It never saturates, but so the compiler may not put all the sums off to the end.
            *sum = simd.add_saturating(*sum, simd.multiply_byte_pairs(picked, change));
        }
        old
    }

    /// Those of `moves` whose channel `prior` is within `margin` of the greatest.
    #[inline(always)]
    pub fn shortlist(&self, simd: Simd, moves: &CellSet, prior: usize, margin: i32) -> CellSet {
        match self.size <= 16 {
            true => self.shortlist_in::<16>(simd, moves, prior, margin),
            false => self.shortlist_in::<32>(simd, moves, prior, margin),
        }
    }

    /// Works on eight rows of a column at a time.
    #[inline(always)]
    fn shortlist_in<const ROWS: usize>(
        &self,
        simd: Simd,
        moves: &CellSet,
        prior: usize,
        margin: i32,
    ) -> CellSet {
        let shift = 8 * (prior % 4);
        let channel = [0x7f << shift; 8];
        let priors = |column: usize, first: usize| {
            let words = self.priors[spot_of(column, first)..].first_chunk::<8>();
            simd.and_words(cast(*words.expect("a margin follows")), channel)
        };
        let mut tops = [0; 8];
        for (column, &rows) in moves.0.iter().enumerate().take(self.size.min(ROWS)) {
            for first in (0..ROWS).step_by(8) {
                let flags = simd.and_words([rows as i32; 8], lanes(|row| 1 << (first + row)));
                let is_move = simd.greater_words(flags, [0; 8]);
                tops = simd.greatest_words(tops, simd.and_words(priors(column, first), is_move));
            }
        }
        let top = tops.into_iter().fold(0, i32::max) >> shift;
        let below = [(top - margin - 1).max(-1) << shift; 8];
        let mut kept = *moves;
        for (column, rows) in kept.0.iter_mut().enumerate().take(self.size.min(ROWS)) {
            let mut high = 0;
            for first in (0..ROWS).step_by(8) {
                let is_high = simd.greater_words(priors(column, first), below);
                high |= simd.signs_of_words(is_high) << first;
            }
            *rows &= high;
        }
        kept
    }
}
