//! Which moves hold against the opponent's threat?

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicUsize, Ordering},
};

use goren_rules::{Move, Point, Position};
use serde::{Deserialize, Serialize};

use super::{Analyst, SolverPool, after, budget::Budget};
use crate::{
    answer::{Answer, Outcome},
    driver::root::Root,
    options::{Mode, Options, Start},
    solver::Solver,
};

/// Moves are tried in rounds, each with four times the nodes of the last, so that one hard move
/// cannot starve the rest.
const FIRST_ROUND_NODES: u64 = 1_000;

/// Every legal point, sorted by whether it holds. Each list is by column and then row.
/// As JSON it has the keys that the program's `defend` prints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

    fn sorted(threat: Answer, trials: &[(Point, Class)], nodes: u64, ms: f64) -> Self {
        let list = |wanted: &dyn Fn(Class) -> bool| {
            let mut points: Vec<_> = trials.iter().filter(|t| wanted(t.1)).map(|t| t.0).collect();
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
    /// `shortest`, `all` and `proof` apply to the threat alone.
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
    let mut trials: Vec<_> = position.legal_points().map(|point| (point, Class::Unknown)).collect();
    let (done, total, watch) = (AtomicUsize::new(0), trials.len(), Mutex::new(watch));
    let tick = || {
        let mut watch = watch.lock().unwrap_or_else(PoisonError::into_inner);
        let done = done.load(Ordering::Relaxed);
        watch(&DefenceProgress { done, total, nodes: budget.nodes(), ms: budget.ms() });
    };

    let mut half = options.clone();
    (half.time, half.nodes) = (half.time.map(|t| t / 2), half.nodes.map(|n| n.div_ceil(2)));
    let threat = match pass_draws {
        true => Answer::bare(Outcome::Over),
        false => {
            budget.solve(pool.first(), Root::after_pass(&after(position, Move::Pass)), half, &tick)
        }
    };
    // If time runs short, the moves most likely to hold have had their turn.
    trials.sort_by_cached_key(|&(point, _)| distance(point, &threat.line));

    for nodes in std::iter::successors(Some(FIRST_ROUND_NODES), |nodes| nodes.checked_mul(4)) {
        if budget.is_spent() || !trials.iter().any(|trial| trial.1.is_open()) {
            break;
        }
        let mut options = options.clone();
        (options.shortest, options.all) = (false, false);
        options.proof = false;
        options.nodes = Some(nodes);
        let round = Round { position, options, budget: &budget, tick: &tick };
        pool.share(
            trials.iter_mut().filter(|trial| trial.1.is_open()),
            |solver, (point, class)| {
                if *class == Class::Unknown {
                    *class = round.try_move(solver, *point);
                    done.fetch_add(usize::from(*class != Class::Unknown), Ordering::Relaxed);
                    tick();
                }
                if *class == Class::Four {
                    *class = round.follow_four(solver, *point);
                }
            },
        );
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
    budget: &'a Budget<'a>,
    tick: &'a (dyn Fn() + Sync),
}

impl Round<'_> {
    fn solve(&self, solver: &mut Solver, root: Root<'_>, mode: Mode) -> Outcome {
        let options = Options { mode, ..self.options.clone() };
        self.budget.solve(solver, Root { is_unseen: true, ..root }, options, self.tick).result
    }

    fn try_move(&self, solver: &mut Solver, point: Point) -> Class {
        if self.position.wins(point, self.position.to_move()) {
            return Class::Winning;
        }
        let played = after(self.position, point);
        match self.solve(solver, Root::of(&played), self.options.mode) {
            Outcome::Unknown => Class::Unknown,
            Outcome::Win => Class::Losing,
            Outcome::Loss => Class::Winning,
            // At depth 0 the opponent's own five has not been ruled out.
            Outcome::None if self.options.depth == Some(0) => Class::Holding,
            Outcome::None if makes_four(self.position, &played) => Class::Four,
            Outcome::None | Outcome::Over => Class::Holding,
        }
    }

    /// Tells the four that wins, and the one that only gains a move, from the one that defends.
    fn follow_four(&self, solver: &mut Solver, point: Point) -> Class {
        let played = after(self.position, point);
        // Under caro a four can have two blocks, and under renju none.
        let blocks = played.legal_points().map(|reply| after(&played, reply));
        let own_mode = if self.options.mode == Mode::Vcf { Mode::Vcf } else { Mode::Vct };
        let mut class = Class::Winning;
        for blocked in
            blocks.filter(|blocked| blocked.winning_points(blocked.to_move()).next().is_none())
        {
            match self.solve(solver, Root::of(&blocked), own_mode) {
                Outcome::Win => continue,
                Outcome::Unknown => return Class::Four,
                _ => {}
            }
            class = match self.solve(
                solver,
                Root::after_pass(&after(&blocked, Move::Pass)),
                self.options.mode,
            ) {
                Outcome::Win => return Class::Delaying,
                Outcome::Unknown => return Class::Four,
                _ => Class::Holding,
            };
        }
        class
    }
}

/// Whether the move between the two positions threatens a five that was not there before it.
fn makes_four(before: &Position, played: &Position) -> bool {
    played.winning_points(before.to_move()).any(|five| !before.wins(five, before.to_move()))
}
