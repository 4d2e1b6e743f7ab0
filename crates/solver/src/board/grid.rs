//! The stones alone, packed so that all four lines through a cell are read at once.
//!
//! A stone changes four words here and nothing else, so the searches by fours and the tests for
//! fouls try their stones on the grid, and leave the rest of the board as it is.

use goren_rules::{Color, Rule};

use super::{
    Cell,
    line::{FiveRule, LINES, places},
    star::{CENTRE, SPOTS_A_LINE, Star},
};
use crate::support::simd::{Quad, Simd, Words, lanes};

/// Closed bits before the first cell of a line, so that a star may hang over the edge.
const MARGIN: usize = CENTRE;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    /// For each line, the cells that are *open* to Black, and 32 bits higher those that are open to
    /// White. A cell is open to a side if it is free or holds that side's stone.
    open: [u64; LINES],
    five_rules: [FiveRule<u64>; 2],
    /// By attacker, `exact` for the lanes of [`two_fours`](Self::two_fours).
    exact_lanes: [[u64; 4]; 2],
    has_fouls: [bool; 2],
    /// By attacker, those of the same lanes whose blocks can be fouls.
    foul_lanes: [[u64; 4]; 2],
    /// By attacker, where each of those lanes finds its straight lines and its diagonals. As a constant
    /// it would cost a branch.
    halves_of_lanes: [Words; 2],
}

/// Where the half of `color` begins in a word.
#[inline(always)]
fn half(color: Color) -> usize {
    32 * color as usize
}

impl Grid {
    /// One with no cells.
    pub fn new() -> Self {
        let five_rules = [FiveRule::new(Rule::default(), Color::Black); 2];
        Self {
            open: [0; LINES],
            five_rules,
            exact_lanes: [[0; 4]; 2],
            has_fouls: [false; 2],
            foul_lanes: [[0; 4]; 2],
            halves_of_lanes: [[0, 4, 2, 6, 3, 7, 1, 5], [1, 5, 3, 7, 2, 6, 0, 4]],
        }
    }

    #[inline(always)]
    pub fn load(&mut self, rule: Rule, inside: &[u32; LINES], stones: &[[u32; LINES]; 2]) {
        self.five_rules = [FiveRule::new(rule, Color::Black), FiveRule::new(rule, Color::White)];
        let [black, white] = [self.five_rules[0].exact, self.five_rules[1].exact];
        self.exact_lanes = [[black, black, white, white], [white, white, black, black]];
        self.has_fouls = [rule == Rule::Renju, false];
        self.foul_lanes[Color::White as usize][2..].fill(if rule == Rule::Renju { !0 } else { 0 });
        for (line, open) in self.open.iter_mut().enumerate() {
            let to_black = inside[line] & !stones[Color::White as usize][line];
            let to_white = inside[line] & !stones[Color::Black as usize][line];
            *open = (u64::from(to_white) << 32 | u64::from(to_black)) << MARGIN;
        }
    }

    /// Whether closing both ends stops a five.
    #[inline(always)]
    pub fn is_caro(&self) -> bool {
        self.five_rules[0].unenclosed != 0
    }

    /// Whether an overline is no win for `color`.
    #[inline(always)]
    pub fn needs_exact_five(&self, color: Color) -> bool {
        self.five_rules[color as usize].exact != 0
    }

    #[inline(always)]
    pub fn has_fouls(&self, color: Color) -> bool {
        self.has_fouls[color as usize]
    }

    /// Puts a stone on a free cell, or takes it off again.
    #[inline(always)]
    pub fn toggle(&mut self, color: Color, cell: Cell) {
        let first = 1 << (half(!color) + MARGIN);
        for (line, bit) in places(cell) {
            self.open[line] ^= first << bit;
        }
    }

    /// Runs `look` with that stone toggled.
    #[inline(always)]
    pub fn with<T>(&mut self, color: Color, cell: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        self.toggle(color, cell);
        let seen = look(self);
        self.toggle(color, cell);
        seen
    }

