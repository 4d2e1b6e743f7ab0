//! How a game ended.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    Color, Foul, Point,
    text::{ParseError, named},
};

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
    /// The loser gave up.
    Resignation,
}

impl Reason {
    pub(crate) const ALL: &[Self] = &[
        Self::Row,
        Self::Foul(Foul::Overline),
        Self::Foul(Foul::DoubleFour),
        Self::Foul(Foul::DoubleThree),
        Self::Occupied,
        Self::FullBoard,
        Self::Passes,
        Self::Resignation,
    ];

    const fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Foul(foul) => foul.name(),
            Self::Occupied => "occupied",
            Self::FullBoard => "full-board",
            Self::Passes => "passes",
            Self::Resignation => "resignation",
        }
    }
}

named!(
    Reason,
    "a way for a game to end",
    "use row, overline, double-four, double-three, occupied, full-board, passes or resignation"
);

/// How a game ended.
///
/// As text it is `black wins by row at 9 h8 i8 j8 k8 l8` or `draw by passes at 3`, and as JSON it
/// has the fields below.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Claim")]
#[non_exhaustive]
pub struct Verdict {
    /// Who won; `None` is a draw.
    pub winner: Option<Color>,
    /// What ended it.
    pub reason: Reason,
    /// The deciding move's number, from 1; 0 if the set-up position was already decided.
    /// For a resignation it is the number of moves before it.
    pub at: usize,
    /// The stones of the winning row, if a row decided.
    pub row: Vec<Point>,
}

/// A verdict whose parts may not fit each other.
#[derive(Deserialize)]
#[serde(expecting = "a verdict")]
struct Claim {
    winner: Option<Color>,
    reason: Reason,
    at: usize,
    row: Vec<Point>,
}

impl TryFrom<Claim> for Verdict {
    type Error = ParseError;

    fn try_from(Claim { winner, reason, at, row }: Claim) -> Result<Self, ParseError> {
        let winner_fits = match reason {
            Reason::Row | Reason::Occupied | Reason::Resignation => winner.is_some(),
            Reason::Foul(_) => winner == Some(Color::White),
            Reason::FullBoard | Reason::Passes => winner.is_none(),
        };
        let row_fits = if reason == Reason::Row { row.len() >= 5 } else { row.is_empty() };
        let verdict = Self { winner, reason, at, row };
        if !(winner_fits && row_fits) {
            let mend = "the winner and the row must fit the reason";
            return Err(ParseError::new(&verdict.to_string(), "a verdict", mend));
        }
        Ok(verdict)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(f, "{winner} wins")?,
            None => f.write_str("draw")?,
        }
        write!(f, " by {} at {}", self.reason, self.at)?;
        self.row.iter().try_for_each(|point| write!(f, " {point}"))
    }
}

impl FromStr for Verdict {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mend = "write it like \"white wins by overline at 31\" or \"draw by passes at 3\"";
        let refusal = || ParseError::new(text, "a verdict", mend);
        let lowered = text.to_ascii_lowercase();
        let words: Vec<_> = lowered.split_whitespace().collect();
        let (winner, rest) = match &words[..] {
            ["draw", rest @ ..] => (None, rest),
            [winner, "wins", rest @ ..] => (Some(winner.parse()?), rest),
            _ => return Err(refusal()),
        };
        let ["by", reason, "at", at, row @ ..] = rest else { return Err(refusal()) };
        Self::try_from(Claim {
            winner,
            reason: reason.parse()?,
            at: at.parse().map_err(|_| refusal())?,
            row: row.iter().map(|point| point.parse()).collect::<Result<_, _>>()?,
        })
    }
}
