//! Carries a strategy between the store and a [`CompactProof`].

use std::collections::HashMap;

use goren_rules::{self as rules, Color, CompactProof, Move, Position, ProofBuilder};

use super::{Branch, Continuation, Store, Strategy};
use crate::board::{Cell, Symmetry};

/// The referee's name for each [`Symmetry`].
const SYMMETRIES: [rules::Symmetry; 8] = {
    use rules::Symmetry::*;
    [
        Identity,
        FlipLeftRight,
        FlipUpDown,
        Rotate180,
        FlipDiagonal,
        Rotate270,
        Rotate90,
        FlipAntidiagonal,
    ]
};

/// No game is longer, so a proof that goes deeper has a cycle or lines that no game reaches.
const MOST_PLIES: u32 = 1000;

/// The proof that `strategy` wins `position`.
pub(crate) fn export(
    store: &Store,
    winner: Color,
    position: &Position,
    strategy: Strategy,
) -> CompactProof {
    let (builder, size) =
        (ProofBuilder::new(winner, position.clone()), position.size().get().into());
    let mut export = Export { store, size, builder, added: HashMap::new() };
    let root = export.strategy(Branch::new(Cell::PASS, strategy));
    export.builder.finish(root)
}

struct Export<'a> {
    store: &'a Store,
    size: usize,
    builder: ProofBuilder,
    added: HashMap<Continuation, rules::Continuation>,
}

impl Export<'_> {
    fn strategy(&mut self, Branch { strategy, symmetry, .. }: Branch) -> rules::Strategy {
        let continuation = self.continuation(strategy.continuation);
        rules::Strategy {
            play: symmetry.apply(strategy.cell, self.size).point(),
            continuation: continuation.transformed(SYMMETRIES[usize::from(symmetry.0)]),
        }
    }

    fn continuation(&mut self, continuation: Continuation) -> rules::Continuation {
        if let Some(&added) = self.added.get(&continuation) {
            return added;
        }
        let (mut replies, mut otherwise) = (Vec::new(), None);
        for branch in self.store.branches(continuation) {
            match (branch.reply, self.strategy(branch)) {
                (Cell::PASS, answer) => otherwise = Some(answer),
                (reply, answer) => replies.push((reply.to_move(), answer)),
            }
        }
        let added = self.builder.add(replies, otherwise);
        self.added.insert(continuation, added);
        added
    }
}

/// The strategy of `proof`, as advice only: it may lack branches, and is not what a zone expects.
pub(crate) fn import(store: &mut Store, proof: &CompactProof) -> Strategy {
    let mut import = Import { store, proof, added: vec![None; proof.node_count()] };
    let (root, size) =
        (import.branch(Cell::PASS, proof.root(), 0), proof.position().size().get().into());
    make_room(store);
    let continuation = store.mirrored(root.strategy.continuation, root.symmetry, size);
    Strategy {
        cell: root.symmetry.apply(root.strategy.cell, size),
        continuation: continuation.unwrap_or(Continuation::UNSTOPPABLE),
    }
}

fn make_room(store: &mut Store) {
    if store.is_crowded() {
        store.set_room(2 * store.room() + 1024);
    }
}

struct Import<'a> {
    store: &'a mut Store,
    proof: &'a CompactProof,
    added: Vec<Option<Continuation>>,
}

impl Import<'_> {
    fn branch(&mut self, reply: Cell, strategy: rules::Strategy, ply: u32) -> Branch {
        let turn = strategy.continuation.symmetry();
        let symmetry = Symmetry(SYMMETRIES.iter().position(|&one| one == turn).unwrap_or(0) as u8);
        let size = self.proof.position().size().get().into();
        let cell = symmetry.inverse().apply(strategy.play.map_or(Cell::PASS, Cell::from), size);
        let continuation =
            self.continuation(strategy.continuation.transformed(turn.inverse()), ply);
        Branch { reply, strategy: Strategy { cell, continuation }, symmetry }
    }

    fn continuation(&mut self, stored: rules::Continuation, ply: u32) -> Continuation {
        let Some(None) = self.added.get(stored.index()).filter(|_| ply < MOST_PLIES) else {
            return self
                .added
                .get(stored.index())
                .copied()
                .flatten()
                .unwrap_or(Continuation::UNSTOPPABLE);
        };
        // A cycle ends where it comes round.
        self.added[stored.index()] = Some(Continuation::UNSTOPPABLE);
        let proof = self.proof;
        let listed = proof
            .replies(stored)
            .filter_map(|(reply, answer)| Some((reply.point()?.into(), answer)));
        let pass = proof.answer(stored, Move::Pass).map(|answer| (Cell::PASS, answer));
        let mut branches: Vec<Branch> =
            listed.chain(pass).map(|(reply, answer)| self.branch(reply, answer, ply + 2)).collect();
        branches.retain(|branch| self.store.plies(branch.strategy.continuation) < MOST_PLIES);
        make_room(self.store);
        let continuation = self.store.add(&mut branches).unwrap_or(Continuation::UNSTOPPABLE);
        self.added[stored.index()] = Some(continuation);
        continuation
    }
}

#[cfg(test)]
mod tests {
    use goren_rules::{Point, Size};

    use super::{Cell, SYMMETRIES, Symmetry};

    #[test]
    fn each_symmetry_has_the_referees_name() {
        let point = Point::new(1, 3).unwrap();
        for (number, name) in (0..).zip(SYMMETRIES) {
            assert_eq!(
                Symmetry(number).apply(point.into(), 15),
                Cell::from(point.transformed(name, Size::default()).unwrap())
            );
        }
    }
}
