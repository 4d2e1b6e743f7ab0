//! One call of `moves`: what each move of a position threatens, and what it is worth.

use goren_rules::{Color, Point, Position};

use super::{
    first_moves::{FirstMoves, Inquiry, Sought},
    runner::Runner,
};
use crate::{
    answer::{Makes, MoveTable, Worth},
    board::Cell,
    options::{Mode, MoveFilter, Options},
    search::{dead_ends::ANY_LENGTH, limits::SearchLimits, tuning::moves::MAKES_NODES},
};

/// `runner` has `position` on its board.
pub(crate) fn move_table(
    runner: &mut Runner,
    limits: &SearchLimits<'_>,
    position: &Position,
    filter: &MoveFilter,
    options: &Options,
) -> MoveTable {
    let mover = position.to_move();
    let is_wanted = |point: &Point| filter.only.as_ref().is_none_or(|only| only.contains(point));
    let points: Vec<Point> = position.legal_points().filter(is_wanted).collect();
    let makes = what_each_makes(runner, options, mover, &points);

    let inquiry = Inquiry {
        mover,
        mode: options.mode,
        depth: options.depth.unwrap_or(ANY_LENGTH).min(ANY_LENGTH),
        sought: Sought::Both,
        wanted_wins: filter.wins,
    };
    let mut moves = FirstMoves::new(runner, limits, inquiry, points.iter().map(|&one| one.into()));
    moves.decide(&mut |_, decided| {
        let tally = (decided as u32, points.len() as u32);
        limits.reporter.announce(|progress| progress.replies = Some(tally));
    });

    let mut worths = Vec::with_capacity(points.len());
    for ((&point, makes), verdict) in points.iter().zip(makes).zip(moves.verdicts()) {
        worths.push(Worth {
            point,
            makes,
            result: verdict.result,
            plies: verdict.plies,
            shortest: verdict.is_shortest,
            estimate: None,
            atlas: None,
            played: None,
            scored: None,
            unfinished: None,
        });
    }
    let wins = filter.wins.map(|_| moves.distinct_wins().filter_map(Cell::point).collect());
    MoveTable { moves: worths, wins, nodes: limits.nodes(), ..MoveTable::default() }
}

/// This has nodes of its own, so that even a question without any time gets it.
fn what_each_makes(
    runner: &mut Runner,
    options: &Options,
    mover: Color,
    points: &[Point],
) -> Vec<Option<Makes>> {
    let own = Options { time: None, nodes: Some(MAKES_NODES), ..options.limits() };
    let limits = SearchLimits::unwatched(&own);
    let makes = |&point: &Point| {
        runner.search(&limits, mover, Mode::Vcf, |search| search.makes(point.into())).ok()
    };
    points.iter().map(makes).collect()
}
