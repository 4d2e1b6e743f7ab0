//! The requests that play a game, give opinions and check proofs.

use goren_rules::Procedure;
use serde_json::{Value, json};

use crate::host::Host;

/// The next request of a game, with more keys.
fn asking(seated: &Value, more: Value) -> Value {
    let mut body = json!({"rule": "renju", "moves": seated["moves"], "sitting": seated["sitting"]});
    body.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    body
}

/// Every action that the answer says is open.
fn offered(seated: &Value) -> Vec<String> {
    let choices = &seated["choices"];
    let words = |points: &Value, verb: &str| -> Vec<String> {
        let points = points.as_array().unwrap().iter();
        points.map(|point| format!("{verb}{}", point.as_str().unwrap())).collect()
    };
    let mut actions =
        [words(&choices["places"], ""), words(&choices["offerable"], "offer=")].concat();
    if choices["pick"] == true {
        actions.extend(words(&seated["offers"], "pick="));
    }
    let declarable = choices["declarable"].as_u64().unwrap().min(8);
    actions.extend((1..=declarable).map(|count| format!("declare={count}")));
    for (key, word) in [("swap", "swap"), ("swap", "keep"), ("add_two", "add-two")] {
        actions.extend((choices[key] == true).then(|| word.to_owned()));
    }
    actions
}

#[test]
fn each_procedure_is_played_by_the_choices_that_are_named_and_taken_back() {
    let (page, mut random) = (Host::new(), fastrand::Rng::with_seed(3));
    for (procedure, color) in Procedure::ALL.iter().flat_map(|it| [(it, "black"), (it, "white")]) {
        let begin = json!({"rule": "renju", "moves": [], "against": 2, "as": color, "opening": procedure.name()});
        let mut seated = page.json("sitting", begin);
        let mut earlier = Vec::new();
        while seated["moves"].as_array().unwrap().len() < 6 {
            let action = match seated["turn"] == "user" && seated["choices"].is_object() {
                true => json!(random.choice(offered(&seated))),
                false => {
                    page.json("choose", asking(&seated, json!({"level": 2, "nodes": 500})))["move"]
                        .take()
                }
            };
            earlier.extend((seated["turn"] == "user").then(|| seated.clone()));
            seated = page.json("sitting", asking(&seated, json!({"act": action})));
        }
        while let Some(wanted) = earlier.pop() {
            assert_eq!(seated["can_take_back"], true);
            seated = page.json("sitting", asking(&seated, json!({"take_back": true})));
            assert_eq!(seated, wanted, "{procedure}");
        }
        assert_eq!(seated["can_take_back"], false);
    }
}

#[test]
fn a_game_refuses_what_is_not_open_and_remembers_a_resignation() {
    let page = Host::new();
    let seated = page.json("sitting", json!({"rule": "renju", "moves": ["h8"], "against": 1}));
    assert_eq!((&seated["as"], &seated["turn"]), (&json!("white"), &json!("user")));
    for action in ["h8", "z9", "swap"] {
        page.refusal("sitting", asking(&seated, json!({"act": action})));
    }
    page.refusal("sitting", json!({"moves": [], "against": 9}));
    let resigned = page.json("sitting", asking(&seated, json!({"act": "resign"})));
    assert_eq!((&resigned["resigned"], &resigned["turn"]), (&json!("white"), &json!("nobody")));
    assert_eq!(page.json("sitting", asking(&resigned, json!({"resigned": "white"}))), resigned);
}

#[test]
fn a_move_says_whether_it_is_proved() {
    let page = Host::new();
    let won = page.json("choose", json!({"moves": ["g8", "a1", "h8", "a3", "i8", "a5"]}));
    assert_eq!(
        (&won["result"], &won["plies"], &won["estimate"]),
        (&json!("win"), &json!(3), &Value::Null)
    );
    let known = page.json("choose", json!({"moves": ["h8", "h9"]}));
    assert_eq!((&known["result"], &known["by_atlas"]), (&json!("win"), &json!(true)));
    let open = page.json("choose", json!({"moves": ["g7", "h9"], "nodes": 2000, "time": 0}));
    assert_eq!(open["result"], "unknown");
    assert_eq!(open["estimate"]["line"][0], open["move"]);
    let over = page.refusal("choose", json!({"moves": ["pass", "pass"]}));
    assert!(over.to_string().starts_with("the game is over"), "{over}");
}

#[test]
fn the_best_moves_are_no_mirror_images() {
    let weighed = Host::new().json("weigh", json!({"moves": ["h8"], "nodes": 5000}));
    let distances = weighed["best"].as_array().unwrap().iter().map(|estimate| {
        let point: goren_rules::Point = estimate["line"][0].as_str().unwrap().parse().unwrap();
        let (across, up) = (point.column().abs_diff(7), point.row().abs_diff(7));
        (across.min(up), across.max(up))
    });
    assert_eq!(distances.collect::<std::collections::BTreeSet<_>>().len(), 4);
}

#[test]
fn a_certificate_verifies_and_a_changed_one_does_not() {
    let page = Host::new();
    let asked = json!({"moves": ["g8", "a1", "h8", "a3", "i8", "a5"], "certificate": true});
    let mut proof = page.json("solve", asked)["certificate"].take();
    assert_eq!(page.json("verify", &proof)["plies"], 3);
    page.refusal("verify", format!("{proof}\n{proof}\n"));
    proof["winner"] = json!("white");
    assert_eq!(page.json("verify", &proof)["valid"], false);

    let draw = page.json("solve", json!({"size": 5, "moves": [], "certificate": true}));
    let report = page.json("verify", &draw["certificate"]);
    assert_eq!((&report["claim"], &report["valid"]), (&json!("draw"), &json!(true)));
}
