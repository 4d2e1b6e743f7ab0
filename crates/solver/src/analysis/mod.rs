//! Questions that take many searches.

mod analyst;
mod budget;
mod defend;
mod engine;
mod even_starts;
#[cfg(feature = "puzzle")]
mod mine;
mod review;

use goren_rules::Color;

pub use self::{
    analyst::Analyst,
    defend::{Defence, DefenceProgress},
    engine::{Engine, EngineMove, Glance, Level, LevelError},
    even_starts::{EvenStart, EvenStarts},
    review::{Mark, MarkKind, Merit, Note, Review, ReviewProgress, Slip},
};
use crate::board::after;

/// One solver a thread, each remembering its earlier searches.
type SolverPool = crate::driver::pool::Pool<crate::solver::Solver>;

/// Turns Black's expected score into that of `side`, or back.
fn for_side(side: Color, score: f64) -> f64 {
    if side == Color::Black { score } else { 1.0 - score }
}
