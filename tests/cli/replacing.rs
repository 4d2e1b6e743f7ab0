//! Every way of writing a file, against every kind of file that could be there.

use std::{
    fs::{self, Permissions},
    os::unix::fs::{PermissionsExt, symlink},
};

use crate::{
    losses::case,
    run::{Run, Scratch, goren, piped},
    verify::{COMPACT, PROOFS, gzip},
};

/// Black wins in three plies.
const WIN: &str = "h8a1i8a3j8a5";
const TARGET: &str = "TARGET";

#[derive(Clone, Copy, PartialEq)]
enum Writes {
    /// It replaces no file without `--force`.
    Games,
    Proofs,
    /// It goes on from its own file, and has no `--force`.
    Checkpoint,
    /// The same, and it takes an empty file for a new one.
    Book,
}

struct Way {
    writes: Writes,
    name: &'static str,
    words: &'static [&'static str],
    input: &'static str,
}

const fn way(writes: Writes, name: &'static str, words: &'static [&'static str]) -> Way {
    Way { writes, name, words, input: "" }
}

const SOLVE: &[&str] = &["solve", WIN, "--threads=1", "--proof", TARGET];
const ONE_PROOF: &str = r#"{"format":"goren-proof","version":1,"winner":"black","nodes":[{"move":"f8"}],
    "position":{"rule":"renju","size":15,"black":["g8","h8","i8"],"white":["a1","a3","a5"]}}"#;
const WAYS: &[Way] = &[
    way(Writes::Proofs, "out.jsonl", SOLVE),
    way(Writes::Proofs, "out.jsonl.gz", SOLVE),
    way(Writes::Proofs, "out.gproof", SOLVE),
    way(Writes::Proofs, "out.sgf", SOLVE),
    way(Writes::Proofs, "out.lib", SOLVE),
    way(
        Writes::Proofs,
        "out.jsonl",
        &["solve", "c3", "--size=5", "--prove-draws", "--proof", TARGET],
    ),
    way(Writes::Proofs, "out.gproof", &["audit", WIN, "--winner=black", "--proof", TARGET]),
    Way { input: ONE_PROOF, ..way(Writes::Proofs, "out.gproof", &["proof", "-", "-o", TARGET]) },
    way(Writes::Games, "out.sgf", &["convert", WIN, "-o", TARGET]),
    way(Writes::Games, "out.sgf", &["review", WIN, "--depth=1", "-o", TARGET]),
    way(Writes::Games, "out.sgf", &["audit", WIN, "--winner=black", "-o", TARGET]),
    way(Writes::Games, "out.html", &["puzzle", "sheet", WIN, "-o", TARGET]),
    Way { input: "h8 i9", ..way(Writes::Games, "out.sgf", &["play", "-o", TARGET]) },
    way(Writes::Checkpoint, "out", &["solve", "h8", "--nodes=500", "--checkpoint", TARGET]),
    way(Writes::Book, "out", &["solve", "h8a1i8o1i9a15", "--book", TARGET]),
];

impl Way {
    fn run(&self, target: &str, force: bool) -> Run {
        let named = self.words.iter().map(|&word| if word == TARGET { target } else { word });
        piped(&Vec::from_iter(named.chain(force.then_some("--force"))), self.input)
    }

    fn has_force(&self) -> bool {
        matches!(self.writes, Writes::Games | Writes::Proofs)
    }

    /// What it writes where there is no file.
    fn own_output(&self) -> Vec<u8> {
        let scratch = Scratch::new();
        self.run(&scratch.path(self.name), false).exits(0);
        fs::read(scratch.path(self.name)).unwrap()
    }

    #[track_caller]
    fn assert_keeps(&self, kind: &str, content: &[u8]) {
        let scratch = Scratch::new();
        let path = scratch.file(self.name, content);
        let run = self.run(&path, false);
        let context = format!("{:?} onto {kind}: {run:?}", self.words);
        assert_eq!(run.status, Some(2), "{context}");
        assert!(fs::read(&path).unwrap() == content, "{context}");
        assert!(scratch.names().iter().all(|name| !name.starts_with('.')), "{context}");
        if self.has_force() {
            assert!(run.err.contains("--force"), "{context}");
            self.run(&path, true).exits(0);
            assert!(fs::read(&path).unwrap() != content, "{context}");
        }
    }
}

fn tar(content: &str) -> Vec<u8> {
    let mut header = [0; 512];
    header[..12].copy_from_slice(b"proofs.jsonl");
    header[257..262].copy_from_slice(b"ustar");
    [&header, content.as_bytes(), &[0; 1024]].concat()
}

