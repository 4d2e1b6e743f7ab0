//! The gradients of one sample. The cells and the scores come from the search's own integer code.

use std::f32::consts::LN_2;

use super::samples::Sample;
use crate::{
    board::{Cell, CellSet},
    net::{
        BYTE_ONE, CHANNELS, COST_BASE, COST_SCALE, ESTIMATE, FIRST, File, HEAD_WEIGHTS, HIDDEN,
        OUTPUTS, PRIOR_STEP, QUERY, Row, SECOND, SIGNALS, Stage,
        cells::{Cells, SPOTS, STEPS, spot},
        pattern::{PAIRS, PATTERNS, TAKEN},
    },
    search::tuning::widening::WIDE_MARGIN,
    support::{
        logarithm::{exp2, log2},
        simd::{Simd, lanes},
    },
};

const BYTE: f32 = 1.0 / BYTE_ONE as f32;
/// A move with a smaller slope is passed over, which saves most of the time.
const LEAST_SLOPE: f32 = 0.02;

/// The priors are the channels that must come back when they are off.
const OFF_SHARE: [f32; CHANNELS] = {
    let mut shares = [0.0; CHANNELS];
    [shares[0], shares[1], shares[2], shares[3]] = [1.0; 4];
    shares
};

/// Sums over a batch, which is of one kind of game, in the order of the weights.
pub(super) struct Gradients {
    pub gates: Vec<f32>,
    pub embeddings: Vec<f32>,
    pub heads: Vec<f32>,
    /// Sum and weight of the estimate's loss, and of the move losses of each side and of the priors.
    pub losses: [[f32; 2]; 4],
    cells: Cells,
    by_spot: Vec<[f32; CHANNELS]>,
}

#[inline(always)]
fn row<const N: usize>(weights: &[f32], at: usize) -> [f32; N] {
    *weights[at..].first_chunk().expect("rows lie within the weights")
}

#[inline(always)]
fn add<const N: usize>(sum: &mut [f32], factor: f32, term: [f32; N]) {
    let sum: &mut [f32; N] = sum.first_chunk_mut().expect("rows lie within the weights");
    *sum = lanes(|at| sum[at] + factor * term[at]);
}

/// Rounds by adding 1.5 * 2^23, which unlike a cast works on a whole vector at once.
#[inline(always)]
pub(super) fn to_byte(weight: f32) -> u8 {
    ((weight / BYTE).clamp(-127.0, 127.0) + 12_582_912.0).to_bits() as u8
}

#[inline(always)]
fn floats<const N: usize>(bytes: &[u8]) -> [f32; N] {
    let bytes: &[u8; N] = bytes.first_chunk().expect("rows lie within the weights");
    lanes(|at| f32::from(bytes[at] as i8) * BYTE)
}

#[inline(always)]
fn layer<const IN: usize, const OUT: usize>(weights: &[f32], inputs: [f32; IN]) -> [f32; OUT] {
    let mut outputs = row(weights, IN * OUT);
    for (at, input) in inputs.into_iter().enumerate() {
        add::<OUT>(&mut outputs, input, row(weights, at * OUT));
    }
    outputs
}

/// Adds a layer's gradients, and returns those of its inputs.
#[inline(always)]
fn back<const IN: usize, const OUT: usize>(
    (weights, gradients): (&[f32], &mut [f32]),
    inputs: [f32; IN],
    slopes: [f32; OUT],
) -> [f32; IN] {
    add(&mut gradients[IN * OUT..], 1.0, slopes);
    lanes(
        #[inline(always)]
        |input| {
            add(&mut gradients[input * OUT..], inputs[input], slopes);
            let (weights, mut sums) = (row::<OUT>(weights, input * OUT), [0.0; 8]);
            for at in (0..OUT).step_by(8) {
                sums = lanes(|lane| sums[lane] + weights[at + lane] * slopes[at + lane]);
            }
            ((sums[0] + sums[4]) + (sums[2] + sums[6]))
                + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
        },
    )
}

#[inline(always)]
fn relu(units: [f32; HIDDEN]) -> [f32; HIDDEN] {
    lanes(|unit| if units[unit] > 0.0 { units[unit] } else { 0.0 })
}

/// A unit that is off still hears a little of what would switch it on.
#[inline(always)]
fn through_relu(units: [f32; HIDDEN], slopes: [f32; HIDDEN]) -> [f32; HIDDEN] {
    lanes(|unit| if units[unit] > 0.0 { slopes[unit] } else { 0.02 * slopes[unit].min(0.0) })
}

