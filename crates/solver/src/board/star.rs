//! All that one side has on the four lines through a cell, in a few words.
//!
//! ```text
//! direction   falling        rising         row            column
//! spot        58 .. 53 .. 48 42 .. 37 .. 32 26 .. 21 .. 16 10 .. 5 .. 0
//! distance     5 ..  0 .. -5  5 ..  0 .. -5  5 ..  0 .. -5  5 .. 0 .. -5
//! ```
//!
//! A *spot* is a bit of such a word. A window is named by its lowest spot, and only the twenty that
//! hold the centre count. So a stone on the centre would add one to each.

use super::{
    Blocks, Cell,
    line::{FiveRule, LINES, STEPS, WindowCounts, Word, places, spread},
};

/// The spot of the centre in the first direction.
pub(super) const CENTRE: usize = 5;
/// The spots of the first direction.
pub(super) const SPOTS_A_LINE: u64 = 0x7ff;
/// The lowest spot of each direction.
const EACH: u64 = 0x0001_0001_0001_0001;
pub(super) const CENTRES: u64 = EACH << CENTRE;
pub(super) const WINDOWS: u64 = EACH * 0b11_1110;

/// What each spot adds to the centre's cell.
static OFFSETS: [i16; 64] = {
    let mut offsets = [0; 64];
    let mut spot = 0;
    while spot < 64 {
        offsets[spot] = STEPS[spot / 16] * (spot as i16 % 16 - CENTRE as i16);
        spot += 1;
    }
    offsets
};

/// The spot of `cell` round `centre`, or none if it lies outside the star.
#[inline(always)]
pub(crate) fn spot_of(centre: Cell, cell: Cell) -> u64 {
    /// By what a cell adds to the centre, the number of its spot. Outside the star it is the centre's.
    static NUMBERS: [u8; 1024] = {
        let mut numbers = [CENTRE as u8; 1024];
        let mut spot = 0;
        while spot < 64 {
            if spot % 16 <= 2 * CENTRE {
                numbers[OFFSETS[spot] as usize % 1024] = spot as u8;
            }
            spot += 1;
        }
        numbers
    };
    1 << (NUMBERS[usize::from(cell.0.wrapping_sub(centre.0)) % 1024] % 64) & !CENTRES
}

/// The cell on the spot of this `number` round `centre`.
#[inline(always)]
pub(super) fn cell_at_spot(centre: Cell, number: u32) -> Cell {
    Cell(centre.0.wrapping_add_signed(OFFSETS[number as usize % 64]) % 1024)
}

/// The cell of the lowest of `spots` round `centre`.
#[inline(always)]
pub(super) fn cell_on(centre: Cell, spots: u64) -> Cell {
    cell_at_spot(centre, spots.trailing_zeros())
}

/// Each of `spots` alone, the lowest first.
#[inline(always)]
pub(super) fn each_spot(mut spots: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let spot = (spots != 0).then(|| lowest(spots))?;
        spots ^= spot;
        Some(spot)
    })
}

/// The cells of `spots` round `centre`.
#[inline(always)]
pub(crate) fn cells_on(centre: Cell, mut spots: u64) -> impl Iterator<Item = Cell> + Clone {
    std::iter::from_fn(move || {
        let cell = (spots != 0).then(|| cell_on(centre, spots))?;
        spots &= spots - 1;
        Some(cell)
    })
}

#[inline(always)]
pub(super) fn lowest(spots: u64) -> u64 {
    spots & spots.wrapping_neg()
}

#[inline(always)]
pub(super) fn without_lowest<W: Word>(spots: W) -> W {
    spots & spots.plus(u64::MAX)
}

#[inline(always)]
pub(super) fn are_several(spots: u64) -> bool {
    without_lowest(spots) != 0
}

/// All the spots in the direction of the lowest of `spots`.
#[inline(always)]
pub(super) fn direction_of(spots: u64) -> u64 {
    SPOTS_A_LINE << (spots.trailing_zeros() & 48)
}

/// A bit for each direction that has some of `spots`.
#[inline(always)]
pub(super) fn directions<W: Word>(spots: W) -> W {
    spots.plus(EACH * 0x7fff) & spots.filled(EACH * 0x8000)
}

#[inline(always)]
pub(super) fn lie_in_two_directions(spots: u64) -> bool {
    are_several(directions(spots))
}

/// The windows that hold `spot`.
#[inline(always)]
pub(super) fn windows_over(spot: u64) -> u64 {
    spot.wrapping_mul(0b11111) >> 4
}

/// The windows, live or not, that hold at least `count` of `spots`.
#[inline(always)]
pub(super) fn windows_holding(spots: u64, count: u32) -> u64 {
    WindowCounts::of_line(spots, 0, !0, FiveRule::default()).at_least(count)
}

