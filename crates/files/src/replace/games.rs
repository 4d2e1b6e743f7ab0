//! An old game is kept by a new one that has all its moves, names and notes.

use std::{fs::File, io::Read, path::Path};

use goren_records::{
    Annotation, Format, NodeId, ReadOptions, Reader, Record, Tree, Writer, unpacked,
};
use goren_study::{has_a_proof, holds_only_proofs};

use crate::Refusal;

/// All that a file holds.
pub struct Games(Vec<Record>);

fn reader(path: &Path) -> Option<Reader<'static>> {
    Reader::new(File::open(path).ok()?, &ReadOptions::default()).ok()
}

/// Whether it is a .db to which goren has written a proof. What else it holds shows only in a comparison.
pub fn is_database_with_proof(path: &Path) -> bool {
    let database = reader(path).filter(|reader| reader.format() == Format::Db);
    database.into_iter().flatten().flatten().any(|record| has_a_proof(&record))
}

impl Games {
    /// `None` unless every part of the file was understood.
    pub fn read_all_of(path: &Path) -> Option<Self> {
        let reader = reader(path)?;
        let format = reader.format();
        let is_understood =
            |record: &Record| record.warnings.is_empty() && !record.has_undecoded_bytes();
        let records = reader.map(|record| record.ok().filter(is_understood));
        let games = Self(records.collect::<Option<_>>()?);
        // The other readers pass over what a record has no place for, such as the time of a move.
        let is_all = matches!(format, Format::Sgf | Format::Lib) || games.write_as(path, format)?;
        is_all.then_some(games)
    }

    /// Whether writing them in `format` gives the file at `path` again.
    fn write_as(&self, path: &Path, format: Format) -> Option<bool> {
        let mut writer = Writer::new(Vec::new(), format).ok()?;
        for record in &self.0 {
            writer.write(record).ok()?;
        }
        let mut stored = Vec::new();
        unpacked(File::open(path).ok()?).ok()?.read_to_end(&mut stored).ok()?;
        Some(writer.finish().ok()? == stored)
    }

    pub fn are_proof_trees(&self) -> bool {
        self.0.iter().all(holds_only_proofs)
    }

    pub fn loss(&self, new: &Path) -> Option<Refusal> {
        // Each new game stands for one old one at most.
        let mut unused: Vec<Option<Record>> =
            reader(new).into_iter().flatten().map(Result::ok).collect();
        let mut next = 0;
        for (number, old) in (1..).zip(&self.0) {
            // Games mostly keep their order, so the search begins after the last that was found.
            let mut places = (next..unused.len()).chain(0..next);
            let found = places.find(|&at| unused[at].as_ref().is_some_and(|new| keeps(new, old)));
            let Some(at) = found else { return Some(Refusal::Game(number)) };
            unused[at] = None;
            next = at + 1;
        }
        None
    }
}

fn keeps(new: &Record, old: &Record) -> bool {
    new.size == old.size
        && (old.rule.is_none() || old.rule == new.rule)
        && (old.id.is_none() || old.id == new.id)
        && new.info.includes(&old.info)
        && (new.tree == old.tree || has_every_line(&new.tree, &old.tree))
}

fn has_every_line(new: &Tree, old: &Tree) -> bool {
    // For each node of `old`, where it is in `new`.
    let mut places: Vec<NodeId> = Vec::with_capacity(old.node_count());
    for node in old.nodes() {
        let place = match old.parent(node) {
            None => Some(Tree::ROOT),
            Some(parent) => new
                .children(places[parent.index()])
                .find(|&child| new.played(child) == old.played(node)),
        };
        let has_notes = |&place: &NodeId| {
            set_up(new, place).eq(set_up(old, node))
                && old.notes(node).all(|note| has_note(new, place, note))
        };
        let Some(place) = place.filter(has_notes) else { return false };
        places.push(place);
    }
    true
}

/// One more of these would make another position.
fn set_up(tree: &Tree, node: NodeId) -> impl Iterator<Item = &Annotation> {
    tree.notes(node).filter(|note| matches!(note, Annotation::Stone(..) | Annotation::ToMove(_)))
}

/// A comment may have gained lines.
fn has_note(tree: &Tree, node: NodeId, wanted: &Annotation) -> bool {
    tree.notes(node).any(|note| match (note, wanted) {
        (Annotation::Comment(text), Annotation::Comment(wanted)) => {
            format!("\n{text}\n").contains(&format!("\n{wanted}\n"))
        }
        _ => note == wanted,
    })
}
