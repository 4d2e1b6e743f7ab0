//! `goren play`.

mod opponent;
#[cfg(unix)]
mod terminal;

use serde_json::{Value, json};

use crate::run::{Scratch, goren, piped};

const FIVE: &str = "h8 a1 i8 a2 j8 a3 k8 a4 l8\n";
const DOUBLE_THREE: &str = "f8 a1 g8 a3 h9 a5 h10 a7 h8\n";

fn saved_moves(path: &str) -> Value {
    goren(&["judge", "--json", path]).exits(0).json()[0]["moves"].clone()
}

#[test]
fn the_referee_ends_the_game_at_a_five() {
    piped(&["play"], FIVE).exits(0).says("Black wins on move 9 (l8)");
    piped(&["play"], format!("{FIVE}a5\n")).exits(2).complains("line 2: the game is over");
}

#[test]
fn a_blind_game_goes_on_and_the_first_five_decides() {
    let run = piped(&["play", "--blind"], format!("{FIVE}a5\nb9\nstop\nz99\n")).exits(0);
    assert_eq!(run.err, "");
    let run = run.says("Black wins on move 9 (l8)").says("five first, with their 5th stone");
    run.says("2 more moves");
}

#[test]
fn a_pass_is_not_a_stone() {
    let moves = "o1 pass o3 a1 o5 a2 o7 a3 o9 a4 o11 a5";
    piped(&["play", "--blind"], moves).exits(0).says("White made five first, with their 5th stone");
}

#[test]
fn a_foul_is_refused_in_sight_and_loses_blind() {
    let run = piped(&["play", "--rule", "renju"], DOUBLE_THREE).exits(2);
    run.complains("h8 is forbidden (double-three)").says("Unfinished after 8 moves");
    let run = piped(&["play", "--rule", "renju", "--blind"], DOUBLE_THREE).exits(0);
    run.says("White wins on move 9 (h8)");
}

#[test]
fn a_bad_line_is_named_and_costs_no_other() {
    let run = piped(&["play", "--blind"], "h8\nh8\nz9\nwhat\x1b\ni9\n").exits(2);
    assert!(!run.err.contains('\x1b'));
    let run = run.complains("line 2: h8 is taken; White plays again").says("Moves: h8 i9\n");
    run.complains("line 3: z9 is off the 15x15 board").complains("line 4: \"what");
}

#[test]
fn moves_are_read_as_people_type_them() {
    let utf16 = "\u{feff}h8\r\ni9\r\nj8".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = ["\u{feff}H8\r\n\r\nI9, J8\r\n", "1. h8 i9 2.j8", "h8i9j8", "ｈ８，i9　j8"];
    for input in texts.map(Vec::from).into_iter().chain([utf16]) {
        piped(&["play"], input).exits(0).says("Moves: h8 i9 j8\n");
    }
}

#[test]
fn undo_and_redo_reach_the_saved_game() {
    let scratch = Scratch::new();
    let path = scratch.path("game.sgf");
    piped(&["play", "-o", &path], "h8 i9 j8 undo undo redo k8\n").exits(0).complains("saved in");
    assert_eq!(saved_moves(&path), json!(["h8", "i9", "k8"]));
}

#[test]
fn saving_replaces_no_file_unasked() {
    let scratch = Scratch::new();
    let (old, new) = (scratch.file("old.sgf", "(;B[aa])"), scratch.path("new game.sgf"));
    piped(&["play", "-o", &old], "h8").exits(2).complains("--force");
    piped(&["play"], format!("h8\nsave {old}\nsave {new}\ni9")).exits(2).complains("exists");
    assert_eq!((saved_moves(&old), saved_moves(&new)), (json!(["a15"]), json!(["h8", "i9"])));
}

#[test]
fn a_game_saved_by_the_first_release_goes_on() {
    let saved = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/fixtures/saved-game.sgf");
    let run = piped(&["play", saved], "h8\ni9\n").exits(2).complains("h8 is forbidden");
    run.says("Moves: f8 a1 g8 pass h9 a5 h10 a7 i9\n");
}

#[test]
fn going_on_with_a_game_keeps_its_names_comments_and_variations() {
    let scratch = Scratch::new();
    let game = "(;PB[Ann];B[hh]C[first](;W[ig]C[second];B[jh]C[third])(;W[aa]C[aside]))";
    for (typed, moves) in [
        ("k8", json!(["h8", "i9", "j8", "k8"])),
        ("undo", json!(["h8", "i9"])),
        ("undo undo b2", json!(["h8", "b2"])),
    ] {
        let path = scratch.file("game.sgf", game);
        piped(&["play", &path, "-o", &path, "--force"], typed).exits(0);
        assert_eq!(saved_moves(&path), moves);
        let saved = std::fs::read_to_string(&path).unwrap();
        for kept in ["PB[Ann]", "C[first]", "C[second]", "C[third]", "C[aside]"] {
            assert!(saved.contains(kept), "{saved}");
        }
    }
}
