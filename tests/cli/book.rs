//! `--book` and `goren book`, and the mishaps around them.

use std::fs;

use serde_json::{Value, json};

use crate::run::{Run, Scratch, goren, next_line, start};

const WIN: &str = "h8a1i8o1i9a15";

/// Positions that Black wins by threats, no two alike.
fn positions(row: u8) -> String {
    let line = |(one, other)| {
        json!({"moves": ["h8", format!("{one}{row}"), "i8", format!("{other}15"), "i9", "o1"]})
            .to_string()
            + "\n"
    };
    ('a'..='f').flat_map(|one| ('a'..='j').map(move |other| (one, other))).map(line).collect()
}

fn stored(book: &str) -> u64 {
    let report = goren(&["book", book, "--check", "--json"]).exits(0).json().remove(0);
    assert_eq!(report["valid"], true);
    report["positions"].as_u64().unwrap()
}

fn count(answers: &[Value], how: &str) -> u64 {
    answers.iter().filter(|answer| answer["book"] == how).count() as u64
}

#[test]
fn what_one_command_proves_the_next_knows() {
    let scratch = Scratch::new();
    let (book, proof, other) =
        (scratch.path("my.book"), scratch.path("win.gproof"), scratch.path("other.book"));
    goren(&["book", &book]).exits(2).complains("there is no book");
    goren(&["solve", WIN, "--book", &book]).exits(0).says("It is now in the book.");
    assert_eq!(scratch.names(), ["my.book"]);
    goren(&["solve", "g9o1h8a1g8o15", "--book", &book, "--nodes", "0", "--proof", &proof])
        .says("The book has it already.");
    goren(&["verify", &proof]).exits(0);
    goren(&["book", &book]).exits(0).says("holds 1 proved position").says("1 win for Black");

    let table = goren(&[
        "moves",
        "h8a1i8o1i9",
        "--only",
        "a15,a14",
        "--nodes",
        "0",
        "--book",
        &book,
        "--json",
    ])
    .json()
    .remove(0);
    assert_eq!([&table["moves"][0]["result"], &table["moves"][1]["result"]], ["unknown", "loss"]);
    for command in ["defend", "review"] {
        let book = scratch.path(command);
        goren(&[command, "h8a1i8o1i9a15j10", "--book", &book, "--nodes", "20000", "--time", "0"])
            .exits(0);
        assert!(stored(&book) > 0);
    }

    goren(&["book", &other, "--add", &proof]).exits(0).says("Added 1 proof");
    goren(&["book", &other, "--add", &book, &proof]).exits(0).says("Added 0 proofs");
    goren(&["book", &other, "--add", &other]).exits(2).complains("itself");
    let false_one = include_str!("../../crates/rules/tests/fixtures/deep-faulty-proof.json");
    goren(&["book", &other, "--add", &scratch.file("false.json", false_one)])
        .exits(1)
        .says("fails");
    assert_eq!(stored(&other), 1);
}

#[test]
fn a_file_that_is_no_sound_book_is_refused_and_left_as_it_is() {
    let scratch = Scratch::new();
    let good = include_bytes!("../../crates/solver/tests/fixtures/book-1.book");
    let with = |at: usize, byte| [&good[..at], &[byte], &good[at + 1..]].concat();
    for (bytes, cause) in [
        (b"my notes".repeat(500), "not a goren book"),
        (b"x".to_vec(), "not a goren book"),
        (with(68, b'x'), "not a goren book"),
        (with(63, 2), "version 2"),
        (good[..good.len() / 2].to_vec(), "damaged"),
    ] {
        let file = scratch.file("my.book", &bytes);
        goren(&["solve", WIN, "--book", &file]).exits(2).complains(cause);
        goren(&["book", &file, "--check"]).exits(2).complains(cause);
        assert_eq!(
            (fs::read(&file).unwrap(), scratch.names()),
            (bytes, vec!["my.book".to_owned()])
        );
    }
    let same = scratch.path("same");
    goren(&["solve", WIN, "--book", &same, "--proof", &same, "--force"])
        .exits(2)
        .complains("a name of its own");
}

#[test]
fn several_processes_make_and_fill_one_book_at_once() {
    let scratch = Scratch::new();
    let book = scratch.path("my.book");
    let inputs = [1, 2, 3, 3]
        .into_iter()
        .zip('a'..)
        .map(|(row, name)| scratch.file(&name.to_string(), positions(row)));
    let runs: Vec<_> =
        inputs.map(|input| start(&["solve", &input, "--book", &book, "--json"])).collect();
    let answers: Vec<_> = runs.into_iter().flat_map(|run| Run::from(run).exits(0).json()).collect();
    assert_eq!(count(&answers, "stored") + count(&answers, "found"), 240);
    assert_eq!(stored(&book), 180);
}

#[test]
fn a_kill_loses_nothing_that_was_reported_as_stored() {
    let scratch = Scratch::new();
    let book = scratch.path("my.book");
    for row in 1..=4 {
        let input = scratch.file("positions.jsonl", positions(row));
        let mut child = start(&["solve", &input, "--book", &book, "--json"]);
        let reported =
            (0..7 * row).filter(|_| next_line(&mut child).contains("\"book\":\"stored\"")).count();
        child.kill().unwrap();
        child.wait().unwrap();
        let again =
            goren(&["solve", &input, "--book", &book, "--json", "--nodes", "0"]).exits(0).json();
        assert_eq!(
            (reported, count(&again[..reported], "found")),
            (7 * usize::from(row), reported as u64)
        );
    }
    assert!(stored(&book) >= 70);
}

#[cfg(unix)]
#[test]
fn a_full_disk_loses_nothing_that_was_reported_as_stored() {
    let scratch = Scratch::new();
    let (book, input) = (scratch.path("my.book"), scratch.file("positions.jsonl", positions(1)));
    let full =
        crate::run::start_after("ulimit -f 256", &["solve", &input, "--book", &book, "--json"]);
    let answers = Run::from(full).exits(2).complains("free space").json();
    assert!(answers.iter().all(|answer| answer["result"] == "win"));
    assert!((1..60).contains(&count(&answers, "stored")));
    assert_eq!(stored(&book), count(&answers, "stored"));
}

#[cfg(unix)]
#[test]
fn the_variable_names_the_book_unless_the_flag_is_empty() {
    let scratch = Scratch::new();
    let set = format!("export GOREN_BOOK='{}'", scratch.path("my.book"));
    Run::from(crate::run::start_after(&set, &["solve", WIN, "--book", ""])).exits(0);
    assert!(scratch.names().is_empty());
    Run::from(crate::run::start_after(&set, &["solve", WIN])).says("now in the book");
    Run::from(crate::run::start_after(&set, &["book"])).says("holds 1 proved position");
}
