//! Takes from the book all that it knows of a library's positions, before any search.

use goren_rules::Position;

use super::{
    graph::{START, Value},
    proving::Proving,
};
use crate::{
    board::{Board, Cell, ImageKeys, Symmetry},
    book::{Book, Entry, Reach},
    mode::Mode,
    options::Cancel,
    support::simd::Simd,
};

fn turned(entry: Entry, symmetry: Symmetry, size: usize) -> Entry {
    Entry { cell: symmetry.apply(entry.cell, size), link: entry.link.turned(symmetry), ..entry }
}

impl Proving {
    /// Few positions are stored themselves. Their proofs are followed down the library's moves.
    pub fn recall(&mut self, book: &Book, cancel: &Cancel, tick: &dyn Fn(&Self)) {
        let size = self.graph.size();
        let winner = self.graph.winner;
        let mut board = Board::new(Simd::detect());
        let mut handed: Vec<Option<Entry>> = vec![None; self.graph.vertices.len()];
        for at in self.graph.post_order(|_| true).into_iter().rev() {
            if cancel.is_cancelled() {
                return;
            }
            tick(self);
            let graph = &self.graph;
            let is_attack = self.graph.vertex(at).is_attack;
            if graph.value(at) != Value::Open {
                continue;
            }
            let position = graph.position(at);
            let reach = if at == START { Reach::AllProofs } else { Reach::Stored };
            let Some(entry) =
                handed[at as usize].or_else(|| book.find(&position, Mode::Full, reach))
            else {
                continue;
            };
            if (entry.cell != Cell::PASS) != is_attack {
                graph.status(at).value = Value::Lost;
                continue;
            }
            // A proof says nothing of a reply that leaves a five.
            if board.load(&position) && is_attack && board.threatens_five(winner) {
                continue;
            }
            self.take(at, entry);
            let cells: Vec<Cell> = graph.moves(at).iter().map(|edge| edge.cell).collect();
            let entries = match is_attack {
                true => cells
                    .iter()
                    .map(|&cell| {
                        (cell == entry.cell).then_some(Entry { cell: Cell::PASS, ..entry })
                    })
                    .collect(),
                false => book.answers(entry.link, &cells, size),
            };
            for (edge, entry) in graph.moves(at).iter().zip(entries) {
                let next = &mut handed[edge.to as usize];
                *next = next.or(entry.map(|entry| turned(entry, edge.symmetry.inverse(), size)));
            }
            if !is_attack && !cells.is_empty() {
                self.count_lacking(book, at, &position, entry);
            }
        }
    }

    fn take(&self, at: u32, entry: Entry) {
        self.graph.status(at).value =
            Value::won(self.store_mut().growing(|store| entry.stub(store)));
    }

    /// A defence that the library lacks was cheap, unless it is stored itself.
    fn count_lacking(&mut self, book: &Book, at: u32, position: &Position, entry: Entry) {
        let keys = ImageKeys::of(position);
        let mut seen = Vec::new();
        for reply in book.replies(entry.link, self.graph.size()) {
            let mut after = position.clone();
            let key = keys.after(reply).canonical().0;
            if reply == Cell::PASS
                || self.graph.library.node_of(key).is_some()
                || seen.contains(&key)
                || after.play(reply.to_move()).is_err()
            {
                continue;
            }
            seen.push(key);
            match book
                .find(&after, Mode::Full, Reach::Stored)
                .filter(|own| own.link.mode != Mode::Vcf)
            {
                None => self.graph.status(at).filled += 1,
                Some(_) => {
                    let added = self.graph.add_lacking(at, reply);
                    let own = book.find(&self.graph.position(added), Mode::Full, Reach::Stored);
                    own.into_iter()
                        .filter(|own| own.cell != Cell::PASS)
                        .for_each(|own| self.take(added, own));
                }
            }
        }
    }
}
