//! `goren puzzle mine`

use std::num::NonZeroUsize;

use goren_study::{MinedPuzzle, Problem, SearchKind, SeenPuzzles, flags};

use super::{grade::GradeArgs, kind::KindArgs};
use crate::{
    batch::{Headed, Report, SearchBatch, SearchContext},
    exit::Status,
    input::{Entry, InputArgs, Origin},
    options::{LimitArgs, values::at_least_one},
    terminal,
};

const EXAMPLES: &str = "\
Examples:
  goren puzzle mine games/ --count 20 > puzzles.jsonl
  goren puzzle mine archive.rif --kind three-move --grade 2-3 > three-move.jsonl

A position that needs more than --nodes is passed over.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("kind", |arg| arg.help("Find only this kind [default: vcf, three-move and vct]")))]
#[command(mut_args = flags::with_defaults(SearchKind::Mine))]
pub struct Args {
    /// Stop at N puzzles
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = at_least_one)]
    count: Option<NonZeroUsize>,

    /// The output is JSON in any case.
    #[arg(long, hide = true)]
    json: bool,

    #[command(flatten)]
    kind: KindArgs,

    #[command(flatten)]
    grade: GradeArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

/// They are printed one by one, once the repeats are taken out.
impl Report for Vec<MinedPuzzle> {
    fn is_shown(&self) -> bool {
        false
    }

    fn text(&self) -> String {
        String::new()
    }
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let kind = args.kind.kind()?;
    let options = args.limits.options(SearchKind::Mine);
    let resources = args.limits.resources();
    let prepare = move |Entry { origin, record, game, .. }| {
        Ok((origin, Problem::new(game, &record, options.clone())))
    };
    let new_worker = |context: SearchContext| {
        // With one thread to a search, every run finds the same puzzles.
        let mut solver = context.solver(resources).with_threads(1);
        move |_: &Origin, mut problem: Problem| {
            problem.options.cancel = context.cancel.clone();
            Ok(problem.mine(kind, &mut solver))
        }
    };
    let (mut seen, mut found, mut games) = (SeenPuzzles::default(), 0, 0);
    let wanted = args.count.map_or(usize::MAX, NonZeroUsize::get);
    let batch = SearchBatch::side_by_side(&args.input, resources, "games");
    let ended = batch.run_while(prepare, new_worker, |origin, puzzles| {
        games += u64::from(found < wanted);
        let graded = puzzles.iter().filter(|puzzle| args.grade.keeps(puzzle.check.grade));
        for puzzle in graded.filter(|puzzle| seen.insert(puzzle)).take(wanted - found) {
            terminal::print_json(&Headed { origin, report: puzzle })?;
            found += 1;
        }
        Ok(found < wanted)
    })?;
    let (puzzles, games) =
        (terminal::count(found as u64, "puzzle"), terminal::count(games, "game"));
    terminal::note(format_args!("found {puzzles} in {games}"));
    Ok(ended.status)
}
