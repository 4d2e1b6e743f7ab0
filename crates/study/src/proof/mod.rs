//! Proofs: reading their files, reporting their check, and showing them to a person.

mod explore;
mod keys;
mod read;
mod report;
mod stored;
mod tree;

pub use explore::{ProofExplorer, ProofState, ProofStep};
pub use read::{ProofReadError, ProofReader, ProofText};
pub use report::VerifyReport;
pub use stored::{AnyProof, StoredProof, read_proofs};
pub(crate) use tree::unfold;
pub use tree::{game_proof_tree, holds_only_proofs};
