//! The moves that a search which plays has to consider.

use crate::{
    board::CellSet,
    search::{Search, limits::Stop},
};

pub(super) struct Candidates {
    /// Some may be fouls.
    pub cells: CellSet,
    /// Whether a pass would lose to fours. Every move outside `cells` then loses too.
    pub is_threatened: bool,
}

/// For the search's attacker, who is to move and has no five.
pub(super) fn candidates(search: &mut Search<'_>) -> Result<Candidates, Stop> {
    let (board, mover) = (&search.thread.board, search.attacker);
    if board.threatens_five(!mover) {
        return Ok(Candidates { cells: board.blocks(!mover).collect(), is_threatened: true });
    }
    let zone = search.with_sides_exchanged(|opponent| {
        opponent.quick_vcf()?.map(|threat| opponent.zone(threat)).transpose()
    })?;
    let board = &search.thread.board;
    let cells = zone.unwrap_or_else(|| board.reach(mover, 1) | board.reach(!mover, 1));
    Ok(Candidates { cells, is_threatened: zone.is_some() })
}
