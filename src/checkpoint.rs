//! `--checkpoint FILE`

use std::{
    fs::File,
    io::ErrorKind,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow, bail};
use goren_files::{Error, Output, Replace};
use goren_solver::{Checkpoint, CheckpointError, Progress, Solver};
use goren_study::{Problem, SolveReport};

use crate::{files, signals, terminal};

const FIRST_SAVE: Duration = Duration::from_millis(250);
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// Saving takes at most one part in this many of the time.
const WAIT_TO_SAVE: u32 = 30;

/// Goes on from the file if there is one, and keeps it up to date. Returns how the last save went,
/// or an error if the search cannot start.
pub fn solve(
    path: &Path,
    problem: Problem,
    solver: &mut Solver,
    watch: &mut (dyn FnMut(&Progress) + Send),
) -> anyhow::Result<(SolveReport, anyhow::Result<()>)> {
    let name = path.display();
    if files::is_stream(path) || files::text::is_stdin(path) {
        bail!("a checkpoint is written again and again, which {name} cannot take; name a file");
    }
    // Better to hear now than after an hour that the file cannot be written.
    drop(create(path)?);
    match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        file => {
            let file = file.with_context(|| format!("cannot read {name}"))?;
            solver.resume(problem.game.position(), &problem.options, file).map_err(|cause| {
                let mend = match cause {
                    CheckpointError::NeedsMemory(megabytes) => format!("give --memory {megabytes}"),
                    _ => "name another file, or delete it to start over".to_owned(),
                };
                let kind = match cause {
                    CheckpointError::NotOne => files::text::but_what(path),
                    _ => String::new(),
                };
                anyhow!("cannot go on from {name}: {cause}{kind}; {mend}")
            })?;
            terminal::note(format!("going on from {name}"));
        }
    }

    let (started, mut due, mut saved) = (Instant::now(), FIRST_SAVE, Ok(()));
    let report = problem.solve_saving(solver, watch, &mut |checkpoint| {
        let (now, is_last) = (started.elapsed(), checkpoint.is_last());
        if now < due && !is_last {
            return;
        }
        let before = std::mem::replace(&mut saved, save(path, checkpoint));
        if let (Ok(()), Err(error), false) = (before, &saved, is_last) {
            terminal::warn(format_args!("{error:#}; the search goes on, and tries again"));
        }
        let took = started.elapsed() - now;
        due = now + (now / 2).min(LONGEST_WAIT).max(took * WAIT_TO_SAVE);
    });
    Ok((report, saved))
}

fn create(path: &Path) -> anyhow::Result<Output> {
    signals::start();
    Output::create(path, Replace::UnlessReadOnly).map_err(|error| match error {
        Error::NeedsForce { .. } => {
            anyhow!("{error}, and a checkpoint is written again; make it writable, or name a copy")
        }
        _ => error.into(),
    })
}

fn save(path: &Path, checkpoint: Checkpoint<'_>) -> anyhow::Result<()> {
    let mut file = create(path)?;
    checkpoint.write(&mut file)?;
    Ok(file.commit()?)
}
