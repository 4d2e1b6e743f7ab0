//! The engine as an opponent: its levels, its openings and its opinions.

use goren_rules::{Action, Color, Game, Match, Point, Position, Procedure, Rule, Size};
use goren_solver::{Engine, Level, Mode, Options, Outcome, Solver};
use proptest::prelude::*;

use crate::positions::{after, config, options, played, strewn};

fn limit(nodes: u64) -> Options {
    let mut limit = options(Mode::Full);
    limit.nodes = Some(nodes);
    limit
}

fn engine(level: u8, seed: u64) -> Engine {
    Engine::new(Solver::new().with_memory(8)).with_level(Level::new(level).unwrap()).with_seed(seed)
}

/// Who wins a game of standard, if anybody does within 120 stones.
fn winner(mut choose: impl FnMut(&Position) -> Point) -> Option<Color> {
    let mut game = Game::new(played(Rule::Standard, "c3 d4 c5 d3 e2 d5 d6"));
    while !game.is_over() && game.moves().len() < 120 {
        game.try_play(choose(game.position()).into()).unwrap();
    }
    game.verdict()?.winner
}

/// The most stones of `color` in a row through `point`, and how many ends of that row are free.
fn row_through(position: &Position, point: Point, color: Color) -> (usize, usize) {
    let step = |(right, up): (i8, i8), times: i8| {
        let column = point.column().checked_add_signed(right * times)?;
        Point::new(column, point.row().checked_add_signed(up * times)?)
    };
    let ray = |way| {
        let is_own =
            |&times: &i8| step(way, times).and_then(|at| position.stone(at)) == Some(color);
        let stones = (1..5).take_while(is_own).count();
        (stones, usize::from(step(way, stones as i8 + 1).is_some_and(|at| position.is_free(at))))
    };
    let rows = [(1, 0), (0, 1), (1, 1), (1, -1)].map(|way| {
        let [forth, back] = [ray(way), ray((-way.0, -way.1))];
        (1 + forth.0 + back.0, forth.1 + back.1)
    });
    rows.into_iter().filter(|&(stones, ends)| stones >= 5 || ends > 0).max().unwrap_or((0, 0))
}

/// Makes and blocks fives, fours and threes, and otherwise plays beside its own stones.
fn plain_move(position: &Position, random: &mut fastrand::Rng) -> Point {
    let mover = position.to_move();
    let urgency = |&point: &Point| match (
        row_through(position, point, mover),
        row_through(position, point, !mover),
    ) {
        ((5, _), _) => 8,
        (_, (5, _)) => 7,
        ((4, 2), _) => 6,
        (_, (4, 2)) => 5,
        ((3, 2), _) => 4,
        ((4, 1), _) => 3,
        ((2, 2), _) => 2,
        _ => 0,
    };
    let mut points: Vec<Point> = position.legal_points().collect();
    random.shuffle(&mut points);
    points.into_iter().max_by_key(urgency).unwrap()
}

#[test]
fn level_1_loses_to_a_player_that_only_makes_and_blocks_threes_and_fours() {
    let losses = |level| {
        let is_lost = |&seed: &u64| {
            let own = [Color::Black, Color::White][seed as usize % 2];
            let (mut engine, mut random) = (engine(level, seed), fastrand::Rng::with_seed(seed));
            let choose = |position: &Position| match position.to_move() == own {
                true => engine.choose(position, &[], &limit(1_000)).unwrap().point,
                false => plain_move(position, &mut random),
            };
            winner(choose) == Some(!own)
        };
        (0..40).filter(is_lost).count()
    };
    let [weakest, middling] = [1, 4].map(losses);
    println!("of 40 games, level 1 lost {weakest} and level 4 lost {middling}");
    assert!(weakest >= 30 && middling <= 4);
}

#[test]
fn each_level_beats_the_one_two_below() {
    for level in 3..=6 {
        let is_won = |&seed: &u64| {
            let own = [Color::Black, Color::White][seed as usize % 2];
            let mut engines = [engine(level - 2, seed), engine(level, seed)];
            let choose = |position: &Position| {
                let engine = &mut engines[usize::from(position.to_move() == own)];
                engine.choose(position, &[], &limit(100_000)).unwrap().point
            };
            winner(choose) == Some(own)
        };
        let wins = (0..10).filter(is_won).count();
        assert!(wins >= 7, "level {level} won {wins} of 10");
    }
}

