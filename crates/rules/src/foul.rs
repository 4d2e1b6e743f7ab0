//! Black's fouls in renju (RIF 9.1 to 9.3).

use std::{fmt, mem, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    Color::Black,
    ParseError, Point, Position, Rule,
    row::{Row, STEPS, Step},
};

/// A move that renju forbids Black. Where several apply, the first listed here is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two or more fours at once.
    DoubleFour,
    /// Two or more threes at once.
    DoubleThree,
}

impl Foul {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
        }
    }
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Foul {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mend = "use overline, double-four or double-three";
        [Self::Overline, Self::DoubleFour, Self::DoubleThree]
            .into_iter()
            .find(|foul| foul.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| ParseError::new(text, "a foul", mend))
    }
}

enum Shape {
    Five,
    Foul(Foul),
    Allowed,
    /// Two or more lines look like threes.
    Threes(Threes),
}

/// The apparent threes of the stone on `point`, while they are tested.
struct Threes {
    point: Point,
    /// The extensions: the points that would make a straight four, each with its line.
    untried: Vec<(Step, Point)>,
    true_ones: u8,
}

impl Threes {
    fn next_extension(&mut self) -> Option<(Step, Point)> {
        self.untried.pop().filter(|_| self.true_ones < 2)
    }

    /// A line never holds two threes: both ends of its row can make a straight four only from the
    /// same three stones.
    fn confirm(&mut self, line: Step) {
        self.true_ones += 1;
        self.untried.retain(|&(step, _)| step != line);
    }
}

