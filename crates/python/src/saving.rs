//! Files, written as the program writes them.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use goren_files::{Error, Output, Refusal, Replace, require_no_lost_text};
use pyo3::{
    exceptions::{PyFileExistsError, PyIsADirectoryError, PyOSError, PyPermissionError},
    prelude::*,
};

/// `damaged` are the files that the games were read from with text that could not be decoded.
#[pyfunction]
pub fn save_games(
    py: Python<'_>,
    path: PathBuf,
    data: &[u8],
    force: bool,
    damaged: Vec<PathBuf>,
) -> PyResult<()> {
    let save = || {
        require_no_lost_text(&path, &damaged)?;
        let file = Output::create(&path, Replace::IfNothingIsLost.unless_forced(force))?;
        write(file, &path, data)
    };
    py.detach(save).map_err(raised)
}

/// Returns false if the file stays because it has a shorter proof of the same.
#[pyfunction]
pub fn save_proof(py: Python<'_>, path: PathBuf, data: &[u8], force: bool) -> PyResult<bool> {
    match py.detach(|| write(Output::for_proofs(&path, force)?, &path, data)) {
        Err(Error::NeedsForce { refusal: Refusal::ShorterProof, .. }) => Ok(false),
        written => written.map(|()| true).map_err(raised),
    }
}

fn write(mut file: Output, path: &Path, data: &[u8]) -> Result<(), Error> {
    file.write_all(data).map_err(|error| {
        error.downcast().unwrap_or_else(|cause| Error::Io { path: path.into(), cause })
    })?;
    file.commit()
}

fn raised(error: Error) -> PyErr {
    let with_force = format!("{error}; choose another name, or replace it with force=True");
    match &error {
        Error::NeedsForce { refusal: Refusal::ReadOnly, .. } => {
            PyPermissionError::new_err(with_force)
        }
        Error::NeedsForce { .. } => PyFileExistsError::new_err(with_force),
        Error::LostText(_) => PyFileExistsError::new_err(format!(
            "{error}; read it with encoding=, or write to a new file"
        )),
        Error::PartOfBook(_) => PyFileExistsError::new_err(error.to_string()),
        Error::Folder(_) => PyIsADirectoryError::new_err(error.to_string()),
        // Python picks the subclass by the number, which on Windows means something else.
        Error::Io { path, cause } => match cause.raw_os_error().filter(|_| cfg!(unix)) {
            Some(number) => {
                PyOSError::new_err((number, cause.to_string(), path.as_os_str().to_owned()))
            }
            None => std::io::Error::new(cause.kind(), error.to_string()).into(),
        },
    }
}
