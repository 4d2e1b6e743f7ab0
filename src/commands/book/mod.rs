//! `goren book`

mod export;

use std::{
    ffi::OsString,
    io::{Cursor, Read},
    path::{Path, PathBuf},
};

use anyhow::bail;
use goren_solver::{Book, BookError, BookSummary, Cancel, InBook};
use goren_study::{AnyProof, ExportReport};
use indicatif::ProgressBar;
use serde::Serialize;

use self::export::{ExportArgs, LibraryFile};
use crate::{
    book,
    exit::Status,
    files,
    input::{
        BadRecord, Origin,
        sources::{Kind, Source, Sources},
    },
    options::ThreadArgs,
    proofs::{self, Checker, LimitArg},
    signals::{self, Catch},
    terminal::{self, GOOD, STRONG, count},
};

const EXAMPLES: &str = "\
Examples:
  goren book my.book                              What does it hold?
  goren book my.book --add h9.gproof their.book   Take in proofs and other books, checking each
  goren book their.book --check                   Verify all of it
  goren book my.book -o my.lib                    For RenLib; .sgf, or .db for Rapfi and Yixin-Board
  goren book my.book --start h8h9 -o h9.db        A part of it

Commands such as solve and audit fill a book with --book FILE, or with GOREN_BOOK set.
Exit status: 0 all is well, 1 a proof fails, 2 bad input or a damaged book, 130 interrupted.";

const DATABASE: &[u8] = b"SQLite format 3\0";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The book
    #[arg(value_name = "FILE", env = "GOREN_BOOK")]
    file: PathBuf,
    /// Add these proofs and books, or folders of them, as far as they hold
    #[arg(long, value_name = "INPUT", num_args = 1.., value_hint = clap::ValueHint::AnyPath)]
    add: Vec<OsString>,
    /// Read all of the book, and verify every proof in it
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    export: ExportArgs,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadArgs,
}

#[derive(Serialize)]
struct Report {
    source: String,
    #[serde(flatten)]
    summary: BookSummary,
    #[serde(skip_serializing_if = "Option::is_none")]
    added: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    valid: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exported: Option<ExportReport>,
}

struct Run<'a> {
    args: &'a Args,
    book: Book,
    threads: usize,
    stop: Cancel,
    bar: ProgressBar,
    status: Status,
    added: u64,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let name = args.file.display();
    if args.add.is_empty() && !args.file.exists() {
        bail!(
            "there is no book {name}; check the name, or make one with --add or `goren solve --book`"
        );
    }
    if args.add.iter().any(|input| files::is_same(input.as_ref(), &args.file)) {
        bail!("{name} cannot be added to itself; name other proofs or books");
    }
    let inputs = [&[args.file.clone().into()], &args.add[..]].concat();
    let library = args.export.create(&inputs)?;
    let (book, bar) = (book::open(&args.file)?, terminal::progress_bar(Some(0), "positions"));
    let (threads, stop) = (args.threads.count(), signals::catch(Catch::CtrlC));
    let mut run = Run { args, book, threads, stop, bar, status: Status::Answered, added: 0 };
    if !args.add.is_empty() {
        Sources::new(&args.add).try_for_each(|source| run.add(source))?;
    }
    let valid =
        args.check.then(|| run.check(&run.book.clone(), &args.file, None)).transpose()?.flatten();
    let exported = library.map(|library| run.export(library)).transpose()?.flatten();
    run.bar.finish_and_clear();
    if signals::was_caught() && exported.is_none() {
        terminal::note(match args.export.output {
            Some(_) if args.add.is_empty() => "interrupted; nothing is exported",
            Some(_) => "interrupted; nothing is exported, but what had been added is in the book",
            None => "interrupted; what had been added by then is in the book",
        });
        return Ok(Status::Interrupted);
    }
    // A failure of the book itself is reported as it is closed.
    let summary = run.book.summary();
    summary.as_ref().err().map_or(Ok(()), |error| run.require_open(error))?;
    let (Ok(summary), None) = (summary, run.book.failure()) else {
        return Ok(Status::BadInput);
    };
    let report = Report {
        source: name.to_string(),
        summary,
        added: (!args.add.is_empty()).then_some(run.added),
        valid,
        exported,
    };
    if args.json {
        terminal::print_json(&report)?;
    } else {
        terminal::print(&text(&report, args.export.output.as_deref()));
    }
    Ok(run.status)
}

