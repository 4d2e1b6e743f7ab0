//! The weights as real numbers, while they are being fitted.

use bytemuck::{Pod, Zeroable};
use fastrand::Rng;
use goren_solver::train::sparring::{
    shape::{DEAD, SHAPES},
    weights::{
        CHANNELS, FROM_LINE_ONE, Head, KINDS, LINE_ONE, Network, ONE, ROWS, Row, SIGNALS,
        TO_LINE_ONE,
    },
};

use crate::algebra::{add_all, flat, flat_mut};

/// No weight of a row is larger, so that all sums fit in 16 bits.
const LARGEST_IN_ROW: f32 = 7.5;

/// A [`Row`] in real numbers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct RealRow {
    pub channels: [f32; CHANNELS],
    pub to_line: [f32; SIGNALS],
    pub from_line: [f32; SIGNALS],
}

/// The weights of one network, or a number for each of them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Parameters {
    pub rows: [RealRow; ROWS],
    pub line_bias: [[f32; SIGNALS]; 2],
    pub head: Head,
    padding: [f32; 8],
}

impl Parameters {
    pub fn zeros() -> Box<Self> {
        bytemuck::zeroed_box()
    }
}

/// The network of each kind is the sum of a shared part and its own, so a rule with few games learns from the others'.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Model {
    pub shared: Parameters,
    pub own: [Parameters; KINDS],
}

impl Model {
    pub fn random(random: &mut Rng) -> Box<Self> {
        let mut model: Box<Self> = bytemuck::zeroed_box();
        let mut scatter = |weights: &mut [f32], most: f32| {
            weights.fill_with(|| (random.f32() * 2.0 - 1.0) * most)
        };
        let Parameters { rows, head, .. } = &mut model.shared;
        for row in rows {
            scatter(&mut row.channels, 0.05);
            scatter(&mut row.to_line, 0.2);
            scatter(&mut row.from_line, 0.1);
        }
        scatter(head.first.as_flattened_mut(), 0.1);
        scatter(head.second.as_flattened_mut(), 0.2);
        scatter(head.value.as_flattened_mut(), 0.05);
        scatter(head.query.as_flattened_mut(), 0.05);
        scatter(&mut head.query_bias, 0.5);
        head.first_bias.fill(0.5);
        model
    }

    /// The one that folds to `networks`. The shared part is their mean.
    pub fn of(networks: &[Network; KINDS]) -> Box<Self> {
        let mut model: Box<Self> = bytemuck::zeroed_box();
        for (own, network) in model.own.iter_mut().zip(networks) {
            for (real_row, row) in own.rows.iter_mut().zip(&network.rows) {
                real_row.channels = real(&row.channels, ONE);
                real_row.to_line = real(&row.to_line, TO_LINE_ONE);
                real_row.from_line = real(&row.from_line, FROM_LINE_ONE);
            }
            own.line_bias = network.line_bias.map(|bias| real(&bias, LINE_ONE));
            own.head = network.head;
            add_all(&mut model.shared, own, 1.0 / KINDS as f32);
        }
        for own in &mut model.own {
            add_all(own, &model.shared, -1.0);
        }
        model
    }

    /// Sets `network` to that of one `kind`, rounded as it is when it plays.
    pub fn fold(&self, kind: usize, network: &mut Parameters) {
        flat_mut(network).copy_from_slice(flat(&self.shared));
        add_all(network, &self.own[kind], 1.0);
        for row in &mut network.rows {
            round(&mut row.channels, ONE);
            round(&mut row.to_line, TO_LINE_ONE);
            round(&mut row.from_line, FROM_LINE_ONE);
        }
        for side in 0..2 {
            network.rows[side * SHAPES + usize::from(DEAD)] = RealRow::zeroed();
            network.line_bias[side] = network.line_bias[side].map(|bias| bias.min(0.0));
            round(&mut network.line_bias[side], LINE_ONE);
        }
    }

    /// What `weights.bin` holds.
    pub fn networks(&self) -> Box<[Network; KINDS]> {
        let mut folded = Parameters::zeros();
        let network = |kind| {
            self.fold(kind, &mut folded);
            let rows = folded.rows.each_ref().map(|row| Row {
                channels: whole(&row.channels, ONE),
                to_line: whole(&row.to_line, TO_LINE_ONE),
                from_line: whole(&row.from_line, FROM_LINE_ONE),
            });
            let line_bias = folded.line_bias.map(|bias| whole(&bias, LINE_ONE));
            Network { rows, line_bias, head: folded.head, padding: [0; _] }
        };
        (0..KINDS).map(network).collect::<Vec<_>>().try_into().expect("there is one of each kind")
    }
}

/// To the steps in which `one` stands for 1.
fn round<const N: usize>(weights: &mut [f32; N], one: i16) {
    for weight in weights {
        let steps = weight.clamp(-LARGEST_IN_ROW, LARGEST_IN_ROW) * f32::from(one);
        *weight = steps.round_ties_even().clamp(-32767.0, 32767.0) / f32::from(one);
    }
}

fn whole<const N: usize>(rounded: &[f32; N], one: i16) -> [i16; N] {
    rounded.map(|weight| (weight * f32::from(one)) as i16)
}

fn real<const N: usize>(whole: &[i16; N], one: i16) -> [f32; N] {
    whole.map(|weight| f32::from(weight) / f32::from(one))
}
