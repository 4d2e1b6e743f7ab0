//! How well the engine plays.

use std::{fmt, str::FromStr};

/// From 1, which a beginner can beat, to 8, which is all that the engine has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// A number or a word that is no [`Level`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is a whole number from 1, for a beginner, to 8, the strongest")]
#[non_exhaustive]
pub struct LevelError;

/// How a level below the top finds its moves.
#[derive(Clone, Copy, Debug)]
pub(super) enum Style {
    /// By the look of the board, as a beginner does.
    Sight(Sight),
    /// By a short search, whose close calls are left to chance.
    Search { nodes: u64, noise: f32 },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sight {
    /// It can see wins by fours of so many plies, for either side. Three is an open three, and five a four-three.
    pub horizon: u32,
    /// The chance that it looks for them on a turn.
    pub alertness: f32,
    /// It draws among so many of the judge's moves,
    pub breadth: usize,
    /// and takes a move that is so many bits less likely than another half as often.
    pub blur: f32,
}

/// For levels 1 to 7. The noise is in log-odds.
const STYLES: [Style; 7] = [
    Style::Sight(Sight { horizon: 3, alertness: 0.5, breadth: 30, blur: 8.0 }),
    Style::Sight(Sight { horizon: 3, alertness: 0.9, breadth: 16, blur: 4.0 }),
    Style::Sight(Sight { horizon: 5, alertness: 1.0, breadth: 8, blur: 2.0 }),
    Style::Sight(Sight { horizon: 7, alertness: 1.0, breadth: 4, blur: 0.9 }),
    Style::Search { nodes: 600, noise: 0.25 },
    Style::Search { nodes: 4_000, noise: 0.15 },
    Style::Search { nodes: 25_000, noise: 0.08 },
];

impl Level {
    /// Level 8.
    pub const TOP: Self = Self(8);

    /// The level with this number.
    ///
    /// # Errors
    ///
    /// It is not from 1 to 8.
    pub const fn new(number: u8) -> Result<Self, LevelError> {
        if number >= 1 && number <= Self::TOP.0 { Ok(Self(number)) } else { Err(LevelError) }
    }

    /// Its number.
    pub const fn get(self) -> u8 {
        self.0
    }

    pub(super) fn style(self) -> Option<Style> {
        STYLES.get(usize::from(self.0) - 1).copied()
    }
}

impl Default for Level {
    fn default() -> Self {
        Self::TOP
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        Self::new(text.parse().map_err(|_| LevelError)?)
    }
}
