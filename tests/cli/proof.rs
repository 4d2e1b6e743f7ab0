use std::fs;

use serde_json::json;

use crate::{
    run::{Scratch, goren, piped},
    verify::{COMPACT, PROOFS},
};

fn verdicts(file: &str) -> serde_json::Value {
    let lines = goren(&["verify", "--json", file]).exits(0).json();
    lines.iter().map(|line| json!([line["id"], line["plies"]])).collect()
}

#[test]
fn proofs_go_through_every_form_with_their_ids() {
    let scratch = Scratch::new();
    let mut input = scratch.file("start", PROOFS);
    let expected = verdicts(&input);
    for (name, start) in [
        ("a.gproof", &b"\x89gproof\n"[..]),
        ("b.jsonl.gz", b"\x1f\x8b"),
        ("c.GPROOF.gz", b"\x1f\x8b"),
        ("d.jsonl", b"{\"format\""),
    ] {
        let output = scratch.path(name);
        goren(&["proof", &input, "-o", &output]).exits(0).says("Wrote 3 proofs to");
        assert!(fs::read(&output).unwrap().starts_with(start), "{name}");
        assert_eq!(verdicts(&output), expected);
        input = output;
    }
    piped(&["proof", "-", "-o", &scratch.path("e.sgf")], COMPACT).exits(0);
    let games = goren(&["judge", "--json", &scratch.path("e.sgf")]).exits(0).json();
    assert_eq!(Vec::from_iter(games.iter().map(|game| &game["at"])), [3, 5, 2]);
}

#[test]
fn the_report_has_plies_nodes_and_bytes() {
    let scratch = Scratch::new();
    let output = scratch.path("out.gproof");
    let lines = piped(&["proof", "-", "-o", &output, "--json"], PROOFS).exits(0).json();
    let bytes = PROOFS.lines().nth(1).unwrap().len();
    assert_eq!(lines[1]["before"], json!({"plies": 5, "nodes": 2, "bytes": bytes}));
    assert_eq!((&lines[1]["id"], &lines[1]["after"]["plies"]), (&json!("two threes"), &json!(5)));
    let written: u64 = lines.iter().map(|line| line["after"]["bytes"].as_u64().unwrap()).sum();
    assert_eq!(written, fs::metadata(&output).unwrap().len());
}

#[test]
fn a_file_is_rewritten_in_place_only_if_all_of_it_holds() {
    let scratch = Scratch::new();
    for (content, status, message) in [
        (PROOFS.replace("\"i8\":2,", ""), 1, "the proof fails after h8 i8"),
        (PROOFS.replace("{\"move\":\"f8\"}", ""), 1, "goes to node 0"),
        (format!("{PROOFS}{{\"format\""), 2, ""),
    ] {
        let file = scratch.file("p.gproof", &content);
        goren(&["proof", &file, "-o", &file, "--force"])
            .exits(status)
            .says(message)
            .complains("nothing is written");
        assert_eq!(fs::read_to_string(&file).unwrap(), content);
    }
    let file = scratch.file("p.gproof", PROOFS);
    for _ in 0..2 {
        goren(&["proof", &file, "-o", &file]).exits(0);
    }
    assert_eq!(verdicts(&file), json!([["three", 3], ["two threes", 5], [7, 2]]));
    assert_eq!(scratch.names(), ["p.gproof"]);
}

#[test]
fn another_file_is_replaced_only_by_force() {
    let scratch = Scratch::new();
    let notes = scratch.file("notes.gproof", "my notes");
    piped(&["proof", "-", "-o", &notes], PROOFS).exits(2).complains("something other than proofs");
    assert_eq!(fs::read(&notes).unwrap(), b"my notes");
    piped(&["proof", "-", "-o", &notes, "--force"], PROOFS).exits(0);
    goren(&["proof", "missing.gproof", "-o", &notes]).exits(2).complains("no such file");
    goren(&["proof", &notes, "-o", "-"]).exits(2).complains("need a file");
}

#[test]
fn solve_writes_the_compact_form() {
    let scratch = Scratch::new();
    let file = scratch.path("p.gproof");
    let puzzles = r#"{"id":"win","moves":["h8","a1","i8","a3","j8","a5"]}
        {"id":"loss","moves":["h8","a1","i8","a3","j8","a5","k8"]}"#;
    for _ in 0..2 {
        piped(&["solve", "--shortest", "--proof", &file], puzzles).exits(0);
    }
    assert!(fs::read(&file).unwrap().starts_with(b"\x89gproof\n"));
    assert_eq!(verdicts(&file), json!([["win", 3], ["loss", 2]]));
}

#[test]
fn shrinking_drops_a_needless_four() {
    let scratch = Scratch::new();
    let roundabout = json!({"format": "goren-proof", "version": 1, "id": "long", "winner": "black",
        "position": {"rule": "freestyle", "size": 15, "to_move": "black",
            "black": ["g8", "h8", "i8", "a2", "a3", "a4"], "white": ["a1"]},
        "nodes": [{"move": "a5", "replies": {"a6": 1}}, {"move": "f8"}]});
    let file = scratch.file("p.gproof", format!("{roundabout}\n{PROOFS}"));
    let run = goren(&["proof", &file, "-o", &file, "--shrink", "0", "--nodes", "100000"]).exits(0);
    assert_eq!(run.says("(id long): 3 plies and 1 node, from 5 plies and 2 nodes.").err, "");
    assert_eq!(verdicts(&file), json!([["long", 3], ["three", 3], ["two threes", 5], [7, 2]]));
    goren(&["proof", &file, "-o", &file, "--nodes", "1"]).exits(2).complains("--shrink");
}
