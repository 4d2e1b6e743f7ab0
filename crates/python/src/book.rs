//! Books, as `goren.Book` holds them.

use std::path::PathBuf;

use goren_solver::{BookError as Fault, InBook};
use pyo3::prelude::*;

use crate::{
    errors::{BookError, InvalidProof, PastLimit, json},
    proof::Proof,
    waiting::{cores, interruptible},
};

#[pyclass(frozen)]
pub struct Book {
    pub book: goren_solver::Book,
    path: PathBuf,
}

fn raised(path: &std::path::Path, fault: &Fault) -> PyErr {
    let message = format!("{}: {fault}", path.display());
    match fault {
        Fault::Unsound(..) => InvalidProof::new_err(message),
        Fault::PastLimit(..) => PastLimit::new_err(message),
        _ => BookError::new_err(message),
    }
}

#[pymethods]
impl Book {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let book =
            py.detach(|| goren_solver::Book::open(&path)).map_err(|fault| raised(&path, &fault))?;
        Ok(Self { book, path })
    }

    fn summary(&self, py: Python<'_>) -> PyResult<String> {
        json(&py.detach(|| self.book.summary()).map_err(|fault| raised(&self.path, &fault))?)
    }

    fn add(&self, py: Python<'_>, proof: &Proof) -> PyResult<bool> {
        if let Some(proof) = proof.draw() {
            let added = interruptible(py, |cancel| self.book.add_draw(proof, cancel))?;
            return Ok(added.map_err(|fault| raised(&self.path, &fault))? == Some(InBook::Stored));
        }
        let proof = proof.compact()?;
        let added = interruptible(py, |cancel| self.book.add(proof, cores(), cancel))?;
        Ok(added.map_err(|fault| raised(&self.path, &fault))? == InBook::Stored)
    }

    fn check(&self, py: Python<'_>, into: Option<&Self>) -> PyResult<u64> {
        let checked = interruptible(py, |cancel| {
            self.book.check(into.map(|into| &into.book), cores(), cancel, |_, _| {})
        })?;
        checked.map_err(|fault| raised(&self.path, &fault))
    }

    fn failure(&self) -> Option<String> {
        self.book.failure().map(|fault| format!("{}: {fault}", self.path.display()))
    }

    /// Whether another process has kept something from being stored.
    fn close(&self, py: Python<'_>) -> PyResult<bool> {
        let caught_up = interruptible(py, |cancel| self.book.catch_up(cancel));
        py.detach(|| self.book.clone().close());
        Ok(matches!(caught_up?, Err(Fault::Locked)))
    }
}
