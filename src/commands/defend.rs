//! `goren defend`

use goren_records::Diagram;
use goren_study::{DefendReport, MoveClass, Problem, SearchKind, flags};

use crate::{
    batch::{Report, SearchBatch, SearchContext},
    exit::Status,
    input::{InputArgs, Origin},
    options::{At, SearchArgs},
    terminal::{self, STRONG},
};

const EXAMPLES: &str = "\
Examples:
  goren defend h8a1i8a3j8                       Which moves stop the open three?
  goren defend game.sgf --at 21 --rule renju    What would have held at move 22?
  goren defend h8a1i8a3j8 --mode vcf --json     Against wins by fours only

The threat is what the opponent could do after a pass. --time and --nodes cover all the moves
of one position together.";

/// A longer list is counted, and left off the board.
const MOST_LISTED: usize = 40;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("mode", |arg| arg.help("Which of the opponent's wins count")))]
#[command(mut_args = flags::with_defaults(SearchKind::Defend))]
pub struct Args {
    /// Print one line of JSON for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    at: At,
    /// Find the quickest form of the threat
    #[arg(long)]
    shortest: bool,
    /// List every first move of the threat
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let at = args.at;
    let resources = args.search.resources();
    let mut options = args.search.options(SearchKind::Defend, &args.input, &[])?;
    at.warn_of_conflict(&args.input);
    options.shortest = args.shortest;
    options.all = args.all;
    let new_worker = |context: SearchContext| {
        move |origin: &Origin, mut problem: Problem| {
            problem.options.cancel = context.cancel.clone();
            Ok(problem.defend(&resources.analyst(), &mut |step| {
                let state = || format!("{} of {} moves decided", step.done, step.total);
                context.show(origin, step.ms, state);
            }))
        }
    };
    // One position at a time: its moves keep every thread busy.
    let searches = SearchBatch::one_at_a_time(&args.input, args.json, "positions");
    let prepare = move |entry| at.problem(entry, options.clone());
    Ok(searches.run(prepare, new_worker, |_, _| Ok(()))?.status)
}

impl Report for DefendReport {
    fn text(&self) -> String {
        let Self { problem, defence, .. } = self;
        let mut text = format!("{STRONG}{}{STRONG:#}\n", self.headline());
        text.extend(self.remarks().into_iter().map(|remark| remark + "\n"));
        let (mut diagram, groups) =
            (Diagram::of_game(&problem.game).rule_assumed(problem.rule_assumed), self.groups());
        for group in &groups {
            let (heading, points) = (&group.heading, &group.points);
            if points.len() > MOST_LISTED {
                let count = terminal::count(points.len() as u64, "move");
                text += &format!("{heading}: {count} (--json lists them)\n");
                continue;
            }
            text += &format!("{heading}: {}\n", terminal::spaced(points));
            let (sign, meaning) = match group.class {
                MoveClass::Wins => ('!', "wins"),
                MoveClass::Holds => ('+', "holds"),
                MoveClass::Delays => ('~', "only delays"),
                MoveClass::Loses => ('^', "loses"),
                _ => ('?', "undecided"),
            };
            diagram = diagram.mark(points, sign, meaning);
        }
        if !defence.unknown.is_empty() {
            text += "To decide more, raise --time or --nodes, or limit the length with --depth.\n";
        }
        text += &format!("\n{}", terminal::board(&diagram));
        if problem.game.verdict().is_none() {
            text += &terminal::effort(defence.nodes, defence.ms);
        }
        text
    }
}
