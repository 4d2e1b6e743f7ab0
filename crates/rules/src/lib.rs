//! The rules of five-in-a-row: a referee and a proof checker.
//!
//! This crate reads like the rule book and holds nothing of the search, so a game server can
//! referee with it alone. A [`Position`] is stones on a board, a [`Game`] adds the moves and the
//! [`Verdict`], and a [`Match`] adds two players and an opening [`Procedure`]. A [`Proof`] is a
//! winning strategy that can be checked, and a [`CompactProof`] is the same in less room.
//!
//! ```
//! use goren_rules::{Color, Game, Position, Reason, Rule, Size};
//!
//! let mut game = Game::new(Position::new(Rule::Renju, Size::default()));
//! for text in ["h8", "a1", "i8", "a2", "j8", "a3", "k8", "a4", "l8"] {
//!     game.try_play(text.parse()?)?;
//! }
//! let verdict = game.verdict().expect("Black has five");
//! assert_eq!((verdict.winner, verdict.reason, verdict.at), (Some(Color::Black), Reason::Row, 9));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod color;
mod foul;
mod game;
mod header;
mod lines;
mod notation;
mod opening;
mod point;
mod position;
mod proof;
mod row;
mod rule;
#[cfg(feature = "schema")]
mod schema;
mod symmetry;
mod text;
mod verdict;

pub use color::Color;
pub use foul::Foul;
pub use game::{Game, Refusal, Undone};
pub use notation::NotationError;
pub use opening::{
    Action, Breach, Checked, Choice, Match, Opening, OpeningFault, Player, Procedure, Region, Turn,
};
pub use point::{Move, Point, Size};
pub use position::{IllegalMove, OffBoard, Position, SetupError};
pub use proof::{
    CheckProgress, CompactProof, Continuation, DrawNode, DrawProof, Fault, Gproof, GproofError,
    PastLimit, Proof, ProofBuilder, ProofError, ProofNode, Strategy, Verification, within_limits,
};
pub use rule::Rule;
pub use symmetry::Symmetry;
pub use text::ParseError;
pub use verdict::{Reason, Verdict};
