//! Checks proofs with progress on the terminal, and words the verdict.

use std::{io, ops::ControlFlow, sync::OnceLock, time::Instant};

use goren_rules::{CheckProgress, within_limits};
use goren_solver::{Cancel, thread_pool};
use goren_study::{AnyProof, VerifyReport};
use indicatif::ProgressBar;
use rayon::ThreadPool;

use crate::{
    batch::Headed,
    input::{BadRecord, Origin},
    terminal::{self, BAD, GOOD},
};

/// A proof with this many nodes gets all threads, even while others are being checked.
const LARGE_PROOF: usize = 2_000;

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct LimitArg {
    /// Check a proof even if that takes a time out of all proportion to its size
    #[arg(long)]
    no_limit: bool,
}

pub struct Checker<'a> {
    threads: usize,
    limit: LimitArg,
    /// For the large proofs. A batch's own threads are all taken.
    pool: OnceLock<Option<ThreadPool>>,
    stop: Cancel,
    bar: &'a ProgressBar,
}

impl<'a> Checker<'a> {
    pub fn new(threads: usize, limit: LimitArg, stop: Cancel, bar: &'a ProgressBar) -> Self {
        Self { threads, limit, pool: OnceLock::new(), stop, bar }
    }

    /// `None` if the check was stopped.
    pub fn verify(
        &self,
        proof: &AnyProof,
        origin: &Origin,
    ) -> Result<Option<VerifyReport>, BadRecord> {
        let started = Instant::now();
        let watch = |progress: CheckProgress| {
            let ms = started.elapsed().as_secs_f64() * 1e3;
            terminal::show_progress(self.bar, origin, ms, || {
                format!("about {:.0}% checked", progress.fraction * 100.0)
            });
            if self.stop.is_cancelled() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        if self.limit.no_limit {
            return Ok(self.on_threads(proof, &watch));
        }
        within_limits(watch, |watch| self.on_threads(proof, watch)).map_err(|limit| {
            BadRecord::new(origin.clone(), format!("{limit}; give --no-limit to wait for it"))
        })
    }

    fn on_threads(
        &self,
        proof: &AnyProof,
        watch: &(dyn Fn(CheckProgress) -> ControlFlow<()> + Sync),
    ) -> Option<VerifyReport> {
        let is_shared = self.threads > 1 && proof.node_count() >= LARGE_PROOF;
        match is_shared.then(|| self.pool.get_or_init(|| thread_pool(self.threads))) {
            Some(Some(pool)) => pool.install(|| proof.verify(self.threads, watch)),
            _ => proof.verify(1, watch),
        }
    }
}

pub fn print_verdict(origin: &Origin, report: &VerifyReport, json: bool) -> io::Result<()> {
    if json {
        return terminal::print_json(&Headed { origin, report });
    }
    terminal::print(&sentence(origin, report));
    Ok(())
}

fn sentence(origin: &Origin, report: &VerifyReport) -> String {
    let VerifyReport { plies, winner, position, reason, .. } = report;
    let finding = match winner.zip(*plies) {
        Some((winner, plies)) => {
            format!(
                "is {GOOD}valid{GOOD:#}: {} wins within {}",
                winner.title(),
                terminal::plies(plies)
            )
        }
        None if report.valid => format!("is {GOOD}valid{GOOD:#}: neither side can force a win"),
        None => format!("{BAD}fails{BAD:#} {}", reason.as_deref().unwrap_or_default()),
    };
    let is_empty = position.size().points().all(|point| position.is_free(point));
    let empty = if is_empty { ", the empty board" } else { "" };
    let pass = if report.after_pass { ", after a pass" } else { "" };
    format!("{origin}: the proof {finding} ({position}{empty}{pass}).\n")
}
