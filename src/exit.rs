//! How the program ends.

use crate::{signals, terminal};

/// The exit status. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Everything was answered, whatever the answers.
    #[default]
    Answered,
    /// A proof does not hold.
    ProofFailed,
    /// An output that was to be compared is not the right one.
    Differs,
    /// An input or option was bad, and a message has said so.
    BadInput,
    /// A signal ended the work early.
    Interrupted,
    /// An output could not be written, and a message has said so.
    NotWritten,
}

/// Turns a command's result into the exit status, reporting the error that ended it.
pub fn finish(result: anyhow::Result<Status>, of_book: Status) -> u8 {
    let mut status = result.unwrap_or_else(|error| {
        terminal::error(format_args!("{error:#}"));
        Status::BadInput
    });
    if let Some(error) = terminal::output_failure() {
        terminal::error(format_args!(
            "cannot write to standard output: {error}; check where it leads"
        ));
        status = Status::NotWritten;
    }
    match status.max(of_book) {
        Status::Answered => 0,
        Status::ProofFailed | Status::Differs => 1,
        Status::BadInput | Status::NotWritten => 2,
        Status::Interrupted => signals::exit_status(),
    }
}
