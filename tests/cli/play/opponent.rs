//! Playing against goren.

use std::fs;

use goren_rules::Procedure;
use serde_json::json;

use super::saved_moves;
use crate::run::{Run, Scratch, goren, piped};

fn moves(run: &Run) -> Vec<&str> {
    let line = run.out.lines().find_map(|line| line.strip_prefix("Moves: "));
    line.map_or(Vec::new(), |line| line.split(' ').collect())
}

#[test]
fn goren_answers_each_move_and_opens_if_the_user_is_white() {
    let run = piped(&["play", "--against", "3", "--seed", "1"], "a1 o15\n").exits(0);
    let played = moves(&run);
    assert_eq!((played.len(), played[0], played[2]), (4, "a1", "o15"));
    assert!(run.out.starts_with(&format!("goren plays {}.\n", played[1])), "{}", run.out);
    let run = piped(&["play", "--against", "3", "--as", "white"], "").exits(0);
    run.says("Moves: h8\n").says("You played White, against goren at level 3.");
}

#[test]
fn games_differ_unless_a_seed_is_given_and_a_hint_changes_nothing() {
    let play = |flags: &[&str], typed| {
        let run = piped(&[&["play", "--against", "2", "--nodes", "500"], flags].concat(), typed);
        moves(&run).join(" ")
    };
    let typed = "a1 a15 o1 o15 a8";
    assert_eq!(play(&["--seed", "7"], typed), play(&["--seed", "7"], "hint a1 a15 hint o1 o15 a8"));
    assert_ne!([(); 3].map(|()| play(&[], typed)), [(); 3].map(|()| play(&[], typed)));
}

#[test]
fn undo_takes_back_the_reply_too_and_redo_brings_it_back() {
    let flags = ["play", "--against", "5", "--seed", "3"];
    let whole = piped(&flags, "a1 o15");
    assert_eq!(moves(&piped(&flags, "a1 o15 undo")), moves(&whole)[..2]);
    assert_eq!(moves(&piped(&flags, "a1 o15 undo undo redo redo")), moves(&whole));
    let run = piped(&["play", "--against", "5", "--as", "white"], "undo").exits(2);
    run.complains("no move to take back").says("Moves: h8\n");
}

#[test]
fn a_resignation_is_saved_and_can_be_taken_back_later() {
    let scratch = Scratch::new();
    let path = scratch.path("game.sgf");
    piped(&["play", "-o", &path], "h8 i9 resign").exits(0).says("Black resigned after 2 moves");
    piped(&["play", &path], "").says("Black resigned");
    piped(&["play", &path, "-o", &path, "--force"], "undo").exits(0).says("Moves: h8 i9\n");
    assert!(!fs::read_to_string(&path).unwrap().contains("RE["));
}

#[test]
fn two_blind_players_get_no_hint_whether_or_not_the_game_is_decided() {
    let refusal = |typed| piped(&["play", "--blind"], typed).exits(2).err;
    assert_eq!(refusal("h8 hint"), refusal("h8 a1 i8 a2 j8 a3 k8 a4 l8 hint"));
}

#[test]
fn a_hint_tells_a_proof_from_an_estimate() {
    piped(&["play", "g8a1h8a3i8a5"], "hint").exits(0).says("is proved to win, within 3 plies.");
    let run = piped(&["play", "c3d4c5", "--nodes", "3000"], "hint").exits(0);
    run.says("seems best, with an estimated score of").says("Moves: c3 d4 c5\n");
}

#[test]
fn a_blind_game_against_goren_ends_at_its_five() {
    let flags = ["play", "g8a1h8a3i8a5j8", "--against", "1", "--blind"];
    let run = piped(&flags, "o15\no13\n").exits(2).complains("line 2: the game is over");
    run.says("Black wins on move 9");
}

#[test]
fn a_game_stopped_at_any_step_of_any_procedure_goes_on_against_the_same_opponent() {
    let scratch = Scratch::new();
    for procedure in Procedure::ALL.iter().map(|procedure| procedure.name()) {
        for side in ["black", "white"] {
            let path = scratch.path(&format!("{procedure}-{side}.sgf"));
            let limits = ["--nodes", "2000", "--seed", "5", "-o", &path, "--force"];
            let begin = ["play", "--against", "4", "--opening", procedure, "--as", side];
            let mut run = piped(&[&begin[..], &limits].concat(), "hint").exits(0);
            while moves(&run).len() < 7 {
                let hint = run.out.split_once("Hint: ").unwrap().1;
                let hint = hint.split(" seems").next().unwrap().split(" is ").next().unwrap();
                let typed = format!("{hint} hint");
                run = piped(&[&["play", &path][..], &limits].concat(), typed).exits(0);
                assert!(!run.err.contains("warning"), "{}", run.err);
            }
            let judged =
                goren(&["judge", "--json", "--opening", procedure, &path]).json().remove(0);
            assert_eq!(judged.get("opening_fault"), None, "{procedure} {side}");
            assert!(fs::read_to_string(&path).unwrap().contains("[goren, level 4]"));
        }
    }
}

#[test]
fn two_people_follow_a_procedure_and_a_breach_is_refused() {
    let typed = "h8 h9 a1\nj10 swap g7 declare 2\npick h6\nkeep offer i8 i9 i7\ni8 pass\n";
    let run = piped(&["play", "--opening", "soosyrv-8"], typed).exits(2);
    let run = run.complains("line 1: the stone must be within the central 5x5");
    let run =
        run.complains("line 3: \"pick h6\" is not possible now").complains("i7 was not offered");
    run.complains("line 5: no pass").says("Rule: renju,").says("Moves: h8 h9 j10 g7 i8\n");
}

#[test]
fn a_sitting_of_version_1_goes_on_and_an_edited_one_keeps_its_moves() {
    let saved = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/fixtures/sitting-1.sgf");
    let run = piped(&["play", saved], "a1").exits(0);
    assert_eq!(moves(&run).len(), 5);
    run.says("You played White, against goren at level 3.");

    let scratch = Scratch::new();
    let edited = fs::read_to_string(saved).unwrap().replace("B[cm]", "B[dm]");
    let path = scratch.file("edited.sgf", edited);
    piped(&["play", &path, "-o", &path, "--force"], "a1").exits(0).complains("moves alone");
    assert_eq!(saved_moves(&path), json!(["h8", "i9", "d3", "a1"]));
}

#[test]
fn a_bad_level_side_or_procedure_is_named() {
    goren(&["play", "--against", "9"]).exits(2).complains("from 1, for a beginner, to 8");
    goren(&["play", "--as", "white"]).exits(2).complains("--against");
    goren(&["play", "--opening", "swap3"]).exits(2).complains("soosyrv-8");
    goren(&["play", "--opening", "rif", "--size", "20"]).exits(2).complains("odd size");
    goren(&["play", "--opening", "pro", "h8i9j10"]).exits(2).complains("outside the central");
    goren(&["play", "--against", "8", "--time", "0"]).exits(2).complains("for ever");
}
