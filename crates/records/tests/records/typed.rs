//! Move strings and JSON positions.

use goren_records::{GameResult, Lines};
use goren_rules::{Color, Rule, Size};

use crate::{GAME, fixture, lines, moves, one, only, read, read_with, refuses, warnings};

#[test]
fn moves_as_people_type_them() {
    for text in [
        "h8i9j10k8l8",
        "H8,I9,J10,K8,L8",
        "h8_i9_j10_k8_l8\r\n\r\n",
        "h8，i9、ｊ１０；k8　l8。",
        "h8-i9-j10 -> k8 → l8",
        "1. h8 i9 2. j10 k8 3. l8",
        "1.h8 2.i9 3.j10 4.k8 5.l8",
        "1) h8 i9\n\n2) j10 k8\n\n3) l8",
        "1. h8 i9 2.\nj10 k8 3. l8",
        "h8\ni9\nj10\nk8\nl8\n",
        "0     h8\n1     i9\n2    j10\n3     k8\n4     l8",
        "**h8 i9 j10 k8 l8**",
        "h8 i9\rj10 k8\rl8",
        "(h8 i9 j10 k8 l8)",
        "[\"h8\", \"i9\", \"j10\", \"k8\", \"l8\"]",
        "(1) h8 (2) i9 (3) j10! (4) k8?! (5) l8?",
        "B: h8, W: i9, B: j10, W: k8, B: l8",
        "Bh8 Wi9 Bj10 Wk8 Bl8",
        "黑h8 白i9 黑j10 白k8 黑l8",
        "黑1 h8\n白2 i9\n黑3 j10\n白4 k8\n黑5 l8",
        "Black: h8\nWhite: i9\nBlack: j10\nWhite: k8\nBlack: l8",
        "1. 흑 h8 2. 백 i9 3. 흑 j10 4. 백 k8 5. 흑 l8",
        "# a remark\n\th8 i9 j10 k8 l8",
    ] {
        let record = one(text);
        assert_eq!(
            (moves(&record).as_str(), record.warnings),
            ("h8 i9 j10 k8 l8", vec![]),
            "{text}"
        );
    }
    assert_eq!(lines(fixture!("moves.txt")), [GAME]);
    assert_eq!(lines("h8passPASS"), ["h8 pass pass"]);
    assert_eq!(one("h8 i9 0-1").info.result, Some(GameResult::Win(Color::White)));
}

#[test]
fn no_move_is_dropped_or_guessed() {
    refuses("h8 i9 oops j8", "line 1: move 3: \"oops\" is not a move");
    refuses("h8 oops", "\"oops\" is not a move");
    refuses("h8 i9 p3", "move 3: p3 is off the 15x15 board");
    refuses("h8 i9 j99", "\"j99\" is not a move");
    refuses("h8 i9 -- j8", "\"--\" is not a move");
    refuses("h8 i9 8 j8", "the number 8 is out of step");
    refuses("1. h8 i9 2. a1 a2\n5. j8 k8", "line 2: move 5: the number 5");
    refuses("1. h8 i9 2.", "no move follows");
    refuses("h88\ni9 j8", "h88");
    refuses("Look:\nI played h8i9j8 or j9", "line 2: \"or\" is not a move");
    refuses("h8 i9 (j8 k9) g7", "\"(j8\" is not a move");
    refuses("B: h8, W: i9, W: j8", "move 3: j8 is given to White");
    refuses("B: h8 i9 j8", "move 2: i9 is given to Black");
    refuses("h8 i9 White", "no move follows White");
    refuses("h8 i9 {j8}", "braces hold set-up stones");
    refuses("h8 {d4}{a1} i9", "braces hold set-up stones");
    refuses(" \n", "empty");
    refuses("Dear all,\nsee you on Monday.", "is not a game");
}

#[test]
fn a_game_a_line() {
    assert_eq!(lines("h8i9j8\nh8 oops\nnot this\nh8h9\n"), ["h8 i9 j8", "error", "error", "h8 h9"]);
    assert_eq!(lines("1. h8 i9\n2. j8\n1. h8 h9"), ["h8 i9 j8", "h8 h9"]);
    assert_eq!(lines("Game one\nh8 i9 j8\nGame two\nh8 h9 a1"), ["h8 i9 j8", "h8 h9 a1"]);
    assert_eq!(lines("h8 i9 j8\na1 a2\n\nh8 h9 a1\nb2"), ["h8 i9 j8 a1 a2", "h8 h9 a1 b2"]);
}

#[test]
fn a_doubtful_layout_names_the_setting_that_settles_it() {
    let text = "h8 i9 j8\na1 a2 a3";
    assert!(warnings(&one(text)).contains("[Lines]"));
    assert_eq!(read_with(text, |options| options.lines = Some(Lines::Separate)).len(), 2);
    assert_eq!(only(read_with(text, |options| options.lines = Some(Lines::Joined))).warnings, []);
}

