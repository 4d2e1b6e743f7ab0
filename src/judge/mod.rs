//! `goren judge`

mod judgement;

use goren_records::Diagram;
use serde::Serialize;

pub use self::judgement::{Judgement, sentence};
use crate::{
    board,
    exit::Status,
    input::{InputArgs, Origin},
    terminal,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: InputArgs,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    origin: &'a Origin,
    #[serde(flatten)]
    judgement: Judgement,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let mut status = Status::Answered;
    for entry in args.input.entries()? {
        match entry {
            Ok(entry) if args.json => {
                let judgement = Judgement::new(&entry.game, &entry.record);
                terminal::print_json(&Line { origin: &entry.origin, judgement })?;
            }
            Ok(entry) => {
                let board = board::styled(
                    &Diagram::of_game(&entry.game).rule_assumed(entry.rule_assumed()),
                );
                terminal::print(&format!("{}\n\n{board}", sentence(&entry.game)))?;
            }
            Err(bad) => {
                bad.report(args.json)?;
                status = Status::BadInput;
            }
        }
    }
    Ok(status)
}
