//! Whatever stands beside a position and was not understood is named.

use goren_records::Record;
use goren_rules::{
    Color::{self, Black, White},
    Rule,
};

use crate::{fixture, moves, one, only, read, read_with, refuses, warnings};

const BOARD: &str = ". . . . . . . . .\n";

/// A 9x9 board with one stone a side, in these signs, and `extra` on a1.
fn board(black: &str, white: &str, extra: &str) -> String {
    format!(
        "{}. . . . {black} {white} . . .\n{}{extra}{}",
        BOARD.repeat(4),
        BOARD.repeat(3),
        &BOARD[1..]
    )
}

fn plain() -> String {
    board("X", "O", ".")
}

fn turn(record: &Record) -> Color {
    record.game().unwrap().position().to_move()
}

#[test]
fn a_line_above_or_below_any_game() {
    for game in [
        fixture!("game.sgf"),
        fixture!("game.psq"),
        fixture!("playok.txt"),
        fixture!("board.txt"),
        fixture!("c5.txt"),
        fixture!("game.sav"),
        fixture!("game.rec"),
        fixture!("moves.txt"),
        b"https://www.gomocalc.com/#/h8i9\n",
        b"x=[a,b,+,8899,?,-]\n",
        b"0,0, 1,-1\n",
        b"{\"moves\":[\"h8\"]}\n",
    ] {
        let game = str::from_utf8(game).unwrap();
        for text in [format!("Ход белых\n{game}"), format!("{game}\nХод белых\n")] {
            let said =
                |read: &Result<Record, _>| read.as_ref().map_or_else(ToString::to_string, warnings);
            let all = read(&text);
            assert!(all.iter().any(|read| said(read).contains("\"Ход")), "{text}");
            assert!(all.iter().flatten().map(moves).eq([moves(&one(game))]), "{text}");
        }
    }
}

#[test]
fn a_line_is_understood_only_if_every_word_is() {
    for line in [
        "White to move",
        "Next player: White",
        "white's turn!",
        "Turn: O",
        "# white to play and win",
        "轮到白棋",
        "白方先",
        "白番",
        "백 차례",
        "Freestyle, 9x9. To move: white",
    ] {
        for text in [format!("{line}\n{}", plain()), format!("{}\n{line}", plain())] {
            assert_eq!(
                (turn(&one(&text)), warnings(&one(&text))),
                (White, String::new()),
                "{text}"
            );
        }
    }
    for (line, side) in [
        ("Weiß am Zug", Black),
        ("# Les blancs jouent", Black),
        ("Last turn: White", Black),
        ("White: Bob", Black),
        ("O is Black", Black),
        ("then e4 e3", Black),
        ("renju?  caro?", Black),
        ("  E F G H I J K L M", Black),
        ("Puzzle 3: White to move", White),
        ("White to move\nBlack to move", White),
    ] {
        let record = one(plain() + line);
        let named = line.lines().last().unwrap().trim();
        assert!(turn(&record) == side && warnings(&record).contains(named), "{line}: {record:?}");
        assert!(warnings(&record).contains("[ToMove, Rule]"));
    }
    let settled = read_with(plain() + "Weiß am Zug", |options| {
        (options.to_move, options.rule) = (Some(White), Some(Rule::Renju))
    });
    assert_eq!(warnings(&only(settled)), "");
}

#[test]
fn text_between_boards_goes_with_the_right_one() {
    let board = plain();
    for text in [
        format!("White to move\n{board}Black to move\n{board}White to move\n{board}"),
        format!("{board}White to move\n{board}Black to move\n{board}White to move"),
        format!("{board}White to move\n\n{board}\nWhite to move\n{board}"),
        format!("{board}\nWhite to move\n\n{board}\nBlack to move\n\n{board}\nWhite to move"),
    ] {
        let records: Vec<_> = read(&text).into_iter().map(Result::unwrap).collect();
        assert_eq!(records.iter().map(turn).collect::<Vec<_>>(), [White, Black, White], "{text}");
        assert_eq!(records.iter().map(warnings).collect::<String>(), "");
    }
}

#[test]
fn a_heading_above_moves() {
    let record = one("Renju\n20x20\nh8 t20");
    assert_eq!((record.rule, record.size.get(), record.warnings.len()), (Some(Rule::Renju), 20, 0));
    let record = one("Renju club final\n\n1. h8 i9\n2. j8");
    assert_eq!((record.rule, record.info.title.as_deref()), (None, Some("Renju club final")));
    assert!(warnings(&record).contains("\"Renju club final\" was read as a title"));
}

