//! From the compact form to a list of nodes.

use std::{
    collections::{HashMap, VecDeque},
    iter,
};

use super::{
    compact::{Branch, CompactProof},
    strategy::{Proof, ProofNode},
};
use crate::Move;

impl CompactProof {
    /// The same strategy with a node for each move and mirror image, in many times the memory.
    pub fn unfold(&self) -> Proof {
        Proof {
            id: self.id.clone(),
            played: self.played.clone(),
            winner: self.winner,
            position: self.position().clone(),
            moves: self.moves.clone(),
            nodes: self.nodes().collect(),
        }
    }

    /// The nodes from number 0 on, breadth first.
    pub(super) fn nodes(&self) -> impl Iterator<Item = ProofNode> {
        let name = |strategy| Branch::new(None, strategy).0;
        let mut numbers = HashMap::from([(name(self.root), 0)]);
        let mut waiting = VecDeque::from([self.root]);
        iter::from_fn(move || {
            let strategy = waiting.pop_front()?;
            let mut branches = Vec::from_iter(self.store.branches(strategy.continuation));
            branches.sort_unstable();
            let mut node = ProofNode::new(strategy.play.map(Move::Place), Vec::new(), None);
            node.replies.reserve_exact(branches.iter().filter_map(|it| it.reply()).count());
            for branch in branches {
                let next = numbers.len() as u32;
                let number = *numbers.entry(name(branch.strategy())).or_insert_with(|| {
                    waiting.push_back(branch.strategy());
                    next
                });
                match branch.reply() {
                    Some(reply) => node.replies.push((reply, number)),
                    None => node.otherwise = Some(number),
                }
            }
            Some(node)
        })
    }
}
