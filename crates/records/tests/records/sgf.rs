use goren_records::{Annotation, Format, GameResult, Property, Tree};
use goren_rules::{
    Color::{Black, White},
    Rule,
};

use crate::{GAME, fixture, lines, moves, one, only, read_with, refuses, warnings};

fn rewritten(text: impl AsRef<[u8]>) -> String {
    String::from_utf8(one(text).write(Format::Sgf).unwrap().bytes).unwrap()
}

#[test]
fn a_game_with_everything() {
    let record = one(fixture!("game.sgf"));
    assert_eq!((moves(&record).as_str(), record.rule), (GAME, Some(Rule::Renju)));
    assert_eq!(
        (record.info.black.as_deref(), record.info.result),
        (Some("Black"), Some(GameResult::Win(Black)))
    );
    let written = rewritten(fixture!("game.sgf"));
    for part in [
        "RE[B+R]",
        "XY[kept][too]",
        r"C[A comment with \] in it.]",
        "LB[jh:A]",
        "(;W[ih]TR[hh];B[])",
    ] {
        assert!(written.contains(part), "{part} in {written}");
    }
    assert_eq!(one(written), record);
}

#[test]
fn the_dialects() {
    for text in [
        "(;B[hh];W[ig];B[jh])",
        "\n(\n  ; GM[1]CA[gb2312]\n;B[hh]\n;;W [ig];B[jh]\n(;)(;W[aa]))",
        "(;GM[4]B[hh]W[ig]B[jh]SZ[15])",
        "(GM[4]SZ[15:15];Black[hh];w[IG];B[j8])",
        "(;SW[NO]5A[gg][hh]FA[aa]RU[]KM[];B[hh];W[ig];B[jh];W[resign])",
        "From the forum (thanks):\n(;B[hh];W[ig];B[jh])\nRegards",
        "(;QPR[hh,ig];B[jh])",
    ] {
        assert_eq!(lines(text), ["h8 i9 j8"], "{text}");
        assert_eq!(lines(rewritten(text)), ["h8 i9 j8"], "{text}");
    }
}

#[test]
fn tt_is_a_pass_only_where_it_is_no_point() {
    assert_eq!(lines("(;SZ[19];B[tt];W[aa];B[])(;SZ[20];B[tt])"), ["pass a19 pass", "t1"]);
}

#[test]
fn rules_and_results_in_their_writers_words() {
    for (root, rule, result) in [
        ("RU[0]RE[B+1]", Some(Rule::Freestyle), Some(GameResult::Win(Black))),
        ("RU[1]RE[W+Resign]", Some(Rule::Standard), Some(GameResult::Win(White))),
        ("RU[4]RE[0]", Some(Rule::Renju), Some(GameResult::Draw)),
        ("RU[basicruleSTANDARDvcnNOVC]RE[Void]", Some(Rule::Standard), None),
        ("RU[Soosyrv-8]RE[B]", Some(Rule::Renju), Some(GameResult::Win(Black))),
        ("RE[B+Draw]GN[one-two(B) : RIF rule]", Some(Rule::Renju), Some(GameResult::Draw)),
        ("RU[Japanese]RE[*]", None, None),
    ] {
        let (text, record) = (format!("(;{root})"), one(format!("(;{root})")));
        assert_eq!((record.rule, record.info.result), (rule, result), "{root}");
        assert!(root.split_inclusive(']').all(|part| rewritten(&text).contains(part)), "{root}");
    }
    let overruled = only(read_with("(;RU[4])", |options| options.rule = Some(Rule::Caro)));
    assert_eq!(
        overruled.write(Format::Sgf).unwrap().bytes,
        b"(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[Caro])\n"
    );
}

