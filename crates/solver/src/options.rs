//! What a search is asked.

use std::time::Duration;

use goren_rules::{Game, Point, Position};

use crate::book::Book;
#[cfg(feature = "audit")]
use crate::library::Library;
pub use crate::{mode::Mode, support::cancel::Cancel};

/// What a question is about: a [`Position`], or the one that a [`Game`] has reached. Only a game
/// shows that it has ended by a foul, or that its last move was a pass.
pub trait Start {
    /// The stones, and the side to move.
    fn position(&self) -> &Position;

    /// The moves that led there, if they are known.
    fn game(&self) -> Option<&Game>;
}

impl Start for Position {
    fn position(&self) -> &Position {
        self
    }

    fn game(&self) -> Option<&Game> {
        None
    }
}

impl Start for Game {
    fn position(&self) -> &Position {
        Game::position(self)
    }

    fn game(&self) -> Option<&Game> {
        Some(self)
    }
}

impl<S: Start> Start for &S {
    fn position(&self) -> &Position {
        S::position(self)
    }

    fn game(&self) -> Option<&Game> {
        S::game(self)
    }
}

/// What to look for, and for how long. Start from [`Options::default`] and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Which moves the winner may use.
    pub mode: Mode,
    /// Go on until no quicker win exists in this mode; for a loss, find the longest defence.
    pub shortest: bool,
    /// Look this many plies ahead and no further. Implies `shortest`.
    pub depth: Option<u32>,
    /// List every first move that wins; with `shortest`, every one that wins that fast.
    pub all: bool,
    /// The time allowed; 10 seconds by default.
    pub time: Option<Duration>,
    /// The number of nodes allowed. On one thread this limit gives the same answer everywhere.
    pub nodes: Option<u64>,
    /// Hand over a proof with each win or loss.
    pub proof: bool,
    /// Hand over a certificate with each [`Outcome::None`](crate::Outcome::None) of [`Mode::Full`] without
    /// a depth. Making it gets the limits once more.
    pub prove_draws: bool,
    /// Estimate what is left unproved, within the same limits. A position or a move gets an estimate
    /// only in [`Mode::Full`] without a depth.
    pub estimate: bool,
    /// Ends the search from another thread.
    pub cancel: Cancel,
    /// Read at any depth of the search, and given what it proves.
    pub book: Option<Book>,
    /// Its moves are tried first, in [`Mode::Full`]. They decide nothing.
    #[cfg(feature = "audit")]
    pub hints: Option<Library>,
    /// Take the moves of the [atlas](crate::Atlas) as such hints, so as to prove its claim again.
    pub follows_atlas: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            shortest: false,
            depth: None,
            all: false,
            time: Some(Duration::from_secs(10)),
            nodes: None,
            proof: false,
            prove_draws: false,
            estimate: false,
            cancel: Cancel::default(),
            book: None,
            #[cfg(feature = "audit")]
            hints: None,
            follows_atlas: false,
        }
    }
}

impl Options {
    /// Whether `none` is a draw.
    pub(crate) fn is_exhaustive(&self) -> bool {
        self.mode == Mode::Full && self.depth.is_none()
    }

    /// The same limits for a plain question.
    pub(crate) fn limits(&self) -> Self {
        Self { time: self.time, nodes: self.nodes, cancel: self.cancel.clone(), ..Self::default() }
    }

    /// One of so many equal parts of the limits, for a plain question.
    pub(crate) fn part(&self, parts: u32) -> Self {
        Self {
            time: self.time.map(|time| time / parts),
            nodes: self.nodes.map(|nodes| nodes / u64::from(parts)),
            ..self.limits()
        }
    }

    /// A plain question that only so many `nodes` can end.
    pub(crate) fn of_nodes(nodes: u64) -> Self {
        Self { time: None, nodes: Some(nodes), ..Self::default() }
    }

    /// Whether strategies must stay whole, whatever the memory.
    pub(crate) fn keeps_proofs(&self) -> bool {
        self.proof || self.book.is_some()
    }
}

/// Which moves a [`MoveTable`](crate::MoveTable) is to hold. The default is every legal point.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MoveFilter {
    /// Only the legal ones among these.
    pub only: Option<Vec<Point>>,
    /// Stop at this many winning moves, of which no two are mirror images.
    pub wins: Option<usize>,
    /// With [`Options::estimate`], weigh these beside the moves that seem best.
    pub weighed: Vec<Point>,
}
