//! Do these moves meet a puzzle's task?

use goren_rules::{Game, Move, Position, Refusal};
use serde::Serialize;

use super::{
    Checker, MOST_STONES, Purpose, PuzzleCheck, PuzzleKind, THREE_MOVES, after_line, check,
    fault::{Fault, Miss},
};
use crate::{
    answer::{Answer, Makes, Outcome},
    board::{Cell, after},
    driver::{
        query::Query,
        root::Root,
        runner::{LimitReached, Runner},
    },
    options::{Mode, Options},
    search::{
        Count, Search,
        limits::{SearchLimits, Stop},
    },
    strategy::line::main_line,
};

/// What is proved of an answer to a puzzle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PuzzleAttempt {
    /// The task that it was held to.
    pub kind: PuzzleKind,
    /// Whether the moves meet it, unless a limit left that open. Each of the attacker's must keep a
    /// win that the task allows, against every defence. A task that asks for points needs them all.
    pub meets: Option<bool>,
    /// Whether they meet it and leave nothing to play.
    pub complete: bool,
    /// The first of the attacker's moves that fails, or each point that is not one of those asked for.
    pub wrong: Vec<Move>,
    /// The points that are asked for, and were not given.
    pub missed: Vec<Move>,
    /// Why the first of `wrong` fails.
    pub fault: Option<Fault>,
    /// The defender's answer to the first of `wrong`, or else to the last move, if one is known.
    pub reply: Option<Move>,
    /// The number of positions searched.
    pub nodes: u64,
    /// Wall time in milliseconds.
    pub ms: f64,
}

/// Why moves are no answer to a puzzle at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AttemptError {
    /// There are none.
    #[error("there are no moves; give at least the first")]
    Empty,
    /// The one with this number, from 1, cannot be played.
    #[error("move {0} cannot be played: {1}")]
    Illegal(usize, Refusal),
}

impl PuzzleAttempt {
    fn open(kind: PuzzleKind) -> Self {
        Self {
            kind,
            meets: None,
            complete: false,
            wrong: Vec::new(),
            missed: Vec::new(),
            fault: None,
            reply: None,
            nodes: 0,
            ms: 0.0,
        }
    }

    /// Holds the points that were `given` to those of a book's `answer`.
    pub fn hold_to_answer(&mut self, given: &[Move], answer: &[Move]) {
        self.compare(given, answer);
        self.fault = self.wrong.first().map(|_| Fault::NotInAnswer);
    }

    fn compare(&mut self, given: &[Move], solution: &[Move]) {
        self.wrong = those_not_in(solution, given);
        self.missed = those_not_in(given, solution);
        self.complete = self.wrong.is_empty() && self.missed.is_empty();
        self.meets = Some(self.complete);
    }

    fn note(&mut self, miss: Miss) {
        self.fault = Some(miss.fault);
        self.reply = miss.reply;
    }
}

/// Whether `moves` end with the attacker's win. Points are each a first move.
pub(crate) fn referee(
    game: &Game,
    kind: Option<PuzzleKind>,
    moves: &[Move],
) -> Result<bool, AttemptError> {
    if moves.is_empty() {
        return Err(AttemptError::Empty);
    }
    let mut played = game.clone();
    for (number, &next) in (1..).zip(moves) {
        let is_free = next.point().is_some_and(|point| game.position().is_free(point));
        if is_free && !game.is_over() && kind.is_some_and(PuzzleKind::may_ask_for_fouls) {
            continue;
        }
        played.try_play(next).map_err(|refusal| AttemptError::Illegal(number, refusal))?;
        if kind.is_some_and(PuzzleKind::asks_for_points) {
            played.undo();
        }
    }
    let winner = played.verdict().and_then(|verdict| verdict.winner);
    Ok(winner == Some(game.position().to_move()))
}

