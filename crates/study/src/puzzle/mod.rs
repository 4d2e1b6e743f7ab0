//! Puzzles: checking them, finding them in games, and printing them.

pub(crate) mod attempt;
mod mine;
mod sheet;

use goren_records::{Record, Task};
use goren_rules::{Move, Point};
use goren_solver::{AttemptError, Progress, PuzzleAttempt, PuzzleCheck, PuzzleKind, Solver};
use schemars::JsonSchema;
use serde::Serialize;

pub use self::{
    mine::{MinedPuzzle, SeenPuzzles},
    sheet::{Language, Sheet},
};
use crate::{
    Problem,
    problem::PositionKeys,
    words::{count, either, spaced, told, verdict},
};

/// A puzzle with what its check found. As JSON it has the keys that `puzzle check` prints.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PuzzleReport {
    /// What was asked.
    #[serde(flatten, serialize_with = "Problem::serialize_without_mode")]
    #[schemars(with = "PositionKeys")]
    pub problem: Problem,
    /// The puzzle's name in its book.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// What was found.
    #[serde(flatten)]
    pub check: PuzzleCheck,
}

/// An answer to a puzzle, with what is proved of it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AttemptReport {
    /// What was asked.
    #[serde(flatten, serialize_with = "Problem::serialize_without_mode")]
    #[schemars(with = "PositionKeys")]
    pub problem: Problem,
    /// What was found.
    #[serde(flatten)]
    pub attempt: PuzzleAttempt,
}

/// The kind of puzzle that `task` is, if it can be checked.
pub fn puzzle_kind(task: Task) -> Option<PuzzleKind> {
    Some(match task {
        Task::Vcf => PuzzleKind::Vcf,
        Task::ThreeMove => PuzzleKind::ThreeMove,
        Task::Vct => PuzzleKind::Vct,
        Task::Stones(stones) => PuzzleKind::Stones(stones.map(u32::from)),
        Task::DoubleKill => PuzzleKind::DoubleKill,
        _ => return None,
    })
}

impl Problem {
    /// Checks the game's last position as a puzzle of this `kind`, or else of the first that it has.
    pub fn check_puzzle(
        self,
        record: &Record,
        kind: Option<PuzzleKind>,
        solver: &mut Solver,
        watch: &mut (dyn FnMut(&Progress) + Send),
    ) -> PuzzleReport {
        let check = solver.check_puzzle_watched(&self.game, kind, &self.options, watch);
        PuzzleReport { problem: self, title: record.info.title.clone(), check }
    }

    /// As [`Solver::attempt_puzzle`].
    ///
    /// # Errors
    ///
    /// There are no moves, or one cannot be played.
    pub fn attempt_puzzle(
        self,
        kind: Option<PuzzleKind>,
        moves: &[Move],
        solver: &mut Solver,
    ) -> Result<AttemptReport, AttemptError> {
        let attempt = solver.attempt_puzzle(&self.game, kind, moves, &self.options)?;
        Ok(AttemptReport { problem: self, attempt })
    }
}

impl AttemptReport {
    /// The verdict as one sentence, which does not give the solution away.
    pub fn headline(&self) -> String {
        let PuzzleAttempt { kind, meets, complete, wrong, missed, .. } = &self.attempt;
        match meets {
            None => "Unknown: the search ended first.".to_owned(),
            Some(true) if *complete => "Solved.".to_owned(),
            Some(true) => "Right so far.".to_owned(),
            Some(false) if wrong.is_empty() => {
                format!("Not all: it lacks {}.", count(missed.len() as u64, "point"))
            }
            Some(false) => format!("Wrong: the task, {kind}, is not met by {}.", either(wrong)),
        }
    }
}

impl PuzzleReport {
    /// The verdict as one sentence, which says no more than was proved.
    pub fn headline(&self) -> String {
        let (check, mover) = (&self.check, self.problem.mover().title());
        if self.problem.game.is_over() {
            return format!("Unsound: the game is over. {}", verdict(&self.problem.game));
        }
        let sought = match (check.kind, check.stones) {
            (PuzzleKind::Vcf, _) => "win by fours".to_owned(),
            (PuzzleKind::ThreeMove, _) => "win by threats in three moves".to_owned(),
            (PuzzleKind::Vct, _) => "win by threats".to_owned(),
            (PuzzleKind::DoubleKill, _) => "double kill".to_owned(),
            (_, Some(stones)) => format!("five within {}", count(stones.into(), "stone")),
            _ => "forced win".to_owned(),
        };
        let found = match (check.kind, check.length.map(u64::from)) {
            (_, None) => format!("has a {sought}"),
            (PuzzleKind::Vcf, Some(0)) => "has a five to play".to_owned(),
            (PuzzleKind::Vcf, Some(length)) => format!("wins with {}", count(length, "four")),
            (PuzzleKind::DoubleKill, Some(length)) => {
                format!("has {}", count(length, "double kill"))
            }
            (PuzzleKind::Stones(_), Some(length)) => {
                format!("makes five with {}", count(length, "stone"))
            }
            (_, Some(length)) => format!("wins by threats in {}", count(length, "move")),
        };
        match (check.sound, check.unique) {
            (None, _) => {
                format!("Unknown: no {sought} was found for {mover} before the search ended.")
            }
            (Some(false), _) => format!("Unsound: {mover} has no {sought}."),
            (_, Some(true)) => format!("Sound and unique: {mover} {found}."),
            (_, Some(false)) => format!("Sound, but not unique: {mover} {found}."),
            (_, None) => format!(
                "Sound: {mover} {found}. Whether it is unique was still open when the search ended."
            ),
        }
    }

    /// The solution, its duals and its grade, a line of text each.
    pub fn remarks(&self) -> Vec<String> {
        let check = &self.check;
        let mut remarks = match (check.kind, &check.solution[..]) {
            (_, []) => Vec::new(),
            (PuzzleKind::DoubleKill, points) => vec![format!("Solution: {}", spaced(points))],
            (_, line) => vec![format!("Solution: {}", told(self.problem.game.position(), line))],
        };
        remarks.extend(check.duals.iter().map(|dual| {
            let (others, own) = (either(&dual.moves), check.solution[dual.after.len()]);
            match &dual.after[..] {
                [] => format!("Dual: {others} in place of {own}."),
                after => format!("Dual: after {}, {others} in place of {own}.", spaced(after)),
            }
        }));
        if check.unique == Some(false) && check.sound == Some(true) && check.grade.is_none() {
            remarks.push("The search ended early, so there may be more duals.".to_owned());
        }
        remarks.extend(check.grade.map(|grade| format!("Grade: {grade} of 5.")));
        remarks
    }

    /// The solution as a line of play. A double kill has none.
    pub fn line(&self) -> &[Move] {
        if self.check.kind == PuzzleKind::DoubleKill { &[] } else { &self.check.solution }
    }

    /// The solution of a double kill.
    pub fn points(&self) -> Vec<Point> {
        self.check.solution[self.line().len()..].iter().filter_map(|point| point.point()).collect()
    }
}
