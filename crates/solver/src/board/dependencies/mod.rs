//! Rules out a VCF by what its fours would depend on, without trying their orders.
//!
//! Fours that have nothing to do with each other double a search each. Here every cell on which
//! the attacker could ever make a four gets the stones that must stand by then: those common to
//! all the ways of getting there. A win needs two fours on one cell whose needs do not clash. The
//! defender's own fours and the attacker's fouls only take wins away, and are left out.

#[cfg(test)]
mod tests;

use goren_rules::Color;

use super::{
    Board, Cell, Grid, Star, Three,
    line::{LINES, places, spread},
    star::{
        are_several, cell_on, each_spot, joins_six, lie_in_two_directions, lowest, spots_of,
        windows_over,
    },
};

/// Some of the gains, a bit each. An attacker with more than that is likely to win anyway.
type Gains = u64;
const MOST_GAINS: usize = Gains::BITS as usize;
/// Ends a gain's list of ways.
const NO_WAY: u16 = u16::MAX;

/// The stones that are sure to have been played, by the attacker and by the defender.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Needs {
    fours: Gains,
    blocks: Gains,
}

impl Needs {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self { fours: self.fours | other.fours, blocks: self.blocks | other.blocks }
    }

    #[inline(always)]
    fn common(self, other: Self) -> Self {
        Self { fours: self.fours & other.fours, blocks: self.blocks & other.blocks }
    }

    /// Whether they can all be met, with the cells of `free` left free.
    #[inline(always)]
    fn allow(self, free: Gains) -> bool {
        self.fours & self.blocks | (self.fours | self.blocks) & free == 0
    }
}

/// One way to make a four on a cell.
#[derive(Clone, Copy, Debug)]
struct Way {
    /// Before the four is played.
    needs: Needs,
    /// The spot of its gap, as the cell sees it.
    spot: u64,
    /// The number of the gap, which is a gain too, since the two can change places.
    gap: u8,
    /// The cell's next way.
    next: u16,
}

/// A cell on which a four may be made.
#[derive(Clone, Copy, Debug)]
struct Gain {
    /// After the four and its block.
    needs: Needs,
    /// The windows through it that every such block kills.
    blocked: u64,
    cell: Cell,
    first_way: u16,
}

impl Gain {
    fn without_ways(cell: Cell) -> Self {
        Self { needs: Needs { fours: !0, blocks: !0 }, blocked: !0, cell, first_way: NO_WAY }
    }
}

/// All the gains that follow from a position. A thread keeps it for its room.
#[derive(Debug)]
pub(crate) struct Dependencies {
    gains: [Gain; MOST_GAINS],
    count: usize,
    ways: Vec<Way>,
    /// By cell, its place in `gains`. It holds only if that gain has the cell.
    numbers: [u8; 1024],
    /// As lines, the cells of the gains whose windows have been looked at.
    gained: [u32; LINES],
    /// The gains whose needs are new or have shrunk since then.
    waiting: Gains,
    /// With fouls, only a straight four is a double threat that may be played.
    needs_straight_four: bool,
}

impl Default for Dependencies {
    fn default() -> Self {
        Self {
            gains: [Gain::without_ways(Cell::PASS); _],
            count: 0,
            ways: Vec::with_capacity(MOST_GAINS),
            numbers: [0; _],
            gained: [0; _],
            waiting: 0,
            needs_straight_four: false,
        }
    }
}

/// The attacker may have a win, so nothing more is to be learnt.
struct MayWin;

impl Dependencies {
    /// False only if `attacker`, who is to move and has no five to play, has no VCF on the grid of
    /// `board`. `threes` holds all its threes, and may hold dead ones.
    pub fn may_win(&mut self, board: &Board, attacker: Color, threes: &[Three]) -> bool {
        // In caro a four has no one block.
        board.is_caro()
            || board.simd.run_apart(
                #[inline(always)]
                |_| self.complete(&board.grid, attacker, threes).is_err(),
            )
    }

    /// Whether the VCF that was ruled out last still is, after a stone of `color` on the centre of
    /// its `star`. The attacker's helps only in a window with two stones or gains, and the
    /// defender's only towards a foul.
    #[inline(always)]
    pub fn still_rule_out(&self, grid: &Grid, attacker: Color, color: Color, star: &Star) -> bool {
        let gained = spots_of(&self.gained, star.centre);
        match color == attacker {
            true => star.windows_with_more(gained, 2) == 0,
            false => gained == 0 || !grid.has_fouls(color),
        }
    }

    #[inline(always)]
    fn complete(&mut self, grid: &Grid, attacker: Color, threes: &[Three]) -> Result<(), MayWin> {
        self.count = 0;
        self.ways.clear();
        self.gained = [0; _];
        self.waiting = 0;
        self.needs_straight_four = grid.has_fouls(attacker);
        for three in threes {
            if grid.has_free(three) {
                self.add_three(three, Needs::default())?;
            }
        }
        while self.waiting != 0 {
            let number = self.waiting.trailing_zeros() as usize;
            self.waiting &= self.waiting - 1;
            self.build_on(grid, attacker, self.gains[number % MOST_GAINS])?;
        }
        let may_trap = grid.has_fouls(!attacker) && self.may_force_a_foul(grid);
        if may_trap { Err(MayWin) } else { Ok(()) }
    }

    /// The number of the gain on `cell`, which is added if it is new.
    #[inline(always)]
    fn number(&mut self, cell: Cell) -> Result<usize, MayWin> {
        let known = self.known_number(cell);
        if known < self.count && self.gains[known].cell == cell {
            return Ok(known);
        }
        let number = self.count;
        *self.gains.get_mut(number).ok_or(MayWin)? = Gain::without_ways(cell);
        self.numbers[usize::from(cell.0) % 1024] = number as u8;
        self.count += 1;
        Ok(number)
    }

