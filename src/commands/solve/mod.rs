//! `goren solve`

mod text;

use std::{
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
};

use anyhow::bail;
use goren_solver::{Atlas, Mode, Outcome, Progress};
use goren_study::{Problem, SearchKind, SolveReport, by_the_atlas, flags};
use serde::Serialize;

use crate::{
    batch::{Report, SearchBatch, SearchContext},
    checkpoint,
    exit::Status,
    files,
    input::{BadRecord, Entry, InputArgs, Origin},
    options::{At, SearchArgs},
    progress_log::ProgressArg,
    proofs::ProofFile,
    terminal,
};

const EXAMPLES: &str = "\
Examples:
  goren solve h8a1i8a3j8a5                          A position as a move string
  goren solve game.sgf --at 30 --rule renju         The position after move 30
  goren solve puzzle.txt --mode vcf --shortest      The quickest win by fours
  goren solve puzzle.txt --depth 7 --all            Every quickest win within 7 plies
  goren solve puzzles.jsonl --json --proof p.jsonl  A batch on every core, with proofs
  goren solve h8h9 --time 0 --checkpoint h9.ckpt    A long run that can be stopped and resumed
  goren solve h8h9 --time 0 --book my.book          Never prove it twice
  goren solve h8h9 --time 0 --hints atlas           Prove again what the atlas claims

A ply is one move by either side: a win in 1, a loss in 2, a win in 3.
Ctrl-C prints what is known and keeps the proofs found so far.";

/// What `--hints` calls the atlas.
const ATLAS: &str = "atlas";
/// How far work may run ahead of one slow position, when each answer holds a proof.
const WINDOW_WITH_PROOFS: usize = 512;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args = flags::with_defaults(SearchKind::Solve))]
pub struct Args {
    /// Print one line of JSON for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    at: At,
    /// Go on until no quicker win exists in this mode; for a loss, find the longest defence
    #[arg(long)]
    shortest: bool,
    /// List every first move that wins; with --shortest, every one that wins that fast
    #[arg(long)]
    all: bool,
    /// Write a proof of each win or loss: JSON lines, compact for .gproof, a tree for .sgf, .lib or .db
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Have --proof also write a certificate of each draw
    #[arg(long, requires = "proof", conflicts_with = "depth")]
    prove_draws: bool,
    /// Let --proof replace a file even if something that it holds is lost, or despite bad records
    #[arg(long, requires = "proof")]
    force: bool,
    /// Save the search of one position to FILE as it goes, and go on from FILE if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Try the moves of this library first, or with `atlas` those of the atlas; they decide nothing
    #[arg(long, value_name = "LIBRARY")]
    hints: Option<PathBuf>,
    #[command(flatten)]
    progress: ProgressArg,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Serialize)]
struct Solved {
    #[serde(flatten)]
    report: SolveReport,
    /// With `--checkpoint`, how its last save went.
    #[serde(skip)]
    saved: Option<anyhow::Result<()>>,
}

impl Report for Solved {
    fn text(&self) -> String {
        text::answer(&self.report, matches!(self.saved, Some(Ok(()))))
    }
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let at = args.at;
    let resources = args.search.resources();
    let checkpoint = args.checkpoint.as_deref();
    let follows_atlas = args.hints.as_deref().map(Path::as_os_str) == Some(ATLAS.as_ref());
    let library = args.hints.as_deref().filter(|_| !follows_atlas);
    at.warn_of_conflict(&args.input);
    let mut options = args.search.options(
        SearchKind::Solve,
        &args.input,
        &[args.proof.as_deref(), checkpoint, library],
    )?;
    options.shortest = args.shortest;
    options.all = args.all;
    options.follows_atlas = follows_atlas;
    options.proof = args.proof.is_some();
    let mut proofs = None;
    if let Some(path) = &args.proof {
        files::require_no_input(path, &args.input.inputs)?;
        files::require_no_input(path, &Vec::from_iter(library.map(Into::into)))?;
        if checkpoint.is_some_and(|other| files::is_same(other, path)) {
            bail!("--checkpoint and --proof name the same file; give each its own");
        }
        proofs = Some(ProofFile::create(path, args.force)?);
    }
    options.prove_draws = args.prove_draws;
    if args.prove_draws && options.mode != Mode::Full {
        bail!(
            "--prove-draws is for draws, which --mode {} does not seek; leave one of them out",
            options.mode
        );
    } else if args.prove_draws && proofs.as_ref().is_some_and(ProofFile::is_tree) {
        bail!(
            "the certificate of a draw is no tree of moves; give --proof a .jsonl or .gproof file"
        );
    }

