//! `--shrink SECONDS`

use std::time::Instant;

use goren_solver::{Options, Progress};
use goren_study::{AnyProof, Resources, Seconds, flags::whole};
use indicatif::ProgressBar;

use super::checked::Checked;
use crate::{
    proofs::Checker,
    signals::{self, Catch},
    terminal,
};

#[derive(Debug, clap::Args)]
pub struct ShrinkArgs {
    /// First spend this long, for the whole file, on shorter and smaller proofs; 0 is no limit
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    shrink: Option<Seconds>,
    /// With --shrink, the nodes to search for each proof
    #[arg(long, value_name = "N", value_parser = whole::<u64>, requires = "shrink")]
    #[arg(allow_negative_numbers = true)]
    nodes: Option<u64>,
}

impl ShrinkArgs {
    /// Replaces each proof by a better one that holds, until the time is up or a signal comes.
    pub fn shrink(
        &self,
        proofs: &mut [Checked],
        resources: Resources,
        checker: &Checker,
        bar: &ProgressBar,
    ) {
        let Some(time) = self.shrink else { return };
        let has_limit = time.limit().is_some();
        let mut time_left = time.limit().unwrap_or_default();
        let mut solver = resources.solver();
        let mut options = Options::default();
        options.nodes = self.nodes;
        options.cancel = signals::catch(Catch::All);
        bar.reset();

        // The small ones go first, and leave the time that they do not need to the large ones.
        let mut waiting = Vec::from_iter(proofs);
        waiting.sort_by_key(|checked| std::cmp::Reverse(checked.proof.node_count()));
        while let Some(checked) = waiting.pop() {
            if options.cancel.is_cancelled() || (has_limit && time_left.is_zero()) {
                break;
            }
            options.time = has_limit.then(|| time_left / (waiting.len() as u32 + 1));
            let (started, origin) = (Instant::now(), &checked.origin);
            let mut shrunk =
                solver.shrink_watched(&checked.proof, &options, &mut |step: &Progress| {
                    terminal::show_progress(bar, origin, step.ms, || {
                        let (plies, nodes) = (step.plies.unwrap_or(checked.plies), step.nodes);
                        format!(
                            "{} searched, at {}",
                            terminal::count(nodes, "node"),
                            terminal::plies(plies)
                        )
                    });
                });
            time_left = time_left.saturating_sub(started.elapsed());
            shrunk.id.clone_from(&checked.proof.id);
            if shrunk != checked.proof {
                replace(checked, AnyProof::Compact(shrunk), checker);
            }
            terminal::count_as_done(bar);
        }
    }
}

/// Nothing of the search is taken on trust.
fn replace(checked: &mut Checked, shrunk: AnyProof, checker: &Checker) {
    // One that takes too long to check is no better.
    let Ok(report) = checker.verify(&shrunk, &checked.origin) else { return };
    let plies = report.and_then(|report| report.plies);
    match (plies, shrunk) {
        (Some(plies), AnyProof::Compact(proof))
            if plies <= checked.plies
                && (proof.winner, proof.position())
                    == (checked.proof.winner, checked.proof.position()) =>
        {
            (checked.proof, checked.plies) = (proof, plies);
        }
        _ => terminal::warn(format_args!(
            "{}: shrinking gave a proof that fails or is longer, so the old one is written; this is a bug in goren",
            checked.origin
        )),
    }
}
