//! A job, and a worker's side of it.

use goren_rules::{Color, CompactProof, Point, Position};
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::{
    outline::{Outline, Outliner},
    tuning::{OUTLINE_PART, OUTLINE_PLIES},
};
use crate::{
    board::Cell,
    book::export,
    driver::{
        portfolio::{Finding, Portfolio},
        target::{Goal, Target},
    },
    options::{Cancel, Options},
    search::{
        limits::SearchLimits,
        proof::{Breadth, Rest},
        reporter::Reporter,
        tuning::portfolio::NODES_A_POSITION,
    },
    solver::Solver,
    strategy::Branch,
};

/// A stretch of search for one worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    /// The number of its part in the tree.
    pub part: usize,
    /// That of the part which it was split from.
    pub parent: Option<usize>,
    pub(super) position: Position,
    pub(super) attacker: Color,
    pub(super) set_aside: Vec<Point>,
    pub(super) salt: u64,
    /// The work so far, and how much to add.
    pub(super) work: u32,
    pub(super) more: u32,
}

/// What a worker says that it has found.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct JobReport {
    /// It travels in the compact form.
    #[serde(skip)]
    pub proof: Option<CompactProof>,
    pub(super) has_failed: bool,
    pub(super) outline: Option<Outline>,
    pub(super) nodes: u64,
}

impl Solver {
    /// Does `job`. A [`remembering`](Self::remembering) solver goes on from its earlier jobs.
    pub fn work(&mut self, job: &Job, cancel: &Cancel) -> JobReport {
        let Job { position, attacker, .. } = job;
        let options =
            Options { time: None, proof: true, cancel: cancel.clone(), ..Options::default() };
        if !self.prepare(position, &options, false) {
            return JobReport { has_failed: true, ..JobReport::default() };
        }
        let runner = &mut self.runner;
        let mover = position.to_move();
        let unwatched = &mut |_: &_| {};
        let limits = SearchLimits::new(&options, Instant::now(), Reporter::new(mover, unwatched));
        let rest = Rest {
            set_aside: job.set_aside.iter().map(|&point| point.into()).collect(),
            salt: job.salt,
        };
        let (goal, salt) =
            if job.set_aside.is_empty() { (Goal::Prove, 0) } else { (Goal::Rest(rest), job.salt) };
        let mut portfolio = Portfolio::resumed(
            Target { goal, ..Target::new(*attacker, Breadth::Everything, mover) },
            job.work,
        );
        let mut report = JobReport::default();
        while portfolio.is_open() && (limits.nodes() as f32) < job.more as f32 * NODES_A_POSITION {
            match portfolio.advance(runner, &limits) {
                Ok(Some(Finding::Won(_, strategy))) => {
                    report.proof = export(
                        None,
                        &runner.tables.store,
                        *attacker,
                        position,
                        Branch::new(Cell::PASS, strategy),
                    );
                    break;
                }
                Ok(finding) => report.has_failed = finding.is_some(),
                Err(_) => break,
            }
        }
        if report.proof.is_none() && !report.has_failed {
            let mut outliner = Outliner {
                board: runner.threads.board(),
                nodes: &runner.tables.nodes,
                attacker: *attacker,
            };
            report.outline = outliner.outline(mover, salt, OUTLINE_PLIES, OUTLINE_PART);
        }
        JobReport { nodes: limits.nodes(), ..report }
    }
}
