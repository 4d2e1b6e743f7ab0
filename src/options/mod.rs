//! The options that several commands share.

mod at;
mod book;
mod machine;
mod search;
pub mod values;

pub use at::At;
pub use book::BookArg;
pub use machine::{ResourceArgs, ThreadArgs};
pub use search::{LimitArgs, SearchArgs};
