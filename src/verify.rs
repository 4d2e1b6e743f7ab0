//! `goren verify`: checks proofs by the plain rules, with nothing of the search.

mod read;

use std::{iter, path::PathBuf};

use goren_rules::{Color, Move, ProofError, Rule, Size};
use goren_solver::Cancel;
use serde::Serialize;
use serde_json::Value;

use self::read::{ProofText, Proofs, ReadError};
use crate::{
    batch::{Batch, Share},
    exit::Status,
    limits::Threads,
    stream,
    terminal::{self, BAD, GOOD},
};

const EXAMPLES: &str = "\
Examples:
  goren solve h8a1i8a3j8a5 --proof win.jsonl && goren verify win.jsonl
  goren verify proofs.jsonl.gz --json

Exit status: 0 every proof holds, 1 a proof fails, 2 something is not a proof.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files or folders of proofs, gzipped or not; - or nothing is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Serialize)]
struct Report {
    source: String,
    index: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Value>,
    #[serde(flatten)]
    finding: Finding,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Finding {
    Checked(Checked),
    Unreadable { error: String },
}

#[derive(Serialize)]
struct Checked {
    valid: bool,
    /// Null if the proof fails.
    plies: Option<u32>,
    winner: Color,
    rule: Rule,
    size: Size,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Vec<Move>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

struct Job {
    path: PathBuf,
    index: usize,
    text: anyhow::Result<ProofText>,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let mut files = args.files.clone();
    if files.is_empty() {
        stream::require_pipe("name a file of proofs, as in `goren verify win.jsonl`")?;
        files.push("-".into());
    }
    let (threads, bar) = (args.threads.get(), terminal::progress_bar(Some(0), "proofs"));
    let piped = files.iter().any(|file| stream::is_stdin(file));
    let stop = Cancel::default();
    let batch = Batch {
        threads,
        most_workers: threads,
        window: threads * 2,
        piped,
        stop: &stop,
        bar: &bar,
    };
    let (mut status, mut held, mut failed) = (Status::Answered, 0, 0);
    let hire = |_: Share| move |job| check(job, threads);
    batch.run(files.into_iter().flat_map(jobs), hire, |report| {
        match &report.finding {
            Finding::Checked(Checked { valid: true, .. }) => held += 1,
            Finding::Checked(_) => (failed, status) = (failed + 1, status.max(Status::ProofFailed)),
            Finding::Unreadable { .. } => status = Status::BadInput,
        }
        Ok(if args.json { terminal::print_json(&report) } else { print(&report) }?)
    })?;
    if !args.json && held + failed > 1 {
        let proofs = terminal::count(held + failed, "proof");
        terminal::print(&format!("{proofs}: {held} valid, {failed} not.\n"))?;
    }
    Ok(status)
}

fn jobs(path: PathBuf) -> impl Iterator<Item = Job> + Send {
    let name = stream::name(&path);
    let texts: Box<dyn Iterator<Item = _> + Send> = match stream::open(&path) {
        Err(error) => Box::new(iter::once(Err(error))),
        Ok(text) => {
            let mut proofs = Proofs::new(text);
            let empty = || {
                anyhow::anyhow!(
                    "{name} holds no proof; `goren solve --proof FILE` writes one for each win or loss"
                )
            };
            let first = proofs.next().ok_or_else(empty);
            let named = move |text: Result<_, ReadError>| {
                text.map_err(|e| anyhow::Error::new(e).context(name.clone()))
            };
            Box::new(iter::once(first.and_then(&named)).chain(proofs.map(named)))
        }
    };
    texts.enumerate().map(move |(index, text)| Job { path: path.clone(), index, text })
}

/// A proof with this many nodes gets all threads, even while others are being checked.
const LARGE_PROOF: usize = 2_000;

fn check(Job { path, index, text }: Job, threads: usize) -> Report {
    let unreadable = |error| Finding::Unreadable { error };
    let (id, finding) = match text.map(ProofText::parse) {
        Err(error) => (None, unreadable(format!("{error:#}"))),
        Ok(Err(error)) => {
            (error.id.clone(), unreadable(format!("{}: {error}", stream::name(&path))))
        }
        Ok(Ok(proof)) => {
            let verdict =
                proof.verify_on(if proof.nodes.len() < LARGE_PROOF { 1 } else { threads });
            let checked = Checked {
                valid: verdict.is_ok(),
                plies: verdict.as_ref().ok().copied(),
                winner: proof.winner,
                rule: proof.position.rule(),
                size: proof.position.size(),
                reason: verdict.as_ref().err().map(ProofError::to_string),
                line: verdict.err().map(|error| error.line),
            };
            (proof.id, Finding::Checked(checked))
        }
    };
    Report { source: path.display().to_string(), index, id, finding }
}

fn print(report: &Report) -> std::io::Result<()> {
    let Checked { plies, winner, rule, size, reason, .. } = match &report.finding {
        Finding::Checked(checked) => checked,
        Finding::Unreadable { error } => {
            terminal::error(error);
            return Ok(());
        }
    };
    let name = match &report.id {
        Some(Value::String(id)) => format!("{} ({id})", report.index + 1),
        Some(id) => format!("{} ({id})", report.index + 1),
        None => (report.index + 1).to_string(),
    };
    let name = format!("{}, proof {name}", stream::name(report.source.as_ref()));
    let (name, winner) = (terminal::clean(&name), winner.title());
    terminal::print(&match (plies, reason) {
        (Some(plies), _) => format!(
            "{name}: {GOOD}valid{GOOD:#}. {winner} wins within {} ({rule}, {size}x{size}).\n",
            terminal::plies(*plies)
        ),
        (_, reason) => format!(
            "{name}: {BAD}fails{BAD:#} {} ({rule}, {size}x{size}).\n",
            reason.as_deref().unwrap_or_default()
        ),
    })
}
