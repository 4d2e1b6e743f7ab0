//! A key that is not read is named, since it may hold stones or the side to move.

use std::collections::HashSet;

use crate::{Record, error::quoted};

/// Past this many, unknown keys are data, and are not remembered or named.
const MOST_NAMED: usize = 64;

/// Whether `key` is left to the writer's own notes.
fn is_note(key: &str) -> bool {
    matches!(
        key,
        "id" | "source" | "index" | "tags" | "expect" | "depth" | "forbidden" | "estimate"
    ) || key.starts_with('_')
        || key.starts_with("//")
        || key.ends_with("_ms")
}

/// The ignored keys that have been named. Every object of a file is likely to have the same.
#[derive(Default)]
pub struct Keys(HashSet<String>);

impl Keys {
    /// `the key "a" was ignored`, of those `ignored` keys that are news.
    pub fn name<'a>(&mut self, ignored: impl Iterator<Item = &'a String>) -> Option<String> {
        let is_new = |&key: &&String| self.0.len() < MOST_NAMED && self.0.insert(key.clone());
        let names: Vec<_> =
            ignored.filter(|key| !is_note(key)).filter(is_new).map(|key| quoted(key)).collect();
        match &names[..] {
            [] => None,
            [name] => Some(format!("the key {name} was ignored")),
            _ => Some(format!("the keys {} were ignored", names.join(", "))),
        }
    }
}

/// The first key that one object of some valid JSON has twice. serde_json keeps the last value
/// and says nothing.
pub fn repeated_key(json: &str) -> Option<&str> {
    let (mut objects, mut string, mut start, mut escaped) = (Vec::new(), "", None, false);
    for (index, byte) in json.bytes().enumerate() {
        match (byte, start) {
            _ if escaped => escaped = false,
            (b'\\', _) => escaped = true,
            (b'"', None) => start = Some(index + 1),
            (b'"', Some(from)) => (string, start) = (&json[from..index], None),
            (b'{', None) => objects.push(HashSet::new()),
            (b'}', None) => drop(objects.pop()),
            (b':', None) if !is_note(string) && !objects.last_mut()?.insert(string) => {
                return Some(string);
            }
            _ => {}
        }
    }
    None
}

pub fn warn_of_repeat(record: &mut Record, key: &str) {
    let key = quoted(key);
    record.warn(format!("the key {key} is given twice, and the last counts; remove one"), &[]);
}
