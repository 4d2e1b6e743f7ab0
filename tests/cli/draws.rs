//! Certificates of draws, from `solve` to `verify`, `proof` and a book.

use std::fs;

use crate::run::{Scratch, goren};

const DRAWN: [&str; 4] = ["solve", "c3b2", "--size", "6"];

#[test]
fn a_draw_is_proved_on_request_and_goes_through_both_forms_into_a_book() {
    let scratch = Scratch::new();
    let [json, compact, book] = ["a.jsonl", "a.gproof", "a.book"].map(|name| scratch.path(name));
    goren(&[&DRAWN[..], &["--proof", &json]].concat()).says("Drawn.");
    goren(&["verify", &json]).exits(2);
    goren(&[&DRAWN[..], &["--proof", &json, "--prove-draws"]].concat()).exits(0);
    goren(&["proof", &json, "-o", &compact]).says("a draw");
    goren(&["verify", &compact]).says("neither side can force a win");
    goren(&["verify", &json, "--json"])
        .says(r#""valid":true,"plies":null,"claim":"draw","winner":null"#);
    goren(&["book", &book, "--add", &compact, "--check"]).says("Drawn: 1 position.");
    goren(&[&DRAWN[..], &["--book", &book, "--nodes", "0"]].concat())
        .says("The book has it already.");

    fs::write(
        &json,
        fs::read_to_string(&json).unwrap().replacen(r#"["b2"]"#, "[]", 1).replacen(
            r#"["c3"]"#,
            r#"["c3","c4","d3","d4"]"#,
            1,
        ),
    )
    .unwrap();
    goren(&["verify", &json]).exits(1);
    goren(&["proof", &compact, "-o", &scratch.path("a.sgf")]).exits(2);
    goren(&[&DRAWN[..], &["--proof", &compact, "--prove-draws", "--mode", "vct"]].concat())
        .exits(2);
}

#[test]
fn certificates_of_version_1_hold() {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/rules/tests/fixtures/draw-v1");
    for ending in [".jsonl", ".gproof", "-bytes.gproof"] {
        goren(&["verify", &format!("{fixtures}{ending}")]).exits(0);
    }
}
