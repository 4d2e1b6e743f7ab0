//! The options that say how hard to search.

use std::{num::NonZeroUsize, thread, time::Duration};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use goren_solver::{Analyst, Mode, Options};

/// Each command words `--time` and `--mode` for itself, and gives their defaults.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Search")]
pub struct Limits {
    /// Which moves the winner may use
    #[arg(long, default_value = "full", value_parser = mode(), ignore_case = true)]
    pub mode: Mode,
    /// Look N plies ahead and no further; implies --shortest
    #[arg(long, value_name = "N", value_parser = whole::<u32>, allow_negative_numbers = true)]
    pub depth: Option<u32>,
    /// The time for each position; 0 is no limit
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    #[arg(allow_negative_numbers = true)]
    pub time: Duration,
    /// The nodes for each position; with --threads 1 the answer is the same on every machine
    #[arg(long, value_name = "N", value_parser = whole::<u64>, allow_negative_numbers = true)]
    pub nodes: Option<u64>,
    /// The memory for the search's tables, in all
    #[arg(long, value_name = "MB", default_value = "256", value_parser = positive)]
    #[arg(allow_negative_numbers = true)]
    pub memory: usize,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Debug, clap::Args)]
pub struct Threads {
    /// The number of threads [default: every core]
    #[arg(long, value_name = "N", value_parser = thread_count, allow_negative_numbers = true)]
    threads: Option<usize>,
}

impl Threads {
    pub fn get(&self) -> usize {
        self.threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZeroUsize::get))
    }
}

impl Limits {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.mode = self.mode;
        options.depth = self.depth;
        options.time = Some(self.time).filter(|time| !time.is_zero());
        options.nodes = self.nodes;
        options
    }

    pub fn analyst(&self, threads: usize) -> Analyst {
        Analyst::new().with_threads(threads).with_memory(self.memory)
    }
}

fn mode() -> impl TypedValueParser<Value = Mode> {
    let names = [
        PossibleValue::new("vcf").help("every attacking move makes a four"),
        PossibleValue::new("vct").help("every attacking move leaves a win by fours"),
        PossibleValue::new("full").help("any move; also finds losses"),
    ];
    PossibleValuesParser::new(names).map(|name| match &*name.to_ascii_lowercase() {
        "vcf" => Mode::Vcf,
        "vct" => Mode::Vct,
        _ => Mode::Full,
    })
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    // Decades are as good as for ever, and cannot overflow the clock.
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds >= 0.0);
    let seconds = seconds.ok_or("give a number of seconds, such as 2 or 0.5, or 0 for no limit")?;
    Ok(Duration::from_secs_f64(if seconds == 0.0 { 0.0 } else { seconds.clamp(1e-9, 1e9) }))
}

pub fn whole<T: std::str::FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(
        |_| "give a whole number, 0 or more, in plain digits; leave the option out for no limit",
    )
}

pub fn positive(text: &str) -> Result<usize, &'static str> {
    let megabytes = text.parse().ok().filter(|megabytes| (1..=1 << 24).contains(megabytes));
    megabytes.ok_or("give a whole number of megabytes, such as 256, from 1 to 16777216")
}

fn thread_count(text: &str) -> Result<usize, &'static str> {
    let count = text.parse().ok().filter(|count| (1..=1024).contains(count));
    count.ok_or("give a whole number from 1 to 1024, or leave the option out to use every core")
}
