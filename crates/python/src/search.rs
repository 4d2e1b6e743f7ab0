//! The searches of one position or game.

use goren_records::{Record, Task};
use goren_rules::Game;
use goren_solver::{AttemptError, Cancel, MoveFilter, Options, PuzzleKind};
use goren_study::{AnyProof, Problem, Question, Resources, SearchKind, SolveReport, puzzle_kind};
use pyo3::{prelude::*, types::PyDict};
use serde::Serialize;

use crate::{
    board::Board,
    book::Book,
    errors::{IllegalMove, bad_format, bad_value, json, parse},
    files::described,
    keywords::{at_least, question, resources},
    library::{library, raised},
    played::Census,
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
    problem.rule_assumed = board.rule_assumed();
    problem
}

/// The task that is `given`, or else the record's.
fn kind_of(record: &Record, given: Option<&str>) -> PyResult<Option<PuzzleKind>> {
    let task: Option<Task> = given.map(parse).transpose()?.or(record.info.task);
    let checkable = |task| {
        puzzle_kind(task).ok_or_else(|| bad_value(format!("{task} is no task; give one as kind=")))
    };
    task.map(checkable).transpose()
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
        games: Option<PyRef<'_, Census>>,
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
        let played = games.map(|census| census.0.played()[0].clone());
        let report = self.run(SearchKind::Moves, board, |problem| {
            problem.moves_with_games(
                &mut self.resources.solver(),
                filter,
                played.as_ref(),
                &mut |_| {},
            )
        })?;
        told(&report, [report.headline()].into_iter().chain(report.games_remark()))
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

    fn check_puzzle(&self, board: &Bound<'_, Board>, kind: Option<&str>) -> PyResult<Told> {
        let record = described(board.py(), &board.borrow())?;
        let kind = kind_of(&record, kind)?;
        let report = self.run(SearchKind::CheckPuzzle, board, |problem| {
            problem.check_puzzle(&record, kind, &mut self.resources.solver(), &mut |_| {})
        })?;
        told(&report, [report.headline()].into_iter().chain(report.remarks()))
    }

    fn attempt(
        &self,
        board: &Bound<'_, Board>,
        moves: &Bound<'_, PyAny>,
        kind: Option<&str>,
    ) -> PyResult<Told> {
        let record = described(board.py(), &board.borrow())?;
        let kind = kind_of(&record, kind)?;
        let moves = board.borrow().read_moves(moves)?;
        let report = self.run(SearchKind::CheckPuzzle, board, |problem| {
            problem.attempt_puzzle(&record, kind, &moves, &mut self.resources.solver())
        })?;
        let report = report.map_err(|error| match error {
            AttemptError::Illegal(..) => IllegalMove::new_err(error.to_string()),
            _ => bad_value(error),
        })?;
        told(&report, [report.headline()])
    }

    /// With the library as annotated, its proof, and the number of variations that were left out.
    fn audit(
        &self,
        py: Python<'_>,
        games: Vec<PyRef<'_, Board>>,
        rule: Option<&str>,
        winner: Option<&str>,
        start: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<(Told, Board, Option<Proof>, usize)> {
        let library = library(&games, rule.map(parse).transpose()?)?;
        let set_ups = library.set_ups();
        let moves = start.map(|start| games[0].read_moves(start)).transpose()?;
        let start = library.start(moves.as_deref()).map_err(raised)?;
        let winner = winner.map_or_else(|| Ok(library.library().favourite()), parse)?;
        let mut options = self.question.limits.options(SearchKind::Audit);
        options.book.clone_from(&self.book);
        let (told, record, proof) = interruptible(py, |cancel| {
            options.cancel = cancel.clone();
            let report =
                library.audit(&self.resources.analyst(), start, winner, &options, &mut |_| {});
            let findings = report.audit.findings.iter().map(|finding| report.describe(finding));
            let told = told(&report, [report.headline()].into_iter().chain(findings));
            let proof = self.proof.then(|| report.audit.proof()).flatten();
            let proof =
                proof.map(|proof| Proof::new(AnyProof::Compact(proof), report.start.clone()));
            (told, report.annotated(), proof)
        })?;
        let mut annotated = games[0].copy(py)?;
        annotated.game = record.game().map_err(bad_format)?;
        annotated.record = Some(record.into());
        Ok((told?, annotated, proof, set_ups))
    }
}
