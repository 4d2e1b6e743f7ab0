//! Practice: a puzzle's solution, and for each move a verdict and an answer.

use std::time::Duration;

use goren_records::Record;
use goren_rules::{Move, Point};
use goren_solver::{AttemptError, Engine, Fault, Mode, Outcome, PointKind, PuzzleKind};
use schemars::JsonSchema;
use serde::Serialize;

use super::{key_agrees, puzzle_kind};
use crate::{Problem, Resources};

/// The time to see whether a move that misses the task wins or loses in some other way.
const GLANCE: Duration = Duration::from_millis(700);

/// The time to choose an answer to a move of which nothing is proved.
const GUESS: Duration = Duration::from_millis(300);

/// What a move is worth, whatever the task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    /// Proved: it wins against every defence.
    Wins,
    /// Proved: the defender now wins.
    Loses,
    /// Proved: after the defence the attacker has no win by threats. No other win was found.
    Fails,
    Unknown,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Attempt {
    /// Whether the last move meets the task, unless that is open. Without a task, any win does.
    meets: Option<bool>,
    /// Why it does not.
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<Fault>,
    verdict: Verdict,
    /// It begins with the defence. It is empty for a point that is not played.
    line: Vec<Move>,
}

/// What a learner is to find.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Solution {
    /// Whether the task can be met, unless that is open.
    sound: Option<bool>,
    /// A line of play, or all the points that are asked for. It is empty if it is not known.
    moves: Vec<Move>,
    /// Whether `moves` are only the book's word.
    unchecked: bool,
    /// Whether the book's answer is the same, if it has one and that is known.
    key_agrees: Option<bool>,
    /// For the kind `stones`, how many are allowed.
    stones: Option<u32>,
    ms: f64,
}

impl Problem {
    /// The solution of the task in `record`, or else any win.
    pub(crate) fn solution(self, record: &Record, resources: Resources) -> Solution {
        let mut solver = resources.solver();
        let Some(kind) = record.info.task.and_then(puzzle_kind) else {
            let answer = solver.solve(&self.game, &self.options);
            let wins = answer.result == Outcome::Win;
            return Solution {
                sound: (answer.result != Outcome::Unknown).then_some(wins),
                moves: if wins { answer.line } else { Vec::new() },
                unchecked: false,
                key_agrees: None,
                stones: None,
                ms: answer.ms,
            };
        };
        let check = solver.solve_puzzle(&self.game, kind, &self.options);
        let answer = &record.info.answer;
        let key_agrees = key_agrees(&self, &check, answer, &mut solver);
        // Some of the points are no solution.
        let is_open = kind.asks_for_points() && check.unique.is_none();
        Solution {
            sound: check.sound,
            unchecked: is_open && !answer.is_empty(),
            moves: if is_open {
                answer.iter().map(|&it| it.into()).collect()
            } else {
                check.solution
            },
            key_agrees,
            stones: check.stones,
            ms: check.ms,
        }
    }

    /// Judges the last of the moves `tried` by the task in `record`. They are a line of play, or one point.
    pub(crate) fn judge_tried(
        mut self,
        record: &Record,
        tried: &[Move],
        resources: Resources,
    ) -> Result<Attempt, AttemptError> {
        let kind = record.info.task.and_then(puzzle_kind);
        let Some(kind) = kind else {
            self.play_tried(tried)?;
            return Ok(self.judge_last_move(resources));
        };
        let by_task = self
            .clone()
            .attempt_puzzle(record, Some(kind), tried, &mut resources.solver())?
            .attempt;
        let meets = by_task.meets.map(|_| by_task.wrong.is_empty());
        let (fault, line) = (by_task.fault, Vec::from_iter(by_task.reply));
        let is_win = !kind.asks_for_points() && meets == Some(true);
        let is_answered = is_win && (by_task.complete || !line.is_empty());
        if is_answered || (kind.asks_for_points() && (meets != Some(false) || !is_played(kind))) {
            let verdict = if is_win { Verdict::Wins } else { Verdict::Unknown };
            return Ok(Attempt { meets, fault, verdict, line });
        }
        self.play_tried(tried)?;
        self.options.time = Some(self.options.time.map_or(GLANCE, |time| time.min(GLANCE)));
        if meets.is_none() {
            let worth = self.judge_last_move(resources);
            let is_refuted = worth.verdict == Verdict::Loses
                || (worth.verdict == Verdict::Fails && !matches!(kind, PuzzleKind::Stones(_)));
            let fault = is_refuted.then_some(Fault::Refuted);
            return Ok(Attempt { meets: is_refuted.then_some(false), fault, ..worth });
        }
        let (verdict, main_line) = self.outcome_of_last_move(resources);
        // The task's own reply shows the fault best, unless there is one that wins.
        let line = match (verdict, line.is_empty()) {
            (Verdict::Loses, _) | (Verdict::Wins, true) => main_line,
            (_, true) => self.guess(resources),
            (_, false) => line,
        };
        Ok(Attempt { meets, fault, verdict, line })
    }

