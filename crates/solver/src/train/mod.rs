//! What `goren-trainer` needs of the solver.

pub mod sample;
mod sampler;
mod self_play;
pub mod sparring;

use goren_rules::Position;

pub use self::self_play::Explorer;
use crate::{answer::Answer, driver::root::Root, options::Options, solver::Solver};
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
