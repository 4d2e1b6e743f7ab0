//! A small network that guesses how large a proof will be and which moves matter.
//!
//! It only orders the search. `goren-trainer prover` makes `weights.bin` from the solver's own searches.
//!
//! ```text
//! for every free cell, kept up to date (cells.rs)
//!   cell     = relu(sum over 4 lines of embedding[pattern])
//!   prior    = one channel of the cell                       shortlists the moves
//!   salience = another                                       picks a dozen cells for the estimate
//!
//! for those moves and cells alone (closeup.rs)
//!   message  = sum over 4 lines of relu(bias[pattern] + sum over 8 neighbours of gate[relation] * cell)
//!   closeup  = relu(layer * (cell, message, overview))
//!   score    = prior + layer * closeup
//!
//! for the position (evaluator.rs)
//!   overview = relu(layer * (sqrt(1 + sum of all cells) - 1))
//!   verdict  = relu(layer * (overview, peak of salience * closeup))
//!   estimate = layer * (overview + verdict)                  the cost of the proof
//! ```

mod cells;
mod closeup;
mod evaluator;
pub mod pattern;
pub mod weights;

use goren_rules::{Color, Rule};

pub(crate) use self::{
    evaluator::{Evaluator, Scored},
    weights::Weights,
};
use crate::mode::Mode;

/// The kind of position that the network is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// The attacker is to move.
    Attack,
    /// The defender is to move, and would lose to fours after a pass.
    Threat,
    /// The defender is to move after a quiet move.
    Quiet,
}

impl Stage {
    /// A search of threats alone has heads of its own.
    pub fn head(self, mode: Mode) -> usize {
        self as usize + if mode == Mode::Vct { 3 } else { 0 }
    }

    /// The channel that shortlists its moves.
    pub fn prior(self, mode: Mode) -> usize {
        if self == Self::Attack && mode == Mode::Vct { 3 } else { self as usize }
    }
}

/// The kind of game.
pub(crate) fn game(rule: Rule, attacker: Color) -> usize {
    match rule {
        Rule::Renju => 3 + attacker as usize,
        _ if !rule.row_wins(attacker, 5, true) => 2,
        _ => usize::from(!rule.row_wins(attacker, 6, false)),
    }
}
