//! Finds a position inside a stored proof.
//!
//! A proof has far too many positions to store, since `otherwise` stands for hundreds of replies.
//! So the stored positions that are a part of the given one are sought, and their proofs followed
//! by the stones that are left.

use goren_rules::Position;

use super::{
    BookError,
    key::Stones,
    rows::{Entry, List, Win},
    storage::{Among, Storage},
};
use crate::{
    board::{Cell, Symmetry},
    strategy::{
        Branch, Continuation, Strategy,
        compact::SYMMETRIES,
        descent::{Descent, Lists},
    },
};

/// The first entry for `position` that is `wanted`, inside the proof of a win that is `trusted`.
pub(super) fn find(
    storage: &dyn Storage,
    position: &Position,
    among: Among,
    trusted: impl Fn(&Win) -> bool,
    wanted: impl Fn(Entry) -> bool,
) -> Result<Option<Entry>, BookError> {
    let mut images = Vec::new();
    let mut parts = Vec::new();
    for symmetry in (0..8).map(Symmetry) {
        let image = Stones::of(position, symmetry);
        if !images.contains(&image) {
            each_part(storage, &image, among, |win| {
                parts.extend(trusted(&win).then_some((win, symmetry)))
            })?;
            images.push(image);
        }
    }
    parts.sort_by_key(|(win, _)| std::cmp::Reverse(win.key.stones.codes.len()));
    let size = position.size().get().into();
    let mut descent =
        Descent::new(Search { storage, size, wanted: &wanted, found: None }, position);
    for (win, symmetry) in parts {
        let back = symmetry.inverse();
        let start = win.key.position().ok_or(BookError::Damaged)?;
        let start = start.transformed(SYMMETRIES[usize::from(back.0)]);
        if descent.seek(&start, win.branch.seen_under(back))? {
            break;
        }
    }
    Ok(descent.lists.found)
}

/// Whether some image of `position` lies inside the proof that `entry` gives for `start`.
pub(super) fn is_below(
    storage: &dyn Storage,
    start: &Position,
    entry: Entry,
    position: &Position,
) -> Result<bool, BookError> {
    let size = start.size().get().into();
    let strategy = Strategy { cell: entry.cell, continuation: Continuation(entry.link.list) };
    let branch = Branch::turned(Cell::PASS, strategy, entry.link.symmetry, size);
    for symmetry in SYMMETRIES {
        let search = Search { storage, size, wanted: &|_| true, found: None };
        if Descent::new(search, &position.transformed(symmetry)).seek(start, branch)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Visits the wins whose stones are all among `whole`. From each other key it skips to the next that could be one.
fn each_part(
    storage: &dyn Storage,
    whole: &Stones,
    among: Among,
    mut visit: impl FnMut(Win),
) -> Result<(), BookError> {
    let mut from = whole.game.to_vec();
    while let Some(row) = storage.win_from(&from, among)? {
        let win = Win::parse(&row)?;
        let Stones { game, codes } = &win.key.stones;
        if row.0 < from {
            return Err(BookError::Damaged);
        } else if *game != whole.game {
            break;
        }
        let Some(stray) = codes.iter().position(|code| whole.codes.binary_search(code).is_err())
        else {
            from = [&row.0[..], &[0]].concat();
            visit(win);
            continue;
        };
        let next = |at: usize| Some((at, *whole.codes.iter().find(|&&own| own > codes[at])?));
        let Some((at, code)) = (0..=stray).rev().find_map(next) else { break };
        from = Stones::prefix(*game, &[&codes[..at], &[code]].concat());
    }
    Ok(())
}

struct Search<'a> {
    storage: &'a dyn Storage,
    size: usize,
    wanted: &'a dyn Fn(Entry) -> bool,
    found: Option<Entry>,
}

impl Lists for Search<'_> {
    type Error = BookError;

    fn answers(
        &self,
        list: Continuation,
        replies: &[Cell],
    ) -> Result<Vec<Option<Branch>>, BookError> {
        let list = List::read(self.storage, list.0, self.size)?;
        Ok(replies.iter().map(|&reply| list.answer(reply)).collect())
    }

    fn arrive(&mut self, branch: Branch) -> Result<bool, BookError> {
        let entry = Entry::of(self.storage, branch, Symmetry::IDENTITY, self.size)?;
        self.found = Some(entry).filter(|&entry| (self.wanted)(entry));
        Ok(self.found.is_some())
    }
}
