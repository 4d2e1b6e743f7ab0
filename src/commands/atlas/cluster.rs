//! A stretch of the campaign on a Dask cluster, which only the Python package can speak to.

use std::{
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use anyhow::{Context, ensure};
use goren_solver::{AtlasQuestion, Cancel};
use serde::Deserialize;

use crate::terminal::spaced;

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
const MEND: &str = "--cluster needs a python3 that has goren with the extra [cluster]";

/// What the workers have spent.
#[derive(Default, Deserialize)]
pub struct Spent {
    pub nodes: u64,
    pub seconds: f64,
}

/// Works on `question` for so much `time`. What is proved is left in `book`.
pub fn search(
    address: &str,
    question: &AtlasQuestion,
    book: &Path,
    time: Duration,
    stop: &Cancel,
) -> anyhow::Result<Spent> {
    let position = question.game.position();
    let mut python = Command::new("python3")
        .args(["-m", "goren._stretch", address, position.rule().name()])
        .args([position.size().get().to_string(), spaced(question.game.moves())])
        .arg(book)
        .arg(time.as_secs_f64().to_string())
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .spawn()
        .with_context(|| format!("cannot start python3; {MEND}"))?;
    while python.try_wait()?.is_none() && !stop.is_cancelled() {
        thread::sleep(BETWEEN_LOOKS);
    }
    if stop.is_cancelled() {
        python.kill()?;
        python.wait()?;
        return Ok(Spent::default());
    }
    let ended = python.wait_with_output()?;
    ensure!(
        ended.status.success(),
        "the search on {address} has failed; {MEND}, and a scheduler there"
    );
    serde_json::from_slice(&ended.stdout).with_context(|| format!("python3 gave no report; {MEND}"))
}
