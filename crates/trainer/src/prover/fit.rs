//! Fits the weights to the samples.

use fastrand::Rng;
use goren_solver::train::{pattern::SPOTS, sample::Sample, weights::GAMES};
use rayon::prelude::*;

use super::{
    backward::{Backward, Transposed},
    forward::Pass,
    model::{Model, Parameters, Shapes, Vector, unfold},
    shelf::{Packed, Samples},
    target::Target,
};
use crate::{
    adam::{Adam, rate_at},
    algebra::{add_all, flat, flat_mut},
};

/// The samples of one step. They are all of one kind of game.
const BATCH: usize = 1024;
/// The learning rate of a young run, and the least that it falls to.
const RATES: [f32; 2] = [0.0018, 0.00054];
/// It falls once the run has so many batches, or each fit would undo what the earlier ones have taught.
const YOUNG_BATCHES: f32 = 18.0;
/// A kind's own weights learn more slowly and decay sooner, so they hold only what sets it apart.
const OWN_RATE: f32 = 0.5;
const DECAY: f32 = 0.01;
const OWN_DECAY: f32 = 0.1;
/// It is high, so that a pattern which few samples have moves little.
const FLOOR: f32 = 1e-4;

/// What one thread needs.
pub struct Learner {
    pub pass: Box<Pass>,
    pub gradient: Box<Parameters>,
    to_rows: Box<[Vector; SPOTS]>,
    random: Rng,
}

impl Learner {
    pub fn new(random: Rng) -> Self {
        let (gradient, to_rows) = (bytemuck::zeroed_box(), bytemuck::zeroed_box());
        Self { pass: Pass::new(), gradient, to_rows, random }
    }

    /// Runs the network forwards.
    pub fn look(&mut self, network: &Parameters, sample: &Sample) -> Target {
        let target = Target::of(sample);
        self.pass.run(network, sample, &target, &mut self.random);
        target
    }

    pub fn learn(&mut self, network: &Parameters, samples: &[Sample]) {
        let transposed = &network.closeups.each_ref().map(Transposed::of);
        flat_mut(&mut *self.gradient).fill(0.0);
        for sample in samples {
            let target = self.look(network, sample);
            let Self { pass, gradient, to_rows, .. } = self;
            Backward { network, transposed, gradient, to_rows }.add(pass, sample, &target);
        }
    }
}

fn unpacked(samples: &[Packed<'_>]) -> Vec<Sample> {
    samples.iter().map(|sample| sample.unpack()).collect()
}

/// The greatest learning rate of a fit, in a run that has so many `batches`.
pub fn top_rate(batches: usize) -> f32 {
    let [first, least] = RATES;
    (first * YOUNG_BATCHES / batches as f32).clamp(least, first)
}

/// Draws from `samples` so many times in all.
pub fn fit(
    model: &mut Model,
    samples: &Samples<'_>,
    draws: usize,
    top_rate: f32,
    random: &mut Rng,
) {
    let threads = rayon::current_num_threads();
    let mut learners: Vec<_> = (0..threads).map(|_| Learner::new(random.fork())).collect();
    let mut shared = Adam::new(flat(&model.shared).len(), FLOOR);
    let mut own = [(); GAMES].map(|()| shared.clone());
    let mut shapes = Adam::new(flat(&model.shapes).len(), FLOOR);
    let mut network: Box<Parameters> = bytemuck::zeroed_box();
    let mut to_shapes: Box<Shapes> = bytemuck::zeroed_box();
    let steps = draws.div_ceil(BATCH);
    for step in 0..steps {
        let Some((game, batch)) = samples.draw(BATCH, random) else { return };
        model.fold(game, &mut network);
        let shares = batch.par_chunks(BATCH.div_ceil(threads));
        let tasks = learners.par_iter_mut().zip(shares);
        tasks.for_each(|(learner, share)| learner.learn(&network, &unpacked(share)));

        let (first, others) = learners.split_first_mut().expect("there is a thread");
        others.iter().for_each(|other| add_all(&mut *first.gradient, &other.gradient, 1.0));
        unfold(&network, &mut first.gradient, &mut to_shapes);
        let gradient = flat(&*first.gradient);
        let rate = top_rate * rate_at(step, steps);
        shared.step(flat_mut(&mut model.shared), gradient, BATCH, rate, DECAY);
        own[game].step(flat_mut(&mut model.own[game]), gradient, BATCH, rate * OWN_RATE, OWN_DECAY);
        shapes.step(flat_mut(&mut model.shapes), flat(&*to_shapes), BATCH, rate, 0.0);
    }
}

/// The mean loss of the estimates, and that of the moves in bits.
pub fn losses(model: &Model, samples: &Samples<'_>) -> [f64; 2] {
    let mut learner = Learner::new(Rng::with_seed(1));
    let mut network: Box<Parameters> = bytemuck::zeroed_box();
    let mut sums = [0.0; 2];
    let mut weights = [f64::MIN_POSITIVE; 2];
    for (game, samples) in samples.by_game.iter().enumerate() {
        model.fold(game, &mut network);
        for sample in samples {
            let target = learner.look(&network, &sample.unpack());
            sums[0] += f64::from(target.loss(learner.pass.estimate));
            sums[1] += f64::from(learner.pass.move_loss());
            weights[0] += f64::from(target.cost_weight);
            weights[1] += f64::from(target.move_weight());
        }
    }
    [0, 1].map(|at| sums[at] / weights[at])
}
