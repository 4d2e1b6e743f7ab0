//! One call of `moves`: what each move of a position is worth.

use goren_rules::{Color, Position};

use super::{
    portfolio::{Finding, Portfolio},
    runner::{LimitReached, Runner},
    target::Goal,
};
use crate::{
    answer::{Makes, MoveTable, Outcome, Worth},
    board::Cell,
    book::Reach,
    options::{Mode, MoveFilter, Options},
    search::{
        dead_ends::ANY_LENGTH,
        limits::SearchLimits,
        reporter::Reporter,
        tuning::{
            exact::{CHEAP_PLIES, SURE_PLIES},
            moves::{DELAY, LOSS_COST, MAKES_NODES, MOST, SLOPE, THREAT_NODES},
        },
    },
    strategy::Strategy,
    support::logarithm::exp2,
};

/// A move, which stands for its mirror images too.
struct Trial {
    cell: Cell,
    makes: Option<Makes>,
    result: Outcome,
    plies: Option<u32>,
    is_shortest: bool,
    /// The searches of the position after it, once they have begun.
    portfolio: Option<Portfolio>,
    nodes: u64,
    cost: f32,
}

struct Trials<'a, 'l> {
    runner: &'a mut Runner,
    limits: &'a SearchLimits<'l>,
    mover: Color,
    mode: Mode,
    depth: u32,
    wanted_wins: Option<usize>,
    trials: Vec<Trial>,
}

/// `runner` has `position` on its board.
pub(crate) fn move_table(
    runner: &mut Runner,
    limits: &SearchLimits<'_>,
    position: &Position,
    filter: &MoveFilter,
    options: &Options,
) -> MoveTable {
    let (mover, board) = (position.to_move(), runner.threads.board());
    let is_wanted = |point: &_| filter.only.as_ref().is_none_or(|only| only.contains(point));
    let (mut points, mut trials) = (Vec::new(), Vec::<Trial>::new());
    for point in position.legal_points().filter(is_wanted) {
        let is_image = |trial: &Trial| {
            board.symmetries().any(|one| one.apply(trial.cell, board.size()) == point.into())
        };
        points.push((point, trials.iter().position(is_image).unwrap_or(trials.len())));
        if !trials.iter().any(is_image) {
            let (cell, result) = (point.into(), Outcome::Unknown);
            trials.push(Trial {
                cell,
                makes: None,
                result,
                plies: None,
                is_shortest: false,
                portfolio: None,
                nodes: 0,
                cost: 0.0,
            });
        }
    }

    let (own_limit, unwatched) =
        (Options { time: None, nodes: Some(MAKES_NODES), ..options.limits() }, &mut |_: &_| {});
    let own_limits =
        SearchLimits::new(&own_limit, limits.started(), Reporter::new(mover, unwatched));
    for trial in &mut trials {
        trial.makes =
            runner.search(&own_limits, mover, Mode::Vcf, |search| search.makes(trial.cell)).ok();
    }

    let depth = options.depth.unwrap_or(ANY_LENGTH).min(ANY_LENGTH);
    let mut all = Trials {
        runner,
        limits,
        mover,
        mode: options.mode,
        depth,
        wanted_wins: filter.wins,
        trials,
    };
    if all.decide().is_err() {
        all.recall(Reach::AllProofs);
    }
    let worth = |(point, at): (_, usize)| {
        let Trial { makes, result, plies, is_shortest, .. } = all.trials[at];
        Worth { point, makes, result, plies, shortest: is_shortest }
    };
    let winners = all.trials.iter().filter(|trial| trial.result == Outcome::Win);
    let wins = filter.wins.map(|_| winners.filter_map(|trial| trial.cell.point()).collect());
    MoveTable {
        moves: points.into_iter().map(worth).collect(),
        wins,
        nodes: limits.nodes(),
        ms: 0.0,
    }
}