/// The place of a channel among the pooled sums.
#[inline(always)]
fn pooled_place(channel: usize) -> usize {
    channel % 2 * CHANNELS / 2 + channel / 2
}

impl Gradients {
    pub fn new(gates: usize, embeddings: usize, heads: usize) -> Self {
        let [gates, embeddings, heads] = [gates, embeddings, heads].map(|count| vec![0.0; count]);
        let by_spot = vec![[0.0; CHANNELS]; SPOTS];
        Self { gates, embeddings, heads, losses: [[0.0; 2]; 4], cells: Cells::new(), by_spot }
    }

    /// `heads` are those of the sample's game, before they were rounded for `file`.
    #[inline(always)]
    pub fn add_sample(&mut self, simd: Simd, file: File<'_>, heads: &[f32], sample: &Sample) {
        self.cells.set_up(simd, file.embeddings(sample.game), sample.size, sample.stones());
        let sums = self.cells.pooled.as_flattened();
        let roots: [f32; CHANNELS] = lanes(|at| (1.0 + f32::from(sums[at] as u16) * BYTE).sqrt());
        let pooled: [f32; CHANNELS] = lanes(|at| roots[at] - 1.0);
        let head = sample.stage.head(sample.mode) * HEAD_WEIGHTS;
        let first = relu(layer(&heads[head + FIRST..], pooled));
        let second = relu(layer(&heads[head + SECOND..], first));
        let hidden: [f32; HIDDEN] = lanes(|unit| first[unit] + second[unit]);
        let outputs: [f32; OUTPUTS] = layer(&heads[head + ESTIMATE..], hidden);

        // This loss is least where 2^(-estimate/risk) is the mean of 2^(-cost/risk): a position
        // that may be won cheaply is worth a look even if it may as well be hopeless.
        let error = (COST_BASE + COST_SCALE * outputs[0] - sample.cost) / sample.risk();
        let mut slopes = [0.0; OUTPUTS];
        slopes[0] = (error.exp2() - 1.0).min(10.0) * sample.cost_weight * sample.risk() * 0.3;
        let loss = (error.exp2() - 1.0) / LN_2 - error;
        add(&mut self.losses[0], sample.cost_weight, [loss * sample.risk() * sample.risk(), 1.0]);
        let query_slopes = if sample.shares.is_empty() {
            None
        } else {
            self.add_priors(sample);
            Some(self.add_moves(simd, file, sample, layer(&heads[head + QUERY..], hidden)))
        };

        macro_rules! at {
            ($layer:expr) => {
                (&heads[head + $layer..], &mut self.heads[head + $layer..])
            };
        }
        let mut slopes = back(at!(ESTIMATE), hidden, slopes);
        if let Some(query_slopes) = query_slopes {
            add(&mut slopes, 1.0, back(at!(QUERY), hidden, query_slopes));
        }
        let by_second = back(at!(SECOND), first, through_relu(second, slopes));
        add(&mut slopes, 1.0, by_second);
        let slopes = back(at!(FIRST), pooled, through_relu(first, slopes));
        let pooled =
            lanes(|channel| slopes[pooled_place(channel)] * 0.5 / roots[pooled_place(channel)]);
        for column in 0..sample.size {
            for row in 0..sample.size {
                self.add_cell(spot(Cell::new(column, row)), pooled);
            }
        }
    }

    /// Passes the slopes of the pooled sums, and those gathered for one spot, on to the embeddings.
    #[inline(always)]
    fn add_cell(&mut self, at: usize, pooled: [f32; CHANNELS]) {
        let own = std::mem::replace(&mut self.by_spot[at], [0.0; CHANNELS]);
        if self.cells.patterns[0][at] == TAKEN {
            return;
        }
        let values: [f32; CHANNELS] = floats(&self.cells.rows[at].0);
        // A channel that is off still hears a move that asks for it, and a full one may only fall.
        let rising: [f32; CHANNELS] =
            lanes(|at| if own[at] < 0.0 { own[at] * OFF_SHARE[at] } else { 0.0 });
        let all: [f32; CHANNELS] = lanes(|at| own[at] + pooled[at]);
        let on: [f32; CHANNELS] =
            lanes(|at| if (values[at] < 3.95) | (all[at] > 0.0) { all[at] } else { 0.0 });
        let slopes: [f32; CHANNELS] =
            lanes(|at| if values[at] > 0.0 { on[at] } else { rising[at] });
        for direction in 0..4 {
            let row = direction / 2 * PAIRS + usize::from(self.cells.patterns[direction][at] / 2);
            add(&mut self.embeddings[row * CHANNELS..], 1.0, slopes);
        }
    }

