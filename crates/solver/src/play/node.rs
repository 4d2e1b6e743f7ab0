//! One position of the search: what is asked of it, and how much of that each move gets.

use super::{
    score::{INFINITE, ODDS_STEPS, Score, is_loss, is_win},
    table::Bound,
    tuning::{
        AHEAD_MARGIN, BEHIND, BEHIND_MARGIN, CLEAR_GAIN, GROWING_PLIES, MAIN_LINE_RELIEF, PLY,
        REDUCTION_A_BIT, REDUCTION_A_DOUBLING, REDUCTION_AFTER_SURPRISE, REDUCTION_BEHIND,
        REDUCTION_GROWTH, REDUCTION_UNDER_THREAT, ROOT_RELIEF, SECOND_LOOK_DEPTH, SLIGHT_GAIN,
        THREE_MARGIN,
    },
};
use crate::{board::Cell, support::logarithm::log2};

/// What a search is to find out about a position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    /// The exact score is wanted only between these two.
    pub alpha: Score,
    pub beta: Score,
    pub depth: i32,
    /// Whether the first move is likely to reach `beta`.
    pub expects_cutoff: bool,
}

impl Task {
    /// Whether the position may lie on the main line. Elsewhere the question is only whether the score is above `alpha`.
    pub fn is_wide(self) -> bool {
        self.beta - self.alpha > 1
    }

    pub fn narrowed(self) -> Self {
        Self { beta: self.alpha + 1, ..self }
    }

    /// The same question, as the opponent sees it after a move.
    pub fn for_opponent(self) -> Self {
        let expects_cutoff = !self.expects_cutoff && !self.is_wide();
        Self { alpha: -self.beta, beta: -self.alpha, depth: self.depth, expects_cutoff }
    }

    /// What a search that returns `score` has shown.
    pub fn bound(self, score: Score) -> Bound {
        if score >= self.beta {
            Bound::AtLeast
        } else if score > self.alpha {
            Bound::Exact
        } else {
            Bound::AtMost
        }
    }

    /// The score to take without a search, if `guess` is so far out that the depth left would hardly bring it back.
    pub fn foregone(self, guess: Score, faces_three: bool) -> Option<Score> {
        if self.is_wide() || is_loss(self.beta) || is_win(self.alpha) {
            return None;
        }
        let margin = |[base, a_ply]: [i32; 2]| base + a_ply * self.depth / PLY;
        let for_three = if faces_three { THREE_MARGIN } else { 0 };
        if guess - margin(AHEAD_MARGIN) - for_three >= self.beta {
            return Some((guess + self.beta) / 2);
        }
        (guess + margin(BEHIND_MARGIN) <= self.alpha).then_some(guess)
    }
}

/// A position whose moves are being tried.
pub(super) struct Node {
    /// Its `alpha` rises with the best score.
    pub task: Task,
    /// The judge's own opinion.
    at_sight: Score,
    /// Whether the opponent threatens a straight four.
    pub faces_three: bool,
    /// Whether it threatens any win by fours. That is known once the moves are listed.
    pub is_threatened: bool,
    pub best: Cell,
    pub score: Score,
    pub tried: u32,
}

impl Node {
    pub fn new(task: Task, at_sight: Score, faces_three: bool) -> Self {
        Self {
            task,
            at_sight,
            faces_three,
            is_threatened: false,
            best: Cell::PASS,
            score: -INFINITE,
            tried: 0,
        }
    }

    pub fn is_cut_off(&self) -> bool {
        self.score >= self.task.beta
    }

    /// Takes in the `score` of a move.
    pub fn record(&mut self, cell: Cell, score: Score) {
        self.tried += 1;
        if score > self.score {
            self.best = cell;
            self.score = score;
        }
        if !self.is_cut_off() {
            self.task.alpha = self.task.alpha.max(score);
        }
    }

    /// How much less deeply to search the next move, which is so many `bits` less likely than the first.
    /// While every move so far loses none is reduced, so a loss is only seen once all have been tried.
    pub fn reduction(&self, bits: f32, is_root: bool) -> i32 {
        if is_loss(self.score) {
            return 0;
        }
        let unlikely =
            REDUCTION_A_BIT * bits + REDUCTION_A_DOUBLING * log2((self.tried + 1) as f32);
        let plies = self.task.depth.min(GROWING_PLIES * PLY) as f32 / PLY as f32;
        let behind =
            ((self.task.alpha - self.at_sight) as f32 / ODDS_STEPS).clamp(BEHIND[0], BEHIND[1]);
        let mut reduction =
            (unlikely * (1.0 + REDUCTION_GROWTH * plies) + REDUCTION_BEHIND * behind) as i32;
        if self.task.is_wide() {
            reduction -= MAIN_LINE_RELIEF;
        } else if self.task.expects_cutoff {
            reduction += REDUCTION_AFTER_SURPRISE;
        }
        if self.is_threatened {
            reduction += REDUCTION_UNDER_THREAT;
        }
        if is_root {
            reduction -= ROOT_RELIEF;
        }
        reduction.max(0)
    }

    /// How much more deeply to search a move again whose reduced search has come to `score`.
    pub fn second_look(&self, score: Score) -> i32 {
        match score - self.score {
            ..SLIGHT_GAIN => -SECOND_LOOK_DEPTH,
            SLIGHT_GAIN..=CLEAR_GAIN => 0,
            _ => SECOND_LOOK_DEPTH,
        }
    }
}
