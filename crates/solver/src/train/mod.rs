//! What `goren-trainer` needs of the solver.

pub mod sample;
mod sampler;
mod self_play;
pub mod sparring;

use goren_rules::Position;

pub use self::self_play::Explorer;
use crate::{
    answer::Answer,
    driver::{root::Root, threads::Threads},
    options::Options,
    solver::Solver,
};
pub use crate::{
    net::{pattern, weights},
    search::steering::Steering,
};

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

/// One on a single thread, whose proof search goes by `weights`.
pub fn solver_with(weights: weights::Weights) -> Solver {
    let mut solver = Solver::new().with_threads(1);
    solver.runner.threads = Threads::with_weights(weights);
    solver
}
