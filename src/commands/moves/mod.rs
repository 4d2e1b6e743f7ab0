//! `goren moves`

mod games;
mod text;

use std::num::NonZeroUsize;

use goren_rules::Point;
use goren_solver::MoveFilter;
use goren_study::{Played, Problem, SearchKind, flags};

use self::games::GamesArgs;
use crate::{
    batch::{SearchBatch, SearchContext},
    exit::Status,
    input::{BadRecord, InputArgs, Origin},
    options::{At, SearchArgs, values::at_least_one},
    progress_log::ProgressArg,
    terminal,
};

const EXAMPLES: &str = "\
Examples:
  goren moves h8a1i8a3j8                           Which moves win, which lose, and which seem best?
  goren moves game.sgf --at 30 --only h8,i9        Just these two
  goren moves h8h9i9g7 --wins 2 --time 60          Two winning fifth moves to offer
  goren moves h8h9j10 --rule renju --games my.rif  What was played here, and how did it score?

--time and --nodes cover all the moves of one position together. Plies count from before the move.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args = flags::with_defaults(SearchKind::Moves))]
pub struct Args {
    /// Print one line of JSON for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    at: At,
    /// Try only these moves, such as h8,i9
    #[arg(long, value_name = "POINTS", value_delimiter = ',', value_parser = |text: &str| text.trim().parse::<Point>())]
    only: Option<Vec<Point>>,
    /// Stop at N winning moves, no two of them mirror images
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = at_least_one)]
    wins: Option<NonZeroUsize>,
    #[command(flatten)]
    games: GamesArgs,
    #[command(flatten)]
    progress: ProgressArg,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

struct Job {
    problem: Problem,
    played: Option<Played>,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    args.games.require_own_input(&args.input)?;
    let at = args.at;
    let resources = args.search.resources();
    let options = args.search.options(SearchKind::Moves, &args.input, &[])?;
    at.warn_of_conflict(&args.input);
    let mut filter = MoveFilter::default();
    filter.only.clone_from(&args.only);
    filter.wins = args.wins.map(NonZeroUsize::get);
    let only = args.only.clone().unwrap_or_default();
    let prepare = move |entry| {
        let (origin, problem) = at.problem(entry, options.clone())?;
        let refusal = |&point: &Point| problem.game.position().clone().play(point.into()).err();
        match only.iter().find_map(refusal).filter(|_| !problem.game.is_over()) {
            Some(illegal) => Err(BadRecord::new(
                origin,
                format!("--only names a move that cannot be played: {illegal}"),
            )),
            None => Ok((origin, Job { problem, played: None })),
        }
    };
    let new_worker = |context: SearchContext| {
        let mut solver = resources.solver();
        let filter = &filter;
        move |origin: &Origin, Job { mut problem, played }| {
            problem.options.cancel = context.cancel.clone();
            let mut log = args.progress.log();
            Ok(problem.moves_with_games(
                &mut solver,
                filter.clone(),
                played.as_ref(),
                &mut |step| {
                    log.report_if_due(origin, step);
                    let (done, total) = step.replies.unwrap_or_default();
                    context.show(origin, step.ms, || {
                        format!(
                            "{done} of {total} moves decided, on {}",
                            terminal::spaced(&step.line)
                        )
                    });
                },
            ))
        }
    };
    let searches = SearchBatch::one_at_a_time(&args.input, args.json, "positions");
    if args.games.games.is_empty() {
        return Ok(searches.run(prepare, new_worker, |_, _| Ok(()))?.status);
    }

    // Every position is read first, so that one pass over the games serves them all.
    let mut jobs: Vec<_> = args.input.entries()?.map(|entry| entry.and_then(&prepare)).collect();
    let problems: Vec<_> = jobs.iter().flatten().map(|(_, job)| &job.problem).collect();
    let (played, status) = args.games.count(&problems, &args.input)?;
    for ((_, job), played) in jobs.iter_mut().flatten().zip(played) {
        job.played = Some(played);
    }
    let ended = searches.run_jobs(jobs.into_iter(), false, new_worker, |_, _| Ok(true))?;
    Ok(status.max(ended.status))
}
