//! Every first move that wins, where the quickest alone will not do.

use super::Query;
use crate::{
    board::Cell,
    driver::{
        portfolio::{Finding, Portfolio},
        runner::LimitReached,
        target::Goal,
    },
    options::Mode,
    search::dead_ends::ANY_LENGTH,
};

impl Query<'_, '_> {
    /// Sorts the other first moves into those that win and those that do not, as far as it gets.
    pub(super) fn list_rest(&mut self, may_search: bool) {
        let (mover, mode, depth) = (self.to_move, self.options.mode, self.depth);
        self.winners.extend(self.runner.tables.best.map(|strategy| strategy.cell));
        let board = self.runner.threads.board();
        let moves = if board.threatens_five(!mover) && !board.threatens_five(mover) {
            board.blocks(!mover).collect()
        } else if mode == Mode::Vcf {
            board.reach(mover, 3)
        } else {
            board.free()
        };
        let is_open = |cell: &Cell| !self.winners.contains(cell) && board.is_legal(mover, *cell);
        self.undecided = moves.iter().filter(is_open).collect();
        if may_search && depth == ANY_LENGTH {
            _ = self.try_undecided();
        }
    }

    fn decide(&mut self, cell: Cell, wins: bool) {
        self.undecided.retain(|&other| other != cell);
        self.winners.extend(wins.then_some(cell));
    }

    fn try_undecided(&mut self) -> Result<(), LimitReached> {
        let (mode, mover) = (self.options.mode, self.to_move);
        let (mut portfolio, plies) =
            (Portfolio::new(mode, mover), if mode == Mode::Vcf { ANY_LENGTH } else { 1 });
        for cell in self.undecided.clone() {
            let wins = self.search(mover, |search| search.try_move(cell, plies))?.is_some();
            if wins || mode == Mode::Vcf {
                self.decide(cell, wins);
            } else {
                portfolio.add_favourite(
                    self.runner.threads.board(),
                    mover,
                    Some(cell),
                    Goal::Prove,
                );
                portfolio.add_outsider(self.runner.threads.board(), !mover, Some(cell));
            }
        }
        while portfolio.is_open() {
            let (first, wins) = match self.advance(&mut portfolio)? {
                Some(Finding::Won(target, _)) => (target.first, target.attacker == mover),
                Some(Finding::Failed(target)) if target.attacker == mover => (target.first, false),
                _ => continue,
            };
            portfolio.remove(first);
            first.into_iter().for_each(|cell| self.decide(cell, wins));
        }
        Ok(())
    }
}
