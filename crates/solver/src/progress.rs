//! How a running search stands.

use goren_rules::{Color, Move, Point};
use serde::{Deserialize, Serialize};

use crate::answer::{AtlasClaim, Outcome};

/// How a running search stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Progress {
    /// Wall time so far, in milliseconds.
    pub ms: f64,
    /// The number of positions searched so far.
    pub nodes: u64,
    /// [`Outcome::Unknown`], or the win or loss that is proved and being shortened.
    pub result: Outcome,
    /// The length of the best win or loss so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plies: Option<u32>,
    /// No win is this short or shorter; 0 if nothing is ruled out yet.
    pub ruled_out: u32,
    /// The line that the search is working on.
    pub line: Vec<Move>,
    /// At the first defence in `line`: how many replies are refuted, and how many need it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replies: Option<(u32, u32)>,
    /// During a round over [`Options::hints`](crate::Options::hints): how many of its positions have
    /// had their turn, and how many there are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hinted: Option<(u32, u32)>,
    /// As the answer will have it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub atlas: Option<AtlasClaim>,
    /// That of the runs whose checkpoint this one goes on from.
    #[serde(skip)]
    pub earlier: Effort,
    /// Those that take most of the work, each before its own branches. There are none in the first second or so.
    #[serde(skip)]
    pub open_lines: Vec<OpenLine>,
    /// For a table of moves, how each stands, mirror images aside.
    #[serde(skip)]
    pub first_moves: Vec<FirstMove>,
}

/// What some runs of one search have spent together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Effort {
    /// How many they are.
    pub runs: u64,
    /// The number of positions searched.
    pub nodes: u64,
    /// Wall time in milliseconds.
    pub ms: f64,
}

impl Effort {
    /// With one more run.
    #[must_use]
    pub fn and_run(self, nodes: u64, ms: f64) -> Self {
        Self {
            runs: self.runs.saturating_add(1),
            nodes: self.nodes.saturating_add(nodes),
            ms: self.ms + ms,
        }
    }
}

/// An attack that is not yet proved to win.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OpenLine {
    /// The side whose win is sought.
    pub attacker: Color,
    /// From the question's position to one in which the other side is to move.
    pub line: Vec<Move>,
    /// Its part of the search's work, from 0 to 1.
    pub share: f32,
    /// The replies that are proved to lose, mirror images aside. A pass stands for all that need no
    /// refutation of their own.
    pub refuted: Vec<Move>,
    /// The replies that have been tried and still hold, those with the most work first.
    pub open: Vec<Move>,
    /// How many have not been tried.
    pub untried: u32,
}

impl OpenLine {
    /// How many replies are refuted, and how many need it.
    pub fn tally(&self) -> (u32, u32) {
        let refuted = self.refuted.len() as u32;
        (refuted, refuted + self.open.len() as u32 + self.untried)
    }
}

/// How one move of a table stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FirstMove {
    /// The move.
    pub point: Point,
    /// What is proved of it so far.
    pub result: Outcome,
    /// The nodes that its own searches have had.
    pub nodes: u64,
}
