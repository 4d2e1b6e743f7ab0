//! `goren review`

mod annotate;
mod story;

use std::{io::Write, path::PathBuf, time::Instant};

use anyhow::{Context, bail};
use goren_records::Format;
use goren_solver::{Options, Review};
use serde::Serialize;

use crate::{
    exit::Status,
    input::{Entry, InputArgs, Origin},
    judge::Judgement,
    limits::Limits,
    session::{Desk, Reply, Session},
    whole_file::{WholeFile, refusal},
};

const EXAMPLES: &str = "\
Examples:
  goren review game.sgf                         The turning points, with the better moves
  goren review game.psq --time 2 -o notes.sgf   Look deeper, and save the marks and winning lines
  goren review tournament/ --json               One line of JSON a game";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("time", |arg| arg.default_value("0.2")))]
pub struct Args {
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
    /// Write the games as SGF, with the marks as comments and the winning lines as variations
    #[arg(short, long, value_name = "FILE.sgf")]
    output: Option<PathBuf>,
    /// Replace the output file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Serialize)]
struct Reviewed {
    #[serde(flatten)]
    origin: Origin,
    #[serde(flatten)]
    judgement: Judgement,
    #[serde(flatten)]
    review: Review,
    #[serde(skip)]
    entry: Entry,
    #[serde(skip)]
    options: Options,
}

impl Reply for Reviewed {
    fn origin(&self) -> &Origin {
        &self.origin
    }

    fn text(&self) -> String {
        story::of(self)
    }
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let mut output = None;
    if let Some(path) = &args.output {
        if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("sgf")) {
            bail!("a review is written as SGF; end the name {} with .sgf", path.display());
        }
        output = Some((WholeFile::create(path, args.force)?, path));
    }
    let hire = |desk: Desk| {
        let (analyst, mut options) =
            (args.limits.analyst(desk.share.threads), args.limits.options());
        options.cancel = desk.cancel.clone();
        move |entry: Entry| {
            let (origin, started) = (entry.origin.clone(), Instant::now());
            let review = analyst.review(&entry.game, &options, &mut |step| {
                let state = || format!("{} of {} moves searched", step.done, step.total);
                desk.show(&origin, started.elapsed().as_secs_f64() * 1e3, state);
            });
            let judgement = Judgement::new(&entry.game, &entry.record);
            Reviewed { origin, judgement, review, entry, options: options.clone() }
        }
    };
    // One game at a time: its positions keep every thread busy.
    let (input, json, threads) = (&args.input, args.json, args.limits.threads.get());
    let session = Session { input, json, unit: "games", threads, most_workers: 1, window: 1024 };
    let mut any = false;
    let status = session.run(Ok, hire, |reviewed| {
        let Some((file, path)) = &mut output else { return Ok(()) };
        any = true;
        let sgf = annotate::record(reviewed).write(Format::Sgf)?;
        file.write_all(&sgf.bytes).with_context(|| refusal(path))
    })?;
    output.filter(|_| any).map_or(Ok(()), |(file, _)| file.commit())?;
    Ok(status)
}
