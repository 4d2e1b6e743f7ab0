//! HDU 3683: who wins within three moves?

use std::{
    fmt::{self, Write},
    iter,
    path::Path,
};

use anyhow::Context;
use goren_solver::{Cancel, Options, Outcome, Solver};
use goren_study::batch::Batch;

use super::{
    case::{set_up, standing_five},
    explain::explain,
    lesson::Answered,
    read::{Case, ReadError, Reader},
};
use crate::{files::text, options::ThreadArgs, terminal};

/// A case takes microseconds, so the threads are handed many at a time.
const CASES_A_JOB: usize = 128;

/// Some cases, and the error that follows them, if any.
struct Job(Vec<Case>, Option<ReadError>);

pub fn run(reader: Reader<text::Text>, file: &Path, threads: &ThreadArgs) -> anyhow::Result<()> {
    let (name, threads, piped) = (text::name(file), threads.count(), !file.is_file());
    let (stop, window) = (&Cancel::default(), threads * 8);
    let new_worker = |_| {
        let (mut solver, options) = (Solver::new(), options());
        move |Job(cases, error)| {
            let (mut lines, mut warnings) = (String::new(), Vec::new());
            for case in &cases {
                let why = answer(case, &mut solver, &options, &mut lines)
                    .expect("a String takes any text");
                warnings.extend(
                    why.map(|why| format!("line {}: the case is invalid: {why}", case.line)),
                );
            }
            (lines, warnings, error)
        }
    };
    let batch = Batch { threads, most_workers: threads, window, read_ahead: window, piped, stop };
    batch.run(jobs(reader, name.clone()), new_worker, |(lines, warnings, error)| {
        terminal::print(&lines);
        if terminal::is_closed() {
            stop.cancel();
        }
        warnings.iter().for_each(|warning| terminal::warn(format_args!("{name}: {warning}")));
        error.map_or(Ok(()), Err).with_context(|| name.clone())
    })?;
    Ok(())
}

fn options() -> Options {
    let mut options = Options::default();
    (options.depth, options.time) = (Some(3), None);
    options
}

/// The cases one by one, for a lesson.
pub fn cases(
    mut reader: Reader<text::Text>,
    file: &Path,
) -> impl Iterator<Item = anyhow::Result<Case>> {
    iter::from_fn(move || {
        let mut case = Case::default();
        reader
            .hdu3683(&mut case)
            .map(|more| more.then_some(case))
            .with_context(|| text::name(file))
            .transpose()
    })
}

impl Answered for Case {
    fn answer(&self) -> String {
        let mut line = String::new();
        answer(self, &mut Solver::new(), &options(), &mut line).expect("a String takes any text");
        line.trim_end().to_owned()
    }

    fn line(&self) -> u64 {
        self.line
    }

    fn explanation(&self, theirs: Option<&str>) -> String {
        explain(self, theirs)
    }
}

/// A job also ends where the input pauses, so that someone who types a case gets its answer.
fn jobs(mut reader: Reader<text::Text>, name: String) -> impl Iterator<Item = Job> {
    let (mut case, mut more) = (Case::default(), true);
    iter::from_fn(move || {
        let mut job = more.then(|| Job(Vec::new(), None))?;
        while more && (job.0.is_empty() || (job.0.len() < CASES_A_JOB && !reader.would_wait())) {
            more = reader.hdu3683(&mut case).map_err(|error| job.1 = Some(error)) == Ok(true);
            job.0.extend(more.then(|| case.clone()));
        }
        if reader.is_untouched() && job.1.is_none() {
            terminal::warn(format_args!("{name} holds no case; give a count, then its stones"));
        }
        Some(job)
    })
}

/// Writes the case's line. Returns what is wrong with a case that the problem rules out.
fn answer(
    case: &Case,
    solver: &mut Solver,
    options: &Options,
    out: &mut String,
) -> Result<Option<String>, fmt::Error> {
    let mut invalid = |why| out.write_str("Invalid.\n").map(|()| why);
    let position = match set_up(case) {
        Ok(position) => position,
        Err(why) => return invalid(why),
    };
    let answer = solver.solve(&position, options);
    if answer.result == Outcome::Over
        && let Some(why) = standing_five(&position)
    {
        return invalid(Some(why));
    }
    match (answer.result, answer.moves.first()) {
        (Outcome::Win, Some(point)) => {
            let (color, x, y) = (position.to_move(), point.column(), point.row());
            let length = if answer.plies == Some(1) { "1 move" } else { "3 moves" };
            writeln!(out, "Place {color} at ({x},{y}) to win in {length}.")?;
        }
        (Outcome::Loss, _) => out.write_str("Lose in 2 moves.\n")?,
        _ => out.write_str("Cannot win in 3 moves.\n")?,
    }
    Ok(None)
}