/// `runner` has `position` on its board. The [`referee`] has passed `moves`, and said whether they end `in_five`.
pub(crate) fn judge(
    runner: &mut Runner,
    limits: &SearchLimits<'_>,
    position: &Position,
    kind: Option<PuzzleKind>,
    moves: &[Move],
    in_five: bool,
) -> PuzzleAttempt {
    let purpose = Purpose::Solution;
    let found = match kind {
        Some(kind) if !kind.asks_for_points() && kind != PuzzleKind::Stones(None) => {
            PuzzleCheck::open(kind)
        }
        _ => check(runner, limits, position, kind, purpose),
    };
    let mut attempt = PuzzleAttempt::open(found.kind);
    // Without a kind, one that a limit has left open need not be the puzzle's.
    let is_task_known = kind.is_some() || found.sound.is_some();
    let mut checker = Checker { runner, limits, position, purpose, found };
    // What is proved before a limit strikes is in `attempt`.
    if attempt.kind.asks_for_points() {
        _ = checker.judge_points(moves, &mut attempt);
    } else if is_task_known {
        _ = checker.judge_line(moves, in_five, &mut attempt);
    }
    PuzzleAttempt { nodes: limits.nodes(), ..attempt }
}

fn those_not_in(known: &[Move], moves: &[Move]) -> Vec<Move> {
    moves.iter().copied().filter(|next| !known.contains(next)).collect()
}

/// What comes of one of the attacker's moves.
enum Turn {
    /// It keeps a win with this much left to spend. A win by threats has no such limit.
    Keeps(Option<Count>),
    Misses(Miss),
}

/// The defender's best reply to a threat.
enum Defence {
    /// It leaves no win by threats.
    Holds(Cell),
    /// None holds, and this one lasts longest.
    Loses(Cell),
}

impl Checker<'_, '_> {
    fn judge_points(
        &mut self,
        points: &[Move],
        attempt: &mut PuzzleAttempt,
    ) -> Result<(), LimitReached> {
        if self.found.unique.is_none() {
            return Err(LimitReached);
        }
        attempt.compare(points, &self.found.solution);
        if let Some(point) = attempt.wrong.first().and_then(|wrong| wrong.point())
            && let Some(miss) = self.explain(point)?
        {
            attempt.note(miss);
        }
        Ok(())
    }

    fn judge_line(
        &mut self,
        moves: &[Move],
        in_five: bool,
        attempt: &mut PuzzleAttempt,
    ) -> Result<(), LimitReached> {
        let mut count = match (self.found.kind, self.found.stones) {
            (PuzzleKind::Vcf, _) => Some(Count::FOURS),
            (PuzzleKind::ThreeMove, _) => Some(Count::threats(THREE_MOVES)),
            (PuzzleKind::Vct, _) => None,
            (_, Some(stones)) => Some(Count::Stones(stones.min(MOST_STONES))),
            // There is no win at all, so no number of stones is enough.
            _ if self.found.sound == Some(false) => {
                attempt.meets = Some(false);
                attempt.wrong.push(moves[0]);
                attempt.note(Fault::Refuted.into());
                return Ok(());
            }
            _ => return Err(LimitReached),
        };
        // The five needs no search: the move before it has left enough for it.
        let line = &moves[..moves.len() - usize::from(in_five)];
        for at in (0..line.len()).step_by(2) {
            match self.judge_turn(&line[..=at], count)? {
                Turn::Keeps(left) => count = left,
                Turn::Misses(miss) => {
                    attempt.meets = Some(false);
                    attempt.wrong.push(line[at]);
                    attempt.note(miss);
                    return Ok(());
                }
            }
        }
        attempt.meets = Some(true);
        attempt.complete = in_five;
        if line.len() % 2 == 1 {
            attempt.reply = self.stubborn_reply(line, count)?;
        }
        Ok(())
    }

    /// Judges the last move of `line`, which is the attacker's.
    fn judge_turn(&mut self, line: &[Move], count: Option<Count>) -> Result<Turn, LimitReached> {
        let Some(point) = line.last().and_then(|last| last.point()) else {
            return Ok(Turn::Misses(Fault::NoThreat.into()));
        };
        let (cell, before) = (Cell::from(point), &line[..line.len() - 1]);
        let makes = self.search_after(before, |search| search.makes(cell))?;
        match (self.found.kind, makes) {
            (PuzzleKind::Stones(_), _) | (_, Makes::Four) => {}
            (PuzzleKind::Vcf, _) => return Ok(Turn::Misses(Fault::NoFour.into())),
            (_, Makes::Quiet) => return Ok(Turn::Misses(Fault::NoThreat.into())),
            _ => {}
        }
        let Some(count) = count else {
            return Ok(match self.best_defence_to_threats(line)? {
                Defence::Holds(reply) => Turn::Misses(Miss::shown_by(Fault::Refuted, Some(reply))),
                Defence::Loses(_) => Turn::Keeps(None),
            });
        };
        self.search_after(before, |search| {
            let Some(left) = search.count_after(count, cell) else {
                return Ok(Turn::Misses(Fault::TooLong.into()));
            };
            if search.run_from(cell, count, None)?.is_some() {
                return Ok(Turn::Keeps(Some(left)));
            }
            let reply = search.after(search.attacker, cell, |search| search.refutation(left))?;
            Ok(Turn::Misses(Miss::shown_by(Fault::Refuted, reply)))
        })
    }

