//! Makes a given proof shorter and then smaller.

use std::ops::ControlFlow;

use goren_rules::{CompactProof, Verification};
use web_time::Instant;

use super::{
    portfolio::{Finding, Portfolio},
    query::Query,
    root::Root,
    runner::{LimitReached, Runner},
    target::{Goal, Target},
    threads::{ENDLESS, Slice},
};
use crate::{
    board::Cell,
    book::export,
    options::{Mode, Options},
    search::{
        limits::SearchLimits,
        proof::{Breadth, Reduction},
        reporter::{Reporter, Watch},
        tuning::reduction::{EFFORTS, SHARE_FOR_PLIES},
    },
    strategy::{Branch, compact::import},
};

/// The proof is only advice, and all that is returned has been proved again. `runner` must be
/// cleared, with the proof's position on its board.
pub(crate) fn shrink(
    runner: &mut Runner,
    proof: &CompactProof,
    options: &Options,
    watch: Watch<'_>,
) -> Option<CompactProof> {
    let started = Instant::now();
    let position = proof.position();
    let in_time = |_| match options.cancel.is_cancelled()
        || options.time.is_some_and(|time| started.elapsed() > time)
    {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    let Verification::Valid(plies) = proof.verify_watched(runner.threads.count, in_time) else {
        return None;
    };
    runner.tables.model = Some(import(&mut runner.tables.store, proof, plies));

    let whole = Options { mode: Mode::Full, shortest: true, ..options.limits() };
    let first_part = Options {
        time: options.time.map(|time| time.mul_f32(SHARE_FOR_PLIES)),
        nodes: options.nodes.map(|nodes| (nodes as f32 * SHARE_FOR_PLIES) as u64),
        ..whole.clone()
    };
    let mut limits = SearchLimits::new(&whole, started, Reporter::new(position.to_move(), watch));
    let mut portfolio =
        Portfolio::bounded(Mode::Full, position.to_move(), proof.winner, plies, Goal::Retrace);
    let strategy = loop {
        match portfolio.advance(runner, &limits).ok()? {
            Some(Finding::Won(_, strategy)) => break strategy,
            Some(Finding::Failed(_)) => return None,
            None => {}
        }
    };
    limits.go_on_with(&first_part);
    Query::new(runner, &limits, &first_part, Root::of(position), &mut |_| {})
        .shorten_from(strategy);

    let export = |runner: &Runner| {
        let best = Branch::new(Cell::PASS, runner.tables.best?);
        export(None, &runner.tables.store, proof.winner, position, best)
    };
    let mut smallest = export(runner)?;
    let shorter = runner.tables.best_plies()? < plies;
    if !shorter && proof.node_count() <= smallest.node_count() {
        smallest = proof.clone();
    }
    let finishing = Options { time: None, nodes: None, ..Options::default() };
    for effort in EFFORTS {
        runner.tables.nodes.clear();
        runner.tables.model = runner.tables.best;
        limits.go_on_with(&whole);
        let mut walk = Reduction { effort, is_finishing: false, is_reversed: false };
        if reduce(runner, &limits, proof, walk).is_err() {
            walk.is_finishing = true;
            limits.go_on_with(&finishing);
            _ = reduce(runner, &limits, proof, walk);
        }
        // Fewer lines are not always fewer nodes, since lines share them.
        let reduced = export(runner)?;
        if reduced.node_count() < smallest.node_count() {
            smallest = reduced;
        }
        if walk.is_finishing {
            break;
        }
    }
    smallest.id.clone_from(&proof.id);
    smallest.played.clone_from(&proof.played);
    Some(smallest)
}

fn reduce(
    runner: &mut Runner,
    limits: &SearchLimits<'_>,
    proof: &CompactProof,
    walk: Reduction,
) -> Result<(), LimitReached> {
    let target = Target {
        plies: runner.tables.best_plies().unwrap_or(0),
        goal: Goal::Reduce(walk),
        ..Target::new(proof.winner, Breadth::Everything, proof.position().to_move())
    };
    let slice = Slice { target, is_exploring: false, positions: ENDLESS };
    let value = runner.prove(limits, slice, None)?;
    runner.tables.best = value.strategy().or(runner.tables.best);
    Ok(())
}
