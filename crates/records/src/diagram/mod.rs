//! Boards drawn in text.

mod board;
mod draw;
mod read;
mod row;

pub use draw::{Diagram, Ink};
pub use read::{Boards, recognise};
