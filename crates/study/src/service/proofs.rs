//! The latest proofs. They can have millions of nodes, so they stay here, and the page asks about
//! one position at a time.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use goren_rules::{CompactProof, Move};
use serde::Deserialize;

use super::{
    error::{Error, ErrorKind},
    json,
};
use crate::ProofExplorer;

const MOST_PROOFS: usize = 64;

/// The newest is first.
#[derive(Debug, Default)]
pub struct RecentProofs(Mutex<VecDeque<(u64, Arc<ProofExplorer>)>>);

impl RecentProofs {
    /// Keeps `proof` whatever its size, and older ones while all have at most `most_nodes`.
    pub fn keep(&self, id: u64, proof: CompactProof, most_nodes: usize) {
        let explorer = Arc::new(ProofExplorer::from(proof));
        let mut kept = self.kept();
        kept.push_front((id, explorer));
        let mut nodes = 0;
        let fitting = kept.iter().take_while(|(_, explorer)| {
            nodes += explorer.node_count();
            nodes <= most_nodes
        });
        let count = fitting.count().clamp(1, MOST_PROOFS);
        kept.truncate(count);
    }

    /// The [`ProofStep`](crate::ProofStep) for `{"proof": N, "moves": [...]}`.
    pub fn step(&self, body: &[u8]) -> Result<String, Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Place {
            proof: u64,
            #[serde(default)]
            moves: Vec<Move>,
        }
        let Place { proof, moves } = json::parse(body)?;
        let gone = || Error::new(ErrorKind::ProofGone, "that proof is no longer held; solve again");
        json::text(&self.get(proof).ok_or_else(gone)?.after(&moves))
    }

    fn get(&self, wanted: u64) -> Option<Arc<ProofExplorer>> {
        self.kept().iter().find(|(id, _)| *id == wanted).map(|(_, explorer)| explorer.clone())
    }

    fn kept(&self) -> MutexGuard<'_, VecDeque<(u64, Arc<ProofExplorer>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use goren_rules::{Color, CompactProof, Position, ProofBuilder, Rule, Size, Strategy};

    use super::{MOST_PROOFS, RecentProofs};

    fn proof(nodes: usize) -> CompactProof {
        let position = Position::new(Rule::Freestyle, Size::default());
        let (mut builder, play) = (ProofBuilder::new(Color::Black, position), "h8".parse().ok());
        let root = (1..nodes).fold(Strategy { play, ..Strategy::default() }, |next, _| Strategy {
            play,
            continuation: builder.add([], Some(next)),
        });
        builder.finish(root)
    }

    #[test]
    fn old_proofs_make_room_for_new_ones() {
        let proofs = RecentProofs::default();
        (0..=MOST_PROOFS as u64).for_each(|id| proofs.keep(id, proof(1), 1000));
        assert!(proofs.get(0).is_none() && proofs.get(1).is_some());
        proofs.keep(100, proof(1001), 1000);
        assert!(proofs.get(100).is_some() && proofs.get(MOST_PROOFS as u64).is_none());
    }
}
