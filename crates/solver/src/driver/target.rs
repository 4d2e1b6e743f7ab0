//! What one proof search is asked to prove.

use goren_rules::Color;

use crate::{
    board::CellSet,
    search::{
        dead_ends::ANY_LENGTH,
        proof::{Bound, Breadth, Reduction, Rest, Scope, Side},
    },
};

/// A win for `attacker` in the position on the runner's board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub attacker: Color,
    pub breadth: Breadth,
    pub to_move: Color,
    /// The most that the win may take.
    pub plies: u32,
    /// The cells of the defender's spare fours, if the search is to leave them out.
    pub left_out: CellSet,
    pub goal: Goal,
}

/// What is done with [`Tables::model`](super::tables::Tables::model).
#[derive(Clone, Copy, Debug)]
pub(crate) enum Goal {
    /// Nothing: the search starts afresh.
    Prove,
    /// It is followed as advice.
    ProveAgain,
    /// It is a proof from elsewhere. Its attacks are kept to, and all is proved again.
    Retrace,
    /// It is a proof, and is kept where it is short enough.
    Shorten,
    Reduce(Reduction),
    /// Nothing, and some first moves are left to other searches.
    Rest(Rest),
}

impl Target {
    pub fn new(attacker: Color, breadth: Breadth, to_move: Color) -> Self {
        let left_out = CellSet::default();
        Self { attacker, breadth, to_move, plies: ANY_LENGTH, left_out, goal: Goal::Prove }
    }

    /// Whether the win may use any move, and take any number of plies.
    pub fn is_unrestricted(self) -> bool {
        self.breadth == Breadth::Everything && self.plies >= ANY_LENGTH
    }

    pub fn scope(self) -> Scope {
        Scope::new(self.breadth, Bound { plies: self.plies }, self.left_out)
    }

    /// The side that is to move where the search begins.
    pub fn side_to_move(self) -> Side {
        Side::of(self.to_move, self.attacker)
    }
}
