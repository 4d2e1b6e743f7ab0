//! A proof's `id`, which is any JSON value up to a length.

use serde::{Deserialize, Deserializer, de::Error};
use serde_json::{Value, value::RawValue};

/// As a value it can take a hundred times the memory of its text. No position that goren reads is
/// longer than this.
const MOST_BYTES: usize = 1 << 20;

pub(super) fn read<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Value>, D::Error> {
    let Some(text) = Option::<Box<RawValue>>::deserialize(input)? else { return Ok(None) };
    if text.get().len() > MOST_BYTES {
        return Err(D::Error::custom("the id is past the limit of 1 MiB"));
    }
    serde_json::from_str(text.get()).map_err(D::Error::custom)
}
