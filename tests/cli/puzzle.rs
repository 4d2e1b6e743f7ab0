//! `goren puzzle`

use std::fs;

use serde_json::json;

use crate::run::{Scratch, goren, piped};

const BOOK: &str = r#"{"defaultSettings":{"side":1,"rule":0},"puzzles":[
{"mode":32,"title":"<b>One</b> & all","blackStones":"B8C8D8E9E10","whiteStones":"A8"},
{"mode":32,"blackStones":"B8C8D8E9E10N2M2L2K3K4","whiteStones":"A8O2"},
{"mode":96,"stones":"H8I9"},
{"mode":67,"blackStones":"F8G8H9H10","whiteStones":"A1"},
{"mode":162,"blackStones":"F8G8H9H10","whiteStones":"A1"}]}"#;

#[test]
fn check_takes_each_task_from_the_book_and_counts_free_play() {
    let run = piped(&["puzzle", "check", "--json"], BOOK).exits(0).complains("skipped 1 position");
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

/// The answer of the second is wrong, and the last has `side` and `mode` the wrong way round.
const POINTS: &str = r#"{"defaultSettings":{"side":1,"blackStones":"F8G8H9H10","whiteStones":"A1"},"puzzles":[
{"mode":200,"options":"H8"},
{"mode":199,"options":"H7"},
{"mode":193,"options":"E8I8","comment":"Join <A>.","labels":["F8,A"]},
{"side":194,"mode":1}]}"#;

#[test]
fn points_are_listed_and_compared_with_the_books_answer() {
    let run = piped(&["puzzle", "check", "--json"], POINTS).exits(0).complains("each the other's");
    let keys = ["kind", "sound", "key_agrees", "unchecked"];
    let found: Vec<_> = run.json().iter().map(|line| json!(keys.map(|key| &line[key]))).collect();
    let expected = [
        json!(["find-double-three", true, true, null]),
        json!(["find-foul", true, false, null]),
        json!(["find-points", null, null, true]),
        json!(["find-open-three", true, null, null]),
    ];
    assert_eq!(found, expected);
    assert_eq!(run.json()[1]["solution"], json!(["h8"]));
    piped(&["puzzle", "check"], POINTS)
        .says("The book's answer differs: it has h7, and lacks h8.")
        .says("4 puzzles: 3 sound and unique, 1 unchecked.\nThe book's answer agrees in 1 of 2.");
    let other = piped(&["puzzle", "check", "--json", "--kind", "find-overline"], POINTS).json();
    assert!(other[0]["sound"] == false && other[0]["key_agrees"].is_null());
}

#[test]
fn a_puzzle_is_the_same_after_every_format_that_holds_it_and_after_its_own_check() {
    let checked = |input: &str| {
        let mut lines = piped(&["puzzle", "check", "--json"], input).exits(0).json();
        for line in &mut lines {
            line.as_object_mut().unwrap().retain(|key, _| !["ms", "index"].contains(&key.as_str()));
            line["nodes"].take();
        }
        lines
    };
    for book in [BOOK, POINTS] {
        let wanted = checked(book);
        let sgf = piped(&["convert", "--to=sgf"], book).out;
        let jsonl = piped(&["convert", "--to=jsonl"], &sgf);
        let again = piped(&["convert", "--to=sgf"], &jsonl.out);
        let own = piped(&["puzzle", "check", "--json"], book).out;
        assert_eq!((jsonl.err.as_str(), again.err.as_str()), ("", ""));
        assert_eq!(piped(&["judge"], &own).err, "");
        for text in [sgf, jsonl.out, again.out, own] {
            assert_eq!(checked(&text), wanted, "{text}");
        }
    }
    for format in ["moves", "diagram", "psq", "svg"] {
        piped(&["convert", "--to", format], POINTS).complains("puzzle's task");
    }
}

#[test]
fn a_sheet_takes_checked_puzzles_with_their_words_and_chooses_by_grade() {
    let scratch = Scratch::new();
    let checked = piped(&["puzzle", "check", "--json"], POINTS).out;
    let path = scratch.path("sheet.html");
    let sheet = |more: &[&str]| {
        piped(&[&["puzzle", "sheet", "-o", &path, "--force"], more].concat(), &checked)
    };
    sheet(&[]).exits(0).complains("wrote 4 puzzles").complains("not its book's");
    let page = fs::read_to_string(&path).unwrap();
    for text in ["find every double-three", "Join &lt;A&gt;.", ">A</text>", "e8 i8", "unchecked"] {
        assert!(page.contains(text), "{text}");
    }
    sheet(&["--grade", "1"]).exits(0).complains("wrote 2 puzzles");
    sheet(&["--grade", "1-5"]).exits(0).complains("wrote 3 puzzles");
    sheet(&["--grade", "5"]).exits(2).complains("widen --grade");
    for grade in ["0", "3-2", "2-", "hard"] {
        sheet(&["--grade", grade]).exits(2).complains("such as 2-3");
    }
}

#[test]
fn mining_keeps_to_a_kind_and_a_grade() {
    let grades = |more: &[&str]| {
        let command = ["puzzle", "mine", "examples/game.sgf", "--kind", "find-open-three"];
        let lines = goren(&[&command, more].concat()).exits(0).json();
        assert!(lines.iter().all(|line| line["kind"] == "find-open-three"));
        lines.iter().map(|line| line["grade"].as_u64().unwrap()).collect::<Vec<_>>()
    };
    let all = grades(&[]);
    let kept: Vec<u64> = all.iter().copied().filter(|&grade| grade == all[0]).collect();
    assert_eq!(grades(&["--grade", &all[0].to_string()]), kept);
    assert!(grades(&["--grade", "5"]).is_empty());
}
