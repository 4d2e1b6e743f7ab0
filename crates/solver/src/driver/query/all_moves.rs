//! Every first move that wins, where the quickest alone will not do.

use super::Query;
use crate::{
    answer::Outcome,
    board::Cell,
    driver::first_moves::{FirstMoves, Inquiry, Sought},
    options::Mode,
    search::dead_ends::ANY_LENGTH,
};

impl Query<'_, '_> {
    /// Sorts the other first moves into those that win and those that do not, as far as it gets.
    pub(super) fn list_rest(&mut self, may_search: bool) {
        self.winners.extend(self.runner.tables.best.map(|strategy| strategy.cell));
        let others = self.other_candidates();
        if !may_search || self.depth < ANY_LENGTH {
            self.undecided = others;
            return;
        }
        let inquiry = Inquiry {
            mover: self.to_move,
            mode: self.options.mode,
            depth: ANY_LENGTH,
            sought: Sought::Wins,
            wanted_wins: None,
        };
        let mut moves = FirstMoves::new(self.runner, self.limits, inquiry, others.iter().copied());
        moves.decide(&mut |tables, _| (self.pause)(tables));
        self.undecided.clear();
        for (&cell, verdict) in others.iter().zip(moves.verdicts()) {
            match verdict.result {
                Outcome::Win => self.winners.push(cell),
                Outcome::Unknown => self.undecided.push(cell),
                _ => {}
            }
        }
    }

    /// The legal moves that might win, and are not yet known to.
    fn other_candidates(&mut self) -> Vec<Cell> {
        let mover = self.to_move;
        let board = self.runner.threads.board();
        let moves = if board.threatens_five(!mover) && !board.threatens_five(mover) {
            board.blocks(!mover).collect()
        } else if self.options.mode == Mode::Vcf {
            board.reach(mover, 3)
        } else {
            board.free()
        };
        let is_open = |cell: &Cell| !self.winners.contains(cell) && board.is_legal(mover, *cell);
        moves.iter().filter(is_open).collect()
    }
}