    fn play_tried(&mut self, tried: &[Move]) -> Result<(), AttemptError> {
        for (number, &next) in (1..).zip(tried) {
            self.game.try_play(next).map_err(|refusal| AttemptError::Illegal(number, refusal))?;
        }
        Ok(())
    }

    /// Judges the last move of the game. Any win counts.
    pub(crate) fn judge_last_move(mut self, resources: Resources) -> Attempt {
        let judged = |verdict, line| {
            let meets = (verdict != Verdict::Unknown).then_some(verdict == Verdict::Wins);
            Attempt { meets, fault: None, verdict, line }
        };
        let (verdict, line) = self.outcome_of_last_move(resources);
        if verdict != Verdict::Unknown || self.game.is_over() {
            return judged(verdict, line);
        }
        self.options.mode = Mode::Vct;
        match self.nearest_defence(resources) {
            Some(defence) => judged(Verdict::Fails, vec![defence.into()]),
            None => judged(Verdict::Unknown, self.guess(resources)),
        }
    }

    /// Whether it is proved to win or to lose, and how.
    fn outcome_of_last_move(&mut self, resources: Resources) -> (Verdict, Vec<Move>) {
        self.options.mode = Mode::Full;
        let answer = resources.solver().solve(&self.game, &self.options);
        match answer.result {
            Outcome::Loss => (Verdict::Wins, answer.line),
            Outcome::Win => (Verdict::Loses, answer.line),
            _ => (Verdict::Unknown, Vec::new()),
        }
    }

    /// The engine's move, as a line.
    fn guess(mut self, resources: Resources) -> Vec<Move> {
        self.options.time = self.options.time.map(|time| time.min(GUESS));
        let chosen =
            Engine::new(resources.solver()).choose(self.game.position(), &[], &self.options);
        Vec::from_iter(chosen.map(|chosen| chosen.point.into()))
    }

    /// A player would block where the threat runs, or else close to the attack.
    fn nearest_defence(&self, resources: Resources) -> Option<Point> {
        let found = resources.analyst().defend(&self.game, &self.options);
        let attack = found.threat.line.iter().chain(self.game.moves().last());
        let near = attack.filter_map(|next| next.point());
        let distance = |point: &Point| {
            let steps = |to: Point| {
                to.column().abs_diff(point.column()).max(to.row().abs_diff(point.row()))
            };
            near.clone().map(steps).min()
        };
        let holding =
            found.defences.iter().copied().filter(|point| !found.delaying.contains(point));
        holding.min_by_key(distance)
    }
}

/// Whether there is something to see in playing on from a wrong point of this `kind`.
fn is_played(kind: PuzzleKind) -> bool {
    use PointKind::{CounterFourDefence, DoubleKillDefence, FourThree, TrapDefence, VcfDefence};
    matches!(
        kind,
        PuzzleKind::DoubleKill
            | PuzzleKind::Find(
                TrapDefence | VcfDefence | CounterFourDefence | DoubleKillDefence | FourThree
            )
    )
}
