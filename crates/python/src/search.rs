//! The searches of one position or game.

use goren_rules::Game;
use goren_solver::{Cancel, MoveFilter, Options};
use goren_study::{AnyProof, Problem, Question, Resources, SearchKind, SolveReport};
use pyo3::{prelude::*, types::PyDict};
use serde::Serialize;

use crate::{
    board::Board,
    book::Book,
    errors::{IllegalMove, json, parse},
    keywords::{at_least, question, resources},
    proof::Proof,
    waiting::interruptible,
};

/// A report's JSON, and the same in words.
pub type Told = (String, String);

/// What to look for, and with what.
#[pyclass(frozen)]
pub struct Search {
    question: Question,
    proof: bool,
    prove_draws: bool,
    book: Option<goren_solver::Book>,
    pub resources: Resources,
}

fn told(report: &impl Serialize, lines: impl IntoIterator<Item = String>) -> PyResult<Told> {
    Ok((json(report)?, lines.into_iter().collect::<Vec<_>>().join("\n")))
}

pub fn solved(mut report: SolveReport) -> PyResult<(Told, Option<Proof>)> {
    let told = told(&report, [report.headline()].into_iter().chain(report.remarks()))?;
    let win = report.answer.proof.take().map(AnyProof::Compact);
    let draw = report.answer.certificate.take().map(|proof| AnyProof::Draw(*proof));
    Ok((told, win.or(draw).map(|proof| Proof::new(proof, report.problem.game))))
}

pub fn problem(board: &Board, options: &Options) -> Problem {
    let mut problem = Problem::new(
        Game::clone(&board.game),
        board.record.as_deref().unwrap_or(&Default::default()),
        options.clone(),
    );
    problem.rule_assumed &= board.record.is_some();
    problem
}

impl Search {
    pub fn options(&self, kind: SearchKind) -> Options {
        let mut options = self.question.options(kind);
        options.proof = self.proof;
        options.prove_draws = self.prove_draws;
        options.book.clone_from(&self.book);
        options
    }

    fn run<T: Send>(
        &self,
        kind: SearchKind,
        board: &Bound<'_, Board>,
        work: impl FnOnce(Problem) -> T + Send,
    ) -> PyResult<T> {
        let mut problem = problem(&board.borrow(), &self.options(kind));
        interruptible(board.py(), |cancel: &Cancel| {
            problem.options.cancel = cancel.clone();
            work(problem)
        })
    }
}

#[pymethods]
impl Search {
    #[new]
    #[pyo3(signature = (asked, *, proof, prove_draws, book, threads, memory))]
    fn new(
        asked: &Bound<'_, PyDict>,
        proof: bool,
        prove_draws: bool,
        book: Option<&Book>,
        threads: Option<i64>,
        memory: Option<i64>,
    ) -> PyResult<Self> {
        Ok(Self {
            question: question(asked)?,
            proof,
            prove_draws,
            book: book.map(|book| book.book.clone()),
            resources: resources(threads, memory)?,
        })
    }

    fn solve(&self, board: &Bound<'_, Board>) -> PyResult<(Told, Option<Proof>)> {
        self.run(SearchKind::Solve, board, |problem| {
            solved(problem.solve(&mut self.resources.solver(), &mut |_| {}))
        })?
    }

    fn moves(
        &self,
        board: &Bound<'_, Board>,
        only: Option<Vec<String>>,
        wins: Option<i64>,
    ) -> PyResult<Told> {
        let mut filter = MoveFilter::default();
        let game = board.borrow().game.clone();
        let legal = |text: &String| {
            let point = parse(text)?;
            game.clone()
                .try_play(goren_rules::Move::Place(point))
                .map_err(|error| IllegalMove::new_err(error.to_string()))?;
            Ok(point)
        };
        filter.only =
            only.map(|only| only.iter().map(legal).collect::<PyResult<_>>()).transpose()?;
        filter.wins = wins.map(|wins| at_least(1, "wins", wins)).transpose()?;
        let report = self.run(SearchKind::Moves, board, |problem| {
            problem.moves(&mut self.resources.solver(), filter, &mut |_| {})
        })?;
        told(&report, [report.headline()])
    }

    fn defend(&self, board: &Bound<'_, Board>) -> PyResult<Told> {
        let report = self.run(SearchKind::Defend, board, |problem| {
            problem.defend(&self.resources.analyst(), &mut |_| {})
        })?;
        told(&report, [report.headline()].into_iter().chain(report.remarks()))
    }

    /// With the game as annotated.
    fn review(&self, board: &Bound<'_, Board>) -> PyResult<(Told, Board)> {
        let record = board.borrow().record();
        let mut annotated = board.borrow().copy(board.py())?;
        let report = self.run(SearchKind::Review, board, |problem| {
            problem.review(record, &self.resources.analyst(), &mut |_| {})
        })?;
        let lines = [report.summary()]
            .into_iter()
            .chain(report.review.notes.iter().flat_map(|note| report.remarks(note)))
            .chain(report.ending());
        annotated.record = Some(report.annotated().into());
        Ok((told(&report, lines)?, annotated))
    }
}
