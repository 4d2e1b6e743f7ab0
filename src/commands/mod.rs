//! The commands. Each has a module with its `Args` and its `run`, and a line in each list here.

mod atlas;
mod audit;
mod balance;
mod bench;
mod book;
mod completions;
mod contest;
mod convert;
mod defend;
mod engine;
mod judge;
mod moves;
mod play;
mod proof;
mod puzzle;
mod review;
mod serve;
mod solve;
mod verify;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use crate::{exit::Status, terminal};

const EXAMPLES: &str = "\
Examples:
  goren judge game.sgf                  Who won, and on which move?
  goren solve h8a1i8a3j8a5              Is there a forced win from here?
  goren defend h8a1i8a3j8               Which moves stop the threat?
  goren review game.sgf --rule renju    Where was the game decided?
  goren play --against 3                A game against goren

A point is written h8: columns from a on the left, rows from 1 at the bottom.
Exit status: 0 answered, 1 a proof failed, 2 bad input or a failed write, 130 interrupted.";

/// A referee and forced-win solver for gomoku and renju
#[derive(Debug, Parser)]
#[command(name = "goren", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Say who won a game, and on which move
    Judge(judge::Args),
    /// Say who wins from a position, and how
    Solve(solve::Args),
    /// Say what each move of a position is worth
    Moves(moves::Args),
    /// List the moves that hold against the opponent's threat
    Defend(defend::Args),
    /// Find where a game was won and lost
    Review(review::Args),
    /// Check puzzles, find them in games, or print them
    Puzzle(puzzle::Args),
    /// Check an opening library, and mend its holes
    Audit(audit::Args),
    /// Show, check or add to a book of proved positions
    Book(book::Args),
    /// Say who wins the empty boards and the renju openings
    Atlas(atlas::Args),
    /// Check proofs by the plain rules
    Verify(verify::Args),
    /// Write proofs in another form, or make them shorter and smaller
    Proof(proof::Args),
    /// Write games in another format, or as a picture
    Convert(convert::Args),
    /// Study positions and games on a board, in your browser
    Serve(serve::Args),
    /// Play against goren or another person, with the board shown or hidden
    Play(play::Args),
    /// Make even starts, for swap2 or for matches between engines
    Balance(balance::Args),
    /// Play inside another board, such as Piskvork or Yixin-Board, by the Gomocup protocol
    Engine(engine::Args),
    /// Answer two online-judge problems, byte for byte
    Contest(contest::Args),
    /// Solve a fixed set of positions, and report nodes and time
    Bench(bench::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

pub fn run(mut words: Vec<OsString>) -> anyhow::Result<Status> {
    if engine::is_implied(&words) {
        words.insert(1, "engine".into());
    }
    let command = match Cli::try_parse_from(words) {
        Ok(cli) => cli.command,
        Err(error) if error.use_stderr() => error.exit(),
        Err(help) => {
            terminal::print(&help.render().ansi().to_string());
            return Ok(Status::Answered);
        }
    };
    match command {
        Command::Judge(args) => judge::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Moves(args) => moves::run(&args),
        Command::Defend(args) => defend::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Puzzle(args) => puzzle::run(&args),
        Command::Audit(args) => audit::run(&args),
        Command::Book(args) => book::run(&args),
        Command::Atlas(args) => atlas::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Proof(args) => proof::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Serve(args) => serve::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Balance(args) => balance::run(&args),
        Command::Engine(args) => engine::run(&args),
        Command::Contest(args) => contest::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Completions(args) => completions::run(&args, Cli::command()),
    }
}
