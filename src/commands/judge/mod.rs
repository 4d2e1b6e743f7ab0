//! `goren judge`

mod summary;
mod text;

use std::{
    ffi::OsString,
    io::{self, IsTerminal},
    iter,
};

use anyhow::{Context, bail};
use goren_records::{Record, Shown};
use goren_rules::{Procedure, Reason};
use goren_solver::Cancel;
use goren_study::{Finder, Judgement, batch::Batch, check_opening};
use indicatif::ProgressBar;

use self::summary::Summary;
use crate::{
    batch::Headed,
    exit::Status,
    input::{BadRecord, Entry, InputArgs, Origin, Records, one_of},
    options::ThreadArgs,
    terminal,
};

const EXAMPLES: &str = "\
Examples:
  goren judge h8a1i8a2j8a3k8a4l8        A move string
  goren judge game.sgf --rule renju     A file, with its board and forbidden points
  goren judge games/                    A line a game, and a summary
  goren judge archive.rif.gz --json     A line of JSON a game
  goren judge games/ --opening swap2    Also check the opening procedure
  goren judge games/ --reaching h8i9j8  Only the games that reach this position";

/// Games are taken in chunks of about this many nodes, since one takes only a microsecond.
const CHUNK_NODES: usize = 16_384;
/// Only one thread reads at a time, which cannot keep more than this many busy.
const MOST_THREADS: usize = 4;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,

    /// Draw the board of every game, also when there are several
    #[arg(long, conflicts_with = "json")]
    boards: bool,

    /// Also check as much of this opening procedure as each record shows
    #[arg(long, value_name = "PROCEDURE", ignore_case = true)]
    #[arg(value_parser = one_of::<Procedure>(Procedure::ALL.iter().map(|procedure| procedure.name())))]
    opening: Option<Procedure>,

    /// Take only the games that reach this position, in any order of moves or mirrored
    #[arg(long, value_name = "POSITION", value_hint = clap::ValueHint::FilePath)]
    reaching: Option<OsString>,

    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    Json,
    OnlyGame,
    Boards,
    Lines,
}

struct Chunk {
    records: Vec<Result<(Origin, Record), BadRecord>>,
    skipped: usize,
    is_last: bool,
}

/// A chunk's output, in order: text for standard output, and errors between.
#[derive(Default)]
struct Judged {
    errors: Vec<(String, BadRecord)>,
    text: String,
    summary: Summary,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let finder = args.reaching.as_ref().map(|given| finder(&args.input, given));
    let finder = finder.transpose().context("--reaching")?;
    let mut records = args.input.records()?.showing(Shown::Names);
    let first = records.next();
    let (piped, in_folder) = (records.may_block(), records.is_in_folder());
    let first = chunk(first, &mut records);
    let view = match first.records.len() {
        _ if args.json => View::Json,
        1 if first.is_last && !in_folder && first.skipped == 0 => View::OnlyGame,
        _ if args.boards => View::Boards,
        // The next may be long in coming, so this one is answered as if it were alone.
        _ if piped => View::OnlyGame,
        _ => View::Lines,
    };
    let mut has_more = !first.is_last;
    let threads =
        if has_more && !piped { ThreadArgs::default().count().min(MOST_THREADS) } else { 1 };
    let rest = iter::from_fn(move || {
        has_more.then(|| chunk(None, &mut records)).inspect(|next| has_more = !next.is_last)
    });
    let chunks = iter::once(first).chain(rest);
    // On a terminal the lines themselves show the progress.
    let bar = if io::stdout().is_terminal() {
        ProgressBar::hidden()
    } else {
        terminal::progress_bar(None, "games")
    };
    let mut summary = Summary::default();
    summary.is_filtered = finder.is_some();
    let stop = &Cancel::default();
    // Judging a game costs no more than reading it, so each worker reads its own.
    let batch =
        Batch { threads, most_workers: threads, window: threads * 16, read_ahead: 0, piped, stop };
    batch.run(
        chunks,
        |_| |chunk| judge(chunk, view, args.opening, finder.as_ref()),
        |judged| {
            let Judged { errors, text, summary: part } = judged?;
            for (before, bad) in errors {
                terminal::print(&before);
                bad.report(args.json)?;
            }
            terminal::print(&text);
            if summary.read() > 0 {
                bar.set_position(summary.read());
            }
            summary.merge(part);
            if terminal::is_closed() {
                stop.cancel();
            }
            anyhow::Ok(())
        },
    )?;
    bar.finish_and_clear();
    let is_one_game = view == View::OnlyGame && summary.read() == 1 && summary.games() == 1;
    if view == View::Json {
        summary.left_out().for_each(terminal::note);
    } else if summary.read() > 0 && !is_one_game {
        let needs_gap = view != View::Boards && summary.games() > 0;
        let mut text = String::from(if needs_gap { "\n" } else { "" });
        summary.write(&mut text)?;
        terminal::print(&text);
    }
    Ok(if summary.bad > 0 { Status::BadInput } else { Status::Answered })
}

