//! Questions that take many searches.

mod analyst;
mod budget;
mod defend;
mod engine;
#[cfg(feature = "puzzle")]
mod mine;
mod review;

pub use self::{
    analyst::Analyst,
    defend::{Defence, DefenceProgress},
    engine::{Engine, EngineMove, Estimate},
    review::{Mark, MarkKind, Merit, Note, Review, ReviewProgress},
};
use crate::board::after;

/// One solver a thread, each remembering its earlier searches.
type SolverPool = crate::driver::pool::Pool<crate::solver::Solver>;
