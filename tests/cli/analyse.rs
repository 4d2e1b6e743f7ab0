//! `defend` and `review`.

use std::fs;

use goren_records::{Annotation, Reader};
use serde_json::json;

use crate::run::{Scratch, goren};

/// White leaves a three open on move 6, and Black plays elsewhere on move 7.
const SLIPS: &str = "g8a1h8o15i8a15c13j8";

#[test]
fn defend_puts_every_legal_move_in_one_list() {
    let answer = goren(&["defend", "--json", "h8a1i8o15j8"]).exits(0).json().remove(0);
    assert_eq!((&answer["mode"], &answer["threat"]["result"]), (&json!("vct"), &json!("win")));
    assert_eq!((&answer["defences"], &answer["unknown"]), (&json!(["g8", "k8"]), &json!([])));
    assert_eq!(answer["losing"].as_array().unwrap().len(), 218);
}

#[test]
fn defend_sets_apart_the_fours_that_only_delay() {
    goren(&["defend", "g8a1h8a2i8a3o15", "--mode", "vcf", "--shortest"])
        .says("White holds with f8 or j8. Black threatens to win in 3 plies.\n")
        .says("Fours that only put the threat off: a4 a5\n");
}

#[test]
fn defend_tells_no_defence_from_none_found_and_from_no_threat() {
    goren(&["defend", "h8a1i8a3j8a5k8"]).says("White has no defence.");
    goren(&["defend", "h8", "--mode", "full", "--nodes", "5"])
        .says("No defence for White was proved");
    goren(&["defend", "h8"])
        .says("Every move of White's holds. Black threatens no win by threats (VCT).");
    let over = goren(&["defend", "h8h8", "--json"]).exits(0).json().remove(0);
    assert_eq!((&over["threat"]["result"], &over["defences"]), (&json!("over"), &json!([])));
}

#[test]
fn review_has_the_keys_of_judge_and_a_note_for_each_move_to_the_deciding_one() {
    let game = "g8a1h8o15i8a15j8k8f8b2";
    let review = goren(&["review", "--json", game, "--depth", "3"]).exits(0).json().remove(0);
    for (key, value) in goren(&["judge", "--json", game]).json()[0].as_object().unwrap() {
        assert_eq!(&review[key], value);
    }
    let notes = review["notes"].as_array().unwrap();
    let marked: Vec<_> = notes.iter().filter(|note| note.get("mark").is_some()).collect();
    assert_eq!((notes.len(), marked.len()), (9, 1));
    let found = json!([marked[0]["number"], marked[0]["move"], marked[0]["mark"]["better"]]);
    assert_eq!(found, json!([6, "a15", ["f8", "j8"]]));
    assert_eq!(notes[6]["before"]["result"], "win");
}

#[test]
fn the_story_does_not_tell_the_merely_not_found_as_proved() {
    let run = goren(&["review", SLIPS, "--depth", "3"])
        .says("Move 6: White's a15 allowed Black a forced win.")
        .says("though one may have existed")
        .says("Move 7: Black's c13 may have missed a forced win.")
        .says("Better: f8, which wins in 3 plies");
    assert_eq!(run.out.matches("Key: X Black").count(), 2);
}

#[test]
fn review_writes_marks_as_comments_and_lines_as_variations_beside_the_same_game() {
    let scratch = Scratch::new();
    for (moves, variations) in [(SLIPS, 3), ("g8a1h8o15i8a15", 3)] {
        let path = scratch.path(&format!("{moves}.sgf"));
        let game = goren(&["review", "--json", moves, "--depth", "3", "-o", &path]).exits(0).json();
        let mut reader = Reader::new(fs::File::open(&path).unwrap(), &Default::default()).unwrap();
        let record = reader.next().unwrap().unwrap();
        assert_eq!(json!(record.game().unwrap().moves()), game[0]["moves"]);

        let tree = &record.tree;
        let on_six = tree.notes(tree.main_line().nth(6).unwrap()).next();
        assert!(matches!(on_six, Some(Annotation::Comment(text)) if text.contains("allowed")));
        let leaves: Vec<_> =
            tree.nodes().filter(|&node| tree.children(node).count() == 0).collect();
        let notes = game[0]["notes"].as_array().unwrap().iter();
        let of_slips = notes.filter_map(|note| note["slip"]["better"].as_array()).flatten().count();
        assert_eq!(leaves.len(), 1 + variations + of_slips);
        assert!(leaves.iter().any(|&leaf| record.game_to(leaf).unwrap().verdict().is_some()));
    }
}

#[test]
fn review_replaces_a_file_only_when_forced() {
    let scratch = Scratch::new();
    let path = scratch.file("old.sgf", "old");
    goren(&["review", SLIPS, "-o", &path]).exits(2).complains("--force");
    goren(&["review", "missing.sgf", "-o", &path, "--force"]).exits(2);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    goren(&["review", SLIPS, "--depth", "1", "-o", &path, "--force"]).exits(0);
    assert!(fs::read_to_string(&path).unwrap().starts_with("(;"));
}

#[test]
fn review_takes_a_folder_in_name_order() {
    let scratch = Scratch::new();
    let files = [scratch.file("a.txt", SLIPS), scratch.file("b.txt", "h8i9j8")];
    let reviews = goren(&["review", "--json", "--depth", "3", &scratch.path("")]).exits(0).json();
    assert_eq!(
        json!(reviews.iter().map(|review| &review["source"]).collect::<Vec<_>>()),
        json!(files)
    );
}

#[test]
fn review_of_a_file_into_itself_keeps_the_game_that_it_cannot_read() {
    let (scratch, games) = (Scratch::new(), "(;B[hh];W[ig])(;SZ[99];B[hh])(;B[aa])");
    let (path, new) = (scratch.file("games.sgf", games), scratch.path("new.sgf"));
    let review = |output| goren(&["review", &path, "--depth", "1", "-o", output, "--force"]);
    review(&path).exits(2).complains("left as it is");
    assert_eq!(fs::read_to_string(&path).unwrap(), games);
    review(&new).exits(2).complains("only the 2 games");
}

#[test]
fn review_keeps_the_notes_of_a_game_with_an_implied_pass() {
    let scratch = Scratch::new();
    let game = "(;B[gh]C[mine](;B[hh];W[aa];B[ih];W[oo];B[cc])(;W[bb]C[a side line]))";
    let path = scratch.file("game.sgf", game);
    let before = goren(&["judge", "--json", &path]).json()[0]["moves"].clone();
    goren(&["review", &path, "--depth", "3", "-o", &path, "--force"]).exits(0);
    let written = fs::read_to_string(&path).unwrap();
    for kept in ["C[mine", "C[a side line]", "W[oo]C[Move 6: White's o1 allowed"] {
        assert!(written.replace('\n', "").contains(kept), "{written}");
    }
    assert_eq!(goren(&["judge", "--json", &path]).json()[0]["moves"], before);
}