#[test]
fn the_low_levels_may_miss_a_double_three_and_the_high_ones_do_not() {
    let position = played(Rule::Freestyle, "g8 a1 h8 a15 i9 o1 i10");
    let mut near = options(Mode::Full);
    near.depth = Some(5);
    let misses = |level| {
        let is_miss = |&seed: &u64| {
            let chosen = engine(level, seed).choose(&position, &[], &limit(5_000)).unwrap();
            Solver::new().solve(&after(&position, chosen.point), &near).result == Outcome::Win
        };
        (0..20).filter(is_miss).count()
    };
    assert!(misses(1) > 0);
    assert_eq!(misses(6), 0);
}

#[test]
fn two_engines_take_every_procedure_to_its_end_with_no_time_or_with_some() {
    let mut swaps = 0;
    for (&procedure, seed) in Procedure::ALL.iter().cycle().zip(0..32) {
        let size = Size::new([15, 9][seed as usize / 16]).unwrap();
        let mut played = Match::new(procedure.rule(), size, Some(procedure)).unwrap();
        let mut engine = engine([1, 8][seed as usize / 8 % 2], seed);
        while played.game().moves().len() < 7 {
            let action = engine.act(&played, &limit([0, 3_000, 500][seed as usize % 3])).unwrap();
            played.act(played.turn().unwrap().player, action).unwrap();
            swaps += usize::from(action == Action::Swap);
        }
    }
    assert!(swaps > 3, "{swaps}");
}

#[test]
fn it_takes_the_better_colour_and_picks_the_worse_offer() {
    let next = |procedure: Procedure, actions: &str| {
        let mut played = Match::new(procedure.rule(), Size::default(), Some(procedure)).unwrap();
        for word in actions.split(' ') {
            played.act(played.turn().unwrap().player, word.parse().unwrap()).unwrap();
        }
        engine(8, 0).act(&played, &limit(20_000)).unwrap().to_string()
    };
    assert_eq!(next(Procedure::Swap2, "h8 a1 i8"), "swap");
    assert_eq!(next(Procedure::Swap2, "a1 h8 o15"), "keep");
    assert_eq!(next(Procedure::Swap2, "h8 a1 i8 add-two a15 i9"), "keep");
    assert_eq!(next(Procedure::Rif, "h8 h9 i9 g7 offer=a1 offer=i8"), "pick=a1");
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn every_level_makes_its_five_and_blocks_a_four(position in strewn(&[7, 9, 15], 6..40), level in 1_u8..8, seed: u64) {
        let Some(chosen) = engine(level, seed).choose(&position, &[], &limit(2_000)) else {
            prop_assert!(Game::new(position.clone()).is_over() || position.legal_points().next().is_none());
            return Ok(());
        };
        let mover = position.to_move();
        let leaves_five = |point| after(&position, point).winning_points(!mover).next().is_some();
        if position.winning_points(mover).next().is_some() {
            prop_assert_eq!((chosen.result, chosen.plies), (Outcome::Win, Some(1)));
        } else if position.legal_points().any(|point| !leaves_five(point)) {
            prop_assert!(!leaves_five(chosen.point));
        }
    }

    #[test]
    fn a_glance_and_a_weighing_name_only_legal_moves(position in strewn(&[7, 9, 15], 0..40)) {
        let mut engine = engine(8, 0);
        let legal: Vec<Point> = position.legal_points().collect();
        let Some(glance) = engine.glance(&position).filter(|_| !legal.is_empty()) else { return Ok(()) };
        prop_assert!(glance.chances.iter().all(|(point, _)| legal.contains(point)));
        prop_assert!((glance.chances.iter().map(|&(_, chance)| chance).sum::<f32>() - 1.0).abs() < 1e-3);
        let some = &legal[..legal.len().min(6)];
        let weighed = engine.weigh(&position, some, &limit(500));
        prop_assert_eq!(weighed.len(), some.len());
        let mut seen = Vec::new();
        let best = engine.weigh_best(&position, 3, &limit(500), &mut |best| seen.extend(best));
        prop_assert!((1..=3).contains(&best.len()));
        for estimate in weighed.iter().chain(&best).chain(&seen) {
            prop_assert!((estimate.win + estimate.draw + estimate.loss - 1.0).abs() < 1e-9);
            prop_assert!(estimate.score() > 0.0 && estimate.score() < 1.0);
            let mut game = Game::new(position.clone());
            prop_assert!(estimate.line.iter().all(|&next| game.try_play(next).is_ok()), "{:?}", estimate);
        }
    }
}
