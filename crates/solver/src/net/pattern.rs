//! Numbers what stands along one line through a free cell.
//!
//! An *arm* is up to four cells one way. It ends at the edge, or at the first stone of its second
//! colour, beyond which neither side can reach. That makes 57 arms. A pattern's number is twice that
//! of an unordered pair of arms, plus one if the downward arm has the higher number.

/// A *spot* is the place of a cell in a table. Columns lie this far apart, with taken spots between
/// them and all round. With 32 they would crowd the cache.
const STRIDE: usize = 31;
const MARGIN: usize = 4 * STRIDE + 4;
/// Enough for any board.
pub const SPOTS: usize = 1024 + 2 * MARGIN;
/// From a spot to the next one up, in each direction.
const STEPS: [usize; 4] = [1, STRIDE, STRIDE + 1, STRIDE - 1];

const ARMS: usize = 57;
/// The pairs of arms, and one more for [`TAKEN`].
pub const PAIRS: usize = ARMS * (ARMS + 1) / 2 + 1;
/// Those of each pair, in either order.
pub const PATTERNS: usize = 2 * PAIRS;
/// The pattern of a cell that is not free. No stone changes it.
pub const TAKEN: Pattern = Pattern::numbered(PATTERNS - 2);

/// It holds its number times 16, so that finding a row of a table takes one step and no check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pattern(u16);

impl Pattern {
    const fn numbered(number: usize) -> Self {
        Self(number as u16 * 16)
    }

    /// Below [`PATTERNS`].
    #[inline(always)]
    pub const fn number(self) -> usize {
        self.0 as usize / 16
    }

    /// That of its pair of arms, below [`PAIRS`].
    #[inline(always)]
    pub const fn pair(self) -> usize {
        self.0 as usize / 32
    }

    /// A bit for each place with a free cell whose own arm reaches this one.
    #[inline(always)]
    pub fn free_places(self) -> u8 {
        FREE_PLACES[self.number()]
    }

    /// With a stone of the attacker (`role` 0) or the defender (1), at a `place` of [`neighbour`].
    #[inline(always)]
    pub fn with_stone(self, place: usize, role: usize) -> Self {
        WITH_STONE[role % 2][self.number()][place]
    }
}

/// The number of the empty arm of each length.
const EMPTY: [usize; 6] = [0, 1, 4, 11, 26, ARMS];

#[derive(Clone, Copy)]
struct Arm {
    length: usize,
    /// The nearest cell is the lowest bit.
    stones: usize,
    /// Whose the stones are: 0 for the attacker's, 1 for the defender's.
    role: usize,
}

impl Arm {
    const fn of(number: usize) -> Self {
        let mut length = 0;
        while number >= EMPTY[length + 1] {
            length += 1;
        }
        let rest = number - EMPTY[length];
        let full = (1 << length) - 1;
        let role = (rest > full) as usize;
        Self { length, stones: rest - role * full, role }
    }

    const fn number(self) -> usize {
        EMPTY[self.length] + self.stones + self.role * ((1 << self.length) - 1)
    }

    const fn free(self) -> u8 {
        (((1 << self.length) - 1) & !self.stones) as u8
    }

    const fn with_stone(self, place: usize, role: usize) -> Self {
        let stone = 1 << place;
        let nearest = self.stones.trailing_zeros() as usize;
        if place >= self.length || self.stones & stone != 0 {
            self
        } else if self.stones == 0 || self.role == role {
            Self { stones: self.stones | stone, role, ..self }
        } else if place > nearest {
            Self { length: place, stones: self.stones & (stone - 1), ..self }
        } else {
            Self { length: nearest, stones: stone, role }
        }
    }
}

const fn pattern(down: usize, up: usize) -> Pattern {
    let (lower, higher) = if down > up { (up, down) } else { (down, up) };
    Pattern::numbered(higher * (higher + 1) + 2 * lower + (down > up) as usize)
}

/// The pattern of a cell with no stone near, and so many cells each way before the edge.
#[inline(always)]
pub fn empty_pattern(down: usize, up: usize) -> Pattern {
    pattern(EMPTY[down.min(4)], EMPTY[up.min(4)])
}

/// By role and pattern, the pattern with one more stone: 1 to 4 cells down, and then 1 to 4 up.
static WITH_STONE: [[[Pattern; 8]; PATTERNS.next_power_of_two()]; 2] = {
    let mut table = [[[TAKEN; 8]; _]; _];
    let mut index = 0;
    while index < ARMS * ARMS * 8 {
        let down = index / 8 / ARMS;
        let up = index / 8 % ARMS;
        let role = index / 4 % 2;
        let place = index % 4;
        let next = &mut table[role][pattern(down, up).number()];
        next[place] = pattern(Arm::of(down).with_stone(place, role).number(), up);
        next[4 + place] = pattern(down, Arm::of(up).with_stone(place, role).number());
        index += 1;
    }
    table
};

static FREE_PLACES: [u8; PATTERNS.next_power_of_two()] = {
    let mut table = [0; _];
    let mut index = 0;
    while index < ARMS * ARMS {
        let (down, up) = (index / ARMS, index % ARMS);
        table[pattern(down, up).number()] = Arm::of(down).free() | Arm::of(up).free() << 4;
        index += 1;
    }
    table
};

/// The spot of a cell.
#[inline(always)]
pub fn spot_of(column: usize, row: usize) -> usize {
    MARGIN + column * STRIDE + row
}

/// The spot at a `place` from the spot `at`: 1 to 4 steps down, and then 1 to 4 up. It has `at` at `place ^ 4`.
#[inline(always)]
pub const fn neighbour(at: usize, direction: usize, place: usize) -> usize {
    let distance = (place % 4 + 1) * STEPS[direction];
    if place < 4 { at - distance } else { at + distance }
}

/// Gives each spot of a board its patterns, by direction. Those off the board must be [`TAKEN`].
/// Each stone is a spot and a role: 0 for the attacker's, 1 for the defender's.
#[inline(always)]
pub fn set_up(
    patterns: &mut [[Pattern; SPOTS]; 4],
    size: usize,
    stones: impl Iterator<Item = (usize, usize)>,
) {
    for column in 0..size {
        for row in 0..size {
            let right = size - 1 - column;
            let above = size - 1 - row;
            let at = spot_of(column, row);
            patterns[0][at] = empty_pattern(row, above);
            patterns[1][at] = empty_pattern(column, right);
            patterns[2][at] = empty_pattern(column.min(row), right.min(above));
            patterns[3][at] = empty_pattern(column.min(above), right.min(row));
        }
    }
    for (stone, role) in stones {
        for (direction, patterns) in patterns.iter_mut().enumerate() {
            patterns[stone] = TAKEN;
            for place in 0..8 {
                let at = neighbour(stone, direction, place ^ 4);
                patterns[at] = patterns[at].with_stone(place, role);
            }
        }
    }
}
