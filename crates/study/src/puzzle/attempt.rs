//! An answer to a puzzle: does it meet the task, and if not, why?

use goren_records::Record;
use goren_rules::Move;
use goren_solver::{AttemptError, Fault, PuzzleAttempt, PuzzleKind, Solver};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Problem,
    problem::PositionKeys,
    words::{count, either},
};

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

impl Problem {
    /// As [`Solver::attempt_puzzle`]. A task that cannot be checked is held to the answer in `record`.
    ///
    /// # Errors
    ///
    /// There are no moves, or one cannot be played.
    pub fn attempt_puzzle(
        self,
        record: &Record,
        kind: Option<PuzzleKind>,
        moves: &[Move],
        solver: &mut Solver,
    ) -> Result<AttemptReport, AttemptError> {
        let mut attempt = solver.attempt_puzzle(&self.game, kind, moves, &self.options)?;
        let answer: Vec<Move> = record.info.answer.iter().map(|&point| point.into()).collect();
        if attempt.kind == PuzzleKind::FindPoints && !answer.is_empty() {
            attempt.hold_to_answer(moves, &answer);
        }
        Ok(AttemptReport { problem: self, attempt })
    }
}

impl AttemptReport {
    /// The verdict in a sentence or two, which do not give the solution away.
    pub fn headline(&self) -> String {
        let PuzzleAttempt { kind, meets, complete, wrong, missed, .. } = &self.attempt;
        match meets {
            None if *kind == PuzzleKind::FindPoints => {
                "Unknown: only its book can say what the task is, and that gives no answer."
                    .to_owned()
            }
            None => "Unknown: the search ended first.".to_owned(),
            Some(true) if *complete => "Solved.".to_owned(),
            Some(true) => "Right so far.".to_owned(),
            Some(false) if wrong.is_empty() => {
                format!("Not all: it lacks {}.", count(missed.len() as u64, "point"))
            }
            Some(false) => {
                let reason = self.reason().map(|reason| format!(" {} {reason}.", wrong[0]));
                let reason = reason.unwrap_or_default();
                format!("Wrong: the task, {kind}, is not met by {}.{reason}", either(wrong))
            }
        }
    }

    /// What is wrong with the first wrong move.
    fn reason(&self) -> Option<String> {
        let reason = match (self.attempt.fault?, self.attempt.reply) {
            (Fault::Refuted, Some(reply)) => return Some(format!("is answered by {reply}")),
            (Fault::NoFour, _) => "is no four",
            (Fault::NoThreat, _) => "threatens no VCF",
            (Fault::TooLong, _) => "takes too long",
            (Fault::Four, _) => "makes a four",
            (Fault::OpenThree, _) => "makes an open three",
            (Fault::OtherThreat, _) => "makes a threat of another kind",
            (Fault::NoFoul, _) => "is no foul",
            (Fault::OtherFoul, _) => "is a foul of another kind",
            (Fault::ThreatStands, _) => "leaves the opponent a win",
            (Fault::NeedlessFour, _) => "is a four that no defence needs",
            (Fault::NoCounterFour, _) => "defends without a counter-four",
            (Fault::NotInAnswer, _) => "is not in the book's answer",
            _ => return None,
        };
        Some(reason.to_owned())
    }
}
