//! What was played: which games reach a position, and how each move from it has scored.

mod archive;
mod census;
mod finder;

pub(crate) use self::archive::Archive;
pub use self::{
    census::{Census, Played, Tally},
    finder::{Finder, Reached},
};
