//! Main lines, and what their moves make.

use goren_rules::{Color, Move, Point, Position};
use goren_solver::{Makes, Mode, Solver};
use proptest::{prop_assume, proptest};

use crate::{
    naive::{Naive, UNLIMITED},
    positions::{after, assert_borne_out, config, fives, options, points, set_up, strewn},
};

fn can_win_at_once(position: &Position) -> bool {
    fives(position, position.to_move()).next().is_some()
}

/// Whether these moves of the attacker, each with its forced block, are a win by fours.
fn is_vcf(position: &Position, fours: &[Point]) -> bool {
    let [four, rest @ ..] = fours else { return can_win_at_once(position) };
    let mut played = position.clone();
    if played.play((*four).into()).is_err() || can_win_at_once(&played) {
        return false;
    }
    let replies = played
        .legal_points()
        .map(Move::from)
        .chain([Move::Pass])
        .map(|reply| after(&played, reply));
    can_win_at_once(&after(&played, Move::Pass))
        && replies.filter(|next| !can_win_at_once(next)).all(|next| is_vcf(&next, rest))
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn no_four_of_a_vcf_can_be_left_out(position in strewn(&[11, 15], 40..90)) {
        let answer = Solver::new().solve(&position, &options(Mode::Vcf));
        prop_assume!(answer.plies > Some(5));
        assert_borne_out(&position, &answer);
        let fours: Vec<_> = answer.line[..answer.line.len() - 1].iter().step_by(2).filter_map(|four| four.point()).collect();
        for at in 0..fours.len() {
            assert!(!is_vcf(&position, &[&fours[..at], &fours[at + 1..]].concat()), "{} in {position:?}", fours[at]);
        }
    }

    #[test]
    fn a_move_is_named_in_a_line_as_it_is_alone(start in strewn(&[9, 11], 15..45), seed: u64) {
        let (mut random, mut solver) = (fastrand::Rng::with_seed(seed), Solver::new());
        let (mut position, mut line, mut alone) = (start.clone(), Vec::new(), Vec::new());
        while line.len() < 40 {
            let mover = position.to_move();
            let quiet: Vec<_> = position.legal_points().filter(|&point| !position.wins(point, mover)).collect();
            let block = fives(&position, !mover).find(|five| quiet.contains(five));
            let Some(point) = block.or_else(|| random.choice(quiet)) else { break };
            alone.extend(solver.steps(&position, &[point.into()]));
            line.push(point.into());
            position = after(&position, point);
        }
        prop_assume!(alone.iter().all(|step| step.makes.is_some()));
        assert_eq!(solver.steps(&start, &line), alone, "{start:?}");
    }

    #[test]
    fn steps_say_what_the_rules_say(start in strewn(&[7, 8], 20..50)) {
        let mut limited = options(Mode::Full);
        limited.nodes = Some(5_000);
        let line = Solver::new().solve(&start, &limited).line;
        prop_assume!(line.len() > 1);
        let (steps, mut naive, mut position) = (Solver::new().steps(&start, &line), Naive::default(), start.clone());
        assert_eq!(steps.len(), line.len());
        for step in steps {
            let (played, mover) = (after(&position, step.played), position.to_move());
            let passed = after(&played, Move::Pass);
            let makes = match step.played {
                Move::Pass => Makes::Quiet,
                Move::Place(point) if position.wins(point, mover) => Makes::Five,
                _ if can_win_at_once(&passed) => Makes::Four,
                _ if naive.wins(&passed, Mode::Full, 3) => Makes::Three,
                _ if naive.wins(&passed, Mode::Vcf, UNLIMITED) => Makes::Vcf,
                _ => Makes::Quiet,
            };
            let holding: Vec<_> = position.legal_points().map(Move::from).chain([Move::Pass]).filter(|&next| !can_win_at_once(&after(&position, next))).collect();
let forced = !can_win_at_once(&position) && holding == [step.played];
            assert_eq!((step.color, step.makes, step.forced), (mover, Some(makes), forced), "{step:?} in {start:?}");
            assert_eq!(step.played == Move::Pass, !step.forbidden.is_empty() || position.legal_points().next().is_none(), "{start:?}");
            position = played;
        }
    }
}

#[test]
fn the_defender_plays_no_four_that_only_delays() {
    // A double three, against a side that has a four to spare.
    let position =
        set_up(goren_rules::Rule::Freestyle, 15, "f8 g8 h9 h10 a1", "a2 a3 a4 o15", Color::Black);
    let mut options = options(Mode::Full);
    let answer = Solver::new().solve(&position, &options);
    let is_spare = |next: &Move| next.point().is_some_and(|point| points("a5 a6").contains(&point));
    assert_eq!(answer.plies, Some(7));
    assert!(answer.line.len() == 5 && !answer.line.iter().any(is_spare), "{:?}", answer.line);
    options.shortest = true;
    assert_eq!(Solver::new().solve(&position, &options).line.len(), 7);
}

#[test]
fn a_long_vcf_gives_way_to_a_short_win_by_threats() {
    let position: Position =
        "l12 l4 j9 e10 g6 e12 i7 k5 g10 f6 k8 h7 f8 h4 f10 d4 f12 k9 e11 j11".parse().unwrap();
    let plies = |mode| Solver::new().solve(&position, &options(mode)).plies;
    assert!(plies(Mode::Vcf) > Some(7));
    assert_eq!(plies(Mode::Full), Some(7));
}

#[test]
fn fours_are_left_out_if_an_earlier_one_then_wins() {
    // After e4 and its block on d5, e5 is no straight four, and the win needs e3 too.
    let black = "c6 c9 d6 d9 e6 e10 f3 f5 g5 g6 g7 g8 g10 h6 i4 i6 i9 i10 j4 j7 j8";
    let white = "c4 c10 d8 e9 f4 f6 f8 f9 g4 h3 h4 h7 i8 j6";
    let position = set_up(goren_rules::Rule::Renju, 11, black, white, Color::Black);
    assert_eq!(Solver::new().solve(&position, &options(Mode::Vcf)).plies, Some(7));
}
