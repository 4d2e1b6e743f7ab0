//! `goren._native`: what the Python package calls. Reports cross as the JSON that the program prints.
#![cfg(feature = "python")]

mod batch;
mod board;
mod book;
mod cluster;
mod errors;
mod files;
mod keywords;
mod library;
mod matches;
mod opinions;
mod played;
mod proof;
mod saving;
mod search;
mod waiting;

use goren_rules::Symmetry;
use pyo3::{prelude::*, types::PyTuple};

/// Runs the program.
#[pyfunction]
fn run(py: Python<'_>, words: Vec<std::ffi::OsString>) -> u8 {
    py.detach(|| goren::run(words))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("SYMMETRIES", PyTuple::new(module.py(), board::names(Symmetry::ALL))?)?;
    module.add_class::<batch::Batch>()?;
    module.add_class::<board::Board>()?;
    module.add_class::<book::Book>()?;
    module.add_class::<cluster::JobTree>()?;
    module.add_class::<cluster::Worker>()?;
    module.add_class::<files::Reader>()?;
    module.add_class::<files::Written>()?;
    module.add_class::<matches::Match>()?;
    module.add_class::<played::Census>()?;
    module.add_class::<played::Finder>()?;
    module.add_class::<proof::Proof>()?;
    module.add_class::<search::Search>()?;
    module.add_function(wrap_pyfunction!(files::write, module)?)?;
    module.add_function(wrap_pyfunction!(opinions::balance, module)?)?;
    module.add_function(wrap_pyfunction!(opinions::choose, module)?)?;
    module.add_function(wrap_pyfunction!(opinions::estimate, module)?)?;
    module.add_function(wrap_pyfunction!(opinions::policy, module)?)?;
    module.add_function(wrap_pyfunction!(saving::save_games, module)?)?;
    module.add_function(wrap_pyfunction!(saving::save_proof, module)?)?;
    module.add_function(wrap_pyfunction!(run, module)?)
}
