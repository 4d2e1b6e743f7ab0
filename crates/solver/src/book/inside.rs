//! Finds a position inside a stored proof.
//!
//! A proof has far too many positions to store, since `otherwise` stands for hundreds of replies.
//! So the stored positions that are a part of the given one are sought, and their proofs followed
//! by the stones that are left.

use std::collections::HashSet;

use goren_rules::{Color, Position};

use super::{
    BookError,
    key::Stones,
    rows::{Entry, List, Win},
    storage::{Among, Storage},
};
use crate::{
    board::{Cell, Key, Symmetry, stone_key},
    strategy::{Branch, Continuation, Strategy},
};

/// A descent that meets more positions than this is given up.
const MOST_POSITIONS: usize = 20_000;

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
    for (win, symmetry) in parts {
        let start = win.key.position().ok_or(BookError::Damaged)?;
        let back = symmetry.inverse();
        let start = start.transformed(crate::strategy::compact::SYMMETRIES[usize::from(back.0)]);
        let wins = win.branch.strategy.cell != Cell::PASS;
        let winner = if wins { start.to_move() } else { !start.to_move() };
        let size = position.size().get().into();
        let mut descent = Descent {
            storage,
            goal: position,
            winner,
            size,
            wanted: &wanted,
            seen: HashSet::new(),
        };
        if let Some(entry) = descent.follow(&start, Key::default(), win.branch, back)? {
            return Ok(Some(entry));
        }
    }
    Ok(None)
}

/// Whether some image of `position` lies inside the proof that `entry` gives for `start`.
pub(super) fn is_below(
    storage: &dyn Storage,
    start: &Position,
    entry: Entry,
    position: &Position,
) -> Result<bool, BookError> {
    let size = start.size().get().into();
    let winner = if entry.cell == Cell::PASS { !start.to_move() } else { start.to_move() };
    let turn = entry.link.symmetry;
    let cell = turn.inverse().apply(entry.cell, size);
    let strategy = Strategy { cell, continuation: Continuation(entry.link.list) };
    let branch = Branch::new(Cell::PASS, strategy);
    for &symmetry in goren_rules::Symmetry::ALL {
        let goal = &position.transformed(symmetry);
        let wanted = &|_| true;
        let mut descent = Descent { storage, goal, winner, size, wanted, seen: HashSet::new() };
        if descent.follow(start, Key::default(), branch, turn)?.is_some() {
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

struct Descent<'a> {
    storage: &'a dyn Storage,
    goal: &'a Position,
    winner: Color,
    size: usize,
    wanted: &'a dyn Fn(Entry) -> bool,
    seen: HashSet<(Key, u32, Symmetry)>,
}

impl Descent<'_> {
    fn left(&self, position: &Position, color: Color) -> Vec<Cell> {
        self.goal.stones(color).filter(|&point| position.is_free(point)).map(Cell::from).collect()
    }

    /// `branch`, seen under `symmetry`, is the strategy for `position`, whose new stones have `key`.
    fn follow(
        &mut self,
        position: &Position,
        key: Key,
        branch: Branch,
        symmetry: Symmetry,
    ) -> Result<Option<Entry>, BookError> {
        let winner = self.winner;
        let turn = symmetry.after(branch.symmetry);
        let cell = turn.apply(branch.strategy.cell, self.size);
        let is_goal = position == self.goal;
        if !is_goal && cell.point().is_some_and(|point| self.goal.stone(point) != Some(winner)) {
            return Ok(None);
        }
        // A proof says nothing of a reply that leaves a five, nor of what follows a five.
        if cell != Cell::PASS && position.winning_points(winner).next().is_some() {
            return Ok(None);
        }
        let entry = Entry::of(self.storage, branch, symmetry, self.size)?;
        let mut after = position.clone();
        let list = entry.link.list;
        if is_goal {
            return Ok(Some(entry).filter(|&entry| (self.wanted)(entry)));
        } else if cell != Cell::PASS && after.play(cell.to_move()).is_err() {
            return Ok(None);
        } else if after == *self.goal {
            return Ok(
                Some(Entry { cell: Cell::PASS, ..entry }).filter(|&entry| (self.wanted)(entry))
            );
        }
        let key = key ^ stone_key(winner, cell);
        let turns = self.left(&after, winner).len() + usize::from(self.goal.to_move() == winner);
        let mut replies = self.left(&after, !winner);
        if replies.len() > turns
            || self.seen.len() > MOST_POSITIONS
            || !self.seen.insert((key, list, turn))
        {
            return Ok(None);
        }
        replies.extend((replies.len() < turns).then_some(Cell::PASS));
        let list = List::read(self.storage, list, self.size)?;
        for reply in replies {
            let answer = list.answer(turn.inverse().apply(reply, self.size));
            let mut next = after.clone();
            if let Some(answer) = answer
                && next.play(reply.to_move()).is_ok()
                && let Some(found) =
                    self.follow(&next, key ^ stone_key(!winner, reply), answer, turn)?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}