/// Files that hold something which none of the ways writes.
fn files_of_value() -> Vec<(&'static str, Vec<u8>)> {
    let own = String::from_utf8(WAYS[0].own_output()).unwrap();
    let own_tree = String::from_utf8(WAYS[3].own_output()).unwrap();
    let read = |name| fs::read(case(name)).unwrap();
    vec![
        ("a letter", "Dear Ann, the format is called goren-proof.\n".into()),
        ("text after much space", (" ".repeat(70_000) + "my notes").into()),
        ("bytes", (0..=255).collect()),
        ("an archive of proofs", tar(&own)),
        ("a packed archive of proofs", gzip(&tar(&own))),
        ("the proof and a note", format!("{own}Checked by Ann.\n").into()),
        ("the proof with a note in it", own.replacen('{', r#"{"by":"Ann","#, 1).into()),
        ("the proof with a note on a node", own.replace(r#"{"move"#, r#"{"by":1,"move"#).into()),
        ("the proof with an id", own.replacen(r#""winner"#, r#""id":"mine","winner"#, 1).into()),
        ("the proof and others", format!("{own}{PROOFS}").into()),
        ("a proof that is cut off", own.as_bytes()[..own.len() / 2].into()),
        ("other proofs", PROOFS.into()),
        ("other compact proofs", COMPACT.into()),
        ("compact proofs and a note", [COMPACT, b"mine"].concat()),
        ("the tree with a comment", own_tree.replacen(";B[hh]", ";B[hh]C[Mine.]", 1).into()),
        ("the tree with a mark", own_tree.replacen(";B[hh]", ";B[hh]TR[hh]", 1).into()),
        ("the tree with a name", own_tree.replacen("SZ[15]", "SZ[15]PB[Ann]", 1).into()),
        ("another tree", own_tree.replacen(";W[ao]", ";W[oo]", 1).into()),
        ("an annotated tree", read("annotated-proof-tree.sgf")),
        ("games", read("two-games.sgf")),
        ("an undecodable game", read("undecodable.sgf")),
        ("a library", include_bytes!("../../crates/records/tests/fixtures/library.lib").into()),
        ("a book", read("with-draw.book")),
        (
            "a checkpoint",
            include_bytes!("../../crates/solver/tests/fixtures/checkpoint-2.bin").into(),
        ),
    ]
}

#[test]
fn nothing_of_value_is_replaced_without_force() {
    for (kind, content) in files_of_value() {
        // A book is added to.
        let ways = WAYS.iter().filter(|way| (way.writes, kind) != (Writes::Book, "a book"));
        ways.for_each(|way| way.assert_keeps(kind, &content));
    }
}

#[test]
fn a_run_may_be_repeated_unless_it_writes_games() {
    for way in WAYS {
        let own = way.own_output();
        if way.writes == Writes::Games {
            let scratch = Scratch::new();
            way.run(&scratch.file(way.name, own), false).exits(2).complains("exists");
        } else {
            let scratch = Scratch::new();
            way.run(&scratch.file(way.name, own), false).exits(0);
            assert_eq!(scratch.names(), [way.name]);
        }
    }
}

#[test]
fn an_empty_file_gives_way_to_proofs_and_a_book() {
    for way in WAYS {
        let scratch = Scratch::new();
        let path = scratch.file(way.name, "");
        let gives_way = matches!(way.writes, Writes::Proofs | Writes::Book);
        way.run(&path, false).exits(if gives_way { 0 } else { 2 });
        assert_eq!(fs::metadata(&path).unwrap().len() > 0, gives_way, "{:?}", way.words);
    }
}

#[test]
fn a_read_only_file_needs_force_though_nothing_would_be_lost() {
    for way in WAYS.iter().filter(|way| way.has_force()) {
        let scratch = Scratch::new();
        let path = scratch.file(way.name, way.own_output());
        fs::set_permissions(&path, Permissions::from_mode(0o444)).unwrap();
        way.run(&path, false).exits(2).complains("--force");
        way.run(&path, true).exits(0);
    }
}

#[test]
fn a_link_is_judged_by_what_it_leads_to_and_a_folder_is_never_replaced() {
    for way in WAYS {
        let scratch = Scratch::new();
        let notes = scratch.file("notes", "goren-proof");
        symlink(&notes, scratch.path(way.name)).unwrap();
        way.run(&scratch.path(way.name), false).exits(2);
        assert_eq!(fs::read(&notes).unwrap(), b"goren-proof");

        let scratch = Scratch::new();
        fs::create_dir(scratch.path(way.name)).unwrap();
        way.run(&scratch.path(way.name), way.has_force()).exits(2);
    }
}

#[test]
fn no_output_takes_a_name_that_a_book_uses() {
    let scratch = Scratch::new();
    let book = scratch.path("w.book");
    for end in ["-wal", "-shm", "-journal"] {
        let name = format!("{book}{end}");
        for output in [&["--proof", &name, "--force"][..], &["--checkpoint", &name]] {
            goren(&[&["solve", WIN, "--book", &book], output].concat())
                .exits(2)
                .complains("a name that the book beside it uses");
        }
        goren(&["convert", WIN, "--to=sgf", "-o", &name, "--force"]).exits(2);
    }
    assert_eq!(scratch.names(), ["w.book"]);
}

#[test]
fn proofs_that_would_cost_others_go_beside_them() {
    let scratch = Scratch::new();
    let path = scratch.file("proofs.jsonl", PROOFS);
    let run = goren(&["solve", WIN, "--proof", &path]).exits(2).says("Black wins");
    run.complains("would lose its proof 1").complains("proofs-new.jsonl has the 1 proof");
    goren(&["verify", &scratch.path("proofs-new.jsonl"), "--position", WIN]).exits(0);
}

#[test]
fn a_proof_gives_way_to_a_shorter_one_or_to_more_but_not_to_a_longer_one() {
    let proof = |nodes: &str| {
        format!(
            r#"{{"format":"goren-proof","version":1,"winner":"black","nodes":{nodes},"position":{{"rule":"freestyle",
            "size":15,"to_move":"black","black":["g8","h8","i8","a2","a3","a4"],"white":["a1"]}}}}"#
        )
    };
    let short = proof(r#"[{"move":"f8"}]"#);
    let long = proof(r#"[{"move":"a5","replies":{"a6":1}},{"move":"f8"}]"#);
    let scratch = Scratch::new();
    let path = scratch.file("proofs.gproof", &long);
    let write = |proofs: &str| piped(&["proof", "-", "-o", &path], proofs);
    write(&short).exits(0).says("Wrote 1 proof");
    write(&long).exits(0).complains("has a shorter proof already");
    write(&format!("{long}\n{PROOFS}")).exits(2).complains("would lose its proof 1");
    goren(&["verify", &path]).exits(0).says("within 3 plies");
    write(&format!("{PROOFS}{short}")).exits(0).says("Wrote 4 proofs");
}
