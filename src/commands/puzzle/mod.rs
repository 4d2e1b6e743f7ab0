//! `goren puzzle`

mod check;
mod grade;
mod kind;
mod mine;
mod sheet;

use crate::exit::Status;

const EXAMPLES: &str = "\
Examples:
  goren puzzle check book.json                          Is each puzzle sound, and unique?
  goren puzzle mine games/ --count 20 > puzzles.jsonl   Twenty puzzles from your own games
  goren puzzle sheet puzzles.jsonl -o sheet.html        A worksheet to print";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Say whether a puzzle is sound, how long it is, and whether it has a second solution
    Check(check::Args),
    /// Find sound and unique puzzles in games, and print each as a JSON position
    Mine(mine::Args),
    /// Write puzzles as a worksheet to print, with the answers on pages of their own
    Sheet(sheet::Args),
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    match &args.command {
        Command::Check(args) => check::run(args),
        Command::Mine(args) => mine::run(args),
        Command::Sheet(args) => sheet::run(args),
    }
}
