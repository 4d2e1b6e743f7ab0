//! The `goren` program: one module a command.

mod args;
mod completions;
mod exit;
mod terminal;
mod whole_file;

use std::process::ExitCode;

use clap::Parser;

use crate::args::{Cli, Command};

fn main() -> ExitCode {
    exit::finish(match Cli::parse().command {
        Command::Completions(args) => completions::run(&args),
    })
}
