//! Runs the network, redoing only the cells whose lines have changed since it last looked.

use std::{array::from_fn, sync::Arc};

use goren_rules::Color;

use super::{
    BITS_BASE, BITS_SCALE, CELL_MOST, CELL_ONE, CHANNELS, GATE_ONE, HIDDEN, Net, Row, SHOWN, Stage,
    pattern::{PATTERNS, UNSEEN, pattern},
};
use crate::{
    board::{
        Board,
        line::{LINES, cell_at, spread},
    },
    cell::{Cell, CellSet, bits},
};

/// Columns lie this far apart, with empty cells between them and all round.
const STRIDE: usize = 31;
const MARGIN: usize = 4 * STRIDE + 4;
const SPOTS: usize = 26 * STRIDE + 2 * MARGIN;
const STEPS: [usize; 4] = [1, STRIDE, STRIDE + 1, STRIDE - 1];

#[inline(always)]
fn spot(cell: Cell) -> usize {
    MARGIN + cell.column() * STRIDE + cell.row()
}

/// The sums are whole numbers, so they depend on the position and not on the way to it.
#[derive(Debug)]
pub(crate) struct Evaluator {
    net: Arc<Net>,
    attacker: Color,
    size: usize,
    /// The attacker's and the defender's lines when last looked at.
    seen: [[u32; LINES]; 2],
    /// By spot, direction and role. Those of a taken cell are stale, and agree with its sum.
    patterns: Vec<[[u16; 2]; 4]>,
    sums: Vec<Row<CHANNELS>>,
    cells: Vec<Row<CHANNELS>>,
    pooled: [i32; CHANNELS],
}

impl Evaluator {
    pub fn new(net: Arc<Net>, attacker: Color) -> Self {
        let (patterns, sums, cells) = (Vec::new(), Vec::new(), Vec::new());
        let (seen, pooled) = ([[0; LINES]; 2], [0; CHANNELS]);
        Self { net, attacker, size: 0, seen, patterns, sums, cells, pooled }
    }

    /// The size of the proof, in bits.
    pub fn estimate(&mut self, board: &Board, stage: Stage) -> f32 {
        board.simd.run(
            #[inline(always)]
            || {
                let hidden = self.hidden(board, stage);
                let weights = &self.net.heads[stage.head(board, self.attacker)].estimate;
                let mut lanes = [0.0; 8];
                (0..HIDDEN).for_each(|unit| lanes[unit % 8] += hidden[unit] * weights[unit]);
                BITS_BASE + BITS_SCALE * (weights[HIDDEN] + lanes.iter().sum::<f32>())
            },
        )
    }

    /// Appends each move with the binary logarithm of its odds of being the one that matters.
    pub fn score(
        &mut self,
        board: &Board,
        stage: Stage,
        moves: &CellSet,
        scores: &mut Vec<(f32, Cell)>,
    ) {
        board.simd.run(
            #[inline(always)]
            || {
                let hidden = self.hidden(board, stage);
                let taste = layer(&hidden, &self.net.heads[stage.head(board, self.attacker)].taste);
                let taste = taste.map(|weight| (weight * GATE_ONE) as i16);
                let gates = &self.net.gates[usize::from(stage != Stage::Attack) * 2 * PATTERNS..];
                for cell in moves.iter() {
                    let score = self.score_spot(spot(cell), &taste, gates) as f32;
                    scores.push((score * (1.0 / (CELL_ONE * GATE_ONE)), cell));
                }
            },
        );
    }

    #[inline(always)]
    fn score_spot(&self, at: usize, taste: &[i16; CHANNELS], gates: &[Row<SHOWN>]) -> i32 {
        const TERMS: usize = CHANNELS + 4 * SHOWN;
        let around = &self.cells[at - MARGIN..][..=2 * MARGIN];
        let (mut inputs, mut weights) = ([0_i16; TERMS], [0_i16; TERMS]);
        inputs[4 * SHOWN..].copy_from_slice(&around[MARGIN].0);
        weights[4 * SHOWN..].copy_from_slice(taste);
        for (direction, step) in STEPS.into_iter().enumerate() {
            let [own, other] = self.patterns[at][direction].map(usize::from);
            let (own, other) = (&gates[own].0, &gates[PATTERNS + other].0);
            for channel in 0..SHOWN {
                let pair = |far: usize| {
                    around[MARGIN + far * step].0[channel]
                        .wrapping_add(around[MARGIN - far * step].0[channel])
                };
                inputs[direction * SHOWN + channel] =
                    pair(1).wrapping_add(pair(2)).wrapping_add(pair(3)).wrapping_add(pair(4));
                weights[direction * SHOWN + channel] = own[channel].wrapping_add(other[channel]);
            }
        }
        dot(&inputs, &weights)
    }

