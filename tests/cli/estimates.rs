//! Estimates in `solve`, `moves` and `review`, and `balance`.

use std::fs;

use serde_json::{Value, json};

use crate::run::{Scratch, goren, piped};

/// No short search decides it.
const EVEN: &str = "c3d4c5d3e2d5d6";
const LIMITS: [&str; 4] = ["--threads", "1", "--nodes", "12000"];

fn answer(args: &[&str]) -> Value {
    let mut answer = goren(&[args, &LIMITS, &["--json"]].concat()).exits(0).json().remove(0);
    answer.as_object_mut().unwrap().remove("ms");
    answer
}

fn score(estimate: &Value) -> f64 {
    estimate["win"].as_f64().unwrap() + estimate["draw"].as_f64().unwrap() / 2.0
}

#[test]
fn unknown_stays_unknown_and_gains_the_same_estimate_on_every_run_within_the_nodes() {
    let solved = answer(&["solve", EVEN]);
    assert_eq!(solved, answer(&["solve", EVEN]));
    assert_eq!((&solved["result"], &solved["line"]), (&json!("unknown"), &json!([])));
    assert!(solved["nodes"].as_u64() <= Some(12_000));
    let chances = ["win", "draw", "loss"].map(|key| solved["estimate"][key].as_f64().unwrap());
    assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{chances:?}");
    assert!(solved["estimate"]["line"].as_array().unwrap().len() > 1);
    goren(&[&["solve", EVEN][..], &LIMITS].concat()).says("Unknown").says("By estimate,");
}

#[test]
fn only_an_unknown_result_in_full_mode_has_an_estimate() {
    for flags in [&["g8a1h8a3i8a5"][..], &[EVEN, "--mode", "vct"], &[EVEN, "--depth", "21"]] {
        assert_eq!(answer(&[&["solve"], flags].concat()).get("estimate"), None, "{flags:?}");
    }
}

#[test]
fn moves_ranks_wins_first_and_weighs_mirror_images_alike() {
    let table = answer(&["moves", "h8h9", "--rule", "renju"]);
    let entry = |point: &Value| {
        table["moves"].as_array().unwrap().iter().find(|entry| entry["move"] == *point).unwrap()
    };
    let best = table["best"].as_array().unwrap();
    let scores: Vec<f64> = best.iter().map(|point| score(&entry(point)["estimate"])).collect();
    assert!(scores.len() > 2 && scores.is_sorted_by(|one, other| one >= other), "{scores:?}");
    for point in best {
        let name = point.as_str().unwrap();
        let image = json!(format!("{}{}", char::from(2 * b'h' - name.as_bytes()[0]), &name[1..]));
        assert!(image == *point || !best.contains(&image), "{best:?}");
        assert_eq!(score(&entry(&image)["estimate"]), score(&entry(point)["estimate"]));
        assert_eq!(entry(&image)["estimate"]["line"][0], image);
    }
    assert_eq!(answer(&["moves", "g8a1h8a3i8a5k8o1"])["best"][0], "j8");
}

#[test]
fn a_move_that_is_named_is_weighed_however_bad_it_is() {
    let table = answer(&["moves", "c3d4c5", "--only", "c4,o15"]);
    let [near, far] = [0, 1].map(|at| score(&table["moves"][at]["estimate"]));
    assert!(near > far, "{table}");
}

#[test]
fn a_review_scores_every_move_and_is_exact_only_where_that_is_proved() {
    let review = answer(&["review", "c3d4c5d3e2d5d6o15a15d2o1d1"]);
    let mut proved = 0;
    for note in review["notes"].as_array().unwrap() {
        let score = note["score"].as_f64().unwrap();
        match note["forced_win"].as_str() {
            Some(winner) => assert_eq!(score, f64::from(winner == "black")),
            None => assert!(score > 0.0 && score < 1.0 && score != 0.5, "{note}"),
        }
        proved += usize::from(note.get("forced_win").is_some());
        assert!(note.get("mark").is_none() || note.get("slip").is_none());
    }
    assert!(proved > 0);
}