#[test]
fn rows_may_count_down() {
    let read = |size| {
        only(read_with("h8i7j1", |options| {
            (options.rows_down, options.size) = (true, Size::new(size))
        }))
    };
    assert_eq!([moves(&read(15)), moves(&read(20))], ["h8 i9 j15", "h13 i14 j20"]);
}

#[test]
fn letters_may_skip_i() {
    for text in ["H8 J9 P15", r#"{"moves":[["B","H8"],["W","J9"],["B","P15"]]}"#] {
        assert_eq!(moves(&only(read_with(text, |options| options.skip_i = true))), "h8 i9 o15");
        refuses(text, "[SkipI, Size]");
    }
    refuses("h8 i9 p15", "[Size]");
    assert!(read_with("h8 i9", |options| options.skip_i = true)[0].is_err());
}

#[test]
fn stones_may_be_listed_by_colour() {
    let wanted = one(r#"{"black":"h8d4e4","white":"h9a1"}"#).tree;
    for text in [
        "H8H9{D4E4}{A1}",
        "H8H9\n{D4E4}\n{A1}",
        "{H8D4E4}{H9A1}",
        "H8H9D4A1{E4}{}",
        "Black: h8 d4 e4\nWhite: h9 a1",
        "白棋：h9, a1 黑棋：h8, d4, e4",
    ] {
        let record = one(text);
        assert_eq!((&record.tree, warnings(&record)), (&wanted, String::new()), "{text}");
    }
    assert_eq!(read("H8H9\n{D4}{A1}\nH8I9\n{D4}{A1}\n{H8}{}").len(), 3);
    refuses("Black: h8 i8 j8\nWhite: a1", "[ToMove]");
}

#[test]
fn a_stored_game_keeps_its_resignation() {
    let text = r#"{"format":"goren-game","version":1,"moves":["h8"],"resigned":{"color":"white","after":1}}"#;
    assert_eq!(
        (one(text).info.result, warnings(&one(text))),
        (Some(GameResult::Win(Color::Black)), String::new())
    );
    refuses(text.replace(":1,", ":2,"), "newer goren");
}

#[test]
fn json_positions() {
    let records: Vec<_> =
        read(fixture!("positions.jsonl")).into_iter().map(Result::unwrap).collect();
    assert_eq!((moves(&records[0]).as_str(), records[0].rule), (GAME, Some(Rule::Renju)));
    assert_eq!((records[0].id.clone(), records[1].id.clone()), (Some("a".into()), Some(2.into())));
    assert_eq!(
        (records[1].rule, records[1].game().unwrap().position().to_move()),
        (None, Color::White)
    );
    assert_eq!(lines("{\n  \"moves\": [\n    \"h8\"\n  ],\n  \"x\": {\"y\": \"}\"}\n}\n"), ["h8"]);
    assert_eq!(lines("```json\n// a remark\n{\"moves\":[\"ｈ８\"]}\n```"), ["h8"]);
    assert_eq!(lines(r#"[{"moves":["H8"]}, {"moves":"h8i9"}]"#), ["h8", "h8 i9"]);
}

#[test]
fn an_option_beats_the_file() {
    let text = r#"{"rule":"no such","size":9,"black":["t20","a1"],"to_move":"black"}"#;
    let record = only(read_with(text, |options| {
        (options.rule, options.size, options.to_move) =
            (Some(Rule::Caro), Size::new(20), Some(Color::White));
    }));
    let game = record.game().unwrap();
    assert_eq!(
        (game.start().rule(), game.start().size().get(), game.start().to_move()),
        (Rule::Caro, 20, Color::White)
    );
}

#[test]
fn a_bad_json_line_costs_only_itself() {
    let good = "{\"moves\":[\"h8\"]}\n";
    for (bad, words) in [
        ("{\"moves\":[\"h8\",", "cut off"),
        ("{\"moves\":[\"h", "cut off"),
        ("stray text", "not a JSON position"),
        ("{\"moves\":[\"z9\"]}", "move 1: z9 is off"),
        ("{\"moves\":[[\"W\",\"h8\"]]}", "h8 is given to White"),
        ("{\"rule\":\"go\"}", "use freestyle"),
        ("{\"size\":99}", "5 to 26"),
        ("{\"black\":[\"h8\",\"h9\"]}", "[ToMove]"),
        ("{\"black\":[\"pass\"]}", "not a stone"),
        ("{\"move\":[\"h8\"]}", "has no \"moves\""),
    ] {
        assert_eq!(lines(format!("{good}{bad}\n{good}")), ["h8", "error", "h8"], "{bad}");
        assert_eq!(lines(format!("{bad}\n{good}")), ["error", "h8"], "{bad}");
        refuses(format!("{good}{bad}"), words);
        refuses(format!("{good}{bad}"), "line 2: ");
    }
    assert_eq!(read(r#"{"id":7,"size":1}"#)[0].as_ref().unwrap_err().id(), Some(&7.into()));
}
