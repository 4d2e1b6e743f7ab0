//! What a move threatens.

use super::{Search, dead_ends::ANY_LENGTH, limits::Stop};
use crate::{answer::Makes, board::Cell};

impl Search<'_> {
    /// Of the attacker's legal move on `cell`.
    pub fn makes(&mut self, cell: Cell) -> Result<Makes, Stop> {
        let star = self.thread.board.grid.star(self.attacker, cell);
        if star.makes_five() {
            return Ok(Makes::Five);
        }
        if star.makes_four() {
            return Ok(Makes::Four);
        }
        self.after(self.attacker, cell, |search| {
            // The search looks for a win in three first.
            let vcf = if search.may_have_vcf() { search.any_vcf(ANY_LENGTH)? } else { None };
            Ok(match vcf.map(|vcf| search.store.length(vcf)) {
                Some(..=3) => Makes::Three,
                Some(_) => Makes::Vcf,
                None => Makes::Quiet,
            })
        })
    }
}
