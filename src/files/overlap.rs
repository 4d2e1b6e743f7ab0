//! An output that is one of the inputs, or lies in one of their folders.

use std::{ffi::OsString, path::Path};

use anyhow::bail;
use goren_files::{input_of, require_no_lost_text};

use super::output::with_flags;
use crate::terminal;

/// Refuses an output that would destroy one of the inputs.
pub fn require_no_input(output: &Path, inputs: &[OsString]) -> anyhow::Result<()> {
    if input_of(output, inputs).is_some() {
        bail!("{} is among the inputs; choose another name for the output", output.display());
    }
    Ok(())
}

/// For games that are written back: refuses if `output` is the only copy of text that was lost.
pub fn require_no_loss(output: &Path, inputs: &[OsString], lost_text: bool) -> anyhow::Result<()> {
    if lost_text {
        require_no_lost_text(output, inputs).map_err(with_flags)?;
    }
    // Passing it over instead could lose the games that only it holds.
    if let Some(folder) = input_of(output, inputs).filter(|input| input.is_dir()) {
        terminal::warn(format_args!(
            "{} lies in {}, so its old games were read with the rest; to leave them out, write to another folder",
            output.display(),
            folder.display()
        ));
    }
    Ok(())
}