/// The spot on which the cell of `spot` sees the centre.
#[inline(always)]
pub(super) fn seen_from(spot: u64) -> u64 {
    let at = spot.trailing_zeros();
    1_u64.wrapping_shl((at & 48) + (2 * CENTRE as u32).wrapping_sub(at & 15) % 16)
}

/// The spots round `centre` whose cells are set in `lines`, the centre apart.
#[inline(always)]
pub(super) fn spots_of(lines: &[u32; LINES], centre: Cell) -> u64 {
    let mut spots = 0;
    for (direction, (line, bit)) in places(centre).into_iter().enumerate() {
        spots |= (u64::from(lines[line]) << CENTRE >> bit & SPOTS_A_LINE) << (16 * direction);
    }
    spots & !CENTRES
}

/// Where the rows of six begin that a stone on the centre would make with `stones`.
#[inline(always)]
pub(super) fn sixes<W: Word>(stones: W) -> W {
    let row = stones | stones.filled(CENTRES);
    let pairs = row & row.down(1);
    pairs & pairs.down(2) & pairs.down(4)
}

#[inline(always)]
pub(super) fn joins_six(stones: u64) -> bool {
    sixes(stones) != 0
}

#[derive(Clone, Copy)]
pub(crate) struct Star {
    pub centre: Cell,
    pub(super) own: u64,
    other: u64,
    /// The centre is not among them.
    pub(super) free: u64,
    pub(super) counts: WindowCounts<u64>,
    is_caro: bool,
}

impl Star {
    /// From the spots that are open to this side, and to the other.
    #[inline(always)]
    pub(super) fn new(centre: Cell, open: u64, to_other: u64, five_rule: FiveRule<u64>) -> Self {
        let own = open & !to_other;
        let other = to_other & !open;
        let free = open & to_other & !CENTRES;
        let is_caro = five_rule.unenclosed != 0;
        let windows = if is_caro { unenclosed_windows(other) } else { WINDOWS };
        let five_rule = FiveRule { unenclosed: 0, ..five_rule };
        let counts = WindowCounts::of_line(own, 0, open, five_rule).among(windows);
        Self { centre, own, other, free, counts, is_caro }
    }

    /// The live windows that hold exactly so many stones.
    #[inline(always)]
    pub fn windows(&self, stones: u32) -> u64 {
        self.counts.exactly(stones)
    }

    /// The live windows that would hold at least so many stones with more on `spots`.
    #[inline(always)]
    pub(super) fn windows_with_more(&self, spots: u64, stones: u32) -> u64 {
        windows_holding(self.own | spots, stones) & self.counts.at_least(0)
    }

    /// The free spots of `windows`.
    #[inline(always)]
    pub fn gaps(&self, windows: u64) -> u64 {
        spread(windows) & self.free
    }

    #[inline(always)]
    pub fn makes_five(&self) -> bool {
        self.windows(4) != 0
    }

    #[inline(always)]
    pub fn makes_four(&self) -> bool {
        self.windows(3) != 0
    }

    /// The spots on which a five would follow a stone on the centre.
    #[inline(always)]
    pub fn fives(&self) -> u64 {
        self.gaps(self.windows(3))
    }

    /// The cells that stop all those fives, if there are any fives. They may be fouls.
    #[inline(always)]
    pub fn blocks(&self) -> Blocks {
        if self.is_caro {
            let stops = stops_in_caro(self.windows(3), self.free, self.other);
            let mut cells = cells_on(self.centre, stops);
            return Blocks([
                cells.next().unwrap_or(Cell::PASS),
                cells.next().unwrap_or(Cell::PASS),
            ]);
        }
        Blocks::of_fives(self.centre, self.fives())
    }

    /// The spots that those fives need free: gaps, and in caro ends.
    #[inline(always)]
    pub fn five_zone(&self) -> u64 {
        let spots = spread(self.windows(3));
        let ends = if self.is_caro { spots << 1 | spots >> 1 } else { 0 };
        (spots | ends) & self.free
    }
}

/// Out of line, so that the other rules pay for a branch only.
#[cold]
#[inline(never)]
fn unenclosed_windows(other: u64) -> u64 {
    WINDOWS & !(other << 1 & other >> 5)
}

/// A five that is closed at one end is also stopped at the other.
#[cold]
#[inline(never)]
fn stops_in_caro(windows: u64, free: u64, other: u64) -> u64 {
    each_spot(windows).fold(free, |common, window| {
        let ends = window >> 1 | window << 5;
        common & (spread(window) | if ends & other != 0 { ends } else { 0 })
    })
}