#[test]
fn set_up_stones_and_the_side_to_move() {
    let turn = |text| one(text).game().unwrap().start().to_move();
    assert_eq!(
        [turn("(;AB[aa:ab]AW[hh])"), turn("(;AB[aa:bb]PL[B])"), turn("(;AB[aa]AW[bb];W[cc])")],
        [White, Black, White]
    );
    assert_eq!(one("(;AB[aa:bb];AE[aa]PL[W])").game().unwrap().start().stones(Black).count(), 3);
    refuses("(;AB[aa:bb])", "[ToMove]");
    let given = only(read_with("(;AB[aa:bb]PL[B])", |options| options.to_move = Some(White)));
    assert_eq!(given.game().unwrap().start().to_move(), White);
}

#[test]
fn what_the_rules_do_not_have_is_fitted_with_a_warning() {
    let twice = one("(;B[hh];B[ih];W[aa])");
    assert!(
        moves(&twice) == "h8 pass i8 a15"
            && twice.warnings[0].message.contains("twice running at move 2")
    );
    let edited = one("(;B[hh];AB[ih];W[aa])");
    assert!(moves(&edited) == "a15" && edited.warnings[0].message.contains("set up after move 1"));
    assert_eq!(edited.game().unwrap().start().stones(Black).count(), 2);
}

#[test]
fn a_comment_may_end_like_a_move_or_a_game() {
    for text in ["(;B[hh]C[lost its end;W[ig])", "(;B[hh]C[files begin (;GM[4])"] {
        let record = one(text);
        assert!(
            moves(&record) == "h8" && warnings(&record).contains("if a ] is missing"),
            "{text}"
        );
        assert_eq!(warnings(&one(rewritten(text))), "");
    }
}

#[test]
fn what_is_said_of_the_game_may_stand_anywhere_in_the_main_line() {
    for text in [
        "(;GM[4];SZ[20]RU[4]PB[Ann]RE[W+R];B[hh])",
        "(;SZ[20];B[hh]RU[Renju]PB[Ann];RE[W+])",
        "(;SZ[20](;RU[Renju]PB[Ann]RE[W+];B[hh])(;RU[0]PB[Bob]RE[B+];B[aa]))",
    ] {
        for record in [one(text), one(rewritten(text))] {
            assert_eq!(
                (moves(&record).as_str(), record.rule),
                ("h13", Some(Rule::Renju)),
                "{text}"
            );
            assert_eq!(
                (record.info.black.unwrap().as_str(), record.info.result),
                ("Ann", Some(GameResult::Win(White)))
            );
        }
    }
}

#[test]
fn a_bad_game_costs_only_itself() {
    let good = "(;GM[4];B[hh])\n";
    for (bad, words) in [
        ("(;GM[4];B[zz];W[aa])", "B[zz]: the point is off"),
        ("(;GM[4];B[h])", "not a point"),
        ("(;GM[4];B[hh];W[ig]", "cut off"),
        ("(;GM[4];B[hh]C[never closed", "no closing ]"),
        ("(;GM[4];B[hh;W[ig])", "not a point"),
        ("(;GM[4];B[hh] stray ;W[ig])", "\"stray\" stands outside"),
        ("(;SZ[15:20])", "square"),
        ("(;SZ[52])", "5 to 26"),
        (";B[hh])", "outside any game"),
    ] {
        let text = format!("{good}{bad}\n{good}");
        assert_eq!(lines(&text), ["h8", "error", "h8"], "{bad}");
        refuses(&text, words);
        refuses(&text, "line 2: ");
    }
}

#[test]
fn text_stays_text() {
    let hostile = r"];W[aa]C[\ (;GM[4";
    let mut record = one("(;B[hh])");
    record.info.black = Some(hostile.into());
    record.tree.note(Tree::ROOT, Annotation::Comment("x;B[hh".into()));
    assert_eq!(one(record.write(Format::Sgf).unwrap().bytes), record);
    for (name, value) in [("C", "];B[hh"), ("C", "\\"), ("B", "hh"), ("A]", ""), ("", "")] {
        assert_eq!(Property::new(name, value), None);
    }
    assert_eq!(Property::new("5A", r"\]").unwrap().value(), r"\]");
}
