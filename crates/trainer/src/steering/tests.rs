use std::fs;

use fastrand::Rng;
use goren_solver::{
    Outcome, Solver,
    train::{Steering, solve_steered},
};

use super::{
    Plan, SOURCE, STATE, Tuning, steering,
    wins::{wins, within},
};

const SMALL: Plan = Plan { games: 6, most_nodes: 20_000, batches: 1 };

#[test]
fn any_numbers_give_proofs_that_hold() {
    let mut random = Rng::with_seed(1);
    let mut options = within(100_000);
    options.proof = true;
    let shipped: &[f32] = bytemuck::cast_slice(&[Steering::TUNED]);
    let made = (0..16).map(|seed| wins(seed, SMALL.most_nodes, &Steering::TUNED));
    let mut proofs = 0;
    for win in made.flat_map(|(wins, puzzle)| wins.into_iter().chain(puzzle)) {
        let wild: Vec<f32> =
            shipped.iter().map(|number| number * (0.25 + 3.0 * random.f32())).collect();
        let position = win.position().unwrap();
        let answer = solve_steered(&mut Solver::new(), steering(&wild), &position, &options);
        assert_ne!(answer.result, Outcome::None, "{win:?}");
        if let Some(proof) = answer.proof {
            assert_eq!(proof.verify().ok(), answer.plies, "{win:?}");
            proofs += 1;
        }
    }
    assert!(proofs > 10, "{proofs}");
}

#[test]
fn a_run_that_is_stopped_goes_on_with_its_wins_and_numbers() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Tuning::open(folder.path(), SMALL).unwrap();
    let mut first = open();
    let shipped = first.state.numbers.clone();
    first.round().unwrap();
    let (numbers, wins) = (first.state.numbers.clone(), first.state.wins.clone());
    assert!(numbers != shipped && !wins.is_empty());
    drop(first);

    let mut second = open();
    assert_eq!((&second.state.numbers, &second.state.wins), (&numbers, &wins));
    assert!(second.round().unwrap().starts_with("Rounds 2,"));
    let source = fs::read_to_string(folder.path().join(SOURCE)).unwrap();
    assert!(source.starts_with("Steering {\n    among_threats: Style {\n"), "{source}");
}

#[test]
fn a_stored_run_of_version_1_keeps_its_wins_whatever_the_numbers_have_become() {
    let folder = tempfile::tempdir().unwrap();
    drop(Tuning::open(folder.path(), SMALL).unwrap());
    fs::write(folder.path().join(STATE), include_str!("../../fixtures/steering-v1.json")).unwrap();
    let tuning = Tuning::open(folder.path(), SMALL).unwrap();
    assert!(tuning.to_string().starts_with("Rounds 3, wins 1, puzzles 1,"));
    assert_eq!(steering(&tuning.state.numbers), &Steering::TUNED);
    assert!(tuning.state.wins[0].position().is_some());
}
