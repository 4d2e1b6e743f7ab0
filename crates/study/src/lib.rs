//! What combines game records with the solver, and is the same in every front end.
//!
//! - A [`Question`] holds what a user asks of a search, with every front end's defaults.
//! - [`Judgement`] is the referee's answer. A [`Problem`] is solved, defended, reviewed or
//!   checked as a puzzle. Its report is JSON with serde, and says itself in English.
//! - A [`Finder`] says which games reach a position, and a [`Census`] what was played from it.
//! - A [`Sitting`] is a game in progress, from its opening procedure on, perhaps against goren.
//! - A [`LibraryRecord`] is audited, and written back with its repairs.
//! - [`read_proofs`] reads a file of proofs, [`ProofExplorer`] follows one move by move, and
//!   [`game_proof_tree`] unfolds one into a record. A [`BookExport`] does so for a book.
//! - [`service`] answers the study page's requests, JSON in and JSON out.
//! - [`batch`] spreads many jobs over the cores, and answers in order.
//!
//! Nothing here opens a file or prints.
//!
//! ```
//! use goren_records::{ReadOptions, Reader};
//! use goren_solver::{Options, Solver};
//! use goren_study::{Judgement, Problem};
//!
//! let record = Reader::new("g8 a1 h8 a3 i8 a5".as_bytes(), &ReadOptions::default())?.next();
//! let record = record.expect("there is one game")?;
//! let game = record.game()?;
//! assert_eq!(Judgement::new(&game, &record).result, "unfinished");
//!
//! let mut options = Options::default();
//! options.shortest = true;
//! let report = Problem::new(game, &record, options).solve(&mut Solver::new(), &mut |_| {});
//! assert_eq!(report.headline(), "Black wins in 3 plies, starting with f8.");
//! # Ok::<(), goren_records::Error>(())
//! ```

mod audit;
pub mod batch;
mod book_export;
mod defend;
mod edit;
mod even_start;
mod judgement;
mod moves;
mod played;
mod problem;
mod proof;
mod puzzle;
mod question;
mod resources;
mod review;
pub mod service;
mod sitting;
mod solve;
#[cfg(test)]
mod types;
mod words;

pub use audit::{AuditReport, LibraryError, LibraryRecord, MergedRecords};
pub use book_export::{BookExport, ExportReport, UnfitPart};
pub use defend::{DefendReport, MoveClass, MoveGroup};
pub use edit::{PastTheEnd, cut, with_main_line};
pub use even_start::EvenStartReport;
pub use judgement::{GameInfo, Judgement, check_opening, is_contradicted};
pub use moves::MovesReport;
pub use played::{Census, Finder, Played, Reached, Tally};
pub use problem::Problem;
pub use proof::{
    AnyProof, ProofExplorer, ProofReadError, ProofReader, ProofState, ProofStep, ProofText,
    StoredProof, VerifyReport, game_proof_tree, has_a_proof, holds_only_proofs, proof_tree_for,
    read_proofs,
};
pub use puzzle::{
    AttemptReport, Language, MinedPuzzle, PuzzleReport, SeenPuzzles, Sheet, puzzle_kind,
};
#[cfg(feature = "clap")]
pub use question::flags;
pub use question::{Limits, Question, QuestionError, SearchKind, Seconds};
pub use resources::Resources;
pub use review::ReviewReport;
pub use sitting::{ActionError, Opponent, SavedSittingError, Sitting};
pub use solve::SolveReport;
pub use words::{by_the_atlas, percent, verdict};
