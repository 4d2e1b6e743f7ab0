//! Tunes the numbers that steer the proof search, on wins that goren makes itself.

mod spsa;
#[cfg(test)]
mod tests;
mod wins;

use std::{cell::RefCell, fmt, path::Path};

use anyhow::Result;
use cpu_time::{ProcessTime, ThreadTime};
use fastrand::Rng;
use goren_rules::{Position, Symmetry};
use goren_solver::{
    Outcome, Solver,
    train::{Steering, solve_steered},
};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::wins::{Win, wins, within};
use crate::store::Store;

/// The numbers so far, as Rust.
pub const SOURCE: &str = "steering.txt";
const STATE: &str = "steering.json";

/// The trials that run side by side, between two moves of the numbers.
const BATCH: u64 = 32;
/// A trial gives up at so many times the nodes of the first proof, and then counts twice its time.
const PATIENCE: u64 = 8;

/// The sizes of a round.
#[derive(Clone, Copy)]
pub struct Plan {
    /// Each round adds the wins of so many, so that none is learnt by heart.
    pub games: u64,
    /// Those that a win may take.
    pub most_nodes: u64,
    pub batches: u64,
}

impl Plan {
    pub const USUAL: Self = Self { games: 25, most_nodes: 400_000, batches: 20 };
}

#[derive(Default, Serialize, Deserialize)]
struct State {
    rounds: u64,
    core_seconds: f64,
    numbers: Vec<f32>,
    wins: Vec<Win>,
    /// They get half of the trials, or the search would come to trust the network too much.
    puzzles: Vec<Win>,
}

pub struct Tuning {
    store: Store,
    plan: Plan,
    state: State,
}

impl Tuning {
    /// Goes on with the run in `folder`, or begins one with the shipped numbers.
    pub fn open(folder: &Path, plan: Plan) -> Result<Self> {
        let store = Store::open(folder, "steering")?;
        let shipped: &[f32] = bytemuck::cast_slice(&[Steering::TUNED]);
        let mut state: State = store.read_json(STATE)?.unwrap_or_default();
        // The wins are the dear part, and serve any design of the search.
        if state.numbers.len() != shipped.len() {
            state.numbers = shipped.into();
        }
        Ok(Self { store, plan, state })
    }

    pub fn core_hours(&self) -> f64 {
        self.state.core_seconds / 3600.0
    }

    fn trials(&self) -> u64 {
        self.state.rounds * self.plan.batches * BATCH
    }

    /// Runs a round, stores it, and reports it.
    pub fn round(&mut self) -> Result<String> {
        let started = ProcessTime::now();
        let Plan { games, most_nodes, batches } = self.plan;
        let seeds = self.state.rounds * games..(self.state.rounds + 1) * games;
        // Puzzles are composed against the latest numbers, and so find their weak spots.
        let latest = steering(&self.state.numbers);
        let new: Vec<_> =
            seeds.into_par_iter().map(|seed| wins(seed, most_nodes, latest)).collect();
        for (wins, puzzle) in new {
            self.state.wins.extend(wins);
            self.state.puzzles.extend(puzzle);
        }

        for batch in 0..batches {
            let first = self.trials() + batch * BATCH;
            let seeds = (first..first + BATCH).into_par_iter();
            for gains in seeds.filter_map(|seed| self.trial(seed)).collect::<Vec<_>>() {
                self.state.numbers = spsa::follow(&self.state.numbers, &gains, first);
            }
        }
        self.state.rounds += 1;
        self.state.core_seconds += started.elapsed().as_secs_f64();
        self.store.write_json(STATE, &self.state)?;
        self.store.write(SOURCE, source(&self.state.numbers).as_bytes())?;
        Ok(self.to_string())
    }

    /// One on a win that is drawn by chance, unless there is none yet.
    fn trial(&self, seed: u64) -> Option<Vec<f32>> {
        let mut random = Rng::with_seed(seed);
        let State { wins, puzzles, .. } = &self.state;
        let win = random.choice([wins, puzzles][seed as usize % 2])?;
        let position = win.position()?.transformed(*random.choice(Symmetry::ALL)?);
        let cost = |numbers: &[f32]| seconds(&position, numbers, PATIENCE * win.nodes);
        Some(spsa::trial(&self.state.numbers, &mut random, cost))
    }
}

fn steering(numbers: &[f32]) -> &Steering {
    &bytemuck::cast_slice(numbers)[0]
}

/// The processor's time for a proof, which other work on the machine hardly changes.
fn seconds(position: &Position, numbers: &[f32], most_nodes: u64) -> f32 {
    thread_local! {
        /// A new one would add the making of its tables to each time.
        static SOLVER: RefCell<Solver> = RefCell::default();
    }
    SOLVER.with_borrow_mut(|solver| {
        let started = ThreadTime::now();
        let answer = solve_steered(solver, steering(numbers), position, &within(most_nodes));
        let seconds = started.elapsed().as_secs_f32().max(f32::MIN_POSITIVE);
        if answer.result == Outcome::Unknown { 2.0 * seconds } else { seconds }
    })
}

/// The value for `Steering::TUNED`, to three figures.
fn source(numbers: &[f32]) -> String {
    let rounded = |&number: &f32| format!("{number:.2e}").parse().unwrap_or(number);
    format!("{:#?}\n", steering(&numbers.iter().map(rounded).collect::<Vec<f32>>()))
}

impl fmt::Display for Tuning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "Rounds {}, wins {}, puzzles {}, trials {}, core-hours {:.2}.",
            self.state.rounds,
            self.state.wins.len(),
            self.state.puzzles.len(),
            self.trials(),
            self.core_hours()
        )
    }
}
