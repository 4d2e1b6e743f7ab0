//! Positions and games as JSON and as a line of text.

mod json;
mod record;
mod words;

pub(crate) use json::{read_with_moves, write_with_moves};
pub use record::NotationError;
