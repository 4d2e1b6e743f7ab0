//! `goren audit`

mod text;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, bail};
use goren_records::{Format, Loss, Shown, Writer};
use goren_rules::{Color, Game};
use goren_solver::AuditProgress;
use goren_study::{AuditReport, LibraryRecord, SearchKind, flags};

use crate::{
    batch::Headed,
    exit::Status,
    files::{self, Output},
    input::{BadRecord, InputArgs, hint, one_of},
    options::{BookArg, LimitArgs},
    proofs::ProofFile,
    signals::{self, Catch},
    terminal,
};

const EXAMPLES: &str = "\
Examples:
  goren audit kagetsu.lib --rule renju                     Is it sound?
  goren audit my.lib --rule renju --book my.book           The same, and go on from here next time
  goren audit my.lib --rule renju -o mended.lib            With the findings and repairs written in
  goren audit my.sgf --start h8h9i9g7 --proof g7.gproof    One line of it, as a proof

Several inputs are merged as far as they begin alike. --time and --nodes hold for each position
that the library leaves to goren. Ctrl-C prints what is known.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("inputs", |arg| arg.value_name("LIBRARY").help("A .lib or SGF tree of variations, or a .db")))]
#[command(mut_args = flags::with_defaults(SearchKind::Audit))]
pub struct Args {
    /// The side that the library claims to win [default: the one with fewer variations]
    #[arg(long, value_name = "SIDE", ignore_case = true, value_parser = one_of::<Color>(["black", "white"]))]
    winner: Option<Color>,
    /// The moves after which it does [default: those before the tree first branches]
    #[arg(long, value_name = "MOVES")]
    start: Option<String>,
    /// Print one line of JSON, with every finding
    #[arg(long)]
    json: bool,
    /// Write the library as .lib or .sgf, with the findings as comments and the repairs as variations
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write the whole proof, if there is one; .gproof is the compact form
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Replace the output if it exists, and let --proof replace a file whatever it holds
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    book: BookArg,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (path, proof_path) = (args.output.as_deref(), args.proof.as_deref());
    let format = path.map(format_of).transpose()?;
    if path.zip(proof_path).is_some_and(|(one, other)| files::is_same(one, other)) {
        bail!("-o and --proof name the same file; give each its own");
    }
    proof_path.map(|path| files::require_no_input(path, &args.input.inputs)).transpose()?;
    let mut options = args.limits.options(SearchKind::Audit);
    options.book = args.book.open_beside(&args.input, &[path, proof_path])?;
    let output = path.map(|path| files::create(path, args.force)).transpose()?;
    let proof_file = proof_path.map(|path| ProofFile::create(path, args.force)).transpose()?;
    let (origin, library, lost_text) = match args.input.library(format.map(Shown::In)) {
        Err(error) => {
            return Ok(error
                .downcast::<BadRecord>()?
                .report(args.json)
                .map(|()| Status::BadInput)?);
        }
        Ok(read) => read,
    };
    if let Some(path) = path {
        files::require_no_loss(path, &args.input.inputs, lost_text)?;
    }
    let start = start(args, &library).with_context(|| origin.to_string())?;
    let winner = args.winner.unwrap_or_else(|| library.library().favourite());

    options.cancel = signals::catch(Catch::All);
    let bar = terminal::progress_bar(Some(0), "positions");
    let report = library.audit(
        &args.limits.resources().analyst(),
        start,
        winner,
        &options,
        &mut |step: &AuditProgress| {
            bar.set_length(step.total as u64);
            bar.set_position(step.done as u64);
            bar.set_message(
                ["reading the book", "a first, cheap search", "searching the hard ones"]
                    [usize::from(step.round.min(2))],
            );
        },
    );
    bar.finish_and_clear();
    if args.json {
        terminal::print_json(&Headed { origin: &origin, report: &report })?;
    } else {
        terminal::print(&text::report(&report, args.winner.is_none(), args.book.path().is_some()));
    }

    let mut status = Status::Answered;
    if signals::was_caught() {
        terminal::note("interrupted; what is printed is what was known by then");
        status = Status::Interrupted;
    }
    let mended = output.zip(format).map(|(output, format)| write_library(&report, output, format));
    let proved = proof_file.map(|mut file| {
        let Some(proof) = report.proof() else {
            terminal::note("there is no whole proof, so none is written");
            return Ok(());
        };
        file.add(&proof, None, &origin)?;
        file.finish(true).map(drop)
    });
    for error in [mended, proved].into_iter().flatten().filter_map(Result::err) {
        terminal::error(format_args!("{error:#}"));
        status = Status::NotWritten;
    }
    Ok(status)
}

fn format_of(path: &Path) -> anyhow::Result<Format> {
    match path.extension().and_then(|extension| extension.to_str()?.parse().ok()) {
        Some(format @ (Format::Lib | Format::Sgf)) => Ok(format),
        _ => bail!(
            "a library is written as .lib or .sgf; end the name {} with one of them",
            path.display()
        ),
    }
}

fn start(args: &Args, library: &LibraryRecord) -> anyhow::Result<Game> {
    let moves = match args.start.as_deref().map(str::trim) {
        None => None,
        Some("") => Some(Vec::new()),
        Some(moves) => {
            let size = Some(library.start(Some(&[]))?.position().size());
            let (rows_down, skip_i) = (args.input.rows_down, args.input.skip_i);
            let input = InputArgs {
                inputs: vec![moves.into()],
                size,
                rows_down,
                skip_i,
                ..InputArgs::default()
            };
            let entry = input.entries()?.next().transpose().context("--start")?;
            Some(entry.map_or_else(Vec::new, |entry| entry.game.moves().to_vec()))
        }
    };
    Ok(library.start(moves.as_deref())?)
}

/// An old file is not replaced by one that lacks some of what was read.
fn write_library(report: &AuditReport, output: Output, format: Format) -> anyhow::Result<()> {
    let mut writer = Writer::new(Vec::new(), format)?;
    let mut losses =
        writer.write(&report.annotated()).map_err(|error| anyhow!(hint::error(&error)))?;
    losses.retain(|&loss| loss != Loss::Rule);
    for loss in &losses {
        terminal::warn(format_args!(
            "the {format} format cannot hold {loss}; an .sgf holds everything"
        ));
    }
    let mut output = output;
    output.write_all(&writer.finish()?)?;
    if losses.is_empty() || !output.replaces_a_file() {
        return Ok(output.commit()?);
    }
    let beside = output.commit_beside("-audited")?;
    terminal::note(format_args!(
        "the old file is left as it is, and the library is in {}",
        beside.display()
    ));
    Ok(())
}
