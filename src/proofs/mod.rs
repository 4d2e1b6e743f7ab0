//! Files of proofs: reading them, checking what they hold, and writing them.

mod check;
mod input;
mod output;

pub use check::{Checker, LimitArg, print_verdict};
pub use input::{Unparsed, parse, proofs_of};
pub use output::ProofFile;
