//! What the program adds to an [`Output`]: its flags in the errors, and its care of signals.

use std::path::Path;

use anyhow::anyhow;
use goren_files::{Error, Output, Replace};

use crate::signals;

/// Fails at once if `path` cannot be written, or exists and may not be replaced.
pub fn create(path: &Path, may_replace: bool) -> anyhow::Result<Output> {
    signals::start();
    Output::create(path, Replace::Never.unless_forced(may_replace)).map_err(with_flags)
}

/// Fails at once if `path` cannot be written, or without `force` holds anything but proofs.
pub fn create_for_proofs(path: &Path, force: bool) -> anyhow::Result<Output> {
    signals::start();
    Output::for_proofs(path, force).map_err(with_flags)
}

/// The error, followed by the flag that would mend it.
pub fn with_flags(error: Error) -> anyhow::Error {
    match error {
        Error::NeedsForce { .. } => {
            anyhow!("{error}; choose another name, or replace it with --force")
        }
        Error::LostText(_) => anyhow!("{error}; give --encoding, or write to a new file"),
        _ => error.into(),
    }
}
