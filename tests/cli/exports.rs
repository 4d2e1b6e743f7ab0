//! Books and proofs as libraries for players' tools, and a .db as a library.

use std::fs;

use goren_records::{Annotation, ReadOptions, Reader, Record};
use goren_rules::Game;
use goren_solver::{Options, Solver};

use crate::run::{Scratch, goren};

const WIN: &str = "h8a1i8o1i9a15";
const RAPFI: &str = "crates/records/tests/fixtures/rapfi.db";

fn book_of(scratch: &Scratch, questions: &[&[&str]]) -> String {
    let book = scratch.path("my.book");
    for question in questions {
        goren(&[&["solve", "--threads=1", "--book", &book], *question].concat()).exits(0);
    }
    book
}

fn records(path: &str) -> Vec<Record> {
    let reader = Reader::new(fs::File::open(path).unwrap(), &ReadOptions::default()).unwrap();
    reader.map(Result::unwrap).collect()
}

/// Each game of the tree that Black is said to win, with its plies.
fn claims(record: &Record) -> Vec<(Game, u32)> {
    let plies = |note: &Annotation| {
        let Annotation::Comment(text) = note else { return None };
        text.split_once("Value: Black wins ")?.1.split(' ').nth(1)?.parse().ok()
    };
    let claim =
        |node| Some((record.game_to(node).unwrap(), record.tree.notes(node).find_map(plies)?));
    record.tree.nodes().filter_map(claim).collect()
}

#[test]
fn every_exported_value_is_true() {
    let scratch = Scratch::new();
    let proof = scratch.path("win.gproof");
    let book = book_of(&scratch, &[&["f8a1g8o1h9a15h10o15", "--rule=renju", "--proof", &proof]]);
    let [sgf, db, proof_db] = ["a.sgf", "a.db", "b.db"].map(|name| scratch.path(name));
    for path in [&sgf, &db] {
        assert_eq!(goren(&["book", &book, "-o", path]).exits(0).says("Wrote 1 proof in").err, "");
    }
    assert_eq!(goren(&["proof", &proof, "-o", &proof_db]).exits(0).err, "");
    let mut solver = Solver::new();
    for path in [sgf, db, proof_db] {
        let claims = claims(&records(&path)[0]);
        assert!(claims.len() > 10, "{path}");
        for (game, plies) in claims.iter().step_by(claims.len() / 40 + 1) {
            let mut options = Options::default();
            options.depth = Some(*plies);
            let answer = solver.solve(game.position(), &options);
            let expected = if game.moves().len() % 2 == 0 { "win" } else { "loss" };
            assert_eq!(serde_json::to_value(answer.result).unwrap(), expected, "{game} in {plies}");
        }
    }
}

#[test]
fn an_export_is_a_sound_library_in_every_form() {
    let scratch = Scratch::new();
    let book = book_of(&scratch, &[&[WIN]]);
    for name in ["a.lib", "a.sgf", "a.db"] {
        let path = scratch.path(name);
        goren(&["book", &book, "--start", WIN, "-o", &path]).exits(0);
        goren(&["audit", &path, "--start", WIN]).exits(0).says("Sound: Black wins");
        let hinted = goren(&["solve", WIN, "--hints", &path]).exits(0).says("Black wins");
        assert_eq!(hinted.err, "");
    }
    let own_order = records(&scratch.path("a.lib"))[0].game().unwrap();
    assert!(own_order.to_string().contains("h8 a1 i8 o1 i9 a15"), "{own_order}");
}

#[test]
fn a_part_has_what_its_start_leads_to() {
    let scratch = Scratch::new();
    let book = book_of(&scratch, &[&[WIN], &["h8b2i8o1i9a15"], &["h8c3i8n2i9b14"]]);
    let out = scratch.path("part.sgf");
    let export = |start| goren(&["book", &book, "--start", start, "-o", &out, "--force", "--json"]);
    for (start, proofs) in [("", 3), ("h8", 3), ("h8n14", 2), ("h8m3", 1)] {
        assert_eq!(export(start).exits(0).json()[0]["exported"]["proofs"], proofs, "{start}");
    }
    assert!(records(&out)[0].game().unwrap().to_string().contains("h8 m3"));
    export("h8h9").exits(2).complains("has nothing of that line");
    export("h8h8").exits(2).complains("--start");
}

#[test]
fn what_a_form_cannot_hold_is_named() {
    let scratch = Scratch::new();
    let book = book_of(
        &scratch,
        &[&[WIN], &["h8passi8passi9a1"], &[WIN, "--rule=renju"], &[WIN, "--rule=caro"]],
    );
    goren(&["book", &book, "--add", "tests/cli/fixtures/losses/with-draw.book"]).exits(0);
    let export = |name, more: &[&str]| {
        goren(&[&["book", &book, "-o", &scratch.path(name)], more].concat()).exits(0)
    };
    assert_eq!(export("a.sgf", &[]).err, "");
    assert!(fs::read_to_string(scratch.path("a.sgf")).unwrap().contains("Value: draw."));
    export("a.db", &[]).complains("1 position of caro").complains("misreads a pass: 1 stored");
    export("a.lib", &[]).complains("1 position of renju on 15x15; give --rule renju");
    assert_eq!(export("b.lib", &["--rule=renju"]).says("Wrote 1 proof").err, "");
}

#[test]
fn an_export_replaces_nothing_unasked_and_never_the_book() {
    let scratch = Scratch::new();
    let book = scratch.path("book.db");
    fs::rename(book_of(&scratch, &[&[WIN]]), &book).unwrap();
    let theirs = scratch.file("rapfi.db", fs::read(RAPFI).unwrap());
    goren(&["book", &book, "-o", &theirs]).exits(2).complains("--force");
    goren(&["book", &book, "-o", &book, "--force"]).exits(2).complains("among the inputs");
    goren(&["book", &book, "-o", &scratch.path("a.psq")]).exits(2).complains(".lib, .sgf or .db");
    goren(&["solve", WIN, "--proof", &theirs]).exits(2).complains("--force");
    assert_eq!(fs::read(&theirs).unwrap(), fs::read(RAPFI).unwrap());
    assert_eq!(scratch.names(), ["book.db", "rapfi.db"]);

    let (proof, ours) = (scratch.path("win.gproof"), scratch.path("win.db"));
    goren(&["solve", WIN, "--proof", &proof]).exits(0);
    for _ in 0..2 {
        goren(&["proof", &proof, "-o", &ours]).exits(0).says("Wrote 1 proof");
    }
    goren(&["solve", "h8a1i8a3j8a5", "--proof", &ours]).exits(2).complains("win-new.db");
}

#[test]
fn a_value_in_a_database_proves_nothing() {
    let scratch = Scratch::new();
    let (lie, book) = (scratch.path("lie.db"), scratch.path("my.book"));
    let claim = "(;RU[Freestyle];B[hh];W[ii]C[Value: Black wins in 3 plies.];B[aa]C[Value: Black has won.])";
    goren(&["convert", claim, "-o", &lie]).exits(0);
    let answer = goren(&["solve", "h8i7", "--hints", &lie, "--nodes=20000", "--json"]).json();
    assert_eq!(answer[0]["result"], "unknown");
    goren(&["book", &book, "--add", &lie]).exits(2).complains("not a proof");
    goren(&["audit", RAPFI]).exits(2).complains("for a .db name the rule and size");
}
