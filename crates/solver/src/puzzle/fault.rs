//! Why a move misses a puzzle's task, and the reply that shows it.

use goren_rules::Move;
use serde::Serialize;

use crate::{
    board::Cell,
    search::{Count, Found, Search},
};

/// Why a move misses a puzzle's task. As JSON it is a word such as `no-four`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fault {
    /// The task is to win by fours, and it is none.
    NoFour,
    /// It threatens no VCF.
    NoThreat,
    /// It is the last move that the task allows, and does not win.
    TooLong,
    /// There is a reply after which the task cannot be met.
    Refuted,
    /// It makes a four or a five, and the task is to find another kind of move.
    Four,
    /// It makes an open three, and the task is to find another kind of move.
    OpenThree,
    /// It threatens a win of another kind than the task asks for.
    OtherThreat,
    /// It does not make the three or four that is asked for.
    OtherShape,
    /// It is no foul.
    NoFoul,
    /// It is a foul of another kind.
    OtherFoul,
    /// The opponent's threat still wins.
    ThreatStands,
    /// It is a four that no defence needs.
    NeedlessFour,
    /// It defends, but not by way of a counter-four.
    NoCounterFour,
    /// The book's answer does not have it.
    NotInAnswer,
}

/// A fault, with the reply that shows it if one is known.
#[derive(Clone, Copy, Debug)]
pub(super) struct Miss {
    pub fault: Fault,
    pub reply: Option<Move>,
}

impl From<Fault> for Miss {
    fn from(fault: Fault) -> Self {
        Self { fault, reply: None }
    }
}

impl Miss {
    pub fn shown_by(fault: Fault, reply: Option<Cell>) -> Self {
        Self { fault, reply: reply.map(Cell::to_move) }
    }
}

impl Search<'_> {
    /// With the defender to move: a reply after which the attacker has no win within `count`. It
    /// looks only where a player would.
    pub(super) fn refutation(&mut self, count: Count) -> Found<Cell> {
        let (attacker, defender) = (self.attacker, !self.attacker);
        let board = &self.thread.board;
        if let Some(five) = board.fives(defender).min() {
            return Ok(Some(five));
        }
        let replies: Vec<Cell> = if board.threatens_five(attacker) {
            board.blocks(attacker).collect()
        } else if let Some(win) = self.with_sides_exchanged(Self::quick_vcf)? {
            return Ok(Some(win.cell));
        } else if let Some(defences) = self.defences()? {
            defences
        } else {
            self.thread.board.reach(attacker, 2).iter().collect()
        };
        for reply in replies {
            if self.thread.board.is_legal(defender, reply)
                && self.after(defender, reply, |search| search.run(count, None))?.is_none()
            {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }
}
