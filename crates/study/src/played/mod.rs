//! What was played: which games reach a position, and how each move from it has scored.

mod census;
mod finder;

pub use self::{
    census::{Census, Played, Tally},
    finder::{Finder, Reached},
};
