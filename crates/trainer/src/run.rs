//! The loop. Each round generates games, stores them, fits the weights, and gates them by a match.

use std::{fmt, path::Path};

use anyhow::Result;
use cpu_time::ProcessTime;
use fastrand::Rng;
use goren_solver::train::sparring::weights::Weights;

use crate::{
    fit::{Model, Sample, fit, losses, samples},
    gate::{elo, gate},
    generate::generate,
    growth::{Growth, tell_of_fit, tell_progress},
    store::{Batch, MODEL, Network, Round, Store, WEIGHTS, keep},
};

/// One game in so many is held out. Positions of one game are much alike, so it is held out whole.
const HELD_OUT: usize = 40;
/// New weights must score this much. One match cannot tell a small gain from none, and newer weights have seen more games.
const PASS_MARK: f32 = 0.48;
/// The gate's starts have seeds from here on, which no stored game has.
const GATE_SEEDS: u64 = 1 << 40;

/// The sizes of a run's steps.
#[derive(Clone, Copy)]
pub struct Plan {
    /// Those of the search for a move.
    pub nodes: u64,
    /// The games of one file, which is the most that a stop can lose.
    pub batch_games: u64,
    pub growth: Growth,
    /// The samples that are drawn for each new turn, with its asides.
    pub draws: usize,
    /// The pairs of games at the gate, for each new batch.
    pub gate_pairs: u64,
}

impl Plan {
    pub fn usual(nodes: u64) -> Self {
        Self {
            nodes,
            batch_games: 500,
            growth: Growth { fewest: 3, most: 40 },
            draws: 12,
            gate_pairs: 12,
        }
    }
}

pub struct Run {
    store: Store,
    plan: Plan,
    batches: Vec<Batch>,
    rounds: Vec<Round>,
    model: Box<Model>,
    /// The batches that the model has been fitted to.
    fitted: usize,
    /// Those that last passed the gate. They play the games.
    best: Weights,
    /// Whether the run was taken up with random weights.
    is_untaught: bool,
}

impl Run {
    /// Goes on with the run in `folder`, or begins one: with the weights in the file `from`, or else random ones.
    pub fn open(folder: &Path, from: Option<&Path>, plan: Plan) -> Result<Self> {
        let store = Store::open(folder, "judge")?;
        let batches = store.batches()?;
        let rounds = store.rounds()?;
        let Network { model, best, is_untaught } =
            store.network([WEIGHTS, MODEL], from, Model::random, Model::networks)?;
        let last_round = rounds.last().filter(|_| model.is_some());
        let fitted = last_round.map_or(0, |round| round.batches.min(batches.len()));
        let model = model.unwrap_or_else(|| Model::of(&best));
        Ok(Self {
            store,
            plan,
            batches,
            rounds,
            model,
            fitted,
            best: Weights::Trained(best.as_slice().into()),
            is_untaught,
        })
    }

    /// Whether the run has had so many `core_hours`, and its weights have been fitted.
    pub fn is_done(&self, core_hours: f64) -> bool {
        self.fitted > 0 && self.core_hours() >= core_hours
    }

    fn core_hours(&self) -> f64 {
        let games = self.batches.iter().map(|batch| batch.core_seconds);
        let rest = self.rounds.iter().map(|round| round.core_seconds);
        games.chain(rest).fold(0.0, |sum, seconds| sum + seconds) / 3600.0
    }

