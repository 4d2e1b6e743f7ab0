//! The engine's moves, against the solver's answers.

use std::time::Duration;

use goren_rules::{Color, Game, Position, Rule, Size};
use goren_solver::{Book, Engine, Mode, Options, Outcome, Solver};
use proptest::prelude::*;

use crate::positions::{after, config, options, played, strewn};

fn limit(nodes: u64) -> Options {
    let mut limit = options(Mode::Full);
    limit.nodes = Some(nodes);
    limit
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn with_no_time_at_all_it_plays_a_legal_move_and_no_short_loss_that_it_could_avoid(position in strewn(&[7, 9, 15], 6..30)) {
        let (mut hurried, mut near) = (limit(0), options(Mode::Full));
        (hurried.time, near.depth) = (Some(Duration::ZERO), Some(3));
        let Some(chosen) = Engine::new(Solver::new()).choose(&position, &[], &hurried) else {
            prop_assert!(Game::new(position.clone()).is_over() || position.legal_points().next().is_none());
            return Ok(());
        };
        let loses = |point| Solver::new().solve(&after(&position, point), &near).result == Outcome::Win;
        prop_assert_eq!(loses(chosen.point) && chosen.result != Outcome::Loss, false);
        if chosen.result == Outcome::Loss {
            prop_assert_ne!(Solver::new().solve(&position, &limit(20_000)).result, Outcome::Win);
        }
    }
}

#[test]
fn a_proved_win_is_played_to_its_end_without_another_search() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let book = Book::open(folder.path().join("a.book")).unwrap();
    for round in 0..24 {
        let mut game = Game::new(played(
            [Rule::Freestyle, Rule::Renju, Rule::Standard][round % 3],
            "h8 i9 i7 g9 j7 a1",
        ));
        let (mut engine, mut options, mut most) =
            (Engine::new(Solver::new()), limit(5_000_000), u32::MAX);
        options.book = (round % 2 == 1).then(|| book.clone());
        while !game.is_over() {
            let chosen = engine.choose(game.position(), &[], &options).unwrap();
            assert!(
                chosen.result == Outcome::Win && chosen.plies < Some(most),
                "{game}: {chosen:?}"
            );
            (most, options.nodes) = (chosen.plies.unwrap(), Some(0));
            game.try_play(chosen.point.into()).unwrap();
            let guesses = Engine::new(Solver::new()).guesses(game.position());
            let reply = game.position().winning_points(!game.position().to_move()).next();
            let reply = reply.or_else(|| guesses.get(random.usize(..4)).copied());
            reply.into_iter().for_each(|reply| _ = game.try_play(reply.into()));
        }
        assert_eq!(game.verdict().unwrap().winner, Some(Color::Black));
    }
}

/// A quiet position, which no short search decides.
fn even(rule: Rule) -> Position {
    played(rule, "c3 d4 c5 d3 e2 d5 d6")
}

#[test]
fn a_guess_has_its_chances_and_a_legal_line_and_is_the_same_on_every_run() {
    for &rule in Rule::ALL {
        let choose =
            || Engine::new(Solver::new()).choose(&even(rule), &[], &limit(20_000)).unwrap();
        let chosen = choose();
        assert_eq!(chosen, choose());
        assert_eq!((chosen.result, chosen.plies), (Outcome::Unknown, None), "{rule}");
        let estimate = chosen.estimate.unwrap();
        let chances = [estimate.win, estimate.draw, estimate.loss];
        assert!(chances.iter().all(|&chance| chance > 0.0 && chance < 1.0), "{estimate:?}");
        assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-5);
        assert!(chosen.line.len() > 2 && chosen.line[0] == chosen.point.into());
        let mut game = Game::new(even(rule));
        chosen.line.iter().for_each(|&next| game.try_play(next).unwrap());
    }
}

#[test]
fn it_keeps_its_work_and_so_looks_deeper_the_next_time() {
    let mut engine = Engine::new(Solver::new());
    let mut depth = || {
        engine.choose(&even(Rule::Standard), &[], &limit(20_000)).unwrap().estimate.unwrap().depth
    };
    let depths = [(); 5].map(|()| depth());
    assert!(depths[4] > depths[0], "{depths:?}");
}

#[test]
fn a_barred_move_is_not_played_even_if_it_wins() {
    let position = played(Rule::Freestyle, "g8 a1 h8 a3 i8 a5");
    let barred = ["f8".parse().unwrap(), "j8".parse().unwrap()];
    let chosen = Engine::new(Solver::new()).choose(&position, &barred, &limit(5_000)).unwrap();
    assert!(!barred.contains(&chosen.point), "{chosen:?}");
}

#[test]
fn on_two_threads_and_in_little_memory_it_beats_its_own_first_guesses() {
    let mut wins = 0;
    let mut engine = Engine::new(Solver::new().with_threads(2).with_memory(1));
    for (&rule, side) in Rule::ALL.iter().zip([26, 15, 15, 19, 12]) {
        let mut game = Game::new(Position::new(rule, Size::new(side).unwrap()));
        game.try_play("c3".parse().unwrap()).unwrap();
        while !game.is_over() && game.moves().len() < 100 {
            let point = match game.position().to_move() {
                Color::Black => engine.guesses(game.position())[0],
                Color::White => engine.choose(game.position(), &[], &limit(12_000)).unwrap().point,
            };
            game.try_play(point.into()).unwrap();
        }
        wins +=
            u32::from(game.verdict().is_some_and(|verdict| verdict.winner == Some(Color::White)));
    }
    assert!(wins >= 3, "{wins}");
}

#[test]
fn it_opens_in_the_middle() {
    for (side, middle) in [(15, "h8"), (9, "e5"), (26, "m13")] {
        let empty = Position::new(Rule::Standard, Size::new(side).unwrap());
        let mut engine = Engine::new(Solver::new());
        assert_eq!(engine.choose(&empty, &[], &limit(3_000)).unwrap().point.to_string(), middle);
        assert_eq!(engine.guesses(&empty)[0].to_string(), middle);
    }
}
