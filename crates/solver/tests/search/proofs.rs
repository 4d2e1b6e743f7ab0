//! Every win found has a proof, and the checker agrees with one that tries every reply.

use std::{cell::Cell, ops::ControlFlow};

use goren_rules::{Color, Move, Proof, Rule, Verification};
use goren_solver::{Mode, Outcome, Solver};
use proptest::{collection::vec, prelude::any, test_runner::TestRunner};

use crate::{
    naive,
    positions::{assert_borne_out, config, options, played, strewn},
};

#[test]
fn wins_of_every_rule_are_proved() {
    let long_wins = [const { Cell::new(0) }; 5];
    let run = TestRunner::new(config(400)).run(&strewn(&[9, 12, 15, 20, 26], 6..45), |position| {
        let mut options = options(Mode::Full);
        options.nodes = Some(20_000);
        let answer = Solver::new().solve(&position, &options);
        assert_borne_out(&position, &answer);
        long_wins[position.rule() as usize]
            .update(|wins| wins + u32::from(answer.plies > Some(10)));
        Ok(())
    });
    run.unwrap();
    assert!(long_wins.iter().all(|wins| wins.get() >= 3), "{long_wins:?}");
}

/// Changes one thing in a proof, or adds a stone of the loser's to its position.
fn damage(mut proof: Proof, [kind, node, other, place]: [usize; 4]) -> Proof {
    let (count, position) = (proof.nodes.len(), &proof.position);
    let free: Vec<_> = position.size().points().filter(|&point| position.is_free(point)).collect();
    let (point, node) = (free[place % free.len()], &mut proof.nodes[node % count]);
    let reply = other % node.replies.len().max(1);
    match kind % 8 {
        0 => node.play = Some(Move::Place(point)),
        1 => node.otherwise = Some((other % (count + 1)) as u32).filter(|_| place % 2 == 0),
        2 if !node.replies.is_empty() => node.replies[reply].1 = (place % count) as u32,
        3 | 4 if !node.replies.is_empty() => _ = node.replies.remove(reply),
        _ => {
            let mut sides = [Color::Black, Color::White]
                .map(|color| position.stones(color).collect::<Vec<_>>());
            sides[!proof.winner as usize].push(point);
            let (rule, size, to_move) =
                (position.rule(), position.size(), Some(position.to_move()));
            let more =
                goren_rules::Position::with_stones(rule, size, &sides[0], &sides[1], to_move)
                    .unwrap();
            if more.standing_row().is_none() && !more.is_full() {
                proof.position = more;
            }
        }
    }
    proof
}

#[test]
fn the_checker_agrees_with_trying_every_reply() {
    let (accepted, refused) = (Cell::new(0), Cell::new(0));
    let cases = (strewn(&[7, 8, 9, 10], 10..60), vec(any::<[usize; 4]>(), 12));
    let run = TestRunner::new(config(200)).run(&cases, |(position, damages)| {
        let mut options = options(Mode::Full);
        options.nodes = Some(3_000);
        let Some(proof) = Solver::new().solve(&position, &options).proof else { return Ok(()) };
        let proof = proof.unfold();
        assert_eq!(naive::check(&proof), Some(proof.verify().unwrap()), "{position:?}");
        for damaged in damages.into_iter().map(|how| damage(proof.clone(), how)) {
            let verdict = damaged.verify().ok();
            assert_eq!(verdict, naive::check(&damaged), "{damaged:?}");
            if verdict.is_some() { &accepted } else { &refused }.update(|count| count + 1);
        }
        Ok(())
    });
    run.unwrap();
    assert!(accepted.get() > 200 && refused.get() > 200, "{accepted:?} {refused:?}");
}

#[test]
fn a_win_by_quiet_moves_is_proved_and_checked_on_two_threads() {
    let position = played(Rule::Freestyle, "h8 i9 i7 g9 j7 k7");
    let answer = Solver::new().with_threads(2).solve(&position, &options(Mode::Full));
    assert_eq!(answer.result, Outcome::Win);
    assert_borne_out(&position, &answer);

    let mut proof = answer.proof.unwrap().unfold();
    let on_two_threads = |proof: &Proof| proof.verify_watched(2, |_| ControlFlow::Continue(()));
    assert_eq!(on_two_threads(&proof), Verification::Valid(proof.verify().unwrap()));
    let widest = proof.nodes.iter_mut().max_by_key(|node| node.replies.len()).unwrap();
    widest.replies.last_mut().unwrap().1 = u32::MAX;
    let Verification::Invalid(error) = on_two_threads(&proof) else { panic!("it is accepted") };
    assert_eq!(error.fault, goren_rules::Fault::NoSuchNode(u32::MAX));
}

#[test]
fn a_symmetric_position_gets_a_whole_proof() {
    let position = crate::positions::set_up(
        Rule::Freestyle,
        15,
        "g8 i8 h7 h9",
        "a1 a15 o1 o15 h8",
        Color::White,
    );
    let answer = Solver::new().solve(&position, &options(Mode::Full));
    assert_eq!(answer.result, Outcome::Loss);
    assert_borne_out(&position, &answer);
}
