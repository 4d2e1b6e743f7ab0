use std::fs;

use serde_json::{Value, json};

use crate::run::{Scratch, goren, piped};

pub const THREE: &str = "h8a1i8a3j8a5";
/// h8 makes two threes.
const FORK: &str = "f8a1g8a15h9o1h10o15";

fn solve(args: &[&str]) -> Value {
    goren(&[&["solve", "--json"], args].concat()).exits(0).json().remove(0)
}

fn first_line(args: &[&str]) -> String {
    goren(&[&["solve"], args].concat()).exits(0).out.lines().next().unwrap().to_owned()
}

#[test]
fn the_answer_has_the_keys_of_the_contract() {
    let answer = solve(&[THREE, "--depth", "3", "--all"]);
    let keys = ["source", "index", "result", "plies", "shortest", "moves"];
    assert_eq!(
        json!(keys.map(|key| &answer[key])),
        json!([THREE, 0, "win", 3, true, ["g8", "k8"]])
    );
    assert!(answer["line"][2].is_string() && answer["nodes"].is_u64() && answer["ms"].is_f64());
}

#[test]
fn the_first_sentence_says_no_more_than_was_proved() {
    for (args, sentence) in [
        (&[THREE, "--depth", "5"][..], "Black wins in 3 plies, starting with g8."),
        (&["h8a1i8a3j8a5k8a7", "--shortest"], "Black wins at once with g8."),
        (&["h8a1i8a3j8a5k8", "--shortest"], "White loses in 2 plies, whatever the defence."),
        (&[FORK, "--mode", "vcf"], "Black has no win by fours (VCF)."),
        (&[FORK, "--depth", "3"], "Neither side has a forced win within 3 plies."),
        (
            &["h8", "--mode", "vct", "--depth", "5"],
            "White has no win by threats (VCT) within 5 plies.",
        ),
        (
            &["h8", "--nodes", "10", "--depth", "30"],
            "Unknown: no forced win within 30 plies was found for either side before the limit; there may be one.",
        ),
    ] {
        assert_eq!(first_line(args), sentence);
    }
}

#[test]
fn text_draws_the_numbered_line_and_names_the_rule_without_colour() {
    let run =
        goren(&["solve", THREE, "--depth", "3"]).says("[1][X][X][X]").says("freestyle (assumed)");
    assert!(!run.out.contains('\x1b') && run.err.is_empty());
    goren(&["solve", FORK, "--rule", "renju", "--depth", "1"]).says("* forbidden to Black");
}

#[test]
fn a_game_that_the_referee_has_ended_is_over_but_can_be_solved_earlier() {
    let foul = format!("{FORK}h8");
    for ended in
        [&[&*foul, "--rule", "renju"][..], &["h8h8"], &["h8 pass pass"], &["h8a1i8a3j8a5k8a7l8b1"]]
    {
        assert_eq!(solve(ended)["result"], "over");
        assert!(first_line(ended).starts_with("The game is over."));
    }
    assert_eq!(solve(&["h8a1i8a3j8a5k8a7l8", "--at", "6", "--depth", "3"])["plies"], 3);
    goren(&["solve", THREE, "--at", "7"])
        .exits(2)
        .complains("--at 7 is past the end of its 6 moves");
}

