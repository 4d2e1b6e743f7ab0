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
        let at_the_start = |fault| {
            let fault = self.start().allow_win(self.winner).err().unwrap_or(fault);
            ProofError { line: Vec::new(), fault }
        };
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
                for next in node.replies.iter().map(|&(_, next)| next).chain(node.otherwise) {
                    let Some(unseen @ None) = added.get_mut(next as usize) else { continue };
                    // The builder cannot tell that lists on a cycle are equal. Spare fours make
                    // many such, and each would be checked with every position.
                    let behind = &self.nodes[next as usize];
                    if (behind.otherwise, &behind.replies) == (node.otherwise, &node.replies) {
                        *unseen = Some(ProofBuilder::pending(index));
                    } else {
                        stack.push((next, false));
                    }
                }
            }
        }
        let root = self.strategy(0, &added);
        let mut proof =
            builder.finish_cycles(root, |node| self.strategy(node, &added).continuation);
        proof.id.clone_from(&self.id);
        proof.played.clone_from(&self.played);
        proof.moves.clone_from(&self.moves);
        Ok(proof)
    }

    /// Folding turns a missing node, and one without a point on the board, into no answer. This
    /// follows the line of an error of the folded proof, to tell which it was.
    pub(super) fn explain(&self, error: ProofError) -> ProofError {
        if !matches!(error.fault, Fault::NoAnswer | Fault::NoMove(_)) {
            return error;
        }
        let first_reply = usize::from(self.position.to_move() == self.winner);
        let mut replies = error.line.iter().skip(first_reply).step_by(2);
        let Some(node) =
            replies.try_fold(0, |node, &reply| self.nodes.get(node as usize)?.answer(reply))
        else {
            return error;
        };
        let fault = match self.nodes.get(node as usize).map(|node| node.play) {
            None => Fault::NoSuchNode(node),
            Some(None) => Fault::NoMove(node),
            Some(Some(Move::Pass)) => Fault::Drawn,
            Some(Some(Move::Place(point))) => {
                self.position.require_free(point).err().map_or(error.fault, Fault::Illegal)
            }
        };
        ProofError { fault, ..error }
    }

    fn strategy(&self, node: u32, added: &[Option<Continuation>]) -> Strategy {
        let found = self.nodes.get(node as usize).and_then(|found| {
            let play = found.play.and_then(Move::point);
            Some(Strategy { play, continuation: added[node as usize]? })
        });
        found.unwrap_or_default()
    }
}
