//! Proofs: reading their files, reporting their check, and showing them to a person.

mod explore;
mod keys;
mod read;
mod report;
mod stored;
mod tree;
mod unfolding;

pub use explore::{ProofExplorer, ProofState, ProofStep};
pub use read::{ProofReadError, ProofReader, ProofText};
pub use report::VerifyReport;
pub use stored::{AnyProof, StoredProof, read_proofs};
pub(crate) use tree::{MOST_VALUED_NODES, unfold};
pub use tree::{game_proof_tree, has_a_proof, holds_only_proofs, proof_tree_for};
pub(crate) use unfolding::{Answers, Place, Step, Strategies, Style, Unfolding};
