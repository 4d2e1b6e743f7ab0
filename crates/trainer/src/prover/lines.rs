//! What the patterns of the network have in common, so that a rare one can learn from the others.

use std::sync::LazyLock;

use goren_solver::train::pattern::{PAIRS, PATTERNS, Pattern, empty_pattern};

/// Enough for those of one side.
pub const SHAPES: usize = 512;
/// The bit of the cell itself, among the nine of its line.
const MIDDLE: u32 = 1 << 4;

pub static LINES: LazyLock<Lines> = LazyLock::new(Lines::new);

pub struct Lines {
    /// As in the file of weights.
    pub relations: [[u8; 8]; PATTERNS.next_power_of_two()],
    /// By pair of arms, a number for each side's stones in its live windows. None without a stone.
    pub shapes: [Option<[usize; 2]>; PAIRS],
}

/// The nine cells around one, as bits.
#[derive(Clone, Copy)]
struct Line {
    pattern: Pattern,
    inside: u32,
    /// The attacker's and the defender's.
    stones: [u32; 2],
}

/// That of a place: 1 to 4 steps down, and then 1 to 4 up.
fn bit(place: usize) -> u32 {
    if place < 4 { MIDDLE >> (place + 1) } else { MIDDLE << (place - 3) }
}

impl Line {
    /// With so many cells each way before the edge, and with every way to put stones on them.
    fn all(down: usize, up: usize) -> Vec<Self> {
        let places = (0..down).chain(4..4 + up);
        let inside = places.clone().map(bit).sum::<u32>() | MIDDLE;
        let mut lines = vec![Self { pattern: empty_pattern(down, up), inside, stones: [0; 2] }];
        for place in places {
            let fillings = |line: Self| [line, line.with(place, 0), line.with(place, 1)];
            lines = lines.into_iter().flat_map(fillings).collect();
        }
        lines
    }

    fn with(mut self, place: usize, role: usize) -> Self {
        self.pattern = self.pattern.with_stone(place, role);
        self.stones[role] |= bit(place);
        self
    }

    fn live_windows(self, role: usize) -> impl Iterator<Item = u32> + Clone {
        let open = self.inside & !self.stones[1 - role];
        (0..5).map(|start| 0b11111 << start).filter(move |window| window & !open == 0)
    }

    /// From 0 to 7: the most stones in a side's windows through `place`, and whether two have so many.
    fn bond(self, place: usize, role: usize) -> usize {
        let shared = self.live_windows(role).filter(|window| window & bit(place) != 0);
        let counts = shared.map(|window| (window & self.stones[role]).count_ones() as usize);
        let Some(most) = counts.clone().max() else { return 0 };
        let is_double = counts.filter(|&count| count == most).count() > 1;
        (1 + 2 * most + usize::from(is_double)).min(7)
    }

    fn relation(self, place: usize) -> u8 {
        let is_free = (self.stones[0] | self.stones[1]) & bit(place) == 0;
        let bonds = 8 * self.bond(place, 0) + self.bond(place, 1);
        if is_free && bonds > 0 { (place % 4 * 64 + bonds) as u8 } else { 0 }
    }

    /// The cells of a side's live windows and its stones on them, the same from either end.
    fn shape(self, role: usize) -> [u32; 2] {
        let span = self.live_windows(role).fold(0, |span, window| span | window);
        let shape = [span, span & self.stones[role]];
        shape.min(shape.map(|bits| bits.reverse_bits() >> (u32::BITS - 9)))
    }
}

impl Lines {
    fn new() -> Self {
        let lines: Vec<Line> = (0..25).flat_map(|arms| Line::all(arms / 5, arms % 5)).collect();
        let mut known: Vec<[u32; 2]> = lines.iter().map(|line| line.shape(0)).collect();
        known.sort_unstable();
        known.dedup();
        assert!(known.len() <= SHAPES);

        let mut all = Self { relations: [[0; 8]; _], shapes: [None; _] };
        for line in lines {
            let number =
                |role| known.binary_search(&line.shape(role)).expect("the sides are alike");
            all.relations[line.pattern.number()] =
                std::array::from_fn(|place| line.relation(place));
            all.shapes[line.pattern.pair()] = (line.stones != [0; 2]).then(|| [0, 1].map(number));
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use super::{LINES, Line, empty_pattern};

    #[test]
    fn all_lines_with_one_pattern_have_the_same_relations() {
        for line in (0..25).flat_map(|arms| Line::all(arms / 5, arms % 5)) {
            let relations = LINES.relations[line.pattern.number()];
            assert!((0..8).all(|place| relations[place] == line.relation(place)));
        }
    }

    #[test]
    fn a_stone_has_no_relation_and_a_cell_behind_it_only_its_owners() {
        let relations = LINES.relations[empty_pattern(4, 4).with_stone(0, 1).number()];
        assert_eq!(relations[0], 0);
        // Two steps away, with no window of the attacker's, and several of the defender's with one stone.
        assert_eq!(relations[1], 64 + 4);
    }
}
