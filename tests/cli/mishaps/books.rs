//! Books that are locked by another process, or that may not be written.
#![cfg(target_os = "linux")]

use std::{
    fs::{self, File, Permissions},
    io::Write,
    os::unix::{fs::PermissionsExt, process::CommandExt},
    process::Command,
};

use rusqlite::Connection;
use rustix::process::{Pid, Signal, geteuid, kill_process};

use super::WIN;
use crate::run::{Run, Scratch, goren, next_line, start};

/// Only a search or a book knows that these are won.
const STORED: &str = "h8a1i8o1i9a15";
const OTHER: &str = "h8b1i8o1i9a15";
/// One keeps other writers out, and one readers too.
const LOCKS: [&str; 2] = ["BEGIN IMMEDIATE", "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE"];

fn new_book(scratch: &Scratch) -> String {
    // Such signs mean something to SQLite.
    let book = scratch.path("my 100%?#.book");
    goren(&["solve", STORED, "--book", &book]).exits(0);
    book
}

fn locked(book: &str, lock: &str) -> Connection {
    let other = Connection::open(book).unwrap();
    other.execute_batch(lock).unwrap();
    other
}

fn recall<'a>(moves: &'a str, book: &'a str) -> [&'a str; 6] {
    ["solve", moves, "--book", book, "--nodes=0", "--json"]
}

fn is_found(run: Run) -> bool {
    run.exits(0).json()[0]["book"] == "found"
}

fn set_mode(path: &str, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

/// Runs the program as a user whom permissions bind.
fn unprivileged(args: &[&str]) -> Run {
    const NOBODY: u32 = 65534;
    // That user may have no way to the program's folder, so it is handed the open file.
    let mut command = Command::new("/proc/self/fd/0");
    command.stdin(File::open(env!("CARGO_BIN_EXE_goren")).unwrap()).arg0("goren").args(args);
    if geteuid().is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }
    command.current_dir("/").output().unwrap().into()
}

#[test]
fn a_search_answers_and_ends_while_the_lock_is_still_held() {
    for lock in LOCKS {
        let scratch = Scratch::new();
        let book = new_book(&scratch);
        let _other = locked(&book, lock);
        let run = goren(&["solve", OTHER, "--book", &book, "--json", "--time=1"]);
        let answer = run.exits(2).complains("keeps the book locked").json().remove(0);
        assert!(answer["result"] == "win" && answer.get("book").is_none(), "{answer}");
    }
}

