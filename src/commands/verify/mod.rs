//! `goren verify`: checks proofs by the plain rules, with nothing of the search.

mod position;

use std::{
    ffi::OsString,
    fs,
    io::{self, IsTerminal},
};

use anyhow::{Context, bail};
use goren_study::{VerifyReport, batch::Batch};

use self::position::PositionArgs;
use crate::{
    exit::Status,
    input::{BadRecord, sources::Sources},
    options::ThreadArgs,
    proofs::{self, Checker, LimitArg, Unparsed},
    signals::{self, Catch},
    terminal,
};

const EXAMPLES: &str = "\
Examples:
  goren solve h8a1i8a3j8a5 --proof win.jsonl && goren verify win.jsonl
  goren verify proofs.gproof --json
  goren verify theirs.gproof --position h8h9 --rule renju

Exit status: 0 every proof holds, 1 a proof fails, 2 something is not a proof or is past a limit, 130 interrupted.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files or folders of proofs, JSON or compact, gzipped or not; - or nothing is standard input
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::AnyPath)]
    files: Vec<OsString>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    limit: LimitArg,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    if args.files.is_empty() && io::stdin().is_terminal() {
        bail!("no input; name a file of proofs, as in `goren verify win.jsonl`, or pipe it in");
    }
    let game = &args.position.game().context("--position")?;
    let is_pipe = |file: &OsString| {
        file == "-" || fs::metadata(file).is_ok_and(|it| !it.is_file() && !it.is_dir())
    };
    let piped = args.files.is_empty() || args.files.iter().any(is_pipe);
    let (threads, bar) = (args.threads.count(), &terminal::progress_bar(Some(0), "proofs"));
    let counter = bar.downgrade();
    let count = move |_: &Unparsed| _ = counter.upgrade().map(|bar| bar.inc_length(1));
    let mut jobs = Sources::new(&args.files).flat_map(proofs::proofs_of).inspect(count).peekable();
    // Until there is something to report, Ctrl-C may end the program as it ends any other.
    jobs.peek();
    let stop = &signals::catch(Catch::CtrlC);

    let checker = &Checker::new(threads, args.limit, stop.clone(), bar);
    let check = |job| {
        let checked = proofs::parse(job).and_then(|(origin, proof)| {
            let misfit = game.as_ref().and_then(|it| VerifyReport::of_another_position(&proof, it));
            let report = if misfit.is_some() { misfit } else { checker.verify(&proof, &origin)? };
            Ok(report.map(|report| (origin, report)))
        });
        terminal::count_as_done(bar);
        checked
    };
    let batch = Batch {
        threads,
        most_workers: threads,
        window: threads * 2,
        read_ahead: threads,
        piped,
        stop,
    };
    let (mut status, mut held, mut failed) = (Status::Answered, 0, 0);
    let report = |checked: Result<_, BadRecord>| {
        match checked {
            Ok(None) => {}
            Ok(Some((origin, report @ VerifyReport { valid, .. }))) => {
                if valid {
                    held += 1;
                } else {
                    (failed, status) = (failed + 1, status.max(Status::ProofFailed));
                }
                proofs::print_verdict(&origin, &report, args.json)?;
            }
            Err(bad) => {
                status = Status::BadInput;
                bad.report(args.json)?;
            }
        }
        // With nobody reading, the exit status is the answer, and only a failure settles it early.
        if terminal::is_closed() && status != Status::Answered {
            stop.cancel();
        }
        anyhow::Ok(())
    };
    batch.run(jobs, |_| check, report)?;
    bar.finish_and_clear();
    if signals::was_caught() {
        terminal::note("interrupted; the proofs that are not named above have not been checked");
        return Ok(Status::Interrupted);
    }
    if held + failed == 0 && status == Status::Answered {
        bail!("no proof is here; name a file that `goren solve --proof FILE.jsonl` wrote");
    }
    if !args.json && held + failed > 1 {
        let proofs = terminal::count(held + failed, "proof");
        terminal::print(&format!("{proofs}: {held} valid, {failed} not.\n"));
    }
    Ok(status)
}
