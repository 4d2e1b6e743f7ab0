//! What each move of a line makes.

use std::collections::BTreeMap;

use goren_rules::{Color, Foul, Move, Point, Position};

use super::runner::Runner;
use crate::{
    answer::{Makes, Step},
    board::{Cell, Grid},
    options::Mode,
    search::{
        Line, Search,
        limits::{SearchLimits, Stop},
    },
};

/// `runner` has `position` on its board. The steps end with a five, or before an illegal move.
pub(crate) fn steps(
    runner: &mut Runner,
    limits: &SearchLimits<'_>,
    position: &Position,
    moves: &[Move],
) -> Vec<Step> {
    let named = runner.search(limits, position.to_move(), Mode::Vcf, |search| {
        let grid = search.thread.board.grid.clone();
        let mut line = std::mem::take(&mut search.thread.line);
        let named = search.thread.board.simd.run(
            #[inline(always)]
            |_| name_steps(search, &mut line, position.to_move(), moves),
        );
        search.thread.line = line;
        search.thread.board.grid = grid;
        named
    });
    named.unwrap_or_default()
}

/// Leaves the stones of the line on the grid. Only a full store stops it.
#[inline(always)]
fn name_steps(
    search: &mut Search<'_>,
    line: &mut Line,
    first: Color,
    moves: &[Move],
) -> Result<Vec<Step>, Stop> {
    let mut steps = Vec::with_capacity(moves.len());
    let mut color = first;
    line.start(&search.thread.board);
    for &played in moves {
        let cell = Cell::from(played);
        let is_pass = played == Move::Pass;
        let grid = &mut search.thread.board.grid;
        let star = grid.star(color, cell);
        if !(is_pass || grid.is_free(cell) && grid.is_legal(color, &star)) {
            break;
        }
        let must_block = line.blocks(grid, !color).filter(|_| line.fives(color).is_empty());
        // Where there are two blocks there are no fouls.
        let forced = must_block.is_some_and(|blocks| blocks.only() == Some(cell));
        let forbidden = match must_block.is_some() && !forced && grid.has_fouls(color) {
            true => forbidden_blocks(grid, line.fives(!color)),
            false => BTreeMap::new(),
        };
        let makes = if is_pass {
            Some(Makes::Quiet)
        } else if star.makes_five() {
            Some(Makes::Five)
        } else {
            line.play(grid, color, &star);
            search.attacker = color;
            let makes =
                if star.makes_four() { Ok(Makes::Four) } else { search.makes_after_pass(line) };
            if makes == Err(Stop::Limit) { None } else { Some(makes?) }
        };
        steps.push(Step { played, color, makes, forced, forbidden });
        if makes == Some(Makes::Five) {
            break;
        }
        color = !color;
    }
    Ok(steps)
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
