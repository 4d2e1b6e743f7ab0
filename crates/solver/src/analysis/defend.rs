//! Which moves hold against the opponent's threat?

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicUsize, Ordering},
};

use goren_rules::{Move, Point, Position};
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::{Analyst, SolverPool, after, budget::Budget};
use crate::{
    answer::{Answer, Outcome},
    driver::{
        first_moves::{FirstMoves, Inquiry, Sought},
        root::Root,
    },
    options::{Mode, Options, Start},
    search::{dead_ends::ANY_LENGTH, limits::SearchLimits, reporter::Reporter},
    solver::Solver,
};

/// The nodes for each move in the first round, and how many times more each further round has.
/// Between rounds the fours are followed up, and the open moves are dealt to the threads anew.
const FIRST_ROUND_NODES: u64 = 4_000;
const ROUND_GROWTH: u64 = 4;

/// Every legal point, sorted by whether it holds. Each list is by column and then row.
/// As JSON it has the keys that the program's `defend` prints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Defence {
    /// The answer for the opponent after a pass; [`Outcome::Over`] if that pass ends the game.
    pub threat: Answer,
    /// The moves that win at once, or after which the opponent is proved to have no win within
    /// the mode and depth.
    pub defences: Vec<Point>,
    /// The moves after which the opponent is proved to win.
    pub losing: Vec<Point>,
    /// The moves that a limit left undecided.
    pub unknown: Vec<Point>,
    /// The `defences` that were found to win.
    pub winning: Vec<Point>,
    /// The `defences` that are fours and only put the threat off: it stands again after the block.
    pub delaying: Vec<Point>,
    /// Whether the last move was a pass, so that a pass holds against everything, by drawing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pass_draws: bool,
    /// The number of positions searched, in all.
    pub nodes: u64,
    /// Wall time in milliseconds, in all.
    pub ms: f64,
}

impl Defence {
    /// The answer for a game that is already decided.
    pub fn over() -> Self {
        Self::sorted(Answer::bare(Outcome::Over), &[], 0, 0.0)
    }

    fn sorted(threat: Answer, trials: &[Trial], nodes: u64, ms: f64) -> Self {
        let list = |wanted: &dyn Fn(Class) -> bool| {
            let kept = trials.iter().filter(|trial| wanted(trial.class));
            let mut points: Vec<_> = kept.map(|trial| trial.point).collect();
            points.sort_unstable();
            points
        };
        Self {
            threat,
            defences: list(&|class| !matches!(class, Class::Unknown | Class::Losing)),
            losing: list(&|class| class == Class::Losing),
            unknown: list(&|class| class == Class::Unknown),
            winning: list(&|class| class == Class::Winning),
            delaying: list(&|class| class == Class::Delaying),
            pass_draws: false,
            nodes,
            ms,
        }
    }
}

/// How a running [`Analyst::defend`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct DefenceProgress {
    /// The number of moves that are proved to hold or to lose.
    pub done: usize,
    /// The number of legal points.
    pub total: usize,
    /// The number of positions in the searches that have ended.
    pub nodes: u64,
    /// Wall time so far, in milliseconds.
    pub ms: f64,
}

struct Trial {
    point: Point,
    is_four: bool,
    class: Class,
}