impl Run<'_> {
    /// Writes the library, unless the run has failed or is stopped.
    fn export(&mut self, library: LibraryFile) -> anyhow::Result<Option<ExportReport>> {
        if self.status != Status::Answered {
            terminal::note("nothing is exported, because of the errors");
            return Ok(None);
        }
        self.bar.set_message("exporting");
        match library.export.records(&self.book, &self.stop) {
            Ok((records, report)) => {
                library.write(&records, &report, &self.args.file)?;
                Ok(Some(report))
            }
            // A failure of the book itself is reported as it is closed.
            Err(_) if self.stop.is_cancelled() || self.book.failure().is_some() => Ok(None),
            Err(error) => bail!(book::describe(&self.args.file, &error)),
        }
    }

    fn refuse(&mut self, status: Status, bad: &BadRecord) -> anyhow::Result<()> {
        self.status = self.status.max(status);
        Ok(bad.report(self.args.json)?)
    }

    fn refuse_book(&mut self, path: &Path, error: &BookError) -> anyhow::Result<()> {
        let status = if matches!(error, BookError::Unsound(..)) {
            Status::ProofFailed
        } else {
            Status::BadInput
        };
        let origin = Origin { source: path.to_string_lossy().into(), index: 0, id: None };
        self.refuse(
            status,
            &BadRecord::new(
                origin,
                format!("{error}; do not rely on it, and ask for another copy"),
            ),
        )
    }

    /// Whether all of `book` holds, if that was found out.
    fn check(
        &mut self,
        book: &Book,
        path: &Path,
        into: Option<&Book>,
    ) -> anyhow::Result<Option<bool>> {
        let checked = book.check(into, self.threads, &self.stop, |done, total| {
            self.bar.set_length(total);
            self.bar.set_position(done);
        });
        match checked {
            Ok(added) => self.added += added,
            Err(BookError::Cancelled) => return Ok(None),
            Err(_) if self.book.failure().is_some() => return Ok(None),
            Err(error @ BookError::ReadOnly) => bail!(book::describe(&self.args.file, &error)),
            Err(BookError::Locked) if into.is_some() => {
                bail!(
                    "another process keeps one of the two books locked; run again when it has ended"
                )
            }
            Err(error @ (BookError::Locked | BookError::PastLimit(..))) => {
                bail!(book::describe(path, &error))
            }
            Err(error) => return self.refuse_book(path, &error).map(|()| Some(false)),
        }
        Ok(Some(true))
    }

    fn add(&mut self, mut source: Source) -> anyhow::Result<()> {
        let mut start = Vec::new();
        source.input = source.input.and_then(|mut input| {
            input
                .by_ref()
                .take(DATABASE.len() as u64)
                .read_to_end(&mut start)
                .map_err(|error| format!("it cannot be read: {error}; check the file"))?;
            Ok(Box::new(Cursor::new(start.clone()).chain(input)) as _)
        });
        if start == DATABASE && matches!(source.kind, Kind::File | Kind::InFolder) {
            let path = PathBuf::from(&source.name);
            drop(source);
            return match Book::open(&path) {
                Ok(other) => self.check(&other, &path, Some(&self.book.clone())).map(drop),
                Err(error) => self.refuse_book(&path, &error),
            };
        }
        for unparsed in proofs::proofs_of(source) {
            if self.stop.is_cancelled() || self.book.failure().is_some() {
                break;
            }
            match proofs::parse(unparsed) {
                Ok((origin, proof)) => self.add_proof(&origin, proof.folded())?,
                Err(bad) => self.refuse(Status::BadInput, &bad)?,
            }
        }
        Ok(())
    }

    fn add_proof(&mut self, origin: &Origin, proof: AnyProof) -> anyhow::Result<()> {
        self.bar.set_message(format!("checking {origin}"));
        let added = match &proof {
            AnyProof::Compact(proof) => {
                Some(self.book.add(proof, self.threads, &self.stop).map(Some))
            }
            AnyProof::Draw(proof) => Some(self.book.add_draw(proof, &self.stop)),
            _ => None,
        };
        match added {
            None | Some(Err(BookError::Unsound(..))) => return self.refuse_proof(origin, &proof),
            Some(Err(error @ BookError::PastLimit(..))) => {
                let cause = format!("{error}; a book cannot take it, so keep it in its file");
                return self.refuse(Status::BadInput, &BadRecord::new(origin.clone(), cause));
            }
            Some(Err(error)) => self.require_open(&error)?,
            Some(Ok(None)) => terminal::warn(format_args!(
                "{origin}: this draw rests on a pass or is too large, so a book cannot hold it"
            )),
            Some(Ok(Some(added))) => self.added += u64::from(added == InBook::Stored),
        }
        Ok(())
    }

    fn refuse_proof(&mut self, origin: &Origin, proof: &AnyProof) -> anyhow::Result<()> {
        self.status = self.status.max(Status::ProofFailed);
        let checker = Checker::new(self.threads, LimitArg::default(), self.stop.clone(), &self.bar);
        match checker.verify(proof, origin) {
            Ok(Some(report)) => Ok(proofs::print_verdict(origin, &report, self.args.json)?),
            Ok(None) => Ok(()),
            Err(bad) => self.refuse(Status::BadInput, &bad),
        }
    }

    /// Ends the run if the book takes no writes. Any other failure is reported as it is closed.
    fn require_open(&self, error: &BookError) -> anyhow::Result<()> {
        if matches!(error, BookError::Locked | BookError::ReadOnly) {
            bail!(book::describe(&self.args.file, error));
        }
        Ok(())
    }
}

fn text(report: &Report, output: Option<&Path>) -> String {
    let Report { source, summary, added, valid, exported } = report;
    let mut text = String::new();
    text.extend(added.map(|added| format!("Added {} that it lacked.\n", count(added, "proof"))));
    let (name, positions) = (terminal::clean(source), count(summary.positions, "proved position"));
    let inside =
        if summary.positions > 0 { ", and knows every position inside their proofs" } else { "" };
    text += &format!("{STRONG}{name} holds {positions}{inside}.{STRONG:#}\n");
    for part in &summary.games {
        let (rule, size, [black, white]) =
            (part.rule, part.size, [part.black, part.white].map(|wins| count(wins, "win")));
        text += &format!(
            "{rule}, {size}x{size}: {black} for Black, {white} for White. The earliest: {}\n",
            part.earliest
        );
    }
    text.extend(
        (summary.draws > 0).then(|| format!("Drawn: {}.\n", count(summary.draws, "position"))),
    );
    if *valid == Some(true) {
        text += &format!("Every proof in it is {GOOD}valid{GOOD:#}.\n");
    }
    if let Some((exported, path)) = exported.as_ref().zip(output) {
        let (proofs, moves) = (count(exported.proofs, "proof"), count(exported.moves, "move"));
        let name = path.to_string_lossy();
        text += &format!("Wrote {proofs} in {moves} to {}.\n", terminal::clean(&name));
    }
    text
}
