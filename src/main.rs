//! The `goren` program. Each command parses its options, calls the libraries and prints.

mod batch;
mod book;
mod commands;
mod exit;
mod files;
mod input;
mod options;
mod proofs;
mod signals;
mod terminal;

use std::process::ExitCode;

fn main() -> ExitCode {
    signals::survive_large_files();
    let ended = commands::run();
    exit::finish(ended, book::close())
}