impl Trial {
    fn new(position: &Position, point: Point) -> Self {
        if position.wins(point, position.to_move()) {
            return Self { point, is_four: false, class: Class::Winning };
        }
        Self { point, is_four: makes_four(position, point), class: Class::Unknown }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Class {
    Unknown,
    Losing,
    Holding,
    /// A four that holds; what follows the block is not known yet.
    Four,
    Delaying,
    Winning,
}

impl Class {
    fn is_open(self) -> bool {
        matches!(self, Self::Unknown | Self::Four)
    }
}

impl Analyst {
    /// Tries every legal point against the opponent's wins of `options.mode` and `options.depth`.
    ///
    /// The time and node limits hold for the whole question, and the threat may take half.
    /// `shortest`, `all`, `proof` and `hints` apply to the threat alone.
    ///
    /// ```
    /// use goren_rules::{Position, Rule, Size};
    /// use goren_solver::{Analyst, Mode, Options};
    ///
    /// let mut position = Position::new(Rule::Freestyle, Size::default());
    /// for text in ["g8", "a1", "h8", "o15", "i8"] {
    ///     position.play(text.parse()?)?;
    /// }
    /// let mut options = Options::default();
    /// options.mode = Mode::Vcf;
    /// let defence = Analyst::new().defend(&position, &options);
    /// assert_eq!(defence.defences, ["f8".parse()?, "j8".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn defend(&self, start: &impl Start, options: &Options) -> Defence {
        self.defend_watched(start, options, &mut |_| {})
    }

    /// As [`defend`](Self::defend), calling `watch` as moves are decided and during long searches.
    pub fn defend_watched(
        &self,
        start: &impl Start,
        options: &Options,
        watch: &mut (dyn FnMut(&DefenceProgress) + Send),
    ) -> Defence {
        defend(&mut self.pool(), Root::of(start), options, watch)
    }
}

pub(super) fn defend(
    pool: &mut SolverPool,
    root: Root<'_>,
    options: &Options,
    watch: &mut (dyn FnMut(&DefenceProgress) + Send),
) -> Defence {
    let Root { position, pass_draws, is_over, .. } = root;
    if is_over || position.standing_row().is_some() || position.is_full() {
        return Defence::over();
    }
    let budget = Budget::new(options);
    let mut trials: Vec<_> =
        position.legal_points().map(|point| Trial::new(position, point)).collect();
    let total = trials.len();
    let done = AtomicUsize::new(trials.iter().filter(|trial| !trial.class.is_open()).count());
    let watch = Mutex::new(watch);
    let tick = || {
        let mut watch = watch.lock().unwrap_or_else(PoisonError::into_inner);
        let done = done.load(Ordering::Relaxed);
        watch(&DefenceProgress { done, total, nodes: budget.nodes(), ms: budget.ms() });
    };

    let mut half = options.clone();
    half.time = options.time.map(|time| time / 2);
    half.nodes = options.nodes.map(|nodes| nodes.div_ceil(2));
    let threat = match pass_draws {
        true => Answer::bare(Outcome::Over),
        false => {
            budget.solve(pool.first(), Root::after_pass(&after(position, Move::Pass)), half, &tick)
        }
    };
    // If time runs short, the moves most likely to hold have had their turn.
    trials.sort_by_cached_key(|trial| distance(trial.point, &threat.line));

    let mut round = Round {
        position,
        options: Options {
            mode: options.mode,
            depth: options.depth,
            book: options.book.clone(),
            ..options.limits()
        },
        nodes_a_move: FIRST_ROUND_NODES,
        budget: &budget,
        done: &done,
        tick: &tick,
    };
    while !budget.is_spent() && trials.iter().any(|trial| trial.class.is_open()) {
        let open = trials.iter_mut().filter(|trial| trial.class.is_open());
        // The fours go first, so that the other moves cannot use up what they need.
        let (fours, others) = open.partition(|trial| trial.is_four);
        round.play(pool, fours);
        round.play(pool, others);
        round.nodes_a_move = round.nodes_a_move.saturating_mul(ROUND_GROWTH);
    }
    Defence { pass_draws, ..Defence::sorted(threat, &trials, budget.nodes(), budget.ms()) }
}

/// The number of steps from `point` to the nearest stone of `line`.
pub(super) fn distance(point: Point, line: &[Move]) -> Option<u8> {
    let steps =
        |to: Point| to.column().abs_diff(point.column()).max(to.row().abs_diff(point.row()));
    line.iter().filter_map(|next| next.point()).map(steps).min()
}

struct Round<'a> {
    position: &'a Position,
    options: Options,
    nodes_a_move: u64,
    budget: &'a Budget<'a>,
    /// The number of moves that are proved to hold or to lose.
    done: &'a AtomicUsize,
    tick: &'a (dyn Fn() + Sync),
}

