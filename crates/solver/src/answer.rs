//! What a search answers.

use std::collections::BTreeMap;

use goren_rules::{Color, CompactProof, DrawProof, Foul, Move, Point};
use serde::{Deserialize, Serialize};

use crate::support::names::named;

/// What is known for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// Proved: the side to move wins by force.
    Win,
    /// Proved: the side to move loses whatever it plays.
    Loss,
    /// Proved: neither, within the mode and depth.
    None,
    /// A limit ended the search.
    Unknown,
    /// The game is already decided.
    Over,
}

named!(
    Outcome,
    "a result",
    Win = "win",
    Loss = "loss",
    None = "none",
    Unknown = "unknown",
    Over = "over"
);

/// How a result comes to be in a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum InBook {
    /// It was there already.
    Found,
    /// It has just been written, and no kill can take it back.
    Stored,
}

/// An opinion of a position that is not proved. The three chances are in thousandths, and add up
/// to 1. None of them is 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Estimate {
    /// The chance of a win.
    pub win: f64,
    /// The chance of a draw.
    pub draw: f64,
    /// The chance of a loss.
    pub loss: f64,
    /// The moves that seem best for both sides.
    pub line: Vec<Move>,
    /// How many plies the search has looked ahead along its likely lines.
    #[serde(skip)]
    pub depth: u32,
}

impl Estimate {
    /// The expected score, in which a draw is half a point.
    pub fn score(&self) -> f64 {
        self.win + self.draw / 2.0
    }

    /// The first move of the line, unless that is a pass.
    pub fn point(&self) -> Option<Point> {
        self.line.first()?.point()
    }
}

/// What the [atlas](crate::Atlas) says of a position. goren has proved and verified that, but not in this run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct AtlasClaim {
    /// A win or a loss.
    pub result: Outcome,
    /// The length of the longest line of that proof.
    pub plies: u32,
    /// For a win, its first move.
    #[serde(rename = "move", default, skip_serializing_if = "Option::is_none")]
    pub point: Option<Point>,
}

/// The solver's answer for one position. As JSON it has the keys that the program's `solve`
/// prints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "BareAnswer"))]
#[non_exhaustive]
pub struct Answer {
    /// What is known for the side to move.
    pub result: Outcome,
    /// For a win or loss, the length of the longest line of the proof found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plies: Option<u32>,
    /// Whether `plies` is proved the least.
    pub shortest: bool,
    /// Within the mode, nobody wins in this many plies or fewer.
    #[serde(default)]
    pub ruled_out: u32,
    /// The winning first move, or with [`Options::all`](crate::Options::all) all of them, by
    /// column and then row.
    pub moves: Vec<Point>,
    /// With [`Options::all`](crate::Options::all), the first moves that a limit left undecided.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub undecided: Vec<Point>,
    /// A main line with stubborn defence, ending in the winning row. Unless the shortest is sought,
    /// it lacks the fours by which the defender only delays, and may be shorter than `plies`.
    pub line: Vec<Move>,
    /// With [`Options::estimate`](crate::Options::estimate), the chances of the side to move if the result is unknown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub estimate: Option<Estimate>,
    /// In [`Mode::Full`](crate::Mode::Full), what the atlas says for the side to move, if it holds the position
    /// and the search has not proved it in a moment.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub atlas: Option<AtlasClaim>,
    /// Whether the last move was a pass, so that the side to move can draw by passing too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pass_draws: bool,
    /// What [`Options::book`](crate::Options::book) has to do with this win, loss or draw.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub book: Option<InBook>,
    /// The number of positions searched.
    pub nodes: u64,
    /// Wall time in milliseconds.
    pub ms: f64,
    /// The proof of a win or loss, if [`Options::proof`](crate::Options::proof) asked for it.
    #[serde(skip)]
    pub proof: Option<CompactProof>,
    /// The certificate of a draw, if [`Options::prove_draws`](crate::Options::prove_draws) asked for it
    /// and the limits were enough to make it.
    #[serde(skip)]
    pub certificate: Option<Box<DrawProof>>,
    /// If a limit ended the proof search, the cost that it still expected for the cheaper side's win.
    #[serde(skip)]
    pub(crate) outlook: Option<f32>,
}

impl Answer {
    /// An answer with no line and no work done.
    pub fn bare(result: Outcome) -> Self {
        Self {
            result,
            plies: None,
            shortest: false,
            ruled_out: 0,
            moves: Vec::new(),
            undecided: Vec::new(),
            line: Vec::new(),
            estimate: None,
            atlas: None,
            pass_draws: false,
            book: None,
            nodes: 0,
            ms: 0.0,
            proof: None,
            certificate: None,
            outlook: None,
        }
    }
}

/// What a move threatens: the first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Makes {
    /// The winning row.
    Five,
    /// A threat of one.
    Four,
    /// A threat to win in three plies.
    Three,
    /// A threat of a longer win by fours.
    Vcf,
    /// None of those.
    Quiet,
}

named!(
    Makes,
    "a kind of move",
    Five = "five",
    Four = "four",
    Three = "three",
    Vcf = "vcf",
    Quiet = "quiet"
);

/// One move of a line, with what it does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Step {
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
    /// Who plays it.
    pub color: Color,
    /// What it threatens, unless the search for a win by fours was too long to finish.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub makes: Option<Makes>,
    /// Whether it is the only move that does not lose at once.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub forced: bool,
    /// The blocks that Black would need, if each is a foul.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub forbidden: BTreeMap<Point, Foul>,
}

/// What one move is worth to the player who makes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Worth {
    /// The move.
    #[serde(rename = "move")]
    pub point: Point,
    /// What it threatens, unless the search for a win by fours was too long to finish.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub makes: Option<Makes>,
    /// What is proved of it.
    pub result: Outcome,
    /// For a win or loss, the length of the proof found, counted from before the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plies: Option<u32>,
    /// Whether `plies` is proved the least.
    pub shortest: bool,
    /// Its player's chances, if the result is unknown and the move was weighed. The line begins with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub estimate: Option<Estimate>,
    /// What the atlas says for its player, counted from before the move, if it holds the position after it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub atlas: Option<AtlasClaim>,
    /// Where games were counted, in how many the move followed the position. The solver counts none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub played: Option<u64>,
    /// Its player's points in those games: 1 for a win, and a half for a draw.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scored: Option<f64>,
    /// How many of those games have no result, on the board or in the file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unfinished: Option<u64>,
}

/// What each move is worth. As JSON it has the keys that the program's `moves` prints.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MoveTable {
    /// By column and then row. A game that is over has none.
    pub moves: Vec<Worth>,
    /// The moves worth playing, best first: proved wins, and then by estimate. No two are mirror images.
    #[serde(default)]
    pub best: Vec<Point>,
    /// With [`MoveFilter::wins`](crate::MoveFilter::wins), those found, by column and then row.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wins: Option<Vec<Point>>,
    /// As in an [`Answer`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub atlas: Option<AtlasClaim>,
    /// The number of positions searched.
    pub nodes: u64,
    /// Wall time in milliseconds.
    pub ms: f64,
}
