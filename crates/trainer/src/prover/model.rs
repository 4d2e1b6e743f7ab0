//! The prover's network in real numbers, while it is being fitted. `net/mod.rs` in the solver draws it.

use bytemuck::{Pod, Zeroable};
use fastrand::Rng;
use goren_solver::train::{
    pattern::{PAIRS, TAKEN, empty_pattern},
    weights::{BYTE_ONE, CHANNELS, FINE_BYTE_ONE, GAMES, HEADS, MESSAGES, RELATIONS},
};

use super::lines::{LINES, SHAPES};
use crate::algebra::{add, flat, flat_mut, lanes, least, most};

pub type Vector = [f32; CHANNELS];
/// By input.
pub type Matrix = [Vector; CHANNELS];

/// What one pair of arms gives a cell.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    /// As a column or row, and as a diagonal.
    pub embeddings: [Vector; 2],
    pub messages: [f32; MESSAGES],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Closeup {
    pub gates: [Vector; RELATIONS],
    pub of_cell: Matrix,
    pub of_messages: [Vector; MESSAGES],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Dense {
    pub weights: Matrix,
    pub biases: Vector,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub overview: Dense,
    pub context: Dense,
    pub verdict: Dense,
    pub peaks: Matrix,
    pub estimate: Vector,
    pub choice: Vector,
    /// The first is that of the estimate.
    pub biases: [f32; 8],
}

/// The weights of one network, or a number for each of them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Parameters {
    pub lines: [Line; PAIRS],
    pub closeups: [Closeup; 2],
    pub heads: [Head; HEADS],
}

/// What a side's shape adds to every line that has it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Shape {
    embedding: Vector,
    messages: [f32; MESSAGES],
}

pub type Shapes = [[Shape; SHAPES]; 2];

/// The network of each kind of game is the sum of these, so what is rare learns from what is like it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Model {
    pub shared: Parameters,
    pub own: [Parameters; GAMES],
    pub shapes: Shapes,
}

impl Model {
    pub fn random(random: &mut Rng) -> Box<Self> {
        let mut model: Box<Self> = bytemuck::zeroed_box();
        let mut scatter = |weights: &mut [f32], most: f32| {
            weights.fill_with(|| (random.f32() * 2.0 - 1.0) * most)
        };
        scatter(flat_mut(&mut model.shapes), 0.15);
        scatter(flat_mut(&mut model.shared.closeups), 0.2);
        scatter(flat_mut(&mut model.shared.heads), 0.08);
        model.shared.lines[empty_pattern(4, 4).pair()].embeddings = [[-0.03; CHANNELS]; 2];
        model
    }

    /// Sets `network` to that of one kind of `game`, with its bytes rounded as they are in a search.
    pub fn fold(&self, game: usize, network: &mut Parameters) {
        let parts = flat(&self.shared).iter().zip(flat(&self.own[game]));
        for (weight, (shared, own)) in flat_mut(network).iter_mut().zip(parts) {
            *weight = shared + own;
        }
        for (line, shapes) in network.lines.iter_mut().zip(LINES.shapes) {
            match shapes {
                Some(numbers) => {
                    (0..2).for_each(|role| line.add(&self.shapes[role][numbers[role]]))
                }
                // Or one step of rounding could light up a hundred cells that are far from every stone.
                None => {
                    line.embeddings = line.embeddings.map(|row| lanes(|at| least(row[at], 0.0)))
                }
            }
        }
        network.lines[TAKEN.pair()] = Line::zeroed();
        round(flat_mut(&mut network.lines), BYTE_ONE);
        for closeup in &mut network.closeups {
            closeup.gates[0] = Vector::zeroed();
            round(flat_mut(&mut closeup.gates), BYTE_ONE);
            round(flat_mut(&mut closeup.of_cell), FINE_BYTE_ONE);
            round(flat_mut(&mut closeup.of_messages), FINE_BYTE_ONE);
        }
    }
}

impl Line {
    fn add(&mut self, shape: &Shape) {
        self.embeddings.iter_mut().for_each(|embedding| add(embedding, &shape.embedding));
        add(&mut self.messages, &shape.messages);
    }
}

/// Takes the `gradient` of the folded `network` back to the parts of the model: it becomes that of the
/// shared and the own part, and `to_shapes` that of the shapes.
pub fn unfold(network: &Parameters, gradient: &mut Parameters, to_shapes: &mut Shapes) {
    flat_mut(to_shapes).fill(0.0);
    for ((to_line, line), shapes) in gradient.lines.iter_mut().zip(&network.lines).zip(LINES.shapes)
    {
        let Some(numbers) = shapes else {
            for (slope, &weight) in
                flat_mut(&mut to_line.embeddings).iter_mut().zip(flat(&line.embeddings))
            {
                *slope = if weight < 0.0 { *slope } else { most(*slope, 0.0) };
            }
            continue;
        };
        for (to_shapes, number) in to_shapes.iter_mut().zip(numbers) {
            let to_shape = &mut to_shapes[number];
            to_line.embeddings.iter().for_each(|slopes| add(&mut to_shape.embedding, slopes));
            add(&mut to_shape.messages, &to_line.messages);
        }
    }
    // Nearly every cell has an empty line, so its every step would shake them all. The other lines can make up for it.
    gradient.lines[empty_pattern(4, 4).pair()].embeddings = Zeroable::zeroed();
}

/// To the steps of a byte in which `one` stands for 1.
fn round(weights: &mut [f32], one: i32) {
    for weight in weights {
        *weight = (*weight * one as f32).clamp(-127.0, 127.0).round_ties_even() / one as f32;
    }
}