    /// Finishes the round in hand, and reports it.
    pub fn round(&mut self) -> Result<String> {
        let wanted = self.plan.growth.next_fit(self.fitted, self.is_untaught);
        while self.batches.len() < wanted {
            self.generate_batch()?;
            tell_progress(self.batches.len(), wanted);
        }
        tell_of_fit();
        let started = ProcessTime::now();
        let losses = self.fit();

        let networks = self.model.networks();
        let new = Weights::Trained(networks.as_slice().into());
        let new_batches = (self.batches.len() - self.fitted).min(self.plan.growth.most) as u64;
        let first_seed = GATE_SEEDS + self.games();
        let seeds = first_seed..first_seed + new_batches * self.plan.gate_pairs;
        let score = gate(&new, &self.best, seeds, self.plan.nodes);

        self.store.write(MODEL, bytemuck::bytes_of(&*self.model))?;
        let has_passed = score >= PASS_MARK;
        if has_passed {
            self.store.write(WEIGHTS, bytemuck::bytes_of(&*networks))?;
            self.best = new;
        }
        self.fitted = self.batches.len();
        self.rounds.push(Round {
            batches: self.fitted,
            core_seconds: started.elapsed().as_secs_f64(),
            losses,
            score,
        });
        self.store.set_rounds(&self.rounds)?;

        let [of_score, of_draw, of_move] = losses;
        let verdict = if has_passed { "take over" } else { "do not take over" };
        Ok(format!(
            "{self} Held-out losses: score {of_score:.4}, draw {of_draw:.3}, move {of_move:.3}. The new weights score {:+.0} Elo, and {verdict}.",
            elo(score)
        ))
    }

    fn games(&self) -> u64 {
        self.batches.iter().map(|batch| batch.games.len() as u64).sum()
    }

    fn generate_batch(&mut self) -> Result<()> {
        let started = ProcessTime::now();
        let seeds = self.games()..self.games() + self.plan.batch_games;
        let games = generate(&self.best, seeds, self.plan.nodes);
        let batch =
            Batch { nodes: self.plan.nodes, core_seconds: started.elapsed().as_secs_f64(), games };
        self.store.add_batch(self.batches.len(), &batch)?;
        keep(&mut self.batches, batch);
        Ok(())
    }

    /// Returns the losses on the games that are held out.
    fn fit(&mut self) -> [f64; 3] {
        let new_games = self.batches[self.fitted..].iter().flat_map(|batch| &batch.games);
        let draws = self.plan.draws * new_games.map(|game| game.turns.len()).sum::<usize>();
        // The oldest third was played by much weaker weights.
        let (taught, held_out) = split(&self.batches[self.batches.len() / 3..]);
        fit(&mut self.model, &taught, draws, &mut Rng::with_seed(self.batches.len() as u64));
        losses(&self.model, &held_out).means()
    }
}

/// The samples to learn from, and those that are held out.
fn split(batches: &[Batch]) -> (Vec<Sample<'_>>, Vec<Sample<'_>>) {
    let mut taught = Vec::new();
    let mut held_out = Vec::new();
    for (number, game) in batches.iter().flat_map(|batch| batch.games.iter().enumerate()) {
        let part = if number % HELD_OUT == 0 { &mut held_out } else { &mut taught };
        part.extend(samples(game));
    }
    (taught, held_out)
}

