//! Decides the first moves of a position, for `moves`, `defend` and `solve --all`.
//!
//! The exact search takes all moves a few plies deep. Then each move that is still open gets a
//! portfolio for the position after it, and the moves take turns.

use std::cmp::Reverse;

use goren_rules::Color;

use super::{
    portfolio::{Finding, Portfolio},
    runner::{LimitReached, Runner},
    survey,
    tables::Tables,
    target::Goal,
};
use crate::{
    answer::Outcome,
    board::{Board, Cell},
    book::Reach,
    options::Mode,
    progress::{FirstMove, OpenLine},
    search::{
        dead_ends::ANY_LENGTH,
        limits::SearchLimits,
        tuning::{
            exact::{CHEAP_PLIES, SURE_PLIES},
            moves::{DELAY, LOSS_COST, MOST, MOVES_FOR_THREAT, SLOPE, THREAT_NODES},
        },
    },
    strategy::Strategy,
    support::logarithm::exp2,
};

/// The exact search always looks this far: the move, and a cheap search after it.
const CHEAP_DEPTH: u32 = 1 + CHEAP_PLIES;
/// About a twentieth of a second.
const NODES_BETWEEN_REPORTS: u64 = 50_000;

/// What is asked about each move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inquiry {
    pub mover: Color,
    pub mode: Mode,
    /// Counted from before the move, or [`ANY_LENGTH`].
    pub depth: u32,
    pub sought: Sought,
    /// Stop at so many winning moves, of which no two are mirror images.
    pub wanted_wins: Option<usize>,
}

/// The results that must be ruled out before a move is [`Outcome::None`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sought {
    Wins,
    Losses,
    Both,
}

impl Inquiry {
    fn seeks_win_of(self, side: Color) -> bool {
        match self.sought {
            Sought::Wins => side == self.mover,
            Sought::Losses => side != self.mover,
            Sought::Both => true,
        }
    }

    /// Among all moves, the other side's win is the quickest way to rule out the one that is sought.
    fn searches_for(self, side: Color) -> bool {
        self.seeks_win_of(side) || self.mode == Mode::Full
    }

    /// Whether time spent on proving a move lost brings the answer nearer.
    fn gains_by_losses(self) -> bool {
        self.searches_for(!self.mover) && self.wanted_wins.is_none()
    }
}

/// What a move is proved to be worth to the mover.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Verdict {
    pub result: Outcome,
    /// Counted from before the move.
    pub plies: Option<u32>,
    pub is_shortest: bool,
}

/// A move, which stands for its mirror images too.
struct Trial {
    cell: Cell,
    verdict: Verdict,
    /// The searches of the position after it, once they have begun.
    portfolio: Option<Portfolio>,
    nodes: u64,
    /// What its cheapest search expects, or 0 before the first.
    cost: f32,
}

impl Trial {
    fn new(cell: Cell) -> Self {
        let verdict = Verdict { result: Outcome::Unknown, plies: None, is_shortest: false };
        Self { cell, verdict, portfolio: None, nodes: 0, cost: 0.0 }
    }

    fn is_open(&self) -> bool {
        self.verdict.result == Outcome::Unknown
    }

    /// One that is decided beyond the depth is left to the exact search.
    fn takes_turns(&self) -> bool {
        self.is_open() && self.portfolio.as_ref().is_none_or(Portfolio::is_open)
    }

    /// Its nodes so far, counted higher the dearer it seems than the `cheapest` move.
    fn weighted_nodes(&self, cheapest: f32) -> f32 {
        let doublings = (SLOPE * (self.cost - cheapest)).clamp(0.0, MOST);
        (self.nodes as f32 + DELAY) * exp2(doublings)
    }
}

/// Called between the slices of the proof searches, with the number of moves that are decided.
pub(crate) type Pause<'a> = &'a mut dyn FnMut(&mut Tables, usize);

/// It holds only what is proved so far, so that a limit may end it anywhere.
pub(crate) struct FirstMoves<'a, 'l> {
    runner: &'a mut Runner,
    limits: &'a SearchLimits<'l>,
    inquiry: Inquiry,
    trials: Vec<Trial>,
    /// For each move that was asked about, the place of its trial.
    places: Vec<usize>,
}

