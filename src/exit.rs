//! How the program ends.

use std::{io, process::ExitCode};

use crate::terminal;

/// The exit status. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Everything was answered, whatever the answers.
    #[default]
    Answered = 0,
    /// A proof does not hold.
    ProofFailed = 1,
    /// Some input or option was bad, and a message has said so.
    BadInput = 2,
    /// Ctrl-C ended the work early; shells give this number to that signal.
    Interrupted = 130,
}

/// Turns a command's result into the exit status, reporting the error that ended it.
pub fn finish(result: anyhow::Result<Status>) -> ExitCode {
    let status = result.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return Status::Answered;
        }
        terminal::error(format_args!("{error:#}"));
        Status::BadInput
    });
    ExitCode::from(status as u8)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
