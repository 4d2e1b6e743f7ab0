//! `goren puzzle sheet`

use std::{io::Write, path::PathBuf};

use anyhow::bail;
use goren_study::{Language, PuzzleReport, SearchKind, Sheet, flags};

use super::{check::PuzzleArgs, grade::GradeArgs};
use crate::{exit::Status, files, input::Origin, terminal};

const EXAMPLES: &str = "\
Examples:
  goren puzzle sheet puzzles.jsonl -o sheet.html
  goren puzzle sheet book.json -o sheet.html --lang zh --grade 1-2

Open the file in a browser, and print it on A4.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args = flags::with_defaults(SearchKind::CheckPuzzle))]
pub struct Args {
    /// The file to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,

    /// The language of the sheet
    #[arg(long, visible_alias = "language", default_value = "en", ignore_case = true)]
    lang: Lang,

    /// Replace the file if it exists
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    grade: GradeArgs,

    #[command(flatten)]
    puzzles: PuzzleArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Lang {
    /// English
    En,
    /// Chinese
    Zh,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (path, name) = (&args.output, args.output.display());
    let is_html = path
        .extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("html") || end.eq_ignore_ascii_case("htm"));
    if !is_html && !files::is_stream(path) {
        bail!(
            "a sheet is a web page, which a browser prints or saves as PDF; end the name {name} with .html"
        );
    }
    files::require_no_input(path, &args.puzzles.input.inputs)?;
    let (mut file, mut sound) = (files::create(path, args.force)?, Vec::new());
    let mut of_other_grades = 0;
    let keep = |origin: &Origin, report: PuzzleReport| {
        if !report.has_answer() {
            if !report.problem.options.cancel.is_cancelled() {
                terminal::warn(format_args!("{origin} is left out. {}", report.headline()));
            }
        } else if !args.grade.keeps(report.check.grade) {
            of_other_grades += 1;
        } else {
            if report.key_agrees == Some(false) {
                terminal::warn(format_args!(
                    "{origin} has goren's answer, which is not its book's"
                ));
            }
            sound.push(report);
        }
    };
    let ended = args
        .puzzles
        .check_each(|batch| (batch.is_silent, batch.writes_files) = (true, true), keep)?;
    if ended.status == Status::Interrupted
        || (ended.status == Status::BadInput && file.replaces_a_file())
    {
        terminal::note(format_args!("{name} was not written, since not every puzzle was checked"));
    } else if sound.is_empty() && of_other_grades > 0 {
        bail!("{name} was not written, since no puzzle has that grade; widen --grade");
    } else if sound.is_empty() {
        bail!(
            "{name} was not written, since no puzzle is sound; `goren puzzle mine` finds some in games"
        );
    } else {
        let language = if args.lang == Lang::Zh { Language::Chinese } else { Language::English };
        write!(file, "{}", Sheet::new(&sound, language))?;
        file.commit()?;
        terminal::note(format_args!(
            "wrote {} to {name}",
            terminal::count(sound.len() as u64, "puzzle")
        ));
    }
    Ok(ended.status)
}
