//! The network's second layer: a close look at one cell, with what the cells of its lines could do next.

use bytemuck::cast;

use super::{
    Stage,
    cells::{Cells, spot},
    pattern::neighbour,
    weights::{BYTE_ONE, CHANNELS, Closeup, FINE_BYTE_ONE, File, MESSAGES, Network},
};
use crate::{
    board::{Cell, CellSet},
    support::simd::{Shorts, Simd, lanes},
};

/// Runs `$body` with each number as a constant. For directions and places, that makes every spot a fixed offset.
macro_rules! unrolled {
    ($name:ident in 0..4 => $body:block) => {
        unrolled!($name => $body for 0 1 2 3)
    };
    ($name:ident in 0..8 => $body:block) => {
        unrolled!($name => $body for 0 1 2 3 4 5 6 7)
    };
    ($name:ident => $body:block for $($each:literal)*) => {$({
        let $name: usize = $each;
        $body
    })*};
}

/// The integer that stands for 1 in [`Units`].
pub(super) const CLOSEUP_ONE: i32 = BYTE_ONE * FINE_BYTE_ONE;

pub(super) type Units = [Shorts; 2];

/// Enough for the largest board.
const MOST_CELLS: usize = 1024;

/// The last closeups. Lists that could grow would put a branch into the hottest loops.
#[derive(Debug)]
pub(super) struct Looks {
    count: usize,
    messages: [(Cell, [u8; MESSAGES]); MOST_CELLS],
    units: [Units; MOST_CELLS],
}

impl Looks {
    pub fn new() -> Self {
        Self { count: 0, messages: [(Cell(0), [0; _]); _], units: [Units::default(); _] }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Units)> {
        let cells = self.messages[..self.count].iter().map(|&(cell, _)| cell);
        cells.zip(self.units.iter().copied())
    }
}

/// What all closeups of one position share.
pub(super) struct Lens<'a> {
    file: &'a File,
    network: &'a Network,
    closeup: &'a Closeup,
    /// The biases of the units.
    context: Units,
}

impl<'a> Lens<'a> {
    #[inline(always)]
    pub fn new(file: &'a File, game: usize, stage: Stage, context: Units) -> Self {
        let network = &file.networks[game];
        let closeup = &network.closeups[usize::from(stage != Stage::Attack)];
        Self { file, network, closeup, context }
    }

    /// Takes the closeup of each of `wanted`. All their messages come first, which keeps each loop
    /// short enough for the processor to overlap its rounds.
    #[inline(never)]
    pub fn look(&self, simd: Simd, cells: &Cells, wanted: &CellSet, looks: &mut Looks) {
        simd.run(
            #[inline(always)]
            |simd| {
                looks.count = 0;
                for cell in wanted.iter() {
                    let messages = self.messages(simd, cells, spot(cell));
                    looks.messages[looks.count % MOST_CELLS] = (cell, messages);
                    looks.count += 1;
                }
                for ((cell, messages), units) in
                    looks.messages[..looks.count].iter().zip(&mut looks.units)
                {
                    *units = self.units(simd, &cells.rows[spot(*cell)].0, messages);
                }
            },
        );
    }

    #[inline(always)]
    fn units(&self, simd: Simd, cell: &[u8; CHANNELS], messages: &[u8; MESSAGES]) -> Units {
        let (of_cell, of_messages) = self.closeup.layer.split_at(CHANNELS / 2);
        let mut units = self.context;
        for (inputs, weights) in [(&cell[..], of_cell), (&messages[..], of_messages)] {
            for (&pair, weights) in inputs.as_chunks().0.iter().zip(weights) {
                let pair = simd.repeat_bytes(pair);
                for half in 0..2 {
                    let products = simd.multiply_byte_pairs(pair, weights[half]);
                    units[half] = simd.add_saturating(units[half], products);
                }
            }
        }
        [simd.greatest(units[0], [0; 16]), simd.greatest(units[1], [0; 16])]
    }

    /// Each line is cut off at zero by itself, so that threats in two lines differ from two in one.
    #[inline(always)]
    fn messages(&self, simd: Simd, cells: &Cells, at: usize) -> [u8; MESSAGES] {
        let mut total = [BYTE_ONE as i16 / 2; MESSAGES];
        unrolled!(direction in 0..4 => {
            let pattern = cells.patterns[direction][at];
            let biases = &self.network.messages[pattern.pair()];
            let mut sum: Shorts = lanes(|lane| i16::from(biases[lane]) * BYTE_ONE as i16);
            unrolled!(place in 0..8 => {
                let relation = self.file.relations[pattern.number()][place];
                let gate = self.closeup.gates[usize::from(relation)];
                let channels = cells.rows[neighbour(at, direction, place)].0;
                sum = simd.add_saturating(sum, simd.multiply_byte_pairs(channels, gate));
            });
            total = simd.add_saturating(total, simd.greatest(sum, [0; MESSAGES]));
        });
        let total = simd.least(total, [127 * BYTE_ONE as i16; MESSAGES]);
        let total: [u16; MESSAGES] = cast(total);
        lanes(|lane| (total[lane] / BYTE_ONE as u16) as u8)
    }
}
