//! A forced-win solver for five-in-a-row. It says only what it can prove.
//!
//! ```
//! use goren_rules::{Position, Rule, Size};
//! use goren_solver::{Options, Outcome, Solver};
//!
//! let mut position = Position::new(Rule::Freestyle, Size::default());
//! for text in ["g8", "a1", "h8", "a3", "i8", "a5"] {
//!     position.play(text.parse()?)?;
//! }
//! let mut options = Options::default();
//! options.proof = true;
//! let answer = Solver::new().solve(&position, &options);
//! assert_eq!((answer.result, answer.plies), (Outcome::Win, Some(3)));
//! assert_eq!(answer.proof.expect("a win has a proof").verify()?, 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | feature | adds |
//! | --- | --- |
//! | `audit`, on by default | libraries: their audit, and their use as hints |
//! | `puzzle`, on by default | checking, grading and mining puzzles |
//! | `book` | opening a book, with SQLite |
//! | `schema` | the JSON Schema of each answer, by schemars |
//!
//! With `default-features = false` only the searches, defences, reviews and the engine are compiled.

// Some parts of the searches serve only a feature. A build with all of them finds what is unused.
#![cfg_attr(
    not(all(
        feature = "audit",
        feature = "book",
        feature = "cluster",
        feature = "puzzle",
        feature = "train"
    )),
    allow(dead_code)
)]

mod analysis;
mod answer;
mod atlas;
#[cfg(feature = "audit")]
mod audit;
mod board;
mod book;
#[cfg(feature = "cluster")]
#[doc(hidden)]
pub mod cluster;
mod draw;
mod driver;
mod judge;
#[cfg(feature = "audit")]
mod library;
mod mode;
mod net;
mod options;
mod play;
mod progress;
#[cfg(feature = "puzzle")]
mod puzzle;
mod search;
mod solver;
mod strategy;
mod support;
#[cfg(feature = "train")]
#[doc(hidden)]
pub mod train;

pub use analysis::{
    Analyst, Defence, DefenceProgress, Engine, EngineMove, EvenStart, EvenStarts, Glance, Level,
    LevelError, Mark, MarkKind, Merit, Note, Review, ReviewProgress, Slip,
};
pub use answer::{Answer, AtlasClaim, Estimate, InBook, Makes, MoveTable, Outcome, Step, Worth};
pub use atlas::{Atlas, AtlasMaker, AtlasQuestion};
#[cfg(feature = "audit")]
pub use audit::{Audit, AuditProgress, Finding, FindingKind, Repair};
pub use book::{Book, BookError, BookPart, BookStrategy, BookSummary};
pub use driver::checkpoint::{Checkpoint, CheckpointError};
#[doc(hidden)]
pub use driver::pool::Pool;
#[cfg(feature = "audit")]
pub use library::Library;
pub use options::{Cancel, Mode, MoveFilter, Options, Start};
pub use progress::{Effort, FirstMove, OpenLine, Progress};
#[cfg(feature = "puzzle")]
pub use puzzle::{AttemptError, Dual, Fault, PointKind, PuzzleAttempt, PuzzleCheck, PuzzleKind};
pub use search::helpers::STACK_BYTES;
#[doc(hidden)]
pub use search::helpers::thread_pool;
pub use solver::Solver;
pub use support::names::UnknownName;
