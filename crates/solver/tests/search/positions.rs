//! Positions to test on.

use goren_rules::{Color, Move, Point, Position, Rule, Size};
use goren_solver::{Answer, Mode, Options, Outcome};
use proptest::{
    prelude::{Strategy, any},
    prop_compose,
    sample::select,
    test_runner::{Config, RngSeed},
};

pub fn config(cases: u32) -> Config {
    let factor = std::env::var("GOREN_CASES").map_or(1, |factor| factor.parse().unwrap());
    let rng_seed = RngSeed::Fixed(factor.into());
    Config {
        cases: cases * factor,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 0,
        max_global_rejects: u32::MAX,
        ..Config::default()
    }
}

pub fn options(mode: Mode) -> Options {
    let mut options = Options::default();
    (options.mode, options.time, options.proof) = (mode, None, true);
    options
}

pub fn points(text: &str) -> Vec<Point> {
    text.split_whitespace().map(|point| point.parse().unwrap()).collect()
}

pub fn set_up(rule: Rule, side: u8, black: &str, white: &str, to_move: Color) -> Position {
    let size = Size::new(side).unwrap();
    Position::with_stones(rule, size, &points(black), &points(white), Some(to_move)).unwrap()
}

pub fn played(rule: Rule, moves: &str) -> Position {
    let start = Position::new(rule, Size::default());
    points(moves).into_iter().fold(start, |position, point| after(&position, point))
}

pub fn after(position: &Position, next: impl Into<Move>) -> Position {
    let mut position = position.clone();
    position.play(next.into()).unwrap();
    position
}

pub fn fives(position: &Position, color: Color) -> impl Iterator<Item = Point> {
    position
        .size()
        .points()
        .filter(move |&point| position.is_free(point) && position.wins(point, color))
}

prop_compose! {
    /// Stones strewn over a patch of the board, with no row and seldom a four. Half are renju.
    pub fn strewn(sides: &'static [u8], stones: std::ops::Range<usize>)(
        rule in select(Rule::ALL).prop_union(select(&[Rule::Renju][..])),
        side in select(sides),
        patch in 6..11_u8,
        offset in any::<(u8, u8)>(),
        black_share in 4..8_u8,
        to_move in select(&[Color::Black, Color::White][..]),
        throws in proptest::collection::vec(any::<[u8; 4]>(), stones),
    ) -> Position {
        let (size, patch) = (Size::new(side).unwrap(), patch.min(side));
        let (mut position, mut sides) = (Position::new(rule, size), [Vec::new(), Vec::new()]);
        for [column, row, color, lenience] in throws {
            let place = |at: u8, offset: u8| at % patch + offset % (side - patch + 1);
            let point = Point::new(place(column, offset.0), place(row, offset.1)).unwrap();
            let color = if color % 10 < black_share { Color::Black } else { Color::White };
            sides[color as usize].push(point);
            // Most stones that would make a four are left out, and many that make an open three.
            let is_calm = |next: &Position| {
                let open_four = |point| {
                    let mut made =
                        Position::with_stones(rule, size, &sides[0], &sides[1], Some(color))
                            .unwrap();
                    made.play(Move::Place(point)).is_ok() && fives(&made, color).count() > 1
                };
                let near = |other: &Point| {
                    other.column().abs_diff(point.column()) < 4
                        && other.row().abs_diff(point.row()) < 4
                };
                lenience < 8
                    || (fives(next, color).next().is_none()
                        && (lenience < 40 || !size.points().filter(near).any(open_four)))
            };
            match Position::with_stones(rule, size, &sides[0], &sides[1], Some(to_move)) {
                Ok(next) if next.standing_row().is_none() && !next.is_full() && is_calm(&next) => {
                    position = next
                }
                _ => _ = sides[color as usize].pop(),
            }
        }
        position
    }
}

/// Checks the line and the proof of a win or loss.
pub fn assert_borne_out(position: &Position, answer: &Answer) {
    let winner = match answer.result {
        Outcome::Win => position.to_move(),
        Outcome::Loss => !position.to_move(),
        _ => return assert!(answer.proof.is_none() && answer.line.is_empty()),
    };
    let mut game = goren_rules::Game::new(position.clone());
    answer.line.iter().for_each(|&next| game.play(next).unwrap());
    let verdict = game.verdict().unwrap();
    assert_eq!(
        (verdict.winner, verdict.at, verdict.row.is_empty()),
        (Some(winner), answer.line.len(), false),
        "{position:?}"
    );
    assert!(answer.line.len() as u32 <= answer.plies.unwrap());
    let proof = answer.proof.as_ref().unwrap();
    assert_eq!((proof.winner, proof.position()), (winner, position));
    let plies = proof.verify().unwrap_or_else(|error| panic!("{error} in {position:?}"));
    assert!(plies <= answer.plies.unwrap(), "{position:?}");
}
