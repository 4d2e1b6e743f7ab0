//! `goren verify`: checks proofs by the plain rules, with nothing of the search.

mod read;

use std::{
    ffi::OsString,
    io::{self, IsTerminal},
    iter,
    sync::Arc,
};

use anyhow::bail;
use goren_rules::{Color, Move, ProofError, Rule, Size};
use goren_solver::Cancel;
use serde::Serialize;

use self::read::{ProofText, Proofs};
use crate::{
    batch::{Batch, Share},
    exit::Status,
    input::{
        BadRecord, Origin,
        sources::{Kind, Source, Sources},
    },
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
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::AnyPath)]
    files: Vec<OsString>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    origin: Origin,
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

type Job = (Origin, Result<ProofText, String>);

pub fn run(args: &Args) -> anyhow::Result<Status> {
    if args.files.is_empty() && io::stdin().is_terminal() {
        bail!("no input; name a file of proofs, as in `goren verify win.jsonl`, or pipe it in");
    }
    let (threads, bar) = (args.threads.get(), terminal::progress_bar(Some(0), "proofs"));
    let piped = args.files.is_empty() || args.files.iter().any(|file| file == "-");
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
    batch.run(Sources::new(&args.files).flat_map(jobs), hire, |report| {
        let report = match report {
            Ok(report) => report,
            Err(bad) => {
                status = Status::BadInput;
                return Ok(bad.report(args.json)?);
            }
        };
        if report.valid {
            held += 1;
        } else {
            (failed, status) = (failed + 1, status.max(Status::ProofFailed));
        }
        Ok(if args.json {
            terminal::print_json(&report)
        } else {
            terminal::print(&sentence(&report))
        }?)
    })?;
    if held + failed == 0 && status == Status::Answered {
        bail!("no proof is here; name a file that `goren solve --proof FILE.jsonl` wrote");
    }
    if !args.json && held + failed > 1 {
        let proofs = terminal::count(held + failed, "proof");
        terminal::print(&format!("{proofs}: {held} valid, {failed} not.\n"))?;
    }
    Ok(status)
}

/// Each proof of a source, or what stands in its place.
fn jobs(Source { name, input, kind }: Source) -> impl Iterator<Item = Job> + Send {
    let opened = match kind {
        Kind::Word => Err("there is no such file or folder; check the name".to_owned()),
        _ => input.and_then(|input| {
            stream::text(input)
                .map_err(|error| format!("it cannot be read: {error}; check the file"))
        }),
    };
    let (first, rest) = match opened.map(Proofs::new) {
        Ok(mut proofs) => {
            (proofs.next().map(|text| text.map_err(|error| error.to_string())), Some(proofs))
        }
        Err(cause) => (Some(Err(cause)), None),
    };
    let empty = "it holds no proof; `goren solve --proof FILE` writes one for each win or loss";
    let rest = rest.into_iter().flatten().map(|text| text.map_err(|error| error.to_string()));
    let texts = iter::once(first.unwrap_or_else(|| Err(empty.to_owned()))).chain(rest);
    let source: Arc<str> = name.into();
    let origin = move |index| Origin { source: source.clone(), index, id: None };
    texts.enumerate().map(move |(index, text)| (origin(index), text))
}

/// A proof with this many nodes gets all threads, even while others are being checked.
const LARGE_PROOF: usize = 2_000;

fn check((origin, text): Job, threads: usize) -> Result<Report, BadRecord> {
    let text = text.map_err(|cause| BadRecord::new(origin.clone(), cause))?;
    let proof = text.parse().map_err(|error| {
        BadRecord::new(Origin { id: error.id.clone(), ..origin.clone() }, error)
    })?;
    let verdict = proof.verify_on(if proof.nodes.len() < LARGE_PROOF { 1 } else { threads });
    Ok(Report {
        origin: Origin { id: proof.id, ..origin },
        valid: verdict.is_ok(),
        plies: verdict.as_ref().ok().copied(),
        winner: proof.winner,
        rule: proof.position.rule(),
        size: proof.position.size(),
        reason: verdict.as_ref().err().map(ProofError::to_string),
        line: verdict.err().map(|error| error.line),
    })
}

fn sentence(Report { origin, plies, winner, rule, size, reason, .. }: &Report) -> String {
    let finding = match plies {
        Some(plies) => {
            format!(
                "is {GOOD}valid{GOOD:#}: {} wins within {}",
                winner.title(),
                terminal::plies(*plies)
            )
        }
        None => format!("{BAD}fails{BAD:#} {}", reason.as_deref().unwrap_or_default()),
    };
    format!("{origin}: the proof {finding} ({rule}, {size}x{size}).\n")
}
