//! Do these moves meet a puzzle's task?

use goren_rules::{Game, Move, Position, Refusal};
use serde::Serialize;

use super::{Checker, Purpose, PuzzleCheck, PuzzleKind, THREE_MOVES, after_line, check};
use crate::{
    board::Cell,
    driver::runner::{LimitReached, Runner},
    search::{Count, limits::SearchLimits},
};

/// What is proved of an answer to a puzzle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PuzzleAttempt {
    /// The task that it was held to.
    pub kind: PuzzleKind,
    /// Whether the moves meet it, unless a limit left that open. Each of the attacker's must keep a
    /// win that the task allows, against every defence. A double kill needs all its points.
    pub meets: Option<bool>,
    /// Whether they meet it and leave nothing to play.
    pub complete: bool,
    /// The first of the attacker's moves that fails. For a double kill, each point that is none.
    pub wrong: Vec<Move>,
    /// For a double kill, the points that were not given.
    pub missed: Vec<Move>,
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

/// Whether `moves` end with the attacker's win. Those of a double kill are each a first move.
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
        played.try_play(next).map_err(|refusal| AttemptError::Illegal(number, refusal))?;
        if kind == Some(PuzzleKind::DoubleKill) {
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
    let purpose = Purpose::Attempt;
    let found = check(runner, limits, position, kind, purpose);
    let mut attempt = PuzzleAttempt {
        kind: found.kind,
        meets: None,
        complete: false,
        wrong: Vec::new(),
        missed: Vec::new(),
        nodes: 0,
        ms: 0.0,
    };
    // Without a kind, one that a limit has left open need not be the puzzle's.
    let is_task_known = kind.is_some() || found.sound.is_some();
    if found.sound == Some(false) && found.kind != PuzzleKind::DoubleKill {
        attempt.meets = Some(false);
        attempt.wrong.push(moves[0]);
    } else if found.kind == PuzzleKind::DoubleKill && found.unique.is_some() {
        attempt.wrong = those_not_in(&found.solution, moves);
        attempt.missed = those_not_in(moves, &found.solution);
        attempt.complete = attempt.wrong.is_empty() && attempt.missed.is_empty();
        attempt.meets = Some(attempt.complete);
    } else if let Some(count) = allowed(&found).filter(|_| is_task_known) {
        // The five needs no search: the move before it has left enough for it.
        let line = &moves[..moves.len() - usize::from(in_five)];
        let mut checker = Checker { runner, limits, position, purpose, found };
        if let Ok(failure) = checker.first_failure(line, count) {
            attempt.meets = Some(failure.is_none());
            attempt.complete = failure.is_none() && in_five;
            attempt.wrong.extend(failure);
        }
    }
    PuzzleAttempt { nodes: limits.nodes(), ..attempt }
}

fn those_not_in(known: &[Move], moves: &[Move]) -> Vec<Move> {
    moves.iter().copied().filter(|next| !known.contains(next)).collect()
}

/// What the task lets the attacker spend, if the check got far enough to say.
fn allowed(found: &PuzzleCheck) -> Option<Count> {
    match found.kind {
        PuzzleKind::Vcf => Some(Count::FOURS),
        PuzzleKind::ThreeMove => Some(Count::threats(THREE_MOVES)),
        PuzzleKind::Vct => found.length.map(Count::threats),
        PuzzleKind::Stones(_) => found.stones.map(|stones| Count::Stones(stones.min(26 * 26 / 2))),
        PuzzleKind::DoubleKill => None,
    }
}

impl Checker<'_, '_> {
    /// The first of the attacker's moves in `line` that leaves no win within `count`.
    fn first_failure(
        &mut self,
        line: &[Move],
        mut count: Count,
    ) -> Result<Option<Move>, LimitReached> {
        let cells: Vec<Cell> = line.iter().map(|&next| next.into()).collect();
        for at in (0..line.len()).step_by(2) {
            if line[at] == Move::Pass {
                return Ok(Some(Move::Pass));
            }
            let left = self.search(|search| {
                after_line(search, &cells[..at], &mut |search| {
                    let wins = search.run_from(cells[at], count, None)?.is_some();
                    Ok(search.count_after(count, cells[at]).filter(|_| wins))
                })
            })?;
            match left {
                Some(left) => count = left,
                None => return Ok(Some(line[at])),
            }
        }
        Ok(None)
    }
}
