//! The judge in real numbers, worked out afresh for each position. The solver's `judge/mod.rs` draws it.

use goren_solver::train::sparring::{
    Input, LINES,
    weights::{
        CEILING, CHANNELS, FEATURES, FOUL_ROW, HIDDEN, ONE, OUTPUTS, SIGNALS, TO_LINE_ONE,
        TOTAL_ONE,
    },
};

use super::model::Parameters;
use crate::algebra::{add, dot, layer, part, product, relu, sigmoid, softmax};

/// The most that a channel may be.
pub const TOP: f32 = (CEILING / ONE) as f32;

/// The mover's, and the opponent's.
pub type Signals = [[f32; SIGNALS]; 2];

/// Every layer's values for one position.
pub struct Pass {
    /// For each input: its channels, and for a candidate the signals that its lines bring it.
    pub cells: Vec<[f32; FEATURES]>,
    pub lines: [Signals; LINES],
    /// The square root of 1 more than each total.
    pub roots: [f32; FEATURES],
    pub first: [f32; HIDDEN],
    pub second: [f32; HIDDEN],
    pub hidden: [f32; HIDDEN],
    pub outputs: [f32; OUTPUTS],
    pub query: [f32; FEATURES],
    /// For each input, the chance of its move; 0 unless it is a candidate.
    pub chances: Vec<f32>,
}

impl Pass {
    pub fn new() -> Self {
        Self {
            cells: Vec::new(),
            lines: [Signals::default(); _],
            roots: [0.0; _],
            first: [0.0; _],
            second: [0.0; _],
            hidden: [0.0; _],
            outputs: [0.0; _],
            query: [0.0; _],
            chances: Vec::new(),
        }
    }

    pub fn run(&mut self, network: &Parameters, inputs: &[Input]) {
        let totals = self.cells_and_lines(network, inputs);
        let head = &network.head;
        self.roots = totals.map(|total| (1.0 + total).sqrt());
        self.first = relu(layer(&head.first, &head.first_bias, &self.roots.map(|root| root - 1.0)));
        self.second = relu(layer(&head.second, &head.second_bias, &self.first));
        self.hidden = self.first;
        add(&mut self.hidden, &self.second);
        self.outputs = layer(&head.value, &head.value_bias, &self.hidden);
        self.query = layer(&head.query, &head.query_bias, &self.hidden);
        self.moves(network, inputs);
    }

    /// Returns the totals.
    fn cells_and_lines(&mut self, network: &Parameters, inputs: &[Input]) -> [f32; FEATURES] {
        let mut pooled = [0.0; CHANNELS];
        self.cells.resize(inputs.len(), [0.0; _]);
        self.lines.fill(network.line_bias);
        for (input, cell) in inputs.iter().zip(&mut self.cells) {
            let mut channels =
                if input.is_foul { network.rows[FOUL_ROW].channels } else { [0.0; _] };
            for (_, _, row) in input.shapes() {
                add(&mut channels, &network.rows[row].channels);
            }
            channels = relu(channels);
            for channel in &mut channels {
                *channel = if *channel < TOP { *channel } else { TOP };
            }
            add(&mut pooled, &channels);
            cell[..CHANNELS].copy_from_slice(&channels);
            let signals = signals(cell);
            for (line, side, row) in input.shapes() {
                add(
                    &mut self.lines[line][side],
                    &product(&signals[side], &network.rows[row].to_line),
                );
            }
        }
        let mut of_lines = Signals::default();
        // The others are at their bias, which is not above zero.
        let mut in_play = [false; LINES];
        inputs.iter().flat_map(Input::shapes).for_each(|(line, _, _)| in_play[line] = true);
        for (line, _) in self.lines.iter_mut().zip(in_play).filter(|&(_, is_in_play)| is_in_play) {
            for side in 0..2 {
                line[side] = relu(line[side]);
                add(&mut of_lines[side], &rounded(line[side], TOTAL_ONE, 0.5));
            }
        }
        let mut totals = [0.0; FEATURES];
        totals[..CHANNELS].copy_from_slice(&pooled);
        totals[CHANNELS..].copy_from_slice(of_lines.as_flattened());
        totals
    }

    fn moves(&mut self, network: &Parameters, inputs: &[Input]) {
        self.chances.clear();
        for (input, cell) in inputs.iter().zip(&mut self.cells) {
            if !input.is_candidate {
                self.chances.push(f32::NEG_INFINITY);
                continue;
            }
            let mut brought = Signals::default();
            for (line, side, row) in input.shapes() {
                add(
                    &mut brought[side],
                    &product(&self.lines[line][side], &network.rows[row].from_line),
                );
            }
            cell[CHANNELS..].copy_from_slice(brought.as_flattened());
            self.chances.push(dot(cell, &self.query));
        }
        softmax(&mut self.chances);
    }

    /// The mover's expected score.
    pub fn score(&self) -> f32 {
        sigmoid(self.outputs[0])
    }

    /// The chance of a draw.
    pub fn draw(&self) -> f32 {
        let room_for_draw = 2.0 * self.score().min(1.0 - self.score());
        room_for_draw * sigmoid(self.outputs[1])
    }
}

/// What a cell sends to its lines, rounded down as it is in play.
#[inline(always)]
pub fn signals(cell: &[f32; FEATURES]) -> Signals {
    [rounded(part(cell, 0), TO_LINE_ONE, 0.0), rounded(part(cell, SIGNALS), TO_LINE_ONE, 0.0)]
}

/// Down to the steps in which `one` stands for 1, after a `lift` of a part of a step.
#[inline(always)]
fn rounded(mut signals: [f32; SIGNALS], one: i16, lift: f32) -> [f32; SIGNALS] {
    for signal in &mut signals {
        *signal = (*signal * f32::from(one) + lift).floor() / f32::from(one);
    }
    signals
}
