//! `goren proof`: writes proofs in another form, or shorter and smaller.

mod checked;
mod shrink;

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    slice,
};

use anyhow::bail;
use goren_rules::DrawProof;
use goren_solver::Cancel;
use goren_study::{AnyProof, StoredProof};
use indicatif::{DecimalBytes, ProgressBar};
use serde::Serialize;

use self::{
    checked::{Checked, Measures},
    shrink::ShrinkArgs,
};
use crate::{
    batch::Headed,
    exit::Status,
    input::{Origin, sources::Sources},
    options::ResourceArgs,
    proofs::{self, Checker, LimitArg, ProofFile},
    signals, terminal,
};

const EXAMPLES: &str = "\
Examples:
  goren proof win.jsonl -o win.gproof                 The compact form
  goren proof win.gproof -o win.jsonl.gz              JSON, gzipped
  goren proof win.gproof -o win.sgf                   A tree to browse
  goren proof win.gproof -o win.db                    For Rapfi and Yixin-Board
  goren proof win.gproof -o win.gproof --shrink 60    Shorter and smaller, in place

Every proof is checked first, and nothing is written unless all hold.
Ctrl-C while shrinking writes the best so far.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file or folder of proofs, JSON or compact, gzipped or not; - is standard input
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    file: OsString,
    /// Where to write them: JSON lines, compact for .gproof, a tree to browse for .sgf, .lib or .db
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Replace the file even if something that it holds is lost
    #[arg(long)]
    force: bool,
    /// Print one line of JSON for each proof
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    shrink: ShrinkArgs,
    #[command(flatten)]
    machine: ResourceArgs,
    #[command(flatten)]
    limit: LimitArg,
}

#[derive(Serialize)]
struct Change {
    valid: bool,
    before: Measures,
    after: Measures,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let mut output = ProofFile::create(&args.output, args.force)?;
    let file_bytes =
        |path: &Path| fs::metadata(path).ok().filter(|it| it.is_file()).map(|it| it.len());
    let bytes_before = file_bytes(args.file.as_ref());
    let bar = terminal::progress_bar(Some(0), "proofs");
    let resources = args.machine.resources();
    let checker = Checker::new(resources.threads, args.limit, Cancel::default(), &bar);
    let (mut proofs, mut draws) = (Vec::new(), Vec::new());
    let status = read(args, &checker, &bar, &mut proofs, &mut draws)?;
    if status != Status::Answered {
        terminal::note(format_args!("nothing is written to {}", args.output.display()));
        return Ok(status);
    }

    args.shrink.shrink(&mut proofs, resources, &checker, &bar);

    let mut changes = Vec::new();
    for Checked { origin, proof, plies, before } in &proofs {
        let after = Measures {
            plies: *plies,
            nodes: proof.node_count(),
            bytes: output.add(proof, None, origin)?,
        };
        changes.push((origin, Change { valid: true, before: *before, after }));
    }
    for (origin, proof, bytes) in &draws {
        let measures = |bytes| Measures { plies: 0, nodes: proof.nodes.len(), bytes };
        changes.push((
            origin,
            Change {
                valid: true,
                before: measures(*bytes),
                after: measures(output.add_draw(proof)?),
            },
        ));
    }
    let is_written = output.finish(true)?;
    bar.finish_and_clear();
    if !is_written {
        return Ok(status);
    }
    for (origin, report) in &changes {
        if args.json {
            terminal::print_json(&Headed { origin, report })?;
        } else {
            terminal::print(&format!("{origin}: {}\n", sentence(report)));
        }
    }
    if !args.json {
        let (name, count) =
            (args.output.to_string_lossy(), terminal::count(changes.len() as u64, "proof"));
        let size = |word, bytes: Option<u64>| {
            bytes.map_or(String::new(), |bytes| format!(", {word} {}", DecimalBytes(bytes)))
        };
        let (from, to) = (size("from", bytes_before), size("in", file_bytes(args.output.as_ref())));
        terminal::print(&format!("Wrote {count} to {}{to}{from}.\n", terminal::clean(&name)));
    }
    if signals::was_caught() {
        terminal::note("interrupted; the best proofs so far were written");
        return Ok(Status::Interrupted);
    }
    Ok(status)
}

/// A certificate that holds, and its bytes.
type Draw = (Origin, DrawProof, u64);

/// Gathers the proofs that hold. The others are reported.
fn read(
    args: &Args,
    checker: &Checker,
    bar: &ProgressBar,
    held: &mut Vec<Checked>,
    draws: &mut Vec<Draw>,
) -> anyhow::Result<Status> {
    let mut status = Status::Answered;
    for unparsed in Sources::new(slice::from_ref(&args.file)).flat_map(proofs::proofs_of) {
        bar.inc_length(1);
        let bytes = unparsed.1.as_ref().map_or(0, StoredProof::bytes);
        let checked = proofs::parse(unparsed).and_then(|(origin, proof)| {
            let proof = proof.folded();
            let report = checker.verify(&proof, &origin)?.expect("nothing stops this checker");
            Ok((origin, proof, report))
        });
        match checked {
            Ok((origin, proof, report)) => match (report.plies, proof) {
                (Some(plies), AnyProof::Compact(proof)) => {
                    let before = Measures { plies, nodes: proof.node_count(), bytes };
                    held.push(Checked { origin, proof, plies, before });
                }
                (_, AnyProof::Draw(proof)) if report.valid => draws.push((origin, proof, bytes)),
                _ => {
                    proofs::print_verdict(&origin, &report, args.json)?;
                    status = status.max(Status::ProofFailed);
                }
            },
            Err(bad) => {
                status = Status::BadInput;
                bad.report(args.json)?;
            }
        }
        terminal::count_as_done(bar);
    }
    if held.is_empty() && draws.is_empty() && status == Status::Answered {
        bail!("no proof is here; name a file that `goren solve --proof FILE` wrote");
    }
    Ok(status)
}

fn sentence(Change { before, after, .. }: &Change) -> String {
    let shape = |it: &Measures| {
        let length = if it.plies == 0 { "a draw".to_owned() } else { terminal::plies(it.plies) };
        format!("{length} and {}", terminal::count(it.nodes as u64, "node"))
    };
    let (before, after) = (shape(before), shape(after));
    if before == after { format!("{after}.") } else { format!("{after}, from {before}.") }
}