impl Trials<'_, '_> {
    fn decide(&mut self) -> Result<(), LimitReached> {
        let (cheap, free) = (CHEAP_PLIES + 1, self.runner.threads.board().free_count() as u32);
        (1..=self.depth.min(cheap)).try_for_each(|plies| self.deepen(plies))?;
        if self.mode == Mode::Vcf {
            self.by_fours()?;
        }
        if self.depth < ANY_LENGTH || 2 * free <= cheap {
            for plies in cheap + 1..=self.depth.min(2 * free) {
                if plies > SURE_PLIES && self.mode != Mode::Vcf {
                    self.prove(2 * self.limits.nodes())?;
                }
                self.deepen(plies)?;
            }
            self.each_open(|all, at| {
                all.trials[at].result = Outcome::None;
                Ok(())
            })
        } else {
            self.prove(u64::MAX)
        }
    }

    fn is_open(&self, at: usize) -> bool {
        self.trials[at].result == Outcome::Unknown
    }

    fn has_enough_wins(&self) -> bool {
        let wins = || self.trials.iter().filter(|trial| trial.result == Outcome::Win).count();
        self.wanted_wins.is_some_and(|wanted| wins() >= wanted)
    }

    fn each_open(
        &mut self,
        mut task: impl FnMut(&mut Self, usize) -> Result<(), LimitReached>,
    ) -> Result<(), LimitReached> {
        for at in 0..self.trials.len() {
            if self.is_open(at) && !self.has_enough_wins() {
                task(self, at)?;
            }
        }
        Ok(())
    }

    /// `strategy` is for the position after the move.
    fn record(&mut self, at: usize, strategy: Strategy, is_shortest: bool) {
        let (trial, mover) = (&mut self.trials[at], self.mover);
        let plies = 1 + self.runner.tables.store.length(strategy);
        trial.portfolio = Some(Portfolio::new(self.mode, !mover));
        if plies > CHEAP_PLIES + 1
            && self.runner.tables.store.stub_link(strategy.continuation).is_none()
        {
            self.runner.after(mover, trial.cell, |runner| runner.keep(!mover, strategy));
        }
        if plies <= self.depth {
            trial.result = if strategy.cell == Cell::PASS { Outcome::Win } else { Outcome::Loss };
            (trial.plies, trial.is_shortest) =
                (Some(plies), is_shortest || plies <= CHEAP_PLIES + 3);
        }
    }

    /// How the move wins within `plies`, if they are odd, or else loses.
    fn exactly(&mut self, cell: Cell, plies: u32) -> Result<Option<Strategy>, LimitReached> {
        let (mover, mode) = (self.mover, self.mode);
        if plies % 2 == 1 {
            let won = self
                .runner
                .search(self.limits, mover, mode, |search| search.try_move(cell, plies))?;
            return Ok(won.map(Strategy::against_any_reply));
        }
        self.runner.search(self.limits, !mover, mode, |search| {
            search.after(mover, cell, |search| match mode {
                Mode::Vcf => search.any_vcf(plies - 1),
                _ => search.attack(plies - 1),
            })
        })
    }

    fn deepen(&mut self, plies: u32) -> Result<(), LimitReached> {
        self.each_open(|all, at| {
            all.exactly(all.trials[at].cell, plies)?
                .into_iter()
                .for_each(|found| all.record(at, found, true));
            Ok(())
        })
    }

    /// With a depth, those that it does not rule out are left for their least plies to be found.
    fn by_fours(&mut self) -> Result<(), LimitReached> {
        self.each_open(|all, at| {
            let cell = all.trials[at].cell;
            let found = match all.exactly(cell, ANY_LENGTH | 1)? {
                None => all.exactly(cell, (ANY_LENGTH | 1) + 1)?,
                won => won,
            };
            match found {
                None => all.trials[at].result = Outcome::None,
                Some(strategy) if all.depth == ANY_LENGTH => all.record(at, strategy, false),
                Some(_) => {}
            }
            Ok(())
        })
    }