    /// Cross-entropy over all the moves, by their priors.
    #[inline(always)]
    fn add_priors(&mut self, sample: &Sample) {
        let channel = sample.stage.prior(sample.mode);
        let odds = |cell| exp2(f32::from(self.cells.rows[spot(cell)].0[channel]) * PRIOR_STEP);
        let total: f32 = sample.moves.iter().map(odds).sum();
        let factor = 0.5 * LN_2 * PRIOR_STEP / BYTE;
        let weight: f32 = sample.shares.iter().map(|&(_, share)| share).sum();
        for cell in sample.moves.iter() {
            self.by_spot[spot(cell)][channel] += factor * weight * odds(cell) / total;
        }
        for &(cell, share) in &sample.shares {
            self.by_spot[spot(cell)][channel] -= factor * share;
            add(&mut self.losses[3], share, [-log2(odds(cell) / total), 1.0]);
        }
    }

    /// Cross-entropy over the shortlisted moves, by their scores. Returns the slopes of `query`.
    #[inline(always)]
    fn add_moves(
        &mut self,
        simd: Simd,
        file: File<'_>,
        sample: &Sample,
        query: [f32; CHANNELS],
    ) -> [f32; CHANNELS] {
        let attacking = sample.stage == Stage::Attack;
        let rounded = Row(lanes(|at| to_byte(query[at])));
        let (gates, margin) = (file.gates(attacking), (WIDE_MARGIN / PRIOR_STEP) as i32);
        let moves =
            self.cells.shortlist(simd, &sample.moves, sample.stage.prior(sample.mode), margin)
                | sample.shares.iter().map(|&(cell, _)| cell).collect::<CellSet>();
        let (mut scores, mut top) = (Vec::with_capacity(moves.len()), f32::MIN);
        for cell in moves.iter() {
            let score = self.cells.score(simd, spot(cell), rounded, gates) as f32 * BYTE * BYTE;
            top = top.max(score);
            scores.push(score);
        }
        scores.iter_mut().for_each(|score| *score = exp2(*score - top));
        let total: f32 = scores.iter().sum();
        let weight: f32 = sample.shares.iter().map(|&(_, share)| share).sum();
        let (mut query_slopes, mut passed_over) = ([0.0; CHANNELS], 0.0);
        for (cell, odds) in moves.iter().zip(scores) {
            let share = sample.shares.iter().find(|one| one.0 == cell).map_or(0.0, |one| one.1);
            add(&mut self.losses[2 - usize::from(attacking)], share, [-log2(odds / total), 1.0]);
            // Small slopes are saved up for a later move, so that all still add up to nothing.
            let mut slope = (weight * odds / total - share) * LN_2;
            if share == 0.0 && slope < LEAST_SLOPE {
                passed_over += slope;
                if passed_over < LEAST_SLOPE * 0.5 {
                    continue;
                }
                (slope, passed_over) = (LEAST_SLOPE, passed_over - LEAST_SLOPE);
            }
            let at = spot(cell);
            add::<CHANNELS>(&mut query_slopes, slope, floats(&self.cells.rows[at].0));
            add(&mut self.by_spot[at], slope, query);
            for (direction, arm) in (0..8).map(|index| (index / 2, index % 2)) {
                let pattern = usize::from(self.cells.patterns[direction][at]) ^ arm;
                let first = (usize::from(!attacking) * PATTERNS + pattern) * 4 * SIGNALS;
                for place in 0..4 {
                    let step = (place + 1) * STEPS[direction];
                    let other = if arm == 0 { at - step } else { at + step };
                    if self.cells.patterns[0][other] == TAKEN {
                        continue;
                    }
                    let signals = floats(&self.cells.rows[other].0[CHANNELS - SIGNALS..]);
                    add::<SIGNALS>(&mut self.gates[first + place * SIGNALS..], slope, signals);
                    let gate = floats(&gates[pattern][place * SIGNALS..]);
                    add::<SIGNALS>(&mut self.by_spot[other][CHANNELS - SIGNALS..], slope, gate);
                }
            }
        }
        let is_stuck = |at: usize| query[at].abs() > 4.0 && query[at] * query_slopes[at] < 0.0;
        lanes(|at| if is_stuck(at) { 0.0 } else { query_slopes[at] })
    }
}
