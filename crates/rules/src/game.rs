use std::fmt;

use serde::{Serialize, Serializer};

use crate::{Color, Foul, IllegalMove, Move, OffBoard, Point, Position};

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// A winning row.
    Row,
    /// A foul by Black, who loses.
    Foul(Foul),
    /// A move on a taken point; the mover loses.
    Occupied,
    /// No free point is left: a draw.
    FullBoard,
    /// Two passes running: a draw.
    Passes,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row => f.pad("row"),
            Self::Foul(foul) => foul.fmt(f),
            Self::Occupied => f.pad("occupied"),
            Self::FullBoard => f.pad("full-board"),
            Self::Passes => f.pad("passes"),
        }
    }
}

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// How a game ended, by the board alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Who won; `None` is a draw.
    pub winner: Option<Color>,
    /// What ended it.
    pub reason: Reason,
    /// The deciding move's number, from 1; 0 if the set-up position was already decided.
    pub at: usize,
    /// The stones of the winning row, if a row decided.
    pub row: Vec<Point>,
}

/// The referee: a starting position, the moves played from it, and the verdict.
///
/// The first deciding move counts. Later moves are kept in the record and change nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Box<Position>,
    position: Box<Position>,
    moves: Vec<Move>,
    verdict: Option<Verdict>,
}

impl Game {
    /// A game that begins at `start`.
    pub fn new(start: Position) -> Self {
        let verdict = match start.standing_row() {
            Some((color, row)) => {
                Some(Verdict { winner: Some(color), reason: Reason::Row, at: 0, row })
            }
            None if start.is_full() => {
                Some(Verdict { winner: None, reason: Reason::FullBoard, at: 0, row: Vec::new() })
            }
            None => None,
        };
        let start = Box::new(start);
        Self { position: start.clone(), start, moves: Vec::with_capacity(64), verdict }
    }

    /// Records a move. A foul or a move on a taken point is recorded too, and loses; to refuse
    /// such moves instead, try them with [`Position::play`] first.
    ///
    /// # Errors
    ///
    /// A point off the board is not recorded.
    #[inline]
    pub fn play(&mut self, next: Move) -> Result<(), OffBoard> {
        if let Move::Place(point) = next {
            self.position.require_on_board(point)?;
        }
        if self.verdict.is_none()
            && let Some(verdict) = self.judge(next)
        {
            self.verdict = Some(verdict);
        }
        self.moves.push(next);
        Ok(())
    }

    #[inline]
    fn judge(&mut self, next: Move) -> Option<Verdict> {
        let (mover, at) = (self.position.to_move(), self.moves.len() + 1);
        let ends = |winner, reason, row| Some(Verdict { winner, reason, at, row });
        match (self.position.play(next), next) {
            (Err(IllegalMove::Foul(_, foul)), _) => {
                self.position.play_unchecked(next);
                ends(Some(!mover), Reason::Foul(foul), Vec::new())
            }
            (Err(_), _) => ends(Some(!mover), Reason::Occupied, Vec::new()),
            (Ok(()), Move::Pass) if self.moves.last() == Some(&Move::Pass) => {
                ends(None, Reason::Passes, Vec::new())
            }
            (Ok(()), Move::Pass) => None,
            (Ok(()), Move::Place(point)) => match self.position.winning_row(point, mover) {
                Some(row) => ends(Some(mover), Reason::Row, row),
                None if self.position.is_full() => ends(None, Reason::FullBoard, Vec::new()),
                None => None,
            },
        }
    }

    /// The same game after its first `count` moves, or all of it if it has no more.
    #[must_use]
    pub fn truncated(&self, count: usize) -> Self {
        let mut game = Self::new(self.start().clone());
        for &next in self.moves.iter().take(count) {
            game.play(next).expect("recorded moves are on the board");
        }
        game
    }

    /// The position before the first move.
    pub const fn start(&self) -> &Position {
        &self.start
    }

    /// The board now, or as it stood after the deciding move. A foul's stone is on it.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// Every move recorded, also those after the end.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The verdict, once the game is decided.
    pub const fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }
}
