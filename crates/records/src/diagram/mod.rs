//! Boards drawn in text.

mod draw;

pub use draw::{Diagram, Ink};
