//! Small vectors and dense layers, in loops that the compiler can make wide.

use std::hint::black_box;

use bytemuck::Pod;

/// All the numbers of some weights.
pub fn flat(weights: &impl Pod) -> &[f32] {
    bytemuck::cast_slice(std::slice::from_ref(weights))
}

pub fn flat_mut(weights: &mut impl Pod) -> &mut [f32] {
    bytemuck::cast_slice_mut(std::slice::from_mut(weights))
}

/// Adds `terms`, each so many `times`, to all the numbers of `sums`.
pub fn add_all<T: Pod>(sums: &mut T, terms: &T, times: f32) {
    for (sum, term) in flat_mut(sums).iter_mut().zip(flat(terms)) {
        *sum += term * times;
    }
}

/// As `std::array::from_fn`, which is not always inlined.
#[inline(always)]
pub fn lanes<const N: usize>(lane: impl Fn(usize) -> f32) -> [f32; N] {
    let mut lanes = [0.0; N];
    for (at, slot) in lanes.iter_mut().enumerate() {
        *slot = lane(at);
    }
    lanes
}

/// Unlike `f32::min` it is one instruction, since it does not care for what is not a number.
#[inline(always)]
pub fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub fn most(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N]) {
    let mut result = *sums;
    for at in 0..N {
        result[at] += terms[at];
    }
    *sums = result;
}

#[inline(always)]
pub fn product<const N: usize>(a: &[f32; N], b: &[f32; N]) -> [f32; N] {
    let mut result = *a;
    for at in 0..N {
        result[at] *= b[at];
    }
    result
}

#[inline(always)]
pub fn scaled<const N: usize>(terms: &[f32; N], scale: f32) -> [f32; N] {
    product(terms, &[scale; N])
}

/// `N` is a multiple of 8.
#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for products in product(a, b).as_chunks().0 {
        add(&mut sums, products);
    }
    sums.iter().sum()
}

#[inline(always)]
pub fn relu<const N: usize>(mut units: [f32; N]) -> [f32; N] {
    for unit in &mut units {
        *unit = if *unit > 0.0 { *unit } else { 0.0 };
    }
    units
}

/// The part of `gradient` that passes back through the `relu` which gave `units`.
#[inline(always)]
pub fn where_active<const N: usize>(units: &[f32; N], mut gradient: [f32; N]) -> [f32; N] {
    for at in 0..N {
        gradient[at] = if units[at] > 0.0 { gradient[at] } else { 0.0 };
    }
    gradient
}

#[inline(always)]
pub fn layer<const IN: usize, const OUT: usize>(
    weights: &[[f32; OUT]; IN],
    bias: &[f32; OUT],
    inputs: &[f32; IN],
) -> [f32; OUT] {
    let mut outputs = *bias;
    for (row, &input) in weights.iter().zip(inputs) {
        // Besides saving work, this keeps the compiler from spreading the wrong loop over its vectors.
        if input != 0.0 {
            add(&mut outputs, &scaled(row, input));
        }
    }
    outputs
}

/// `sums` with the weighed `inputs` added. Where zeros come by chance, it is quicker than [`layer`].
#[inline(always)]
pub fn weighed<const IN: usize, const OUT: usize>(
    weights: &[[f32; OUT]; IN],
    inputs: &[f32; IN],
    mut sums: [f32; OUT],
) -> [f32; OUT] {
    // A count that it cannot see keeps the compiler from spreading the wrong loop over its vectors.
    for (row, &input) in weights.iter().zip(inputs).take(black_box(IN)) {
        add(&mut sums, &scaled(row, input));
    }
    sums
}

/// Adds the gradient of the weights of [`weighed`].
#[inline(always)]
pub fn add_outer<const IN: usize, const OUT: usize>(
    to_weights: &mut [[f32; OUT]; IN],
    inputs: &[f32; IN],
    &to_sums: &[f32; OUT],
) {
    for (to_row, &input) in to_weights.iter_mut().zip(inputs).take(black_box(IN)) {
        add(to_row, &scaled(&to_sums, input));
    }
}

/// Adds the gradient of a layer's weights and biases, and returns that of its inputs.
#[inline(always)]
pub fn layer_backwards<const IN: usize, const OUT: usize>(
    weights: &[[f32; OUT]; IN],
    inputs: &[f32; IN],
    to_outputs: &[f32; OUT],
    to_weights: &mut [[f32; OUT]; IN],
    to_bias: &mut [f32; OUT],
) -> [f32; IN] {
    add(to_bias, to_outputs);
    let mut to_inputs = [0.0; IN];
    for at in 0..IN {
        // Every input here comes from a `relu`, through which nothing passes back from a zero.
        if inputs[at] != 0.0 {
            add(&mut to_weights[at], &scaled(to_outputs, inputs[at]));
            to_inputs[at] = dot(&weights[at], to_outputs);
        }
    }
    to_inputs
}

#[inline(always)]
pub fn is_zero(values: &[f32]) -> bool {
    values.iter().fold(0, |bits, value| bits | value.to_bits()) == 0
}

/// From binary logarithms to chances.
pub fn softmax(values: &mut [f32]) {
    /// A chance so many bits below the greatest is taken as none, which saves most of the work.
    const FAINTEST: f32 = 14.0;
    let top = values.iter().copied().fold(f32::MIN, f32::max);
    for value in &mut *values {
        *value = if *value > top - FAINTEST { (*value - top).exp2() } else { 0.0 };
    }
    let total = values.iter().sum::<f32>().max(1.0);
    values.iter_mut().for_each(|value| *value /= total);
}

pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

#[inline(always)]
pub fn part<const N: usize>(all: &[f32], from: usize) -> [f32; N] {
    *all[from..].first_chunk().expect("the part lies within the whole")
}
