//! The order in which a player would try the moves. It is a guess, and decides nothing.

use std::cmp::Reverse;

use goren_rules::{Point, Position};

use super::runner::Runner;
use crate::{
    board::{Cell, CellSet},
    net::Stage,
    options::Mode,
    search::{
        proof::{Breadth, Side},
        tuning::engine::FAVOURITE_TENTHS,
    },
};

/// The legal points, the likeliest first. `runner` has `position` on its board, and its search of it.
pub(crate) fn guesses(runner: &mut Runner, position: &Position) -> Vec<Point> {
    let (mover, cells) =
        (position.to_move(), position.legal_points().map(Cell::from).collect::<CellSet>());
    let [attack, defence] =
        [(mover, Stage::Attack), (!mover, Stage::Quiet)].map(|(attacker, stage)| {
            let ((evaluator, board), mut scores) = (runner.threads.evaluator(attacker), Vec::new());
            evaluator.score(board, (stage, Mode::Full), &cells, &mut scores);
            (evaluator.estimate(board, stage, Mode::Full), scores)
        });
    let is_favourite = attack.0 <= defence.0;
    let weight = if is_favourite { FAVOURITE_TENTHS } else { 10 - FAVOURITE_TENTHS };

    // The favourite plays the attack that the search has liked best, if it has had a search.
    let (key, nodes) = (
        runner.threads.board().key() ^ Breadth::Everything.salt(mover, Side::Attacker),
        &runner.tables.nodes,
    );
    let edges = nodes
        .find(key)
        .filter(|_| is_favourite)
        .map(|at| nodes.lock(at).edges.clone())
        .unwrap_or_default();
    let liked = edges
        .iter()
        .filter(|edge| edge.is_open())
        .max_by_key(|edge| edge.work)
        .map(|edge| edge.cell);

    let mut scored: Vec<_> = attack.1.iter().zip(&defence.1).collect();
    scored.sort_by_key(|(own, other)| {
        Reverse((
            Some(own.cell()) == liked,
            weight * own.eighths() + (10 - weight) * other.eighths(),
        ))
    });
    scored.into_iter().filter_map(|(own, _)| own.cell().point()).collect()
}