    #[inline(always)]
    fn known_number(&self, cell: Cell) -> usize {
        usize::from(self.numbers[usize::from(cell.0) % 1024]) % MOST_GAINS
    }

    /// Adds the fours that use `gain`. Any two free cells of a window through it are a four and its
    /// gap, once the attacker has gained the others.
    #[inline(always)]
    fn build_on(&mut self, grid: &Grid, attacker: Color, gain: Gain) -> Result<(), MayWin> {
        let star = grid.star(attacker, gain.cell);
        let gained = spots_of(&self.gained, gain.cell);
        for (line, bit) in places(gain.cell) {
            self.gained[line] |= 1 << bit;
        }
        for window in each_spot(star.windows_with_more(gained, 2) & !gain.blocked) {
            let free = spread(window) & star.free;
            // Where an overline is no win, a stone just beyond the window spoils it.
            let is_exact = grid.needs_exact_five(attacker);
            let ends = if is_exact { (window >> 1 | window << 5) & gained } else { 0 };
            let spoilers = self.gains_on(gain.cell, ends);
            for low in each_spot(free) {
                for high in each_spot(free & !(2 * low - 1)) {
                    let others = free ^ low ^ high;
                    if others & !gained != 0 {
                        continue;
                    }
                    let mut needs = gain.needs;
                    for spot in each_spot(others) {
                        let other = self.known_number(cell_on(gain.cell, spot));
                        needs = needs.and(self.gains[other].needs);
                    }
                    if needs.allow(0) && needs.fours & spoilers == 0 {
                        self.add_three(&Three::on(gain.cell, low | high), needs)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The gains on `spots` round `centre`, each of which must have one.
    #[inline(always)]
    fn gains_on(&self, centre: Cell, spots: u64) -> Gains {
        each_spot(spots)
            .fold(0, |gains, spot| gains | 1 << self.known_number(cell_on(centre, spot)))
    }

    /// Adds the two fours of `three`, each of which the other blocks.
    #[inline(always)]
    fn add_three(&mut self, three: &Three, needs: Needs) -> Result<(), MayWin> {
        let numbers = [self.number(three.cells[0])?, self.number(three.cells[1])?];
        if needs.allow(1 << numbers[0] | 1 << numbers[1]) {
            self.add_way(numbers[0], numbers[1], three.spot(0), needs)?;
            self.add_way(numbers[1], numbers[0], three.spot(1), needs)?;
        }
        Ok(())
    }

    /// Ends the search if this way and another make a double threat.
    #[inline(always)]
    fn add_way(
        &mut self,
        number: usize,
        gap: usize,
        spot: u64,
        mut needs: Needs,
    ) -> Result<(), MayWin> {
        let gain = &mut self.gains[number % MOST_GAINS];
        let mut at = gain.first_way;
        while self.ways.get(usize::from(at)).is_some_and(|way| way.spot != spot) {
            at = self.ways[usize::from(at)].next;
        }
        if let Some(same) = self.ways.get_mut(usize::from(at)) {
            needs = needs.common(same.needs);
            same.needs = needs;
        } else {
            let next = std::mem::replace(&mut gain.first_way, self.ways.len() as u16);
            self.ways.push(Way { needs, spot, gap: gap as u8, next });
        }
        let rivals = if self.needs_straight_four { spot << 5 | spot >> 5 } else { !spot };
        for other in ways_from(&self.ways, gain.first_way) {
            if other.spot & rivals != 0 && needs.and(other.needs).allow(1 << gap | 1 << other.gap) {
                return Err(MayWin);
            }
        }

        let after = needs.and(Needs { fours: 1 << number, blocks: 1 << gap });
        let common = gain.needs.common(after);
        let blocked = gain.blocked & windows_over(spot);
        self.waiting |= Gains::from(common != gain.needs || blocked != gain.blocked) << number;
        gain.needs = common;
        gain.blocked = blocked;
        Ok(())
    }

    /// Whether some block could be a foul, with Black on every other gain that White can do without.
    #[inline(always)]
    fn may_force_a_foul(&self, grid: &Grid) -> bool {
        for block in &self.gains[..self.count] {
            let gained = spots_of(&self.gained, block.cell);
            if !could_be_foul(&grid.star(Color::Black, block.cell), gained) {
                continue;
            }
            for way in ways_from(&self.ways, block.first_way) {
                let is_white = |&spot: &u64| way.needs.fours & self.gains_on(block.cell, spot) != 0;
                let white = each_spot(gained).filter(is_white).fold(way.spot, |all, one| all | one);
                let star = grid.star_with_opponent_on(Color::Black, block.cell, white);
                if could_be_foul(&star, gained & !white) {
                    return true;
                }
            }
        }
        false
    }
}

#[inline(always)]
fn ways_from(ways: &[Way], first: u16) -> impl Iterator<Item = &Way> {
    std::iter::successors(ways.get(usize::from(first)), |way| ways.get(usize::from(way.next)))
}

/// Whether Black's `star` could be a foul with more black stones on any of `spots`.
#[inline(always)]
fn could_be_foul(star: &Star, spots: u64) -> bool {
    let twos = star.windows_with_more(spots, 2);
    let fours = star.windows_with_more(spots, 3);
    // Two neighbouring windows would be one straight four.
    let has_two_fours = are_several(fours & !(lowest(fours) << 1));
    lie_in_two_directions(twos & twos >> 1) | has_two_fours | joins_six(star.own | spots)
}
