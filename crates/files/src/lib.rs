//! The one way in which the program and the Python package write a file.
//!
//! An [`Output`] is written whole or not at all. Unless the user forces it, it replaces a file only
//! when nothing that the file holds is lost.
//!
//! ```
//! use std::io::Write;
//!
//! use goren_files::{Error, Output, Replace};
//!
//! let folder = tempfile::tempdir()?;
//! let save = |game: &str| {
//!     let mut file = Output::create(&folder.path().join("game.sgf"), Replace::IfNothingIsLost)?;
//!     file.write_all(game.as_bytes()).expect("there is room");
//!     file.commit()
//! };
//! save("(;B[hh]C[The centre.])")?;
//! save("(;B[hh]C[The centre.];W[ii])")?;
//! assert!(matches!(save("(;B[hh];W[ii])"), Err(Error::NeedsForce { .. })));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod draft;
mod error;
mod output;
mod paths;
mod replace;

pub use draft::{DRAFT, delete_drafts};
pub use error::{Error, Refusal};
pub use output::Output;
pub use paths::{input_of, is_same, is_stream, unused_name};
pub use replace::{Replace, require_no_lost_text};
