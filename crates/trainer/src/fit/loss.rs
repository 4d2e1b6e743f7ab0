//! How far the judge is from a sample.

use std::ops::AddAssign;

use goren_solver::train::sparring::Input;

use super::{forward::Pass, samples::Sample};

/// Sums of cross-entropies, in nats.
#[derive(Clone, Copy, Debug, Default)]
pub struct Losses {
    positions: f64,
    /// Less the entropy of the target, so that it can reach 0.
    score: f64,
    draw: f64,
    /// The positions that had a move to learn.
    positions_with_move: f64,
    best: f64,
}

impl Losses {
    pub fn of(pass: &Pass, inputs: &[Input], sample: &Sample<'_>) -> Self {
        let best = sample.best_among(inputs);
        Self {
            positions: 1.0,
            score: cross_entropy(sample.score, pass.score())
                - cross_entropy(sample.score, sample.score),
            draw: cross_entropy(sample.is_drawn().into(), pass.draw()),
            positions_with_move: best.is_some().into(),
            best: best.map_or(0.0, |at| cross_entropy(1.0, pass.chances[at])),
        }
    }

    /// The means for the expected score, the draw and the best move.
    pub fn means(&self) -> [f64; 3] {
        let positions = self.positions.max(1.0);
        [
            self.score / positions,
            self.draw / positions,
            self.best / self.positions_with_move.max(1.0),
        ]
    }
}

fn cross_entropy(target: f32, chance: f32) -> f64 {
    let chance = chance.clamp(1e-6, 1.0 - 1e-6);
    f64::from(-target * chance.ln() - (1.0 - target) * (1.0 - chance).ln())
}

impl AddAssign for Losses {
    fn add_assign(&mut self, other: Self) {
        self.positions += other.positions;
        self.score += other.score;
        self.draw += other.draw;
        self.positions_with_move += other.positions_with_move;
        self.best += other.best;
    }
}
