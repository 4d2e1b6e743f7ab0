//! Each file of goren's own, and Rapfi's database, given to each command that does not take it.

use std::fs;

use crate::run::{Run, Scratch, goren};

const MATCH: &str = r#"{"format":"goren-match","version":1,"procedure":"swap","rule":"standard","size":15,
"actions":[["first","h8"],["first","i9"],["first","j8"],["second","swap"],["first","resign"]]}"#;

struct Sample {
    path: String,
    /// What a message calls it.
    kind: &'static str,
}

fn samples(scratch: &Scratch) -> Vec<Sample> {
    let copy = |name: &str, from: &str| scratch.file(name, fs::read(from).unwrap());
    let packed = fs::read("tests/cli/fixtures/cases/engine.db").unwrap();
    let proof = fs::read_to_string("tests/cli/fixtures/proofs-v1.jsonl").unwrap();
    let first: serde_json::Value = serde_json::from_str(proof.lines().next().unwrap()).unwrap();
    let solved = goren(&["solve", "h8a1i8a3j8a5", "--json"]).out;
    [
        (copy("a.book", "tests/cli/fixtures/losses/with-draw.book"), "a goren book"),
        (copy("checkpoint", "crates/solver/tests/fixtures/checkpoint-3.bin"), "a goren checkpoint"),
        (copy("a.gproof", "tests/cli/fixtures/proofs-v1.gproof"), "a goren proof"),
        (scratch.file("proofs.jsonl", &proof), "a goren proof"),
        (scratch.file("pretty.json", format!("{first:#}")), "a goren proof"),
        (copy("draw.jsonl", "tests/cli/fixtures/losses/false-draw.jsonl"), "a goren proof"),
        (scratch.file("packed.db", &packed), "Rapfi"),
        (scratch.file("bare.db", &packed[11..45]), "Rapfi"),
        (scratch.file("match.json", MATCH), "JSON positions"),
        (scratch.file("answers.jsonl", solved.repeat(17)), "JSON positions or answers"),
        (copy("a.sgf", "examples/library.sgf"), "an SGF tree"),
        (copy("a.lib", "tests/cli/fixtures/cases/saved-branch.lib"), "a RenLib library"),
    ]
    .map(|(path, kind)| Sample { path, kind })
    .into()
}

#[track_caller]
fn names_once(run: Run, sample: &Sample) {
    let run = run.exits(2).complains(sample.kind);
    assert_eq!(run.err.matches("error:").count(), 1, "{}", run.err);
}

#[test]
fn a_command_that_reads_games_names_any_other_file() {
    let scratch = Scratch::new();
    let is_no_game = |sample: &Sample| sample.kind.contains("goren");
    for sample in samples(&scratch).into_iter().filter(is_no_game) {
        for command in [
            &["judge"][..],
            &["solve"],
            &["moves"],
            &["defend"],
            &["review"],
            &["audit"],
            &["play"],
            &["puzzle", "check"],
            &["puzzle", "mine"],
            &["convert", "--to=sgf"],
            &["solve", "h8", "--nodes=1", "--hints"],
        ] {
            names_once(goren(&[command, &[&sample.path]].concat()), &sample);
        }
    }
}

#[test]
fn a_command_that_reads_something_else_names_the_file_and_leaves_it() {
    let scratch = Scratch::new();
    let (out, book) = (scratch.path("out.gproof"), scratch.path("new.book"));
    for sample in samples(&scratch) {
        let before = fs::read(&sample.path).unwrap();
        for (command, takes) in [
            (&["verify"][..], &["a goren proof"][..]),
            (&["proof", "-o", &out], &["a goren proof"]),
            (&["book", &book, "--add"], &["a goren proof", "a goren book"]),
            (&["book"], &["a goren book"]),
            (&["solve", "h8", "--nodes=1", "--book"], &["a goren book"]),
            (&["solve", "h8", "--nodes=1", "--checkpoint"], &["a goren checkpoint"]),
            (&["contest", "hdu3683"], &[]),
            (&["contest", "blind"], &[]),
        ] {
            if !takes.contains(&sample.kind) {
                names_once(goren(&[command, &[&sample.path]].concat()), &sample);
            }
        }
        assert!(fs::read(&sample.path).unwrap() == before, "{}", sample.path);
    }
}

#[test]
fn a_match_is_read_as_its_game() {
    let run = goren(&["convert", MATCH, "--to=sgf"]).exits(0);
    assert_eq!(run.says("RU[Standard]").says("RE[B+]").says(";B[hh];W[ig];B[jh])").err, "");
    goren(&["judge", &MATCH.replace("i9", "h8")]).exits(2).complains("action 2");
}

#[test]
fn an_answer_is_no_empty_board() {
    for command in [
        &["audit", "examples/library.sgf"][..],
        &["moves", "h8a1i8a3j8a5", "--only=g8"],
        &["verify", "tests/cli/fixtures/proofs-v1.gproof"],
        &["book", &Scratch::new().path("a.book"), "--add", "tests/cli/fixtures/proofs-v1.gproof"],
    ] {
        let answer = goren(&[command, &["--json"]].concat()).exits(0).out;
        goren(&["judge", answer.lines().next().unwrap()]).exits(2).complains("this is an answer");
    }
}
