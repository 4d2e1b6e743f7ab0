//! Which moves have lately been enough to end the search of a position. They are tried a little sooner.

use goren_rules::Color;

use super::tuning::{HISTORY_BONUS, KILLER_BONUS};
use crate::board::Cell;

/// The history of a move that has always been enough.
const ALWAYS: i32 = 4096;
/// One search moves a history by at most so much.
const LARGEST_STEP: i32 = ALWAYS / 8;
/// Enough for any cell, and for any ply.
const PLACES: usize = 1024;

#[derive(Debug)]
pub(super) struct Habits {
    /// By colour and cell, from `-ALWAYS` to `ALWAYS`.
    history: [[i16; PLACES]; 2],
    /// By ply, the last move that was enough.
    killers: [Cell; PLACES],
}

impl Habits {
    pub fn new() -> Box<Self> {
        Box::new(Self { history: [[0; _]; 2], killers: [Cell::PASS; _] })
    }

    /// In eighths of a bit.
    #[inline(always)]
    pub fn bonus(&self, mover: Color, cell: Cell, ply: i32) -> i32 {
        let history = i32::from(self.history[mover as usize][usize::from(cell.0) % PLACES]);
        let is_killer = self.killers[ply as usize % PLACES] == cell;
        history * HISTORY_BONUS / ALWAYS + i32::from(is_killer) * KILLER_BONUS
    }

    /// Notes whether a move `was_enough`. The deeper its search, the more it counts.
    pub fn note(&mut self, mover: Color, cell: Cell, ply: i32, depth: i32, was_enough: bool) {
        let history = &mut self.history[mover as usize][usize::from(cell.0)];
        let aim = if was_enough { ALWAYS } else { -ALWAYS };
        let step = (4 * depth).min(LARGEST_STEP);
        *history += ((aim - i32::from(*history)) * step / ALWAYS) as i16;
        if was_enough {
            self.killers[ply as usize] = cell;
        }
    }
}
