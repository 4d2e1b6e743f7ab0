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

use std::ops::{BitAnd, BitOr, BitXor, Not};

use goren_rules::{Color, Rule};

use super::cell::Cell;
use crate::support::simd::Quad;

pub(crate) const LINES: usize = 128;

/// What a step along each direction adds to a cell.
pub(super) const STEPS: [i16; 4] = [1, 32, 33, 31];

/// The line and the bit of `cell` in each direction.
#[inline(always)]
pub(crate) const fn places(cell: Cell) -> [(usize, usize); 4] {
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
    static CELLS: [[Cell; 32]; LINES] = {
        let mut cells = [[Cell::PASS; 32]; LINES];
        let mut number = 0;
        while number < 1024 {
            let cell = Cell(number);
            let mut direction = 0;
            while direction < 4 {
                let (line, bit) = places(cell)[direction];
                cells[line][bit] = cell;
                direction += 1;
            }
            number += 1;
        }
        cells
    };
    CELLS[line % LINES][bit % 32]
}

/// The cell `distance` steps from `cell`. One off the board is never a cell of the board.
#[inline(always)]
pub(crate) fn along(cell: Cell, direction: usize, distance: i32) -> Cell {
    Cell(cell.0.wrapping_add_signed(STEPS[direction] * distance as i16) & 1023)
}

/// One line, the four short ones of a star, or several stars.
pub(crate) trait Word:
    Copy + Not<Output = Self> + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// Moves each bit so far down, or up.
    fn down(self, far: i32) -> Self;

    /// A word of this kind with `bits` in each lane.
    fn filled(self, bits: u64) -> Self;

    /// Adds `number` to each lane, wrapping.
    fn plus(self, number: u64) -> Self;
}

macro_rules! plain_words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            #[inline(always)]
            fn down(self, far: i32) -> Self {
                if far < 0 { self << -far } else { self >> far }
            }

            #[inline(always)]
            fn filled(self, bits: u64) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn plus(self, number: u64) -> Self {
                self.wrapping_add(number as Self)
            }
        }
    )*};
}

plain_words!(u32, u64);

impl Word for Quad {
    #[inline(always)]
    fn down(self, far: i32) -> Self {
        let Self { simd, lanes } = self;
        let counts = [far.unsigned_abs().into(); 4];
        Self::new(
            simd,
            if far < 0 { simd.shift_up(lanes, counts) } else { simd.shift_down(lanes, counts) },
        )
    }

    #[inline(always)]
    fn filled(self, bits: u64) -> Self {
        Self::new(self.simd, [bits; 4])
    }

    #[inline(always)]
    fn plus(self, number: u64) -> Self {
        Self::new(self.simd, self.simd.add_longs(self.lanes, [number; 4]))
    }
}

/// The cells of `windows`.
#[inline(always)]
pub(crate) fn spread<W: Word>(windows: W) -> W {
    let pairs = windows | windows.down(-1);
    pairs | pairs.down(-2) | windows.down(-4)
}

/// What the rule asks of one side's five, as masks of all ones or none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FiveRule<W = u32> {
    pub exact: W,
    pub unenclosed: W,
}

impl<W: Word + Default> FiveRule<W> {
    #[inline(always)]
    pub fn new(rule: Rule, color: Color) -> Self {
        let unless = |wins: bool| if wins { W::default() } else { !W::default() };
        Self {
            exact: unless(rule.row_wins(color, 6, false)),
            unenclosed: unless(rule.row_wins(color, 5, true)),
        }
    }
}

/// Many live windows at once, with the number of stones in each as three binary digits.
#[derive(Clone, Copy)]
pub(crate) struct WindowCounts<W = u32> {
    live: W,
    ones: W,
    twos: W,
    fours: W,
}

impl<W: Word> WindowCounts<W> {
    /// Each function gives, for every window, the cell that far from its first: -1 to 5.
    /// `open` has the windows that lie on the board and hold no opposing stone.
    #[inline(always)]
    pub fn new(
        own: impl Fn(i32) -> W,
        other: impl Fn(i32) -> W,
        open: W,
        five_rule: FiveRule<W>,
    ) -> Self {
        #[inline(always)]
        fn add<W: Word>(a: W, b: W, c: W) -> (W, W) {
            (a ^ b ^ c, a & b | c & (a ^ b))
        }
        let (sum, first_carry) = add(own(0), own(1), own(2));
        let (ones, second_carry) = add(sum, own(3), own(4));
        let spoilt =
            five_rule.exact & (own(-1) | own(5)) | five_rule.unenclosed & other(-1) & other(5);
        Self {
            live: open & !spoilt,
            ones,
            twos: first_carry ^ second_carry,
            fours: first_carry & second_carry,
        }
    }

    #[inline(always)]
    pub fn of_line(own: W, other: W, inside: W, five_rule: FiveRule<W>) -> Self {
        let open = inside & !other;
        let pairs = open & open.down(1);
        Self::new(
            #[inline(always)]
            |far| own.down(far),
            #[inline(always)]
            |far| other.down(far),
            pairs & pairs.down(2) & open.down(4),
            five_rule,
        )
    }

    #[inline(always)]
    pub fn among(self, windows: W) -> Self {
        Self { live: self.live & windows, ..self }
    }

    #[inline(always)]
    pub fn exactly(&self, stones: u32) -> W {
        let ones = if stones & 1 != 0 { self.ones } else { !self.ones };
        let twos = if stones & 2 != 0 { self.twos } else { !self.twos };
        let fours = if stones & 4 != 0 { self.fours } else { !self.fours };
        // No window holds six.
        if stones & 2 != 0 { self.live & ones & twos } else { self.live & ones & twos & fours }
    }

    /// The windows with at least `stones`, which is at most 3.
    #[inline(always)]
    pub fn at_least(&self, stones: u32) -> W {
        let from = |count: u32, word: W| if stones <= count { word } else { word.filled(0) };
        let enough = from(0, self.live) | from(1, self.ones) | from(2, self.twos);
        self.live & (enough | self.twos & self.ones | self.fours)
    }
}
