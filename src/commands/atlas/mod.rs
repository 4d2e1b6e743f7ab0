//! `goren atlas`

mod campaign;
mod cluster;
mod folder;
mod listing;

use std::path::PathBuf;

use anyhow::Context;
use goren_solver::{Atlas, AtlasQuestion};
use goren_study::Seconds;

use self::{campaign::Campaign, listing::Entry};
use crate::{
    exit::Status,
    options::{ThreadArgs, values::megabytes},
    progress_log::ProgressArg,
};

const EXAMPLES: &str = "\
Examples:
  goren atlas                                Who wins the empty boards and the renju openings?
  goren solve h8h9j6 --rule renju --hints atlas --time 0 --proof D13.gproof
                                             Prove one of them again
  goren atlas D9 I11 --campaign my-campaign  Work on two that are open, for hours

The atlas is built in. It holds the top of proofs that goren has made and verified.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Only these questions, such as D4 or renju [default: all]
    #[arg(value_name = "CODE")]
    codes: Vec<String>,
    /// Print one line of JSON for each question
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    campaign: CampaignArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Making an atlas")]
#[group(requires = "campaign", args = ["time", "memory", "cluster", "threads", "progress"])]
struct CampaignArgs {
    /// Work on the questions, keep all in this folder, and make an atlas of its proofs there
    #[arg(long, value_name = "FOLDER")]
    campaign: Option<PathBuf>,
    /// The seconds for this run; 0 is until each question has had its share [default: 0]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    time: Option<Seconds>,
    /// Search on the Dask cluster whose scheduler is here, by the Python package
    #[arg(long, value_name = "ADDRESS")]
    cluster: Option<String>,
    /// The memory for the search's tables, in all
    #[arg(long, value_name = "MB", default_value_t = 4096, value_parser = megabytes)]
    #[arg(allow_negative_numbers = true)]
    memory: usize,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    progress: ProgressArg,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let questions = named(&args.codes)?;
    let Some(folder) = &args.campaign.campaign else {
        let entry = |question| Entry::new(question, Atlas::BUILT_IN, None);
        listing::print(&Vec::from_iter(questions.iter().map(entry)), args.json)?;
        return Ok(Status::Answered);
    };
    Campaign::open(folder, &args.campaign)?.run(&questions, args.json)
}

fn named(codes: &[String]) -> anyhow::Result<Vec<AtlasQuestion>> {
    let all = AtlasQuestion::all();
    if codes.is_empty() {
        return Ok(all);
    }
    let find = |code: &String| {
        let found = all.iter().find(|question| question.code.eq_ignore_ascii_case(code));
        found.cloned().with_context(|| {
            format!(
                "the atlas has no question {code}; `goren atlas` lists their codes, and `goren solve` looks up any position"
            )
        })
    };
    codes.iter().map(find).collect()
}
