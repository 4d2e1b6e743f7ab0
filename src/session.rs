//! What `solve`, `defend` and `review` share: inputs go in, and answers come out in order, under a
//! progress bar, until the inputs end or Ctrl-C is pressed.

use std::{ffi::OsString, fs, path::Path, time::Duration};

use anyhow::bail;
use goren_rules::{Color, Game, Rule, Size};
use goren_solver::{Cancel, Mode};
use indicatif::ProgressBar;
use serde::Serialize;

use crate::{
    at::At,
    batch::{Batch, Share},
    exit::Status,
    input::{BadRecord, Entry, InputArgs, Origin},
    interrupt,
    terminal::{self, STRONG},
};

/// A search that ends sooner is not worth a line that flickers by.
const QUIET_MS: f64 = 300.0;

/// How a command wants its inputs worked through.
pub struct Session<'a> {
    pub input: &'a InputArgs,
    pub json: bool,
    /// What the progress bar counts.
    pub unit: &'a str,
    pub threads: usize,
    pub most_workers: usize,
    /// How many inputs may be read and waiting.
    pub window: usize,
}

/// What a worker is given.
pub struct Desk {
    pub share: Share,
    pub cancel: Cancel,
    bar: ProgressBar,
}

/// A finished answer, in the form that was asked for.
pub trait Reply: Serialize + Send + 'static {
    fn origin(&self) -> &Origin;
    fn text(&self) -> String;
}

impl Session<'_> {
    /// `prepare` takes what the job needs from each record, `hire` makes a worker, and `keep`
    /// sees each reply just before it is printed.
    pub fn run<J: Send + 'static, R: Reply, W: FnMut(J) -> R>(
        &self,
        prepare: impl Fn(Entry) -> Result<J, BadRecord> + Send + 'static,
        hire: impl Fn(Desk) -> W + Sync,
        mut keep: impl FnMut(&mut R) -> anyhow::Result<()>,
    ) -> anyhow::Result<Status> {
        let mut entries = self.input.entries()?;
        // Until there is something to lose, Ctrl-C may end the program as it ends any other.
        let first = entries.next();
        let (piped, cancel) = (entries.0.may_block(), interrupt::catch()?);
        let jobs = first.into_iter().chain(entries).map(move |entry| entry.and_then(&prepare));

        let bar = terminal::progress_bar(Some(0), self.unit);
        let Self { threads, most_workers, window, .. } = *self;
        let batch = Batch { threads, most_workers, window, piped, stop: &cancel, bar: &bar };
        let hire = |share| {
            let (mut work, bar) =
                (hire(Desk { share, cancel: cancel.clone(), bar: bar.clone() }), &bar);
            move |job: Result<J, BadRecord>| {
                let reply = job.map(&mut work);
                if !bar.message().is_empty() {
                    bar.set_message("");
                }
                reply
            }
        };
        let (mut status, mut answered) = (Status::Answered, 0);
        batch.run(jobs, hire, |reply| {
            let mut reply = match reply {
                Ok(reply) => reply,
                Err(bad) => {
                    status = Status::BadInput;
                    return Ok(bad.report(self.json)?);
                }
            };
            keep(&mut reply)?;
            answered += 1;
            if self.json {
                return Ok(terminal::print_json(&reply)?);
            }
            let heading = match answered > 1 || bar.length() > Some(1) {
                true => format!(
                    "{}{STRONG}{}{STRONG:#}\n",
                    if answered > 1 { "\n" } else { "" },
                    reply.origin()
                ),
                false => String::new(),
            };
            Ok(terminal::print(&(heading + &reply.text()))?)
        })?;
        bar.finish_and_clear();
        if cancel.is_cancelled() {
            terminal::note("interrupted; what is printed is what was known by then");
            return Ok(Status::Interrupted);
        }
        Ok(status)
    }
}

impl Desk {
    /// Shows how a search stands that has run for `ms`, if anyone is there to see it.
    pub fn show(&self, origin: &Origin, ms: f64, state: impl FnOnce() -> String) {
        if ms >= QUIET_MS && !self.bar.is_hidden() {
            let name =
                if self.bar.length() > Some(1) { format!("{origin}: ") } else { String::new() };
            self.bar.set_message(format!("{name}{}, {}", milliseconds(ms), state()));
        }
    }
}

pub fn milliseconds(ms: f64) -> String {
    terminal::duration(Duration::from_secs_f64(ms / 1e3))
}

/// One position to search. As JSON it is the keys that stand before the answer's.
#[derive(Serialize)]
pub struct Question {
    #[serde(flatten)]
    pub origin: Origin,
    rule: Rule,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rule_assumed: bool,
    size: Size,
    to_move: Color,
    pub mode: Mode,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    #[serde(skip)]
    pub game: Game,
}

impl Question {
    /// The last position of `entry`, or the one after `at` moves.
    pub fn new(entry: Entry, at: At, mode: Mode, depth: Option<u32>) -> Result<Self, BadRecord> {
        let rule_assumed = entry.rule_assumed();
        let game = match at.within(entry.game.moves().len(), &entry.origin)? {
            Some(at) => entry.game.truncated(at),
            None => entry.game,
        };
        let position = game.position();
        let (rule, size, to_move) = (position.rule(), position.size(), position.to_move());
        Ok(Self { origin: entry.origin, rule, rule_assumed, size, to_move, mode, depth, game })
    }
}

/// Refuses an output file that would destroy one of the inputs.
pub fn require_no_input(output: &Path, inputs: &[OsString]) -> anyhow::Result<()> {
    let Ok(existing) = fs::canonicalize(output) else { return Ok(()) };
    if inputs
        .iter()
        .any(|input| fs::canonicalize(input).is_ok_and(|input| existing.starts_with(input)))
    {
        bail!("{} is among the inputs; choose another name for the output", output.display());
    }
    Ok(())
}
