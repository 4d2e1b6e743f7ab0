//! Which moves have lately been enough to end the search of a position. They are tried a little sooner.

use goren_rules::Color;

use super::tuning::{HISTORY_BONUS, KILLER_BONUS, REPLY_BONUS};
use crate::{board::Cell, support::hash::mix};

/// The history of a move that has always been enough.
const ALWAYS: i32 = 4096;
/// One search moves a history by at most so much.
const LARGEST_STEP: i32 = ALWAYS / 8;
/// That of a reply is moved twice as far and by this besides, since it is met more seldom.
const LEAST_REPLY_STEP: i32 = ALWAYS / 16;
/// Enough for any cell, and for any ply.
const PLACES: usize = 1024;
/// Pairs of a move and its reply share so many histories.
const REPLIES: usize = 1 << 15;

/// Where in a search a move is tried.
#[derive(Clone, Copy)]
pub(super) struct Occasion {
    pub mover: Color,
    /// The move that it answers, or a pass at the root.
    pub last: Cell,
    pub ply: i32,
}

impl Occasion {
    /// The replies to one move lie side by side, since they are read together.
    #[inline(always)]
    fn place_of_reply(self, cell: Cell) -> usize {
        let first = mix(u64::from(self.last.0) << 1 | self.mover as u64) as usize % REPLIES;
        (first + usize::from(cell.0)) % REPLIES
    }
}

/// A history runs from `-ALWAYS` to `ALWAYS`.
#[derive(Debug)]
pub(super) struct Habits {
    /// By colour and cell.
    history: [[i16; PLACES]; 2],
    replies: [i16; REPLIES],
    /// By ply, the last move that was enough.
    killers: [Cell; PLACES],
}

impl Habits {
    pub fn new() -> Box<Self> {
        Box::new(Self { history: [[0; _]; 2], replies: [0; _], killers: [Cell::PASS; _] })
    }

    /// In eighths of a bit.
    #[inline(always)]
    pub fn bonus(&self, occasion: Occasion, cell: Cell) -> i32 {
        let Occasion { mover, ply, .. } = occasion;
        let history = i32::from(self.history[mover as usize][usize::from(cell.0) % PLACES]);
        let as_reply = i32::from(self.replies[occasion.place_of_reply(cell)]);
        let is_killer = self.killers[ply as usize % PLACES] == cell;
        let for_histories = (history * HISTORY_BONUS + as_reply * REPLY_BONUS) / ALWAYS;
        for_histories + i32::from(is_killer) * KILLER_BONUS
    }

    /// Notes whether a move `was_enough`. The deeper its search, the more it counts.
    pub fn note(&mut self, occasion: Occasion, cell: Cell, depth: i32, was_enough: bool) {
        let aim = if was_enough { ALWAYS } else { -ALWAYS };
        let follow = |history: &mut i16, step: i32| {
            *history += ((aim - i32::from(*history)) * step / ALWAYS) as i16;
        };
        let step = (4 * depth).min(LARGEST_STEP);
        follow(&mut self.history[occasion.mover as usize][usize::from(cell.0)], step);
        follow(&mut self.replies[occasion.place_of_reply(cell)], 2 * step + LEAST_REPLY_STEP);
        if was_enough {
            self.killers[occasion.ply as usize] = cell;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Cell, Color, Habits, Occasion};

    #[test]
    fn a_reply_that_was_enough_gains_most_against_the_same_move() {
        let after = |last| Occasion { mover: Color::White, last: Cell(last), ply: 3 };
        let mut habits = Habits::new();
        for _ in 0..5 {
            habits.note(after(100), Cell(7), 64, true);
            habits.note(after(100), Cell(8), 64, false);
        }
        let gain = |last, cell| habits.bonus(after(last), Cell(cell));
        assert!(gain(100, 7) > gain(200, 7) && gain(200, 7) > 0);
        assert!(gain(100, 8) < gain(200, 8) && gain(200, 8) < 0);
    }
}