impl fmt::Display for Run {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "Rounds {}, games {}, core-hours {:.2}.",
            self.rounds.len(),
            self.games(),
            self.core_hours()
        )
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::{Growth, MODEL, Plan, Run, Store, WEIGHTS, split};

    const SMALL: Plan = Plan {
        nodes: 30,
        batch_games: 4,
        growth: Growth { fewest: 2, most: 2 },
        draws: 2,
        gate_pairs: 1,
    };

    const SHIPPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../solver/src/judge/weights.bin");

    fn refusal(folder: &std::path::Path) -> String {
        format!("{:#}", Run::open(folder, None, SMALL).err().expect("it is refused"))
    }

    #[test]
    fn a_run_that_is_stopped_ends_as_one_that_is_not() {
        let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let open = |number: usize| Run::open(folders[number].path(), None, SMALL).unwrap();
        let mut whole = open(0);
        whole.round().unwrap();
        whole.round().unwrap();

        open(1).generate_batch().unwrap();
        open(1).round().unwrap();
        open(1).generate_batch().unwrap();
        assert!(open(1).round().unwrap().starts_with("Rounds 2, games 16,"));
        for name in [MODEL, WEIGHTS] {
            let [one, other] =
                folders.each_ref().map(|folder| fs::read(folder.path().join(name)).unwrap());
            assert!(one == other, "{name} differs");
        }

        let (taught, held_out) = split(&whole.batches);
        assert!(!held_out.is_empty() && held_out.len() < taught.len());
        assert!(held_out.iter().all(|held| taught.iter().all(|sample| sample.game != held.game)));
    }

    #[test]
    fn weights_that_are_removed_come_back_fitted() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Run::open(folder.path(), None, SMALL).unwrap();
        open().round().unwrap();
        fs::remove_file(folder.path().join(WEIGHTS)).unwrap();
        let run = open();
        assert!(run.is_done(0.0));
        let weights = fs::read(folder.path().join(WEIGHTS)).unwrap();
        assert!(weights == bytemuck::bytes_of(&*run.model.networks()));
        drop(run);

        for name in [MODEL, WEIGHTS] {
            fs::remove_file(folder.path().join(name)).unwrap();
        }
        assert!(!open().is_done(0.0));
        assert!(open().round().unwrap().starts_with("Rounds 2, games 8,"));
        assert!(open().is_done(0.0));
    }

    #[test]
    fn a_folder_in_use_or_with_other_files_is_refused_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let weights = folder.path().join(WEIGHTS);
        fs::write(&weights, "mine").unwrap();
        assert!(refusal(folder.path()).contains("holds other files"));
        assert_eq!(fs::read(&weights).unwrap(), b"mine");

        fs::remove_file(&weights).unwrap();
        let running = Run::open(folder.path(), None, SMALL).unwrap();
        assert!(refusal(folder.path()).contains("another trainer"));
        drop(running);
        let other = Store::open(folder.path(), "prover").err().expect("it is refused");
        assert!(other.to_string().contains("holds a run of `judge`"));
        fs::write(&weights, "cut short").unwrap();
        assert!(refusal(folder.path()).contains("has 9 bytes"));
    }

    #[test]
    fn given_weights_are_first_fitted_to_a_large_round_even_if_it_is_stopped() {
        let folder = tempfile::tempdir().unwrap();
        let plan = Plan { growth: Growth { fewest: 1, most: 3 }, ..SMALL };
        Run::open(folder.path(), Some(SHIPPED.as_ref()), plan).unwrap().generate_batch().unwrap();
        let mut run = Run::open(folder.path(), None, plan).unwrap();
        assert!(run.round().unwrap().starts_with("Rounds 1, games 12,"));
        assert!(run.round().unwrap().starts_with("Rounds 2, games 16,"));
    }

    #[test]
    fn a_start_that_was_a_mistake_can_be_made_again() {
        let folder = tempfile::tempdir().unwrap();
        assert!(Run::open(folder.path(), Some("missing.bin".as_ref()), SMALL).is_err());
        drop(Store::open(folder.path(), "prover").unwrap());

        assert!(Run::open(folder.path(), None, SMALL).unwrap().is_untaught);
        assert!(!Run::open(folder.path(), Some(SHIPPED.as_ref()), SMALL).unwrap().is_untaught);
        assert!(fs::read(folder.path().join(WEIGHTS)).unwrap() == fs::read(SHIPPED).unwrap());
    }

    #[test]
    fn a_stored_run_of_version_1_goes_on_from_given_weights() {
        let folder = tempfile::tempdir().unwrap();
        drop(Run::open(folder.path(), None, SMALL).unwrap());
        fs::remove_file(folder.path().join(WEIGHTS)).unwrap();
        fs::create_dir(folder.path().join("games")).unwrap();
        fs::write(
            folder.path().join("games/00000.json"),
            include_str!("../fixtures/games-v1.json"),
        )
        .unwrap();
        fs::write(folder.path().join("rounds.json"), include_str!("../fixtures/rounds-v1.json"))
            .unwrap();
        let mut run = Run::open(folder.path(), Some(SHIPPED.as_ref()), SMALL).unwrap();
        assert!(
            bytemuck::bytes_of(&*run.model.networks())[..4096]
                == fs::read(SHIPPED).unwrap()[..4096]
        );
        assert!(run.round().unwrap().starts_with("Rounds 2, games 7,"));
    }
}
