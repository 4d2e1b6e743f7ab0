//! Smart Game Format, with the liberties that gomoku and renju programs take.

pub mod values;
mod write;

pub use write::write;
