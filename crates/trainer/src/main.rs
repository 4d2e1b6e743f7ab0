//! Makes the judge's weights from games that it plays against itself. docs/training.md describes a run.

mod fit;
mod game;
mod gate;
mod generate;
mod run;
mod starts;
mod store;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use crate::run::{Plan, Run};

/// Makes the weights of goren's judge. Stop it at any time, and run it again to go on.
#[derive(Parser)]
struct Args {
    /// Holds the games, and weights.bin with the best weights so far
    folder: PathBuf,
    /// End with the round in which the run has had so many in all [default: never]
    #[arg(long, value_name = "HOURS", value_parser = hours)]
    core_hours: Option<f64>,
    /// The nodes of the search for each move
    #[arg(long, default_value_t = 1_500, value_parser = clap::value_parser!(u64).range(10..=10_000_000))]
    nodes: u64,
    /// Begin a new run with these weights, and not with random ones
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
}

fn hours(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&hours: &f64| hours > 0.0).ok_or("use a number above 0, such as 0.5")
}

fn main() -> Result<()> {
    let args = Args::parse();
    let mut run = Run::open(&args.folder, args.from.as_deref(), Plan::usual(args.nodes))?;
    println!("{run}");
    while !run.is_done(args.core_hours.unwrap_or(f64::INFINITY)) {
        println!("{}", run.round()?);
    }
    println!("The best weights are in {}.", args.folder.join(store::WEIGHTS).display());
    Ok(())
}
