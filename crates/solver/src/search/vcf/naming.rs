//! What each move of a line threatens.
//!
//! The line is played on the grid alone. Each side's threes and fives are kept in lists on the way,
//! and so is its last threat, since most stand for many moves.

use goren_rules::Color;

use super::{Fours, Start, replay::Round};
use crate::{
    answer::Makes,
    board::{Blocks, Board, Cell, Grid, Prospect, Star, Three, cells_on},
    search::{Search, ThreadData, dead_ends::ANY_LENGTH, limits::Stop, tuning::vcf::FIRST_ROOM},
};

/// What one side has at the end of the line so far.
#[derive(Debug, Default)]
struct Holdings {
    /// Some may be dead. They are listed only when they are needed, which for fours is never.
    threes: Vec<Three>,
    has_first_threes: bool,
    /// Its stones whose threes are not listed yet.
    unlisted: Vec<(Cell, Prospect)>,
    /// The cells on which it wins at once.
    fives: Vec<Cell>,
    /// The win by fours that it threatened last.
    threat: Vec<Round>,
}

/// A line from the position on the board. A thread keeps it for its room.
#[derive(Debug)]
pub(crate) struct Line {
    sides: [Holdings; 2],
    /// The side whose VCF the thread's dependencies rule out.
    ruled_out: Option<Color>,
}

impl Holdings {
    fn new() -> Self {
        Self {
            threes: Vec::with_capacity(FIRST_ROOM),
            unlisted: Vec::with_capacity(FIRST_ROOM),
            threat: Vec::with_capacity(FIRST_ROOM),
            ..Self::default()
        }
    }

    /// Brings `threes` up to date, with few that are dead. `board` has the line on its grid alone.
    #[inline(always)]
    fn list_threes(&mut self, board: &Board, color: Color) {
        if !std::mem::replace(&mut self.has_first_threes, true) {
            board.threes(color, &mut self.threes);
        }
        for (cell, prospect) in self.unlisted.drain(..) {
            for three in prospect.threes(cell) {
                self.threes.push(three);
            }
        }
        let mut kept = 0;
        for at in 0..self.threes.len() {
            let three = self.threes[at];
            self.threes[kept] = three;
            kept += usize::from(board.grid.has_free(&three));
        }
        self.threes.truncate(kept);
    }
}

impl Line {
    pub fn new() -> Self {
        Self { sides: [Holdings::new(), Holdings::new()], ruled_out: None }
    }

    #[inline(always)]
    pub fn start(&mut self, board: &Board) {
        self.ruled_out = None;
        for (side, color) in self.sides.iter_mut().zip([Color::Black, Color::White]) {
            side.threes.clear();
            side.fives.clear();
            side.threat.clear();
            side.has_first_threes = false;
            side.unlisted.clear();
            if board.threatens_five(color) {
                side.fives.extend(board.fives(color));
            }
        }
    }

    /// The cells on which `color` wins at once. One may come more than once.
    #[inline(always)]
    pub fn fives(&self, color: Color) -> &[Cell] {
        &self.sides[color as usize].fives
    }

    /// What stops the fives of `color`, if it has any.
    #[inline(always)]
    pub fn blocks(&self, grid: &mut Grid, color: Color) -> Option<Blocks> {
        let fives = self.fives(color);
        (!fives.is_empty()).then(|| grid.blocks(color, fives))
    }

    /// Plays the centre of the `star` of `color`, which is no five. The stone stays on the grid.
    #[inline(always)]
    pub fn play(&mut self, thread: &mut ThreadData, color: Color, star: &Star) {
        let (cell, grid) = (star.centre, &mut thread.board.grid);
        self.ruled_out.take_if(
            #[inline(always)]
            |side| !thread.dependencies.still_rule_out(grid, *side, color, star),
        );
        grid.toggle(color, cell);
        for (side, color) in self.sides.iter_mut().zip([Color::Black, Color::White]) {
            match side.fives[..] {
                [] => {}
                [five] if five == cell => side.fives.clear(),
                _ => side.fives.retain(|&five| grid.wins(color, five)),
            }
        }
        let own = &mut self.sides[color as usize];
        for five in cells_on(cell, star.fives()) {
            own.fives.push(five);
        }
        own.unlisted.push((cell, star.prospect()));
    }
}

