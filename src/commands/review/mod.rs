//! `goren review`

mod graph;
mod text;

use std::{
    io::Write,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::bail;
use goren_records::{Format, Record, Shown};
use goren_study::{Problem, SearchKind, flags};

use crate::{
    batch::{Ended, SearchBatch, SearchContext},
    exit::Status,
    files::{self, Output},
    input::{Entry, InputArgs, Origin},
    options::SearchArgs,
    terminal,
};

const EXAMPLES: &str = "\
Examples:
  goren review game.sgf                         The score at each move, the turning points and the slips
  goren review game.psq --time 2 -o notes.sgf   Look deeper, and save the marks and winning lines
  goren review tournament/ --json               One line of JSON a game";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("nodes", |arg| arg.help("The nodes for each position, in place of the time; the review is then the same on every run")))]
#[command(mut_args = flags::with_defaults(SearchKind::Review))]
pub struct Args {
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
    /// Write the games as SGF, with the marks and slips as comments, and the better moves as variations
    #[arg(short, long, value_name = "FILE.sgf")]
    output: Option<PathBuf>,
    /// Replace the output file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let mut output = None;
    if let Some(path) = &args.output {
        if path == Path::new("-") {
            bail!("-o needs a file, since the reviews go to standard output; give a name");
        }
        if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("sgf")) {
            bail!("a review is written as SGF; end the name {} with .sgf", path.display());
        }
        output = Some(files::create(path, args.force)?);
    }
    let resources = args.search.resources();
    let options =
        args.search.options(SearchKind::Review, &args.input, &[args.output.as_deref()])?;
    let prepare = move |Entry { origin, record, game, .. }| {
        Ok((origin, (Problem::new(game, &record, options.clone()), record)))
    };
    let new_worker = |context: SearchContext| {
        move |origin: &Origin, (mut problem, record): (Problem, Record)| {
            problem.options.cancel = context.cancel.clone();
            let started = Instant::now();
            Ok(problem.review(record, &resources.analyst(), &mut |step| {
                let state = || format!("{} of {} moves searched", step.done, step.total);
                context.show(origin, started.elapsed().as_secs_f64() * 1e3, state);
            }))
        }
    };
    // One game at a time: its positions keep every thread busy.
    let mut searches = SearchBatch::one_at_a_time(&args.input, args.json, "games");
    searches.writes_files = output.is_some();
    searches.shown = if output.is_some() {
        Some(Shown::In(Format::Sgf))
    } else {
        (!args.json).then_some(Shown::Names)
    };
    let (mut written, mut lost_text) = (0, false);
    let ended = searches.run(prepare, new_worker, |_, report| {
        if let Some(file) = &mut output {
            file.write_all(&report.annotated().write(Format::Sgf)?.bytes)?;
            written += 1;
            lost_text |= report.record.has_undecoded_bytes();
        }
        Ok(())
    })?;
    if let Some((file, path)) = output.zip(args.output.as_deref()) {
        files::require_no_loss(path, &args.input.inputs, lost_text)?;
        finish(file, path, written, &ended)?;
    }
    Ok(ended.status)
}

/// An old file may be the only copy of the games that were not read or not reached, so only a run
/// that has reviewed them all replaces it.
fn finish(file: Output, path: &Path, written: u64, ended: &Ended) -> anyhow::Result<()> {
    let (name, is_whole) = (path.display(), ended.status == Status::Answered);
    if written == 0 {
        terminal::note(format_args!("{name} was not written"));
    } else if !is_whole && file.replaces_a_file() {
        terminal::note(format_args!(
            "{name} was left as it is, since not every game was reviewed; write to a new file to get those that are"
        ));
    } else {
        file.commit()?;
        if !is_whole {
            terminal::note(format_args!(
                "{name} holds only the {} shown",
                terminal::count(written, "game")
            ));
        }
    }
    Ok(())
}