fn finder(input: &InputArgs, given: &OsString) -> anyhow::Result<Finder> {
    if given == "-" && input.reads_standard_input() {
        bail!("standard input cannot hold both the position and the games; name a file for one");
    }
    let flags = InputArgs {
        rule: input.rule,
        size: input.size,
        rows_down: input.rows_down,
        skip_i: input.skip_i,
        swap_signs: input.swap_signs,
        ..InputArgs::default()
    };
    let entry = flags.position(given)?;
    if let Some(verdict) = entry.game.verdict().filter(|it| it.reason == Reason::Occupied) {
        bail!("move {} is on a taken point; correct it", verdict.at);
    }
    let mut finder = Finder::default();
    finder.add(entry.game.position(), entry.rule_assumed());
    Ok(finder)
}

fn chunk(first: Option<Result<(Origin, Record), BadRecord>>, rest: &mut Records) -> Chunk {
    let weight = |read: &Result<(_, Record), _>| {
        16 + read.as_ref().map_or(0, |(_, record)| record.tree.node_count())
    };
    let mut nodes = first.as_ref().map_or(0, weight);
    let (mut records, mut is_last) = (Vec::with_capacity(CHUNK_NODES / 48), false);
    records.extend(first);
    while !is_last
        && (records.is_empty() || !rest.may_block() && (nodes < CHUNK_NODES || records.len() < 2))
    {
        match rest.next() {
            Some(read) => {
                nodes += weight(&read);
                records.push(read);
            }
            None => is_last = true,
        }
    }
    Chunk { records, skipped: rest.skipped(), is_last }
}

fn judge(
    chunk: Chunk,
    view: View,
    procedure: Option<Procedure>,
    finder: Option<&Finder>,
) -> anyhow::Result<Judged> {
    let mut judged = Judged::default();
    judged.summary.skipped = chunk.skipped as u64;
    for read in chunk.records {
        let entry = match read.and_then(|(origin, record)| Entry::new(origin, record)) {
            Ok(entry) => entry,
            Err(bad) => {
                judged.errors.push((std::mem::take(&mut judged.text), bad));
                judged.summary.bad += 1;
                continue;
            }
        };
        let reached = finder.and_then(|finder| finder.first(&entry.game, entry.rule_assumed()));
        if let Some(finder) = finder.filter(|_| reached.is_none()) {
            judged.summary.elsewhere += 1;
            judged.summary.unfit += u64::from(!finder.fits(&entry.game, entry.rule_assumed()));
            continue;
        }
        let check = procedure
            .map(|procedure| (procedure, check_opening(&entry.game, &entry.record, procedure)));
        let check = check.as_ref();
        judged.summary.add(&entry);
        judged.summary.breaches += u64::from(matches!(check, Some((_, Err(_)))));
        match view {
            View::Json => {
                let mut report = Judgement::new(&entry.game, &entry.record);
                report.reached = reached;
                if let Some((_, checked)) = check {
                    report = report.with_procedure(checked);
                }
                judged.text +=
                    &terminal::json_line(&Headed { origin: &entry.origin, report: &report })?;
            }
            View::Lines => text::line(&mut judged.text, &entry, check)?,
            View::Boards => text::full(&mut judged.text, &entry, check, false)?,
            View::OnlyGame => {
                if entry.origin.index > 0 {
                    judged.text += &format!("\n{}\n", entry.origin);
                }
                text::full(&mut judged.text, &entry, check, true)?;
            }
        }
    }
    Ok(judged)
}
