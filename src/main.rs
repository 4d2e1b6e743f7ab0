//! The `goren` program: one module a command.

mod args;
mod at;
mod batch;
mod bench;
mod board;
mod completions;
mod contest;
mod convert;
mod defend;
mod exit;
mod input;
mod interrupt;
mod judge;
mod limits;
mod play;
mod review;
mod serve;
mod session;
mod solve;
mod stream;
mod terminal;
mod verify;
mod whole_file;
mod wording;

use std::process::ExitCode;

use clap::Parser;

use crate::args::{Cli, Command};

fn main() -> ExitCode {
    exit::finish(match Cli::parse().command {
        Command::Judge(args) => judge::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Defend(args) => defend::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Serve(args) => serve::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Contest(args) => contest::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Completions(args) => completions::run(&args),
    })
}
