//! `goren audit` and `goren moves`, and proofs that go back into a library.

use std::fs;

use serde_json::json;

use crate::run::{Scratch, goren};

const LIBRARY: &str = "examples/library.sgf";

#[test]
fn a_library_is_audited_mended_and_proved() {
    let scratch = Scratch::new();
    let (mended, proof) = (scratch.path("mended.lib"), scratch.path("whole.gproof"));
    goren(&["audit", LIBRARY])
        .exits(0)
        .says("Sound once mended: Black wins")
        .says("A hole, mended")
        .says("In a side line");
    let report = goren(&["audit", LIBRARY, "--json", "-o", &mended, "--proof", &proof])
        .exits(0)
        .json()
        .remove(0);
    assert_eq!((&report["winner"], &report["sound"]), (&json!("black"), &json!(true)));
    let kinds: Vec<_> = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| (it["kind"].as_str().unwrap(), it["hole"] == true))
        .collect();
    assert_eq!(kinds, [("losing", true), ("losing", false), ("illegal", false)]);
    goren(&["verify", &proof]).exits(0);

    goren(&["audit", LIBRARY, "-o", &mended]).exits(2).complains("--force");
    let once = fs::read(&mended).unwrap();
    goren(&["audit", &mended, "--rule", "renju", "-o", &mended, "--force"])
        .exits(0)
        .says("Sound: Black wins");
    assert_eq!(fs::read(&mended).unwrap(), once);
    goren(&["convert", &mended, "--to", "sgf"]).says("The main line.").says("goren: ");
}

#[test]
fn a_start_or_an_output_that_will_not_do_is_refused() {
    goren(&["audit", LIBRARY, "--start", "a1a2"]).exits(2).complains("does not have the position");
    goren(&["audit", LIBRARY, "--start", "h8h8"]).exits(2).complains("move 2 of the start");
    goren(&["audit", LIBRARY, "-o", "out.psq"]).exits(2).complains(".lib or .sgf");
    goren(&["audit", LIBRARY, "examples/puzzle.txt"]).exits(2).complains("take it on its own");
    goren(&["solve", "a1", "--hints", LIBRARY, "--nodes", "10"])
        .exits(0)
        .complains("does not have this position");
}

#[test]
fn a_library_keeps_its_bytes_where_nothing_is_added() {
    let scratch = Scratch::new();
    // A marked move, a GBK comment without a title, one with a title, and a label.
    let nodes = b"\x78\x10\x68\x08\x08\xbb\xa8\xd4\xc2\r\nx\0\0\x69\xc9\0\x01t\x08b\0a\0\x77\x40";
    let bytes = [&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10], nodes].concat();
    let (library, copy) = (scratch.file("my.lib", &bytes), scratch.path("copy.lib"));
    goren(&["convert", &library, "--encoding", "gbk", "-o", &copy]).exits(0);
    assert_eq!(fs::read(&copy).unwrap(), bytes);
}

#[test]
fn a_proof_tree_begins_with_the_games_own_moves_and_replaces_only_proofs() {
    let scratch = Scratch::new();
    for name in ["gap.lib", "gap.sgf"] {
        let gap = scratch.path(name);
        for _ in 0..2 {
            goren(&["solve", "i9o1i8a1h8a15", "--proof", &gap]).exits(0);
        }
        let game = goren(&["judge", &gap, "--json"]).json().remove(0);
        assert_eq!(game["moves"].as_array().unwrap()[..6], ["i9", "o1", "i8", "a1", "h8", "a15"]);
        assert_eq!(game["result"], "black");
        goren(&["audit", &gap]).exits(0).says("No findings.");
    }
    let merged = scratch.path("merged.lib");
    goren(&["convert", &scratch.path("gap.lib"), "i9o1i8a1h8a15b2", "-o", &merged]).exits(0);
    goren(&["solve", "i9o1i8a1h8a15", "--proof", &merged])
        .exits(2)
        .complains("something other than proofs");
}

#[test]
fn moves_draws_each_result_and_takes_only_legal_points() {
    goren(&["moves", "h8a1i8a3j8", "--depth", "4"])
        .exits(0)
        .says("218 losing, 2 neither")
        .says("g8, k8")
        .says("^ loses");
    let table = goren(&["moves", "h8a1i8a3j8a5", "--only", "k8,g8", "--wins", "1", "--json"])
        .json()
        .remove(0);
    assert_eq!(
        table["moves"][0],
        json!({"move": "g8", "makes": "four", "result": "win", "plies": 3, "shortest": true})
    );
    assert_eq!((&table["wins"], &table["moves"][1]["result"]), (&json!(["g8"]), &json!("unknown")));
    goren(&["moves", "h8", "--only", "h8"]).exits(2).complains("cannot be played");
    goren(&["moves", "h8a1i8a2j8a3k8a4l8"]).exits(0).says("The game is over.");
}

