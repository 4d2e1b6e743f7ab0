//! Rows: gapless runs of one colour, taken at their full length.

use crate::{Color, Point, Position};

/// One step along a line, as columns and rows.
pub(crate) type Step = (i8, i8);

pub(crate) const STEPS: [Step; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The row through a point, as the distances from that point to its first and last stones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Row {
    pub first: i8,
    pub last: i8,
}

impl Row {
    pub fn len(self) -> usize {
        (self.last - self.first + 1) as usize
    }
}

impl Position {
    /// Whether a stone of `color` on `point`, already there or not, makes a winning row.
    /// It is false for a point off the board or held by the opponent.
    pub fn wins(&self, point: Point, color: Color) -> bool {
        self.winning_step(point, color).is_some()
    }

    /// The stones of the row by which `point` [wins](Self::wins), by column and then row.
    #[inline]
    pub fn winning_row(&self, point: Point, color: Color) -> Option<Vec<Point>> {
        let step = self.winning_step(point, color)?;
        let row = self.row(point, step, color);
        (row.first..=row.last).map(|distance| self.along(point, step, distance)).collect()
    }

    /// A winning row that stands on the board, with its owner.
    pub fn standing_row(&self) -> Option<(Color, Vec<Point>)> {
        if self.is_empty() {
            return None;
        }
        self.size().points().find_map(|point| {
            let color = self.stone(point)?;
            Some((color, self.winning_row(point, color)?))
        })
    }

    #[inline]
    fn winning_step(&self, point: Point, color: Color) -> Option<Step> {
        if !self.lines().makes_five_or_more(point, color) {
            return None;
        }
        self.winning_step_by_the_book(point, color)
    }

    fn winning_step_by_the_book(&self, point: Point, color: Color) -> Option<Step> {
        if !self.size().contains(point) || self.stone(point) == Some(!color) {
            return None;
        }
        STEPS.into_iter().find(|&step| {
            let row = self.row(point, step, color);
            let closed = |distance| self.holds(point, step, distance, !color);
            row.len() >= 5 && {
                let enclosed = closed(row.first - 1) && closed(row.last + 1);
                self.rule().row_wins(color, row.len(), enclosed)
            }
        })
    }

    /// The row that a stone of `color` on `point` belongs to, or would.
    #[inline]
    pub(crate) fn row(&self, point: Point, step: Step, color: Color) -> Row {
        let (behind, ahead) = self.lines().runs(point, step, color);
        Row { first: -behind, last: ahead }
    }

    /// The point `distance` steps from `point`, if the board has it.
    #[inline]
    pub(crate) fn along(&self, point: Point, step: Step, distance: i8) -> Option<Point> {
        let column = point.column().wrapping_add_signed(step.0 * distance);
        let row = point.row().wrapping_add_signed(step.1 * distance);
        Point::new(column, row).filter(|&point| self.size().contains(point))
    }

    #[inline]
    pub(crate) fn holds(&self, point: Point, step: Step, distance: i8, color: Color) -> bool {
        self.along(point, step, distance).is_some_and(|other| self.lines().holds(other, color))
    }
}
