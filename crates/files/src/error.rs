//! Why a file was not written.

use std::{io, path::PathBuf};

/// Why a file was not written. Whatever was there is left as it is.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The name is that of a folder.
    #[error("{} is a folder; give the name of a file", .0.display())]
    Folder(PathBuf),
    /// The name is one that SQLite uses beside a book, and deletes.
    #[error("{} is a name that the book beside it uses; choose another", .0.display())]
    PartOfBook(PathBuf),
    /// The file is the only copy of text that could not be read. The front end names its option
    /// for the encoding.
    #[error(
        "{} was left as it is, since some text could not be decoded and would be lost",
        .0.display()
    )]
    LostText(PathBuf),
    /// Only force would replace the file. The front end names its option for that.
    #[error("{} {refusal}", path.display())]
    NeedsForce {
        /// The file.
        path: PathBuf,
        /// Why it is kept.
        refusal: Refusal,
    },
    /// The system refused.
    #[error("cannot write {} ({}): {cause}", path.display(), mend(cause))]
    Io {
        /// The file.
        path: PathBuf,
        /// The system's own error.
        cause: io::Error,
    },
}

fn mend(cause: &io::Error) -> &'static str {
    match cause.kind() {
        io::ErrorKind::BrokenPipe => "its reader stopped before the end",
        io::ErrorKind::AlreadyExists => "something else has made it meanwhile",
        _ => "check its folder, permissions and free space",
    }
}

/// Why an old file is kept. It is worded to follow the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// No file was to be replaced, whatever it holds.
    #[error("exists")]
    Exists,
    /// It is write-protected.
    #[error("is read-only")]
    ReadOnly,
    /// Proofs were to be written, and it holds something else, or somebody's notes on them.
    #[error("holds something other than proofs")]
    NotProofs,
    /// It holds something that goren does not read, or would not write again.
    #[error("holds something that would be lost")]
    Unknown,
    /// Its game with this number, from 1, has a move, name or note that the new file lacks.
    #[error("would lose some or all of its game {0}")]
    Game(usize),
    /// Its proof with this number, from 1, is missing from the new file, or longer there.
    #[error("would lose its proof {0}")]
    Proof(usize),
    /// It proves all that the new file does, and some of it in fewer plies.
    #[error("has a shorter proof already")]
    ShorterProof,
}
