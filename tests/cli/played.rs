//! `goren moves --games`

use serde_json::{Value, json};

use crate::run::{Run, Scratch, goren, piped};

/// After h8 h9: j10, its mirror image twice, a move that is its own image, and no move.
const GAMES: &str = "\
(;GM[4]RU[renju]RE[B+R];B[hh];W[hg];B[jf];W[ig])
(;GM[4]RE[0];B[hh];W[ih];B[jf];W[aa])
(;GM[4]RU[renju];B[hh];W[hg];B[ff])
(;GM[4]RU[renju]RE[W+R];B[hh];W[hg](;B[hi])(;B[jf]))
(;GM[4]RU[renju]RE[B+R];B[hh];W[hg])
(;GM[4]RU[standard]RE[B+R];B[hh];W[hg];B[jf])
";

fn tally(answer: &Value, point: &str) -> Value {
    let entries = answer["moves"].as_array().unwrap();
    let entry = entries.iter().find(|entry| entry["move"] == point).unwrap();
    json!([entry["played"], entry["scored"], entry["unfinished"]])
}

fn moves(arguments: &[&str]) -> Run {
    goren(&[&["moves", "--rule=renju", "--nodes=20000"], arguments].concat())
}

#[test]
fn each_move_has_its_games_and_points_and_so_has_its_mirror_image() {
    let scratch = Scratch::new();
    let games = scratch.file("games.sgf", GAMES);
    let run = moves(&["h8h9", "--games", &games, "--json"]).exits(0);
    let answer = &run.complains("1 game of another rule").complains("main line").json()[0];
    assert_eq!(answer["games"], 5);
    assert_eq!(
        [tally(answer, "j10"), tally(answer, "f10")],
        [json!([3, 1.5, 1]), json!([3, 1.5, 1])]
    );
    assert_eq!(
        [tally(answer, "h7"), tally(answer, "a1")],
        [json!([1, 0.0, 0]), json!([0, 0.0, 0])]
    );

    let twice = moves(&["h8i8", "--only=j6", "--games", &games, "--games", &games, "--json"]);
    assert_eq!(tally(&twice.json()[0], "j6"), json!([6, 3.0, 2]));
    assert_eq!(tally(&moves(&["h8h9", "--json"]).json()[0], "j10"), json!([null, null, null]));
}

#[test]
fn the_table_has_a_row_for_each_move_that_was_played() {
    let scratch = Scratch::new();
    let games = scratch.file("games.sgf", GAMES);
    for limit in ["--mode=full", "--depth=2"] {
        let run =
            moves(&["h8h9", "--games", &games, limit]).says("5 games reach").says("Played  Scored");
        let rows = |point: &str| {
            run.out.lines().filter(|line| line.starts_with(point)).collect::<Vec<_>>()
        };
        let [row] = [rows("f10  "), rows("j10  ")].concat()[..] else { panic!("{}", run.out) };
        assert!(
            row.contains(" 3     75%") && rows("h7  ")[0].contains(" 1      0%"),
            "{}",
            run.out
        );
    }
    moves(&["h8b2", "--games", &games]).says("None of the games reaches");
}

#[test]
fn several_positions_share_one_reading_and_a_size_that_the_games_lack() {
    let run = piped(
        &["moves", "e5", "e5e6", "--size=9", "--depth=1", "--json", "--games", "-"],
        "e5f5g7\n",
    );
    let answers = run.exits(0).json();
    assert_eq!(
        [tally(&answers[0], "d5"), tally(&answers[1], "g7")],
        [json!([1, 0.0, 1]), json!([1, 0.0, 1])]
    );
    piped(&["moves", "--games", "-"], "h8").exits(2).complains("only once");
}

#[test]
fn a_bad_file_ends_the_run_before_any_search_and_a_bad_game_costs_only_itself() {
    let scratch = Scratch::new();
    let good = scratch.file("good.sgf", GAMES);
    for bad in [
        scratch.path("missing.sgf"),
        scratch.file("empty.sgf", ""),
        scratch.file("letter.txt", "Dear Ann,\n"),
    ] {
        // A search would not end.
        let run = goren(&["moves", "h8", "--time=0", "--games", &good, "--games", &bad]);
        assert_eq!(run.exits(2).complains(&format!("--games: {bad}")).out, "");
    }
    let mixed = scratch
        .file("mixed.jsonl", "{\"moves\":\"h8z99\"}\n".repeat(12) + "{\"moves\":\"h8h9\"}\n");
    let run = moves(&["h8", "--games", &mixed, "--json"]).exits(2).complains("left out 12 games");
    assert_eq!(
        (tally(&run.json()[0], "h9"), run.err.matches("error").count()),
        (json!([1, 0.0, 1]), 10)
    );
}
