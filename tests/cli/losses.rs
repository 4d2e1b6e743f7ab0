//! What a conversion, a merge, a checkpoint or a book must not drop.

use std::fs;

use serde_json::json;

use crate::run::{Scratch, goren, next_line, piped, start};

pub fn case(name: &str) -> String {
    format!("tests/cli/fixtures/losses/{name}")
}

#[test]
fn an_audit_in_place_keeps_the_players_and_result_of_each_game() {
    let scratch = Scratch::new();
    let path = scratch.file("games.sgf", fs::read(case("two-games.sgf")).unwrap());
    for _ in 0..2 {
        goren(&["audit", &path, "--nodes=1000", "-o", &path, "--force"]).exits(0);
        let written = fs::read_to_string(&path).unwrap();
        assert!(written.contains("GN[first]DT[2020]PB[Ann]PW[Bob]RE[B+]"), "{written}");
        let second =
            "Title: second. Black: Cy. White: Di. Result: White won. Event: Cup. Date: 2021.";
        assert_eq!(written.matches(second).count(), 1, "{written}");
    }
}

#[test]
fn a_library_keeps_every_label_of_a_point() {
    let scratch = Scratch::new();
    let library = scratch.path("x.lib");
    let (one, other) = (case("label-a.sgf"), case("label-b.sgf"));
    goren(&["convert", &one, &other, &one, "-o", &library]).exits(0);
    goren(&["convert", &library, "--to=sgf"]).exits(0).says("LB[ii:sure win / refuted]");
}

#[test]
fn a_puzzle_keeps_its_task_and_its_books_answer() {
    let book = case("find-points-book.json");
    let sgf = goren(&["convert", &book, "--to=sgf"]).exits(0);
    let sgf = sgf.says("TASK[find-double-three]ANSWER[h8]").says("TASK[find-points]ANSWER[k8]");
    assert_eq!(sgf.err, "");
    let lines = piped(&["convert", "--to=jsonl"], &sgf.out).exits(0);
    let first = lines.json().remove(0);
    assert_eq!((&first["task"], &first["answer"]), (&json!("find-double-three"), &json!(["h8"])));
    piped(&["convert", "--to=sgf"], &lines.out).exits(0).says("TASK[find-points]ANSWER[k8]");
    goren(&["convert", &book, "--to=moves"])
        .complains("puzzle's task")
        .complains("puzzle's answer");
}

#[test]
fn a_checkpoint_is_not_cut_by_a_small_memory() {
    let scratch = Scratch::new();
    let path = scratch.path("checkpoint");
    let solve = |nodes: &str, memory: &str| {
        let limits = ["--time=0", "--threads=1", "--nodes", nodes, "--memory", memory];
        goren(&[&["solve", "h8i9", "--rule=renju", "--checkpoint", &path], &limits[..]].concat())
    };
    solve("150000", "256").exits(0);
    let saved = fs::read(&path).unwrap();
    let refused = solve("20000", "1").exits(2).complains("would be lost");
    assert!(fs::read(&path).unwrap() == saved);

    let advice = refused.err.trim_end().rsplit_once("give --memory ").unwrap().1;
    solve("100000", advice).exits(0);
    assert!(fs::metadata(&path).unwrap().len() >= saved.len() as u64);

    // The memory that it was written with always does, however full the table was.
    fs::remove_file(&path).unwrap();
    for _ in 0..3 {
        solve("60000", "1").exits(0);
    }
}

fn positions(book: &str) -> u64 {
    let report = goren(&["book", book, "--check", "--json"]).exits(0).json().remove(0);
    report["positions"].as_u64().unwrap()
}

/// Stores a win for each of `replies`, and is killed with them in its log.
fn kill_a_writer(book: &str, replies: &[&str]) {
    use std::io::Write;

    let mut child = start(&["solve", "--json", "--book", book]);
    for reply in replies {
        let line = json!({"moves": ["h8", reply, "i8", "o1", "i9", "a15"]});
        writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
        assert!(next_line(&mut child).contains(r#""book":"stored""#));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(fs::metadata(format!("{book}-wal")).unwrap().len() > 0);
}

#[test]
fn the_log_of_a_killed_writer_is_applied_to_its_own_book_and_to_no_other() {
    let scratch = Scratch::new();
    let released = fs::read(case("with-draw.book")).unwrap();
    let older = include_bytes!("../../crates/solver/tests/fixtures/book-1.book").to_vec();
    let recent = scratch.path("recent.book");
    kill_a_writer(&recent, &["b2", "b3", "b4"]);
    assert_eq!(positions(&recent), 3);
    let recent = fs::read(&recent).unwrap();

    // Each is copied over a book that was new, of an earlier release, or of this one.
    for (before, copied) in [(&vec![], &recent), (&older, &released), (&recent, &older)] {
        let scratch = Scratch::new();
        let wanted = positions(&scratch.file("copy.book", copied));
        let had = if before.is_empty() { 0 } else { positions(&scratch.file("had.book", before)) };
        let book = scratch.file("my.book", before);
        kill_a_writer(&book, &["a1", "a2"]);
        let moved = scratch.file("moved.book", fs::read(&book).unwrap());
        fs::write(&book, copied).unwrap();
        assert_eq!(positions(&book), wanted);
        assert!(fs::read(&book).unwrap() == *copied);

        fs::rename(scratch.path("my.book-wal-old"), scratch.path("moved.book-wal")).unwrap();
        assert_eq!(positions(&moved), had + 2);
    }
}

#[test]
fn a_lib_of_proofs_under_two_rules_and_a_psq_without_its_times_say_so() {
    let scratch = Scratch::new();
    let line = |rule| format!("{{\"rule\":\"{rule}\",\"moves\":\"h8a1i8a3j8a5\"}}\n");
    let positions = scratch.file("two.jsonl", line("renju") + &line("standard"));
    let run = goren(&["solve", &positions, "--proof", &scratch.path("two.lib")]).exits(0);
    run.complains("under standard is merged with one under renju");
    let timed = scratch.file("timed.psq", "Piskvorky 15x15, 11:11, 0\n8,8,120\n9,9,70\n-1\n");
    goren(&["convert", &timed, "--to", "psq"]).exits(0).complains("thinking times");
}
