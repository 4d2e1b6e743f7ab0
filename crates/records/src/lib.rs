//! Readers and writers for the records of gomoku and renju games.
//!
//! A [`Reader`] tells the format and the text encoding from the content, and hands out one
//! [`Record`] after another. A record holds a [`Tree`] of variations; [`Record::game`] has its main
//! line refereed. Nothing here opens a file or prints.
//!
//! ```
//! use goren_records::{Format, ReadOptions, Reader};
//!
//! let pasted = "1. H8 I9  2. J8";
//! for record in Reader::new(pasted.as_bytes(), &ReadOptions::default())? {
//!     let record = record?;
//!     assert_eq!(record.game()?.moves().len(), 3);
//!     let sgf = record.write(Format::Sgf)?.bytes;
//!     assert!(sgf.ends_with(b";B[hh];W[ig];B[jh])\n"));
//! }
//! # Ok::<(), goren_records::Error>(())
//! ```

mod bdt;
mod by_line;
mod c5;
mod caption;
mod db;
mod detect;
mod diagram;
mod error;
mod evaluation;
mod file_kind;
mod format;
mod graph;
mod grid;
mod hint;
mod json;
pub mod limits;
mod link;
mod loss;
mod moves;
mod numbers;
mod options;
mod playok;
mod psq;
mod puzzles;
mod reader;
mod record;
mod renlib;
mod replay;
mod rif;
mod sgf;
mod shown;
mod source;
mod svg;
mod task;
mod text;
mod tree;
mod unread;
mod wording;
mod writer;

pub use diagram::{Diagram, Ink};
pub use error::{Error, ErrorKind};
pub use evaluation::Evaluation;
pub use file_kind::FileKind;
pub use format::Format;
pub use graph::{leads_to, lines_to};
pub use hint::{Hint, Warning};
pub use loss::Loss;
pub use options::{Lines, ReadOptions};
pub use reader::Reader;
pub use record::{GameResult, Info, Record};
pub use shown::Shown;
pub use source::unpacked;
pub use svg::{board_svg, escape_markup, labelled_board_svg};
pub use task::{Sought, Task};
pub use text::{Encoding, TextReader, decode};
pub use tree::{Annotation, NodeId, Property, Tree};
pub use wording::Wording;
pub use writer::{Writer, Written};
