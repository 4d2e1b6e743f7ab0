//! `goren puzzle`

use std::fs;

use serde_json::json;

use crate::run::{Scratch, goren, piped};

const BOOK: &str = r#"{"defaultSettings":{"side":1,"rule":0},"puzzles":[
{"mode":32,"title":"<b>One</b> & all","blackStones":"B8C8D8E9E10","whiteStones":"A8"},
{"mode":32,"blackStones":"B8C8D8E9E10N2M2L2K3K4","whiteStones":"A8O2"},
{"mode":205,"stones":"H8I9"},
{"mode":67,"blackStones":"F8G8H9H10","whiteStones":"A1"},
{"mode":162,"blackStones":"F8G8H9H10","whiteStones":"A1"}]}"#;

#[test]
fn check_takes_each_task_from_the_book_and_counts_the_others() {
    let run = piped(&["puzzle", "check", "--json"], BOOK).exits(0).complains("skipped 1 puzzle");
    let keys = ["index", "kind", "sound", "length"];
    let found: Vec<_> = run.json().iter().map(|line| json!(keys.map(|key| &line[key]))).collect();
    let expected = [
        json!([0, "vcf", true, 2]),
        json!([1, "vcf", true, 2]),
        json!([3, "three-move", true, 2]),
        json!([4, "stones", false, null]),
    ];
    assert_eq!(found, expected);
    assert_eq!(run.json()[1]["duals"], json!([{"after": [], "moves": ["e8"]}]));
    piped(&["puzzle", "check"], BOOK)
        .says("Sound and unique: Black wins with 2 fours.\nSolution: e8 four, f8 forced,")
        .says("Dual: e8 in place of k2.")
        .says("Unsound: Black has no five within 2 stones.")
        .says("4 puzzles: 1 sound and unique, 2 with duals, 1 unsound.");
    assert_eq!(
        piped(&["puzzle", "check", "--json", "--stones", "3"], BOOK).json()[4]["sound"],
        true
    );
    goren(&["puzzle", "check", "h8", "--kind", "vcf", "--stones", "3"])
        .exits(2)
        .complains("--kind stones");
}

#[test]
fn a_limit_leaves_the_verdict_open() {
    let run = goren(&["puzzle", "check", "examples/puzzle.txt", "--nodes", "5", "--json"]).exits(0);
    assert!(run.json()[0]["sound"].is_null() && run.json()[0]["unique"].is_null());
}

#[test]
fn mined_puzzles_are_unique_come_once_and_are_read_again() {
    let mine = |more: &[&str]| {
        goren(&[&["puzzle", "mine", "examples/game.sgf", "--nodes", "30000"], more].concat())
            .exits(0)
    };
    let (once, twice) = (mine(&[]), mine(&["examples/game.sgf"]));
    let solutions = |lines: Vec<serde_json::Value>| {
        lines.iter().map(|line| line["solution"].clone()).collect::<Vec<_>>()
    };
    assert!(!once.out.is_empty() && solutions(once.json()) == solutions(twice.json()));
    let checked = piped(&["puzzle", "check", "--json"], &once.out).exits(0);
    assert_eq!((checked.err.as_str(), solutions(checked.json())), ("", solutions(once.json())));
    for (mined, checked) in once.json().iter().zip(checked.json()) {
        assert!(
            checked["unique"] == true && mined["grade"] == checked["grade"] && mined["at"].is_u64()
        );
    }
    assert_eq!(mine(&["--count", "1"]).json().len(), 1);
}

#[test]
fn a_sheet_keeps_text_as_text_and_leaves_out_what_is_unsound() {
    let scratch = Scratch::new();
    let (book, sheet) = (scratch.file("book.json", BOOK), scratch.path("sheet.html"));
    let run = goren(&["puzzle", "sheet", &book, "-o", &sheet])
        .exits(0)
        .complains("#5 is left out")
        .complains("wrote 3 puzzles");
    let page = fs::read_to_string(&sheet).unwrap();
    let (puzzles, answers) = page.split_once("<section class=\"answers\">").unwrap();
    assert!(run.out.is_empty() && puzzles.contains("1. &lt;b&gt;One&lt;/b&gt; &amp; all"));
    assert!(
        puzzles.contains("Black wins in three moves")
            && !puzzles.contains("e8 four")
            && answers.contains("e8 four")
    );
    goren(&["puzzle", "sheet", &book, "-o", &sheet]).exits(2).complains("--force");
    goren(&["puzzle", "sheet", &book, "nonsense", "-o", &sheet, "--force", "--lang", "zh"])
        .exits(2);
    assert_eq!(fs::read_to_string(&sheet).unwrap(), page);
    goren(&["puzzle", "sheet", &book, "-o", &sheet, "--force", "--lang", "zh"]).exits(0);
    assert!(fs::read_to_string(&sheet).unwrap().contains("黑先，三手胜"));
    goren(&["puzzle", "sheet", &book, "-o", &scratch.path("sheet.pdf")])
        .exits(2)
        .complains(".html");
}

#[test]
fn a_threat_to_win_in_three_plies_may_be_a_double_kill_if_it_is_no_open_three() {
    for (black, white, kill) in [
        // After it, h10 is a four that Black may not block.
        ("i11 g6 h8 k9 f8 j5 i7 i9 g5 f9", "h6 e11 h11 k6 j7 k10 g8 i10", "g10"),
        // After it, j8 makes two fours in one line.
        ("i11 f5 h10 k6 h7 h11 h6 e9 f6 i10", "i8 f11 k7 j5 j9 i9 j11 h8", "j7"),
    ] {
        let puzzle = json!({"rule": "renju", "black": black, "white": white, "to_move": "white"});
        let command = ["puzzle", "check", &puzzle.to_string(), "--kind=double-kill", "--json"];
        assert_eq!(goren(&command).exits(0).json()[0]["solution"], json!([kill]));
    }
}
