//! Puzzle books.

use goren_records::{Annotation, Format, Record, Task};
use goren_rules::{Color, Rule};

use crate::{fixture, lines, moves, one, only, read, read_with, refuses, warnings};

fn puzzles(book: impl AsRef<[u8]>) -> Vec<Record> {
    read(book).into_iter().map(Result::unwrap).collect()
}

fn position(record: &Record) -> String {
    serde_json::to_string(record.game().unwrap().position()).unwrap()
}

#[test]
fn a_puzzle_takes_what_it_lacks_from_its_book() {
    let [first, second] = &puzzles(fixture!("book.json"))[..] else {
        panic!("the cover is no puzzle")
    };
    assert_eq!((moves(first).as_str(), first.rule), ("h8 i9 g8 h9 f8 c8", Some(Rule::Renju)));
    assert_eq!(
        (first.info.title.as_deref(), first.info.task),
        (Some("Made-up puzzles"), Some(Task::Vcf))
    );
    assert!(
        first
            .tree
            .notes(first.tree.main_end())
            .eq([&Annotation::Label("i8".parse().unwrap(), "A".into())])
    );
    assert_eq!(
        position(second),
        r#"{"rule":"freestyle","size":9,"black":["a1","e5"],"white":["e6","f6","g6"],"to_move":"white"}"#
    );
    assert_eq!(
        (second.info.title.as_deref(), second.info.task),
        (Some("Second"), Some(Task::Stones(Some(4))))
    );
}

#[test]
fn title_and_task_survive_sgf_and_json() {
    for mode in [32, 64, 67, 96, 160, 163, 192, 209] {
        let record =
            one(format!(r#"{{"puzzles":[{{"mode":{mode},"title":"A ]","stones":"H8"}}]}}"#));
        assert!(record.info.task.is_some());
        for format in [Format::Sgf, Format::Jsonl] {
            let written = record.write(format).unwrap();
            assert_eq!((&one(written.bytes), written.losses), (&record, vec![]));
        }
    }
}

#[test]
fn the_side_beats_the_counts_and_the_order_makes_no_foul() {
    let turn = |record: &Record| record.game().unwrap().position().to_move();
    let book = r#"{"puzzles":[{"side":1,"stones":"F8A1G8A3H9A5H10A7H8"}]}"#;
    assert_eq!((turn(&one(book)), one(book).game().unwrap().verdict()), (Color::Black, None));
    let given = only(read_with(book, |options| options.to_move = Some(Color::White)));
    assert_eq!((turn(&given), given.game().unwrap().verdict()), (Color::White, None));
    assert!(warnings(&one(book.replace(":1", ":7"))).contains("[ToMove]"));
    assert_eq!(
        puzzles(fixture!("kaibao.json")).iter().map(turn).collect::<Vec<_>>(),
        [Color::White, Color::Black]
    );
}

#[test]
fn a_bad_puzzle_costs_only_itself() {
    for (bad, words) in [
        (r#"{"stones":"H8Z9"}"#, "z9 is off"),
        (r#"{"stones":"H8","whiteStones":"H8"}"#, "two stones stand on h8"),
        (r#"{"stones":"H8","rule":4}"#, "[Rule]"),
        (r#"{"board":"H8"}"#, "no stones"),
        (r#"["H8,3"]"#, "\"H8,3\" is not a stone"),
    ] {
        let book = format!("{{\"puzzles\":[\n{bad},\n{{\"stones\":\"H8\"}}\n]}}");
        assert_eq!(lines(&book), ["error", "h8"]);
        refuses(book, words);
    }
    refuses(&fixture!("book.json")[..200], "cut off");
}

#[test]
fn a_book_may_be_pasted_with_remarks() {
    for book in [fixture!("book.json"), fixture!("kaibao.json")] {
        let text = str::from_utf8(book).unwrap().replace(": 2,", ": 2.0,");
        assert_eq!(puzzles(format!("```json\n// exported\n{text}```\n")), puzzles(book));
    }
}

#[test]
fn a_book_may_be_longer_than_a_position() {
    let image = "A".repeat(goren_records::limits::ITEM_BYTES);
    assert_eq!(
        lines(format!(r#"{{"puzzles":[{{"mode":0,"image":"{image}"}},{{"stones":"H8"}}]}}"#)),
        ["h8"]
    );
}