    if args.hints.is_some() && options.mode != Mode::Full {
        bail!(
            "--hints are for deep wins, which --mode {} does not seek; leave one of them out",
            options.mode
        );
    }
    if let Some(path) = library {
        let input = InputArgs {
            inputs: vec![path.into()],
            rule: args.input.rule,
            size: args.input.size,
            ..InputArgs::default()
        };
        options.hints = Some(input.library(None)?.1.library().clone());
    }

    let (is_single, has_one) = (checkpoint.is_some(), AtomicBool::new(false));
    let usual = SearchBatch::side_by_side(&args.input, resources, "positions");
    let searches = SearchBatch {
        json: args.json,
        most_workers: if is_single { 1 } else { usual.most_workers },
        window: if options.proof { WINDOW_WITH_PROOFS } else { usual.window },
        writes_files: is_single || options.proof,
        ..usual
    };
    let prepare = move |entry: Entry| {
        if is_single && has_one.swap(true, Ordering::Relaxed) {
            let cause = "a checkpoint holds one position; solve this one in a run of its own";
            return Err(BadRecord::new(entry.origin, cause));
        }
        let (origin, problem) = at.problem(entry, options.clone())?;
        let is_held = match &options.hints {
            Some(library) => library.has(problem.game.position()),
            None => !follows_atlas || Atlas::BUILT_IN.claim(&problem.game).is_some(),
        };
        if !is_held {
            let source = if follows_atlas { "the atlas" } else { "the library of --hints" };
            terminal::warn(format_args!(
                "{origin}: {source} does not have this position, so it gives none"
            ));
        }
        Ok((origin, problem))
    };
    let new_worker = |context: SearchContext| {
        let mut solver = context.solver(resources);
        move |origin: &Origin, mut problem: Problem| {
            problem.options.cancel = context.cancel.clone();
            let (mover, mut is_told) = (problem.game.position().to_move(), args.json);
            let mut log = args.progress.log();
            let watch = &mut |step: &Progress| {
                // The first report comes after a tenth of a second, so a quick proof needs no note.
                if let Some(claim) = step.atlas.filter(|_| !is_told) {
                    let claim = by_the_atlas(mover, claim);
                    terminal::note(format_args!(
                        "{origin}: {claim} The search seeks its own proof."
                    ));
                    is_told = true;
                }
                log.report_if_due(origin, step);
                context.show(origin, step.ms, || text::progress(step));
            };
            let Some(path) = checkpoint else {
                return Ok(Solved { report: problem.solve(&mut solver, watch), saved: None });
            };
            let (report, saved) = checkpoint::solve(path, problem, &mut solver, watch)?;
            Ok(Solved { report, saved: Some(saved) })
        }
    };
    let (mut failure, mut is_cut_short, mut any_answer) = (Status::Answered, false, false);
    let mut fail = |error: anyhow::Error| {
        terminal::error(format_args!("{error:#}"));
        failure = Status::NotWritten;
    };
    let ended = searches.run(prepare, new_worker, |origin, Solved { report, saved }| {
        if let Some(Err(error)) = saved {
            fail(error.context("the checkpoint was not saved"));
        }
        is_cut_short |= report.interrupted && report.answer.result == Outcome::Unknown;
        any_answer = true;
        let (Some(file), answer) = (proofs.as_mut(), report.answer) else { return Ok(()) };
        let written = match (answer.proof, answer.certificate) {
            (Some(mut proof), _) => {
                proof.id.clone_from(&origin.id);
                proof.played = report.problem.game.moves().to_vec();
                file.add(&proof, Some(&answer.line), origin)
            }
            (_, Some(mut proof)) => {
                proof.id.clone_from(&origin.id);
                file.add_draw(&proof)
            }
            _ if args.prove_draws && answer.result == Outcome::None => {
                is_cut_short |= report.interrupted;
                terminal::warn(format_args!("{origin}: it is drawn, but the limit came before its certificate was made; raise --time or --nodes"));
                Ok(0)
            }
            _ => Ok(0),
        };
        if let Err(error) = written {
            // The answers are still worth having.
            fail(error.context("no proof is kept"));
            proofs = None;
        }
        Ok(())
    })?;
    let has_all = ended.status != Status::BadInput || args.force;
    let is_whole = has_all && ended.reached_the_end && !is_cut_short;
    if let Some(Err(error)) = proofs.filter(|_| any_answer).map(|file| file.finish(is_whole)) {
        fail(error);
    }
    Ok(ended.status.max(failure))
}
