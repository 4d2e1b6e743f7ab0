use std::fmt;

use goren_rules::{Color, Game, Move, Point, Position, Reason};

use crate::grid::letter;

/// What a piece of a drawn board shows, so that a terminal can colour it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// Spaces and line ends.
    Plain,
    /// Coordinates, free points, the caption and the key.
    Faint,
    /// A stone.
    Stone(Color),
    /// A numbered move of the line.
    Line(Color),
    /// A stone or numbered move of the winning row.
    Winning,
    /// A point forbidden to Black.
    Forbidden,
    /// A caller's mark.
    Mark,
}

/// A board drawn in ASCII. It needs no colour, and the [`Reader`](crate::Reader) reads it back,
/// with its rule and side to move.
///
/// ```
/// use goren_records::Diagram;
/// use goren_rules::{Position, Rule};
///
/// let mut position = Position::new(Rule::Standard, "5".parse()?);
/// position.play("c3".parse()?)?;
/// let drawn = Diagram::new(&position).line(&["d4".parse()?]).to_string();
/// assert_eq!(drawn.lines().nth(2), Some(" 4  .  .  .  1  .  4"));
/// assert_eq!(drawn.lines().nth(3), Some(" 3  .  .  X  .  .  3"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagram<'a> {
    position: &'a Position,
    line: &'a [Move],
    row: &'a [Point],
    last: Option<Point>,
    marks: Vec<(&'a [Point], char, &'a str)>,
    rule_assumed: bool,
    over: bool,
}

struct Cell {
    text: String,
    brackets: (char, char),
    ink: Ink,
}

impl<'a> Diagram<'a> {
    /// The stones of `position` and, under renju, Black's forbidden points.
    pub fn new(position: &'a Position) -> Self {
        Self {
            position,
            line: &[],
            row: &[],
            last: None,
            marks: Vec::new(),
            rule_assumed: false,
            over: false,
        }
    }

    /// The board of `game` now, or as it was decided, with the last move and the winning row.
    pub fn of_game(game: &'a Game) -> Self {
        let verdict = game.verdict();
        let played = &game.moves()[..verdict.map_or(game.moves().len(), |verdict| verdict.at)];
        let placed = verdict.is_none_or(|verdict| verdict.reason != Reason::Occupied);
        Self {
            row: verdict.map_or(&[], |verdict| &verdict.row),
            last: played.last().and_then(|last| last.point()).filter(|_| placed),
            over: verdict.is_some(),
            ..Self::new(game.position())
        }
    }

    /// Numbers the moves of `line` from 1; the side to move begins. If it ends in a winning row,
    /// that row is shown.
    #[must_use]
    pub const fn line(mut self, line: &'a [Move]) -> Self {
        self.line = line;
        self
    }

    /// Shows `sign` on those of `points` that are free, and its `meaning` in the key.
    /// So that the board can be read back, use one of `+ ! ? = ~ ^`.
    #[must_use]
    pub fn mark(mut self, points: &'a [Point], sign: char, meaning: &'a str) -> Self {
        self.marks.push((points, sign, meaning));
        self
    }

    /// Says in the caption that the rule was only assumed.
    #[must_use]
    pub const fn rule_assumed(mut self, assumed: bool) -> Self {
        self.rule_assumed = assumed;
        self
    }

    /// Hands `put` the drawing piece by piece.
    pub fn draw(&self, mut put: impl FnMut(&str, Ink)) {
        let (size, side) = (self.position.size(), self.position.size().get());
        let mut ending = Game::new(self.position.clone());
        let _ = self.line.iter().try_for_each(|&next| ending.play(next));
        let row = ending.verdict().map_or(self.row, |verdict| &verdict.row);
        let row = if self.row.is_empty() { row } else { self.row };
        let cells: Vec<_> = size.points().map(|point| self.cell(point, row)).collect();
        let digits = cells.iter().map(|cell| cell.text.chars().count()).max().unwrap_or(1);
        let letters: String =
            (0..side).map(|column| format!(" {:>digits$} ", letter(column))).collect();
        let letters = format!("   {}\n", letters.trim_end());
        put(&letters, Ink::Faint);
        for row in (0..side).rev() {
            put(&format!("{:>2} ", row + 1), Ink::Faint);
            for cell in cells.iter().skip(row.into()).step_by(side.into()) {
                let (open, close) = cell.brackets;
                put(&" ".repeat(digits - cell.text.chars().count()), Ink::Plain);
                put(&format!("{open}{}{close}", cell.text), cell.ink);
            }
            put(&format!(" {}\n", row + 1), Ink::Faint);
        }
        put(&letters, Ink::Faint);
        put(&format!("{}\n{}\n", self.caption(), self.key(&cells)), Ink::Faint);
    }

    fn cell(&self, point: Point, row: &[Point]) -> Cell {
        let number = self.line.iter().position(|&next| next == Move::Place(point));
        let mark = self.marks.iter().find(|(points, ..)| points.contains(&point));
        let first = self.position.to_move();
        let (text, ink) = match (self.position.stone(point), number, mark) {
            (Some(Color::Black), ..) => ("X".into(), Ink::Stone(Color::Black)),
            (Some(Color::White), ..) => ("O".into(), Ink::Stone(Color::White)),
            (_, Some(index), _) => {
                ((index + 1).to_string(), Ink::Line(if index % 2 == 0 { first } else { !first }))
            }
            (.., Some((_, sign, _))) => (sign.to_string(), Ink::Mark),
            _ if !self.over && self.position.foul(point).is_some() => ("*".into(), Ink::Forbidden),
            _ => (".".into(), Ink::Faint),
        };
        match (row.contains(&point), self.last == Some(point)) {
            (true, _) => Cell { text, brackets: ('[', ']'), ink: Ink::Winning },
            (_, true) => Cell { text, brackets: ('(', ')'), ink },
            _ => Cell { text, brackets: (' ', ' '), ink },
        }
    }

    fn caption(&self) -> String {
        let (rule, size) = (self.position.rule(), self.position.size());
        let assumed = if self.rule_assumed { " (assumed)" } else { "" };
        let turn = if self.over { "would be next" } else { "to move" };
        format!("Rule: {rule}{assumed}, {size}x{size}, {} {turn}", self.position.to_move().title())
    }

    fn key(&self, cells: &[Cell]) -> String {
        let mut key = vec!["X Black".to_owned(), "O White".to_owned()];
        let mut explain = |shown: &dyn Fn(&Cell) -> bool, meaning: String| {
            key.extend(cells.iter().any(shown).then_some(meaning));
        };
        explain(&|cell| cell.brackets.0 == '(', "( ) last move".into());
        let odd = format!("odd numbers {}", self.position.to_move().title());
        explain(&|cell| cell.text.starts_with(|c: char| c.is_ascii_digit()), odd);
        explain(&|cell| cell.ink == Ink::Winning, "[ ] winning row".into());
        explain(&|cell| cell.ink == Ink::Forbidden, "* forbidden to Black".into());
        for &(_, sign, meaning) in &self.marks {
            explain(
                &|cell| cell.ink == Ink::Mark && cell.text.starts_with(sign),
                format!("{sign} {meaning}"),
            );
        }
        format!("Key: {}", key.join(", "))
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.draw(|piece, _| text += piece);
        f.write_str(&text)
    }
}