#[test]
fn a_slip_is_named_with_a_better_move_in_the_text_and_in_the_file() {
    let scratch = Scratch::new();
    let path = scratch.path("notes.sgf");
    let game = "c3d4c5d3o15e4";
    let slip = &answer(&["review", game])["notes"][4]["slip"];
    assert!(slip["lost"].as_f64() > Some(0.15) && slip["better"][0] != "o15", "{slip}");
    let run = goren(&[&["review", game, "-o", &path][..], &LIMITS].concat()).exits(0);
    run.says("Black's expected score before each move").says("Black's o15 seems a slip.");
    assert!(fs::read_to_string(&path).unwrap().contains("Black's o15 seems a slip."));
}

#[test]
fn a_win_that_is_thrown_away_and_handed_back_is_not_passed_over() {
    let game = goren(&["convert", "examples/game.sgf", "--at", "8", "--to", "moves"]).out;
    let flags = ["review", game.trim(), "--rule", "renju", "--nodes", "200000", "--json"];
    let note = &goren(&flags).exits(0).json()[0]["notes"][4];
    assert!(note["slip"]["lost"].as_f64() > Some(0.4) || note["mark"].is_object(), "{note}");
}

#[test]
fn a_marks_better_moves_are_none_that_seem_to_lose() {
    let game = goren(&["convert", "examples/game.sgf", "--at", "48", "--to", "moves"]).out;
    let notes = answer(&["review", game.trim(), "--rule", "renju"])["notes"].take();
    let better = notes[46]["mark"]["better"].as_array().unwrap();
    assert!(!better.is_empty() && !better.contains(&json!("b7")), "{}", notes[46]);
}

#[test]
fn a_second_review_replaces_the_first_and_keeps_what_a_person_wrote() {
    let scratch = Scratch::new();
    let game = "(;C[Club night];B[gh];W[ao];B[hh];W[oa];B[ih];W[aa]C[I was tired];B[cc];W[jh])";
    let path = scratch.file("game.sgf", game);
    let review = |depth| {
        goren(&["review", &path, "--depth", depth, "-o", &path, "--force"]).exits(0);
        fs::read_to_string(&path).unwrap()
    };
    let shallow = review("1");
    let deep = review("3");
    assert!(deep.contains("C[I was tired\nMove 6: White's a15 allowed"), "{deep}");
    assert!(!deep.contains("]["), "{deep}");
    assert_eq!(review("3"), deep);
    assert_eq!(review("1"), shallow);

    let edited = deep.replace("a forced win.", "a forced win. Ouch!");
    fs::write(&path, edited.replace("Black wins by force.", "Black wins by force.\nPretty."))
        .unwrap();
    let again = review("1");
    assert!(again.contains("I was tired\nMove 6: White's a15 allowed Black a forced win. Ouch!]"));
    assert_eq!(again.contains("Pretty."), deep.contains("Black wins by force."));
}

#[test]
fn balance_makes_distinct_even_starts_that_a_seed_repeats_and_other_commands_read() {
    let flags = ["balance", "--stones", "4", "--count", "3", "--rule", "renju", "--seed", "1"];
    let balance =
        |threads| goren(&[&flags[..], &["--nodes", "20000", "--threads", threads]].concat());
    let run = balance("1").exits(0);
    assert_eq!(run.out, balance("2").out);
    let starts = run.json();
    assert_eq!(starts.len(), 3);
    for start in &starts {
        assert_eq!(
            (start["moves"].as_array().unwrap().len(), &start["rule"]),
            (4, &json!("renju"))
        );
        assert!((score(&start["estimate"]) - 0.5).abs() < 0.05, "{start}");
    }
    assert_eq!(piped(&["judge", "--json"], &run.out).exits(0).err, "");
}

#[test]
fn balance_says_so_where_there_are_not_enough_starts() {
    let flags = ["balance", "--stones", "1", "--size", "5", "--count", "7", "--nodes", "2000"];
    assert!(goren(&flags).exits(2).complains("of 7").json().len() < 7);
    goren(&["balance", "--stones", "0"]).exits(2).complains("from 1 to 40");
}
