//! Checks what workers send, and joins their proofs into one.

use std::ops::ControlFlow;

use goren_rules::{CompactProof, ProofError, Verification};

use super::{Job, JobReport, JobTree};
use crate::{
    answer::{Answer, Outcome},
    board::{Cell, CellSet, Symmetry},
    book::{Proved, Reach},
    options::{Cancel, Mode},
    search::{
        proof::node::{State, Value},
        tuning::portfolio::NODES_A_POSITION,
    },
    strategy::{Branch, Strategy, compact::import},
};

/// Why a report was thrown away.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Rejection {
    /// It proves something else.
    #[error("its proof is of another position")]
    OtherQuestion,
    /// It does not hold.
    #[error("its proof fails {0}")]
    Unsound(ProofError),
}

impl JobTree {
    /// Takes in the report on a job from [`next_job`](Self::next_job). A proof is verified first, on up
    /// to `threads` threads, and then goes to the book. A failure cannot be, so it only steers.
    ///
    /// # Errors
    ///
    /// The job is then given back, and nothing of the report is used.
    pub fn take(
        &mut self,
        job: &Job,
        report: JobReport,
        threads: usize,
        cancel: &Cancel,
    ) -> Result<(), Rejection> {
        let at = job.part;
        self.parts[at].is_running = false;
        self.nodes = self.nodes.saturating_add(report.nodes);
        if !self.is_wanted(at) {
            return Ok(());
        }
        let mut rest = if report.has_failed { State::Failed } else { State::Open };
        if let Some(proof) = &report.proof {
            let Some(plies) =
                check(job, proof, threads, cancel).inspect_err(|_| self.give_back(job))?
            else {
                return Ok(());
            };
            rest = State::Won(import(&mut self.solver.runner.tables.store, proof, plies));
        }
        let mut children = std::mem::take(&mut self.parts[at].children);
        if rest != State::Open {
            // The job has dealt with the moves that were split off since it began.
            let is_aside =
                |cell: Cell| cell.point().is_some_and(|point| job.set_aside.contains(&point));
            children.retain(|&child| is_aside(self.parts[child].edge.cell));
            self.parts[at].set_aside = job.set_aside.iter().map(|&point| point.into()).collect();
        }
        let part = &mut self.parts[at];
        part.children = children;
        part.rest = rest;
        part.outline = report.outline;
        part.outline.iter_mut().for_each(|outline| {
            outline.retain(&part.position, |cell| part.set_aside.contains(cell))
        });
        self.back_up(at, (report.nodes as f32 / NODES_A_POSITION) as u32);
        Ok(())
    }

    /// The win or loss with its compact proof, or else [`Outcome::Unknown`].
    pub fn answer(&mut self) -> Answer {
        let mut answer = Answer { nodes: self.nodes, ..Answer::bare(Outcome::Unknown) };
        if let Some(strategy) = self.win() {
            let position = &self.parts[0].position;
            let solver = &mut self.solver;
            answer.result = if strategy.cell == Cell::PASS { Outcome::Loss } else { Outcome::Win };
            solver.runner.load(position);
            solver.runner.tables.best = Some(strategy);
            solver.spell_out(position, &self.options, &[], &mut answer);
        }
        answer
    }

    pub(super) fn win(&self) -> Option<Strategy> {
        self.parts[..self.roots].iter().find_map(|root| root.edge.value.strategy())
    }

    /// Takes what the book has of a new part: all of it, or some of the replies.
    pub(super) fn consult_book(&mut self, at: usize) {
        let Some(book) = self.options.book.clone() else { return };
        let position = self.parts[at].position.clone();
        let attacking = self.parts[at].is_attacking();
        let found = book.find(&position, Mode::Full, Reach::NextMove);
        if let Some(entry) = found.filter(|entry| (entry.cell != Cell::PASS) == attacking) {
            self.parts[at].rest = State::Won(self.solver.runner.tables.adopt(entry));
            return self.back_up(at, 0);
        }
        for reply in position.legal_points().filter(|_| !attacking) {
            let mut next = position.clone();
            if !self.parts[at].set_aside.contains(reply.into())
                && next.play(reply.into()).is_ok()
                && book
                    .find(&next, Mode::Full, Reach::Stored)
                    .is_some_and(|entry| entry.cell != Cell::PASS)
            {
                self.split(at, reply.into());
            }
        }
    }

