//! What is known of a move, in the three forms that people and clients read.

use std::time::Instant;

use goren_rules::Move;
use goren_solver::{EngineMove, Estimate, Outcome};
use goren_study::percent;

use super::{board::Board, say, settings::Settings};
use crate::terminal::{plies, spaced};

/// Boards take a value of so much to mean odds of e to 1.
const VALUE_STEPS: f64 = 200.0;

/// The expected score that boards mean by `value`.
pub fn score_of_value(value: i64) -> f64 {
    1.0 / (1.0 + (-(value as f64) / VALUE_STEPS).exp())
}

/// A main line, with what is known of its first move.
pub struct Line {
    pub moves: Vec<Move>,
    pub result: Outcome,
    /// Whether a win is the atlas's.
    pub is_from_atlas: bool,
    /// The plies of a win or a loss, or else how far the search has looked.
    pub depth: u32,
    /// The expected score. Only a proof has 0 or 1.
    pub score: f64,
}

impl From<&Estimate> for Line {
    fn from(estimate: &Estimate) -> Self {
        Self {
            moves: estimate.line.clone(),
            result: Outcome::Unknown,
            is_from_atlas: false,
            depth: estimate.depth,
            score: estimate.score().clamp(0.001, 0.999),
        }
    }
}

impl From<&EngineMove> for Line {
    fn from(chosen: &EngineMove) -> Self {
        let score = match (chosen.result, &chosen.estimate) {
            (Outcome::Win, _) => 1.0,
            (Outcome::Loss, _) => 0.0,
            (_, Some(estimate)) => return estimate.into(),
            _ => 0.5,
        };
        let depth = chosen.plies.unwrap_or(1);
        Self {
            moves: chosen.line.clone(),
            result: chosen.result,
            is_from_atlas: chosen.is_from_atlas,
            depth,
            score,
        }
    }
}

impl Line {
    /// This guess as the opponent sees it, whose move `first` comes before it.
    pub fn after(mut self, first: Move) -> Self {
        self.moves.insert(0, first);
        Self { depth: self.depth + 1, score: 1.0 - self.score, ..self }
    }

    pub fn told(&self) -> String {
        let first = self.moves[0];
        let length = plies(self.depth);
        let line = match self.moves.len() {
            1 => ".".to_owned(),
            _ => format!(": {}", spaced(&self.moves)),
        };
        match self.result {
            Outcome::Win if self.is_from_atlas => {
                format!("{first} wins within {length}, by the atlas.")
            }
            Outcome::Win => format!("{first} is proved to win within {length}{line}"),
            Outcome::Loss => format!("{first} is proved to lose within {length}{line}"),
            Outcome::None => format!("{first} is proved to draw."),
            _ => format!("{first} is a guess, estimated to score {}{line}", percent(self.score)),
        }
    }

    fn value(&self) -> String {
        let odds = self.score / (1.0 - self.score);
        match self.result {
            Outcome::Win => format!("+M{}", self.depth),
            Outcome::Loss => format!("-M{}", self.depth),
            _ => ((VALUE_STEPS * odds.ln()).round() as i32).to_string(),
        }
    }
}

/// How a search stands.
pub struct Report<'a> {
    pub settings: &'a Settings,
    pub board: &'a Board,
    pub nodes: u64,
    pub started: Instant,
}

impl Report<'_> {
    /// Prints `lines`, of which the move's is first.
    pub fn show(&self, lines: &[Line]) {
        let Some(best) = lines.first() else { return };
        if self.settings.shows_blocks {
            // Yixin-Board wipes the mark of a line that is less deep than the last, so all show one depth.
            let depth = lines.iter().map(|line| line.depth).min().unwrap_or(1);
            for (number, line) in lines.iter().enumerate() {
                self.block(line, depth, number, lines.len());
            }
        }
        if self.settings.shows_marks {
            say(format!("MESSAGE REALTIME BEST {}", self.board.name(best.moves[0])));
        }
        // pygomo-lib takes the last message for that of the move.
        for (rank, line) in (1..).zip(lines).skip(1) {
            self.summary(line, &format!(" multipv {rank}"));
        }
        self.summary(best, "");
    }

    /// What Gomocalc and Yixin-Board read.
    fn block(&self, line: &Line, depth: u32, number: usize, all: usize) {
        let items = [
            format!("PV {number}"),
            format!("NUMPV {all}"),
            format!("DEPTH {depth}"),
            format!("SELDEPTH {}", line.depth),
            format!("NODES {}", self.nodes),
            format!("TOTALNODES {}", self.nodes),
            format!("TOTALTIME {}", self.started.elapsed().as_millis()),
            format!("SPEED {}", self.nodes_a_second()),
            format!("EVAL {}", line.value()),
            format!("WINRATE {}", (line.score * 1000.0).round() / 1000.0),
            format!("BESTLINE {}", self.places(line)),
            "PV DONE".to_owned(),
        ];
        items.iter().for_each(|item| say(format!("INFO {item}")));
    }

    /// What pygomo-lib reads. It would count the rows of named points from the top, so it gets numbers.
    fn summary(&self, line: &Line, rank: &str) {
        say(format!(
            "MESSAGE depth {depth}-{depth}{rank} ev {} n {} n/ms {} tm {} pv {}",
            line.value(),
            self.nodes,
            self.nodes_a_second() / 1000,
            self.started.elapsed().as_millis(),
            self.places(line),
            depth = line.depth,
        ));
    }

    fn nodes_a_second(&self) -> u128 {
        u128::from(self.nodes) * 1000 / self.started.elapsed().as_millis().max(1)
    }

    fn places(&self, line: &Line) -> String {
        let places: Vec<_> = line.moves.iter().map(|&next| self.board.name(next)).collect();
        places.join(" ")
    }
}
