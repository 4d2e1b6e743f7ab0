//! `goren contest`: two online-judge problems, over the solver and the referee.

mod blind;
mod case;
mod draw;
mod explain;
mod hdu3683;
mod lesson;
mod read;

use std::path::PathBuf;

use self::{
    lesson::{Answered, LessonArgs},
    read::Reader,
};
use crate::{exit::Status, files::text, options::ThreadArgs, terminal};

const EXAMPLES: &str = "\
Examples:
  goren contest hdu3683 < cases.txt
  goren contest blind game.txt
  goren contest hdu3683 cases.txt --case 3 --explain       Why is that the answer?
  ./mine < cases.txt | goren contest hdu3683 cases.txt --against -    Where does my program go wrong?";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem to answer
    problem: Contest,
    /// The problem's input; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    lesson: LessonArgs,

    #[command(flatten)]
    threads: ThreadArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Contest {
    /// Who wins within three moves? Each case is a count, then that many `x y colour`
    Hdu3683,
    /// Who made five first, unseen? Two dice, a count, then that many moves `i,j`
    Blind,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let reader = Reader::new(text::open(&args.file)?);
    let Args { file, lesson, .. } = args;
    match (args.problem, lesson.is_plain()) {
        (Contest::Hdu3683, true) => hdu3683::run(reader, file, &args.threads)?,
        (Contest::Hdu3683, false) => return lesson.run(file, hdu3683::cases(reader, file)),
        (Contest::Blind, true) => terminal::print(&(blind::replay(reader, file)?.answer() + "\n")),
        (Contest::Blind, false) => {
            return lesson.run(file, [blind::replay(reader, file)].into_iter());
        }
    }
    Ok(Status::Answered)
}
