//! Makes the weights of the judge and of the prover, and the numbers that steer that, from goren's own games.
//! docs/training.md describes a run.

mod adam;
mod algebra;
mod asides;
mod fit;
mod game;
mod gate;
mod generate;
mod growth;
mod prover;
mod run;
mod starts;
mod steering;
mod store;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use clap::{Args, Parser};

use crate::{
    prover::Training,
    run::{Plan, Run},
    steering::Tuning,
};

/// Teaches goren by its own games. Stop it at any time, and run it again to go on.
#[derive(Parser)]
enum Job {
    /// Make the weights of the judge
    Judge(JudgeArgs),
    /// Make the weights of the network that orders the proof search
    Prover(NetworkArgs),
    /// Tune the numbers that steer the proof search
    Steering(RunArgs),
}

#[derive(Args)]
struct RunArgs {
    /// Holds all that the run has made
    folder: PathBuf,
    /// End with the round in which the run has had so many in all [default: never]
    #[arg(long, value_name = "HOURS", value_parser = hours, allow_negative_numbers = true)]
    core_hours: Option<f64>,
}

#[derive(Args)]
struct NetworkArgs {
    #[command(flatten)]
    run: RunArgs,
    /// Begin a new run with these weights, and not with random ones
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
}

#[derive(Args)]
struct JudgeArgs {
    #[command(flatten)]
    network: NetworkArgs,
    /// The nodes of the search for each move
    #[arg(long, default_value_t = 1_500, value_parser = clap::value_parser!(u64).range(10..=10_000_000))]
    nodes: u64,
}

fn hours(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&hours: &f64| hours > 0.0).ok_or("use a number above 0, such as 0.5")
}

fn main() -> Result<()> {
    match Job::parse() {
        Job::Judge(args) => train_judge(&args),
        Job::Prover(args) => train_prover(&args),
        Job::Steering(args) => tune_steering(&args),
    }
}

fn train_judge(args: &JudgeArgs) -> Result<()> {
    let NetworkArgs { run: RunArgs { folder, core_hours }, from } = &args.network;
    let mut run = Run::open(folder, from.as_deref(), Plan::usual(args.nodes))?;
    println!("{run}");
    while !run.is_done(core_hours.unwrap_or(f64::INFINITY)) {
        println!("{}", run.round()?);
    }
    tell_of_weights(&folder.join(store::WEIGHTS), from.as_deref())
}

fn train_prover(args: &NetworkArgs) -> Result<()> {
    let NetworkArgs { run: RunArgs { folder, core_hours }, from } = args;
    let mut training = Training::open(folder, from.as_deref(), prover::Plan::USUAL)?;
    println!("{training}");
    while !training.is_done(core_hours.unwrap_or(f64::INFINITY)) {
        println!("{}", training.round()?);
    }
    tell_of_weights(&folder.join(prover::WEIGHTS), from.as_deref())
}

fn tell_of_weights(best: &Path, from: Option<&Path>) -> Result<()> {
    println!("The best weights are in {}.", best.display());
    if let Some(given) = from
        && fs::read(given)? == fs::read(best)?
    {
        let given = given.display();
        println!("They are the same as {given}. For better ones, go on with more --core-hours.");
    }
    Ok(())
}

fn tune_steering(RunArgs { folder, core_hours }: &RunArgs) -> Result<()> {
    let mut tuning = Tuning::open(folder, steering::Plan::USUAL)?;
    println!("{tuning}");
    while tuning.core_hours() < core_hours.unwrap_or(f64::INFINITY) {
        println!("{}", tuning.round()?);
    }
    println!("The numbers are in {}.", folder.join(steering::SOURCE).display());
    Ok(())
}
