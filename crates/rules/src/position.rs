use std::fmt;

use crate::{Color, Foul, Move, Point, Rule, Size, lines::Lines};

/// Stones on a board, with the rule and the side to move.
///
/// A position knows nothing of how it came about; [`Game`](crate::Game) keeps the moves and
/// the verdict. As JSON it is `{"rule", "size", "black", "white", "to_move"}`, and as text
/// `renju 15x15 black=h8,j8 white=i9 to-move=white`. Moves that are given with either are played,
/// and must be legal.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    rule: Rule,
    size: Size,
    to_move: Color,
    stone_count: u16,
    lines: Lines,
}

/// A point that the board does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{point} is off the {size}x{size} board; correct the point or give a larger size")]
#[non_exhaustive]
pub struct OffBoard {
    /// The point asked for.
    pub point: Point,
    /// The board's size.
    pub size: Size,
}

/// Why set-up stones make no position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A stone lies outside the board.
    #[error(transparent)]
    OffBoard(#[from] OffBoard),
    /// A point is listed twice.
    #[error("two stones stand on {0}; remove one")]
    Doubled(Point),
    /// The counts do not tell who is to move, and no side was given.
    #[error(
        "{black} black and {white} white stones do not tell who is to move; give the side to move"
    )]
    Unbalanced {
        /// The number of black stones.
        black: usize,
        /// The number of white stones.
        white: usize,
    },
    /// Nothing tells which of two winning rows came first.
    #[error("both sides already have a winning row; remove one, or give the moves in order")]
    BothWon,
}

/// Why [`Position::play`] refused a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The point lies outside the board.
    #[error(transparent)]
    OffBoard(#[from] OffBoard),
    /// The point holds a stone.
    #[error("{0} is taken")]
    Occupied(Point),
    /// Renju forbids Black this point.
    #[error("{0} is forbidden for Black ({1})")]
    Foul(Point, Foul),
}

impl Position {
    /// The empty board, with Black to move.
    pub fn new(rule: Rule, size: Size) -> Self {
        Self { rule, size, to_move: Color::Black, stone_count: 0, lines: Lines::default() }
    }

    /// A set-up position. Without `to_move`, Black moves if the counts are equal and White if
    /// Black has one more.
    ///
    /// # Errors
    ///
    /// See [`SetupError`].
    pub fn with_stones(
        rule: Rule,
        size: Size,
        black: &[Point],
        white: &[Point],
        to_move: Option<Color>,
    ) -> Result<Self, SetupError> {
        let mut position = Self::new(rule, size);
        for (color, points) in [(Color::Black, black), (Color::White, white)] {
            for &point in points {
                position.require_on_board(point)?;
                if !position.is_free(point) {
                    return Err(SetupError::Doubled(point));
                }
                position.put(point, color);
            }
        }
        position.to_move = match (to_move, black.len().checked_sub(white.len())) {
            (Some(color), _) => color,
            (None, Some(0)) => Color::Black,
            (None, Some(1)) => Color::White,
            _ => return Err(SetupError::Unbalanced { black: black.len(), white: white.len() }),
        };
        let has_won = |points: &[Point], color| points.iter().any(|&p| position.wins(p, color));
        if has_won(black, Color::Black) && has_won(white, Color::White) {
            return Err(SetupError::BothWon);
        }
        Ok(position)
    }

    /// The rule in force.
    pub const fn rule(&self) -> Rule {
        self.rule
    }

    /// The board's size.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Whose turn it is.
    pub const fn to_move(&self) -> Color {
        self.to_move
    }

    /// The stone on `point`, if any.
    #[inline]
    pub fn stone(&self, point: Point) -> Option<Color> {
        [Color::Black, Color::White].into_iter().find(|&color| self.lines.holds(point, color))
    }

    /// The points that hold a stone of `color`, by column and then row.
    pub fn stones(&self, color: Color) -> impl Iterator<Item = Point> + '_ {
        self.lines.stones(color)
    }

    /// The stones of `color` as the solver's board holds them: 32 words each for columns, rows,
    /// rising and falling diagonals. Not part of the stable interface.
    #[doc(hidden)]
    #[inline(always)]
    pub fn line_bits(&self, color: Color) -> [u32; 128] {
        self.lines.bits(color)
    }

    /// Whether `point` is on the board and empty.
    #[inline]
    pub fn is_free(&self, point: Point) -> bool {
        self.size.contains(point) && self.stone(point).is_none()
    }

    pub(crate) const fn lines(&self) -> &Lines {
        &self.lines
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.stone_count == 0
    }

    /// Whether every point holds a stone.
    pub fn is_full(&self) -> bool {
        self.stone_count == u16::from(self.size.get()).pow(2)
    }

    /// The points that the side to move may play, by column and then row. A pass is legal too.
    pub fn legal_points(&self) -> impl Iterator<Item = Point> + '_ {
        self.size.points().filter(|&point| self.require_legal(point).is_ok())
    }

    /// The free points on which `color` would make a winning row, by column and then row.
    pub fn winning_points(&self, color: Color) -> impl Iterator<Item = Point> + '_ {
        self.size.points().filter(move |&point| self.is_free(point) && self.wins(point, color))
    }

    /// Plays a legal move for the side to move. It does not ask whether the game is over.
    ///
    /// # Errors
    ///
    /// An illegal move leaves the position as it was.
    #[inline]
    pub fn play(&mut self, next: Move) -> Result<(), IllegalMove> {
        if let Move::Place(point) = next {
            self.require_legal(point)?;
        }
        self.play_unchecked(next);
        Ok(())
    }

    #[inline]
    pub(crate) fn play_unchecked(&mut self, next: Move) {
        if let Move::Place(point) = next {
            self.put(point, self.to_move);
        }
        self.to_move = !self.to_move;
    }

    /// Takes back the move that was played last.
    #[inline]
    pub(crate) fn undo(&mut self, last: Move) {
        self.to_move = !self.to_move;
        if let Move::Place(point) = last {
            self.remove(point, self.to_move);
        }
    }

    pub(crate) fn require_on_board(&self, point: Point) -> Result<(), OffBoard> {
        if self.size.contains(point) { Ok(()) } else { Err(OffBoard { point, size: self.size }) }
    }

    #[inline]
    pub(crate) fn require_free(&self, point: Point) -> Result<(), IllegalMove> {
        self.require_on_board(point)?;
        if self.stone(point).is_some() { Err(IllegalMove::Occupied(point)) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn require_legal(&self, point: Point) -> Result<(), IllegalMove> {
        self.require_free(point)?;
        match self.to_move {
            Color::Black => self.foul(point).map_or(Ok(()), |f| Err(IllegalMove::Foul(point, f))),
            Color::White => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn put(&mut self, point: Point, color: Color) {
        self.lines.put(point, color);
        self.stone_count += 1;
    }

    #[inline]
    pub(crate) fn remove(&mut self, point: Point, color: Color) {
        self.lines.remove(point, color);
        self.stone_count -= 1;
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
