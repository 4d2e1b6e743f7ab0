//! The type of each route's JSON, from which the page's types are generated.

#![allow(dead_code, reason = "only their schemas are used")]

use goren_solver::{AuditProgress, DefenceProgress, Progress, ReviewProgress};
use schemars::JsonSchema;

use super::{
    archives::{HeldArchive, PlayedMoves},
    export::Losses,
    files::{Listed, Opened},
    judged::Judged,
    libraries::Branch,
    opinions::{Chosen, Weighed},
    outline::{Content, Node},
    position::Steps,
    searches::Solved,
    sitting::Seated,
};
use crate::{
    AuditReport, DefendReport, MovesReport, ProofStep, ReviewReport, VerifyReport,
    puzzle::practice::{Attempt, Solution},
};

/// What each route answers.
#[derive(JsonSchema)]
pub struct Answers<'a> {
    judge: Judged,
    steps: Steps,
    solve: Solved,
    moves: MovesReport,
    defend: DefendReport,
    review: ReviewReport,
    attempt: Attempt,
    solution: Solution,
    audit: AuditReport,
    choose: Chosen,
    weigh: Weighed,
    sitting: Seated,
    verify: VerifyReport,
    proof: ProofStep,
    games: Games<'a>,
    record: Opened<Vec<Node<Option<&'a Content>>>>,
    open: Opened<Vec<Node<Option<&'a Content>>>>,
    branch: Branch<'a>,
    archive: HeldArchive,
    played: PlayedMoves,
    losses: Losses,
}

/// What each search reports on its way.
#[derive(JsonSchema)]
pub struct Progresses<'a> {
    solve: Progress,
    moves: Progress,
    defend: DefenceProgress,
    review: ReviewProgress<'a>,
    audit: AuditProgress,
    weigh: Weighed,
}

/// The games of a file.
#[derive(JsonSchema)]
struct Games<'a> {
    games: Vec<Listed<'a>>,
}
