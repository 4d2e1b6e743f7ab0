//! From the real numbers of a model to the whole ones that the solver reads, and back.

use std::array::from_fn;

use goren_solver::train::weights::{
    self, BYTE_ONE, CHANNELS, FINE_BYTE_ONE, File, GAMES, Network, UNIT_ONE, WEIGHT_ONE,
};

use super::{
    lines::LINES,
    model::{Closeup, Dense, Head, Matrix, Model, Parameters, Vector},
};
use crate::algebra::{add_all, flat, flat_mut};

/// The integer that stands for 1 in a bias.
const BIAS_ONE: f32 = (UNIT_ONE * WEIGHT_ONE) as f32;

impl Model {
    /// What the solver's `weights.bin` holds.
    pub fn file(&self) -> Box<File> {
        let mut file: Box<File> = bytemuck::zeroed_box();
        let mut folded: Box<Parameters> = bytemuck::zeroed_box();
        file.relations = LINES.relations;
        for (game, network) in file.networks.iter_mut().enumerate() {
            self.fold(game, &mut folded);
            write_network(&folded, network);
        }
        file
    }

    /// The one that folds to `file`. The shared part is the mean of its networks.
    pub fn of(file: &File) -> Box<Self> {
        let mut model: Box<Self> = bytemuck::zeroed_box();
        let Self { shared, own, .. } = &mut *model;
        for (own, network) in own.iter_mut().zip(&file.networks) {
            read_network(network, own);
            let pairs = flat_mut(shared).iter_mut().zip(flat(own));
            pairs.for_each(|(mean, weight)| *mean += weight / GAMES as f32);
        }
        for own in own {
            add_all(own, shared, -1.0);
        }
        model
    }
}

fn write_network(real: &Parameters, network: &mut Network) {
    for (pair, line) in real.lines.iter().enumerate() {
        for (embeddings, row) in network.embeddings.iter_mut().zip(line.embeddings) {
            embeddings[pair] = row.map(|weight| byte(weight, BYTE_ONE));
        }
        network.messages[pair] = line.messages.map(|bias| byte(bias, BYTE_ONE) as i8);
    }
    network.closeups = real.closeups.each_ref().map(whole_closeup);
    network.heads = real.heads.each_ref().map(whole_head);
}

fn read_network(network: &Network, real: &mut Parameters) {
    for (pair, line) in real.lines.iter_mut().enumerate() {
        let rows = network.embeddings.each_ref().map(|embeddings| embeddings[pair]);
        line.embeddings = rows.map(|row| row.map(|weight| of_byte(weight, BYTE_ONE)));
        line.messages = network.messages[pair].map(|bias| of_byte(bias as u8, BYTE_ONE));
    }
    real.closeups = network.closeups.each_ref().map(real_closeup);
    real.heads = network.heads.each_ref().map(real_head);
}

fn whole_closeup(real: &Closeup) -> weights::Closeup {
    let inputs = [&real.of_cell[..], &real.of_messages[..]].concat();
    let layer = from_fn(|pair| {
        let weight = |at: usize| byte(inputs[2 * pair + at % 2][at / 2], FINE_BYTE_ONE);
        from_fn(|half| from_fn(|at| weight(half * CHANNELS + at)))
    });
    let gates = real.gates.map(|gate| gate.map(|weight| byte(weight, BYTE_ONE)));
    weights::Closeup { gates, layer }
}

fn real_closeup(whole: &weights::Closeup) -> Closeup {
    let row = |input: usize| -> Vector {
        from_fn(|unit| {
            of_byte(whole.layer[input / 2].as_flattened()[2 * unit + input % 2], FINE_BYTE_ONE)
        })
    };
    Closeup {
        gates: whole.gates.map(|gate| gate.map(|weight| of_byte(weight, BYTE_ONE))),
        of_cell: from_fn(row),
        of_messages: from_fn(|message| row(CHANNELS + message)),
    }
}

fn whole_head(real: &Head) -> weights::Head {
    // The solver sums the even channels apart from the odd ones.
    let weights = from_fn(|at| real.overview.weights[2 * at % CHANNELS + 2 * at / CHANNELS]);
    weights::Head {
        overview: whole_dense(&Dense { weights, ..real.overview }),
        context: whole_dense(&real.context),
        verdict: whole_dense(&real.verdict),
        peaks: whole_matrix(&real.peaks),
        estimate: real.estimate.map(short),
        choice: real.choice.map(short),
        biases: from_fn(|at| if at == 0 { (real.biases[0] * BIAS_ONE).round() as i32 } else { 0 }),
    }
}

fn real_head(whole: &weights::Head) -> Head {
    let overview = real_dense(&whole.overview);
    let weights = from_fn(|channel| overview.weights[channel % 2 * CHANNELS / 2 + channel / 2]);
    Head {
        overview: Dense { weights, ..overview },
        context: real_dense(&whole.context),
        verdict: real_dense(&whole.verdict),
        peaks: real_matrix(&whole.peaks),
        estimate: whole.estimate.map(of_short),
        choice: whole.choice.map(of_short),
        biases: from_fn(|at| whole.biases[at] as f32 / BIAS_ONE),
    }
}

/// Half a step in each bias makes the solver's shift round to the nearest.
fn whole_dense(real: &Dense) -> weights::Dense {
    let biases = real.biases.map(|bias| (bias * BIAS_ONE).round() as i32 + WEIGHT_ONE / 2);
    weights::Dense { weights: whole_matrix(&real.weights), biases }
}

fn real_dense(whole: &weights::Dense) -> Dense {
    let biases = whole.biases.map(|bias| (bias - WEIGHT_ONE / 2) as f32 / BIAS_ONE);
    Dense { weights: real_matrix(&whole.weights), biases }
}

fn whole_matrix(real: &Matrix) -> weights::Matrix {
    from_fn(|pair| from_fn(|unit| from_fn(|input| short(real[2 * pair + input][unit]))))
}

fn real_matrix(whole: &weights::Matrix) -> Matrix {
    from_fn(|input| from_fn(|unit| of_short(whole[input / 2][unit][input % 2])))
}

fn byte(rounded: f32, one: i32) -> u8 {
    (rounded * one as f32) as i8 as u8
}

fn of_byte(byte: u8, one: i32) -> f32 {
    f32::from(byte as i8) / one as f32
}

fn short(weight: f32) -> i16 {
    (weight * WEIGHT_ONE as f32).round() as i16
}

fn of_short(short: i16) -> f32 {
    f32::from(short) / WEIGHT_ONE as f32
}
