//! The stones as bits along every line. The rules are in `row.rs` and `foul.rs`; this only measures
//! rows for them, and rules out in a few instructions the many moves they need not be asked about.

use std::iter;

use crate::{
    Color, Point, Size,
    row::{STEPS, Step},
};

const SIDE: usize = Size::MAX.get() as usize;

/// Bit `BORDER` of a line is its first point, so that a window can hang over the edge.
const BORDER: u8 = 4;

/// For each colour and direction, 32 lines. Two diagonals share a word, with six or more unused
/// bits between them, which no window reaches across.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Lines([[[u32; 32]; 4]; 2]);

/// For each direction, the line through `point` and the point's place on it.
#[inline(always)]
fn places(point: Point) -> [(usize, u8); 4] {
    let (column, row) = (point.column(), point.row());
    let line = |number: u8| usize::from(number % 32);
    [
        (line(column), row),
        (line(row), column),
        (line(column + row), column),
        (line(column + 32 - row), column),
    ]
}

/// A 1 in each direction's 16 bits of a set of windows.
const EACH: u64 = 0x0001_0001_0001_0001;
const CENTRES: u64 = EACH << BORDER;
/// The direction of each 16 bits, from the lowest.
const DIRECTIONS: [Step; 4] = [(1, 1), (1, -1), (1, 0), (0, 1)];

/// Some of the four directions, each as the top bit of its 16.
#[derive(Clone, Copy)]
pub(crate) struct Steps(u64);

impl Iterator for Steps {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        let step = DIRECTIONS.get(self.0.trailing_zeros() as usize / 16);
        self.0 &= self.0.wrapping_sub(1);
        step.copied()
    }
}

