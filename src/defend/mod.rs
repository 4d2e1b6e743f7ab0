//! `goren defend`

mod text;

use goren_solver::Defence;
use serde::Serialize;

use crate::{
    at::At,
    exit::Status,
    input::{InputArgs, Origin},
    limits::Limits,
    session::{Desk, Question, Reply, Session},
};

const EXAMPLES: &str = "\
Examples:
  goren defend h8a1i8a3j8                       Which moves stop the open three?
  goren defend game.sgf --at 21 --rule renju    What would have held at move 22?
  goren defend h8a1i8a3j8 --mode vcf --json     Against wins by fours only

The threat is what the opponent could do after a pass. --time and --nodes cover all the moves
of one position together.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("mode", |arg| arg.default_value("vct").help("Which of the opponent's wins count")))]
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
    limits: Limits,
}

#[derive(Serialize)]
struct Defended {
    #[serde(flatten)]
    question: Question,
    #[serde(flatten)]
    defence: Defence,
}

impl Reply for Defended {
    fn origin(&self) -> &Origin {
        &self.question.origin
    }

    fn text(&self) -> String {
        text::of(&self.question, &self.defence)
    }
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (limits, at) = (&args.limits, args.at);
    at.warn_of_conflict(&args.input);
    let hire = |desk: Desk| {
        let (analyst, mut options) = (limits.analyst(desk.share.threads), limits.options());
        (options.shortest, options.all) = (args.shortest, args.all);
        options.cancel = desk.cancel.clone();
        move |question: Question| {
            let defence = match question.game.verdict() {
                Some(_) => Defence::over(),
                None => analyst.defend(question.game.position(), &options, &mut |step| {
                    let state = || format!("{} of {} moves decided", step.done, step.total);
                    desk.show(&question.origin, step.ms, state);
                }),
            };
            Defended { question, defence }
        }
    };
    let (threads, mode, depth) = (limits.threads.get(), limits.mode, limits.depth);
    // One position at a time: its moves keep every thread busy.
    let (input, json) = (&args.input, args.json);
    let session =
        Session { input, json, unit: "positions", threads, most_workers: 1, window: 1024 };
    session.run(move |entry| Question::new(entry, at, mode, depth), hire, |_| Ok(()))
}
