//! What lies behind a stub: as a proof, as a main line, or in a store.

use std::collections::HashMap;

use goren_rules::{self as rules, Color, CompactProof, Move, Position, ProofBuilder};

use super::{
    Book, BookError,
    rows::{Entry, List, mode_for},
    storage::Storage,
};
use crate::{
    board::{Board, Cell, Symmetry},
    mode::Mode,
    strategy::{
        Branch, Continuation, Link, OutOfRoom, Store, Strategy,
        compact::{self, SYMMETRIES, add_list, exported},
        line,
    },
};

/// The proof that `strategy` wins `position`, unless the book of its stubs cannot be read.
pub(crate) fn export(
    book: Option<&Book>,
    store: &Store,
    winner: Color,
    position: &Position,
    strategy: Branch,
) -> Option<CompactProof> {
    let mut export = Export::new(position);
    let mut is_whole = true;
    let proof = compact::export(store, winner, position, strategy, &mut |link, builder| {
        let added =
            book.and_then(|book| book.read(|storage| export.link(storage, builder, link)).ok());
        is_whole &= added.is_some();
        added.unwrap_or_default()
    });
    is_whole.then_some(proof)
}

/// Adds lists to a proof, and checks on the way that each is as short and as narrow as it says.
pub(super) struct Export {
    size: usize,
    added: HashMap<u32, (rules::Continuation, u16, Mode)>,
}

impl Export {
    pub fn new(position: &Position) -> Self {
        Self { size: position.size().get().into(), added: HashMap::new() }
    }

    pub fn link(
        &mut self,
        storage: &dyn Storage,
        builder: &mut ProofBuilder,
        link: Link,
    ) -> Result<rules::Continuation, BookError> {
        let (added, _) = self.list(storage, builder, link.list, u16::MAX)?;
        Ok(added.transformed(SYMMETRIES[usize::from(link.symmetry.0)]))
    }

    /// It must have fewer plies than `above`, which also bounds the recursion.
    fn list(
        &mut self,
        storage: &dyn Storage,
        builder: &mut ProofBuilder,
        id: u32,
        above: u16,
    ) -> Result<(rules::Continuation, Mode), BookError> {
        if let Some(&(added, plies, mode)) = self.added.get(&id) {
            return if plies + 2 <= above { Ok((added, mode)) } else { Err(BookError::Damaged) };
        }
        let List { outline, mode, branches, .. } = List::read(storage, id, self.size)?;
        let mut answers = Vec::new();
        if outline.plies + 2 > above {
            return Err(BookError::Damaged);
        }
        for branch in branches {
            let (added, inner) =
                self.list(storage, builder, branch.strategy.continuation.0, outline.plies)?;
            if !mode.allows(mode_for(branch.reply, inner)) {
                return Err(BookError::Damaged);
            }
            answers.push((branch.reply, exported(branch, added, self.size)));
        }
        let added = add_list(builder, &answers);
        self.added.insert(id, (added, outline.plies, mode));
        Ok((added, mode))
    }
}

/// As [`line::main_line`], unless the book of its stubs cannot be read.
pub(crate) fn main_line(
    book: Option<&Book>,
    board: &mut Board,
    store: &Store,
    attacker: Color,
    strategy: Strategy,
    replies: &[Cell],
) -> Option<Vec<Move>> {
    let mut is_whole = true;
    let line = line::main_line(board, store, attacker, strategy, replies, |board, link| {
        let step = book.and_then(|book| {
            book.read(|storage| longest_defence(storage, board, attacker, link)).ok()
        });
        is_whole &= step.is_some();
        step?
    });
    is_whole.then_some(line)
}

/// The reply that lasts longest, its answer, and what follows. A list is shared between positions,
/// so it may hold replies that are no defence on this board.
fn longest_defence(
    storage: &dyn Storage,
    board: &mut Board,
    attacker: Color,
    link: Link,
) -> Result<Option<([Cell; 2], Link)>, BookError> {
    let size = board.size();
    let is_four = board.threatens_five(attacker);
    let list = List::read(storage, link.list, size)?;
    let mut replies: Vec<Cell> = match is_four {
        true => board.blocks(attacker).collect(),
        false => {
            list.branches.iter().map(|branch| link.symmetry.apply(branch.reply, size)).collect()
        }
    };
    replies.retain(|&reply| {
        reply == Cell::PASS || board.is_free(reply) && board.is_legal(!attacker, reply)
    });
    let mut defences = Vec::new();
    for reply in replies {
        let branch =
            list.answer(link.symmetry.inverse().apply(reply, size)).ok_or(BookError::Damaged)?;
        defences.push((reply, Entry::of(storage, branch, link.symmetry, size)?));
    }
    match defences
        .into_iter()
        .rev()
        .max_by_key(|&(reply, entry)| (reply != Cell::PASS, entry.plies()))
    {
        Some((reply, entry)) if entry.cell != reply && board.is_free(entry.cell) => {
            Ok(Some(([reply, entry.cell], entry.link)))
        }
        None if is_four => Ok(None),
        _ => Err(BookError::Damaged),
    }
}

impl Entry {
    /// The strategy, with a stub for all that follows its first move.
    pub fn stub(self, store: &Store) -> Result<Strategy, OutOfRoom> {
        Ok(Strategy { cell: self.cell, continuation: store.add_stub(self.outline, self.link)? })
    }
}

impl Book {
    /// The strategy of `entry` with its first `words` or so in `store`, where a zone or a model can use them.
    pub(crate) fn load(
        &self,
        entry: Entry,
        store: &Store,
        size: usize,
        words: usize,
    ) -> Result<Strategy, OutOfRoom> {
        let loaded = self.read(|storage| {
            let mut load = Load { storage, store, size, words, loaded: HashMap::new() };
            load.list(entry.link.list, u16::MAX)
        });
        let Ok(loaded) = loaded else { return entry.stub(store) };
        Ok(Strategy {
            cell: entry.cell,
            continuation: store.mirrored(loaded?, entry.link.symmetry, size)?,
        })
    }
}

struct Load<'a> {
    storage: &'a dyn Storage,
    store: &'a Store,
    size: usize,
    words: usize,
    loaded: HashMap<u32, Continuation>,
}

impl Load<'_> {
    fn list(&mut self, id: u32, above: u16) -> Result<Result<Continuation, OutOfRoom>, BookError> {
        if let Some(&loaded) = self.loaded.get(&id) {
            return Ok(Ok(loaded));
        }
        let List { outline, mode, is_foreign, mut branches } =
            List::read(self.storage, id, self.size)?;
        let link = Link { list: id, symmetry: Symmetry::IDENTITY, mode };
        let loaded = if outline.plies >= above {
            return Err(BookError::Damaged);
        } else if is_foreign || branches.is_empty() || self.words <= branches.len() {
            self.store.add_stub(outline, link)
        } else {
            self.words -= 1 + branches.len();
            for Branch { strategy, .. } in &mut branches {
                match self.list(strategy.continuation.0, outline.plies)? {
                    Ok(next) => strategy.continuation = next,
                    full => return Ok(full),
                }
            }
            self.store.add(&mut branches).inspect(|&added| self.store.links.insert(added, link))
        };
        Ok(loaded.inspect(|&loaded| _ = self.loaded.insert(id, loaded)))
    }
}
