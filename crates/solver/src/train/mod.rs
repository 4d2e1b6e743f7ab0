//! Trains the network on the solver's own searches, in games that it plays against itself.
//!
//! What a search finds out about a position, its proof size and the move that mattered, becomes
//! the target for the network's first guess. Better guesses make deeper searches, and so on.

mod gradient;
mod model;
mod samples;
mod self_play;
pub mod sparring;

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use fastrand::Rng;
use goren_rules::Position;
use rayon::prelude::*;

use self::{model::Model, samples::Sample, self_play::Player};
pub use crate::search::steering::Steering;
use crate::{
    answer::Answer,
    driver::root::Root,
    net::{FILE_BYTES, GAMES, Net},
    options::Options,
    solver::Solver,
};

const BATCH: usize = 1024;
/// The games of one round give at least so many samples, and each is used about so many times.
const SAMPLES_A_ROUND: usize = 20_000;
const USES: usize = 2;
const SAMPLES_KEPT: usize = 4_000_000;
const REPORT_EVERY: Duration = Duration::from_secs(20);

/// As [`Solver::solve`], by other numbers than goren ships with, and with no work on the line to show.
pub fn solve_steered(
    solver: &mut Solver,
    steering: &Steering,
    position: &Position,
    options: &Options,
) -> Answer {
    solver.runner.threads.steering = *steering;
    solver.solve_root(Root { is_unseen: true, ..Root::of(position) }, options, &mut |_| {})
}

/// How to train.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// How long to go on.
    pub time: Duration,
    /// The first learning rate. It falls to a twentieth.
    pub rate: f32,
    /// The most positions that the search of one move makes.
    pub positions: u32,
    /// Decides the games.
    pub seed: u64,
}

/// The bytes that training was to go on from are no weights of this network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it has {0} bytes, and the weights of this network have {FILE_BYTES}")]
pub struct WrongSize(usize);

/// Trains from `weights`, or from random ones if that is empty, with the games on rayon's threads.
/// Every so often it hands `save` the weights and a line of figures.
///
/// # Errors
///
/// `weights` is of another size. `save` is then never called.
pub fn train(
    weights: &[u8],
    schedule: Schedule,
    mut save: impl FnMut(&[u8], &str),
) -> Result<(), WrongSize> {
    let mut random = Rng::with_seed(schedule.seed);
    let mut model = match weights {
        [] => Model::random(&mut random),
        _ => Model::read(weights.try_into().map_err(|_| WrongSize(weights.len()))?),
    };
    let mut players: Vec<Player> = (0..rayon::current_num_threads())
        .map(|_| Player::new(schedule.positions, random.fork()))
        .collect();
    let (mut kept, mut received) = (Vec::<Sample>::new(), 0);
    let (started, mut reported) = (Instant::now(), Instant::now());
    while started.elapsed() < schedule.time {
        let new = play_round(&mut players, &Arc::new(Net::new(model.file())));
        let uses = new.len() * USES;
        for sample in new {
            match kept.get_mut(received % SAMPLES_KEPT) {
                Some(oldest) => *oldest = sample,
                None => kept.push(sample),
            }
            received += 1;
        }
        let left = 1.0 - started.elapsed().as_secs_f32() / schedule.time.as_secs_f32();
        // Early samples come from a much worse network, so the older ones are passed over.
        let recent = (received / if weights.is_empty() { 3 } else { 1 }).min(kept.len());
        let drawn =
            (0..uses).map(|_| &kept[(received - 1 - random.usize(..recent)) % SAMPLES_KEPT]);
        learn_in_batches(&mut model, drawn, schedule.rate * left.max(0.05));
        if reported.elapsed() > REPORT_EVERY || started.elapsed() >= schedule.time {
            let games: u64 = players.iter().map(|player| player.games).sum();
            let figures = format!(
                "{:.0?}, {games} games, {received} samples, {}",
                started.elapsed(),
                model.losses()
            );
            save(model.file(), &figures);
            reported = Instant::now();
        }
    }
    Ok(())
}

fn play_round(players: &mut [Player], net: &Arc<Net>) -> Vec<Sample> {
    let taken = AtomicUsize::new(0);
    let play = |player: &mut Player| {
        let mut samples = Vec::new();
        while taken.load(Relaxed) < SAMPLES_A_ROUND {
            let game = player.play(net);
            taken.fetch_add(game.len(), Relaxed);
            samples.extend(game);
        }
        samples
    };
    players.par_iter_mut().flat_map_iter(play).collect()
}

/// A batch is of one kind of game.
fn learn_in_batches<'a>(model: &mut Model, samples: impl Iterator<Item = &'a Sample>, rate: f32) {
    let mut batches: [Vec<&Sample>; GAMES] = Default::default();
    for sample in samples {
        let batch = &mut batches[sample.game];
        batch.push(sample);
        if batch.len() == BATCH {
            model.learn(sample.game, &std::mem::take(batch), rate);
        }
    }
    for (game, rest) in batches.iter().enumerate().filter(|(_, rest)| rest.len() > BATCH / 4) {
        model.learn(game, rest, rate);
    }
}

#[cfg(test)]
mod tests {
    use super::{Duration, FILE_BYTES, Schedule, WrongSize, train};

    #[test]
    fn weights_of_another_size_are_refused_and_nothing_is_saved() {
        let schedule = Schedule { time: Duration::from_secs(1), rate: 0.1, positions: 9, seed: 1 };
        for size in [1, FILE_BYTES - 1, FILE_BYTES + 1] {
            let trained = train(&vec![0; size], schedule, |_, _| panic!("it was saved"));
            assert_eq!(trained, Err(WrongSize(size)));
        }
    }
}
