//! What to play instead of a move that loses.

use goren_rules::{Move, Point, Position};

use super::Merit;
use crate::{
    analysis::{
        Defence, SolverPool, after,
        defend::{defend, distance},
    },
    answer::Outcome,
    driver::root::Root,
    options::{Mode, Options},
};

/// How many moves get a search of their own when none is proved to defend.
const CANDIDATES: usize = 4;

pub(super) struct Better {
    pub moves: Vec<Point>,
    pub merit: Merit,
}

/// The best that is found beside `played`, which loses to `refutation`; `None` if everything loses.
pub(super) fn better_moves(
    pool: &mut SolverPool,
    root: Root<'_>,
    played: Move,
    refutation: &[Move],
    options: &Options,
) -> Option<Better> {
    let plain = Options { shortest: false, all: false, proof: false, ..options.clone() };
    let by_threats = Options {
        mode: if options.mode == Mode::Vcf { Mode::Vcf } else { Mode::Vct },
        time: options.time.map(|time| time.saturating_mul(2)),
        nodes: options.nodes.map(|nodes| nodes.saturating_mul(16)),
        ..plain.clone()
    };
    let Defence { threat, mut defences, unknown, winning, delaying, .. } =
        defend(pool, root, &by_threats, &mut |_| {});
    if !winning.is_empty() {
        return Some(Better { moves: winning, merit: Merit::Wins });
    }
    if root.pass_draws {
        return Some(Better { moves: Vec::new(), merit: Merit::PassDraws });
    }
    // Defences to threats say nothing about a win that needs a quiet move.
    let pass_loses = threat.result == Outcome::Win;
    let lost_to_threats = played.point().is_none_or(|point| {
        !defences.contains(&point) && (pass_loses || !unknown.contains(&point))
    });
    if lost_to_threats && defences.len() > delaying.len() {
        defences.retain(|point| !delaying.contains(point));
        return Some(Better { moves: defences, merit: Merit::Defends });
    }

    let mut others: Vec<_> =
        defences.into_iter().chain(unknown).filter(|&point| played != point.into()).collect();
    let leaves_some_untried = others.len() > CANDIDATES;
    let order = |point: Point| refutation.iter().position(|&next| next == point.into());
    others.sort_by_cached_key(|&point| (distance(point, refutation), order(point)));
    others.truncate(CANDIDATES);
    let brief = Options { time: plain.time.map(|time| time / 2), ..plain };
    let moves = unrefuted(pool, root.position, &others, &brief);
    let may_hold = leaves_some_untried || !pass_loses || !moves.is_empty();
    may_hold.then_some(Better { moves, merit: Merit::Unrefuted })
}

fn unrefuted(
    pool: &mut SolverPool,
    position: &Position,
    moves: &[Point],
    options: &Options,
) -> Vec<Point> {
    let mut kept = vec![None; moves.len()];
    pool.share(moves.iter().zip(&mut kept), |solver, (&point, kept)| {
        let loses = solver.solve(&after(position, point), options).result == Outcome::Win;
        *kept = (!loses).then_some(point);
    });
    let mut kept: Vec<_> = kept.into_iter().flatten().collect();
    kept.sort_unstable();
    kept
}