impl Position {
    /// The foul that Black would commit on `point`, whoever is to move.
    /// Only a free point under renju has one.
    ///
    /// ```
    /// use goren_rules::{Color, Foul, Position, Rule, Size};
    ///
    /// let black = ["f8", "g8", "h9", "h10"].map(|text| text.parse().unwrap());
    /// let position =
    ///     Position::with_stones(Rule::Renju, Size::default(), &black, &[], Some(Color::Black))?;
    /// assert_eq!(position.foul("h8".parse()?), Some(Foul::DoubleThree));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn foul(&self, point: Point) -> Option<Foul> {
        self.foul_noting(point, &mut |_| ())
    }

    /// As [`foul`](Self::foul). Each extension of a three that had to be judged for it, at any
    /// depth, is given to `note`.
    #[inline(always)]
    pub(crate) fn foul_noting(&self, point: Point, note: &mut dyn FnMut(Point)) -> Option<Foul> {
        if self.rule() != Rule::Renju {
            return None;
        }
        let (long, short) = self.lines().suspects(point).filter(|_| self.is_free(point))?;
        self.foul_in(point, long, short, note)
    }

    /// The rule itself, for a free point. Overlines and fours are looked for along the lines
    /// `long`, and threes along `short`; lines that cannot hold one may be left out.
    #[inline(never)]
    pub(crate) fn foul_in(
        &self,
        point: Point,
        long: impl Iterator<Item = Step> + Clone,
        short: impl Iterator<Item = Step> + Clone,
        note: &mut dyn FnMut(Point),
    ) -> Option<Foul> {
        let mut after = self.clone();
        after.put(point, Black);
        match after.shape(point, long, short) {
            Shape::Five | Shape::Allowed => None,
            Shape::Foul(foul) => Some(foul),
            Shape::Threes(threes) => after.are_two_true(threes, note).then_some(Foul::DoubleThree),
        }
    }

    /// What the black stone on `point` makes, as far as its own four lines tell.
    fn shape(
        &self,
        point: Point,
        long: impl Iterator<Item = Step> + Clone,
        short: impl Iterator<Item = Step> + Clone,
    ) -> Shape {
        if self.wins(point, Black) {
            return Shape::Five;
        }
        if long.clone().any(|step| self.row(point, step, Black).len() > 5) {
            return Shape::Foul(Foul::Overline);
        }
        if long.map(|step| self.fours(point, step)).sum::<usize>() > 1 {
            return Shape::Foul(Foul::DoubleFour);
        }
        let lines = short.filter(|&step| self.straight_fours(point, step).next().is_some());
        if lines.clone().count() < 2 {
            return Shape::Allowed;
        }
        let extensions = |step| self.straight_fours(point, step).map(move |added| (step, added));
        Shape::Threes(Threes { point, untried: lines.flat_map(extensions).collect(), true_ones: 0 })
    }

    /// Whether two of these threes are true, which they are if an extension is neither a five nor
    /// a foul. That may turn on the extension's own threes, to any depth, so the questions still
    /// open wait in a list and not on the call stack. It ends because each adds a stone.
    fn are_two_true(&mut self, mut threes: Threes, note: &mut dyn FnMut(Point)) -> bool {
        let mut waiting: Vec<(Threes, Step)> = Vec::new();
        loop {
            if let Some((step, added)) = threes.next_extension() {
                note(added);
                self.put(added, Black);
                match self.shape(added, STEPS.into_iter(), STEPS.into_iter()) {
                    Shape::Five | Shape::Foul(_) => {}
                    Shape::Allowed => threes.confirm(step),
                    Shape::Threes(its_own) => {
                        waiting.push((mem::replace(&mut threes, its_own), step));
                        continue;
                    }
                }
                self.remove(added, Black);
            } else {
                let is_foul = threes.true_ones == 2;
                let Some((outer, step)) = waiting.pop() else { return is_foul };
                self.remove(threes.point, Black);
                threes = outer;
                if !is_foul {
                    threes.confirm(step);
                }
            }
        }
    }

    /// The two ends of each overline, four or three that makes `point` a foul. A four is taken with
    /// the point that completes it, and a three with one that makes it a straight four.
    pub fn foul_lines(&self, point: Point) -> Vec<[Point; 2]> {
        let Some(foul) = self.foul(point) else { return Vec::new() };
        let mut after = self.clone();
        after.put(point, Black);
        let line = |step| {
            let added: Vec<Point> = match foul {
                Foul::Overline => {
                    Vec::from_iter((after.row(point, step, Black).len() > 5).then_some(point))
                }
                Foul::DoubleFour => after
                    .extensions(point, step)
                    .filter(|(_, row)| row.len() == 5)
                    .map(|(end, _)| end)
                    .collect(),
                Foul::DoubleThree => {
                    let is_true =
                        |&end: &Point| !after.wins(end, Black) && after.foul(end).is_none();
                    Vec::from_iter(after.straight_fours(point, step).find(is_true))
                }
            };
            let ends = added.into_iter().flat_map(|added| {
                let row = after.row(added, step, Black);
                [row.first, row.last].map(|distance| after.along(added, step, distance))
            });
            Some([ends.clone().min()??, ends.max()??])
        };
        STEPS.into_iter().filter_map(line).collect()
    }

    /// Every point that would be a foul for Black, by column and then row.
    pub fn forbidden(&self) -> Vec<(Point, Foul)> {
        self.lines()
            .crowded(self.size())
            .filter_map(|point| Some((point, self.foul(point)?)))
            .collect()
    }

    /// The free points at either end of the row through `point`: the only ones whose stone
    /// would join that row. Each comes with the row it would make,
    /// measured from the new stone.
    #[inline]
    fn extensions(&self, point: Point, step: Step) -> impl Iterator<Item = (Point, Row)> {
        let row = self.row(point, step, Black);
        [row.first - 1, row.last + 1].into_iter().filter_map(move |distance| {
            let end = self.along(point, step, distance).filter(|&end| self.is_free(end))?;
            Some((end, self.row(end, step, Black)))
        })
    }

    /// The number of fours through the stone on `point` in one line. The two ends of an
    /// unbroken four complete the same set of stones, so it counts once.
    fn fours(&self, point: Point, step: Step) -> usize {
        let fives = self.extensions(point, step).filter(|(_, row)| row.len() == 5).count();
        if self.row(point, step, Black).len() == 4 { fives.min(1) } else { fives }
    }

    /// The points of one line on which Black would make a straight four with its stone on `point`.
    fn straight_fours(&self, point: Point, step: Step) -> impl Iterator<Item = Point> {
        self.extensions(point, step).filter_map(move |(added, row)| {
            let is_open = |(end, outward)| {
                self.along(added, step, end).is_some_and(|end| self.is_free(end))
                    && !self.holds(added, step, end + outward, Black)
            };
            (row.len() == 4 && [(row.first - 1, -1), (row.last + 1, 1)].into_iter().all(is_open))
                .then_some(added)
        })
    }
}
