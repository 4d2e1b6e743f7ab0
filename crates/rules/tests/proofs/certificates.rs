//! What "Draws" in docs/proofs.md says of the odd cases.

use goren_rules::{DrawProof, Fault};

/// Only a5 and b5 are free, and nobody can make five.
const POSITION: &str = r#"{"rule":"freestyle","size":5,"to_move":"black",
    "black":["a1","b1","e1","c2","d2","a3","b3","e3","c4","d4","e5"],
    "white":["c1","d1","a2","b2","e2","c3","d3","a4","b4","e4","c5","d5"]}"#;
const NOTHING: &str = r#"{"join":[[],[]]}"#;

/// Both defences are a pass and the last node.
fn read(nodes: &[&str]) -> Result<DrawProof, String> {
    let last = nodes.len() - 1;
    let text = format!(
        r#"{{"format":"goren-draw","version":1,"position":{POSITION},
            "black":["pass",{last}],"white":["pass",{last}],"nodes":[{}]}}"#,
        nodes.join(",")
    );
    serde_json::from_str(&text).map_err(|error| error.to_string())
}

fn check(nodes: &[&str]) -> Result<(), Fault> {
    read(nodes).unwrap().verify().map_err(|error| error.fault)
}

#[test]
fn a_pair_is_two_different_points() {
    assert_eq!(check(&[r#"{"join":[[["a5","b5"]],[]]}"#]), Ok(()));
    assert_eq!(check(&[r#"{"join":[[["a5","a5"]],[]]}"#]), Err(Fault::UnsoundPlan(0)));
}

#[test]
fn one_turn_serves_both_defences_and_the_first_answer_to_an_attack_counts() {
    let turn = |answers| format!(r#"{{"turn":[[{answers},["b5","pass",0]],[]]}}"#);
    assert_eq!(check(&[NOTHING, &turn(r#"["a5","pass",0],["a5","a1",0]"#)]), Ok(()));
    let illegal_first = check(&[NOTHING, &turn(r#"["a5","a1",0],["a5","pass",0]"#)]);
    assert!(matches!(illegal_first, Err(Fault::IllegalDefence(_))));
}

#[test]
fn a_turn_that_is_not_reached_is_not_looked_at_but_every_plan_is() {
    assert_eq!(check(&[r#"{"turn":[[["z26","a1",9]],[["a1",9]]]}"#, NOTHING]), Ok(()));
    assert_eq!(check(&[r#"{"choice":[]}"#, NOTHING]), Err(Fault::UnsoundPlan(0)));
}

#[test]
fn a_pass_as_a_block_and_a_repeated_key_are_refused() {
    for node in [r#"{"choice":[["pass",0]]}"#, r#"{"turn":[[],[["pass",0]]]}"#] {
        assert!(read(&[NOTHING, node]).unwrap_err().contains("pass"));
    }
    assert!(read(&[r#"{"join":[[],[]],"join":[[],[]]}"#]).is_err());
    let text = serde_json::to_string(&read(&[NOTHING]).unwrap()).unwrap();
    let twice = text.replacen(r#""nodes""#, r#""white":["pass",0],"nodes""#, 1);
    let refusal = serde_json::from_str::<DrawProof>(&twice).unwrap_err();
    assert!(refusal.to_string().contains("duplicate field `white`"));
}
