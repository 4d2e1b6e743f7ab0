//! Boards drawn in text.

mod around;
mod block;
mod board;
mod doubts;
mod draw;
mod printed;
mod read;
mod row;

pub use block::recognise;
pub use draw::{Diagram, Ink};
pub use read::Boards;
