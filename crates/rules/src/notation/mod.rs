//! Positions and games as JSON and as a line of text.

mod json;
mod record;
mod words;

#[cfg(feature = "schema")]
pub(crate) use json::Setup;
pub(crate) use json::{read_with_moves, write_with_moves};
pub use record::NotationError;
