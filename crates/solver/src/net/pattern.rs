//! Numbers what stands along one line through a free cell.
//!
//! An *arm* is up to four cells one way. It ends at the edge, or at the first stone of its second
//! colour, beyond which neither side can reach. That makes 57 arms. A pattern is twice the number
//! of an unordered pair of arms, plus one if the downward arm has the higher number.

const ARMS: usize = 57;
/// The pairs of arms, and one more for [`TAKEN`].
pub(crate) const PAIRS: usize = ARMS * (ARMS + 1) / 2 + 1;
pub(crate) const PATTERNS: usize = 2 * PAIRS;
/// The pattern of a cell that is not free. No stone changes it.
pub(crate) const TAKEN: u16 = PATTERNS as u16 - 2;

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

const fn pattern(down: usize, up: usize) -> u16 {
    let (lower, higher) = if down > up { (up, down) } else { (down, up) };
    (higher * (higher + 1) + 2 * lower + (down > up) as usize) as u16
}

/// The pattern of a cell with no stone near, and so many cells each way before the edge.
#[inline(always)]
pub(crate) fn empty_pattern(down: usize, up: usize) -> u16 {
    pattern(EMPTY[down.min(4)], EMPTY[up.min(4)])
}

/// By role and pattern, the pattern with one more stone: 1 to 4 cells down, and then 1 to 4 up.
pub(crate) static WITH_STONE: [[[u16; 8]; PATTERNS.next_power_of_two()]; 2] = {
    let mut table = [[[TAKEN; 8]; _]; _];
    let mut index = 0;
    while index < ARMS * ARMS * 8 {
        let down = index / 8 / ARMS;
        let up = index / 8 % ARMS;
        let role = index / 4 % 2;
        let place = index % 4;
        let next = &mut table[role][pattern(down, up) as usize];
        next[place] = pattern(Arm::of(down).with_stone(place, role).number(), up);
        next[4 + place] = pattern(down, Arm::of(up).with_stone(place, role).number());
        index += 1;
    }
    table
};
