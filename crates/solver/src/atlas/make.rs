//! Makes an atlas of whole proofs. A position is taken to be slow to prove if its proof is large.

use std::collections::HashMap;

use goren_rules::CompactProof;

use super::{
    Atlas, AtlasQuestion,
    layout::{Root, Sheets, atlas_bytes, list_bytes},
};
use crate::{
    board::{Cell, CellSet},
    strategy::{Branch, Continuation, Store, compact::import},
};

/// Bits of size. A smaller proof is found again within some hundredths of a second.
const LEAST_SIZE: f32 = 8.0;
/// Bits by which that is raised, until the atlas fits.
const STEP: f32 = 0.125;
/// Every front end carries it, the page's too.
const MOST_BYTES: usize = 1_250_000;

/// A list of a proof that is large enough for the atlas. Its branches lead to others of them.
#[derive(Debug)]
struct Large {
    size: f32,
    plies: u32,
    branches: Vec<Branch>,
    listed: CellSet,
}

/// Takes in proofs one at a time, and keeps only their tops.
#[derive(Debug, Default)]
pub struct AtlasMaker {
    roots: Vec<Root>,
    /// Each comes after those that it leads to.
    lists: Vec<Large>,
    bytes: Vec<u8>,
}

impl AtlasMaker {
    /// Takes in the `proof` of `question`. The caller has verified it, and found that it takes `plies`.
    ///
    /// # Panics
    ///
    /// It is a proof of another position.
    pub fn add(&mut self, question: &AtlasQuestion, proof: &CompactProof, plies: u32) {
        let position = question.game.position();
        assert_eq!(proof.position(), position, "it is no proof of {}", question.code);
        let mut store = Store::new();
        let mut strategy = import(&mut store, proof, plies);
        strategy.continuation = self.take(&store, strategy.continuation, &mut HashMap::new());
        let moves: Vec<Cell> = question.game.moves().iter().map(|&next| next.into()).collect();
        self.roots.push(Root::new(position, &moves, Branch::new(Cell::PASS, strategy)));
    }

    /// Copies a list with its large branches, and returns its number.
    fn take(
        &mut self,
        store: &Store,
        list: Continuation,
        taken: &mut HashMap<Continuation, Continuation>,
    ) -> Continuation {
        if let Some(&number) = taken.get(&list) {
            return number;
        }
        let mut branches: Vec<Branch> = store.branches(list).collect();
        let listed = branches.iter().map(|branch| branch.reply).collect();
        branches.retain(|branch| store.size(branch.strategy.continuation) >= LEAST_SIZE);
        for Branch { strategy, .. } in &mut branches {
            strategy.continuation = self.take(store, strategy.continuation, taken);
        }
        let number = Continuation(self.lists.len() as u32);
        self.lists.push(Large {
            size: store.size(list),
            plies: store.plies(list),
            branches,
            listed,
        });
        taken.insert(list, number);
        number
    }

    /// The atlas of all that has been added, and the bytes that `atlas.bin` holds of it.
    pub fn finish(&mut self) -> (Atlas<'_>, &[u8]) {
        let mut least_size = LEAST_SIZE;
        self.bytes = loop {
            let mut cut = Cut {
                maker: self,
                least_size,
                bytes: Vec::new(),
                places: HashMap::new(),
                known: HashMap::new(),
            };
            let roots = Vec::from_iter(self.roots.iter().map(|&root| cut.root(root)));
            if cut.bytes.len() <= MOST_BYTES {
                break atlas_bytes(&roots, &cut.bytes);
            }
            least_size += STEP;
        };
        (Atlas(Sheets::new(&self.bytes)), &self.bytes)
    }
}

/// Writes the lists down to one size.
struct Cut<'a> {
    maker: &'a AtlasMaker,
    least_size: f32,
    bytes: Vec<u8>,
    /// By the number of a list.
    places: HashMap<Continuation, Continuation>,
    /// By its bytes, since lists that differ only in their small branches have become the same.
    known: HashMap<Vec<u8>, Continuation>,
}

impl Cut<'_> {
    fn root(&mut self, mut root: Root) -> Root {
        root.branch.strategy.continuation = self.place(root.branch.strategy.continuation);
        root
    }

    fn place(&mut self, number: Continuation) -> Continuation {
        if let Some(&place) = self.places.get(&number) {
            return place;
        }
        let lists = &self.maker.lists;
        let Large { plies, branches, listed, .. } = &lists[number.0 as usize];
        let mut branches = branches.clone();
        branches.retain(|branch| {
            lists[branch.strategy.continuation.0 as usize].size >= self.least_size
        });
        for Branch { strategy, .. } in &mut branches {
            strategy.continuation = self.place(strategy.continuation);
        }
        let list = list_bytes(*plies, &branches, listed);
        let place = *self.known.entry(list).or_insert_with_key(|list| {
            let place = Continuation(self.bytes.len() as u32);
            self.bytes.extend(list);
            place
        });
        self.places.insert(number, place);
        place
    }
}