/// A cell on which two of `threes` make fours with different gaps.
#[inline(always)]
fn shared_cell(threes: &[Three]) -> Option<Cell> {
    for (at, three) in threes.iter().enumerate() {
        for earlier in &threes[..at] {
            let is_shared = three.cells.map(|cell| earlier.cells.contains(&cell));
            if is_shared[0] != is_shared[1] {
                return Some(three.cells[usize::from(is_shared[1])]);
            }
        }
    }
    None
}

#[inline(always)]
fn blocks_with_a_four(grid: &Grid, color: Color, blocks: Blocks) -> bool {
    let mut has_four = false;
    for block in blocks {
        has_four |= grid.star(color, block).makes_four();
    }
    has_four
}

impl Search<'_> {
    /// What the attacker would have after a pass at the end of `line`.
    #[inline(always)]
    pub fn makes_after_pass(&mut self, line: &mut Line) -> Result<Makes, Stop> {
        let attacker = self.attacker;
        if line.ruled_out == Some(attacker) {
            return Ok(Makes::Quiet);
        }
        let grid = &mut self.thread.board.grid;
        let must_block = line.blocks(grid, !attacker);
        let own = &mut line.sides[attacker as usize];
        if !own.fives.is_empty() {
            return Ok(Makes::Three);
        }
        if let Some(blocks) = must_block
            && !blocks_with_a_four(grid, attacker, blocks)
        {
            return Ok(Makes::Quiet);
        }
        let has_won = self.wins_by(&own.threat, must_block)?;
        if has_won && own.threat.len() == 1 {
            return Ok(Makes::Three);
        }

        own.list_threes(&self.thread.board, attacker);
        let Holdings { threes, threat, .. } = own;
        // Most threats are open threes, which need no search.
        let shared = shared_cell(threes);
        if let Some(four) = shared
            && self.is_unstoppable(four, must_block)
        {
            threat.clear();
            threat.push(Round::last(four));
            return Ok(Makes::Three);
        }
        let ThreadData { board, dependencies, .. } = &mut *self.thread;
        // But for a trap, or in caro, a win in three needs such a cell.
        if has_won && shared.is_none() && !board.has_fouls(!attacker) && !board.is_caro() {
            return Ok(Makes::Vcf);
        }
        let is_likely = has_won || must_block.is_some();
        if !is_likely && threes.is_empty() {
            return Ok(Makes::Quiet);
        }
        line.ruled_out = None;
        if !is_likely && !dependencies.may_win(board, attacker, threes) {
            line.ruled_out = Some(attacker);
            return Ok(Makes::Quiet);
        }
        let start = Start { threes, must_block };
        self.seek_threat(&start, has_won, threat)
    }

    /// What the attacker has from `start`, by a search. A win that it finds becomes its `threat`.
    /// If that one `has_won` again, only a win in three can be better.
    #[inline(always)]
    fn seek_threat(
        &mut self,
        start: &Start<'_>,
        has_won: bool,
        threat: &mut Vec<Round>,
    ) -> Result<Makes, Stop> {
        let mut vcf = None;
        // Each search looks for a win in three first.
        let searches: &[_] = match has_won {
            true => &[(Fours::Quick, 3)],
            false => &[(Fours::Useful, ANY_LENGTH), (Fours::Every, ANY_LENGTH)],
        };
        for &(fours, plies) in searches {
            if vcf.is_none() {
                vcf = self.vcf_from(start, fours, plies)?;
            }
        }
        let Some(vcf) = vcf else { return Ok(if has_won { Makes::Vcf } else { Makes::Quiet }) };
        self.read_rounds(vcf, threat);
        Ok(if threat.len() == 1 { Makes::Three } else { Makes::Vcf })
    }
}
