//! The judge's dense layers, from the sums over the board to its opinion.
//!
//! They use only operations that IEEE 754 fixes to the bit, in a fixed order, so every processor gives the same numbers.

use super::weights::{FEATURES, HIDDEN, Head};
use crate::support::simd::{Simd, lanes};

/// What the judge makes of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Opinion {
    /// The natural log-odds of the mover's expected score.
    pub lead: f32,
    /// The log-odds of a draw, as a part of the greatest chance that the expected score leaves for one.
    pub drawishness: f32,
    hidden: [f32; HIDDEN],
}

impl Opinion {
    #[inline(always)]
    pub(super) fn of(simd: Simd, head: &Head, totals: &[f32; FEATURES]) -> Self {
        // The root lets one strong cell count beside many weak ones.
        let inputs = lanes(|at| (1.0 + totals[at]).sqrt() - 1.0);
        let first = relu(layer(simd, &head.first, &head.first_bias, &inputs));
        let second = relu(layer(simd, &head.second, &head.second_bias, &first));
        let hidden = lanes(|unit| first[unit] + second[unit]);
        let [lead, drawishness, ..] = layer(simd, &head.value, &head.value_bias, &hidden);
        Self { lead, drawishness, hidden }
    }

    /// How much each feature of a cell counts for its move, in bits.
    #[inline(always)]
    pub(super) fn query(&self, simd: Simd, head: &Head) -> [f32; FEATURES] {
        let mut query = head.query_bias;
        for (row, &unit) in head.query.iter().zip(&self.hidden) {
            add_row(simd, &mut query, row, unit);
        }
        query
    }
}

#[inline(always)]
fn layer<const IN: usize, const OUT: usize>(
    simd: Simd,
    weights: &[[f32; OUT]; IN],
    bias: &[f32; OUT],
    inputs: &[f32; IN],
) -> [f32; OUT] {
    // Two sums, so that an addition need not wait for the one before.
    let mut even = *bias;
    let mut odd = [0.0; OUT];
    for pair in 0..IN / 2 {
        add_row(simd, &mut even, &weights[2 * pair], inputs[2 * pair]);
        add_row(simd, &mut odd, &weights[2 * pair + 1], inputs[2 * pair + 1]);
    }
    lanes(|output| even[output] + odd[output])
}

#[inline(always)]
fn add_row<const OUT: usize>(simd: Simd, sums: &mut [f32; OUT], row: &[f32; OUT], input: f32) {
    for (sums, row) in sums.as_chunks_mut().0.iter_mut().zip(row.as_chunks().0) {
        *sums = simd.add_reals(*sums, simd.multiply_reals(*row, [input; 8]));
    }
}

#[inline(always)]
fn relu(units: [f32; HIDDEN]) -> [f32; HIDDEN] {
    lanes(|unit| if units[unit] > 0.0 { units[unit] } else { 0.0 })
}
