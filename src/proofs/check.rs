//! Checks proofs with progress on the terminal, and words the verdict.

use std::{io, ops::ControlFlow, sync::OnceLock, time::Instant};

use goren_rules::CheckProgress;
use goren_solver::{Cancel, thread_pool};
use goren_study::{AnyProof, VerifyReport};
use indicatif::ProgressBar;
use rayon::ThreadPool;

use crate::{
    batch::Headed,
    input::Origin,
    terminal::{self, BAD, GOOD},
};

/// A proof with this many nodes gets all threads, even while others are being checked.
const LARGE_PROOF: usize = 2_000;

pub struct Checker<'a> {
    threads: usize,
    /// For the large proofs. A batch's own threads are all taken.
    pool: OnceLock<Option<ThreadPool>>,
    stop: Cancel,
    bar: &'a ProgressBar,
}

impl<'a> Checker<'a> {
    pub fn new(threads: usize, stop: Cancel, bar: &'a ProgressBar) -> Self {
        Self { threads, pool: OnceLock::new(), stop, bar }
    }

    /// `None` if the check was stopped.
    pub fn verify(&self, proof: &AnyProof, origin: &Origin) -> Option<VerifyReport> {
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
