//! The options that several commands share.

mod at;
mod machine;
mod search;
pub mod values;

pub use at::At;
pub use machine::{ResourceArgs, Resources, ThreadArgs};
pub use search::SearchArgs;
