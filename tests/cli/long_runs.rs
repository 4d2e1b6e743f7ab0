//! `--checkpoint`, `--progress` and `bench`.

use std::{fs, thread, time::Duration};

use crate::run::{Scratch, goren, piped, start};

const QUIET_WIN: &str = "h8a1i9j10";

#[test]
fn a_run_killed_at_random_moments_resumes_to_a_valid_proof() {
    let scratch = Scratch::new();
    let (checkpoint, proof) = (scratch.path("run.checkpoint"), scratch.path("proof.jsonl.gz"));
    let command = ["solve", "h8a1", "--time", "0", "--checkpoint", &checkpoint, "--proof", &proof];
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..4 {
        let mut child = start(&command);
        thread::sleep(Duration::from_millis(random.u64(200..900)));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    goren(&command).exits(0).says("Black wins");
    goren(&["verify", &proof]).exits(0);
    // The last save holds the whole proof.
    goren(&[&command[..], &["--nodes", "2000"]].concat())
        .says("Black wins")
        .complains("going on from");
}

#[test]
fn a_checkpoint_that_does_not_fit_is_refused_and_left_alone() {
    let scratch = Scratch::new();
    let path = scratch.path("run.checkpoint");
    let solve = |moves| goren(&["solve", moves, "--nodes", "3000", "--checkpoint", &path]);
    solve(QUIET_WIN).exits(0);
    let saved = fs::read(&path).unwrap();
    assert_eq!(solve("h8h9").exits(2).complains("belongs to another position").out, "");
    assert_eq!(fs::read(&path).unwrap(), saved);

    fs::write(&path, &saved[..saved.len() - 9]).unwrap();
    solve(QUIET_WIN).exits(2).complains("damaged");
    fs::write(&path, "my notes").unwrap();
    solve(QUIET_WIN).exits(2).complains("not a goren checkpoint");
    assert_eq!(fs::read_to_string(&path).unwrap(), "my notes");
}

#[test]
fn a_checkpoint_holds_one_position() {
    let (scratch, position) = (Scratch::new(), "{\"moves\":[\"h8\"]}\n");
    let command = ["solve", "--nodes", "100", "--json", "--checkpoint", &scratch.path("c")];
    let answers = piped(&command, position.repeat(2)).exits(2).json();
    assert_eq!(answers[0]["result"], "unknown");
    assert!(answers[1]["error"].as_str().unwrap().contains("holds one position"));
}

#[test]
fn progress_tells_what_is_settled_and_where_the_work_goes() {
    let scratch = Scratch::new();
    let limits = ["--rule=renju", "--nodes=2000000", "--time=0", "--threads=1", "--progress=0.01"];
    let path = scratch.path("run.checkpoint");
    let solve = [&["solve", "h8i9h7", "--json", "--checkpoint", &path], &limits[..]].concat();
    let first = goren(&solve).exits(0).complains("progress: ").complains("At the start, ");
    assert_eq!(first.json().len(), 1);
    assert!(first.err.contains("%  Black") && !first.err.contains("over all"));
    assert!(!first.err.contains(['\r', '\x1b']));
    let second = goren(&solve).complains("over all 2 runs, ");
    let total = second.err.rsplit("runs, ").next().unwrap().split(' ').next().unwrap();
    assert!(total.replace(',', "").parse::<u64>().unwrap() > 2_000_000);

    goren(&[&["moves", "h8h9i9g7"], &limits[..]].concat())
        .complains("Settled, mirror images aside")
        .complains("with most of the work on");
    goren(&["solve", "h8", "--progress=0"]).exits(2).complains("above 0");
}

/// A change that is meant to leave the search as it is must leave this total too.
#[test]
fn the_node_total_of_bench_is_pinned() {
    let totals = &goren(&["bench", "--json"]).exits(0).json()[0];
    assert_eq!((totals["positions"].as_u64(), totals["nodes"].as_u64()), (Some(25), Some(281_328)));
}
