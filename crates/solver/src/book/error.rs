//! What can go wrong with a book.

use goren_rules::{PastLimit, Position, ProofError, Verification};

/// Why a book cannot be opened, read, written or trusted.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The file holds something else.
    #[error("it is not a goren book")]
    NotOne,
    /// It has a version of the format that this release does not know.
    #[error("it is a book of version {0}, which needs a newer goren")]
    Version(i64),
    /// It is cut off, or some part fails its checksum.
    #[error("the book is damaged")]
    Damaged,
    /// The proof of this position does not hold.
    #[error("the proof of {0} fails {1}")]
    Unsound(Box<Position>, ProofError),
    /// The proof of this position would take too long to check.
    #[error("the proof of {0}: {1}")]
    PastLimit(Box<Position>, PastLimit),
    /// Another process has kept it locked.
    #[error("another process keeps the book locked")]
    Locked,
    /// It may not be written.
    #[error("the book is read-only")]
    ReadOnly,
    /// The caller stopped the check.
    #[error("the check was cancelled")]
    Cancelled,
    /// The system's own words for a full disk, a missing folder, a lack of permission and the like.
    #[error("{0}")]
    Storage(String),
}

/// The plies of a proof of `position` that has passed its check.
pub(super) fn plies_of(check: Verification, position: &Position) -> Result<u32, BookError> {
    match check {
        Verification::Valid(plies) => Ok(plies),
        Verification::Invalid(error) => Err(BookError::Unsound(position.clone().into(), error)),
        Verification::Cancelled => Err(BookError::Cancelled),
    }
}
