//! `goren puzzle check`

use goren_records::{Diagram, Record, Shown};
use goren_solver::PuzzleKind;
use goren_study::{Problem, PuzzleReport, SearchKind, flags, puzzle_kind};

use super::kind::KindArgs;
use crate::{
    batch::{Ended, Report, SearchBatch, SearchContext},
    exit::Status,
    input::{Entry, InputArgs, Origin},
    options::{At, LimitArgs},
    terminal::{self, STRONG},
};

const EXAMPLES: &str = "\
Examples:
  goren puzzle check puzzle.txt --kind three-move    Sound? Unique? How long?
  goren puzzle check book.json --json                Each puzzle, by the task that the book gives it";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args = flags::with_defaults(SearchKind::CheckPuzzle))]
pub struct Args {
    /// Print one line of JSON for each puzzle
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    puzzles: PuzzleArgs,
}

#[derive(Debug, clap::Args)]
pub struct PuzzleArgs {
    #[command(flatten)]
    kind: KindArgs,

    #[command(flatten)]
    at: At,

    #[command(flatten)]
    pub input: InputArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

/// The verdicts that the summary counts, in its order.
const VERDICTS: [&str; 6] = [
    "sound and unique",
    "with duals",
    "sound and perhaps unique",
    "unsound",
    "unknown",
    "unchecked",
];

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let mut verdicts = [0; VERDICTS.len()];
    let (mut keys_compared, mut keys_agreeing) = (0, 0);
    let count = |_: &Origin, report: PuzzleReport| {
        verdicts[match (report.check.sound, report.check.unique) {
            _ if report.unchecked => 5,
            (Some(true), Some(true)) => 0,
            (Some(true), Some(false)) => 1,
            (Some(true), None) => 2,
            (Some(false), _) => 3,
            (None, _) => 4,
        }] += 1;
        keys_compared += u64::from(report.key_agrees.is_some());
        keys_agreeing += u64::from(report.key_agrees == Some(true));
    };
    let ended = args.puzzles.check_each(|batch| batch.json = args.json, count)?;
    let total: u64 = verdicts.iter().sum();
    if total > 1 && !args.json {
        let parts = verdicts.iter().zip(VERDICTS).filter(|(count, _)| **count > 0);
        let parts: Vec<_> = parts.map(|(count, words)| format!("{count} {words}")).collect();
        terminal::print(&format!(
            "\n{STRONG}{}: {}.{STRONG:#}\n",
            terminal::count(total, "puzzle"),
            parts.join(", ")
        ));
        if keys_compared > 0 {
            terminal::print(&format!(
                "The book's answer agrees in {keys_agreeing} of {keys_compared}.\n"
            ));
        }
    }
    Ok(ended.status)
}

impl PuzzleArgs {
    /// Checks the puzzles on every core. Positions for free play are skipped and counted.
    pub fn check_each(
        &self,
        set_up: impl FnOnce(&mut SearchBatch<'_>),
        mut keep: impl FnMut(&Origin, PuzzleReport) + Send,
    ) -> anyhow::Result<Ended> {
        let at = self.at;
        let given = self.kind.kind()?;
        let options = self.limits.options(SearchKind::CheckPuzzle);
        let resources = self.limits.resources();
        at.warn_of_conflict(&self.input);
        let prepare = move |entry: Entry| {
            let record = entry.record.clone();
            at.problem(entry, options.clone()).map(|(origin, problem)| (origin, (problem, record)))
        };
        let new_worker = |context: SearchContext| {
            let mut solver = context.solver(resources);
            move |origin: &Origin, (mut problem, record): (Problem, Record)| {
                let kind = match (given, record.info.task.map(puzzle_kind)) {
                    (None, Some(None)) => return Ok(None),
                    (
                        None | Some(PuzzleKind::Stones(None)),
                        Some(stated @ Some(PuzzleKind::Stones(_))),
                    ) => stated,
                    (_, stated) => given.or(stated.flatten()),
                };
                problem.options.cancel = context.cancel.clone();
                Ok(Some(problem.check_puzzle(&record, kind, &mut solver, &mut |step| {
                    context.show(origin, step.ms, || terminal::count(step.nodes, "node"));
                })))
            }
        };
        let mut batch = SearchBatch::side_by_side(&self.input, resources, "puzzles");
        batch.shown = Some(Shown::Names);
        set_up(&mut batch);
        let mut skipped = 0;
        let ended = batch.run(prepare, new_worker, |origin, report| {
            report.map_or_else(|| skipped += 1, |report| keep(origin, report));
            Ok(())
        })?;
        if skipped > 0 {
            let positions = terminal::count(skipped, "position");
            terminal::note(format_args!(
                "skipped {positions} for free play, which is no task; --kind gives them one"
            ));
        }
        Ok(ended)
    }
}

/// A puzzle that is skipped has no report.
impl Report for Option<PuzzleReport> {
    fn is_shown(&self) -> bool {
        self.is_some()
    }

    fn text(&self) -> String {
        let Some(report @ PuzzleReport { problem, check, .. }) = self else { return String::new() };
        let mut text = format!("{STRONG}{}{STRONG:#}\n", report.headline());
        text.extend(report.remarks().into_iter().map(|remark| remark + "\n"));
        if check.unique.is_none() && !report.unchecked && !problem.options.cancel.is_cancelled() {
            text += "To search further, raise --time or --nodes.\n";
        }
        let points = report.points();
        let diagram = Diagram::of_game(&problem.game)
            .rule_assumed(problem.rule_assumed)
            .line(report.line())
            .mark(&points, '!', report.point_name());
        text + &format!("\n{}", terminal::board(&diagram))
            + &terminal::effort(check.nodes, check.ms)
    }
}
