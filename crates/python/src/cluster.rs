//! The two ends of `goren.cluster.prove`. Jobs and reports cross as JSON, and proofs in the compact form.

use std::{
    sync::{Mutex, PoisonError},
    time::Instant,
};

use goren_rules::CompactProof;
use goren_solver::{
    Cancel, Solver,
    cluster::{self, Job, JobReport},
};
use goren_study::{Problem, SearchKind};
use pyo3::prelude::*;

use crate::{
    board::Board,
    errors::{InvalidProof, bad_value, json},
    proof::Proof,
    search::{Search, Told, problem, solved},
    waiting::{cores, interruptible},
};

// Python aligns its objects to no more than this.
const _: () = assert!(align_of::<Solver>() <= 16 && align_of::<cluster::JobTree>() <= 16);

#[pyclass]
pub struct JobTree {
    tree: cluster::JobTree,
    problem: Problem,
    started: Instant,
}

fn job(text: &str) -> PyResult<Job> {
    serde_json::from_str(text).map_err(bad_value)
}

fn report(text: &str, proof: Option<&[u8]>) -> PyResult<JobReport> {
    let unreadable = |error: &dyn std::fmt::Display| {
        InvalidProof::new_err(format!("its report cannot be read: {error}"))
    };
    let mut report: JobReport = serde_json::from_str(text).map_err(|error| unreadable(&error))?;
    report.proof =
        proof.map(CompactProof::read_gproof).transpose().map_err(|error| unreadable(&error))?;
    Ok(report)
}

#[pymethods]
impl JobTree {
    #[new]
    fn new(py: Python<'_>, board: PyRef<'_, Board>, search: &Search) -> PyResult<Self> {
        let problem = problem(&board, &search.options(SearchKind::Solve));
        let started = Instant::now();
        let tree = interruptible(py, |_| cluster::JobTree::new(&problem.game, &problem.options))?;
        Ok(Self { tree, problem, started })
    }

    fn is_open(&self) -> bool {
        self.tree.is_open()
    }

    fn next_job(&mut self, py: Python<'_>, worker: usize) -> PyResult<Option<String>> {
        interruptible(py, |_| self.tree.next_job(worker))?.as_ref().map(json).transpose()
    }

    fn give_back(&mut self, job: &str) -> PyResult<()> {
        self.tree.give_back(&self::job(job)?);
        Ok(())
    }

    /// A report that is refused raises InvalidProof, and its job is given back.
    fn take(
        &mut self,
        py: Python<'_>,
        job: &str,
        report: &str,
        proof: Option<&[u8]>,
    ) -> PyResult<()> {
        let job = self::job(job)?;
        interruptible(py, |cancel| {
            let report = self::report(report, proof).inspect_err(|_| self.tree.give_back(&job))?;
            self.tree
                .take(&job, report, cores(), cancel)
                .map_err(|error| InvalidProof::new_err(error.to_string()))
        })?
    }

    fn answer(&mut self, py: Python<'_>) -> PyResult<(Told, Option<Proof>)> {
        interruptible(py, |_| {
            let mut answer = self.tree.answer();
            answer.ms = self.started.elapsed().as_secs_f64() * 1e3;
            solved(self.problem.clone().report(&mut Solver::new(), answer))
        })?
    }
}

/// It keeps its tables from job to job.
#[pyclass(frozen)]
pub struct Worker(Mutex<Solver>);

#[pymethods]
impl Worker {
    #[new]
    fn new(threads: usize, megabytes: usize) -> Self {
        Self(Solver::new().with_threads(threads).with_memory(megabytes).remembering().into())
    }

    fn work(&self, py: Python<'_>, job: &str) -> PyResult<(String, Option<Vec<u8>>)> {
        let job = self::job(job)?;
        interruptible(py, |cancel: &Cancel| {
            let (report, mut bytes) = (
                self.0.lock().unwrap_or_else(PoisonError::into_inner).work(&job, cancel),
                Vec::new(),
            );
            let proof =
                report.proof.as_ref().map(|proof| proof.write_gproof(&mut bytes)).transpose()?;
            Ok((json(&report)?, proof.map(|()| bytes)))
        })?
    }
}
