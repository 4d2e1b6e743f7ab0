//! The `goren` program. Each command parses its options, calls the libraries and prints.

mod allocator;
mod batch;
mod book;
mod checkpoint;
mod commands;
mod exit;
mod files;
mod input;
mod options;
mod progress_log;
mod proofs;
mod signals;
mod terminal;

/// Runs a whole command line, once in a process, and returns the exit status. It is a library only
/// so that the Python package can carry it.
#[doc(hidden)]
pub fn run(words: Vec<std::ffi::OsString>) -> u8 {
    signals::survive_large_files();
    let ended = commands::run(words);
    exit::finish(ended, book::close())
}

/// Runs the README's Rust as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
