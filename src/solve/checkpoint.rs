//! `--checkpoint FILE`

use std::{
    fs::File,
    io::ErrorKind,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow};
use goren_rules::Position;
use goren_solver::{Answer, Checkpoint, Options, Progress, Solver};

use crate::{
    terminal,
    whole_file::{self, WholeFile},
};

const FIRST_SAVE: Duration = Duration::from_millis(250);
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// Saving takes at most one part in this many of the time.
const WAIT_TO_SAVE: u32 = 30;

/// Goes on from the file if there is one, and keeps it up to date.
pub fn solve(
    path: &Path,
    solver: &mut Solver,
    position: &Position,
    options: &Options,
    watch: &mut (dyn FnMut(&Progress) + Send),
) -> anyhow::Result<Answer> {
    let name = path.display();
    match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        file => {
            let file = file.with_context(|| format!("cannot read {name}"))?;
            solver.resume(position, options, file).map_err(|cause| {
                anyhow!("cannot go on from {name}: {cause}; name another file, or delete it to start over")
            })?;
            terminal::note(format!("going on from {name}"));
        }
    }
    whole_file::sweep(path);
    // Better to hear now than after an hour that the file cannot be written.
    drop(WholeFile::create(path, true)?);

    let (started, mut due) = (Instant::now(), FIRST_SAVE);
    Ok(solver.solve_saving(position, options, watch, &mut |checkpoint| {
        let now = started.elapsed();
        if now < due && !checkpoint.is_last() {
            return;
        }
        if let Err(error) = save(path, checkpoint) {
            terminal::warn(format!("{error:#}"));
        }
        let took = started.elapsed() - now;
        due = now + (now / 2).min(LONGEST_WAIT).max(took * WAIT_TO_SAVE);
    }))
}

fn save(path: &Path, checkpoint: Checkpoint<'_>) -> anyhow::Result<()> {
    let mut file = WholeFile::create(path, true)?;
    checkpoint.write(&mut file).with_context(|| whole_file::refusal(path))?;
    file.commit()
}
