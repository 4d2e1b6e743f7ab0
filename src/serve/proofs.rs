//! The latest proofs. They can have millions of nodes, so they stay here, and the page asks about
//! one position at a time.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use axum::{Json, body::Body, extract::State, http::StatusCode};
use goren_rules::{Move, Proof};
use serde::Deserialize;

use super::{
    Shared,
    request::{Refusal, aside, parse, read_question},
    walk::{Step, Strategy},
};

const KEPT_PROOFS: usize = 64;
/// The newest proof is kept whatever its size.
const KEPT_NODES: usize = 1 << 21;

/// The newest is first.
#[derive(Default)]
pub struct Proofs(Mutex<VecDeque<(u64, Arc<Strategy>)>>);

impl Proofs {
    pub fn keep(&self, id: u64, proof: Proof) {
        let strategy = Arc::new(Strategy::new(proof));
        let mut kept = self.kept();
        kept.push_front((id, strategy));
        let mut nodes = 0;
        let fitting = kept.iter().take_while(|(_, strategy)| {
            nodes += strategy.node_count();
            nodes <= KEPT_NODES
        });
        let count = fitting.count().clamp(1, KEPT_PROOFS);
        kept.truncate(count);
    }

    fn get(&self, wanted: u64) -> Option<Arc<Strategy>> {
        self.kept().iter().find(|(id, _)| *id == wanted).map(|(_, strategy)| strategy.clone())
    }

    fn kept(&self) -> MutexGuard<'_, VecDeque<(u64, Arc<Strategy>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub async fn explore(State(server): Shared, body: Body) -> Result<Json<Step>, Refusal> {
    #[derive(Deserialize)]
    struct Question {
        proof: u64,
        #[serde(default)]
        moves: Vec<Move>,
    }
    let Question { proof, moves } = parse(&read_question(body).await?)?;
    let gone = || Refusal::new(StatusCode::GONE, "that proof is no longer held; solve again");
    let strategy = server.proofs.get(proof).ok_or_else(gone)?;
    aside(move || Ok(Json(strategy.after(&moves)))).await
}

#[cfg(test)]
mod tests {
    use goren_rules::{Color, Position, Proof, ProofNode, Rule, Size};

    use super::{KEPT_NODES, KEPT_PROOFS, Proofs};

    fn proof(nodes: usize) -> Proof {
        let position = Position::new(Rule::Freestyle, Size::default());
        Proof::new(Color::Black, position, vec![ProofNode::default(); nodes])
    }

    #[test]
    fn old_proofs_make_room_for_new_ones() {
        let proofs = Proofs::default();
        (0..=KEPT_PROOFS as u64).for_each(|id| proofs.keep(id, proof(1)));
        assert!(proofs.get(0).is_none() && proofs.get(1).is_some());
        proofs.keep(100, proof(KEPT_NODES + 1));
        assert!(proofs.get(100).is_some() && proofs.get(KEPT_PROOFS as u64).is_none());
    }
}
