//! Why some bytes are no proof in the compact form.

use std::io;

/// Why [`CompactProof::read_gproof`](crate::CompactProof::read_gproof) gave no proof.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GproofError {
    /// The bytes do not begin with [`MAGIC`](crate::CompactProof::MAGIC).
    #[error("no compact proof begins here; check that the file holds nothing else")]
    NoProof,
    /// The proof is of this other version.
    #[error("this goren reads compact proofs of version 1, not {0}; try a newer goren")]
    Version(u8),
    /// The proof claims something that its reader does not take.
    #[error("this reader does not check claims of kind {0}; try a newer goren")]
    Claim(u8),
    /// The body is over 256 MiB.
    #[error(
        "the proof is past the limit of 256 MiB unpacked; check that the file is whole, or prove its branches one by one"
    )]
    TooLarge,
    /// A small file unpacks to far more than any search would make.
    #[error(
        "the proof repeats itself past the limit, which is 32 times its packed size, and for a draw one node to a packed byte; keep it as plain JSON"
    )]
    TooRepetitive,
    /// The input ends within the proof.
    #[error("the proof is cut off; copy or write it again")]
    CutOff,
    /// The bytes have changed since they were written.
    #[error("the proof is damaged, and fails its checksum; copy or write it again")]
    Checksum,
    /// The checksum holds, so the proof was written wrong.
    #[error("the proof's body is malformed at its byte {at}: {cause}; write the proof again")]
    #[non_exhaustive]
    Body {
        /// The place in the unpacked body, from 0.
        at: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The input failed.
    #[error("cannot read on ({0}); check that the file is whole")]
    Unreadable(io::Error),
}

impl From<io::Error> for GproofError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::CutOff,
            _ => Self::Unreadable(error),
        }
    }
}
