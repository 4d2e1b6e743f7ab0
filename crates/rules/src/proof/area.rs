//! Sets of points kept along the lines of the board, and the windows of five that fill them.

use crate::{
    Color, Point, Position, Size,
    lines::{BORDER, Lines, places},
    row::STEPS,
};

/// A point is in the set if any of its four lines says so.
#[derive(Clone)]
pub(super) struct Area([u32; 128]);

/// The points of the windows that hold at least `least` of `own` and lie wholly in `open`.
#[inline]
fn windows(own: u32, open: u32, least: usize) -> u32 {
    // Bit i of `enough[n]`: the window from i has more than n stones among those seen so far.
    let (mut starts, mut enough) = (!0, [0; 4]);
    for place in 0..5 {
        starts &= open >> place;
        for stones in (1..4).rev() {
            enough[stones] |= enough[stones - 1] & own >> place;
        }
        enough[0] |= own >> place;
    }
    starts &= enough[least - 1];
    (0..5).fold(0, |points, place| points | starts << place)
}

impl Area {
    pub const NOTHING: Self = Self([0; 128]);
    pub const EVERYTHING: Self = Self([!0; 128]);

    pub fn board(size: Size) -> Self {
        let mut lines = Lines::default();
        size.points().for_each(|point| lines.put(point, Color::Black));
        Self(*lines.words(Color::Black).as_flattened().first_chunk().unwrap_or(&[0; 128]))
    }

    fn bits(point: Point) -> impl Iterator<Item = (usize, u8)> {
        let lines = places(point).into_iter().enumerate();
        lines.map(|(direction, (line, place))| (direction * 32 + line, place + BORDER))
    }

    pub fn contains(&self, point: Point) -> bool {
        Self::bits(point).any(|(line, bit)| self.0[line] >> bit & 1 == 1)
    }

    pub fn add(&mut self, point: Point) {
        Self::bits(point).take(1).for_each(|(line, bit)| self.0[line] |= 1 << bit);
    }

    /// Adds the points within five steps of `point`: all that a row through it can depend on.
    pub fn add_star(&mut self, point: Point) {
        Self::bits(point).for_each(|(line, bit)| self.0[line] |= (0x7ff_u64 << bit >> 5) as u32);
    }

    /// Adds the windows with at least `LEAST` stones of `color` and none of the opponent's.
    pub fn add_windows<const LEAST: usize>(
        &mut self,
        board: &Self,
        position: &Position,
        color: Color,
    ) {
        let [own, other] = [color, !color].map(|side| position.lines().words(side).as_flattened());
        for (((points, inside), own), other) in self.0.iter_mut().zip(&board.0).zip(own).zip(other)
        {
            *points |= windows(*own, inside & !other, LEAST);
        }
    }
}

/// The free points on which `color` wins. If it had none before its stone on `last`, they lie in
/// a window of four with that stone.
pub(super) fn winning_points(position: &Position, color: Color, last: Option<Point>) -> Vec<Point> {
    let wins = |&point: &Point| position.is_free(point) && position.wins(point, color);
    let Some(last) = last else { return position.size().points().filter(wins).collect() };
    let [own, other] = [color, !color].map(|side| position.lines().words(side).as_flattened());
    let mut points = Vec::new();
    // The lines come as column, row, falling and rising.
    for ((line, bit), step) in Area::bits(last).zip([1, 0, 3, 2].map(|at| STEPS[at])) {
        let mut gaps = windows(own[line], !other[line], 4) & !own[line];
        while gaps != 0 {
            let distance = gaps.trailing_zeros() as i8 - bit as i8;
            points.extend(position.along(last, step, distance).filter(wins));
            gaps &= gaps - 1;
        }
    }
    points
}
