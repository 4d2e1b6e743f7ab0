//! Looks the question's own position up in the book, the more widely the longer the search takes.

use super::Query;
use crate::{board::Cell, book::Reach, options::Mode, search::tuning::book::REACH_BY_NODES};

impl Query<'_, '_> {
    /// Takes the book's answer, and says whether it has one.
    pub(super) fn recall(&mut self, reach: Reach) -> bool {
        let mode = self.options.mode;
        if self.reach >= Some(reach) {
            return false;
        }
        self.reach = Some(reach);
        let may_lose = mode == Mode::Full && !self.pass_draws;
        let found = self.runner.recall(self.to_move, mode, reach);
        let Some(entry) = found
            .filter(|entry| (may_lose || entry.cell != Cell::PASS) && entry.plies() <= self.depth)
        else {
            return false;
        };
        let strategy = self.runner.tables.adopt(entry);
        self.take_win(strategy);
        self.is_recalled = true;
        true
    }

    pub(super) fn recall_if_due(&mut self) -> bool {
        let due = REACH_BY_NODES.iter().rfind(|(nodes, _)| self.limits.nodes() >= *nodes);
        due.is_some_and(|&(_, reach)| self.recall(reach))
    }
}
