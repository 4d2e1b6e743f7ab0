//! Which wins a proof search looks for.

use goren_rules::Color;

use super::{bound::Bound, breadth::Breadth, side::Side};
use crate::{
    board::{Board, CellSet},
    support::hash::mix,
};

/// The moves and plies that a win may use. Searches of different scopes share one table, and have
/// different keys in it.
#[derive(Clone, Debug)]
pub(crate) struct Scope {
    pub breadth: Breadth,
    /// It counts down along the line.
    pub bound: Bound,
    left_out: Option<LeftOut>,
    set_aside: Option<SetAside>,
}

/// Cells on which neither side is given a move. A win is no proof until they are put back.
#[derive(Clone, Debug)]
struct LeftOut {
    cells: CellSet,
    salt: u64,
}

/// Moves of the first position that other machines search.
#[derive(Clone, Debug)]
struct SetAside {
    side: Side,
    moves: CellSet,
}

impl Scope {
    pub fn new(breadth: Breadth, bound: Bound, left_out: CellSet) -> Self {
        let left_out = (!left_out.is_empty()).then(|| LeftOut {
            cells: left_out,
            salt: left_out.iter().fold(0, |salt, cell| mix(salt ^ u64::from(cell.0) << 32)),
        });
        Self { breadth, bound, left_out, set_aside: None }
    }

    pub(super) fn set_aside(&mut self, side: Side, moves: CellSet) {
        self.set_aside = Some(SetAside { side, moves });
    }

    /// What is mixed into the board's key to give the table's.
    #[inline(always)]
    pub fn salt(&self, attacker: Color, to_move: Side) -> u64 {
        let of_left_out = self.left_out.as_ref().map_or(0, |left_out| left_out.salt);
        self.breadth.salt(attacker, to_move) ^ self.bound.salt() ^ of_left_out
    }

    /// Whether no cell is left out. Only then do mirror images and the book hold.
    #[inline(always)]
    pub(super) fn has_whole_board(&self) -> bool {
        self.left_out.is_none()
    }

    /// Those of the `moves` of `side` on `board` that are this search's to try.
    #[inline(always)]
    pub(super) fn narrow(&self, board: &Board, side: Side, mut moves: CellSet) -> CellSet {
        if let Some(set_aside) = &self.set_aside
            && set_aside.side == side
            && board.played().next().is_none()
        {
            moves = moves - set_aside.moves;
        }
        if let Some(left_out) = &self.left_out {
            moves = moves - left_out.cells;
        }
        moves
    }
}