#[test]
fn a_proof_keeps_the_moves_that_led_to_it_through_every_form() {
    let scratch = Scratch::new();
    let [compact, json, tree] = ["a.gproof", "a.jsonl", "a.lib"].map(|name| scratch.path(name));
    for command in [
        &["audit", LIBRARY][..],
        &["audit", LIBRARY, "--start", "j8c2i9b2h8n14i8"],
        &["solve", "h8b2i8c2i9n14j8", "--rule=renju"],
    ] {
        goren(&[command, &["--proof", &compact, "--force"]].concat()).exits(0);
        goren(&["proof", &compact, "-o", &json, "--force", "--shrink=0.01"]).exits(0);
        assert_eq!(goren(&["proof", &json, "-o", &tree, "--force"]).exits(0).err, "");
        let merged = goren(&["convert", LIBRARY, &tree, "--force", "-o", &tree]).exits(0);
        let sgf = goren(&["convert", &tree, "--to=sgf"]).out;
        assert!(sgf.contains("]\n;B[hh];W[bn];B[ih];W[cn];B[ig];W[nb];B[jh]C["), "{sgf}{merged:?}");
    }
}

#[test]
fn moves_that_do_not_lead_to_a_proof_are_not_put_before_it() {
    let scratch = Scratch::new();
    let (json, tree) = (scratch.path("a.jsonl"), scratch.path("a.sgf"));
    goren(&["solve", "h8a1i8a3j8a5k8", "--proof", &json]).exits(0);
    let proof = fs::read_to_string(&json).unwrap();
    for false_end in
        [r#""a5","z26"]"#, r#""a5","k8","pass","pass"]"#, r#""pass","k8","a5","pass"]"#]
    {
        fs::write(&json, proof.replace(r#""a5","k8"]"#, false_end)).unwrap();
        goren(&["proof", &json, "-o", &tree, "--force"]).exits(0);
        assert!(fs::read_to_string(&tree).unwrap().contains("AB[hh][ih][jh][kh]"), "{false_end}");
    }
}

/// The holes of an audit with a book and so few nodes that some defences are hard.
fn holes(library: &str, start: &str, nodes: &str, flags: &[&str]) -> Vec<String> {
    let limits = ["--threads=1", "--memory=32", "--time=0", "--nodes", nodes];
    let command = ["audit", library, "--json", "--winner=black", "--start", start];
    let report = goren(&[&command, &limits[..], flags].concat()).exits(0).json().remove(0);
    let findings = report["findings"].as_array().unwrap().iter();
    let mut holes: Vec<_> =
        findings.filter(|it| it["hole"] == true).map(|it| it["line"].to_string()).collect();
    holes.sort();
    holes
}

#[test]
fn a_second_audit_with_the_book_finds_no_new_hole_and_the_mended_library_none() {
    let scratch = Scratch::new();
    let (book, mended) = (scratch.path("a.book"), scratch.path("mended.sgf"));
    let library = scratch.file("a.sgf", "(;RU[renju];B[hh];W[bn];B[ih];W[nn];B[ig];W[gi])");
    let audit = |library: &str| {
        holes(library, "h8b2i8n2i9", "800", &["--book", &book, "--force", "-o", &mended])
    };
    let first = audit(&library);
    assert!(!first.is_empty());
    for _ in 0..2 {
        assert_eq!(audit(&library), first);
    }
    assert_eq!(audit(&mended), [""; 0]);
}

#[test]
fn games_that_share_a_move_each_keep_their_comment_and_label_once() {
    let scratch = Scratch::new();
    let game = |number| format!("(;B[hh]C[note {number}]LB[aa:{number}];W[ig])\n");
    let games = scratch.file("games.sgf", (0..20_000).chain(0..9).map(game).collect::<String>());
    let merged = scratch.path("merged.sgf");
    goren(&["audit", &games, "--nodes=1", "-o", &merged]).exits(0);
    let merged = fs::read_to_string(merged).unwrap();
    assert_eq!((merged.matches("note ").count(), merged.matches("[aa:").count()), (20_000, 20_000));
    assert!(merged.contains("C[note 0\nnote 1\n"));
}
