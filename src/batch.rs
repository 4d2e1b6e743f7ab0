//! What the commands that search share: inputs go in, and answers come out in order, under a
//! progress bar, until the inputs end or Ctrl-C is pressed.

use std::mem::ManuallyDrop;

use goren_records::Shown;
use goren_solver::{Cancel, Solver};
use goren_study::{
    Resources,
    batch::{Batch, Share},
};
use indicatif::ProgressBar;
use serde::Serialize;

use crate::{
    exit::Status,
    input::{BadRecord, Entry, InputArgs, Origin},
    signals::{self, Catch},
    terminal::{self, STRONG},
};

/// Answers are small, so work may run far ahead of one slow position.
const WINDOW: usize = 4096;

/// How a command wants its inputs worked through.
pub struct SearchBatch<'a> {
    pub input: &'a InputArgs,
    pub json: bool,
    /// Whether no report is printed.
    pub is_silent: bool,
    /// How much of the records' text reaches the output.
    pub shown: Option<Shown>,
    /// What the progress bar counts.
    pub unit: &'a str,
    pub threads: usize,
    pub most_workers: usize,
    /// How many inputs may wait to be searched, and how many answers to be printed.
    pub window: usize,
    /// Whether there are files to finish. The work then goes on when nobody reads the answers, and
    /// winds up for any signal as it does for Ctrl-C.
    pub writes_files: bool,
}

/// What a worker is given.
pub struct SearchContext {
    pub share: Share,
    pub cancel: Cancel,
    bar: ProgressBar,
}

/// A finished answer, in either form.
pub trait Report: Serialize + Send {
    fn text(&self) -> String;

    fn is_shown(&self) -> bool {
        true
    }
}

/// A line of JSON: whose answer it is, and the answer.
#[derive(Serialize)]
pub struct Headed<'a, R> {
    #[serde(flatten)]
    pub origin: &'a Origin,
    #[serde(flatten)]
    pub report: &'a R,
}

pub struct Ended {
    pub status: Status,
    /// Whether every input had its turn.
    pub reached_the_end: bool,
}

impl<'a> SearchBatch<'a> {
    /// For searches that share their own work among threads.
    pub const fn one_at_a_time(input: &'a InputArgs, json: bool, unit: &'a str) -> Self {
        Self {
            input,
            json,
            is_silent: false,
            shown: None,
            unit,
            threads: 1,
            most_workers: 1,
            window: 1024,
            writes_files: false,
        }
    }

    /// For searches that get a core each, if there are enough of them.
    pub const fn side_by_side(input: &'a InputArgs, resources: Resources, unit: &'a str) -> Self {
        // Every worker needs a megabyte at least.
        let Resources { threads, megabytes: most_workers } = resources;
        Self { threads, most_workers, window: WINDOW, ..Self::one_at_a_time(input, false, unit) }
    }

    /// `prepare` takes what the job needs from each record, and `keep` gets each report once it is
    /// printed. An error from a worker or from `keep` ends the run.
    pub fn run<J: Send + 'static, R: Report, W: FnMut(&Origin, J) -> anyhow::Result<R> + Send>(
        &self,
        prepare: impl Fn(Entry) -> Result<(Origin, J), BadRecord> + Send + 'static,
        new_worker: impl Fn(SearchContext) -> W + Sync,
        mut keep: impl FnMut(&Origin, R) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<Ended> {
        self.run_while(prepare, new_worker, |origin, report| keep(origin, report).map(|()| true))
    }

