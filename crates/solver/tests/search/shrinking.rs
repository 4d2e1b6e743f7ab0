//! Wins that get shorter under a bound, and proofs that get smaller.

use std::cell::Cell;

use goren_rules::{Color, CompactProof, Position, Rule, Symmetry};
use goren_solver::{Mode, Outcome, Solver};
use proptest::{sample::select, test_runner::TestRunner};

use crate::positions::{assert_borne_out, config, options, played, strewn};

const DEEP: &str = "h8 i9 i7 g9 j7 k7";

fn shrunk(solver: &mut Solver, proof: &CompactProof, nodes: u64) -> CompactProof {
    let mut options = options(Mode::Full);
    options.nodes = Some(nodes);
    solver.shrink(proof, &options)
}

#[test]
fn a_long_win_gets_shorter_although_it_is_not_proved_shortest() {
    let (position, mut options) = (played(Rule::Freestyle, DEEP), options(Mode::Full));
    let first = Solver::new().solve(&position, &options).plies.unwrap();
    (options.shortest, options.nodes) = (true, Some(1_000_000));
    let answer = Solver::new().solve(&position, &options);
    assert_borne_out(&position, &answer);
    assert!(!answer.shortest && answer.plies.unwrap() + 4 <= first, "{first} {:?}", answer.plies);
    assert!((7..answer.plies.unwrap()).contains(&answer.ruled_out));
}

#[test]
fn a_shrunk_proof_holds_and_is_never_longer_wherever_it_is_stopped() {
    let [shorter, smaller] = [const { Cell::new(0) }; 2];
    let cases = (strewn(&[9, 12, 15, 20], 6..40), select(&[50, 2_000, 10_000, 60_000][..]));
    let run = TestRunner::new(config(250)).run(&cases, |(position, nodes)| {
        let (mut options, mut solver) = (options(Mode::Full), Solver::new().with_memory(1));
        (options.nodes, options.proof) = (Some(20_000), true);
        let Some(proof) = solver.solve(&position, &options).proof else { return Ok(()) };
        let after = shrunk(&mut solver, &proof, nodes);
        let [old, new] =
            [&proof, &after].map(|proof| (proof.verify().unwrap(), proof.node_count()));
        assert!(new <= old && after.position() == &position, "{position:?}");
        shorter.update(|count| count + u32::from(new.0 < old.0));
        smaller.update(|count| count + u32::from(new.1 < old.1));
        Ok(())
    });
    run.unwrap();
    assert!(shorter.get() >= 10 && smaller.get() >= 10, "{shorter:?} {smaller:?}");
}

#[test]
fn a_proof_with_quiet_moves_shrinks_on_two_threads_and_a_faulty_one_comes_back() {
    let mut solver = Solver::new().with_threads(2);
    let mut proof =
        solver.solve(&played(Rule::Freestyle, DEEP), &options(Mode::Full)).proof.unwrap().unfold();
    let after = shrunk(&mut solver, &proof.fold().unwrap(), 1_500_000);
    assert!(after.verify().unwrap() < proof.verify().unwrap());

    proof.nodes[0].otherwise = None;
    let faulty = proof.fold().unwrap();
    assert_eq!(shrunk(&mut solver, &faulty, 10_000).verify(), Err(faulty.verify().unwrap_err()));
}

/// Mirror images are taken from each other at every depth, in the search and in the shrinking.
#[test]
fn symmetric_positions_get_proofs_that_hold() {
    let (wins, mirrors) =
        (Cell::new(0), [Symmetry::FlipLeftRight, Symmetry::Rotate180, Symmetry::FlipDiagonal]);
    let cases = (strewn(&[9, 11, 13], 4..14), select(mirrors.to_vec()));
    let run = TestRunner::new(config(150)).run(&cases, |(half, mirror)| {
        let [black, white] = [Color::Black, Color::White].map(|color| {
            let images =
                half.stones(color).map(|point| point.transformed(mirror, half.size()).unwrap());
            half.stones(color)
                .chain(images.filter(|&image| half.is_free(image)))
                .collect::<Vec<_>>()
        });
        let whole =
            Position::with_stones(half.rule(), half.size(), &black, &white, Some(half.to_move()));
        let (position, mut options) = (whole.unwrap(), options(Mode::Full));
        (options.nodes, options.proof) = (Some(100_000), true);
        let answer = Solver::new().solve(&position, &options);
        assert_borne_out(&position, &answer);
        if let Some(proof) = &answer.proof {
            assert!(
                shrunk(&mut Solver::new(), proof, 50_000).verify().unwrap()
                    <= answer.plies.unwrap()
            );
        }
        wins.update(|count| {
            count + u32::from(answer.result != Outcome::Unknown && answer.nodes > 1_000)
        });
        Ok(())
    });
    run.unwrap();
    assert!(wins.get() >= 10, "{wins:?}");
}