impl<'a, 'l> FirstMoves<'a, 'l> {
    /// `moves` must be legal on the runner's board. The earlier ones get the earlier turns.
    pub fn new(
        runner: &'a mut Runner,
        limits: &'a SearchLimits<'l>,
        inquiry: Inquiry,
        moves: impl IntoIterator<Item = Cell>,
    ) -> Self {
        let board = runner.threads.board();
        let mut trials: Vec<Trial> = Vec::new();
        let mut places = Vec::new();
        for cell in moves {
            let image = trials.iter().position(|trial| are_images(board, trial.cell, cell));
            places.push(image.unwrap_or(trials.len()));
            if image.is_none() {
                trials.push(Trial::new(cell));
            }
        }
        Self { runner, limits, inquiry, trials, places }
    }

    /// One for each move, in the order in which they were given.
    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.places.iter().map(|&at| self.trials[at].verdict)
    }

    /// The moves that win, without their mirror images.
    pub fn distinct_wins(&self) -> impl Iterator<Item = Cell> {
        let wins = self.trials.iter().filter(|trial| trial.verdict.result == Outcome::Win);
        wins.map(|trial| trial.cell)
    }

    /// Searches until every move is decided or a limit strikes.
    pub fn decide(&mut self, pause: Pause<'_>) {
        if self.search(pause).is_err() {
            self.recall(Reach::AllProofs);
        }
    }

    fn search(&mut self, pause: Pause<'_>) -> Result<(), LimitReached> {
        let Inquiry { mode, depth, .. } = self.inquiry;
        for plies in 1..=depth.min(CHEAP_DEPTH) {
            self.deepen(plies)?;
        }
        if mode == Mode::Vcf {
            self.by_fours()?;
        }
        let longest_game = 2 * self.runner.threads.board().free_count() as u32;
        if depth == ANY_LENGTH && longest_game > CHEAP_DEPTH {
            return self.prove(u64::MAX, pause);
        }
        for plies in CHEAP_DEPTH + 1..=depth.min(longest_game) {
            // The exact search may not finish, so the proof searches get as many nodes beside it.
            if plies > SURE_PLIES && mode != Mode::Vcf {
                self.prove(2 * self.limits.nodes(), pause)?;
            }
            self.deepen(plies)?;
        }
        for at in 0..self.trials.len() {
            if self.is_wanted(at) {
                self.trials[at].verdict.result = Outcome::None;
            }
        }
        Ok(())
    }

    fn has_enough_wins(&self) -> bool {
        self.inquiry.wanted_wins.is_some_and(|wanted| self.distinct_wins().count() >= wanted)
    }

    fn is_wanted(&self, at: usize) -> bool {
        self.trials[at].is_open() && !self.has_enough_wins()
    }

    /// `strategy` is for the position after the move.
    fn record(&mut self, at: usize, strategy: Strategy, is_shortest: bool) {
        let Inquiry { mover, mode, depth, .. } = self.inquiry;
        let store = &self.runner.tables.store;
        let plies = 1 + store.length(strategy);
        let is_from_book = store.stub_link(strategy.continuation).is_some();
        let trial = &mut self.trials[at];
        // An empty portfolio takes no more turns.
        trial.portfolio = Some(Portfolio::new(mode, !mover));
        if plies > CHEAP_DEPTH && !is_from_book {
            self.runner.after(mover, trial.cell, |runner| runner.keep(!mover, strategy));
        }
        if plies <= depth {
            let result = if strategy.cell == Cell::PASS { Outcome::Win } else { Outcome::Loss };
            // A side's wins are two plies apart, and the exact search has ruled out the cheap ones.
            let is_shortest = is_shortest || plies <= CHEAP_DEPTH + 2;
            trial.verdict = Verdict { result, plies: Some(plies), is_shortest };
        }
    }

    /// How the move wins within `plies`, if they are odd, or else loses.
    fn exactly(&mut self, cell: Cell, plies: u32) -> Result<Option<Strategy>, LimitReached> {
        let Inquiry { mover, mode, .. } = self.inquiry;
        let winner = if plies % 2 == 1 { mover } else { !mover };
        // A five ends the game, so it must be seen whatever is sought.
        if plies > 1 && !self.inquiry.searches_for(winner) {
            return Ok(None);
        }
        self.runner.search(self.limits, winner, mode, |search| {
            if winner == mover {
                return Ok(search.try_move(cell, plies)?.map(Strategy::against_any_reply));
            }
            search.after(mover, cell, |search| match mode {
                Mode::Vcf => search.any_vcf(plies - 1),
                _ => search.attack(plies - 1),
            })
        })
    }

    fn deepen(&mut self, plies: u32) -> Result<(), LimitReached> {
        for at in 0..self.trials.len() {
            if !self.is_wanted(at) {
                continue;
            }
            match self.exactly(self.trials[at].cell, plies)? {
                Some(strategy) => self.record(at, strategy, true),
                None if plies == self.inquiry.depth => {
                    self.trials[at].verdict.result = Outcome::None;
                }
                None => {}
            }
        }
        Ok(())
    }

    /// With a depth, those that it does not rule out are left for their least plies to be found.
    fn by_fours(&mut self) -> Result<(), LimitReached> {
        const ANY_WIN: u32 = ANY_LENGTH | 1;
        const ANY_LOSS: u32 = ANY_WIN + 1;
        for at in 0..self.trials.len() {
            if !self.is_wanted(at) {
                continue;
            }
            let cell = self.trials[at].cell;
            let found = match self.exactly(cell, ANY_WIN)? {
                None => self.exactly(cell, ANY_LOSS)?,
                won => won,
            };
            match found {
                None => self.trials[at].verdict.result = Outcome::None,
                Some(strategy) if self.inquiry.depth == ANY_LENGTH => {
                    self.record(at, strategy, false);
                }
                Some(_) => {}
            }
        }
        Ok(())
    }

    fn recall(&mut self, reach: Reach) {
        let Inquiry { mover, mode, .. } = self.inquiry;
        if self.runner.tables.book.is_none() {
            return;
        }
        for at in 0..self.trials.len() {
            let cell = self.trials[at].cell;
            // A move that makes five ends the game, and is no position to look up.
            let makes_five = self.runner.threads.board().fives(mover).any(|five| five == cell);
            if makes_five || !self.is_wanted(at) {
                continue;
            }
            let found = self.runner.after(mover, cell, |runner| runner.recall(!mover, mode, reach));
            let Some(entry) = found else { continue };
            let winner = if entry.cell == Cell::PASS { mover } else { !mover };
            if self.inquiry.searches_for(winner) {
                let strategy = self.runner.tables.adopt(entry);
                self.record(at, strategy, false);
                // A limit may have cut the exact search short.
                self.trials[at].verdict.is_shortest = false;
            }
        }
    }

    /// Most moves lose to what the opponent threatens, if anything, so that is found first as a model.
    fn find_threat(&mut self) -> Result<(), LimitReached> {
        let opponent = !self.inquiry.mover;
        let until = self.limits.nodes() + THREAT_NODES;
        let mut portfolio = Portfolio::new(Mode::Vct, opponent);
        portfolio.add_favourite(self.runner.threads.board(), opponent, Goal::Prove);
        while portfolio.is_open() && self.limits.nodes() < until {
            if let Some(Finding::Won(_, threat)) = portfolio.advance(self.runner, self.limits)? {
                self.runner.tables.model = Some(threat);
                break;
            }
        }
        Ok(())
    }

    /// Lets the proof searches of the moves take turns, until the question has had `nodes`.
    fn prove(&mut self, nodes: u64, pause: Pause<'_>) -> Result<(), LimitReached> {
        if self.trials.iter().all(|trial| trial.nodes == 0) {
            self.recall(Reach::LargeProofs);
            let open = self.trials.iter().filter(|trial| trial.is_open()).count();
            if self.inquiry.gains_by_losses() && open >= MOVES_FOR_THREAT {
                self.find_threat()?;
            }
        }
        let mut report_due = 0;
        while self.limits.nodes() < nodes
            && !self.has_enough_wins()
            && let Some(at) = self.furthest_behind()
        {
            let decided = self.verdicts().filter(|verdict| verdict.result != Outcome::Unknown);
            let decided = decided.count();
            pause(&mut self.runner.tables, decided);
            if self.limits.nodes() >= report_due {
                report_due = self.limits.nodes() + NODES_BETWEEN_REPORTS;
                self.report();
            }
            self.advance(at)?;
        }
        Ok(())
    }

    fn report(&self) {
        let all_nodes = self.trials.iter().map(|trial| trial.nodes).sum::<u64>().max(1);
        let mut trials = Vec::from_iter(&self.trials);
        trials.sort_by_key(|trial| Reverse(trial.nodes));
        let mut first_moves = Vec::new();
        let mut lines = Vec::new();
        for &Trial { cell, verdict: Verdict { result, .. }, nodes, ref portfolio, .. } in trials {
            first_moves.extend(cell.point().map(|point| FirstMove { point, result, nodes }));
            let part = nodes as f32 / all_nodes as f32;
            let own = portfolio.iter().flat_map(|portfolio| &portfolio.open_lines);
            lines.extend(own.map(|open| OpenLine { share: open.share * part, ..open.clone() }));
        }
        self.limits.reporter.announce(|progress| {
            progress.first_moves = first_moves;
            progress.open_lines = survey::heaviest(lines);
        });
    }

    fn furthest_behind(&self) -> Option<usize> {
        let waiting = || self.trials.iter().enumerate().filter(|(_, trial)| trial.takes_turns());
        // The moves that do not lose seem the dearest, and they are the ones that a defender wants.
        if self.inquiry.sought == Sought::Losses {
            return waiting().min_by_key(|(_, trial)| trial.nodes).map(|(at, _)| at);
        }
        let costs = waiting().map(|(_, trial)| trial.cost);
        let cheapest = costs.filter(|&cost| cost > 0.0).fold(f32::INFINITY, f32::min);
        let weighted = waiting().map(|(at, trial)| (at, trial.weighted_nodes(cheapest)));
        weighted.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(at, _)| at)
    }

    /// Gives one move a slice.
    fn advance(&mut self, at: usize) -> Result<(), LimitReached> {
        let inquiry = self.inquiry;
        let mover = inquiry.mover;
        let limits = self.limits;
        let nodes_before = limits.nodes();
        let loss_cost = if self.inquiry.gains_by_losses() { LOSS_COST } else { f32::INFINITY };
        let trial = &mut self.trials[at];
        let (finding, portfolio) = self.runner.after(mover, trial.cell, |runner| {
            let board = runner.threads.board();
            let portfolio = trial.portfolio.get_or_insert_with(|| portfolio(board, inquiry));
            (portfolio.advance(runner, limits), portfolio)
        });
        let finding = finding?;
        trial.nodes += 1 + limits.nodes() - nodes_before;
        let to_win = portfolio.outlook(mover);
        let to_lose = portfolio.outlook(!mover) + loss_cost;
        trial.cost = to_win.min(to_lose).min(f32::MAX);

        let may_yet_win = |side| inquiry.seeks_win_of(side) && portfolio.is_open_for(side);
        match finding {
            Some(Finding::Won(_, strategy)) => self.record(at, strategy, false),
            Some(Finding::Failed(_)) if !may_yet_win(mover) && !may_yet_win(!mover) => {
                trial.verdict.result = Outcome::None;
            }
            _ => {}
        }
        Ok(())
    }
}

fn are_images(board: &Board, one: Cell, other: Cell) -> bool {
    board.symmetries().any(|symmetry| symmetry.apply(one, board.size()) == other)
}

/// The searches of the position on `board`, in which the move has been played.
fn portfolio(board: &mut Board, inquiry: Inquiry) -> Portfolio {
    let mover = inquiry.mover;
    let mut portfolio = Portfolio::new(inquiry.mode, !mover);
    if inquiry.seeks_win_of(mover) {
        portfolio.add_favourite(board, mover, Goal::Prove);
    } else {
        portfolio.add_outsider(board, mover);
    }
    if inquiry.searches_for(!mover) {
        // These searches follow the opponent's threat.
        portfolio.add_favourite(board, !mover, Goal::ProveAgain);
    }
    portfolio
}
