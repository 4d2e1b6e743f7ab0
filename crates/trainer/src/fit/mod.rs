//! Step 3: fits the weights to the games.

mod backward;
mod forward;
mod loss;
mod model;
mod samples;
#[cfg(test)]
mod tests;

use fastrand::Rng;
use goren_solver::train::sparring::{Input, Reader, weights::KINDS};
use rayon::prelude::*;

use self::{backward::backward, forward::Pass, model::Parameters};
pub use self::{
    loss::Losses,
    model::Model,
    samples::{Sample, samples},
};
use crate::{
    adam::{Adam, rate_at},
    algebra::{add_all, flat, flat_mut},
};

/// The samples of one step. They are all of one kind.
const BATCH: usize = 1024;
/// The greatest learning rate.
const RATE: f32 = 0.004;
/// A kind's own weights learn more slowly and decay sooner, so they hold only what sets it apart.
const OWN_RATE: f32 = 0.4;
const DECAY: f32 = 0.01;
const OWN_DECAY: f32 = 0.2;
const FLOOR: f32 = 1e-5;

/// What one thread needs.
struct Learner {
    reader: Reader,
    inputs: Vec<Input>,
    pass: Pass,
    gradient: Box<Parameters>,
}

impl Learner {
    fn new() -> Self {
        Self {
            reader: Reader::default(),
            inputs: Vec::new(),
            pass: Pass::new(),
            gradient: Parameters::zeros(),
        }
    }

    /// Runs the network forwards, unless the position is one that it is never asked about.
    fn look(&mut self, network: &Parameters, sample: &Sample<'_>) -> bool {
        let game = sample.game;
        let is_judged = self.reader.read(game.rule, game.size, &sample.moves(), &mut self.inputs);
        if is_judged {
            self.pass.run(network, &self.inputs);
        }
        is_judged
    }

    fn learn(&mut self, network: &Parameters, samples: &[Sample<'_>]) {
        flat_mut(&mut *self.gradient).fill(0.0);
        for sample in samples {
            if self.look(network, sample) {
                backward(&mut self.pass, network, &self.inputs, sample, &mut self.gradient);
            }
        }
    }
}

fn by_kind<'a>(samples: &[Sample<'a>]) -> [Vec<Sample<'a>>; KINDS] {
    let mut kinds: [Vec<_>; KINDS] = Default::default();
    samples.iter().for_each(|sample| kinds[sample.kind()].push(*sample));
    kinds
}

/// Draws from `samples` so many times in all.
pub fn fit(model: &mut Model, samples: &[Sample<'_>], draws: usize, random: &mut Rng) {
    if samples.is_empty() {
        return;
    }
    let kinds = by_kind(samples);
    let mut learners: Vec<_> = (0..rayon::current_num_threads()).map(|_| Learner::new()).collect();
    let mut shared = Adam::new(flat(&model.shared).len(), FLOOR);
    let mut own = [(); KINDS].map(|()| shared.clone());
    let mut network = Parameters::zeros();
    let steps = draws.div_ceil(BATCH);
    for step in 0..steps {
        let kind = samples[random.usize(..samples.len())].kind();
        let batch: Vec<_> =
            (0..BATCH).map(|_| kinds[kind][random.usize(..kinds[kind].len())]).collect();
        model.fold(kind, &mut network);
        let shares = batch.par_chunks(BATCH.div_ceil(learners.len()));
        learners
            .par_iter_mut()
            .zip(shares)
            .for_each(|(learner, share)| learner.learn(&network, share));

        let (first, others) = learners.split_first_mut().expect("there is a thread");
        others.iter().for_each(|other| add_all(&mut *first.gradient, &other.gradient, 1.0));
        let gradient = flat(&*first.gradient);
        let rate = RATE * rate_at(step, steps);
        shared.step(flat_mut(&mut model.shared), gradient, BATCH, rate, DECAY);
        own[kind].step(flat_mut(&mut model.own[kind]), gradient, BATCH, rate * OWN_RATE, OWN_DECAY);
    }
}

pub fn losses(model: &Model, samples: &[Sample<'_>]) -> Losses {
    let (mut learner, mut network) = (Learner::new(), Parameters::zeros());
    let mut losses = Losses::default();
    for (kind, samples) in by_kind(samples).iter().enumerate() {
        model.fold(kind, &mut network);
        for sample in samples {
            if learner.look(&network, sample) {
                losses += Losses::of(&learner.pass, &learner.inputs, sample);
            }
        }
    }
    losses
}
