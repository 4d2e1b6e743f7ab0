//! The attacker's moves that the exact search must try. Each cut has its argument beside it.

use crate::{
    board::{Cell, CellSet},
    options::Mode,
    search::{Fours, Search, VcfOrThreats, limits::Stop},
};

impl Search<'_> {
    /// A set that holds every move that wins in `plies`, given that none wins sooner.
    ///
    /// Such a move, followed by a pass, wins two plies sooner, which the position without it
    /// does not. So it must lie in a window that the attacker can still bring to four, or in one
    /// that the defender could fill in time, or change a foul or an enclosed five.
    pub fn attacking_moves(&mut self, plies: u32) -> Result<CellSet, Stop> {
        let attacker = self.attacker;
        let board = &self.thread.board;
        if board.threatens_five(attacker) {
            return Ok(if plies == 1 { board.fives(attacker).collect() } else { board.free() });
        }
        if board.threatens_five(!attacker) {
            return Ok(board.blocks(!attacker).collect());
        }
        let local = !board.is_caro() && !board.has_fouls(attacker) && !board.has_fouls(!attacker);
        let mut moves = match plies {
            ..3 => CellSet::default(),
            _ if plies == 3 || self.mode == Mode::Vcf => board.reach(attacker, 3),
            5 if !board.is_caro() => self.moves_to_win_in_five(),
            7 if local => {
                self.thread.board.reach(attacker, 1) | self.thread.board.reach(!attacker, 3)
            }
            _ => self.thread.board.free(),
        };
        if self.mode == Mode::Vcf || plies <= 5 {
            return Ok(moves);
        }
        // A move that leaves the defender a VCF loses.
        if let Some(threat) = self.with_sides_exchanged(Self::quick_vcf)? {
            moves = moves & self.with_sides_exchanged(|search| search.zone(threat))?;
        }
        if self.mode == Mode::Vct
            && let VcfOrThreats::Threats(threats) = self.vcf_or_threats(Fours::Every)?
        {
            moves = moves & threats;
        }
        Ok(moves)
    }

    fn moves_to_win_in_five(&mut self) -> CellSet {
        let attacker = self.attacker;
        let board = &mut self.thread.board;
        if board.has_fouls(!attacker) {
            return self.whites_threats_of_three();
        }
        // A straight four that does not win is a foul, which a stone of either side might lift.
        let mut fouls = Vec::new();
        board.straight_fours(attacker, |cell| fouls.push(cell));
        let found = board.forks(attacker);
        match fouls[..] {
            [] => found.forks,
            // One threat alone can be blocked, so lifting the foul is not enough.
            [_] => found.forcing,
            _ => {
                let mut moves = found.forcing;
                fouls.into_iter().for_each(|cell| board.grid.add_foul_zone(cell, 1, &mut moves));
                moves & board.free()
            }
        }
    }

    /// Black's blocks may be fouls, so one threat of a win in three can be enough. The threat is
    /// a double four, or a four whose block is a foul.
    fn whites_threats_of_three(&mut self) -> CellSet {
        if self.has_four_blocked_on_a_double_three() {
            return self.thread.board.free();
        }
        let board = &self.thread.board;
        let found = board.forks(self.attacker);
        let mut moves = found.forks | found.forcing;
        for block in (board.possible_fouls() & board.reach(self.attacker, 2)).iter() {
            if board.could_foul(block) {
                board.add_twos_through(self.attacker, block, &mut moves);
                moves.insert(block);
            }
        }
        moves
    }

    /// Whether a far-off white stone could lay a foul on the block of one of White's fours.
    fn has_four_blocked_on_a_double_three(&mut self) -> bool {
        let attacker = self.attacker;
        let board = &mut self.thread.board;
        board.four_cells(attacker).iter().any(|cell| {
            let block = board.grid.star(attacker, cell).blocks().first();
            block != Cell::PASS
                && board.grid.with(attacker, cell, |grid| grid.has_apparent_double_three(block))
        })
    }
}
