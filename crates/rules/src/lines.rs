//! The stones as bits along every line. They decide nothing: they only rule out, in a few
//! instructions, the many moves that the rules in `row.rs` and `foul.rs` need not be asked about.

use crate::{Color, Point};

/// Bit `BORDER` of a line is its first point, so that a window can hang over the edge.
const BORDER: u8 = 4;

/// For each colour and direction, 32 lines. Two diagonals share a word, with six or more unused
/// bits between them, which no window reaches across.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Lines([[[u32; 32]; 4]; 2]);

/// For each direction, the line through `point` and the point's place on it.
#[inline]
fn places(point: Point) -> [(usize, u8); 4] {
    let (column, row) = (point.column(), point.row());
    [(column, row), (row, column), (column + row, column), (column + 32 - row, column)]
        .map(|(line, place)| (usize::from(line % 32), place))
}

/// A 1 in each direction's 16 bits of a set of windows.
const EACH: u64 = 0x0001_0001_0001_0001;
const CENTRES: u64 = EACH << BORDER;

impl Lines {
    #[inline]
    pub fn put(&mut self, point: Point, color: Color) {
        for (lines, (line, place)) in self.0[color as usize].iter_mut().zip(places(point)) {
            lines[line] |= 1 << (place + BORDER);
        }
    }

    #[inline]
    pub fn holds(&self, point: Point, color: Color) -> bool {
        let (column, row) = places(point)[0];
        self.0[color as usize][0][column] >> (row + BORDER) & 1 == 1
    }

    /// The stones of `color` within four steps of `point`: nine bits for each direction.
    #[inline]
    fn windows(&self, point: Point, color: Color) -> u64 {
        let lines = self.0[color as usize].iter().zip(places(point));
        lines.fold(0, |all, (lines, (line, place))| {
            all << 16 | u64::from(lines[line] >> place & 0x1ff)
        })
    }

    /// Whether a stone on `point` stands in a row of five or more.
    #[inline]
    pub fn makes_five_or_more(&self, point: Point, color: Color) -> bool {
        let own = self.windows(point, color) | CENTRES;
        let pairs = own & own >> 1;
        pairs & pairs >> 2 & own >> 4 != 0
    }

    /// False only if a black stone on `point` cannot be a foul. The edge is not looked at.
    #[inline]
    pub fn could_foul(&self, point: Point) -> bool {
        let black = self.windows(point, Color::Black) | CENTRES;
        // Each bit below speaks of the stretch of points that begins at it.
        let (both, either) = (black & black >> 1, black | black >> 1);
        let three_of_four = (both & either >> 2) | (either & both >> 2);
        if three_of_four == 0 {
            return false;
        }
        let four_of_five = (both & both >> 2) | (three_of_four & black >> 4);
        let open = !self.windows(point, Color::White) & (EACH * 0x1ff);
        let open_two = open & open >> 1;
        let open_five = open_two & open_two >> 2 & open >> 4;
        let fours = four_of_five & open_five;
        let threes = three_of_four >> 1 & open_five & open >> 5;
        // Adding carries into a direction's top bit if anything is set below it.
        let directions = |bits: u64| (bits + EACH * 0x7fff) & (EACH * 0x8000);
        let threats = directions(fours | threes);
        // An overline, or two fours in one line, needs six stones or five.
        let is_crowded =
            |shift: u32| fours >> shift & 0x1ff != 0 && (black >> shift & 0x1ff).count_ones() >= 5;
        threats & threats.wrapping_sub(1) != 0
            || (fours != 0 && [0, 16, 32, 48].into_iter().any(is_crowded))
    }

    /// The points of `column` within two steps of a black stone, as bits from the bottom row up.
    /// No other point can be a foul.
    pub fn near_black(&self, column: u8) -> u32 {
        let stones =
            |offset: u8| self.0[Color::Black as usize][0][usize::from((column + offset) % 32)];
        let (own, next, far) = (stones(0), stones(1) | stones(31), stones(2) | stones(30));
        let (one_row, two_rows) = (own | next, own | far);
        (next | far | one_row << 1 | one_row >> 1 | two_rows << 2 | two_rows >> 2) >> BORDER
    }
}

#[cfg(test)]
mod tests {
    use proptest::{
        prelude::{ProptestConfig, proptest},
        test_runner::RngSeed,
    };

    use crate::{Color, Point, Position, Rule, Size, row::STEPS};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::with_cases(600) })]

        #[test]
        fn nothing_that_matters_is_ruled_out(
            side in 5..=26_u8,
            fill in 2..9_u8,
            dice in proptest::collection::vec(0..16_u8, 26 * 26),
        ) {
            let size = Size::new(side).unwrap();
            let mut position = Position::new(Rule::Renju, size);
            for (point, &die) in size.points().zip(&dice).filter(|&(_, &die)| die <= fill) {
                position.put(point, if die == 0 { Color::White } else { Color::Black });
            }
            let mut fouls: Vec<(Point, _)> = Vec::new();
            for point in size.points().filter(|&point| position.is_free(point)) {
                for color in [Color::Black, Color::White] {
                    let five = STEPS.into_iter().any(|step| position.row(point, step, color).len() >= 5);
                    assert_eq!(position.lines().makes_five_or_more(point, color), five, "{point} in {position:?}");
                }
                fouls.extend(position.foul_by_the_book(point).map(|foul| (point, foul)));
            }
            assert_eq!(position.forbidden(), fouls, "{position:?}");
        }
    }
}
