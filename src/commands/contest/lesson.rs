//! `--explain`, `--case` and `--against`: which cases are shown, and how.

use std::{
    io::Read,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};

use crate::{
    exit::Status,
    files::text,
    options::values::at_least_one,
    terminal::{self, STRONG},
};

/// Some millions of answers.
const MOST_BYTES: u64 = 256 << 20;
const MOST_QUOTED: usize = 100;

#[derive(Debug, clap::Args)]
pub struct LessonArgs {
    /// Draw each case, and say why its answer is right
    #[arg(long)]
    explain: bool,

    /// Answer only the Nth case, counted from 1
    #[arg(long, value_name = "N", value_parser = at_least_one, allow_negative_numbers = true)]
    case: Option<NonZeroUsize>,

    /// Find the first case on which this output of your own program differs, explain it, and exit with 1
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
}

/// A case that has been read.
pub trait Answered {
    /// Its line of output, without the line end.
    fn answer(&self) -> String;
    /// Where it begins in the input.
    fn line(&self) -> u64;
    /// Why its answer is right, and `theirs` is not.
    fn explanation(&self, theirs: Option<&str>) -> String;
}

impl LessonArgs {
    pub fn is_plain(&self) -> bool {
        !self.explain && self.case.is_none() && self.against.is_none()
    }

    pub fn run<C: Answered>(
        &self,
        input: &Path,
        cases: impl Iterator<Item = anyhow::Result<C>>,
    ) -> anyhow::Result<Status> {
        let output = self.against.as_deref().map(|path| read_output(path, input)).transpose()?;
        let mut theirs = output.as_deref().map(|output| output.trim_end().lines());
        let mut count = 0;
        for case in cases
            .take(self.case.map_or(usize::MAX, NonZeroUsize::get))
            .take_while(|_| !terminal::is_closed())
        {
            let (case, their_line) = (case?, theirs.as_mut().map(Iterator::next));
            count += 1;
            if self.case.is_some_and(|wanted| wanted.get() != count) {
                continue;
            }
            let (answer, heading) = (
                case.answer(),
                format!("{STRONG}Case {count}{STRONG:#} (line {} of the input)", case.line()),
            );
            match their_line {
                Some(line) if line.map(str::trim_end) != Some(&answer) => {
                    let why = case.explanation(line);
                    terminal::print(&format!(
                        "{heading} is the first that differs.\n{}\n{why}",
                        difference(line, &answer)
                    ));
                    return Ok(Status::Differs);
                }
                Some(_) if !(self.explain && self.case.is_some()) => {}
                _ if self.explain => {
                    let gap = if count > 1 && self.case.is_none() { "\n" } else { "" };
                    terminal::print(&format!(
                        "{gap}{heading}\n{answer}\n{}",
                        case.explanation(None)
                    ));
                }
                _ => terminal::print(&format!("{answer}\n")),
            }
        }
        let cases = terminal::count(count as u64, "case");
        if self.case.is_some_and(|wanted| wanted.get() > count) {
            bail!("{} has only {cases}; give --case a lower number", text::name(input));
        }
        match (self.case, theirs.map(Iterator::count)) {
            (_, None) => {}
            (Some(number), _) => {
                terminal::print(&format!("Your output agrees on case {number}.\n"))
            }
            (_, Some(0)) => {
                terminal::print(&format!("Your output agrees on every case, {count} in all.\n"))
            }
            (_, Some(more)) => {
                terminal::print(&format!(
                    "Your output answers the {cases} rightly, but then has {} too many. The closing 0 is no case, and gets no answer.\n",
                    terminal::count(more as u64, "line")
                ));
                return Ok(Status::Differs);
            }
        }
        Ok(Status::Answered)
    }
}

fn read_output(path: &Path, input: &Path) -> anyhow::Result<String> {
    if text::is_stdin(path) && text::is_stdin(input) {
        bail!("the cases and --against cannot both come from standard input; name a file for one");
    }
    let (name, mut bytes) = (text::name(path), Vec::new());
    text::open(path)?
        .take(MOST_BYTES + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    if bytes.len() as u64 > MOST_BYTES {
        bail!(
            "{name} is over {} MiB; see whether your program prints without end",
            MOST_BYTES >> 20
        );
    }
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned())
}

fn difference(theirs: Option<&str>, right: &str) -> String {
    let letters =
        |line: &str| line.to_lowercase().replace(|c: char| !c.is_alphanumeric() && c != ',', "");
    let (shown, remark) = match theirs {
        None => ("(your output ends before this case)".to_owned(), ""),
        Some(line) if line.trim().is_empty() => ("(an empty line)".to_owned(), ""),
        Some(line) => {
            let is_near = letters(line) == letters(right);
            let remark = if is_near {
                "Only spaces, capitals or punctuation differ, which a judge counts too.\n"
            } else {
                ""
            };
            (terminal::clean(line).chars().take(MOST_QUOTED).collect(), remark)
        }
    };
    format!("Yours: {shown}\nRight: {right}\n{remark}")
}