    fn back_up(&mut self, at: usize, work: u32) {
        match self.verdict(at) {
            State::Open => self.revalue(at),
            State::Failed => self.parts[at].edge.value = Value::FAILED,
            State::Won(strategy) => {
                let part = &mut self.parts[at];
                let store = &self.solver.runner.tables.store;
                part.edge.value = Value::won(strategy, 0.0);
                if let Some(book) = &self.options.book {
                    book.keep(Proved {
                        position: &part.position,
                        store,
                        strategy,
                        is_foreign: true,
                    });
                }
            }
        }
        let part = &mut self.parts[at];
        part.edge.work = part.edge.work.saturating_add(work);
        if let Some(parent) = part.parent {
            self.back_up(parent, work);
        }
    }

    /// One attack that wins decides a part, and so does one defence that holds.
    fn verdict(&mut self, at: usize) -> State {
        let part = &self.parts[at];
        let edges = || part.children.iter().map(|&child| self.parts[child].edge);
        let states = || edges().map(|edge| edge.value.state()).chain([part.rest]);
        let is_open = states().any(|state| state == State::Open);
        if part.is_attacking() {
            let win = edges()
                .find_map(|edge| Some(Strategy { cell: edge.cell, ..edge.value.strategy()? }));
            return match (part.rest, win) {
                (State::Won(win), _) | (_, Some(win)) => State::Won(win),
                _ if is_open => State::Open,
                _ => State::Failed,
            };
        }
        match part.rest {
            _ if states().any(|state| state == State::Failed) => State::Failed,
            State::Won(rest) if !is_open => State::Won(self.joined(at, rest)),
            _ => State::Open,
        }
    }

    /// The win against the `rest` of the replies, with those that were split off and their mirror images.
    fn joined(&mut self, at: usize, rest: Strategy) -> Strategy {
        let part = &self.parts[at];
        let runner = &mut self.solver.runner;
        if part.children.is_empty() {
            return rest;
        }
        runner.load(&part.position);
        let board = runner.threads.board();
        let store = &mut runner.tables.store;
        let is_own = |branch: &Branch| !part.set_aside.contains(branch.reply);
        let mut branches = store.branches(rest.continuation).filter(is_own).collect::<Vec<_>>();
        let mut added = CellSet::default();
        for edge in part.children.iter().map(|&child| self.parts[child].edge) {
            let strategy = edge.value.strategy().expect("every reply is refuted");
            for symmetry in [Symmetry::IDENTITY].into_iter().chain(board.symmetries()) {
                let reply = symmetry.apply(edge.cell, board.size());
                branches.extend((!added.contains(reply)).then_some(Branch {
                    reply,
                    strategy,
                    symmetry,
                }));
                added.insert(reply);
            }
        }
        Strategy::against_any_reply(store.growing(|store| store.add(&mut branches)))
    }
}

/// The plies of a proof of `job`, unless the check was cancelled.
fn check(
    job: &Job,
    proof: &CompactProof,
    threads: usize,
    cancel: &Cancel,
) -> Result<Option<u32>, Rejection> {
    if (proof.position(), proof.winner) != (&job.position, job.attacker) {
        return Err(Rejection::OtherQuestion);
    }
    let go_on =
        |_| if cancel.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    match proof.verify_except(&job.set_aside, threads, go_on) {
        Verification::Valid(plies) => Ok(Some(plies)),
        Verification::Invalid(error) => Err(Rejection::Unsound(error)),
        Verification::Cancelled => Ok(None),
    }
}