#[test]
fn labels_that_are_not_the_answers() {
    let labelled = |label: fn(usize) -> usize| {
        let rows = plain()
            .lines()
            .enumerate()
            .map(|(row, text)| format!("{} {text}\n", label(row)))
            .collect::<String>();
        warnings(&one(rows))
    };
    assert_eq!(labelled(|row| 9 - row), "");
    assert!(labelled(|row| row).contains("[RowsDown]"));
    assert!(labelled(|row| 8 - row).contains("labelled 8 to 0"));
    assert!(labelled(|row| 12 - row).contains("part of a board"));
    let headed = |letters: &str| warnings(&one(format!("{letters}\n{}", plain())));
    assert_eq!(headed("A B C D E F G H I") + &headed("1 2 3 4 5 6 7 8 9") + &headed("9"), "");
    assert!(headed("a b c d e f g h j").contains("[SkipI]"));
    assert!(headed("a b c d e f g h i j k").contains("are not a to i"));
}

#[test]
fn a_second_sign_for_one_meaning() {
    for (signs, stones, words) in [
        (["●", "○", "×"], 2, "'×' on a1 was read as a mark"),
        (["●", "○", "o"], 2, "'o' on a1 was read as a mark"),
        (["X", "O", "@"], 3, "a stone of the same colour"),
        (["X", "O", "x"], 3, "a stone of the same colour"),
        (["X", "O", "*"], 2, "'*' on a1 was read as a free point"),
        (["X", "O", "+"], 2, "'+' on a1 was read as a free point"),
    ] {
        let record = one(board(signs[0], signs[1], signs[2]));
        let position = record.game().unwrap().position().clone();
        assert_eq!(position.stones(Black).chain(position.stones(White)).count(), stones);
        assert!(warnings(&record).contains(words), "{record:?}");
    }
    refuses(board("*", "o", "o"), "'*' on e5 was read as a free point");
    let starred = format!("{0}. . + . . . + . .\n{1}", BOARD.repeat(2), BOARD.repeat(6));
    assert_eq!(warnings(&one(starred)), "");
}

#[test]
fn json_keys_that_may_say_what_is_left_open() {
    for (text, words) in [
        (r#"{"size":9,"stones":[[4,4,1]]}"#, r#"no stones were read, and the key "stones""#),
        (r#"{"rule":"renju","size":9,"moves":[],"grid":[]}"#, "no stones were read"),
        (r#"{"rule":"renju","size":9,"moves":["a1"],"turn":"black"}"#, r#""turn""#),
        (r#"{"rule":"renju","size":9,"moves":["a1"],"setup":[["B","a2"]]}"#, r#""setup""#),
        (r#"{"moves":["h8"],"Rule":"renju"}"#, r#"the key "Rule" was ignored"#),
        (r#"{"rule":"renju","size":9,"black":["a1"],"white":["a2"],"turn":2}"#, r#""turn""#),
        (
            r#"{"rule":"renju","size":9,"black":["a1"],"White":["a2"],"to_move":"black"}"#,
            r#""White""#,
        ),
    ] {
        assert!(warnings(&one(text)).contains(words), "{text}");
    }
    assert_eq!(warnings(&one(r#"{"rule":"renju","size":9,"moves":["a1"],"_grade":3}"#)), "");
    let repeated = read("{\"moves\":[\"h8\"],\"grade\":3}\n".repeat(3));
    assert_eq!(repeated.iter().flatten().flat_map(|record| &record.warnings).count(), 1);
    refuses(r#"{"board":[]}"#, r#"the key "board" was ignored"#);
}

#[test]
fn tags_and_values_that_are_not_known() {
    for (text, words) in [
        ("(;RU[Gomoku];B[hh])", "\"Gomoku\", which was passed over; name the rule [Rule]"),
        ("(;RU[Renju];B[hh];RU[0])", "RU is \"0\""),
        ("(;SZ[15];B[hh];SZ[19])", "SZ is \"19\""),
        ("(;RE[Ann won];B[hh])", "RE is \"Ann won\""),
        ("(;AB[hh]AW[ii]C[Weiß zieht])", "if \"Weiß zieht\" names it, give that [ToMove]"),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\na\nb\n-1\n1,Blitz\n", "\"Blitz\" names no rule"),
        ("[Site \"PlayOK\"]\n[Rule \"renju\"]\n\n1. h8 i9 *", "[rule renju]"),
        ("[Result \"1-0\"]\n\n1. h8 i9 2. j8 1-0", "not PlayOK's"),
        ("#v=1&moves=h8&rules=renju", "rules=renju"),
        ("see https://www.gomocalc.com/#/h8 (renju)", "renju"),
        ("{[C5][a][b][甲胜];B(H,8)}", "甲胜"),
    ] {
        assert!(warnings(&one(text)).contains(words), "{text}");
    }
}

#[test]
fn a_notation_that_does_not_apply_is_named_once() {
    for file in [fixture!("playok.txt"), fixture!("games.rif"), fixture!("kaibao.json")] {
        let records = read_with(file, |options| options.rows_down = true);
        let said: String = records.iter().flatten().map(warnings).collect();
        assert_eq!(said.matches("does not apply").count(), 1);
        assert!(records.iter().flatten().map(moves).eq(read(file).iter().flatten().map(moves)));
    }
}