#[test]
fn bad_records_are_named_and_the_rest_answered_in_order() {
    let bad = [
        (r#"{"id":"b","moves":["h8","z9"]}"#, "z9 is off the 15x15 board"),
        (r#"{"id":"b","black":["h8","h9"],"white":[]}"#, "do not tell who is to move"),
        (r#"{"id":"b","rule":"chess","moves":[]}"#, "use freestyle, standard"),
        ("stray text", "line 8"),
    ];
    let good = |id| format!(r#"{{"id":{id},"moves":["h8","a1","i8","a3","j8","a5"]}}"#);
    let input: String =
        bad.iter().enumerate().map(|(id, bad)| good(id) + "\n" + bad.0 + "\n").collect();
    let answers = piped(&["solve", "--json", "--threads", "3"], &input).exits(2).json();
    assert_eq!(answers.len(), 8);
    for (id, (pair, (_, cause))) in answers.chunks(2).zip(bad).enumerate() {
        assert_eq!((&pair[0]["id"], &pair[0]["result"]), (&json!(id), &json!("win")));
        assert!(pair[1]["error"].as_str().unwrap().contains(cause), "{}", pair[1]);
    }
    let text = piped(&["solve"], &input).exits(2).complains("z9 is off");
    assert_eq!(text.out.matches("Black wins").count(), 4);
}

#[test]
fn bad_usage_exits_2_with_a_mend() {
    for (args, mend) in [
        (&["solve"][..], "standard input"),
        (&["solve", "h8z99"], "z99"),
        (&["solve", "h8", "--rule", "chess"], "renju"),
        (&["solve", "h8", "--time", "-1"], "0 for no limit"),
        (&["solve", "h8", "--time", "nan"], "0 for no limit"),
        (&["solve", "h8", "--threads", "0"], "from 1 to 1024"),
        (&["solve", "h8", "--memory", "1GB"], "megabytes"),
        (&["solve", "h8", "--depth", "-3"], "whole number"),
        (&["solve", "h8", "--proof", "no/such/folder.jsonl"], "cannot write"),
    ] {
        assert_eq!(goren(args).exits(2).complains(mend).out, "");
    }
}

#[test]
fn a_node_limit_on_one_thread_gives_the_same_answer_alone_or_in_a_batch() {
    let (opening, limits) = ("h8i9i7g9j7k7", ["--threads", "1", "--nodes", "3000", "--time", "0"]);
    let mut answers =
        goren(&[&["solve", "--json", opening, FORK, opening][..], &limits].concat()).json();
    answers[1] = solve(&[&[opening][..], &limits].concat());
    answers.iter_mut().for_each(|answer| answer["ms"] = Value::Null);
    assert_eq!([&answers[1], &answers[2]], [&answers[0]; 2]);
}

#[test]
fn proofs_of_the_shipped_examples_verify() {
    let scratch = Scratch::new();
    for name in ["proofs.jsonl", "proofs.jsonl.gz"] {
        let path = scratch.file(name, "stale ".repeat(100_000));
        let answers =
            goren(&["solve", "examples/puzzles.jsonl", "--json", "--proof", &path, "--force"])
                .exits(0)
                .json();
        assert_eq!(fs::read(&path).unwrap().starts_with(&[0x1f, 0x8b]), name.ends_with("gz"));
        let verdicts = goren(&["verify", "--json", &path]).exits(0).json();
        assert_eq!(verdicts.len(), answers.len());
        for (answer, verdict) in answers.iter().zip(&verdicts) {
            assert_eq!(answer["id"], verdict["id"]);
            assert!(verdict["plies"].as_u64().unwrap() <= answer["plies"].as_u64().unwrap());
        }
    }
}

#[test]
fn every_line_of_a_proof_in_sgf_ends_in_the_winners_row() {
    let scratch = Scratch::new();
    let path = scratch.path("proofs.sgf");
    let answers =
        goren(&["solve", "examples/puzzles.jsonl", "--json", "--proof", &path]).exits(0).json();
    let records = goren_records::Reader::new(fs::File::open(&path).unwrap(), &Default::default());
    let records: Vec<_> = records.unwrap().map(Result::unwrap).collect();
    assert_eq!(records.len(), answers.len());
    let given = goren(&["judge", "examples/puzzles.jsonl", "--json"]).json();
    for ((record, answer), given) in records.iter().zip(&answers).zip(&given) {
        let game = record.game().unwrap();
        let (own, line) = game.moves().split_at(given["moves"].as_array().unwrap().len());
        assert_eq!([&json!(own), &json!(line)], [&given["moves"], &answer["line"]]);
        let winner = game.verdict().unwrap().winner;
        for leaf in record.tree.nodes().filter(|&node| record.tree.children(node).count() == 0) {
            let line = record.game_to(leaf).unwrap();
            let verdict = line.verdict().unwrap();
            assert_eq!((verdict.winner, verdict.at), (winner, line.moves().len()));
        }
    }
    assert!(
        records.iter().any(|record| record.tree.node_count() > record.tree.main_line().count())
    );
}

#[test]
fn a_proof_file_costs_neither_an_input_nor_old_proofs_after_a_typo() {
    let scratch = Scratch::new();
    let path = scratch.file("game.txt", THREE);
    goren(&["solve", &path, "--proof", &path]).exits(2).complains("among the inputs");
    goren(&["solve", "missing.sgf", "--proof", &path]).exits(2);
    assert_eq!(fs::read_to_string(&path).unwrap(), THREE);
}

#[test]
fn every_command_has_examples_and_completions() {
    for command in ["solve", "defend", "review", "verify", "proof", "contest", "completions"] {
        goren(&[command, "--help"]).exits(0).says("Examples:\n  goren ");
        goren(&["completions", "bash"]).exits(0).says(command);
    }
}

#[test]
fn a_proof_file_costs_no_game_and_no_old_proof_when_nothing_is_proved() {
    let scratch = Scratch::new();
    let (path, win) = (scratch.file("mine.sgf", "(;GM[4]SZ[15];B[hh])"), "h8a1i8a3j8a5");
    goren(&["solve", win, "--proof", &path]).exits(2).complains("--force");
    goren(&["solve", win, "--proof", &path, "--force"]).exits(0);
    goren(&["solve", win, "--proof", &path]).exits(0);
    let proof = std::fs::read(&path).unwrap();
    goren(&["solve", "h8", "--nodes", "9", "--proof", &path]).exits(0).complains("left as it was");
    assert_eq!(std::fs::read(&path).unwrap(), proof);
    goren(&["solve", win, "--proof", "-"]).exits(2);
}

#[test]
fn a_side_to_move_that_changes_the_colours_is_not_taken_in_silence() {
    goren(&["solve", "h8a1i8a3j8a5", "--to-move", "white"]).exits(0).complains("White is taken");
}

#[test]
fn the_readme_shows_what_its_example_prints() {
    let readme = include_str!("../../README.md").replace("\r\n", "\n");
    let shown = readme.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    goren(&["solve", "examples/puzzle.txt", "--threads", "1"]).exits(0).says(shown);
}
