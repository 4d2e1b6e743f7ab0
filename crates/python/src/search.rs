//! The searches of one position or game.

use std::time::Duration;

use goren_rules::Game;
use goren_solver::{Analyst, Cancel, MoveFilter, Options, Solver};
use goren_study::{AnyProof, Problem, SolveReport};
use pyo3::prelude::*;
use serde::Serialize;

use crate::{
    board::Board,
    book::Book,
    errors::{IllegalMove, bad_value, json, parse},
    proof::Proof,
    waiting::{cores, interruptible},
};

/// The keywords that every search takes.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Keywords {
    mode: String,
    time: Option<f64>,
    nodes: Option<i64>,
    depth: Option<i64>,
    shortest: bool,
    all: bool,
    proof: bool,
    prove_draws: bool,
    threads: Option<i64>,
    memory: i64,
    book: Option<Py<Book>>,
}

/// A report's JSON, and the same in words.
pub type Told = (String, String);

/// What to look for, and with what.
#[pyclass(frozen)]
pub struct Search {
    pub options: Options,
    pub threads: usize,
    pub megabytes: usize,
}

fn at_least(least: i64, name: &str, value: i64) -> PyResult<u64> {
    (value >= least)
        .then_some(value.unsigned_abs())
        .ok_or_else(|| bad_value(format!("{name} is {value}; give {least} or more")))
}

fn told(report: &impl Serialize, lines: impl IntoIterator<Item = String>) -> PyResult<Told> {
    Ok((json(report)?, lines.into_iter().collect::<Vec<_>>().join("\n")))
}

pub fn solved(mut report: SolveReport) -> PyResult<(Told, Option<Proof>)> {
    let told = told(&report, [report.headline()].into_iter().chain(report.remarks()))?;
    Ok((
        told,
        (report.answer.proof.take().map(AnyProof::Compact))
            .or(report.answer.certificate.take().map(|proof| AnyProof::Draw(*proof)))
            .map(|proof| Proof::new(proof, report.problem.game)),
    ))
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
    fn run<T: Send>(
        &self,
        board: &Bound<'_, Board>,
        work: impl FnOnce(Problem) -> T + Send,
    ) -> PyResult<T> {
        let mut problem = problem(&board.borrow(), &self.options);
        interruptible(board.py(), |cancel: &Cancel| {
            problem.options.cancel = cancel.clone();
            work(problem)
        })
    }

    fn solver(&self) -> Solver {
        Solver::new().with_threads(self.threads).with_memory(self.megabytes)
    }

    fn analyst(&self) -> Analyst {
        Analyst::new().with_threads(self.threads).with_memory(self.megabytes)
    }
}

#[pymethods]
impl Search {
    #[new]
    fn new(keywords: Keywords) -> PyResult<Self> {
        let Keywords { mode, time, nodes, depth, threads, memory, book, .. } = keywords;
        if time.is_some_and(|time| time.is_nan() || time < 0.0) {
            return Err(bad_value("time is a number of seconds, or None for no limit"));
        }
        let mut options = Options::default();
        (options.shortest, options.all, options.proof) =
            (keywords.shortest, keywords.all, keywords.proof);
        options.prove_draws = keywords.prove_draws;
        (options.mode, options.book) = (parse(&mode)?, book.map(|book| book.get().book.clone()));
        options.time =
            time.filter(|&time| time > 0.0).map(|time| Duration::from_secs_f64(time.min(1e9)));
        options.nodes = nodes.map(|nodes| at_least(0, "nodes", nodes)).transpose()?;
        options.depth = depth
            .map(|depth| at_least(0, "depth", depth.min(u32::MAX.into())))
            .transpose()?
            .map(|depth| depth as u32);
        let threads =
            threads.map(|threads| at_least(1, "threads", threads.min(1024))).transpose()?;
        let megabytes = at_least(1, "memory", memory.min(1 << 24))? as usize;
        Ok(Self {
            options,
            threads: threads.map_or_else(cores, |threads| threads as usize),
            megabytes,
        })
    }

    fn solve(&self, board: &Bound<'_, Board>) -> PyResult<(Told, Option<Proof>)> {
        self.run(board, |problem| solved(problem.solve(&mut self.solver(), &mut |_| {})))?
    }

    fn moves(
        &self,
        board: &Bound<'_, Board>,
        only: Option<Vec<String>>,
        wins: Option<i64>,
    ) -> PyResult<Told> {
        let (mut filter, game) = (MoveFilter::default(), board.borrow().game.clone());
        let legal = |text: &String| {
            let point = parse(text)?;
            game.clone()
                .try_play(goren_rules::Move::Place(point))
                .map_err(|error| IllegalMove::new_err(error.to_string()))?;
            Ok(point)
        };
        filter.only =
            only.map(|only| only.iter().map(legal).collect::<PyResult<_>>()).transpose()?;
        filter.wins =
            wins.map(|wins| at_least(1, "wins", wins)).transpose()?.map(|wins| wins as usize);
        let report =
            self.run(board, |problem| problem.moves(&mut self.solver(), filter, &mut |_| {}))?;
        told(&report, [report.headline()])
    }

    fn defend(&self, board: &Bound<'_, Board>) -> PyResult<Told> {
        let report = self.run(board, |problem| problem.defend(&self.analyst(), &mut |_| {}))?;
        told(&report, [report.headline()].into_iter().chain(report.remarks()))
    }

    /// With the game as annotated.
    fn review(&self, board: &Bound<'_, Board>) -> PyResult<(Told, Board)> {
        let (record, mut annotated) = (board.borrow().record(), board.borrow().copy(board.py())?);
        let report =
            self.run(board, |problem| problem.review(record, &self.analyst(), &mut |_| {}))?;
        let marked = report.review.notes.iter().filter(|note| note.mark.is_some());
        let lines = [report.summary()]
            .into_iter()
            .chain(marked.flat_map(|note| report.remarks(note)))
            .chain(report.ending());
        annotated.record = Some(report.annotated().into());
        Ok((told(&report, lines)?, annotated))
    }
}