#[test]
fn what_was_proved_meanwhile_is_stored_once_the_lock_is_gone() {
    for lock in LOCKS {
        let scratch = Scratch::new();
        let book = new_book(&scratch);
        let other = locked(&book, lock);
        let mut child = start(&["solve", "--book", &book, "--json"]);
        for position in [format!(r#"{{"moves":"{OTHER}"}}"#), r#"{"size":5,"moves":[]}"#.into()] {
            writeln!(child.stdin.as_mut().unwrap(), "{position}").unwrap();
            assert!(!next_line(&mut child).contains("stored"));
        }
        drop(other);
        Run::from(child).exits(0);
        assert!(is_found(goren(&recall(OTHER, &book))));
        goren(&["book", &book, "--check"]).exits(0).says("Drawn: 1 position");
    }
}

#[test]
fn the_engine_moves_and_ctrl_c_holds_while_the_lock_is_held() {
    let scratch = Scratch::new();
    let book = new_book(&scratch);
    let _other = locked(&book, LOCKS[0]);

    let mut engine = start(&["engine", "--book", &book]);
    let script = "START 15\nBOARD\n7,7,1\n1,0,2\n8,7,1\n14,0,2\n8,8,1\n0,14,2\nDONE";
    writeln!(engine.stdin.as_mut().unwrap(), "{script}").unwrap();
    let is_move = |line: &str| line.starts_with(|first: char| first.is_ascii_digit());
    let lines = std::iter::repeat_with(|| next_line(&mut engine));
    assert!(lines.take_while(|line| !line.is_empty()).any(|line| is_move(&line)));
    Run::from(engine).complains("keeps the book locked");

    let mut child = start(&["solve", "--book", &book, "--json", "--time=0"]);
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "{{\"moves\":\"{OTHER}\"}}\n{{\"rule\":\"caro\",\"moves\":[]}}").unwrap();
    assert!(next_line(&mut child).contains(r#""result":"win""#));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    Run::from(child).complains("interrupted").complains("keeps the book locked");
}

#[test]
fn a_book_that_may_not_be_written_is_read_and_left_as_it_is() {
    for (file_mode, folder_mode) in [(0o444, 0o777), (0o666, 0o555), (0o444, 0o555)] {
        let scratch = Scratch::new();
        let (book, folder) = (new_book(&scratch), scratch.path(""));
        let proof = scratch.path("win.jsonl");
        goren(&["solve", WIN, "--proof", &proof]).exits(0);
        let before = (fs::read(&book).unwrap(), scratch.names());
        set_mode(&book, file_mode);
        set_mode(&folder, folder_mode);

        // A write-protected file binds root too.
        let users = [unprivileged, goren];
        for run in &users[..if file_mode == 0o444 { 2 } else { 1 }] {
            assert!(is_found(run(&recall(STORED, &book))));
            run(&["solve", OTHER, "--book", &book]).exits(0).complains("nothing is added");
            run(&["book", &book, "--check"]).exits(0).says("holds 1 proved position");
            run(&["book", &book, "--add", &proof]).exits(2).complains("read-only");
            assert_eq!((fs::read(&book).unwrap(), scratch.names()), before);
        }

        set_mode(&book, 0o666);
        set_mode(&folder, 0o777);
        unprivileged(&["solve", OTHER, "--book", &book]).exits(0).says("now in the book");
    }
}

#[test]
fn the_log_of_a_book_that_may_not_be_written_is_read_too() {
    for ends in [&["", "-wal"][..], &["", "-wal", "-shm"]] {
        for folder_mode in [0o555, 0o777] {
            let (scratch, copies) = (Scratch::new(), Scratch::new());
            let book = new_book(&scratch);
            let mut writer = start(&["solve", "--book", &book, "--json"]);
            writeln!(writer.stdin.as_mut().unwrap(), r#"{{"moves":"{OTHER}"}}"#).unwrap();
            assert!(next_line(&mut writer).contains("stored"));
            writer.kill().unwrap();
            writer.wait().unwrap();
            for end in ends {
                let bytes = fs::read(format!("{book}{end}")).unwrap();
                set_mode(&copies.file(&format!("copy.book{end}"), bytes), 0o444);
            }
            let names = copies.names();
            set_mode(&copies.path(""), folder_mode);
            assert!(is_found(unprivileged(&recall(OTHER, &copies.path("copy.book")))), "{ends:?}");
            assert_eq!(copies.names(), names);
            set_mode(&copies.path(""), 0o777);
        }
    }
}

#[test]
fn a_reader_that_takes_no_locks_sees_what_the_owner_writes_later() {
    let scratch = Scratch::new();
    let book = new_book(&scratch);
    set_mode(&book, 0o444);
    let mut reader = start(&["solve", "--book", &book, "--json", "--nodes=0"]);
    let mut knows = |moves| {
        writeln!(reader.stdin.as_mut().unwrap(), r#"{{"moves":"{moves}"}}"#).unwrap();
        next_line(&mut reader).contains("found")
    };
    assert!(knows(STORED) && !knows(OTHER));
    set_mode(&book, 0o644);
    goren(&["solve", OTHER, "--book", &book]).exits(0);
    assert!(knows(OTHER));
    Run::from(reader).exits(0);
}

#[test]
fn a_read_only_checkpoint_is_not_written_again() {
    let scratch = Scratch::new();
    let checkpoint = scratch.path("run.checkpoint");
    let solve = |nodes| goren(&["solve", "h8", "--checkpoint", &checkpoint, nodes]);
    solve("--nodes=20000").exits(0);
    let saved = fs::read(&checkpoint).unwrap();
    set_mode(&checkpoint, 0o444);
    solve("--nodes=40000").exits(2).complains("is read-only");
    assert_eq!((fs::read(&checkpoint).unwrap(), scratch.names().len()), (saved, 1));
}
