//! One call of `solve`: which searches run, in what order, and what they add up to.

mod all_moves;
mod main_line;
mod recall;
mod shortening;

use goren_rules::Color;

use super::{
    portfolio::{Finding, Portfolio},
    root::Root,
    runner::{LimitReached, Runner},
    tables::Tables,
    target::{Goal, Target},
};
use crate::{
    answer::{Answer, InBook, Outcome},
    board::Cell,
    book::Reach,
    options::{Mode, Options},
    progress::OpenLine,
    search::{
        Fours, Search,
        dead_ends::ANY_LENGTH,
        limits::{SearchLimits, Stop},
        proof::Breadth,
        tuning::exact::{CHEAP_PLIES, SURE_PLIES},
    },
    strategy::{Continuation, Strategy},
};

/// It holds only what is proved so far, so that a limit may end it anywhere.
pub(crate) struct Query<'a, 'l> {
    runner: &'a mut Runner,
    limits: &'a SearchLimits<'l>,
    options: &'a Options,
    /// Called between the slices of the proof search.
    pause: &'a mut dyn FnMut(&mut Tables),
    to_move: Color,
    pass_draws: bool,
    is_unseen: bool,
    depth: u32,
    /// Nobody wins in this many plies or fewer.
    ruled_out: u32,
    /// The side to move is proved to have no win, though it may yet have a loss.
    cannot_win: bool,
    result: Outcome,
    /// The first moves known to win, if all were asked for.
    winners: Vec<Cell>,
    undecided: Vec<Cell>,
    shortest: bool,
    /// The widest look at the book so far.
    reach: Option<Reach>,
    /// Whether the best win or loss is the book's.
    is_recalled: bool,
    /// As in [`Answer`].
    outlook: Option<f32>,
}

impl<'a, 'l> Query<'a, 'l> {
    pub fn new(
        runner: &'a mut Runner,
        limits: &'a SearchLimits<'l>,
        options: &'a Options,
        root: Root<'_>,
        pause: &'a mut dyn FnMut(&mut Tables),
    ) -> Self {
        let depth = options.depth.unwrap_or(ANY_LENGTH).min(ANY_LENGTH);
        Self {
            runner,
            limits,
            options,
            pause,
            to_move: root.position.to_move(),
            pass_draws: root.pass_draws,
            is_unseen: root.is_unseen,
            cannot_win: false,
            depth,
            ruled_out: 0,
            result: Outcome::Unknown,
            winners: Vec::new(),
            undecided: Vec::new(),
            shortest: false,
            reach: None,
            is_recalled: false,
            outlook: None,
        }
    }

    /// The answer without its line, plies and proof. Those come from the strategy that this leaves
    /// in [`Tables::best`], and from the defender's moves that the line is to begin with.
    pub fn answer(mut self) -> (Answer, Vec<Cell>) {
        let shortening = self.options.shortest || self.options.depth.is_some();
        let decided = match self.options.mode {
            Mode::Vcf => self.by_fours(shortening),
            _ if shortening => self.quickest(),
            _ => self.any(),
        };
        if decided.is_err() && self.result == Outcome::Unknown {
            self.recall(Reach::AllProofs);
        }
        let mut replies = Vec::new();
        if !shortening && !self.shortest && !self.is_unseen {
            replies = self.choose_main_line();
        }
        // A side's wins are two plies apart, and the other side has none.
        self.shortest |=
            !shortening && self.plies().is_some_and(|plies| plies <= (self.ruled_out + 2).max(3));

        let may_have_more = match self.result {
            Outcome::Win => !(shortening && self.shortest),
            Outcome::Unknown => !self.cannot_win,
            _ => false,
        };
        if self.options.all && may_have_more {
            self.list_rest(decided.is_ok());
        }
        let points = |cells: Vec<Cell>| cells.into_iter().filter_map(Cell::point).collect();
        let ruled_out = match (self.result, self.plies()) {
            (_, Some(plies)) if self.shortest => plies - 1,
            (Outcome::None, _) => self.options.depth.unwrap_or(self.ruled_out),
            _ => self.ruled_out,
        };
        let answer = Answer {
            ruled_out,
            shortest: self.shortest,
            moves: points(self.winners),
            undecided: points(self.undecided),
            pass_draws: self.pass_draws,
            book: self.is_recalled.then_some(InBook::Found),
            nodes: self.limits.nodes(),
            outlook: self.outlook,
            ..Answer::bare(self.result)
        };
        (answer, replies)
    }

