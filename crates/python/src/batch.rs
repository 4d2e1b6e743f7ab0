//! Many positions on many cores. Python puts boards in and takes answers out, and a thread of its
//! own runs the batch in between.

use std::{
    io,
    sync::{
        Mutex, PoisonError,
        mpsc::{self, Receiver, Sender},
    },
    thread,
};

use goren_solver::{Cancel, Options, STACK_BYTES};
use goren_study::{Problem, Resources, SearchKind, batch};
use pyo3::prelude::*;

use crate::{
    board::Board,
    proof::Proof,
    search::{Search, Told, problem, solved},
    waiting::receive,
};

/// Boards are taken this far ahead for each thread, so that one slow position keeps no core idle.
const AHEAD: usize = 1024;

type Solved = (Told, Option<Proof>);

#[pyclass]
pub struct Batch {
    options: Options,
    problems: Sender<Problem>,
    answers: Mutex<Receiver<PyResult<Solved>>>,
    /// The boards whose answers have not been taken.
    waiting: usize,
    most_waiting: usize,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(search: &Search) -> PyResult<Self> {
        let options = search.options(SearchKind::Solve);
        let resources = search.resources;
        let stop = options.cancel.clone();
        let (problems, jobs) = mpsc::channel();
        let (results, answers) = mpsc::channel();
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            if let Err(error) = solve_all(jobs, &results, resources, &stop) {
                _ = results.send(Err(error.into()));
            }
        })?;
        let most_waiting = AHEAD * resources.threads;
        Ok(Self { options, problems, answers: answers.into(), waiting: 0, most_waiting })
    }

    fn put(&mut self, board: PyRef<'_, Board>) {
        // If the batch has ended, `get` says why.
        _ = self.problems.send(problem(&board, &self.options));
        self.waiting += 1;
    }

    /// The oldest answer. It is waited for only if too many are due, or no more boards will come.
    fn get(&mut self, py: Python<'_>, has_all_boards: bool) -> PyResult<Option<Solved>> {
        if self.waiting == 0 {
            return Ok(None);
        }
        let answers = self.answers.get_mut().unwrap_or_else(PoisonError::into_inner);
        let answer = if has_all_boards || self.waiting > self.most_waiting {
            Some(py.detach(move || receive(answers))?)
        } else {
            answers.try_recv().ok()
        };
        self.waiting -= usize::from(answer.is_some());
        answer.transpose()
    }

    fn cancel(&self) {
        self.options.cancel.cancel();
    }
}

fn solve_all(
    jobs: Receiver<Problem>,
    results: &Sender<PyResult<Solved>>,
    resources: Resources,
    stop: &Cancel,
) -> io::Result<bool> {
    let batch = batch::Batch {
        threads: resources.threads,
        most_workers: resources.megabytes,
        window: AHEAD * resources.threads,
        read_ahead: AHEAD,
        piped: true,
        stop,
    };
    let new_worker = |share| {
        let mut solver = resources.of_worker(share).solver();
        move |problem: Problem| solved(problem.solve(&mut solver, &mut |_| {}))
    };
    let emit = |answer| results.send(answer).map_err(|_| io::ErrorKind::BrokenPipe.into());
    batch.run_one_to_a_thread(jobs.into_iter(), new_worker, emit)
}
