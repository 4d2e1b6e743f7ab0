//! Lines as words, and the windows in them.
//!
//! ```text
//! direction   line                       bit
//! column       0 + column                row
//! row         32 + row                   column
//! rising      64 + (column - row) % 32   column
//! falling     96 + (column + row) % 32   column
//! ```
//!
//! Two diagonals may share a word. At least six bits off the board part them, as they part the
//! two ends of any word, so no shape reaches from one to the other.
//!
//! A *window* is five neighbouring cells, named by its lowest bit. It is *live* for a side if
//! filling it would win: it holds no opposing stone, has no stone of that side next to it where
//! an overline does not count, and is not enclosed in caro. A dead window never comes back.

use super::cell::Cell;

pub(crate) const LINES: usize = 128;

/// What a step along each direction adds to a cell.
const STEPS: [i16; 4] = [1, 32, 33, 31];

/// The line and the bit of `cell` in each direction.
#[inline(always)]
pub(crate) fn places(cell: Cell) -> [(usize, usize); 4] {
    let column = cell.column();
    let row = cell.row();
    [
        (column, row),
        (32 + row, column),
        (64 + (column.wrapping_sub(row) & 31), column),
        (96 + ((column + row) & 31), column),
    ]
}

#[inline(always)]
pub(crate) fn cell_at(line: usize, bit: usize) -> Cell {
    let index = line & 31;
    let row = [bit, index, bit.wrapping_sub(index), index.wrapping_sub(bit)][line >> 5 & 3];
    Cell::new(if line < 32 { index } else { bit }, row & 31)
}

/// The cell `distance` steps from `cell`. One off the board is never a cell of the board.
#[inline(always)]
pub(crate) fn along(cell: Cell, direction: usize, distance: i32) -> Cell {
    Cell(cell.0.wrapping_add_signed(STEPS[direction] * distance as i16) & 1023)
}

/// The windows that hold `bit`.
#[inline(always)]
pub(crate) fn covering(bit: usize) -> u32 {
    (0b11111 << bit) >> 4
}

/// The cells of `windows`.
#[inline(always)]
pub(crate) fn spread(windows: u32) -> u32 {
    let pairs = windows | windows << 1;
    pairs | pairs << 2 | windows << 4
}

/// What the rule asks of one side's five, as masks of all ones or none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FiveRule {
    pub exact: u32,
    pub unenclosed: u32,
}

/// Many live windows at once, with the number of stones in each as three binary digits.
pub(crate) struct WindowCounts {
    live: u32,
    ones: u32,
    twos: u32,
    fours: u32,
}

impl WindowCounts {
    /// Each function gives, for every window, the cell that far from its first: -1 to 5.
    #[inline(always)]
    pub fn new(
        own: impl Fn(i32) -> u32,
        other: impl Fn(i32) -> u32,
        open: impl Fn(i32) -> u32,
        five_rule: FiveRule,
    ) -> Self {
        let add = |a: u32, b: u32, c: u32| (a ^ b ^ c, a & b | c & (a ^ b));
        let (sum, first_carry) = add(own(0), own(1), own(2));
        let (ones, second_carry) = add(sum, own(3), own(4));
        let spoilt =
            five_rule.exact & (own(-1) | own(5)) | five_rule.unenclosed & other(-1) & other(5);
        Self {
            live: open(0) & open(1) & open(2) & open(3) & open(4) & !spoilt,
            ones,
            twos: first_carry ^ second_carry,
            fours: first_carry & second_carry,
        }
    }

    #[inline(always)]
    pub fn of_line(own: u32, other: u32, inside: u32, five_rule: FiveRule) -> Self {
        let at = |word: u32| move |far: i32| if far < 0 { word << 1 } else { word >> far };
        Self::new(at(own), at(other), at(inside & !other), five_rule)
    }

    #[inline(always)]
    pub fn exactly(&self, stones: u32) -> u32 {
        let digit = |word: u32, bit: u32| if stones & bit != 0 { word } else { !word };
        self.live & digit(self.ones, 1) & digit(self.twos, 2) & digit(self.fours, 4)
    }

    /// The windows with at least `stones`, which is at most 3.
    #[inline(always)]
    pub fn at_least(&self, stones: u32) -> u32 {
        let from = |count: u32, word: u32| if stones <= count { word } else { 0 };
        let enough = from(0, !0) | from(1, self.ones) | from(2, self.twos);
        self.live & (enough | self.twos & self.ones | self.fours)
    }
}
