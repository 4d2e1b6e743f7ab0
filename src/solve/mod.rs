//! `goren solve`

mod checkpoint;
mod proof_file;
mod proof_tree;
mod text;

use std::{
    path::{Path, PathBuf, absolute},
    sync::atomic::{AtomicBool, Ordering},
};

use goren_solver::{Answer, Options, Outcome, Progress, Solver};
use serde::Serialize;

use self::proof_file::ProofFile;
use crate::{
    at::At,
    exit::Status,
    input::{BadRecord, InputArgs, Origin},
    limits::Limits,
    session::{self, Desk, Question, Reply, Session},
};

const EXAMPLES: &str = "\
Examples:
  goren solve h8a1i8a3j8a5                          A position as a move string
  goren solve game.sgf --at 30 --rule renju         The position after move 30
  goren solve puzzle.txt --mode vcf --shortest      The quickest win by fours
  goren solve puzzle.txt --depth 7 --all            Every quickest win within 7 plies
  goren solve puzzles.jsonl --json --proof p.jsonl  A batch on every core, with proofs
  goren solve h8h9 --time 0 --checkpoint h9.ckpt    A long run that can be stopped and resumed

A ply is one move by either side: a win in 1, a loss in 2, a win in 3.
Ctrl-C prints what is known and keeps the proofs already written.";

/// Answers are small, so reading may run far ahead of one slow position.
const WINDOW: usize = 4096;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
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
    /// Write a proof of each win or loss: JSON lines, gzipped for .gz, a tree to browse for .sgf
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Let --proof replace a file that holds something other than proofs
    #[arg(long, requires = "proof")]
    force: bool,
    /// Save the search of one position to FILE as it goes, and go on from FILE if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Serialize)]
struct Solved {
    #[serde(flatten)]
    question: Question,
    #[serde(flatten)]
    answer: Answer,
    #[serde(skip)]
    search: Search,
}

/// What the text needs to know of how the search went.
struct Search {
    options: Options,
    /// No win is this short or shorter.
    ruled_out: u32,
    interrupted: bool,
    is_saved: bool,
    /// Why the search could not start.
    refusal: Option<anyhow::Error>,
}

impl Reply for Solved {
    fn origin(&self) -> &Origin {
        &self.question.origin
    }

    fn text(&self) -> String {
        text::of(self)
    }
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (limits, at) = (&args.limits, args.at);
    at.warn_of_conflict(&args.input);
    let mut options = limits.options();
    (options.shortest, options.all) = (args.shortest || limits.depth.is_some(), args.all);
    options.proof = args.proof.is_some();
    let (checkpoint, mut proofs) = (args.checkpoint.as_deref(), None);
    if let Some(path) = &args.proof {
        session::require_no_input(path, &args.input.inputs)?;
        if checkpoint.is_some_and(|other| absolute(other).ok() == absolute(path).ok()) {
            anyhow::bail!("--checkpoint and --proof name the same file; give each its own");
        }
        proofs = Some(ProofFile::open(path, args.force)?);
    }

    let (is_single, has_one) = (checkpoint.is_some(), AtomicBool::new(false));
    let hire = |desk: Desk| {
        let memory = limits.memory / desk.share.workers;
        let mut solver = Solver::new().with_memory(memory).with_threads(desk.share.threads);
        let mut options = options.clone();
        options.cancel = desk.cancel.clone();
        move |question| solve(question, &mut solver, &options, &desk, checkpoint)
    };
    let (threads, mode, depth) = (limits.threads.get(), limits.mode, limits.depth);
    let session = Session {
        input: &args.input,
        json: args.json,
        unit: "positions",
        threads,
        // Every worker needs a megabyte at least.
        most_workers: if is_single { 1 } else { threads.min(limits.memory) },
        window: WINDOW,
    };
    let status = session.run(
        move |entry| {
            if is_single && has_one.swap(true, Ordering::Relaxed) {
                return Err(BadRecord::new(
                    entry.origin,
                    "a checkpoint holds one position; solve this one in a run of its own",
                ));
            }
            Question::new(entry, at, mode, depth)
        },
        hire,
        |Solved { question, answer, search }| {
            search.refusal.take().map_or(Ok(()), Err)?;
            proofs.as_mut().map_or(Ok(()), |file| file.add(answer, &question.origin))
        },
    )?;
    proofs.map_or(Ok(()), ProofFile::close)?;
    Ok(status)
}

fn solve(
    question: Question,
    solver: &mut Solver,
    options: &Options,
    desk: &Desk,
    checkpoint: Option<&Path>,
) -> Solved {
    let (position, mut ruled_out, mut refusal) = (question.game.position(), 0, None);
    let mut watch = |progress: &Progress| {
        ruled_out = progress.ruled_out;
        desk.show(&question.origin, progress.ms, || text::progress(progress));
    };
    let answer = match (question.game.verdict(), checkpoint) {
        (Some(_), _) => Answer::bare(Outcome::Over),
        (None, None) => solver.solve_watched(position, options, &mut watch),
        (None, Some(path)) => checkpoint::solve(path, solver, position, options, &mut watch)
            .unwrap_or_else(|error| {
                refusal = Some(error);
                Answer::bare(Outcome::Unknown)
            }),
    };
    let interrupted = options.cancel.is_cancelled();
    Solved {
        question,
        answer,
        search: Search {
            options: options.clone(),
            ruled_out,
            interrupted,
            is_saved: checkpoint.is_some(),
            refusal,
        },
    }
}
