//! The cells and the lines as one side sees them, kept up to date by the lines whose stones have changed.

use goren_rules::{Color, Size};

use super::{
    shape::{DEAD, FIRST_WITH_STONE, SHAPE_TABLE, SHAPES, Shapes},
    weights::{
        CEILING, CHANNELS, FEATURES, FOUL_ROW, LINE_ONE, Network, ONE, Row, SIGNALS, TO_LINE_ONE,
        TOTAL_ONE,
    },
};
use crate::{
    board::{
        Board, Cell, CellSet,
        line::{LINES, cell_at, places, spread},
    },
    support::simd::{Shorts, Simd, lanes, nonzero, set_bits},
};

const SIDE: usize = Size::MAX.get() as usize;

/// What the view has last seen of one side in every line.
#[derive(Debug)]
struct Lines {
    stones: [u32; LINES],
    live: [u32; LINES],
}

/// A cell's channels, a vector at a time.
type Channels = [Shorts; CHANNELS / SIGNALS];
/// The mover's, and the opponent's.
type Signals = [Shorts; 2];

/// The shapes through one cell.
#[derive(Clone, Copy, Debug)]
struct Crossing {
    /// By direction: the rows of the mover's shape, and of the opponent's.
    rows: [[u16; 2]; 4],
    /// How many of them have a stone. With none the cell is out of play.
    with_stones: u16,
}

impl Crossing {
    const DEAD: Self = Self { rows: [[DEAD, SHAPES as u16 + DEAD]; 4], with_stones: 0 };

