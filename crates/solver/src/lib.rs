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

mod analyst;
mod answer;
mod board;
mod cell;
mod checkpoint;
mod defend;
mod exact;
mod export;
mod failures;
mod graph;
mod index;
mod logs;
mod meter;
mod net;
mod options;
mod plans;
mod question;
mod race;
mod review;
mod search;
mod simd;
mod solver;
#[cfg(feature = "train")]
#[doc(hidden)]
pub mod train;
mod vcf;
mod workshop;
mod zone;

pub use analyst::Analyst;
pub use answer::{Answer, Outcome, Progress};
pub use checkpoint::{Checkpoint, CheckpointError};
pub use defend::{Defence, DefenceProgress};
pub use options::{Cancel, Mode, Options};
pub use review::{Mark, MarkKind, Merit, Note, Review, ReviewProgress};
pub use solver::Solver;