    fn search<T>(
        &mut self,
        attacker: Color,
        task: impl FnMut(&mut Search<'_>) -> Result<T, Stop>,
    ) -> Result<T, LimitReached> {
        self.runner.search(self.limits, attacker, self.options.mode, task)
    }

    fn plies(&self) -> Option<u32> {
        self.runner.tables.best_plies()
    }

    /// Keeps `strategy`, which is a loss if it starts with the defender's move.
    fn record(&mut self, strategy: Strategy) {
        self.runner.tables.best = Some(strategy);
        self.is_recalled = false;
        self.result = if strategy.cell == Cell::PASS { Outcome::Loss } else { Outcome::Win };
        self.limits.reporter.announce(|progress| {
            (progress.result, progress.plies) = (self.result, self.plies());
            progress.open_lines.clear();
        });
    }

    /// A win that is longer than the depth is no answer, but may yet be shortened to one.
    fn take_win(&mut self, strategy: Strategy) {
        self.runner.tables.model = Some(strategy);
        if self.runner.tables.store.length(strategy) <= self.depth {
            self.record(strategy);
        }
    }

    fn by_fours(&mut self, shortening: bool) -> Result<(), LimitReached> {
        let depth = self.depth;
        if !self.recall(Reach::Stored) {
            let Some(strategy) = self.search(self.to_move, |search| search.any_vcf(depth))? else {
                self.result = Outcome::None;
                return Ok(());
            };
            self.record(strategy);
        }
        // Each bound is below the last, so every dead end found stays one.
        while let Some(plies) = self.plies().filter(|_| shortening) {
            match self
                .search(self.to_move, |search| search.vcf(Fours::Every, plies.saturating_sub(2)))?
            {
                Some(strategy) => self.record(strategy),
                None => return self.try_first_moves(plies).map(drop),
            }
        }
        Ok(())
    }

    /// Tries the first moves in order, given that none wins in less than `plies`, and says
    /// whether one wins.
    fn try_first_moves(&mut self, plies: u32) -> Result<bool, LimitReached> {
        let moves = self.search(self.to_move, |search| search.attacking_moves(plies))?;
        let mut has_won = false;
        for cell in moves.iter() {
            let found = self.try_first_move(cell, plies);
            if found.is_err() && has_won {
                self.undecided = moves.iter().filter(|&other| other >= cell).collect();
            }
            let Some(continuation) = found? else { continue };
            if !has_won {
                self.record(Strategy { cell, continuation });
                self.shortest = true;
                has_won = true;
            }
            if !self.options.all {
                break;
            }
            self.winners.push(cell);
        }
        Ok(has_won)
    }

    fn try_first_move(
        &mut self,
        cell: Cell,
        plies: u32,
    ) -> Result<Option<Continuation>, LimitReached> {
        match self.runner.tables.best {
            // A VCF has been shortened to these very plies.
            Some(best) if best.cell == cell && self.options.mode == Mode::Vcf => {
                Ok(Some(best.continuation))
            }
            _ => self.search(self.to_move, |search| search.try_move(cell, plies)),
        }
    }

    /// Looks one ply further, exactly, and says whether that decides the question.
    fn deepen(&mut self) -> Result<bool, LimitReached> {
        let plies = self.ruled_out + 1;
        let free = self.runner.threads.board().free_count() as u32;
        if plies > self.depth.min(2 * free) {
            self.result = Outcome::None;
            return Ok(true);
        }
        if plies % 2 == 1 {
            if self.result != Outcome::Loss && self.try_first_moves(plies)? {
                return Ok(true);
            }
        } else if self.options.mode == Mode::Full
            && !self.pass_draws
            && self.result != Outcome::Win
            && let Some(continuation) = self.search(!self.to_move, |search| search.defend(plies))?
        {
            self.record(Strategy::against_any_reply(continuation));
            self.shortest = true;
            return Ok(true);
        }
        self.ruled_out = plies;
        if plies > CHEAP_PLIES {
            self.limits.reporter.announce(|progress| progress.ruled_out = plies);
        }
        Ok(false)
    }

    fn deepen_to(&mut self, plies: u32) -> Result<bool, LimitReached> {
        while self.ruled_out < plies || self.ruled_out == self.depth {
            if self.deepen()? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Looks for any win or loss, the cheap kinds first.
    fn any(&mut self) -> Result<(), LimitReached> {
        if !self.deepen_to(CHEAP_PLIES)? {
            let mut portfolio = self.start_portfolio()?;
            self.run_portfolio(&mut portfolio, u64::MAX)
                .inspect_err(|_| self.outlook = portfolio.conclusive_cost())?;
        }
        Ok(())
    }

    /// Finds a bound first, so that a limit leaves a win, and then deepens up to it.
    fn quickest(&mut self) -> Result<(), LimitReached> {
        let exact_first = if self.depth <= SURE_PLIES { self.depth } else { CHEAP_PLIES + 2 };
        if self.deepen_to(exact_first)? {
            return Ok(());
        }
        let portfolio = self.start_portfolio()?;
        self.deepen_and_shorten(portfolio)
    }

    /// An empty portfolio, if the book or fours have already won.
    fn start_portfolio(&mut self) -> Result<Portfolio, LimitReached> {
        let mut portfolio = Portfolio::new(self.options.mode, self.to_move);
        let depth = self.depth;
        if self.recall(Reach::Stored) {
            return Ok(portfolio);
        }
        match self.search(self.to_move, |search| search.vcf(Fours::Useful, depth))? {
            Some(strategy) => self.take_win(strategy),
            None => {
                portfolio.add_favourite(self.runner.threads.board(), self.to_move, Goal::Prove);
                if !self.pass_draws {
                    portfolio.add_outsider(self.runner.threads.board(), !self.to_move);
                }
            }
        }
        Ok(portfolio)
    }

    fn advance(&mut self, portfolio: &mut Portfolio) -> Result<Option<Finding>, LimitReached> {
        (self.pause)(&mut self.runner.tables);
        if let Some(given) = self.runner.tables.given.take() {
            let winner = if given.cell == Cell::PASS { !self.to_move } else { self.to_move };
            return Ok(Some(Finding::Won(
                Target::new(winner, Breadth::Everything, self.to_move),
                given,
            )));
        }
        let finding = portfolio.advance(self.runner, self.limits)?;
        if !portfolio.open_lines.is_empty() {
            self.limits.reporter.announce(|progress| {
                progress.open_lines.clone_from(&portfolio.open_lines);
                progress.replies = progress.open_lines.first().map(OpenLine::tally);
            });
        }
        Ok(finding)
    }

    /// Keeps what the portfolio finds, until it is settled or the question has had `nodes`.
    fn run_portfolio(&mut self, portfolio: &mut Portfolio, nodes: u64) -> Result<(), LimitReached> {
        while portfolio.is_open() && self.limits.nodes() < nodes {
            if self.recall_if_due() {
                portfolio.close();
                break;
            }
            match self.advance(portfolio)? {
                Some(Finding::Won(_, strategy)) => {
                    portfolio.close();
                    self.take_win(strategy);
                }
                Some(Finding::Failed(_)) if !portfolio.is_open() => self.result = Outcome::None,
                Some(Finding::Failed(target)) => self.cannot_win |= target.attacker == self.to_move,
                None => {}
            }
        }
        Ok(())
    }
}
