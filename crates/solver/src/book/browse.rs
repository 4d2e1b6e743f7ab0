//! A book's proofs a step at a time, so that showing a part of one costs no more than that part.

use std::collections::HashSet;

use goren_rules::{Move, Point, Position};

use super::{
    Book, BookError, Reach, inside,
    key::Stones,
    rows::{Entry, List, Win},
    storage::Among,
    whole::each_win,
};
use crate::{board::Cell, mode::Mode, support::cancel::Cancel};

/// How a [`Book`] wins from some position on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookStrategy {
    entry: Entry,
    size: usize,
}

impl BookStrategy {
    /// The winner's move. There is none if the loser is to move.
    pub fn play(self) -> Option<Point> {
        self.entry.cell.point()
    }

    /// The most plies that follow that move.
    pub fn plies_after(self) -> u32 {
        self.entry.outline.plies.into()
    }
}

impl Book {
    /// How `position` is won or lost, if the book knows. Its game must be open.
    ///
    /// # Errors
    ///
    /// It is damaged, or cannot be read.
    pub fn strategy(&self, position: &Position) -> Result<Option<BookStrategy>, BookError> {
        let size = position.size().get().into();
        let found = self.find(position, Mode::Full, Reach::AllProofs);
        match self.failure() {
            Some(failure) => Err(failure.clone()),
            None => Ok(found.map(|entry| BookStrategy { entry, size })),
        }
    }

    /// The answer to each reply to the move of `strategy`, and under `None` that to any other. A
    /// reply need not be legal, and needs no answer if it leaves the winner a five.
    ///
    /// # Errors
    ///
    /// It is damaged, or cannot be read.
    pub fn defences(
        &self,
        strategy: BookStrategy,
    ) -> Result<Vec<(Option<Move>, BookStrategy)>, BookError> {
        let BookStrategy { entry: Entry { link, .. }, size } = strategy;
        self.read(|storage| {
            let mut defences = Vec::new();
            for branch in List::read(storage, link.list, size)?.branches {
                let reply = link.symmetry.apply(branch.reply, size);
                let entry = Entry::of(storage, branch, link.symmetry, size)?;
                let reply = (reply != Cell::PASS).then(|| reply.to_move());
                defences.push((reply, BookStrategy { entry, size }));
            }
            Ok(defences)
        })
    }

    /// Calls `visit` with each position that was stored, won or drawn, and whether it is drawn.
    ///
    /// # Errors
    ///
    /// It is damaged, or cannot be read.
    pub fn each_position(&self, mut visit: impl FnMut(&Position, bool)) -> Result<(), BookError> {
        let mut last = None;
        self.read(|storage| {
            each_win(storage, |_, position| {
                // A position may be there in several modes.
                if last.as_ref() != Some(&position) {
                    visit(last.insert(position), false);
                }
            })
        })?;
        self.each_draw(|proof| {
            visit(&proof.position, true);
            Ok(())
        })
    }

    /// Those of `positions` that lie inside no proof of an earlier one, nor inside the given
    /// strategy for a `start`.
    ///
    /// # Errors
    ///
    /// It is damaged or cannot be read, or `cancel` has stopped it.
    pub fn outermost(
        &self,
        start: Option<(&Position, BookStrategy)>,
        positions: impl IntoIterator<Item = Position>,
        cancel: &Cancel,
    ) -> Result<Vec<Position>, BookError> {
        let mut outermost = Vec::new();
        let mut keys = HashSet::new();
        for position in positions {
            if cancel.is_cancelled() {
                return Err(BookError::Cancelled);
            }
            let is_inside = self.read(|storage| {
                if let Some((start, strategy)) = start
                    && inside::is_below(storage, start, strategy.entry, &position)?
                {
                    return Ok(true);
                }
                let is_earlier =
                    |win: &Win| keys.contains(&win.key.stones.key(win.key.to_move, Mode::Full));
                Ok(inside::find(storage, &position, Among::All, is_earlier, |_| true)?.is_some())
            })?;
            if !is_inside {
                keys.insert(Stones::canonical(&position).0.key(position.to_move(), Mode::Full));
                outermost.push(position);
            }
        }
        Ok(outermost)
    }
}
