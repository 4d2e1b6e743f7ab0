use std::time::Duration;

use goren_records::Hint;
use goren_study::{
    Question, SearchKind,
    service::{ErrorKind, Reply, Request, Route},
};
use serde_json::{Value, json};

use crate::host::Host;

fn value(text: String) -> Value {
    serde_json::from_str(&text).unwrap()
}

#[test]
fn a_tree_comes_back_from_its_file_as_it_was() {
    let host = Host::new();
    let tree = host.json(
        "record",
        "(;RU[Renju]PB[Ann];B[hh](;C[one];W[ig](;B[aa])(;B[bb]LB[cc:A]))(;C[two];B[hg]))",
    );
    let nodes = json!([
        {"parent": 0},
        {"parent": 0, "move": "h8"},
        {"parent": 1, "move": "i9", "comment": "one"},
        {"parent": 2, "move": "a15"},
        {"parent": 2, "move": "b14", "labels": {"c13": "A"}},
        {"parent": 1, "move": "pass"},
        {"parent": 5, "move": "h9", "comment": "two"},
    ]);
    assert_eq!(tree["nodes"], nodes);
    assert_eq!(host.json("record", host.sgf(&tree)), tree);
}

#[test]
fn a_refusal_has_the_hint_that_mends_it() {
    let host = Host::new();
    let error = host.refusal("games", "h8 t20");
    assert_eq!((error.kind(), error.hints()[0]), (ErrorKind::Invalid, Hint::Size));
    assert_eq!(host.json("games?size=20", "h8 t20")["games"][0]["moves"], 2);
}

#[test]
fn a_cancelled_search_answers_with_what_it_knows_and_leaves_no_proof() {
    let host = Host::new();
    let body = br#"{"id":"x","rule":"caro","moves":[],"time":1e300}"#;
    let request = Request { body, id: 1, ..Request::default() };
    let Ok(Reply::Search(search)) = Route::named("solve").unwrap().answer(&host.0, &request) else {
        panic!("solving is a search")
    };
    let stop = |progress| {
        assert!(value(progress)["nodes"].is_u64());
        request.cancel.cancel();
    };
    let answer = value(search.run(&host.0, &stop).unwrap());
    assert_eq!((&answer["id"], &answer["result"]), (&json!("x"), &json!("unknown")));
    assert_eq!(host.refusal("proof", json!({"proof": 1})).kind(), ErrorKind::ProofGone);
}

#[test]
fn nodes_take_the_place_of_a_reviews_time_and_of_no_other() {
    let time = |keys: &str, kind| Question::from_json(keys.as_bytes()).unwrap().options(kind).time;
    assert_eq!(time("{}", SearchKind::Review), Some(Duration::from_millis(200)));
    assert_eq!(time(r#"{"nodes":9}"#, SearchKind::Review), None);
    assert_eq!(time(r#"{"nodes":9,"time":2}"#, SearchKind::Review), Some(Duration::from_secs(2)));
    assert_eq!(time(r#"{"nodes":9}"#, SearchKind::Solve), Some(Duration::from_secs(10)));
}

#[test]
fn a_bad_limit_is_named() {
    for key in ["time", "nodes", "depth", "mode", "all"] {
        let error = Host::new().refusal("solve", json!({"moves": ["h8"], key: -1}));
        assert!(error.to_string().starts_with(&format!("{key} is not understood")), "{error}");
    }
}

#[test]
fn a_key_that_nothing_reads_is_refused_by_name() {
    let host = Host::new();
    let tree = host.json("record", "(;B[hh])");
    let with = |key: &str| {
        let mut body = tree.clone();
        body[key] = json!(1);
        body
    };
    let mut audited = with("tiem");
    audited["winner"] = json!("black");
    for (path, body) in [
        ("judge", json!({"moves": ["h8"], "tiem": 1})),
        ("steps", json!({"moves": ["h8"], "line": [], "tiem": 1})),
        ("solve", json!({"moves": [], "tiem": 1})),
        ("review", json!({"moves": ["h8"], "tiem": 1, "node": 1})),
        ("solve?tiem=1", json!({"moves": ["h8"]})),
        ("proof", json!({"proof": 1, "tiem": 1})),
        ("branch", json!({"library": 1, "node": 0, "tiem": 1})),
        ("audit", audited),
        ("export?to=sgf", with("tiem")),
        ("export?to=sgf&tiem=1", tree.clone()),
    ] {
        let error = host.refusal(path, body);
        assert!(error.kind() == ErrorKind::Invalid && error.to_string().contains("tiem"), "{path}");
    }

    // Notes are no slips, and neither is what goren itself has said of a game.
    let mut judged = host.json("judge", json!({"moves": ["h8"], "id": 1, "_by": "Ann"}));
    judged["nodes"] = json!(10);
    assert_eq!(host.json("solve", judged)["result"], "unknown");
    assert!(host.sgf(&with("_note")).contains("B[hh]"));
}