impl Round<'_> {
    /// Deals `trials` to the threads.
    fn play(&self, pool: &mut SolverPool, trials: Vec<&mut Trial>) {
        let count = pool.size().min(trials.len());
        let mut hands: Vec<Vec<&mut Trial>> = (0..count).map(|_| Vec::new()).collect();
        for (at, trial) in trials.into_iter().enumerate() {
            hands[at % count].push(trial);
        }
        pool.share(hands.into_iter(), |solver, mut hand| {
            self.decide(solver, &mut hand, count);
            for trial in hand.into_iter().filter(|trial| trial.class == Class::Four) {
                trial.class = self.follow_four(solver, trial.point);
            }
        });
    }

    /// Finds which moves of one of so many `hands` lose.
    fn decide(&self, solver: &mut Solver, hand: &mut [&mut Trial], hands: usize) {
        let mut unknown: Vec<_> =
            hand.iter_mut().filter(|trial| trial.class == Class::Unknown).collect();
        let nodes = Some(self.nodes_a_move.saturating_mul(unknown.len() as u64));
        let options = self.budget.limit(Options { nodes, ..self.options.clone() }, hands);
        if unknown.is_empty() || self.budget.is_spent() {
            return;
        }
        solver.prepare(self.position, &options, false);
        let mover = self.position.to_move();
        let inquiry = Inquiry {
            mover,
            mode: options.mode,
            // That of the options counts from after the move.
            depth: options.depth.map_or(ANY_LENGTH, |depth| depth.min(ANY_LENGTH - 1) + 1),
            sought: Sought::Losses,
            wanted_wins: None,
        };
        let tick = &mut |_: &_| (self.tick)();
        let limits = SearchLimits::new(&options, Instant::now(), Reporter::new(mover, tick));
        let cells = unknown.iter().map(|trial| trial.point.into());
        let mut moves = FirstMoves::new(&mut solver.runner, &limits, inquiry, cells);

        let mut reported = 0;
        let mut report = |decided: usize| {
            if decided > reported {
                self.done.fetch_add(decided - reported, Ordering::Relaxed);
                reported = decided;
                (self.tick)();
            }
        };
        moves.decide(&mut |_, decided| report(decided));
        self.budget.spend(limits.nodes());
        for (trial, verdict) in unknown.iter_mut().zip(moves.verdicts()) {
            trial.class = match verdict.result {
                Outcome::Unknown => Class::Unknown,
                Outcome::Win => Class::Winning,
                Outcome::Loss => Class::Losing,
                // At depth 0 the opponent's own five has not been ruled out.
                _ if trial.is_four && options.depth != Some(0) => Class::Four,
                _ => Class::Holding,
            };
        }
        report(unknown.iter().filter(|trial| trial.class != Class::Unknown).count());
    }

    fn solve(&self, solver: &mut Solver, root: Root<'_>, mode: Mode) -> Outcome {
        let options = Options { mode, nodes: Some(self.nodes_a_move), ..self.options.clone() };
        self.budget.solve(solver, Root { is_unseen: true, ..root }, options, self.tick).result
    }

    /// Tells the four that wins, and the one that only gains a move, from the one that defends.
    fn follow_four(&self, solver: &mut Solver, point: Point) -> Class {
        let played = after(self.position, point);
        // Under caro a four can have two blocks, and under renju none.
        let blocks = played.legal_points().map(|reply| after(&played, reply));
        let own_mode = if self.options.mode == Mode::Vcf { Mode::Vcf } else { Mode::Vct };
        let mut class = Class::Winning;
        let stops_five =
            |blocked: &Position| blocked.winning_points(blocked.to_move()).next().is_none();
        for blocked in blocks.filter(stops_five) {
            match self.solve(solver, Root::of(&blocked), own_mode) {
                Outcome::Win => continue,
                Outcome::Unknown => return Class::Four,
                _ => {}
            }
            let passed = after(&blocked, Move::Pass);
            class = match self.solve(solver, Root::after_pass(&passed), self.options.mode) {
                Outcome::Win => return Class::Delaying,
                Outcome::Unknown => return Class::Four,
                _ => Class::Holding,
            };
        }
        class
    }
}

/// Whether a move on `point` threatens a five that was not there before it.
fn makes_four(position: &Position, point: Point) -> bool {
    let mover = position.to_move();
    after(position, point).winning_points(mover).any(|five| !position.wins(five, mover))
}
