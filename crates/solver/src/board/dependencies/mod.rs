//! Rules out a VCF by what its fours would depend on, without trying their orders.
//!
//! Fours that have nothing to do with each other double a search each. Here every cell on which
//! the attacker could ever make a four gets the stones that must stand by then: those common to
//! all the ways of getting there. A win needs two fours on one cell whose needs do not clash. The
//! defender's own fours and the attacker's fouls only take wins away, and are left out.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use goren_rules::Color;

use super::{
    Board, Cell, CellSet,
    line::{LINES, WindowCounts, along, cell_at, covering, places, spread},
};
use crate::support::simd::{lanes, set_bits};

/// The stones that are sure to have been played, by the attacker and by the defender.
#[derive(Clone, Copy, Default, PartialEq)]
struct Needs {
    fours: CellSet,
    blocks: CellSet,
}

impl Needs {
    #[inline(always)]
    fn and(&self, other: &Self) -> Self {
        Self { fours: self.fours | other.fours, blocks: self.blocks | other.blocks }
    }

    #[inline(always)]
    fn common(&self, other: &Self) -> Self {
        Self { fours: self.fours & other.fours, blocks: self.blocks & other.blocks }
    }

    #[inline(always)]
    fn clash(&self) -> bool {
        !(self.fours & self.blocks).is_empty()
    }

    #[inline(always)]
    fn leave_free(&self, cell: Cell) -> bool {
        !self.fours.contains(cell) && !self.blocks.contains(cell)
    }
}

/// One way to make a four on a cell.
#[derive(Clone, Copy)]
struct Way {
    line: usize,
    start: usize,
    gap: Cell,
    /// Before the four is played.
    needs: Needs,
}

/// A cell on which a four may be made.
struct Gain {
    cell: Cell,
    /// After the four and its block.
    needs: Needs,
    ways: Vec<Way>,
    is_queued: bool,
}

/// All the gains that follow from a position.
struct Closure<'a> {
    board: &'a Board,
    attacker: Color,
    live: [u32; LINES],
    /// The cells of `gains`, as lines.
    gained: [u32; LINES],
    gains: Vec<Gain>,
    /// By cell, its place in `gains`.
    numbers: [u16; 1024],
    /// The gains whose needs are new or have shrunk since their windows were looked at.
    queue: VecDeque<u16>,
}

/// The attacker may have a win, so nothing more is to be learnt.
struct MayWin;

impl Board {
    /// False only if `attacker`, who is to move and has no five to play, has no VCF.
    pub fn may_have_vcf(&self, attacker: Color) -> bool {
        // In caro a four has no one block.
        self.is_caro()
            || self.simd.run(
                #[inline(always)]
                |_| Closure::new(self, attacker).complete().is_err(),
            )
    }
}

impl<'a> Closure<'a> {
    #[inline(always)]
    fn new(board: &'a Board, attacker: Color) -> Self {
        let own = board.lines(attacker);
        let other = board.lines(!attacker);
        let rule = board.five_rule[attacker as usize];
        let live = lanes(
            #[inline(always)]
            |line| {
                WindowCounts::of_line(own[line], other[line], board.inside[line], rule).at_least(0)
            },
        );
        let (gains, queue) = Default::default();
        Self { board, attacker, live, gained: [0; LINES], gains, numbers: [0; 1024], queue }
    }

    #[inline(always)]
    fn complete(&mut self) -> Result<(), MayWin> {
        for line in 0..LINES {
            for start in set_bits(self.board.windows[self.attacker as usize].threes[line]) {
                self.look_at_window(line, start)?;
            }
        }
        while let Some(number) = self.queue.pop_front() {
            let gain = &mut self.gains[usize::from(number)];
            gain.is_queued = false;
            for (line, bit) in places(gain.cell) {
                for start in set_bits(self.live[line] & covering(bit)) {
                    self.look_at_window(line, start)?;
                }
            }
        }
        if self.board.has_fouls(!self.attacker) && self.may_force_a_foul() {
            Err(MayWin)
        } else {
            Ok(())
        }
    }

