//! What each move of a line makes.

use std::{collections::BTreeMap, sync::LazyLock};

use goren_rules::{Foul, Move, Point, Position};
use web_time::Instant;

use super::runner::Runner;
use crate::{
    answer::{Makes, Step},
    board::{Cell, Grid},
    options::{Mode, Options},
    search::{
        Line, Search,
        limits::{SearchLimits, Stop},
        reporter::Reporter,
        tuning::line::STEPS_NODES,
    },
};

/// The steps of `moves`, and the nodes that they took. None of them is a foul, and they end with a
/// five at the latest. `runner` has `position` on its board.
pub(crate) fn steps(
    runner: &mut Runner,
    position: &Position,
    moves: &[Move],
    started: Instant,
) -> (Vec<Step>, u64) {
    static OPTIONS: LazyLock<Options> = LazyLock::new(|| Options::of_nodes(STEPS_NODES));
    let limits = SearchLimits::new(&OPTIONS, started, Reporter::silent());
    let first = position.to_move();
    let unnamed = |(ply, &played)| Step {
        played,
        color: if ply % 2 == 0 { first } else { !first },
        makes: None,
        forced: false,
        forbidden: BTreeMap::new(),
    };
    let mut steps: Vec<Step> = moves.iter().enumerate().map(unnamed).collect();
    let named = runner.search(&limits, first, Mode::Vcf, |search| {
        let grid = search.thread.board.grid.clone();
        let mut line = search.thread.line.take().unwrap_or_else(|| Box::new(Line::new()));
        let named = search.thread.board.simd.run_bitwise(
            #[inline(always)]
            |_| name_steps(search, &mut line, &mut steps),
        );
        search.thread.line = Some(line);
        search.thread.board.grid = grid;
        named
    });
    steps.truncate(named.unwrap_or(0));
    (steps, limits.nodes())
}

/// Says how many can be played, and leaves their stones on the grid. Only a full store stops it.
#[inline(always)]
fn name_steps(search: &mut Search<'_>, line: &mut Line, steps: &mut [Step]) -> Result<usize, Stop> {
    line.start(&search.thread.board);
    for (ply, step) in steps.iter_mut().enumerate() {
        let color = step.color;
        let cell = Cell::from(step.played);
        let is_pass = step.played == Move::Pass;
        let grid = &mut search.thread.board.grid;
        let star = grid.star(color, cell);
        if !is_pass && !grid.is_free(cell) {
            return Ok(ply);
        }
        if line.fives(color).is_empty()
            && let Some(blocks) = line.blocks(grid, !color)
        {
            // Where there are two blocks there are no fouls.
            step.forced = blocks.only() == Some(cell);
            if !step.forced && grid.has_fouls(color) {
                step.forbidden = forbidden_blocks(grid, line.fives(!color));
            }
        }
        if is_pass {
            step.makes = Some(Makes::Quiet);
        } else if star.makes_five() {
            step.makes = Some(Makes::Five);
            return Ok(ply + 1);
        } else {
            line.play(search.thread, color, &star);
            search.attacker = color;
            let makes =
                if star.makes_four() { Ok(Makes::Four) } else { search.makes_after_pass(line) };
            step.makes = if makes == Err(Stop::Limit) { None } else { Some(makes?) };
        }
    }
    Ok(steps.len())
}

/// White's `fives` with Black's foul on each, if each is one.
#[inline(never)]
fn forbidden_blocks(grid: &mut Grid, fives: &[Cell]) -> BTreeMap<Point, Foul> {
    let mut forbidden = BTreeMap::new();
    for &five in fives {
        let Some((point, foul)) = five.point().zip(grid.foul(five)) else { return BTreeMap::new() };
        forbidden.insert(point, foul);
    }
    forbidden
}