    /// As [`run`](Self::run), for as long as `keep` wants more.
    pub fn run_while<
        J: Send + 'static,
        R: Report,
        W: FnMut(&Origin, J) -> anyhow::Result<R> + Send,
    >(
        &self,
        prepare: impl Fn(Entry) -> Result<(Origin, J), BadRecord> + Send + 'static,
        new_worker: impl Fn(SearchContext) -> W + Sync,
        keep: impl FnMut(&Origin, R) -> anyhow::Result<bool> + Send,
    ) -> anyhow::Result<Ended> {
        let mut entries = self.input.entries()?;
        if let Some(shown) = self.shown {
            entries = entries.showing(shown);
        }
        // Until there is something to lose, Ctrl-C may end the program as it ends any other.
        let first = entries.next();
        let piped = entries.0.may_block();
        let jobs = first.into_iter().chain(entries).map(move |entry| entry.and_then(&prepare));
        self.run_jobs(jobs, piped, new_worker, keep)
    }

    /// As [`run_while`](Self::run_while), of `jobs` that are prepared. If they are `piped`, the next may be long in coming.
    pub fn run_jobs<
        J: Send + 'static,
        R: Report,
        W: FnMut(&Origin, J) -> anyhow::Result<R> + Send,
    >(
        &self,
        jobs: impl Iterator<Item = Result<(Origin, J), BadRecord>> + Send + 'static,
        piped: bool,
        new_worker: impl Fn(SearchContext) -> W + Sync,
        mut keep: impl FnMut(&Origin, R) -> anyhow::Result<bool> + Send,
    ) -> anyhow::Result<Ended> {
        let stop = &signals::catch(if self.writes_files { Catch::All } else { Catch::CtrlC });
        let Self { threads, most_workers, window, .. } = *self;
        let batch = Batch { threads, most_workers, window, read_ahead: window, piped, stop };

        let bar = &terminal::progress_bar(Some(0), self.unit);
        let counter = bar.downgrade();
        let jobs = jobs.inspect(move |_| {
            counter.upgrade().inspect(|bar| bar.inc_length(1));
        });
        let new_worker = |share| {
            let context = SearchContext { share, cancel: stop.clone(), bar: bar.clone() };
            // The program ends with its batch, and the system frees large tables sooner.
            let mut search = ManuallyDrop::new(new_worker(context));
            move |job: Result<(Origin, J), BadRecord>| {
                let done = job.map(|(origin, job)| (search(&origin, job), origin));
                terminal::count_as_done(bar);
                done
            }
        };
        let (mut status, mut answered) = (Status::Answered, 0);
        let reached_the_end = batch.run(jobs, new_worker, |done| {
            match done {
                Ok((report, origin)) => {
                    let report = report?;
                    if !self.is_silent && report.is_shown() {
                        self.print(&origin, &report, answered, bar.length() > Some(1))?;
                        answered += 1;
                    }
                    if !keep(&origin, report)? {
                        stop.cancel();
                    }
                }
                Err(bad) => {
                    status = Status::BadInput;
                    bad.report(self.json)?;
                }
            }
            if terminal::is_closed() && !self.writes_files {
                stop.cancel();
            }
            anyhow::Ok(())
        })?;
        bar.finish_and_clear();
        if signals::was_caught() {
            terminal::note("interrupted; what is printed is what was known by then");
            status = Status::Interrupted;
        }
        Ok(Ended { status, reached_the_end })
    }

    fn print(
        &self,
        origin: &Origin,
        report: &impl Report,
        earlier: u64,
        has_others: bool,
    ) -> std::io::Result<()> {
        if self.json {
            return terminal::print_json(&Headed { origin, report });
        }
        let heading = match earlier {
            0 if !has_others => String::new(),
            0 => format!("{STRONG}{origin}{STRONG:#}\n"),
            _ => format!("\n{STRONG}{origin}{STRONG:#}\n"),
        };
        terminal::print(&(heading + &report.text()));
        Ok(())
    }
}

impl SearchContext {
    /// A solver with this worker's share of the machine.
    pub fn solver(&self, resources: Resources) -> Solver {
        resources.of_worker(self.share).solver()
    }

    /// Shows how a search stands that has run for `ms`, if anyone is there to see it.
    pub fn show(&self, origin: &Origin, ms: f64, state: impl FnOnce() -> String) {
        terminal::show_progress(&self.bar, origin, ms, state);
    }
}
