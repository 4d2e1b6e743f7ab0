//! The keys that a proof or a certificate may have as JSON. A check ignores any other, so it may be
//! somebody's note.
#![expect(dead_code, reason = "only the names of the fields count")]

use serde::{Deserialize, de::IgnoredAny};

type Any = Option<IgnoredAny>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Proof {
    format: Any,
    version: Any,
    id: Any,
    winner: Any,
    position: Position,
    played: Any,
    after_pass: Any,
    black: Any,
    white: Any,
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Position {
    rule: Any,
    size: Any,
    black: Any,
    white: Any,
    to_move: Any,
    moves: Any,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Node {
    r#move: Any,
    replies: Any,
    otherwise: Any,
    join: Any,
    choice: Any,
    swap: Any,
    mirror: Any,
    turn: Any,
}

pub fn has_unknown_keys(json: &[u8]) -> bool {
    serde_json::from_slice::<Proof>(json).is_err()
}
