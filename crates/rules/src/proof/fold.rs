//! From a list of nodes to the compact form.

use super::{
    builder::ProofBuilder,
    compact::{CompactProof, Continuation, Strategy},
    fault::{Fault, ProofError},
    strategy::Proof,
};
use crate::Move;

impl Proof {
    /// The same strategy in the compact form: equal nodes and mirror images are stored once, and
    /// nodes that nothing leads to are dropped. It holds if and only if this one does.
    ///
    /// # Errors
    ///
    /// Node 0 is missing, or has a move although the loser is to move. Nothing else is checked.
    pub fn fold(&self) -> Result<CompactProof, ProofError> {
        let at_the_start = |fault| ProofError { line: Vec::new(), fault };
        let root = self.nodes.first().ok_or_else(|| at_the_start(Fault::NoSuchNode(0)))?;
        if root.play.is_some() && self.position.to_move() != self.winner {
            return Err(at_the_start(Fault::MoveOutOfTurn));
        }
        let mut builder = ProofBuilder::new(self.winner, self.position.clone());
        // A node is pending from when it is entered until all behind it is added.
        let mut added: Vec<Option<Continuation>> = vec![None; self.nodes.len()];
        let mut stack = vec![(0, false)];
        while let Some((index, is_leaving)) = stack.pop() {
            let node = &self.nodes[index as usize];
            if is_leaving {
                let strategy = |next| self.strategy(next, &added);
                let replies = node.replies.iter().map(|&(reply, next)| (reply, strategy(next)));
                added[index as usize] = Some(builder.add(replies, node.otherwise.map(strategy)));
            } else if added[index as usize].is_none() {
                added[index as usize] = Some(ProofBuilder::pending(index));
                stack.push((index, true));
                let behind = node.replies.iter().map(|&(_, next)| next).chain(node.otherwise);
                let is_new = |&next: &u32| added.get(next as usize) == Some(&None);
                stack.extend(behind.filter(is_new).map(|next| (next, false)));
            }
        }
        let root = self.strategy(0, &added);
        let mut proof =
            builder.finish_cycles(root, |node| self.strategy(node, &added).continuation);
        proof.id.clone_from(&self.id);
        Ok(proof)
    }

    fn strategy(&self, node: u32, added: &[Option<Continuation>]) -> Strategy {
        let found = self.nodes.get(node as usize).and_then(|found| {
            let play = found.play.and_then(Move::point);
            Some(Strategy { play, continuation: added[node as usize]? })
        });
        found.unwrap_or_default()
    }
}
