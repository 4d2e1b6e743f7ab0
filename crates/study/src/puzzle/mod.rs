//! Puzzles: checking them, trying them, finding them in games, and printing them.

mod attempt;
mod kinds;
mod mine;
pub(crate) mod practice;
mod sheet;

use std::{collections::BTreeSet, mem::discriminant};

use goren_records::{Record, Task, Wording};
use goren_rules::{Color, Move, Point};
use goren_solver::{Progress, PuzzleCheck, PuzzleKind, Solver};
use schemars::JsonSchema;
use serde::Serialize;

use self::kinds::point_name;
pub use self::{
    attempt::AttemptReport,
    kinds::puzzle_kind,
    mine::{MinedPuzzle, SeenPuzzles},
    sheet::{Language, Sheet},
};
use crate::{
    Problem,
    problem::PositionKeys,
    words::{count, either, spaced, told, verdict},
};

/// A puzzle with what its check found. As JSON it is a position, with the keys that `puzzle check` prints.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PuzzleReport {
    /// What was asked.
    #[serde(flatten, serialize_with = "Problem::serialize_without_mode")]
    #[schemars(with = "PositionKeys")]
    pub problem: Problem,
    /// The black stones.
    pub black: Vec<Point>,
    /// The white stones.
    pub white: Vec<Point>,
    /// The puzzle's name in its book.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// What its book tells the solver.
    #[serde(flatten)]
    pub wording: Wording,
    /// The book's own answer to this task.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub answer: Vec<Point>,
    /// Whether that is goren's too, if the book has one and the check has settled it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key_agrees: Option<bool>,
    /// Whether only the book can say what the answer is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unchecked: bool,
    /// What was found.
    #[serde(flatten)]
    pub check: PuzzleCheck,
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
        // What the book says is of its own task, which may be all that it does not name.
        let is_books_task = match record.info.task {
            None | Some(Task::FindPoints) => true,
            Some(task) => puzzle_kind(task).is_some_and(|own| is_same_kind(own, check.kind)),
        };
        let answer = if is_books_task { record.info.answer.clone() } else { Vec::new() };
        let position = self.game.position();
        PuzzleReport {
            black: position.stones(Color::Black).collect(),
            white: position.stones(Color::White).collect(),
            title: record.info.title.clone(),
            wording: if is_books_task { record.wording() } else { Wording::default() },
            key_agrees: key_agrees(&self, &check, &answer, solver),
            answer,
            unchecked: check.kind == PuzzleKind::FindPoints,
            check,
            problem: self,
        }
    }
}

fn is_same_kind(one: PuzzleKind, other: PuzzleKind) -> bool {
    one == other || (!one.asks_for_points() && discriminant(&one) == discriminant(&other))
}

/// A book's answer is all the points that are asked for, or else the first move of a win.
fn key_agrees(
    problem: &Problem,
    check: &PuzzleCheck,
    answer: &[Point],
    solver: &mut Solver,
) -> Option<bool> {
    let first = Move::from(*answer.first()?);
    if check.kind.asks_for_points() {
        let found: BTreeSet<Point> = check.solution.iter().filter_map(|it| it.point()).collect();
        return check.unique.map(|_| found == answer.iter().copied().collect());
    }
    let attempt =
        solver.attempt_puzzle(&problem.game, Some(check.kind), &[first], &problem.options);
    attempt.map_or(Some(false), |attempt| attempt.meets)
}

impl PuzzleReport {
    /// The verdict as one sentence, which says no more than was proved.
    pub fn headline(&self) -> String {
        let (check, mover) = (&self.check, self.problem.mover().title());
        if self.problem.game.is_over() {
            return format!("Unsound: the game is over. {}", verdict(&self.problem.game));
        }
        if self.unchecked {
            return "Unchecked: only its book can say which points it asks for.".to_owned();
        }
        let sought = match (check.kind, check.stones) {
            (PuzzleKind::Vcf, _) => "win by fours".to_owned(),
            (PuzzleKind::ThreeMove, _) => "win by threats in three moves".to_owned(),
            (PuzzleKind::Vct, _) => "win by threats".to_owned(),
            (kind, _) if kind.asks_for_points() => self.point_name().to_owned(),
            (_, Some(stones)) => format!("five within {}", count(stones.into(), "stone")),
            _ => "forced win".to_owned(),
        };
        let found = match (check.kind, check.length.map(u64::from)) {
            (kind, None) if kind.asks_for_points() => format!("has at least one {sought}"),
            (_, None) => format!("has a {sought}"),
            (PuzzleKind::Vcf, Some(0)) => "has a five to play".to_owned(),
            (PuzzleKind::Vcf, Some(length)) => format!("wins with {}", count(length, "four")),
            (kind, Some(length)) if kind.asks_for_points() => {
                format!("has {}", count(length, &sought))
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
            (_, None) if check.kind.asks_for_points() => {
                format!("Sound: {mover} {found}. The search ended before it had tried every point.")
            }
            (_, None) => format!(
                "Sound: {mover} {found}. Whether it is unique was still open when the search ended."
            ),
        }
    }

    /// The solution, its duals, the book's answer and the grade, a line of text each.
    pub fn remarks(&self) -> Vec<String> {
        let check = &self.check;
        let mut remarks = match &check.solution[..] {
            [] => Vec::new(),
            points if check.kind.asks_for_points() => vec![format!("Solution: {}", spaced(points))],
            line => vec![format!("Solution: {}", told(self.problem.game.position(), line))],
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
        remarks.extend(self.remark_on_answer());
        remarks.extend(check.grade.map(|grade| format!("Grade: {grade} of 5.")));
        remarks
    }

    fn remark_on_answer(&self) -> Option<String> {
        let first = self.answer.first()?;
        Some(match self.key_agrees {
            None => format!("The book's answer: {}", spaced(&self.answer)),
            Some(true) => "The book's answer agrees.".to_owned(),
            Some(false) if !self.check.kind.asks_for_points() => {
                format!("The book's answer differs: {first} does not meet the task.")
            }
            Some(false) => {
                let points = self.points();
                let lacking = |from: &[Point], those: &[Point], verb| {
                    let others: Vec<_> = those.iter().filter(|it| !from.contains(it)).collect();
                    (!others.is_empty()).then(|| format!("{verb} {}", spaced(&others)))
                };
                let differences = [
                    lacking(&points, &self.answer, "has"),
                    lacking(&self.answer, &points, "lacks"),
                ];
                let differences: Vec<String> = differences.into_iter().flatten().collect();
                format!("The book's answer differs: it {}.", differences.join(", and "))
            }
        })
    }

    /// Whether it has a whole answer to print, goren's or else its book's.
    pub fn has_answer(&self) -> bool {
        match self.check.kind {
            PuzzleKind::FindPoints => !self.answer.is_empty(),
            kind if kind.asks_for_points() => self.check.unique == Some(true),
            _ => self.check.sound == Some(true),
        }
    }

    /// The solution as a line of play. A task that asks for points has none.
    pub fn line(&self) -> &[Move] {
        if self.check.kind.asks_for_points() { &[] } else { &self.check.solution }
    }

    /// The solution of a task that asks for points. If that is unchecked, it is the book's answer.
    pub fn points(&self) -> Vec<Point> {
        if self.unchecked {
            return self.answer.clone();
        }
        self.check.solution[self.line().len()..].iter().filter_map(|point| point.point()).collect()
    }

    /// What one of those is called, such as `double kill`.
    pub fn point_name(&self) -> &'static str {
        point_name(self.check.kind).english
    }
}
