//! The gradient of the losses, layer by layer from the outputs. `to_x` is the gradient by `x`.

use std::f32::consts::LN_2;

use goren_solver::train::sparring::{
    Input, LINES,
    weights::{CHANNELS, FEATURES, FOUL_ROW, Head, OUTPUTS, SIGNALS},
};

use super::{
    forward::{Pass, Signals, TOP, signals},
    model::Parameters,
    samples::Sample,
};
use crate::algebra::{add, is_zero, layer_backwards, part, product, scaled, sigmoid, where_active};

/// How much the expected score and the draw count, beside the move.
pub const SCORE_WEIGHT: f32 = 6.0;
const DRAW_WEIGHT: f32 = 0.3;

/// Adds the gradient for one sample to `gradient`. It uses up the chances of `pass`.
pub fn backward(
    pass: &mut Pass,
    network: &Parameters,
    inputs: &[Input],
    sample: &Sample<'_>,
    gradient: &mut Parameters,
) {
    let mut to_moves = std::mem::take(&mut pass.chances);
    match sample.best_among(inputs) {
        Some(best) => to_moves[best] -= 1.0,
        None => to_moves.fill(0.0),
    }
    to_moves.iter_mut().for_each(|to_move| *to_move *= LN_2);

    let mut to_query = [0.0; FEATURES];
    for (cell, &to_move) in pass.cells.iter().zip(&to_moves).filter(|(_, to_move)| **to_move != 0.0)
    {
        add(&mut to_query, &scaled(cell, to_move));
    }
    let to_totals =
        through_head(pass, &network.head, &to_outputs(pass, sample), &to_query, &mut gradient.head);
    let to_lines = through_lines(pass, network, inputs, &to_moves, &to_totals, gradient);

    let to_pooled: [f32; CHANNELS] = part(&to_totals, 0);
    for ((input, cell), &to_move) in inputs.iter().zip(&pass.cells).zip(&to_moves) {
        let signals = signals(cell);
        let mut to_signals = Signals::default();
        for (line, side, row) in input.shapes() {
            add(&mut to_signals[side], &product(&to_lines[line][side], &network.rows[row].to_line));
            add(&mut gradient.rows[row].to_line, &product(&to_lines[line][side], &signals[side]));
        }
        let mut to_channels = scaled(&part(&pass.query, 0), to_move);
        add(&mut to_channels, &to_pooled);
        for (to_channels, to_signals) in to_channels.as_chunks_mut().0.iter_mut().zip(&to_signals) {
            add(to_channels, to_signals);
        }
        for (to_channel, &channel) in to_channels.iter_mut().zip(cell) {
            let is_unclipped = (channel > 0.0) & (channel < TOP);
            *to_channel = if is_unclipped { *to_channel } else { 0.0 };
        }
        for (_, _, row) in input.shapes() {
            add(&mut gradient.rows[row].channels, &to_channels);
        }
        if input.is_foul {
            add(&mut gradient.rows[FOUL_ROW].channels, &to_channels);
        }
    }
    pass.chances = to_moves;
}

/// The draw's loss is not allowed to move the expected score.
fn to_outputs(pass: &Pass, sample: &Sample<'_>) -> [f32; OUTPUTS] {
    let by_log_draw =
        if sample.is_drawn() { -1.0 } else { pass.draw() / (1.0 - pass.draw() + 1e-6) };
    let mut to_outputs = [0.0; OUTPUTS];
    to_outputs[0] = SCORE_WEIGHT * (pass.score() - sample.score);
    to_outputs[1] = DRAW_WEIGHT * by_log_draw * (1.0 - sigmoid(pass.outputs[1]));
    to_outputs
}

/// Returns the gradient by the totals.
fn through_head(
    pass: &Pass,
    head: &Head,
    to_outputs: &[f32; OUTPUTS],
    to_query: &[f32; FEATURES],
    to_head: &mut Head,
) -> [f32; FEATURES] {
    let mut to_hidden = layer_backwards(
        &head.value,
        &pass.hidden,
        to_outputs,
        &mut to_head.value,
        &mut to_head.value_bias,
    );
    let by_query = layer_backwards(
        &head.query,
        &pass.hidden,
        to_query,
        &mut to_head.query,
        &mut to_head.query_bias,
    );
    add(&mut to_hidden, &by_query);

    let to_second = where_active(&pass.second, to_hidden);
    let mut to_first = layer_backwards(
        &head.second,
        &pass.first,
        &to_second,
        &mut to_head.second,
        &mut to_head.second_bias,
    );
    add(&mut to_first, &to_hidden);

    let to_first = where_active(&pass.first, to_first);
    let inputs = pass.roots.map(|root| root - 1.0);
    let to_roots = layer_backwards(
        &head.first,
        &inputs,
        &to_first,
        &mut to_head.first,
        &mut to_head.first_bias,
    );
    product(&to_roots, &pass.roots.map(|root| 0.5 / root))
}

/// Returns the gradient by each line's sums, before their `relu`.
fn through_lines(
    pass: &Pass,
    network: &Parameters,
    inputs: &[Input],
    to_moves: &[f32],
    to_totals: &[f32; FEATURES],
    gradient: &mut Parameters,
) -> [Signals; LINES] {
    let of_lines = |features: &[f32; FEATURES]| -> Signals {
        [part(features, CHANNELS), part(features, CHANNELS + SIGNALS)]
    };
    let mut to_lines = [of_lines(to_totals); LINES];
    for (input, &to_move) in inputs.iter().zip(to_moves).filter(|(_, to_move)| **to_move != 0.0) {
        let to_brought = of_lines(&scaled(&pass.query, to_move));
        for (line, side, row) in input.shapes() {
            add(
                &mut to_lines[line][side],
                &product(&to_brought[side], &network.rows[row].from_line),
            );
            add(
                &mut gradient.rows[row].from_line,
                &product(&to_brought[side], &pass.lines[line][side]),
            );
        }
    }
    let flat = to_lines.as_flattened_mut().as_flattened_mut();
    for (to_signal, &signal) in flat.iter_mut().zip(pass.lines.as_flattened().as_flattened()) {
        *to_signal = if signal > 0.0 { *to_signal } else { 0.0 };
    }
    for to_line in to_lines.iter().filter(|to_line| !is_zero(to_line.as_flattened())) {
        add(&mut gradient.line_bias[0], &to_line[0]);
        add(&mut gradient.line_bias[1], &to_line[1]);
    }
    to_lines
}
