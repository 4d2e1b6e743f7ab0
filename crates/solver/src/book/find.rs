//! Looks a position up.

use goren_rules::Position;

use super::{
    Book, BookError, inside,
    key::Stones,
    rows::{Entry, List, Win},
    storage::{Among, Storage},
};
use crate::{board::Cell, mode::Mode, strategy::Link};

/// How hard to look. Each includes those before it, and takes ten times as long or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    /// Among the positions that were stored.
    Stored,
    /// Inside the large proofs.
    LargeProofs,
    /// Among the stored positions one move on.
    NextMove,
    /// Inside every proof.
    AllProofs,
}

impl Book {
    /// A win or a loss in `position` that `mode` allows. The game must be open, and a win at once
    /// may be missed.
    pub(crate) fn find(&self, position: &Position, mode: Mode, reach: Reach) -> Option<Entry> {
        let search = |storage: &dyn Storage| {
            let mut found = stored(storage, position, mode)?;
            if found.is_none() && reach >= Reach::LargeProofs {
                let among = if reach == Reach::AllProofs { Among::All } else { Among::Large };
                found = inside::find(
                    storage,
                    position,
                    among,
                    |_| true,
                    |entry| mode.allows(entry.link.mode),
                )?;
            }
            if found.is_none() && reach >= Reach::NextMove {
                found = one_move_on(storage, position, mode)?;
            }
            Ok(found)
        };
        self.read(search).ok()?
    }

    /// How the list behind `link` answers each of `replies`. They must be legal, and leave the winner no five.
    pub(crate) fn answers(&self, link: Link, replies: &[Cell], size: usize) -> Vec<Option<Entry>> {
        let answers = |storage: &dyn Storage| {
            let list = List::read(storage, link.list, size)?;
            let back = link.symmetry.inverse();
            let branches = replies.iter().map(|&reply| list.answer(back.apply(reply, size)));
            branches
                .map(|branch| {
                    branch.map(|branch| Entry::of(storage, branch, link.symmetry, size)).transpose()
                })
                .collect()
        };
        self.read(answers).unwrap_or_default()
    }

    /// The replies that have an answer of their own behind `link`.
    pub(crate) fn replies(&self, link: Link, size: usize) -> Vec<Cell> {
        let list = self.read(|storage| List::read(storage, link.list, size));
        list.iter()
            .flat_map(|list| &list.branches)
            .map(|branch| link.symmetry.apply(branch.reply, size))
            .collect()
    }
}

/// The shortest that `mode` allows.
pub(super) fn stored(
    storage: &dyn Storage,
    position: &Position,
    mode: Mode,
) -> Result<Option<Entry>, BookError> {
    let (stones, symmetry) = Stones::canonical(position);
    let to_move = position.to_move();
    let mut from = stones.key(to_move, Mode::Vcf);
    let last = stones.key(to_move, mode);
    let mut best: Option<Entry> = None;
    while from <= last
        && let Some(row) = storage.win_from(&from, Among::All)?
    {
        // Even a neighbour is checked, since damage may have moved the key.
        let win = Win::parse(&row)?;
        if row.0 < from {
            return Err(BookError::Damaged);
        } else if row.0 > last {
            break;
        }
        let entry = Entry::of(storage, win.branch, symmetry.inverse(), stones.game[1].into())?;
        if entry.link.mode != win.key.mode {
            return Err(BookError::Damaged);
        }
        best = best.filter(|best| best.plies() <= entry.plies()).or(Some(entry));
        from = [&row.0[..], &[0]].concat();
    }
    Ok(best)
}

fn one_move_on(
    storage: &dyn Storage,
    position: &Position,
    mode: Mode,
) -> Result<Option<Entry>, BookError> {
    let mut best: Option<Entry> = None;
    for point in position.size().points() {
        let mut after = position.clone();
        if after.play(point.into()).is_ok()
            && let Some(loss) =
                stored(storage, &after, mode)?.filter(|entry| entry.cell == Cell::PASS)
        {
            let win = Entry { cell: point.into(), ..loss };
            best = best.filter(|best| best.plies() <= win.plies()).or(Some(win));
        }
    }
    Ok(best)
}
