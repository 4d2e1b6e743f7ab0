//! The part of the atlas below one position, as a tree of variations.

use std::collections::HashSet;

use goren_rules::{Move, Position};

use super::layout::Sheets;
use crate::{
    board::{Cell, ImageKeys},
    strategy::Branch,
};

pub(super) struct Unfolding<'a> {
    sheets: Sheets<'a>,
    start: &'a Position,
    /// The positions with the loser to move that have been followed, in any of their images.
    seen: HashSet<[u64; 2]>,
    /// Each with the number of moves before it.
    pub moves: Vec<(usize, Move)>,
}

/// A position of the tree.
#[derive(Clone)]
struct Place {
    position: Position,
    keys: ImageKeys,
    depth: usize,
}

impl<'a> Unfolding<'a> {
    pub fn new(sheets: Sheets<'a>, start: &'a Position) -> Self {
        Self { sheets, start, seen: HashSet::new(), moves: Vec::new() }
    }

    /// `branch` is the strategy for the start.
    pub fn begin(&mut self, branch: Branch) {
        let start =
            Place { position: self.start.clone(), keys: ImageKeys::of(self.start), depth: 0 };
        match branch.strategy.cell {
            Cell::PASS => self.defence(&start, branch),
            _ => self.attack(&start, branch),
        }
    }

    fn size(&self) -> usize {
        self.start.size().get().into()
    }

    /// A list serves many positions, so some of its moves may not be legal in this one.
    fn play(&mut self, from: &Place, cell: Cell) -> Option<Place> {
        let mut position = from.position.clone();
        position.play(cell.to_move()).ok()?;
        self.moves.push((from.depth, cell.to_move()));
        Some(Place { position, keys: from.keys.after(cell), depth: from.depth + 1 })
    }

    fn attack(&mut self, place: &Place, branch: Branch) {
        if let Some(next) = self.play(place, branch.cell(self.size())) {
            self.defence(&next, branch);
        }
    }

    fn defence(&mut self, place: &Place, branch: Branch) {
        if !self.seen.insert(place.keys.canonical().0) {
            return;
        }
        let mut replied = HashSet::new();
        for answer in self.sheets.list(branch.strategy.continuation).branches() {
            let reply = branch.symmetry.apply(answer.reply, self.size());
            let is_new_image = replied.insert(place.keys.after(reply).canonical().0);
            if is_new_image && let Some(next) = self.play(place, reply) {
                self.attack(&next, answer.seen_under(branch.symmetry));
            }
        }
    }
}
