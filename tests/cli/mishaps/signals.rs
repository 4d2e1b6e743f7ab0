//! A signal costs no old file, and leaves no draft.

use std::{io::Write, os::unix::process::ExitStatusExt, process::Child, thread, time::Duration};

use rustix::process::{Pid, Signal, kill_process};

use super::{OLD_PROOFS, WIN, read};
use crate::{
    patience::eventually,
    run::{Run, Scratch, ending_signals, goren, next_line, start, start_after},
    streams::WON,
};

const HARD: &str = "{\"id\":\"hard\",\"rule\":\"caro\",\"size\":26,\"moves\":[\"a1\"]}\n";

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// Signals a program whose input stays open, and waits for its end.
fn interrupt(mut child: Child, signal: Signal) -> Run {
    let _open = child.stdin.take();
    send(&child, signal);
    child.into()
}

fn feed(child: &mut Child, text: &str) {
    child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
}

/// It has proved one position, and is searching another without end.
fn solving_into(path: &str) -> Child {
    let mut child = start(&["solve", "--json", "--time=0", "--threads=2", "--proof", path]);
    feed(&mut child, &format!("{WON}{HARD}"));
    assert!(next_line(&mut child).contains("\"result\":\"win\""));
    thread::sleep(Duration::from_millis(500));
    child
}

#[test]
fn solve_prints_what_is_known_and_keeps_the_proofs() {
    for signal in ending_signals() {
        let scratch = Scratch::new();
        let path = scratch.path("proofs.jsonl.gz");
        let run = interrupt(solving_into(&path), signal).exits(128 + signal.as_raw());
        assert_eq!(run.complains("interrupted").json()[0]["result"], "unknown");
        goren(&["verify", &path]).exits(0).says("(id won): the proof is valid");
        assert_eq!(scratch.names(), ["proofs.jsonl.gz"]);
    }
}

#[test]
fn the_proofs_of_an_interrupted_run_go_beside_the_old_ones() {
    let scratch = Scratch::new();
    let path = scratch.file("proofs.jsonl", OLD_PROOFS);
    interrupt(solving_into(&path), Signal::INT).exits(130).complains("proofs-partial.jsonl");
    assert_eq!(read(&path), OLD_PROOFS);
    goren(&["verify", &scratch.path("proofs-partial.jsonl")]).exits(0).says("(id won)");
}

#[test]
fn a_kill_keeps_the_old_proofs_and_the_next_run_clears_its_draft_but_no_live_one() {
    let scratch = Scratch::new();
    let path = scratch.file("proofs.jsonl", OLD_PROOFS);
    let running = solving_into(&path);
    interrupt(solving_into(&path), Signal::KILL);
    assert_eq!((read(&path), scratch.names().len()), (OLD_PROOFS.into(), 3));
    goren(&["solve", WIN, "--proof", &path, "--force"]).exits(0);
    assert_eq!(scratch.names().len(), 2);
    interrupt(running, Signal::INT).exits(130).complains("has the 1 proof");
}

#[test]
fn a_second_ctrl_c_ends_a_run_that_is_stuck_and_leaves_no_draft() {
    let (input, scratch) = (Scratch::new(), Scratch::new());
    let positions = input.file("positions.jsonl", WON.repeat(2000));
    // Nobody reads on, so the first Ctrl-C finds it waiting to print.
    let mut child = start(&["solve", &positions, "--proof", &scratch.path("proofs.jsonl")]);
    next_line(&mut child);
    thread::sleep(Duration::from_millis(500));
    assert!(eventually(|| {
        send(&child, Signal::INT);
        child.try_wait().unwrap().is_some()
    }));
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(scratch.names().iter().all(|name| !name.starts_with('.')));
}

#[test]
fn review_of_a_file_into_itself_keeps_the_games_that_it_has_not_reached() {
    for signal in ending_signals() {
        let (scratch, games) = (
            Scratch::new(),
            format!("(;AB[aa][ab][ac][ad][ae]PL[W]){}", "(;RU[Caro];B[aa])".repeat(3)),
        );
        let path = scratch.file("games.sgf", &games);
        let mut child = start(&["review", "--json", "--time=0", &path, "-o", &path, "--force"]);
        next_line(&mut child);
        interrupt(child, signal).exits(128 + signal.as_raw()).complains("left as it is");
        assert_eq!((read(&path), scratch.names()), (games, vec!["games.sgf".into()]));
    }
}

fn converting(setup: &str, scratch: &Scratch) -> Child {
    let mut child = start_after(setup, &["convert", "-o", &scratch.path("games.sgf")]);
    feed(&mut child, WON);
    assert!(eventually(|| scratch.names().len() == 1));
    child
}

#[test]
fn convert_leaves_nothing() {
    for signal in ending_signals() {
        let scratch = Scratch::new();
        let mut child = converting("true", &scratch);
        let _open = child.stdin.take();
        send(&child, signal);
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_eq!(scratch.names(), [""; 0]);
    }
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let scratch = Scratch::new();
    let child = converting("trap '' HUP", &scratch);
    send(&child, Signal::HUP);
    thread::sleep(Duration::from_millis(200));
    Run::from(child).exits(0);
    assert_eq!(scratch.names(), ["games.sgf"]);
}

#[test]
fn verify_says_that_it_did_not_finish() {
    let mut child = start(&["verify"]);
    feed(&mut child, OLD_PROOFS);
    assert!(next_line(&mut child).contains("valid"));
    interrupt(child, Signal::INT).exits(130).complains("interrupted");
}
