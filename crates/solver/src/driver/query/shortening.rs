//! Shortens a win by proving it again under a bound on plies, with the old proof as the model.

use super::Query;
use crate::{
    answer::Outcome,
    board::Cell,
    driver::{
        portfolio::{Finding, Portfolio},
        runner::LimitReached,
        target::Goal,
    },
    search::{
        dead_ends::ANY_LENGTH,
        tuning::exact::{FIRST_GROWTH, GAP_FOR_EQUAL_SHARES, MOST_GROWTH},
    },
    strategy::Strategy,
};

/// The exact search cannot be interrupted. So before it looks two plies further, the bounded search
/// gets its share of the nodes that those are expected to take.
#[derive(Default)]
struct Shortening {
    /// The searches for the next bound, once there is a win.
    portfolio: Option<Portfolio>,
    /// The nodes that the exact search took for its last two plies, and for the two before.
    exact_nodes: [u64; 2],
}

impl Query<'_, '_> {
    /// Lets the searches take turns until the exact one ends.
    pub(super) fn deepen_and_shorten(
        &mut self,
        mut portfolio: Portfolio,
    ) -> Result<(), LimitReached> {
        let mut shortening = Shortening::default();
        let mut exact_nodes = self.limits.nodes();
        loop {
            // Within a depth the exact search may be the one to end, so they take turns.
            let until = match self.depth < ANY_LENGTH {
                true => self.limits.nodes() + 2 * exact_nodes,
                false => u64::MAX,
            };
            self.run_portfolio(&mut portfolio, until)?;
            self.shorten(&mut shortening)?;
            let before = self.limits.nodes();
            if self.result == Outcome::None || self.deepen_to(self.ruled_out + 2)? {
                return Ok(());
            }
            shortening.exact_nodes = [self.limits.nodes() - before, shortening.exact_nodes[0]];
            exact_nodes += shortening.exact_nodes[0];
        }
    }

    /// Shortens a proved `strategy` until it is the shortest or a limit strikes, and leaves the
    /// result in [`Tables::best`].
    pub fn shorten_from(mut self, strategy: Strategy) {
        self.take_win(strategy);
        _ = self.deepen_and_shorten(Portfolio::new(self.options.mode, self.to_move));
    }

    /// The further the exact search is from the end, the more the bounded one gets.
    fn shorten(&mut self, state: &mut Shortening) -> Result<(), LimitReached> {
        let [last, before] = state.exact_nodes;
        let expected =
            last * last.checked_div(before).unwrap_or(0).clamp(FIRST_GROWTH, MOST_GROWTH);
        let start = self.limits.nodes();
        while let Some(model) = self.runner.tables.model {
            let plies = self.runner.tables.store.length(model);
            let bound = plies.saturating_sub(2).min(self.depth - (self.depth + plies) % 2);
            let gap = u64::from(bound.saturating_sub(self.ruled_out));
            if self.limits.nodes() - start >= expected * gap * gap / GAP_FOR_EQUAL_SHARES.pow(2) {
                break;
            }
            let portfolio = state.portfolio.get_or_insert_with(|| {
                let winner = if model.cell == Cell::PASS { !self.to_move } else { self.to_move };
                Portfolio::bounded(self.options.mode, self.to_move, winner, bound, Goal::Shorten)
            });
            if !portfolio.is_open() {
                break;
            }
            if let Some(Finding::Won(_, strategy)) = self.advance(portfolio)? {
                state.portfolio = None;
                self.take_win(strategy);
            }
        }
        Ok(())
    }
}