    fn recall(&mut self, reach: Reach) {
        let (mover, mode) = (self.mover, self.mode);
        _ = self.each_open(|all, at| {
            // A move that makes five ends the game, and is no position to look up.
            if all.trials[at].makes.is_some_and(|makes| makes != Makes::Five)
                && let Some(entry) = all
                    .runner
                    .after(mover, all.trials[at].cell, |runner| runner.recall(!mover, mode, reach))
            {
                let strategy = all.runner.tables.adopt(entry);
                all.record(at, strategy, false);
                all.trials[at].is_shortest = false;
            }
            Ok(())
        });
    }

    /// Most moves lose to what the opponent threatens, if anything, so that is found first as a model.
    fn find_threat(&mut self) -> Result<(), LimitReached> {
        let (mut portfolio, until) =
            (Portfolio::new(Mode::Vct, !self.mover), self.limits.nodes() + THREAT_NODES);
        portfolio.add_favourite(self.runner.threads.board(), !self.mover, None, Goal::Prove);
        while portfolio.is_open() && self.limits.nodes() < until {
            if let Some(Finding::Won(_, threat)) = portfolio.advance(self.runner, self.limits)? {
                self.runner.tables.model = Some(threat);
                break;
            }
        }
        Ok(())
    }

    /// Lets the proof searches of the moves take turns, until the question has had `nodes`.
    fn prove(&mut self, nodes: u64) -> Result<(), LimitReached> {
        if self.trials.iter().all(|trial| trial.nodes == 0) {
            self.recall(Reach::LargeProofs);
            let open = (0..self.trials.len()).filter(|&at| self.is_open(at)).count();
            if self.wanted_wins.is_none() && open > 8 {
                self.find_threat()?;
            }
        }
        while let Some(at) =
            self.next().filter(|_| self.limits.nodes() < nodes && !self.has_enough_wins())
        {
            self.advance(at)?;
        }
        Ok(())
    }

    /// The move that is furthest behind, if the cheap ones are owed more.
    fn next(&self) -> Option<usize> {
        let is_searched = |&at: &usize| {
            self.is_open(at) && self.trials[at].portfolio.as_ref().is_none_or(Portfolio::is_open)
        };
        let open = || (0..self.trials.len()).filter(is_searched);
        let started = open().map(|at| self.trials[at].cost).filter(|&cost| cost > 0.0);
        let cheapest = started.fold(f32::INFINITY, f32::min);
        let weighted = |&at: &usize| {
            let Trial { nodes, cost, .. } = self.trials[at];
            (nodes as f32 + DELAY) * exp2((SLOPE * (cost - cheapest)).clamp(0.0, MOST))
        };
        open().min_by(|one, other| weighted(one).total_cmp(&weighted(other)))
    }

    fn advance(&mut self, at: usize) -> Result<(), LimitReached> {
        let (mover, mode, limits, before) =
            (self.mover, self.mode, self.limits, self.limits.nodes());
        let decided = (0..self.trials.len()).filter(|&at| !self.is_open(at)).count();
        let tally = Some((decided as u32, self.trials.len() as u32));
        let trial = &mut self.trials[at];
        limits.reporter.announce(|progress| progress.replies = tally);
        let finding = self.runner.after(mover, trial.cell, |runner| {
            let portfolio = trial.portfolio.get_or_insert_with(|| {
                let mut portfolio = Portfolio::new(mode, !mover);
                portfolio.add_favourite(runner.threads.board(), mover, None, Goal::Prove);
                portfolio.add_favourite(runner.threads.board(), !mover, None, Goal::ProveAgain);
                portfolio
            });
            portfolio.advance(runner, limits)
        })?;
        trial.nodes += 1 + limits.nodes() - before;
        let portfolio = trial.portfolio.as_ref().expect("it was just made");
        let loss = if self.wanted_wins.is_some() {
            f32::INFINITY
        } else {
            portfolio.outlook(!mover) + LOSS_COST
        };
        trial.cost = portfolio.outlook(mover).min(loss).min(f32::MAX);
        match finding {
            Some(Finding::Won(_, strategy)) => self.record(at, strategy, false),
            Some(Finding::Failed(_)) if !portfolio.is_open() => trial.result = Outcome::None,
            _ => {}
        }
        Ok(())
    }
}
