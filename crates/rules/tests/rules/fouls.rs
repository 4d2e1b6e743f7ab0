use std::collections::BTreeMap;

use goren_rules::{
    Color::{Black, White},
    Foul::{DoubleFour, DoubleThree, Overline},
    IllegalMove, Point, Position, Reason, Rule,
};
use serde::Deserialize;

use crate::{play, point, set_up};

#[test]
fn the_hard_shapes() {
    for (black, next, expected, why) in [
        ("f8 g8 h9 h10", "h8", Some(DoubleThree), "two open threes"),
        ("e8 f8 g8 h9 h10 i9 j10", "h8", Some(DoubleThree), "a four excuses nothing"),
        ("e8 g8 i8 k8", "h8", Some(DoubleFour), "two fours in one line"),
        ("d8 e8 g8 j8 k8", "h8", Some(DoubleFour), "XX.XX.XX"),
        ("d8 e8 f8 j8 k8 l8", "h8", Some(DoubleFour), "XXX.X.XXX"),
        ("e8 f8 g8 i8 j8", "h8", Some(Overline), "six"),
        ("e8 f8 g8", "h8", None, "an open four is one four"),
        ("a8 b8 c9 c10", "c8", None, "the edge leaves no room"),
        ("c8 f8 g8 k8 h9 h10", "h8", None, "either extension has an overline at one end"),
        ("e8 f8 h9 h10 g5 g6 g7", "h8", None, "g8 would be a double-four"),
        ("e8 f8 h9 h10 g4 g5 g6 g7", "h8", None, "g8 would make five"),
        ("b8 c8 d9 d10 e5 e6 e7", "d8", None, "e8 is a double-four, a8 no straight four"),
        ("e8 f8 g8 i8 j8 h6 h7 h9 h10", "h8", None, "five beats an overline"),
    ] {
        let position = set_up(Rule::Renju, black, "", Black);
        assert_eq!(position.foul(point(next)), expected, "{why}");
        let ending = play(position, next).verdict().map(|verdict| (verdict.winner, verdict.reason));
        match expected {
            Some(foul) => assert_eq!(ending, Some((Some(White), Reason::Foul(foul))), "{why}"),
            None if why.starts_with("five") => assert_eq!(ending, Some((Some(Black), Reason::Row))),
            None => assert_eq!(ending, None, "{why}"),
        }
    }
}

#[test]
fn only_black_under_renju_has_fouls() {
    let shape = "f8 g8 h9 h10";
    assert!(play(set_up(Rule::Renju, "", shape, White), "h8").verdict().is_none());
    for &rule in Rule::ALL.iter().filter(|&&rule| rule != Rule::Renju) {
        assert_eq!(set_up(rule, shape, "", Black).forbidden(), []);
    }
}

#[test]
fn a_forbidden_block_is_no_excuse() {
    let position = set_up(Rule::Renju, "f8 g8 h9 h10 c3", "d4 e5 f6 g7", Black);
    assert!(position.wins(point("h8"), White));
    assert_eq!(
        position.clone().play(point("h8").into()),
        Err(IllegalMove::Foul(point("h8"), DoubleThree))
    );
    for moves in ["h8", "a15 h8", "pass h8"] {
        assert_eq!(play(position.clone(), moves).verdict().unwrap().winner, Some(White));
    }
}

/// Generated positions, on whose forbidden points Rapfi and Piskvork agree.
#[test]
fn nested_false_threes() {
    #[derive(Deserialize)]
    struct Case {
        id: String,
        #[serde(flatten)]
        position: Position,
        forbidden: BTreeMap<Point, String>,
    }

    for line in include_str!("../fixtures/forbidden.jsonl").lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        let found = case.position.forbidden().into_iter().map(|(at, foul)| (at, foul.to_string()));
        assert_eq!(Vec::from_iter(found), Vec::from_iter(case.forbidden), "{}", case.id);
    }
}