impl Lines {
    #[inline(always)]
    pub fn put(&mut self, point: Point, color: Color) {
        for (lines, (line, place)) in self.0[color as usize].iter_mut().zip(places(point)) {
            lines[line] |= 1 << (place + BORDER);
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, point: Point, color: Color) {
        for (lines, (line, place)) in self.0[color as usize].iter_mut().zip(places(point)) {
            lines[line] &= !(1 << (place + BORDER));
        }
    }

    #[inline]
    pub fn holds(&self, point: Point, color: Color) -> bool {
        let (column, row) = places(point)[0];
        self.0[color as usize][0][column] >> (row + BORDER) & 1 == 1
    }

    /// See [`Position::line_bits`](crate::Position::line_bits).
    #[inline(always)]
    pub fn bits(&self, color: Color) -> [u32; 128] {
        let [columns, rows, falling, rising] = &self.0[color as usize];
        let mut bits = [0; 128];
        for (direction, lines) in [columns, rows, rising, falling].into_iter().enumerate() {
            for (number, line) in lines.iter().enumerate() {
                bits[32 * direction + number] = line >> BORDER;
            }
        }
        bits
    }

    /// By column and then row.
    #[inline]
    pub fn stones(&self, color: Color) -> impl Iterator<Item = Point> {
        let (columns, mut column, mut rows) = (&self.0[color as usize][0], 0, 0_u32);
        let mut waiting = (0..SIDE).fold(0_u32, |all, at| all | u32::from(columns[at] != 0) << at);
        iter::from_fn(move || {
            if rows == 0 {
                column = waiting.trailing_zeros() as u8;
                rows = columns.get(usize::from(column))? >> BORDER;
                waiting &= waiting - 1;
            }
            let row = rows.trailing_zeros() as u8;
            rows &= rows - 1;
            Point::new(column, row)
        })
    }

    /// How many stones of `color` adjoin `point` without a gap, behind it and ahead of it.
    #[inline]
    pub fn runs(&self, point: Point, step: Step, color: Color) -> (i8, i8) {
        let direction = match step {
            (0, _) => 0,
            (_, 0) => 1,
            (_, -1) => 2,
            _ => 3,
        };
        let (line, place) = places(point)[direction];
        let (stones, place) = (self.0[color as usize][direction][line], place + BORDER);
        (
            (stones << (32 - place)).leading_ones() as i8,
            (stones >> (place + 1)).trailing_ones() as i8,
        )
    }

    /// The stones of `color` within four steps of `point`: nine bits for each direction.
    #[inline(always)]
    fn windows(&self, point: Point, color: Color) -> u64 {
        let lines = self.0[color as usize].iter().zip(places(point));
        lines.fold(0, |all, (lines, (line, place))| {
            all << 16 | u64::from(lines[line] >> place & 0x1ff)
        })
    }

    /// Whether a stone on `point` stands in a row of five or more.
    #[inline(always)]
    pub fn makes_five_or_more(&self, point: Point, color: Color) -> bool {
        let own = self.windows(point, color) | CENTRES;
        let pairs = own & own >> 1;
        pairs & pairs >> 2 & own >> 4 != 0
    }

    /// The empty points of the windows of five that hold `point`, at least `least` stones of `color`
    /// (1 to 4) and none of the opponent's. Each is a direction and a distance from `point`. The
    /// edge is not looked at.
    #[inline(always)]
    pub fn gaps(
        &self,
        point: Point,
        color: Color,
        least: usize,
    ) -> impl Iterator<Item = (Step, i8)> + use<> {
        let own = self.windows(point, color);
        let open = !self.windows(point, !color) & (EACH * 0x1ff);
        // Each bit speaks of the window that begins at it. In `more_than[n]` it has over n stones.
        let (mut starts, mut more_than) = (!0, [0; 4]);
        for place in 0..5 {
            starts &= open >> place;
            for stones in (1..4).rev() {
                more_than[stones] |= more_than[stones - 1] & own >> place;
            }
            more_than[0] |= own >> place;
        }
        starts &= more_than[least - 1];
        let mut gaps = (0..5).fold(0, |points, place| points | starts << place) & !own;
        iter::from_fn(move || {
            let bit = gaps.trailing_zeros() as usize;
            gaps &= gaps.wrapping_sub(1);
            Some((*DIRECTIONS.get(bit / 16)?, (bit % 16) as i8 - BORDER as i8))
        })
    }

    /// The lines in which a black stone on `point` might make a four or more, and a three; or
    /// `None` if they are too few for a foul. The edge is not looked at.
    #[inline(always)]
    pub fn suspects(&self, point: Point) -> Option<(Steps, Steps)> {
        let black = self.windows(point, Color::Black) | CENTRES;
        // Each bit below speaks of the stretch of points that begins at it.
        let (both, either) = (black & black >> 1, black | black >> 1);
        let three_of_four = (both & either >> 2) | (either & both >> 2);
        if three_of_four == 0 {
            return None;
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
        let is_suspect = threats & threats.wrapping_sub(1) != 0
            || (fours != 0 && [0, 16, 32, 48].into_iter().any(is_crowded));
        is_suspect.then(|| (Steps(directions(fours)), Steps(directions(threes))))
    }

    /// The free points with two black stones near them in each of two lines, or four in one, by
    /// column and then row. No other point can be a foul.
    pub fn crowded(&self, size: Size) -> impl Iterator<Item = Point> + use<> {
        let rows =
            if size.get() <= 16 { self.crowded_rows::<16>() } else { self.crowded_rows::<SIDE>() };
        rows.into_iter().zip(0..size.get()).flat_map(|(mut rows, column)| {
            iter::from_fn(move || {
                let row = rows.trailing_zeros();
                rows &= rows.wrapping_sub(1);
                Point::new(column, row as u8)
            })
        })
    }

    /// Those points as bits, in each of the first `WIDTH` columns.
    fn crowded_rows<const WIDTH: usize>(&self) -> [u32; SIDE] {
        let [black, white] = [&self.0[0][0], &self.0[1][0]];
        let mut padded = [0; 36];
        padded[4..].copy_from_slice(black);
        let (mut in_one_line, mut rows) = ([0; WIDTH], [0; SIDE]);
        for (across, up) in STEPS {
            // The points that have at least this many stones near them in this line.
            let [mut one, mut two, mut three, mut four] = [[0; WIDTH]; 4];
            for distance in [1, -1, 2, -2, 3, -3, 4, -4] {
                let others = &padded[(4 + across * distance) as usize..][..WIDTH];
                let (lower, higher) = ((up * distance).max(0), (-up * distance).max(0));
                let in_a_three = if distance.abs() < 4 { u32::MAX } else { 0 };
                for column in 0..WIDTH {
                    let stones = others[column] >> lower << higher;
                    four[column] |= three[column] & stones;
                    three[column] |= two[column] & stones;
                    two[column] |= one[column] & stones & in_a_three;
                    one[column] |= stones;
                }
            }
            for column in 0..WIDTH {
                let found = four[column] | (in_one_line[column] & two[column]);
                rows[column] |= (found & !black[column] & !white[column]) >> BORDER;
                in_one_line[column] |= two[column];
            }
        }
        rows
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
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(5),
            failure_persistence: None,
            ..ProptestConfig::with_cases(600)
        })]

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
                    for step in STEPS {
                        let walk = |way: i8| {
                            (1..)
                                .take_while(|count| position.holds(point, step, way * count, color))
                                .count() as i8
                        };
                        assert_eq!(position.lines().runs(point, step, color), (walk(-1), walk(1)));
                    }
                    let five =
                        STEPS.into_iter().any(|step| position.row(point, step, color).len() >= 5);
                    assert_eq!(
                        position.lines().makes_five_or_more(point, color),
                        five,
                        "{point} in {position:?}"
                    );
                }
                fouls.extend(
                    position
                        .foul_in(point, STEPS.into_iter(), STEPS.into_iter(), &mut |_| ())
                        .map(|foul| (point, foul)),
                );
            }
            assert_eq!(position.forbidden(), fouls, "{position:?}");
        }
    }
}
