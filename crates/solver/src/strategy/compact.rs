//! Carries a strategy between the store and a [`CompactProof`].

use std::collections::HashMap;

use goren_rules::{self as rules, Color, CompactProof, Move, Position, ProofBuilder};

use super::{Branch, Continuation, Link, Store, Strategy};
use crate::board::{Cell, Symmetry};

/// The referee's name for each [`Symmetry`].
pub(crate) const SYMMETRIES: [rules::Symmetry; 8] = {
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

/// Adds the list that a stub stands for.
pub(crate) type FromBook<'a> = &'a mut dyn FnMut(Link, &mut ProofBuilder) -> rules::Continuation;

/// The proof that `strategy` wins `position`.
pub(crate) fn export(
    store: &Store,
    winner: Color,
    position: &Position,
    strategy: Branch,
    from_book: FromBook<'_>,
) -> CompactProof {
    let builder = ProofBuilder::new(winner, position.clone());
    let size = position.size().get().into();
    let mut export = Export { store, size, builder, added: HashMap::new(), from_book };
    let root = export.strategy(strategy);
    export.builder.finish(root)
}

/// The referee's form of `branch`, whose continuation has been added as `added`.
pub(crate) fn exported(branch: Branch, added: rules::Continuation, size: usize) -> rules::Strategy {
    rules::Strategy {
        play: branch.symmetry.apply(branch.strategy.cell, size).point(),
        continuation: added.transformed(SYMMETRIES[usize::from(branch.symmetry.0)]),
    }
}

/// Adds a list in which the answer to a pass is that to every other reply.
pub(crate) fn add_list(
    builder: &mut ProofBuilder,
    answers: &[(Cell, rules::Strategy)],
) -> rules::Continuation {
    let pass = answers.iter().find(|(reply, _)| *reply == Cell::PASS);
    let listed =
        answers.iter().filter_map(|&(reply, answer)| Some((reply.point()?.into(), answer)));
    builder.add(listed, pass.map(|&(_, answer)| answer))
}

struct Export<'a> {
    store: &'a Store,
    size: usize,
    builder: ProofBuilder,
    added: HashMap<Continuation, rules::Continuation>,
    from_book: FromBook<'a>,
}

impl Export<'_> {
    fn strategy(&mut self, branch: Branch) -> rules::Strategy {
        exported(branch, self.continuation(branch.strategy.continuation), self.size)
    }

    fn continuation(&mut self, continuation: Continuation) -> rules::Continuation {
        if let Some(&added) = self.added.get(&continuation) {
            return added;
        }
        let added = match self.store.stub_link(continuation) {
            Some(link) => (self.from_book)(link, &mut self.builder),
            None => {
                let branches = self.store.branches(continuation);
                let answers: Vec<_> = branches.map(|one| (one.reply, self.strategy(one))).collect();
                add_list(&mut self.builder, &answers)
            }
        };
        self.added.insert(continuation, added);
        added
    }
}

/// The strategy of `proof`, which has been verified to take `plies`. It is not what a zone expects,
/// since it need not list every reply in the zone of a pass.
pub(crate) fn import(store: &mut Store, proof: &CompactProof, plies: u32) -> Strategy {
    let size = proof.position().size().get().into();
    let root = proof.root();
    let heights = vec![None; proof.node_count()];
    let added = HashMap::new();
    let mut import = Import { store, proof, size, heights, added };
    let left = plies - u32::from(root.play.is_some());
    let branch = import.branch(Cell::PASS, root, left);
    store.growing(|store| store.unturned(branch, size))
}

struct Import<'a> {
    store: &'a mut Store,
    proof: &'a CompactProof,
    size: usize,
    /// For each list, the plies of its longest path, which may be one that no game takes.
    heights: Vec<Option<u32>>,
    /// By list and the plies left to it, so that a cycle is unrolled as far as a game can go.
    added: HashMap<(usize, u32), Continuation>,
}

impl Import<'_> {
    fn height(&mut self, list: rules::Continuation, ply: u32) -> u32 {
        if let Some(known) = self.heights[list.index()].or((ply > MOST_PLIES).then_some(MOST_PLIES))
        {
            return known;
        }
        self.heights[list.index()] = Some(MOST_PLIES);
        let proof = self.proof;
        let answers = proof.replies(list).map(|(_, answer)| answer).chain(proof.otherwise(list));
        let below = answers.map(|answer| self.height(answer.continuation, ply + 2)).max();
        let height = (below.unwrap_or(0) + 2).min(MOST_PLIES);
        self.heights[list.index()] = Some(height);
        height
    }

    fn branch(&mut self, reply: Cell, strategy: rules::Strategy, plies: u32) -> Branch {
        let turn = strategy.continuation.symmetry();
        let symmetry = Symmetry(SYMMETRIES.iter().position(|&one| one == turn).unwrap_or(0) as u8);
        let continuation =
            self.continuation(strategy.continuation.transformed(turn.inverse()), plies);
        let cell = strategy.play.map_or(Cell::PASS, Cell::from);
        Branch::turned(reply, Strategy { cell, continuation }, symmetry, self.size)
    }

    fn continuation(&mut self, list: rules::Continuation, plies: u32) -> Continuation {
        let plies = plies.min(self.height(list, 0));
        if plies < 4 {
            return if plies == 0 { Continuation::FIVE } else { Continuation::UNSTOPPABLE };
        }
        if let Some(&added) = self.added.get(&(list.index(), plies)) {
            return added;
        }
        // In the store the answer to a pass is that to all other replies.
        let proof = self.proof;
        let pass = self.proof.answer(list, Move::Pass);
        let replies: Vec<Move> =
            match proof.otherwise(list).is_some_and(|other| Some(other) != pass) {
                true => proof.position().size().points().map(Move::from).collect(),
                false => proof
                    .replies(list)
                    .map(|(reply, _)| reply)
                    .filter(|&reply| reply != Move::Pass)
                    .collect(),
            };
        let answers = replies.into_iter().chain([Move::Pass]).filter_map(|reply| {
            Some((
                Cell::from(reply),
                proof.answer(list, reply).filter(|answer| answer.play.is_some())?,
            ))
        });
        let mut branches: Vec<Branch> =
            answers.map(|(reply, answer)| self.branch(reply, answer, plies - 2)).collect();
        let continuation = self.store.growing(|store| store.add(&mut branches));
        self.added.insert((list.index(), plies), continuation);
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
