//! A key that nothing reads is refused, since it is likely a slip for one that changes the answer.

use std::collections::BTreeMap;

use goren_records::{Format, ReadOptions, Reader};
use serde::de::IgnoredAny;
use serde_json::{Map, Value};

use super::{error::Error, json};
use crate::Question;

/// Those that are read, and those with which a tree was sent, so that it can be sent back.
const OF_A_TREE: [&str; 9] = [
    "start",
    "info",
    "library",
    "nodes",
    "reviews",
    "rule_assumed",
    "code_page",
    "warnings",
    "hints",
];
const MEND: &str = "not understood; correct it, or begin a note's key with _";

/// `body` may have the keys of a position, those of a question, and the route's `own`.
pub fn refuse_in_position(body: &[u8], own: &[&str]) -> Result<(), Error> {
    let Ok(mut object) = serde_json::from_slice::<Map<String, Value>>(body) else { return Ok(()) };
    let question = serde_json::to_value(Question::default())?;
    object.retain(|key, _| question.get(key).is_none() && !own.contains(&key.as_str()));

    // Only the reader of positions knows which keys it takes. It names the others in a warning.
    let mut options = ReadOptions::default();
    options.from = Some(Format::Jsonl);
    let position = serde_json::to_vec(&object)?;
    let warnings =
        Reader::new(&position[..], &options)?.flatten().flat_map(|record| record.warnings);
    for warning in warnings {
        let from_keys = warning.message.find("the key").map(|at| &warning.message[at..]);
        if let Some((keys, _)) = from_keys.and_then(|text| text.split_once(" ignored;")) {
            return Err(Error::invalid(format_args!("{keys} {MEND}")));
        }
    }
    Ok(())
}

/// `body` may have the keys of a tree, and the route's `own`.
pub fn refuse_in_tree(body: &[u8], own: &[&str]) -> Result<(), Error> {
    let keys: BTreeMap<String, IgnoredAny> = json::parse(body)?;
    let is_known =
        |key: &str| key.starts_with('_') || OF_A_TREE.contains(&key) || own.contains(&key);
    match keys.keys().find(|key| !is_known(key)) {
        Some(key) => Err(Error::invalid(format_args!("the key {key:?} was {MEND}"))),
        None => Ok(()),
    }
}
