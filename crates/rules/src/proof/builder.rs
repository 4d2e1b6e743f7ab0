//! Builds a compact proof from its ends towards its start, and stores each list once.

use hashbrown::HashTable;

use super::compact::{Branch, CompactProof, Continuation, Store, Strategy};
use crate::{Color, Move, Position, Symmetry};

/// Marks the index of a list that is not added yet, which is how a cycle is built.
const PENDING: u32 = 1 << 31;

/// Makes a [`CompactProof`], each continuation after those that it uses.
///
/// ```
/// use goren_rules::{Color, Continuation, ProofBuilder, Strategy};
///
/// let builder = ProofBuilder::new(Color::Black, "g8 a1 h8 a3 i8 a5".parse()?);
/// let open_four = Strategy { play: Some("f8".parse()?), continuation: Continuation::default() };
/// assert_eq!(builder.finish(open_four).unfold().verify()?, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct ProofBuilder {
    proof: CompactProof,
    /// The indices of the lists, by their hashes.
    known: HashTable<u32>,
    given: Vec<Branch>,
    image: Vec<Branch>,
}

impl ProofBuilder {
    /// Begins a proof that `winner` wins `position`.
    pub fn new(winner: Color, position: Position) -> Self {
        let (root, store) = (Strategy::default(), Store::new(position.size()));
        let proof = CompactProof {
            id: None,
            played: Vec::new(),
            winner,
            position: Box::new(position),
            moves: Vec::new(),
            root,
            store,
        };
        Self { proof, known: HashTable::new(), given: Vec::new(), image: Vec::new() }
    }

    /// The continuation with these answers. It takes no room if it, or a mirror image of it, was
    /// added before.
    ///
    /// Of two answers to one reply the first counts. A reply is left out if it is off the board
    /// or has the answer of `otherwise`, and a move off the board is no move.
    ///
    /// # Panics
    ///
    /// Past 2^31 branches in all.
    pub fn add(
        &mut self,
        replies: impl IntoIterator<Item = (Move, Strategy)>,
        otherwise: Option<Strategy>,
    ) -> Continuation {
        self.take(replies, otherwise);
        if self.given.is_empty() {
            return Continuation::default();
        }
        // Of the eight images, the one with the least hash is stored.
        let store = &mut self.proof.store;
        let hashes: [u64; 8] = std::array::from_fn(|at| {
            hash(self.given.iter().map(|&branch| store.image(branch, Symmetry::ALL[at])))
        });
        // Tables use the top bits, which must not lean towards zero.
        let least = hashes.into_iter().min_by_key(|hash| hash.rotate_left(16)).unwrap_or_default();
        let mut ties = Symmetry::ALL.iter().copied().filter(|&it| hashes[it as usize] == least);
        let turn = ties.next().unwrap_or_default();
        write_image(store, &self.given, turn, &mut self.image);

        let found = self.known.find(least, |&index| store.list(index) == self.image).copied();
        let index = found.unwrap_or_else(|| {
            let mut symmetries = 1;
            for own in ties.map(|tie| tie.after(turn.inverse())) {
                write_image(store, &self.image, own, &mut self.given);
                symmetries |= u8::from(self.given == self.image) << own as u8;
            }
            let index = store.symmetries.len() as u32;
            store.branches.extend(&self.image);
            assert!(store.branches.len() < PENDING as usize, "the proof is too large");
            store.starts.push(store.branches.len() as u32);
            store.symmetries.push(symmetries);
            self.known.insert_unique(least, index, |&it| hash(store.list(it).iter().copied()));
            index
        });
        store.normal(Continuation { index, symmetry: turn.inverse() })
    }

    /// The proof that starts with `root`. Nothing is checked until it is verified.
    pub fn finish(self, root: Strategy) -> CompactProof {
        let mut proof = self.proof;
        proof.root = proof.store.strategy_image(root, Symmetry::Identity);
        proof.store.branches.shrink_to_fit();
        proof.store.starts.shrink_to_fit();
        proof
    }

    /// Stands for a continuation that [`finish_cycles`](Self::finish_cycles) will find by `name`.
    pub(super) fn pending(name: u32) -> Continuation {
        Continuation { index: PENDING | name, symmetry: Symmetry::Identity }
    }

    pub(super) fn finish_cycles(
        mut self,
        root: Strategy,
        added: impl Fn(u32) -> Continuation,
    ) -> CompactProof {
        for branch in &mut self.proof.store.branches {
            let Strategy { play, continuation: Continuation { index, symmetry } } =
                branch.strategy();
            if index & PENDING != 0 {
                let continuation = added(index - PENDING).transformed(symmetry);
                *branch = Branch::new(branch.reply(), Strategy { play, continuation });
            }
        }
        self.finish(root)
    }

    /// Leaves in `given` the branches that make a difference.
    fn take(
        &mut self,
        replies: impl IntoIterator<Item = (Move, Strategy)>,
        otherwise: Option<Strategy>,
    ) {
        let store = &self.proof.store;
        let normal = |strategy| {
            let strategy = store.strategy_image(strategy, Symmetry::Identity);
            if strategy.play.is_some() { strategy } else { Strategy::default() }
        };
        let otherwise = normal(otherwise.unwrap_or_default());
        let is_on_board = |reply: Move| reply.point().is_none_or(|it| store.size.contains(it));
        let replies = replies.into_iter().filter(|&(reply, _)| is_on_board(reply));
        self.given.clear();
        self.given.extend(replies.map(|(reply, answer)| Branch::new(Some(reply), normal(answer))));
        self.given.sort_by_key(|branch| branch.reply_code());
        self.given.dedup_by_key(|branch| branch.reply_code());
        self.given.retain(|branch| branch.strategy() != otherwise);
        self.given.extend(otherwise.play.map(|_| Branch::new(None, otherwise)));
    }
}

fn write_image(store: &Store, list: &[Branch], symmetry: Symmetry, image: &mut Vec<Branch>) {
    image.clear();
    image.extend(list.iter().map(|&branch| store.image(branch, symmetry)));
    image.sort_unstable();
}

/// The same in any order, so that an image need not be sorted for it.
fn hash(branches: impl Iterator<Item = Branch>) -> u64 {
    let mix = |word: u64| (word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    branches.fold(0, |sum, branch| sum.wrapping_add(mix(mix(mix(branch.0)))))
}
