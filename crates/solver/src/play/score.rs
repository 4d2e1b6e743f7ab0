//! What a position seems worth to the side to move, as one whole number.

use std::f32::consts::LOG2_E;

use crate::support::logarithm::exp2;

/// The log-odds of the expected score, in [`ODDS_STEPS`]; or near [`WIN`], a win that has been seen.
/// A search that plays passes over moves, so not even that is a proof.
pub(crate) type Score = i32;

/// The steps in one natural unit of log-odds. So 256 is an expected score of 73%.
pub(crate) const ODDS_STEPS: f32 = 256.0;
/// No opinion of the judge goes beyond this.
const SUREST: Score = 3_000;
/// A five on the board. Each ply before it takes one off.
const WIN: Score = 30_000;
pub(super) const INFINITE: Score = WIN + 1;

pub(super) fn of_lead(lead: f32) -> Score {
    ((lead * ODDS_STEPS) as Score).clamp(-SUREST, SUREST)
}

/// In natural log-odds. A win that has been seen counts as the surest opinion.
pub(crate) fn lead(score: Score) -> f32 {
    score.clamp(-SUREST, SUREST) as f32 / ODDS_STEPS
}

/// The expected score, from 0 to 1. It reaches neither, since nothing is proved.
pub(crate) fn expected(score: Score) -> f32 {
    chance(lead(score))
}

/// The chance that has these natural log-odds.
pub(crate) fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + exp2(-log_odds * LOG2_E))
}

pub(super) fn win_in(plies: i32) -> Score {
    WIN - plies
}

pub(crate) fn is_win(score: Score) -> bool {
    score > WIN / 2
}

pub(crate) fn is_loss(score: Score) -> bool {
    is_win(-score)
}
