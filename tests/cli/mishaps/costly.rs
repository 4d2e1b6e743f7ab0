//! Small inputs that ask for much time or memory, each under a cap of 1 GB and 20 s.
#![cfg(target_os = "linux")]

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use goren_rules::{DrawNode, DrawProof, Move, Point, Position, Rule, Size, Symmetry};
use serde_json::{Value, json};

use crate::run::{Run, Scratch, start_after};

const START: &str = r#"{"format":"goren-proof","version":1,"winner":"black","position":
    {"rule":"freestyle","size":15,"black":["g8","h8","i8"],"white":["a1","a3","a5"]}"#;

fn capped(args: &[&str]) -> Run {
    start_after("ulimit -v 1048576 && ulimit -t 20", &[args, &["--threads=1"]].concat()).into()
}

fn fixture(name: &str) -> String {
    format!("tests/cli/fixtures/costly/{name}")
}

fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_small_file_that_unpacks_to_millions_of_nodes_is_refused() {
    let scratch = Scratch::new();
    let (book, output) = (scratch.path("my.book"), scratch.path("out.jsonl"));
    for name in ["joins5.gproof", "swaps26.gproof", "empty-nodes.jsonl.gz"] {
        let file = &fixture(name);
        capped(&["verify", file]).exits(2).complains("past the limit");
        capped(&["proof", file, "-o", &output]).exits(2).complains("past the limit");
        capped(&["book", &book, "--add", file]).exits(2).complains("past the limit");
    }
}

#[test]
fn json_may_ask_for_memory_in_proportion_to_its_file() {
    let scratch = Scratch::new();
    let with_nodes =
        |node: &str, count| format!(r#"{START},"nodes":[{{"move":"f8"}}{}]}}"#, node.repeat(count));
    let with_id = |count| {
        format!(r#"{START},"id":[0{}],"nodes":[{{"move":"f8"}}]}}"#, r#",{"":0}"#.repeat(count))
    };
    let full_nodes = with_nodes(r#",{"move":"a2"}"#, 400_000);
    for (bytes, limit) in [
        (with_nodes(",{}", 1_000_000).into_bytes(), "its nodes are empty"),
        (gzipped(&full_nodes), "must be unpacked first"),
        (gzipped(&with_nodes(" ", 20 << 20)), "must be unpacked first"),
        (with_id(200_000).into_bytes(), "the id is past the limit"),
    ] {
        capped(&["verify", &scratch.file("proof", bytes)]).exits(2).complains(limit);
    }
    for text in [full_nodes, with_id(100_000)] {
        capped(&["verify", "--json", &scratch.file("proof", text)]).exits(0);
    }
}

/// Each plan covers most of the largest board, and they are as many as a small file may have.
#[test]
fn the_dearest_plans_within_the_limits_get_their_verdict() {
    let scratch = Scratch::new();
    let size = Size::MAX;
    let points: Vec<Point> = size.points().collect();
    let pairs = points.as_chunks().0[1..].to_vec();
    let (free, taken) = (points[0], points[350]);
    let swap = |at: u32| match at % 2 {
        0 => DrawNode::Swap(at, taken, free),
        _ => DrawNode::Swap(at, free, taken),
    };
    let mirror = |at| DrawNode::Mirror(at, Symmetry::Rotate90);
    let file = |plan: &dyn Fn(u32) -> DrawNode, count: u32| {
        let first = DrawNode::Join(pairs.clone(), Vec::new());
        let nodes = [first].into_iter().chain((0..count).map(plan)).collect();
        let empty = Position::new(Rule::Freestyle, size);
        let mut bytes = Vec::new();
        let written =
            DrawProof::new(empty, [(Move::Pass, count); 2], nodes).write_gproof(&mut bytes);
        written.map(|()| scratch.file("draw.gproof", bytes))
    };
    for plan in [&swap as &dyn Fn(u32) -> DrawNode, &mirror] {
        capped(&["verify", &file(plan, 130_000).unwrap()]).exits(1).says("leaves the five");
        assert!(file(plan, 140_000).unwrap_err().to_string().contains("past the limit"));
    }
}

#[test]
fn a_win_against_too_many_spare_fours_is_found_and_its_check_refused_at_once() {
    let scratch = Scratch::new();
    for (fours, form) in [(13, "gproof"), (16, "gproof"), (16, "jsonl")] {
        let position = fixture(&format!("spare{fours}.json"));
        let proof = &scratch.path(&format!("{fours}.{form}"));
        let book = &scratch.path(&format!("{fours}-{form}.book"));
        // The second run compares the two files.
        for _ in 0..2 {
            let solved = capped(&["solve", &position, "--proof", proof, "--json"]).exits(0);
            assert_eq!(solved.json()[0]["plies"], 5 + 2 * fours);
        }
        let limit = &format!("{fours} spare fours, past the limit of 12");
        capped(&["verify", proof]).exits(2).complains(limit).complains("--no-limit");
        capped(&["book", book, "--add", proof]).exits(2).complains(limit);
        capped(&["solve", &position, "--book", book]).exits(0);
        capped(&["book", book, "--check"]).exits(2).complains(limit);
    }
}

/// The pairs look like spare fours, but Black has an open four, and so no line reaches them.
#[test]
fn the_limit_can_be_lifted() {
    let scratch = Scratch::new();
    let mut proof: Value = serde_json::from_str(&format!("{START}}}")).unwrap();
    let mut nodes = vec![json!({"move": "f8", "replies": {}})];
    for row in 1..=13 {
        for (reply, block) in [("n", "o"), ("o", "n")] {
            nodes[0]["replies"][format!("{reply}{row}")] = json!(nodes.len());
            nodes.push(json!({"move": format!("{block}{row}")}));
        }
    }
    proof["nodes"] = json!(nodes);
    let file = &scratch.file("proof.json", proof.to_string());
    capped(&["verify", file]).exits(2).complains("13 spare fours");
    capped(&["verify", file, "--no-limit"]).exits(0).says("within 3 plies");
    capped(&["proof", file, "-o", &scratch.path("a.gproof"), "--no-limit"]).exits(0);
}
