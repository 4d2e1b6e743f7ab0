//! Proofs: a strategy for the winner, and its checker.
//!
//! `walk` is the checker, with `start`, `zone`, `seen` and `mirror` below it. It reads the `compact`
//! form, which `builder` makes from nodes (`fold`) or from a file (`gproof`). All that decides whether a
//! proof holds is in those. `verify` runs walks on threads and reports on them, and `limit` says when
//! to give up. `draw` has the certificate of a draw, with a checker of its own.

mod builder;
mod compact;
mod draw;
mod fault;
mod fold;
mod gproof;
mod id;
mod json;
mod limit;
mod mirror;
mod seen;
mod start;
mod strategy;
mod unfold;
mod verify;
mod walk;
mod zone;

pub use builder::ProofBuilder;
pub use compact::{CompactProof, Continuation, Strategy};
pub use draw::{DrawNode, DrawProof};
pub use fault::{Fault, ProofError};
pub use gproof::{Gproof, GproofError};
pub use limit::{PastLimit, within_limits};
pub use strategy::{Proof, ProofNode};
pub use verify::{CheckProgress, Verification};
