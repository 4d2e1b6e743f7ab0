//! The gradient of one sample's loss.

use std::f32::consts::LN_2;

use goren_solver::train::{
    pattern::{SPOTS, neighbour},
    sample::Sample,
    weights::{CHANNELS, COST_SCALE, MESSAGES, SALIENCE},
};

use super::{
    forward::{FULL, Look, PRIOR_BITS, Pass},
    lines::LINES,
    model::{Closeup, Dense, Matrix, Parameters, Vector},
    target::Target,
};
use crate::algebra::{
    add, add_outer, dot, lanes, layer_backwards, least, product, scaled, weighed, where_active,
};

/// What the estimate's loss and the priors' count for, beside the moves' in units of e.
pub const ESTIMATE_WEIGHT: f32 = 0.0375;
pub const PRIOR_WEIGHT: f32 = 0.5;
/// A salient cell takes time in every search, so it is charged this times the logarithm of its
/// salience plus a little. That drives the faint ones out, and leaves about a dozen.
pub const SALIENCE_PRICE: f32 = 0.012;
pub const FAINT: f32 = 0.15;

/// The layers of a closeup by unit, which is how a gradient passes back through them.
pub struct Transposed {
    of_cell: Matrix,
    of_messages: [[f32; MESSAGES]; CHANNELS],
}

impl Transposed {
    pub fn of(closeup: &Closeup) -> Self {
        Self {
            of_cell: std::array::from_fn(|unit| lanes(|input| closeup.of_cell[input][unit])),
            of_messages: std::array::from_fn(|unit| {
                lanes(|input| closeup.of_messages[input][unit])
            }),
        }
    }
}

pub struct Backward<'a> {
    pub network: &'a Parameters,
    pub transposed: &'a [Transposed; 2],
    pub gradient: &'a mut Parameters,
    /// By spot. It is all zeros between two samples.
    pub to_rows: &'a mut [Vector; SPOTS],
}

fn back(dense: &Dense, inputs: &Vector, to_outputs: &Vector, to_dense: &mut Dense) -> Vector {
    layer_backwards(&dense.weights, inputs, to_outputs, &mut to_dense.weights, &mut to_dense.biases)
}

