//! Trains the network that orders the proof search. Each round makes samples by the best weights so
//! far, stores them, fits the weights, and keeps those if they do better on samples that are held out.
//!
//! What a search finds out about a position, the size of its proof and the move that mattered, is the
//! target for the network's first guess. Better guesses make deeper searches, and so on.

mod backward;
mod file;
mod fit;
mod forward;
mod lines;
mod model;
mod shelf;
mod studies;
mod target;
#[cfg(test)]
mod tests;

use std::{fmt, path::Path, sync::Arc};

use anyhow::Result;
use cpu_time::ProcessTime;
use fastrand::Rng;
use goren_solver::train::weights::{File, Weights};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::{
    backward::ESTIMATE_WEIGHT,
    fit::{fit, losses, top_rate},
    model::Model,
    shelf::{Batch, Samples},
    studies::study,
};
use crate::{
    growth::{Growth, tell_of_fit, tell_progress},
    store::{Network, Store},
};

/// The best weights so far, as the solver holds them.
pub const WEIGHTS: &str = "prover-weights.bin";
/// The weights that are being fitted, in real numbers.
const MODEL: &str = "prover-model.bin";
const STATE: &str = "prover.json";
/// Random weights find most cells salient and give up no attack, so their studies are slow. With one
/// part in so many of the budget, they take less than half as long.
const UNTAUGHT_PART: u32 = 30;

/// The sizes of a run's steps.
#[derive(Clone, Copy)]
pub struct Plan {
    /// Those that one search may make.
    pub most_positions: u32,
    /// The studies of one file, which is the most that a stop can lose.
    pub batch_studies: u64,
    pub growth: Growth,
    /// The newest so many are learnt from. They are all in memory, at some 20 MB each.
    pub kept_batches: usize,
    /// The samples that are drawn for each new one.
    pub draws: usize,
}

impl Plan {
    pub const USUAL: Self = Self {
        most_positions: 60_000,
        batch_studies: 1_500,
        growth: Growth { fewest: 4, most: 60 },
        kept_batches: 250,
        draws: 2,
    };
}

#[derive(Default, Serialize, Deserialize)]
struct State {
    rounds: u32,
    batches: usize,
    /// Those that the model has been fitted to.
    fitted: usize,
    core_seconds: f64,
}

pub struct Training {
    store: Store,
    plan: Plan,
    state: State,
    model: Box<Model>,
    best: Arc<File>,
    /// Whether the run was taken up with random weights.
    is_untaught: bool,
}

impl Training {
    /// Goes on with the run in `folder`, or begins one: with the weights in the file `from`, or else random ones.
    pub fn open(folder: &Path, from: Option<&Path>, plan: Plan) -> Result<Self> {
        let store = Store::open(folder, "prover")?;
        let mut state: State = store.read_json(STATE)?.unwrap_or_default();
        let Network { model, best, is_untaught } =
            store.network([WEIGHTS, MODEL], from, Model::random, Model::file)?;
        if model.is_none() {
            state.fitted = 0;
        }
        let model = model.unwrap_or_else(|| Model::of(&best));
        Ok(Self { store, plan, state, model, best: best.into(), is_untaught })
    }

    /// Whether the run has had so many `core_hours`, and its weights have been fitted.
    pub fn is_done(&self, core_hours: f64) -> bool {
        self.state.fitted > 0 && self.state.core_seconds / 3600.0 >= core_hours
    }

    /// Finishes the round in hand, and reports it.
    pub fn round(&mut self) -> Result<String> {
        let wanted = self.plan.growth.next_fit(self.state.fitted, self.is_untaught);
        while self.state.batches < wanted {
            self.generate_batch()?;
            tell_progress(self.state.batches, wanted);
        }
        tell_of_fit();
        let started = ProcessTime::now();
        let [before, after] = self.fit()?;
        let total = |[estimate, choice]: [f64; 2]| f64::from(ESTIMATE_WEIGHT) * estimate + choice;
        let has_passed = total(after) <= total(before);
        self.store.write(MODEL, bytemuck::bytes_of(&*self.model))?;
        if has_passed {
            self.best = self.model.file().into();
            self.store.write(WEIGHTS, bytemuck::bytes_of(&*self.best))?;
        }
        self.state.rounds += 1;
        self.state.fitted = self.state.batches;
        self.state.core_seconds += started.elapsed().as_secs_f64();
        self.store.write_json(STATE, &self.state)?;

        let verdict = if has_passed { "take over" } else { "do not take over" };
        Ok(format!(
            "{self} Held-out losses: estimate {:.2}, move {:.3}. Those of the best so far: {:.2}, {:.3}. The new weights {verdict}.",
            after[0], after[1], before[0], before[1]
        ))
    }

    fn generate_batch(&mut self) -> Result<()> {
        let started = ProcessTime::now();
        let weights = Weights::Trained(Arc::clone(&self.best));
        // Weights that a run begins with may have learnt the games of an earlier run's seeds.
        let of_weights = u64::from(crc32fast::hash(bytemuck::bytes_of(&*self.best))) << 32;
        let first = of_weights + self.state.batches as u64 * self.plan.batch_studies;
        let is_untaught = self.is_untaught && self.state.fitted == 0;
        let most_positions = self.plan.most_positions / if is_untaught { UNTAUGHT_PART } else { 1 };
        let seeds = (first..first + self.plan.batch_studies).into_par_iter();
        let studies: Vec<_> = seeds.map(|seed| study(&weights, seed, most_positions)).collect();
        let batch = Batch::new(&studies, started.elapsed().as_secs_f64())?;
        batch.write(&self.store, self.state.batches)?;
        self.state.batches += 1;
        self.state.core_seconds += batch.core_seconds;
        self.store.write_json(STATE, &self.state)
    }

    /// Returns the held-out losses of the best weights so far, and of the new ones.
    fn fit(&mut self) -> Result<[[f64; 2]; 2]> {
        let State { batches, fitted, .. } = self.state;
        let first = batches.saturating_sub(self.plan.kept_batches);
        let kept = (first..batches).map(|number| Batch::read(&self.store, number));
        let kept: Vec<Batch> =
            kept.map(|batch| Ok(batch?.unwrap_or_default())).collect::<Result<_>>()?;
        let [taught, held_out] = Samples::split(&kept, first)?;
        let new_samples = taught.count() * (batches - fitted.max(first)) / kept.len();
        let draws = self.plan.draws * new_samples;
        let random = &mut Rng::with_seed(batches as u64);
        fit(&mut self.model, &taught, draws, top_rate(batches), random);
        let (before, after) = rayon::join(
            || losses(&Model::of(&self.best), &held_out),
            || losses(&self.model, &held_out),
        );
        Ok([before, after])
    }
}

impl fmt::Display for Training {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let State { rounds, batches, core_seconds, .. } = self.state;
        let studies = batches as u64 * self.plan.batch_studies;
        write!(out, "Rounds {rounds}, studies {studies}, core-hours {:.2}.", core_seconds / 3600.0)
    }
}
