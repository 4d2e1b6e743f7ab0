//! The requests of a practice, which judge by the task.

use serde_json::{Value, json};

use crate::host::Host;

/// e8 is a four-three. So is k3, once a three on row 3 or column k has prepared it.
fn puzzle(task: &str) -> Value {
    json!({
        "black": "b8 c8 d8 e9 e10 k5 k6 l3 m3", "white": "a8", "to_move": "black",
        "task": task, "time": 0, "nodes": 300_000,
    })
}

fn attempt(page: &Host, puzzle: &Value, tried: &[Value]) -> Value {
    let mut body = puzzle.clone();
    body["tried"] = json!(tried);
    page.json("attempt", body)
}

fn tried(page: &Host, task: &str, moves: &str) -> String {
    let moves: Vec<Value> = moves.split(' ').map(Value::from).collect();
    let answer = attempt(page, &puzzle(task), &moves);
    format!("{} {} {}", answer["meets"], answer["fault"], answer["verdict"]).replace('"', "")
}

#[test]
fn each_move_of_a_solution_meets_its_task_and_is_answered() {
    let page = Host::new();
    for task in ["vcf", "three-move", "vct", "stones", "stones-3", "free-play"] {
        let puzzle = puzzle(task);
        let solution = page.json("solution", puzzle.clone());
        let moves = solution["moves"].as_array().unwrap();
        assert_eq!((&solution["sound"], moves.len()), (&json!(true), 5), "{task}");
        for played in [1, 3] {
            let answer = attempt(&page, &puzzle, &moves[..played]);
            assert!(answer["meets"] == true && answer["line"][0].is_string(), "{task}: {answer}");
        }
    }
}

#[test]
fn a_win_that_misses_the_task_is_told_why() {
    let page = Host::new();
    assert_eq!(tried(&page, "vcf", "k3"), "false no-four wins");
    assert_eq!(tried(&page, "stones-2", "e8"), "false refuted wins");
    assert_eq!(tried(&page, "stones-1", "e8"), "false too-long wins");
    assert_eq!(tried(&page, "double-kill", "k3"), "false open-three wins");
    assert_eq!(tried(&page, "find-plain-four", "k3"), "false open-three unknown");
    assert_eq!(tried(&page, "vct", "k3"), "true null wins");
    assert_eq!(tried(&page, "free-play", "k3"), "true null wins");
}

#[test]
fn a_point_is_held_to_the_book_where_only_that_can_say() {
    let (page, mut puzzle) = (Host::new(), puzzle("find-points"));
    puzzle["answer"] = json!(["a1", "b1"]);
    let solution = page.json("solution", puzzle.clone());
    assert_eq!((&solution["moves"], &solution["unchecked"]), (&puzzle["answer"], &json!(true)));
    assert_eq!(attempt(&page, &puzzle, &[json!("b1")])["meets"], true);
    assert_eq!(attempt(&page, &puzzle, &[json!("c1")])["fault"], "not-in-answer");
}
