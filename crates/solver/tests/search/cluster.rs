//! A search in jobs, with workers that take turns on one thread.

use std::ops::ControlFlow;

use goren_rules::{Color, Continuation, Game, ProofBuilder, Rule, Strategy, Verification};
use goren_solver::{
    Answer, Book, Cancel, Options, Outcome, Solver,
    cluster::{Job, JobReport, JobTree},
};

use crate::positions::{played, points};

/// Gives the number of jobs and of parts. Each of `workers` is given a job before any is done.
fn run(tree: &mut JobTree, workers: usize, most_proofs: usize) -> (usize, usize) {
    let mut solvers: Vec<_> =
        (0..workers).map(|_| Solver::new().with_memory(32).remembering()).collect();
    let (mut count, mut parts, mut proofs) = (0, 0, 0);
    while tree.is_open() && proofs < most_proofs {
        let jobs: Vec<(usize, Job)> =
            (0..workers).filter_map(|worker| Some((worker, tree.next_job(worker)?))).collect();
        assert!(!jobs.is_empty() || !tree.is_open(), "an open tree has a job");
        for (worker, job) in jobs {
            let report = solvers[worker].work(&job, &Cancel::default());
            (count, parts, proofs) =
                (count + 1, parts.max(job.part), proofs + usize::from(report.proof.is_some()));
            tree.take(&job, report, 1, &Cancel::default()).unwrap();
        }
    }
    (count, parts)
}

fn assert_proved(answer: &Answer, result: Outcome) {
    assert_eq!(answer.result, result);
    assert!(Some(answer.proof.as_ref().unwrap().verify().unwrap()) <= answer.plies);
}

#[test]
fn the_parts_of_a_win_and_of_a_symmetric_loss_join_to_one_proof() {
    for (moves, result) in [("h8 h9 i9 g7", Outcome::Win), ("h8 h12 h7", Outcome::Loss)] {
        let mut tree =
            JobTree::new(&Game::new(played(Rule::Freestyle, moves)), &Options::default());
        let (_, parts) = run(&mut tree, 4, usize::MAX);
        assert!(parts > 3, "{moves} was split into {parts}");
        assert_proved(&tree.answer(), result);
    }
}

#[test]
fn a_second_run_goes_on_from_the_book() {
    let (folder, mut options) = (tempfile::tempdir().unwrap(), Options::default());
    options.book = Some(Book::open(folder.path().join("a.book")).unwrap());
    let game = Game::new(played(Rule::Freestyle, "h8 h12 h7"));
    let mut first = JobTree::new(&game, &options);
    run(&mut first, 4, 1);
    assert_eq!(first.answer().result, Outcome::Unknown);
    assert!(options.book.as_ref().unwrap().summary().unwrap().positions > 0);

    let mut second = JobTree::new(&game, &options);
    run(&mut second, 2, usize::MAX);
    assert_proved(&second.answer(), Outcome::Loss);
    let mut third = JobTree::new(&game, &options);
    assert_eq!(run(&mut third, 2, usize::MAX).0, 0);
    assert_proved(&third.answer(), Outcome::Loss);
    options.book.unwrap().check(None, 1, &Cancel::default(), |_, _| {}).unwrap();
}

#[test]
fn a_false_proof_and_one_of_another_position_are_refused() {
    let (position, other) = (
        played(Rule::Freestyle, "h8 a1 i8 a3 i9 o1"),
        played(Rule::Freestyle, "g8 a1 h8 a3 i8 a5"),
    );
    let claim =
        Strategy { play: Some("f8".parse().unwrap()), continuation: Continuation::default() };
    let mut tree = JobTree::new(&Game::new(position.clone()), &Options::default());
    for about in [position, other] {
        let (job, mut report) = (tree.next_job(0).unwrap(), JobReport::default());
        report.proof = Some(ProofBuilder::new(Color::Black, about).finish(claim));
        assert!(tree.take(&job, report, 1, &Cancel::default()).is_err() && tree.is_open());
    }
    run(&mut tree, 1, usize::MAX);
    assert_proved(&tree.answer(), Outcome::Win);
}

#[test]
fn a_part_of_a_proof_is_checked_for_every_reply_that_is_not_excepted() {
    // The three on the middle row is blocked at either end, and nothing answers the blocks.
    let position = played(Rule::Freestyle, "g8 a1 h8 o1 i8");
    let far = |point: &str| Strategy {
        play: Some(point.parse().unwrap()),
        continuation: Continuation::default(),
    };
    let mut builder = ProofBuilder::new(Color::Black, position);
    let listed =
        [("e8", "j8"), ("k8", "f8")].map(|(reply, answer)| (reply.parse().unwrap(), far(answer)));
    let continuation = builder.add(listed, Some(far("f8")));
    let proof = builder.finish(Strategy { play: None, continuation });
    let check =
        |except: &str| proof.verify_except(&points(except), 1, |_| ControlFlow::Continue(()));
    assert_eq!(check("f8 j8"), Verification::Valid(4));
    for except in ["", "f8", "j8"] {
        assert!(matches!(check(except), Verification::Invalid(_)), "{except}");
    }
}
