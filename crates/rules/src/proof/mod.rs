//! Proofs: a strategy for the winner, and its checker.
//!
//! `walk` is the checker, and all that decides whether a proof holds is there and in the two
//! modules below it, `zone` and `seen`. `verify` runs walks on threads and reports on them.

mod builder;
mod compact;
mod fault;
mod fold;
mod json;
mod mirror;
mod seen;
mod strategy;
mod unfold;
mod verify;
mod walk;
mod zone;

pub use builder::ProofBuilder;
pub use compact::{CompactProof, Continuation, Strategy};
pub use fault::{Fault, ProofError};
pub use strategy::{Proof, ProofNode};
pub use verify::{Progress, Verification};