    /// The most that one of the cell's channels may be.
    #[inline(always)]
    fn ceiling(&self) -> i16 {
        CEILING * i16::from(self.with_stones > 0)
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Aligned<T>(T);

/// All are whole numbers, so they depend on the position and not on the way to it.
#[derive(Debug)]
pub(super) struct View {
    mover: Color,
    size: usize,
    /// The mover's, and the opponent's.
    seen: [Lines; 2],
    is_blank: bool,
    fouls: CellSet,
    crossings: [Crossing; SIDE * SIDE],
    /// For each cell, the sum of its rows.
    sums: Aligned<[Channels; SIDE * SIDE]>,
    /// For each line, the sum of what its cells send.
    lines: Aligned<[Signals; LINES]>,
    /// The sum of the channels of all cells.
    pooled: [i32; CHANNELS],
}

impl View {
    pub fn new(network: &Network, mover: Color, size: usize) -> Box<Self> {
        Box::new(Self {
            mover,
            size,
            seen: [(); 2].map(|()| Lines { stones: [0; LINES], live: [0; LINES] }),
            is_blank: true,
            fouls: CellSet::default(),
            crossings: [Crossing::DEAD; _],
            sums: Aligned([Channels::default(); _]),
            lines: Aligned([network.line_bias; _]),
            pooled: [0; CHANNELS],
        })
    }

    #[inline(always)]
    fn place(&self, cell: Cell) -> usize {
        cell.column() * self.size + cell.row()
    }

    /// The sums over all cells and all lines.
    #[inline(always)]
    pub fn totals(&self, simd: Simd) -> [f32; FEATURES] {
        const TO_TOTAL: Shorts = [((1 << 15) / (LINE_ONE / TOTAL_ONE) as i32) as i16; _];
        let mut signals = Signals::default();
        for line in &self.lines.0 {
            for side in 0..2 {
                let coarse = simd.multiply_fractions(simd.greatest(line[side], [0; _]), TO_TOTAL);
                signals[side] = simd.add_saturating(signals[side], coarse);
            }
        }
        let mut totals = [0.0; FEATURES];
        for (total, &sum) in totals.iter_mut().zip(&self.pooled) {
            *total = sum as f32 / f32::from(ONE);
        }
        for (total, &sum) in totals[CHANNELS..].iter_mut().zip(signals.as_flattened()) {
            *total = f32::from(sum) / f32::from(TOTAL_ONE);
        }
        totals
    }

    /// The channels of `cell`, and then the signals that its four lines bring it.
    #[inline(always)]
    pub fn features(
        &self,
        simd: Simd,
        network: &Network,
        cell: Cell,
    ) -> [Shorts; FEATURES / SIGNALS] {
        let place = self.place(cell);
        let crossing = &self.crossings[place];
        let mut brought = Signals::default();
        for (rows, (line, _)) in crossing.rows.iter().zip(places(cell)) {
            for side in 0..2 {
                let signals = simd.greatest(self.lines.0[line][side], [0; _]);
                let weights = network.rows[usize::from(rows[side])].from_line;
                brought[side] = simd.add(brought[side], simd.multiply_fractions(signals, weights));
            }
        }
        let [a, b, c, d] = clipped(simd, &self.sums.0[place], crossing.ceiling());
        [a, b, c, d, brought[0], brought[1]]
    }

    /// Takes up the stones of `board`, however it came by them.
    #[inline(always)]
    pub fn follow(&mut self, simd: Simd, network: &Network, board: &Board) {
        let table = &**SHAPE_TABLE;
        let unseen = u32::from(std::mem::take(&mut self.is_blank));
        let (own, other) = (board.lines(self.mover), board.lines(!self.mover));
        let differences: [u32; LINES] = lanes(|line| {
            own[line] ^ self.seen[0].stones[line] | other[line] ^ self.seen[1].stones[line] | unseen
        });
        for direction in 0..4 {
            for index in set_bits(nonzero(&differences[direction * 32..])) {
                self.follow_line(simd, network, board, table, direction * 32 + index);
            }
        }
    }

    /// A foul may turn on stones far away, so the caller finds them.
    #[inline(always)]
    pub fn follow_fouls(&mut self, simd: Simd, network: &Network, fouls: &CellSet) {
        let old = std::mem::replace(&mut self.fouls, *fouls);
        let row: &Channels = bytemuck::cast_ref(&network.rows[FOUL_ROW].channels);
        for cell in ((old - *fouls) | (*fouls - old)).iter() {
            let sign = if fouls.contains(cell) { 1 } else { -1 };
            let gain = lanes(
                #[inline(always)]
                |at| simd.multiply(row[at], [sign; _]),
            );
            let ceiling = self.crossings[self.place(cell)].ceiling();
            let mut change = Channels::default();
            self.add_to_cell(simd, network, cell, &gain, ceiling, &mut change);
            self.add_to_pooled(&change);
        }
    }

    #[inline(always)]
    fn follow_line(
        &mut self,
        simd: Simd,
        network: &Network,
        board: &Board,
        table: &Shapes,
        line: usize,
    ) {
        let (mover, opponent) = (self.mover, !self.mover);
        let stones = [board.lines(mover)[line], board.lines(opponent)[line]];
        let live = [board.live_windows(mover, line), board.live_windows(opponent, line)];
        let taken = stones[0] | stones[1];
        let was_taken = self.seen[0].stones[line] | self.seen[1].stones[line];

        // A shape changes with any window that has died, come back or had its stones changed.
        let mut windows = 0;
        for (side, seen) in self.seen.iter_mut().enumerate() {
            let moved = std::mem::replace(&mut seen.stones[line], stones[side]) ^ stones[side];
            let was_live = std::mem::replace(&mut seen.live[line], live[side]);
            windows |= was_live ^ live[side] | live[side] & spread(moved) >> 4;
        }

        let mut change = Channels::default();
        for bit in set_bits(spread(windows) & !(taken & was_taken)) {
            let own = table.at(live[0], stones[0], bit);
            let other = table.at(live[1], stones[1], bit);
            self.replace_shapes(
                simd,
                network,
                cell_at(line, bit),
                line,
                [own, SHAPES as u16 + other],
                &mut change,
            );
        }
        self.add_to_pooled(&change);
    }

    /// Gives `cell` the `new` rows in one of its lines.
    #[inline(always)]
    fn replace_shapes(
        &mut self,
        simd: Simd,
        network: &Network,
        cell: Cell,
        line: usize,
        new: [u16; 2],
        change: &mut Channels,
    ) {
        let with_stones = |rows: [u16; 2]| {
            u16::from(rows[0] >= FIRST_WITH_STONE)
                + u16::from(rows[1] >= SHAPES as u16 + FIRST_WITH_STONE)
        };
        let crossing = &mut self.crossings[self.place(cell)];
        let old_ceiling = crossing.ceiling();
        let old = std::mem::replace(&mut crossing.rows[line / 32], new);
        crossing.with_stones = crossing.with_stones + with_stones(new) - with_stones(old);

        let row = |number: u16| &network.rows[usize::from(number)];
        let (gained, lost) = ([row(new[0]), row(new[1])], [row(old[0]), row(old[1])]);
        let gain = lanes(
            #[inline(always)]
            |at| {
                let part = |row: &Row| row.channels.as_chunks().0[at];
                simd.subtract(
                    simd.add(part(gained[0]), part(gained[1])),
                    simd.add(part(lost[0]), part(lost[1])),
                )
            },
        );
        let sent = self.add_to_cell(simd, network, cell, &gain, old_ceiling, change);
        // The old signals went to this line by the old weights.
        for side in 0..2 {
            let weights = simd.subtract(gained[side].to_line, lost[side].to_line);
            let signals = &mut self.lines.0[line][side];
            *signals = simd.add(*signals, simd.multiply(sent[side], weights));
        }
    }

    /// Adds `gain` to the sum of a cell's rows, and passes the effect on to its lines and to `change`.
    /// Returns the signals that the cell had before.
    #[inline(always)]
    fn add_to_cell(
        &mut self,
        simd: Simd,
        network: &Network,
        cell: Cell,
        gain: &Channels,
        old_ceiling: i16,
        change: &mut Channels,
    ) -> Signals {
        let place = self.place(cell);
        let crossing = &self.crossings[place];
        let sum = &mut self.sums.0[place];
        let before = clipped(simd, sum, old_ceiling);
        *sum = lanes(
            #[inline(always)]
            |at| simd.add(sum[at], gain[at]),
        );
        let after = clipped(simd, sum, crossing.ceiling());
        *change = lanes(
            #[inline(always)]
            |at| simd.add(change[at], simd.subtract(after[at], before[at])),
        );

        let sent = [signals(before[0]), signals(before[1])];
        let more =
            [simd.subtract(signals(after[0]), sent[0]), simd.subtract(signals(after[1]), sent[1])];
        for (rows, (line, _)) in crossing.rows.iter().zip(places(cell)) {
            for side in 0..2 {
                let weights = network.rows[usize::from(rows[side])].to_line;
                let signals = &mut self.lines.0[line][side];
                *signals = simd.add(*signals, simd.multiply(more[side], weights));
            }
        }
        sent
    }

    #[inline(always)]
    fn add_to_pooled(&mut self, change: &Channels) {
        for (pooled, &change) in self.pooled.iter_mut().zip(change.as_flattened()) {
            *pooled += i32::from(change);
        }
    }
}

/// The channels of a cell, from the sum of its rows.
#[inline(always)]
fn clipped(simd: Simd, sum: &Channels, ceiling: i16) -> Channels {
    lanes(
        #[inline(always)]
        |at| simd.least(simd.greatest(sum[at], [0; _]), [ceiling; _]),
    )
}

#[inline(always)]
fn signals(channels: Shorts) -> Shorts {
    lanes(|at| channels[at] >> (ONE / TO_LINE_ONE).ilog2())
}