    #[inline(always)]
    pub fn is_free(&self, cell: Cell) -> bool {
        const BOTH: u64 = (1 << 32 | 1) << MARGIN;
        self.open[cell.column()] >> cell.row() & BOTH == BOTH
    }

    /// The cells of `line` that are open to Black and to White, moved up by the margin.
    #[inline(always)]
    pub fn open_in(&self, line: usize) -> [u32; 2] {
        [self.open[line] as u32, (self.open[line] >> 32) as u32]
    }

    /// What `color` has round the free `cell`.
    #[inline(always)]
    pub fn star(&self, color: Color, cell: Cell) -> Star {
        self.star_with_opponent_on(color, cell, 0)
    }

    /// As [`star`](Self::star), as if the opponent had stones on the free `spots` too.
    #[inline(always)]
    pub fn star_with_opponent_on(&self, color: Color, cell: Cell, spots: u64) -> Star {
        let [black, white] = self.open_round(cell);
        let (own, other) = if color == Color::Black { (black, white) } else { (white, black) };
        Star::new(cell, own & !spots, other, self.five_rules[color as usize])
    }

    /// The spots round `cell` that are open to Black, and to White.
    #[inline(always)]
    pub(super) fn open_round(&self, cell: Cell) -> [u64; 2] {
        const LOW: u64 = u32::MAX as u64;
        let [column, row, rising, falling] = places(cell);
        let near = |(line, bit): (usize, usize)| {
            self.open[line] >> bit & (SPOTS_A_LINE << 32 | SPOTS_A_LINE)
        };
        let straight = near(column) | near(row) << 16;
        let diagonal = near(rising) | near(falling) << 16;
        [straight & LOW | diagonal << 32, straight >> 32 | diagonal & !LOW]
    }

    /// The same round two `cells`, in the lanes of [`two_fours`](Self::two_fours): the spots that are
    /// open to each lane's side, and to the other.
    #[inline(always)]
    pub(super) fn open_round_both(
        &self,
        simd: Simd,
        attacker: Color,
        cells: [Cell; 2],
    ) -> [Quad; 2] {
        let [one, other] = [places(cells[0]), places(cells[1])];
        let mut spots = [0; 4];
        // A cell has its row in its lowest five bits, and its column in the next five.
        let both = [u64::from(cells[0].0) | u64::from(cells[1].0) << 16; 4];
        for (straight, fields) in [[0, 16, 5, 21], [5, 21, 5, 21]].into_iter().enumerate() {
            let diagonal = straight + 2;
            let places = [one[straight], other[straight], one[diagonal], other[diagonal]];
            let lines = lanes(|lane| self.open[places[lane].0]);
            let bits = simd.and(simd.shift_down(both, fields), [31; 4]);
            let near =
                simd.and(simd.shift_down(lines, bits), [SPOTS_A_LINE << 32 | SPOTS_A_LINE; 4]);
            spots = simd.or(spots, simd.shift_up(near, [16 * straight as u64; 4]));
        }
        let halves = bytemuck::cast(spots);
        let own = simd.pick_words(halves, self.halves_of_lanes[attacker as usize]);
        let opposing = simd.pick_words(halves, self.halves_of_lanes[!attacker as usize]);
        [Quad::new(simd, bytemuck::cast(own)), Quad::new(simd, bytemuck::cast(opposing))]
    }

    #[inline(always)]
    pub(super) fn fouls_of_blocks(&self, simd: Simd, attacker: Color) -> Quad {
        Quad::new(simd, self.foul_lanes[attacker as usize])
    }

    /// For two lanes of `color`, and then two of its opponent.
    #[inline(always)]
    pub(super) fn five_rule_of_lanes(&self, simd: Simd, color: Color) -> FiveRule<Quad> {
        FiveRule {
            exact: Quad::new(simd, self.exact_lanes[color as usize]),
            unenclosed: Quad::new(simd, [self.five_rules[0].unenclosed; 4]),
        }
    }
}