    /// The reply to `line` that leaves the attacker the most to find.
    fn stubborn_reply(
        &mut self,
        line: &[Move],
        left: Option<Count>,
    ) -> Result<Option<Move>, LimitReached> {
        let reply = self.search_after(line, |search| {
            let attacker = search.attacker;
            let board = &mut search.thread.board;
            let fives: Vec<Cell> = board.fives(attacker).collect();
            if !fives.is_empty() {
                // The defender blocks, if only in vain, or passes if every block is a foul.
                let block = fives.into_iter().filter(|&five| board.is_legal(!attacker, five)).min();
                let block = search.legal_blocks(attacker).first().copied().or(block);
                return Ok(Some(block.unwrap_or(Cell::PASS)));
            }
            let Some(left @ Count::Threats { .. }) = left else { return Ok(None) };
            Ok(search.strongest_defences(left)?.0.first().copied())
        })?;
        Ok(match (reply, left) {
            (Some(reply), _) => Some(reply.to_move()),
            (None, Some(Count::Stones(stones))) => {
                let fastest =
                    Options { shortest: true, depth: Some(2 * stones), ..Options::default() };
                self.solve_after(line, &fastest)?.line.first().copied()
            }
            (None, _) => {
                let (Defence::Holds(reply) | Defence::Loses(reply)) =
                    self.best_defence_to_threats(line)?;
                Some(reply.to_move())
            }
        })
    }

    /// `line` ends with a threat of the attacker's.
    fn best_defence_to_threats(&mut self, line: &[Move]) -> Result<Defence, LimitReached> {
        let five = self
            .search_after(line, |search| Ok(search.thread.board.fives(!search.attacker).min()))?;
        if let Some(five) = five {
            return Ok(Defence::Holds(five));
        }
        let replies = self.search_after(line, |search| {
            if search.thread.board.threatens_five(search.attacker) {
                return Ok(search.legal_blocks(search.attacker));
            }
            Ok(search.defences()?.unwrap_or_else(|| vec![Cell::PASS]))
        })?;
        let by_threats = Options { mode: Mode::Vct, ..Options::default() };
        let (mut longest, mut most_plies) = (Cell::PASS, None);
        for reply in replies {
            let answer = self.solve_after(&[line, &[reply.to_move()]].concat(), &by_threats)?;
            if answer.result != Outcome::Win {
                return Ok(Defence::Holds(reply));
            }
            if answer.plies > most_plies {
                (longest, most_plies) = (reply, answer.plies);
            }
        }
        Ok(Defence::Loses(longest))
    }

    fn search_after<T>(
        &mut self,
        line: &[Move],
        mut task: impl FnMut(&mut Search<'_>) -> Result<T, Stop>,
    ) -> Result<T, LimitReached> {
        let cells: Vec<Cell> = line.iter().map(|&next| next.into()).collect();
        self.search(|search| after_line(search, &cells, &mut task))
    }

    /// Solves the position after `line`.
    fn solve_after(&mut self, line: &[Move], options: &Options) -> Result<Answer, LimitReached> {
        let position = line.iter().fold(self.position.clone(), |at, &next| after(&at, next));
        let mut answer = Answer::bare(Outcome::Over);
        if self.runner.load(&position) {
            let root = Root::of(&position);
            let replies;
            (answer, replies) =
                Query::new(self.runner, self.limits, options, root, &mut |_| {}).answer();
            let mover = position.to_move();
            let winner = if answer.result == Outcome::Win { mover } else { !mover };
            if let Some(win) = self.runner.tables.best.take() {
                let (board, store) = (self.runner.threads.board(), &self.runner.tables.store);
                answer.line = main_line(board, store, winner, win, &replies, |_, _| None);
            }
        }
        self.runner.load(self.position);
        if answer.result == Outcome::Unknown { Err(LimitReached) } else { Ok(answer) }
    }
}
