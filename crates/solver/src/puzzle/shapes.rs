//! What one stone makes on its four lines, by the referee alone.

use goren_rules::{Color, Point, Position};

type Step = (i8, i8);

const STEPS: [Step; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// A stone that is put on a free point, where it makes no five. It may be a foul.
pub(super) struct Stone<'a> {
    before: &'a Position,
    /// With the stone, and its colour to move again.
    after: Position,
    point: Point,
    color: Color,
}

impl<'a> Stone<'a> {
    /// `None` if the stone would win.
    pub fn new(before: &'a Position, point: Point, color: Color) -> Option<Self> {
        if before.wins(point, color) {
            return None;
        }
        let mut stones: [Vec<Point>; 2] =
            [Color::Black, Color::White].map(|color| before.stones(color).collect());
        stones[color as usize].push(point);
        let [black, white] = &stones;
        let after =
            Position::with_stones(before.rule(), before.size(), black, white, Some(color)).ok()?;
        Some(Self { before, after, point, color })
    }

    /// The number of points for five that it makes.
    pub fn five_points(&self) -> usize {
        STEPS.into_iter().map(|step| self.fives_along(step)).sum()
    }

    /// The number of its fours. The two ends of an open four complete the same stones, so that is one.
    pub fn fours(&self) -> usize {
        let along = |step| self.fives_along(step) - usize::from(self.is_open_four_along(step));
        STEPS.into_iter().map(along).sum()
    }

    pub fn makes_open_four(&self) -> bool {
        STEPS.into_iter().any(|step| self.is_open_four_along(step))
    }

    /// The number of lines in which it makes a three that a legal move turns into an open four.
    pub fn open_threes(&self) -> usize {
        STEPS.into_iter().filter(|&step| self.is_open_three_along(step)).count()
    }

    /// Whether it makes a three that a legal move turns into a four, and none into an open one.
    pub fn makes_closed_three(&self) -> bool {
        STEPS.into_iter().any(|step| {
            self.becomes_four(step, |four| four.fives_along(step) > 0)
                && !self.is_open_three_along(step)
        })
    }

    pub fn makes_overline(&self) -> bool {
        let is_full = |window: Vec<Point>| window.iter().all(|&point| self.is_own(point));
        STEPS.into_iter().any(|step| self.windows(step, 6).any(is_full))
    }

    /// Whether it makes a forbidden point legal, on which Black then has an open four.
    pub fn frees_an_open_four(&self) -> bool {
        let forbidden = self.before.forbidden().into_iter().map(|(point, _)| point);
        let mut freed = forbidden.filter(|_| self.color == Color::Black);
        freed.any(|point| self.next(point).is_some_and(|next| next.makes_open_four()))
    }

    /// Whether one more legal stone would make two fours.
    pub fn prepares_double_four(&self) -> bool {
        let mut points = self.after.legal_points();
        points.any(|point| self.next(point).is_some_and(|next| next.fours() > 1))
    }

    /// One more stone of its colour, if that is legal and no five.
    fn next(&self, point: Point) -> Option<Stone<'_>> {
        let is_foul = self.color == Color::Black && self.after.foul(point).is_some();
        if is_foul || !self.after.is_free(point) {
            return None;
        }
        Stone::new(&self.after, point, self.color)
    }

    fn is_open_three_along(&self, step: Step) -> bool {
        self.becomes_four(step, |four| four.is_open_four_along(step))
    }

    /// Whether the line has no four yet, and one more stone makes such a four of this one.
    fn becomes_four(&self, step: Step, is_wanted: impl Fn(&Stone<'_>) -> bool) -> bool {
        let is_four = |gap| {
            // The four is judged as this stone's, on a board that has the other already.
            let with_gap = self.next(gap).and_then(|_| Stone::new(self.before, gap, self.color));
            with_gap.is_some_and(|with_gap| {
                Stone::new(&with_gap.after, self.point, self.color).is_some_and(|it| is_wanted(&it))
            })
        };
        let could_be_three = |window: Vec<Point>| {
            window.into_iter().filter(|&point| self.is_own(point)).count() == 3
        };
        self.fives_along(step) == 0
            && self.windows(step, 5).any(could_be_three)
            && self.line(step).any(is_four)
    }

    fn fives_along(&self, step: Step) -> usize {
        let completes = |gap: &Point| {
            let is_full =
                |window: Vec<Point>| window.iter().all(|it| it == gap || self.is_own(*it));
            self.is_five(*gap) && self.windows(step, 5).filter(|it| it.contains(gap)).any(is_full)
        };
        self.line(step).filter(completes).count()
    }

    fn is_open_four_along(&self, step: Step) -> bool {
        self.windows(step, 6).any(|window| {
            let [first, middle @ .., last] = &window[..] else { return false };
            middle.iter().all(|&point| self.is_own(point))
                && self.is_five(*first)
                && self.is_five(*last)
        })
    }

    fn is_own(&self, point: Point) -> bool {
        self.after.stone(point) == Some(self.color)
    }

    fn is_five(&self, point: Point) -> bool {
        self.after.is_free(point) && self.after.wins(point, self.color)
    }

    /// The points of a line that could share a five with it.
    fn line(&self, step: Step) -> impl Iterator<Item = Point> {
        (-4..=4).filter_map(move |distance| self.along(step, distance))
    }

    /// Each stretch of a line that holds it, and has this many points.
    fn windows(&self, step: Step, length: i8) -> impl Iterator<Item = Vec<Point>> {
        (1 - length..=0).filter_map(move |first| {
            (first..first + length).map(|distance| self.along(step, distance)).collect()
        })
    }

    fn along(&self, (right, up): Step, distance: i8) -> Option<Point> {
        let column = self.point.column().checked_add_signed(right * distance)?;
        let row = self.point.row().checked_add_signed(up * distance)?;
        Point::new(column, row).filter(|&there| self.after.size().contains(there))
    }
}