impl Backward<'_> {
    /// Adds the gradient of the `sample` that `pass` has just run on.
    pub fn add(&mut self, pass: &Pass, sample: &Sample, target: &Target) {
        let number = usize::from(sample.head);
        let head = &self.network.heads[number];
        let to_head = &mut self.gradient.heads[number];
        let to_output = ESTIMATE_WEIGHT * COST_SCALE * target.slope(pass.estimate);
        add(&mut to_head.estimate, &lanes(|at| to_output * (pass.overview[at] + pass.verdict[at])));
        to_head.biases[0] += to_output;
        let mut to_overview = scaled(&head.estimate, to_output);
        let to_verdict = where_active(&pass.verdict, to_overview);
        add(
            &mut to_overview,
            &back(&head.verdict, &pass.overview, &to_verdict, &mut to_head.verdict),
        );
        let unused = &mut [0.0; CHANNELS];
        let to_peaks =
            layer_backwards(&head.peaks, &pass.peaks, &to_verdict, &mut to_head.peaks, unused);

        let weight = target.move_weight();
        let mut to_context = [0.0; CHANNELS];
        for look in &pass.looks {
            let to_score = LN_2 * (weight * look.chance - pass.shares[look.at]);
            let to_units = self.add_uses(pass, sample, look, to_score, &to_peaks);
            self.add_closeup(pass, usize::from(!sample.is_attack()), look, &to_units);
            add(&mut to_context, &to_units);
        }
        for &at in &pass.free {
            let to_prior = LN_2 * (weight * pass.prior_chances[at] - pass.shares[at]);
            self.to_rows[at][sample.prior()] += PRIOR_WEIGHT * PRIOR_BITS * to_prior;
        }

        let to_head = &mut self.gradient.heads[number];
        add(
            &mut to_overview,
            &back(&head.context, &pass.overview, &to_context, &mut to_head.context),
        );
        let to_overview = where_active(&pass.overview, to_overview);
        let to_roots = back(&head.overview, &pass.roots, &to_overview, &mut to_head.overview);
        self.add_cells(
            pass,
            &lanes(|channel| to_roots[channel] * 0.5 / (pass.roots[channel] + 1.0)),
        );
    }

    /// For the uses of a closeup, in the score and in the peaks. Returns the gradient of its units.
    #[inline(always)]
    fn add_uses(
        &mut self,
        pass: &Pass,
        sample: &Sample,
        look: &Look,
        to_score: f32,
        to_peaks: &Vector,
    ) -> Vector {
        let number = usize::from(sample.head);
        let is_peak = |unit: usize| look.units[unit] * look.salience >= pass.peaks[unit];
        let to_parts = lanes(|unit| if is_peak(unit) { to_peaks[unit] } else { 0.0 });
        let to_row = &mut self.to_rows[look.at];
        let by_peaks = if look.salience < 1.0 { dot(&to_parts, &look.units) } else { 0.0 };
        to_row[SALIENCE] += by_peaks + SALIENCE_PRICE / (pass.rows[look.at][SALIENCE] + FAINT);
        to_row[sample.prior()] += PRIOR_BITS * to_score;
        add(&mut self.gradient.heads[number].choice, &scaled(&look.units, to_score));
        let choice = &self.network.heads[number].choice;
        where_active(
            &look.units,
            lanes(|unit| to_parts[unit] * look.salience + to_score * choice[unit]),
        )
    }

    #[inline(always)]
    fn add_closeup(&mut self, pass: &Pass, side: usize, look: &Look, to_units: &Vector) {
        let relations = &LINES.relations;
        let gates = &self.network.closeups[side].gates;
        let transposed = &self.transposed[side];
        let to_closeup = &mut self.gradient.closeups[side];
        add_outer(&mut to_closeup.of_cell, &pass.rows[look.at], to_units);
        add_outer(&mut to_closeup.of_messages, &look.messages, to_units);
        self.to_rows[look.at] = weighed(&transposed.of_cell, to_units, self.to_rows[look.at]);
        let to_messages = weighed(&transposed.of_messages, to_units, [0.0; MESSAGES]);
        let to_messages = unless_full(&look.messages, to_messages);
        for (direction, message) in look.by_direction.iter().enumerate() {
            let pattern = pass.patterns[direction][look.at];
            let to_message = where_active(message, to_messages);
            add(&mut self.gradient.lines[pattern.pair()].messages, &to_message);
            let to_sums: Vector = lanes(|channel| to_message[channel / 2]);
            for (place, &relation) in relations[pattern.number()].iter().enumerate() {
                let (relation, other) =
                    (usize::from(relation), neighbour(look.at, direction, place));
                add(&mut to_closeup.gates[relation], &product(&to_sums, &pass.rows[other]));
                add(&mut self.to_rows[other], &product(&to_sums, &gates[relation]));
            }
        }
    }

    /// Passes what each cell has gathered, and the gradient of their sum, on to the embeddings.
    fn add_cells(&mut self, pass: &Pass, to_sums: &Vector) {
        // The priors and the salience must be able to come back when they are off.
        let may_wake: Vector = lanes(|channel| f32::from(channel <= SALIENCE));
        for &at in &pass.free {
            let own = std::mem::replace(&mut self.to_rows[at], [0.0; CHANNELS]);
            let row = &pass.rows[at];
            let when_on = unless_full(row, lanes(|channel| own[channel] + to_sums[channel]));
            let when_off: Vector = lanes(|channel| least(own[channel], 0.0) * may_wake[channel]);
            let slopes = lanes(|at| if row[at] > 0.0 { when_on[at] } else { when_off[at] });
            for direction in 0..4 {
                let to_line = &mut self.gradient.lines[pass.patterns[direction][at].pair()];
                add(&mut to_line.embeddings[direction / 2], &slopes);
            }
        }
    }
}

/// A byte that is full may only fall.
#[inline(always)]
fn unless_full<const N: usize>(values: &[f32; N], slopes: [f32; N]) -> [f32; N] {
    lanes(|at| if (values[at] < FULL) | (slopes[at] > 0.0) { slopes[at] } else { 0.0 })
}
