//! What a move threatens.

use super::{Search, dead_ends::ANY_LENGTH, limits::Stop};
use crate::{answer::Makes, board::Cell};

impl Search<'_> {
    /// Of the attacker's legal move on `cell`.
    pub fn makes(&mut self, cell: Cell) -> Result<Makes, Stop> {
        let board = &self.thread.board;
        if board.fives(self.attacker).any(|five| five == cell) {
            return Ok(Makes::Five);
        }
        if board.four_at(self.attacker, cell).is_some() {
            return Ok(Makes::Four);
        }
        self.after(self.attacker, cell, |search| {
            Ok(if search.five_or_unstoppable(3)?.is_some() {
                Makes::Three
            } else if search.any_vcf(ANY_LENGTH)?.is_some() {
                Makes::Vcf
            } else {
                Makes::Quiet
            })
        })
    }
}
