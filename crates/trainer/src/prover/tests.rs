use std::{f32::consts::LN_2, fs, path::Path};

use fastrand::Rng;
use goren_solver::train::{
    sample::{Moves, Sample},
    weights::{GAMES, HEADS, SALIENCE, Weights},
};

use super::{
    MODEL, Plan, STATE, Training, WEIGHTS,
    backward::{ESTIMATE_WEIGHT, FAINT, PRIOR_WEIGHT, SALIENCE_PRICE},
    fit::{Learner, fit, losses, top_rate},
    forward::spot,
    model::{Model, Parameters},
    shelf::{Batch, Samples, name},
    studies::study,
};
use crate::{
    algebra::{add_all, flat, flat_mut},
    growth::Growth,
};

const SMALL: Plan = Plan {
    most_positions: 120,
    batch_studies: 4,
    growth: Growth { fewest: 2, most: 2 },
    kept_batches: 3,
    draws: 1,
};

fn shipped() -> Box<Model> {
    Model::of(Weights::BuiltIn.file())
}

fn studies(seeds: std::ops::Range<u64>) -> Vec<Vec<Sample>> {
    seeds.map(|seed| study(&Weights::BuiltIn, seed, SMALL.most_positions)).collect()
}

#[test]
fn the_shipped_weights_come_back_from_their_model() {
    assert!(bytemuck::bytes_of(&*shipped().file()) == bytemuck::bytes_of(Weights::BuiltIn.file()));
}

#[test]
fn the_network_in_a_search_agrees_with_the_one_that_is_fitted() {
    let model = shipped();
    let mut learner = Learner::new(Rng::with_seed(1));
    let mut network: Box<Parameters> = bytemuck::zeroed_box();
    let (mut games, mut heads) = ([0; GAMES], [0; HEADS]);
    for sample in studies(0..60).concat().iter().step_by(11) {
        games[usize::from(sample.game)] += 1;
        heads[usize::from(sample.head)] += 1;
        model.fold(sample.game.into(), &mut network);
        learner.look(&network, sample);
        let (estimate, scores) = sample.guess(Weights::BuiltIn).unwrap();
        // In a search the messages, the units and the scores are rounded.
        assert!((estimate - learner.pass.estimate).abs() < 1.0, "{estimate} {sample:?}");
        for look in &learner.pass.looks {
            let (_, score) = scores.iter().find(|&&(cell, _)| spot(cell) == look.at).unwrap();
            assert!((score - look.score).abs() < 0.4, "{score} {} {sample:?}", look.score);
        }
    }
    assert!(games.iter().chain(&heads).all(|&count| count > 0), "{games:?} {heads:?}");
}

/// All that the gradient is of.
fn whole_loss(learner: &mut Learner, network: &Parameters, sample: &Sample) -> f64 {
    let target = learner.look(network, sample);
    let pass = &learner.pass;
    let of_priors =
        target.shares.iter().map(|&(cell, share)| -share * pass.prior_chances[spot(cell)].ln());
    let prices =
        pass.free.iter().map(|&at| SALIENCE_PRICE * (pass.rows[at][SALIENCE] / FAINT).ln_1p());
    let of_moves = LN_2 * pass.move_loss() + PRIOR_WEIGHT * of_priors.sum::<f32>();
    f64::from(ESTIMATE_WEIGHT * target.loss(pass.estimate) + of_moves + prices.sum::<f32>())
}