    #[inline(always)]
    fn hidden(&mut self, board: &Board, stage: Stage) -> [f32; HIDDEN] {
        self.catch_up(board);
        let pooled = self.pooled.map(|sum| (1.0 + sum as f32 * (1.0 / CELL_ONE)).sqrt() - 1.0);
        layer(&pooled, &self.net.heads[stage.head(board, self.attacker)].hidden)
            .map(|unit| unit.max(0.0))
    }

    #[inline(always)]
    fn catch_up(&mut self, board: &Board) {
        let now = [board.lines(self.attacker), board.lines(!self.attacker)];
        if self.size != board.size() {
            self.start_over(board.size(), now);
        }
        let changed: [u32; LINES] = from_fn(|line| {
            ((now[0][line] ^ self.seen[0][line]) | (now[1][line] ^ self.seen[1][line]))
                & board.inside()[line]
        });
        self.seen = [*now[0], *now[1]];
        let mut touched = CellSet::default();
        for direction in 0..4 {
            let lines =
                (0..32).fold(0, |all, i| all | u32::from(changed[direction * 32 + i] != 0) << i);
            for line in bits(lines).map(|index| direction * 32 + index) {
                let (own, other, inside) = (now[0][line], now[1][line], board.inside()[line]);
                let near =
                    spread(changed[line]) | (spread(changed[line].reverse_bits())).reverse_bits();
                for bit in bits(near & inside & !(own | other)) {
                    let cell = cell_at(line, bit);
                    let patterns =
                        [pattern(own, other | !inside, bit), pattern(other, own | !inside, bit)];
                    self.replace(spot(cell), direction, patterns);
                    touched.insert(cell);
                }
            }
        }
        let mut pooled = self.pooled;
        let (changed, free) = (CellSet(from_fn(|column| changed[column])), board.free());
        for cell in (touched | changed).iter() {
            let (at, most) = (spot(cell), if free.contains(cell) { CELL_MOST } else { 0 });
            let (old, new) = (self.cells[at].0, self.sums[at].0.map(|sum| sum.max(0).min(most)));
            self.cells[at].0 = new;
            for channel in 0..CHANNELS {
                pooled[channel] =
                    pooled[channel].wrapping_add(new[channel].wrapping_sub(old[channel]).into());
            }
        }
        self.pooled = pooled;
    }

    #[inline(always)]
    fn replace(&mut self, at: usize, direction: usize, new: [u16; 2]) {
        let old = std::mem::replace(&mut self.patterns[at][direction], new);
        let row = |role: usize, pattern: u16| {
            &self.net.embeddings[role * PATTERNS + usize::from(pattern)].0
        };
        let (gained, lost) = ([row(0, new[0]), row(1, new[1])], [row(0, old[0]), row(1, old[1])]);
        let sum = self.sums[at].0;
        self.sums[at].0 = from_fn(|channel| {
            let both =
                |rows: [&[i16; CHANNELS]; 2]| rows[0][channel].wrapping_add(rows[1][channel]);
            sum[channel].wrapping_add(both(gained)).wrapping_sub(both(lost))
        });
    }

    #[cold]
    fn start_over(&mut self, size: usize, now: [&[u32; LINES]; 2]) {
        self.size = size;
        // Every cell then counts as changed.
        self.seen = now.map(|lines| lines.map(|line| !line));
        self.patterns = vec![[[UNSEEN; 2]; 4]; SPOTS];
        self.sums = vec![Row([0; CHANNELS]); SPOTS];
        self.cells = self.sums.clone();
        self.pooled = [0; CHANNELS];
    }
}

#[inline(always)]
fn dot<const N: usize>(inputs: &[i16; N], weights: &[i16; N]) -> i32 {
    let products =
        inputs.iter().zip(weights).map(|(&a, &b)| i32::from(a).wrapping_mul(i32::from(b)));
    products.fold(0, i32::wrapping_add)
}

/// `weights` has a row for each input and then one of biases.
#[inline(always)]
fn layer<const N: usize>(inputs: &[f32], weights: &[[f32; N]]) -> [f32; N] {
    let mut outputs = weights[inputs.len()];
    for (input, row) in inputs.iter().zip(weights) {
        (0..N).for_each(|unit| outputs[unit] += input * row[unit]);
    }
    outputs
}
