//! How far the choice of one move has come.

use super::{
    score::{self, Score, is_loss, is_win},
    thinker::Thinker,
};
use crate::board::{Cell, CellSet};

/// No search goes deeper, in plies. The table has no room for more.
const DEEPEST: i32 = 200;
/// With so few stones the middle of the board is worth a thought, even if it is out of play.
const FEW_STONES: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    /// The legal moves that are still in question.
    pub moves: CellSet,
    pub best: Cell,
    pub score: Score,
    /// That of the last whole search, in plies.
    pub depth: i32,
    /// The judge's log-odds of a draw, as in its opinion.
    pub drawishness: f32,
}

impl Choice {
    /// With no search: a quick win by fours, or else the judge's move.
    pub(super) fn at_sight(thinker: &mut Thinker, allowed: &CellSet) -> Option<Self> {
        let legal = thinker.legal(allowed);
        let mut candidates = thinker.candidates() & legal;
        let board = thinker.board();
        if board.size().pow(2) - board.free_count() <= FEW_STONES {
            candidates |=
                legal.iter().min_by_key(|&cell| thinker.off_centre(cell)).into_iter().collect();
        }
        let moves = if candidates.is_empty() { legal } else { candidates };
        let (opinion, ranked) = thinker.rank(&moves);
        let mut choice = Self {
            moves,
            best: ranked.first()?.cell(),
            score: score::of_lead(opinion.lead),
            depth: 0,
            drawishness: opinion.drawishness,
        };
        let five = (thinker.fives() & legal).iter().next().map(|five| (five, 1));
        let win = five.or_else(|| thinker.quick_vcf().filter(|&(cell, _)| legal.contains(cell)));
        if let Some((cell, plies)) = win {
            choice.moves.insert(cell);
            choice.best = cell;
            choice.score = score::win_in(plies);
        }
        Some(choice)
    }

    /// Whether a deeper search could tell more.
    pub fn is_open(&self) -> bool {
        !is_win(self.score) && !is_loss(self.score) && self.depth < DEEPEST
    }
}