#[test]
fn the_gradient_foretells_how_the_loss_changes() {
    let mut samples = studies(0..8).concat();
    // Of more moves some would be drawn by chance.
    samples.retain(|sample| matches!(&sample.moves, Moves::Only(cells) if cells.len() <= 8));
    let mut network: Box<Parameters> = bytemuck::zeroed_box();
    shipped().fold(3, &mut network);
    // Rounded weights put many a cell right on the kink at zero.
    network
        .lines
        .iter_mut()
        .for_each(|line| flat_mut(line).iter_mut().for_each(|weight| *weight -= 0.003));
    let mut learner = Learner::new(Rng::with_seed(1));
    learner.learn(&network, &samples);
    let gradient = learner.gradient.clone();

    let parts: [fn(&mut Parameters, &Parameters); 6] = [
        |step, all| step.heads = all.heads,
        |step, all| {
            (0..2).for_each(|side| {
                step.closeups[side].gates[1..].copy_from_slice(&all.closeups[side].gates[1..])
            })
        },
        |step, all| {
            (0..2).for_each(|side| step.closeups[side].of_cell = all.closeups[side].of_cell)
        },
        |step, all| {
            (0..2).for_each(|side| step.closeups[side].of_messages = all.closeups[side].of_messages)
        },
        |step, all| {
            step.lines
                .iter_mut()
                .zip(&all.lines)
                .for_each(|(line, its)| line.messages = its.messages)
        },
        |step, all| {
            step.lines
                .iter_mut()
                .zip(&all.lines)
                .for_each(|(line, its)| line.embeddings = its.embeddings)
        },
    ];
    for (number, take_part) in parts.into_iter().enumerate() {
        let mut step: Box<Parameters> = bytemuck::zeroed_box();
        take_part(&mut step, &gradient);
        let square: f32 = flat(&*step).iter().map(|slope| slope * slope).sum();
        let steepest = flat(&*step).iter().fold(0.0, |most: f32, slope| most.max(slope.abs()));
        let length = 0.002 / steepest;
        let [up, down] = [length, -length].map(|length| {
            let mut moved = network.clone();
            add_all(&mut *moved, &step, length);
            samples.iter().map(|sample| whole_loss(&mut learner, &moved, sample)).sum::<f64>()
        });
        let ratio = (up - down) / f64::from(2.0 * length * square);
        assert!((0.8..1.25).contains(&ratio), "part {number}: {ratio}");
    }
}

#[test]
fn random_weights_learn_what_holds_beyond_their_samples() {
    let batches = [0..220, 220..260].map(|seeds| [Batch::new(&studies(seeds), 0.0).unwrap()]);
    let [taught, others] = batches.each_ref().map(|batch| Samples::split(batch, 0).unwrap());
    let mut random = Rng::with_seed(1);
    let mut model = Model::of(&Model::random(&mut random).file());
    let [estimate_before, move_before] = losses(&model, &others[0]);
    fit(&mut model, &taught[0], 150_000, top_rate(1), &mut random);
    let [estimate, choice] = losses(&model, &others[0]);
    assert!(estimate < 0.85 * estimate_before, "{estimate} from {estimate_before}");
    assert!(choice < 0.85 * move_before, "{choice} from {move_before}");
}

fn open(folder: &Path) -> Training {
    let shipped = concat!(env!("CARGO_MANIFEST_DIR"), "/../solver/src/net/weights.bin");
    Training::open(folder, Some(shipped.as_ref()), SMALL).unwrap()
}

#[test]
fn a_run_that_is_stopped_ends_as_one_that_is_not() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut whole = open(folders[0].path());
    whole.round().unwrap();
    whole.round().unwrap();

    let stopped = || open(folders[1].path());
    stopped().generate_batch().unwrap();
    stopped().round().unwrap();
    stopped().generate_batch().unwrap();
    assert!(stopped().round().unwrap().starts_with("Rounds 2, studies 16,"));
    for name in [MODEL, WEIGHTS] {
        let [one, other] =
            folders.each_ref().map(|folder| fs::read(folder.path().join(name)).unwrap());
        assert!(one == other, "{name} differs");
    }
}

#[test]
fn weights_that_fit_worse_do_not_take_over() {
    let folder = tempfile::tempdir().unwrap();
    let mut training = open(folder.path());
    training.model = Model::random(&mut Rng::with_seed(1));
    assert!(training.round().unwrap().ends_with("do not take over."));
    assert!(
        fs::read(folder.path().join(WEIGHTS)).unwrap()
            == bytemuck::bytes_of(Weights::BuiltIn.file())
    );
}

#[test]
fn a_stored_run_of_version_1_goes_on_and_a_damaged_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    open(folder.path()).generate_batch().unwrap();
    fs::write(folder.path().join(STATE), include_str!("../../fixtures/prover-v1.json")).unwrap();
    let stored = include_bytes!("../../fixtures/samples-v1.bin");
    let file = folder.path().join(name(0));
    fs::write(&file, &stored[..stored.len() - 1]).unwrap();
    let refusal = format!("{:#}", open(folder.path()).round().unwrap_err());
    assert!(refusal.contains("00000.bin; put back a whole copy"), "{refusal}");

    fs::write(&file, stored).unwrap();
    let mut training = open(folder.path());
    let batch = [Batch::read(&training.store, 0).unwrap().unwrap()];
    assert_eq!(Samples::split(&batch, 0).unwrap().map(|part| part.count()), [23, 16]);
    assert!(training.round().unwrap().starts_with("Rounds 4, studies 8,"));
}
