//! `goren balance`

use std::num::NonZeroUsize;

use anyhow::bail;
use goren_rules::{Rule, Size};
use goren_study::{EvenStartReport, SearchKind, flags};

use crate::{
    exit::Status,
    input::RuleParser,
    options::{LimitArgs, values::at_least_one},
    signals::{self, Catch},
    terminal,
};

const EXAMPLES: &str = "\
Examples:
  goren balance --rule standard                             Three stones to open swap2 with
  goren balance --stones 5 --count 20 --rule renju > a.jsonl   Twenty starts for a match
  goren convert a.jsonl --to offsets                        The same as Gomocup's opening file

Each start is a line of JSON, which every command reads. That it is even is an estimate.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("time", |flag| flag.help("The seconds for each attempt; 0 is no limit")))]
#[command(mut_arg("nodes", |flag| flag.help("The nodes for each attempt; more make it surer")))]
#[command(mut_args = flags::with_defaults(SearchKind::Balance))]
pub struct Args {
    /// The stones of each start, 1 to 40
    #[arg(long, value_name = "N", default_value_t = 3, allow_negative_numbers = true, value_parser = stones)]
    stones: usize,
    /// The number of starts; no two are mirror images
    #[arg(long, value_name = "K", default_value = "1", allow_negative_numbers = true, value_parser = at_least_one)]
    count: NonZeroUsize,
    /// The rule
    #[arg(long, default_value_t, ignore_case = true, value_parser = RuleParser)]
    rule: Rule,
    /// Points on a side of the board, 5 to 26
    #[arg(long, value_name = "N", default_value_t)]
    size: Size,
    /// Make the same starts on every run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The output is JSON in any case.
    #[arg(long, hide = true)]
    json: bool,
    #[command(flatten)]
    search: LimitArgs,
}

fn stones(text: &str) -> Result<usize, String> {
    let most = EvenStartReport::MOST_STONES;
    let count = text.parse().ok().filter(|count| (1..=most).contains(count));
    count.ok_or_else(|| format!("give a whole number from 1 to {most}"))
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let mut options = args.search.options(SearchKind::Balance);
    options.cancel = signals::catch(Catch::CtrlC);
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let analyst = args.search.resources().analyst();
    let mut starts = analyst.even_starts(args.rule, args.size, args.stones, seed, &options);
    for found in 0..args.count.get() {
        match starts.next() {
            Some(start) => terminal::print_json(&EvenStartReport::from(start))?,
            None if options.cancel.is_cancelled() => return Ok(Status::Interrupted),
            None => bail!(
                "{} found, of {}: the other positions that were tried are uneven or decided; \
                give another number of --stones, or a larger --size",
                terminal::count(found as u64, "even start"),
                args.count
            ),
        }
        if terminal::is_closed() {
            break;
        }
    }
    Ok(Status::Answered)
}