    /// Any two of its free cells are a four and its gap, once the attacker has gained the others.
    #[inline(always)]
    fn look_at_window(&mut self, line: usize, start: usize) -> Result<(), MayWin> {
        let free = spread(1 << start) & self.board.free_in(line);
        let lacking = free & !self.gained[line];
        if lacking.count_ones() > 2 {
            return Ok(());
        }
        // Where an overline is no win, a stone just beyond the window spoils it.
        let is_exact = self.board.five_rule[self.attacker as usize].exact != 0;
        let ends = [-1, 5].map(|far| {
            if is_exact { along(cell_at(line, start), line / 32, far) } else { Cell::PASS }
        });
        for low in set_bits(free) {
            for high in set_bits(free & !1 << low) {
                let others = free & !(1 << low | 1 << high);
                if others & lacking != 0 {
                    continue;
                }
                let mut needs = Needs::default();
                for bit in set_bits(others) {
                    needs = needs.and(&self.gains[self.number(cell_at(line, bit))].needs);
                }
                let low = cell_at(line, low);
                let high = cell_at(line, high);
                let is_overline = ends.iter().any(|&end| needs.fours.contains(end));
                if needs.leave_free(low) && needs.leave_free(high) && !needs.clash() && !is_overline
                {
                    self.add_way(low, &Way { line, start, gap: high, needs })?;
                    self.add_way(high, &Way { line, start, gap: low, needs })?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn number(&self, cell: Cell) -> usize {
        usize::from(self.numbers[usize::from(cell.0)])
    }

    /// Ends the search if `way` and another make a double threat.
    #[inline(always)]
    fn add_way(&mut self, cell: Cell, way: &Way) -> Result<(), MayWin> {
        let mut after = way.needs;
        after.fours.insert(cell);
        after.blocks.insert(way.gap);
        let is_new = self.gained[cell.column()] >> cell.row() & 1 == 0;
        if is_new {
            self.numbers[usize::from(cell.0)] = self.gains.len() as u16;
            self.gains.push(Gain { cell, needs: after, ways: Vec::new(), is_queued: false });
            places(cell).into_iter().for_each(|(line, bit)| self.gained[line] |= 1 << bit);
        }
        let number = self.number(cell);
        let gain = &mut self.gains[number];
        // With fouls, only a straight four is a double threat that may be played.
        let needs_straight = self.board.has_fouls(self.attacker);
        let mut same = None;
        for (at, other) in gain.ways.iter().enumerate() {
            if (other.line, other.start, other.gap) == (way.line, way.start, way.gap) {
                same = Some(at);
            }
            let is_straight = other.line == way.line && other.start.abs_diff(way.start) == 1;
            if other.gap != way.gap && (is_straight || !needs_straight) {
                let both = way.needs.and(&other.needs);
                if both.leave_free(way.gap) && both.leave_free(other.gap) && !both.clash() {
                    return Err(MayWin);
                }
            }
        }
        match same {
            Some(at) => gain.ways[at] = *way,
            None => gain.ways.push(*way),
        }
        let common = gain.needs.common(&after);
        if (is_new || common != gain.needs) && !std::mem::replace(&mut gain.is_queued, true) {
            self.queue.push_back(number as u16);
        }
        gain.needs = common;
        Ok(())
    }

    /// Whether some block could be a foul, with Black on every other block that does not clash.
    fn may_force_a_foul(&self) -> bool {
        let ways =
            || self.gains.iter().flat_map(|gain| gain.ways.iter().map(move |way| (gain.cell, way)));
        let blocks: CellSet = ways().map(|(_, way)| way.gap).collect();
        ways().any(|(four, way)| {
            let mut white = self.board.stones(Color::White) | way.needs.fours;
            white.insert(four);
            let black = (self.board.stones(Color::Black) | blocks) - white;
            self.could_be_foul(way.gap, &black, &((self.board.free() - white) | black))
        })
    }

    /// Every foul has two lines with an open window of two more black stones, or one with four
    /// more that no white stone parts from it.
    fn could_be_foul(&self, cell: Cell, black: &CellSet, open: &CellSet) -> bool {
        let mut lines = 0;
        for direction in 0..4 {
            let word = |set: &CellSet| {
                (0..9).fold(0_u32, |word, at| {
                    word | u32::from(set.contains(along(cell, direction, at - 4))) << at
                })
            };
            let black = word(black) & !(1 << 4);
            let open = word(open);
            let windows =
                (0..5).map(|start| spread(1 << start)).filter(|window| open & window == *window);
            let reached = windows.clone().fold(0, |all, window| all | window);
            lines += u32::from(windows.clone().any(|window| (black & window).count_ones() >= 2));
            lines += u32::from((black & reached).count_ones() >= 4);
        }
        lines >= 2
    }
}
