//! The table of moves against `solve` on every child.

use goren_rules::{Game, Position, Rule};
use goren_solver::{Makes, Mode, MoveFilter, MoveTable, Options, Outcome, Solver};
use proptest::{prelude::*, sample::select};

use crate::positions::{after, config, fives, options, played, points, strewn};

fn table(position: &Position, filter: &MoveFilter, options: &Options) -> MoveTable {
    Solver::new().moves(&Game::new(position.clone()), filter, options)
}

/// What `solve` says of the position after a move, as that move's result and plies.
fn by_solving(child: &Position, mode: Mode, depth: Option<u32>) -> (Outcome, Option<u32>) {
    let mut options = options(mode);
    (options.depth, options.nodes) = (depth.map(|depth| depth - 1), Some(200_000));
    let answer = Solver::new().solve(child, &options);
    let plies = answer.plies.map(|plies| plies + 1);
    match answer.result {
        Outcome::Over if child.standing_row().is_some() => (Outcome::Win, Some(1)),
        Outcome::Over => (Outcome::None, None),
        Outcome::Win => (Outcome::Loss, plies),
        Outcome::Loss => (Outcome::Win, plies),
        other => (other, None),
    }
}

fn makes(position: &Position, child: &Position) -> Makes {
    let (mover, passed) = (position.to_move(), after(child, goren_rules::Move::Pass));
    let mut options = options(Mode::Vcf);
    options.shortest = true;
    match Solver::new().solve(&passed, &options).plies {
        _ if child.standing_row().is_some() => Makes::Five,
        _ if fives(child, mover).any(|five| !position.wins(five, mover)) => Makes::Four,
        Some(..=3) => Makes::Three,
        Some(_) => Makes::Vcf,
        None => Makes::Quiet,
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn within_a_depth_each_move_has_the_result_and_plies_of_its_child(position in strewn(&[7, 9], 12..36), depth in 1..=8_u32) {
        let mut options = options(Mode::Full);
        options.depth = Some(depth);
        let table = table(&position, &MoveFilter::default(), &options);
        prop_assert!(table.moves.iter().map(|worth| worth.point).eq(position.legal_points()));
        for worth in table.moves {
            let child = after(&position, worth.point);
            prop_assert_eq!((worth.result, worth.plies), by_solving(&child, Mode::Full, Some(depth)), "{}", worth.point);
            if fives(&position, position.to_move()).next().is_none() {
                prop_assert_eq!(worth.makes, Some(makes(&position, &child)), "{}", worth.point);
            }
        }
    }

    #[test]
    fn in_each_mode_no_move_contradicts_its_child(position in strewn(&[6, 7], 14..30), mode in select(&[Mode::Vcf, Mode::Vct, Mode::Full][..])) {
        let mut options = options(mode);
        options.nodes = Some(300_000);
        let table = table(&position, &MoveFilter::default(), &options);
        (options.all, options.proof) = (true, false);
        let own = Solver::new().solve(&position, &options);
        for worth in table.moves.iter().filter(|worth| worth.result != Outcome::Unknown) {
            let (result, _) = by_solving(&after(&position, worth.point), mode, None);
            // Among threats, a child knows only of the opponent's wins, and the position of the mover's.
            let expected = if mode != Mode::Full && own.moves.contains(&worth.point) { Outcome::Win } else { result };
            let is_open = expected == Outcome::Unknown || own.undecided.contains(&worth.point);
            prop_assert!(is_open || worth.result == expected, "{worth:?} against {expected}");
        }
    }
}

#[test]
fn under_every_rule_all_the_replies_to_a_deep_threat_agree_with_solve() {
    for &rule in Rule::ALL {
        let position = played(rule, "h8 a1 i8 o1 i9 a15 j10");
        let table = table(&position, &MoveFilter::default(), &{
            let mut options = options(Mode::Full);
            options.nodes = Some(1_000_000);
            options
        });
        let decided: Vec<_> =
            table.moves.iter().filter(|worth| worth.result != Outcome::Unknown).collect();
        assert!(decided.len() > 200, "{rule}: {}", decided.len());
        for worth in decided {
            let (result, _) = by_solving(&after(&position, worth.point), Mode::Full, None);
            assert!(result == worth.result || result == Outcome::Unknown, "{rule}: {worth:?}");
        }
    }
}

#[test]
fn wins_that_are_wanted_are_no_mirror_images() {
    let position = played(Rule::Freestyle, "g8 h1 h8 a1 i8 o1");
    let mut filter = MoveFilter::default();
    filter.wins = Some(2);
    let table = table(&position, &filter, &options(Mode::Full));
    let wins = table.wins.unwrap();
    assert!(
        wins.len() == 2 && wins.contains(&points("f8")[0]) && !wins.contains(&points("j8")[0]),
        "{wins:?}"
    );
    let image = table.moves.iter().find(|worth| worth.point == points("j8")[0]).unwrap();
    assert_eq!((image.result, image.plies), (Outcome::Win, Some(3)));
}
