//! One proof search on many machines. It is public only for the Python package, and may change.
//!
//! A [`JobTree`] holds the top of the search. Each of its *parts* is a position, and has jobs for all
//! its moves but those that are split off as parts of their own. A worker keeps its tables between jobs,
//! and reports a proof, a failure or an *outline* of how far it has come.

mod job;
mod join;
mod outline;
mod tree;
mod tuning;

pub use self::{
    job::{Job, JobReport},
    join::Rejection,
    tree::JobTree,
};
