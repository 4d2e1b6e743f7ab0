//! What is known of a move, in the three forms that people and clients read.

use std::time::Duration;

use goren_rules::Move;
use goren_solver::{EngineMove, Estimate, Outcome};

use super::{board::Board, say, settings::Settings};
use crate::terminal::{plies, spaced};

/// Boards take a value of so much to mean odds of e to 1.
const VALUE_STEPS: f32 = 200.0;

/// A main line, with what is known of its first move.
#[derive(Clone)]
pub struct Line {
    pub moves: Vec<Move>,
    pub result: Outcome,
    pub plies: Option<u32>,
    pub estimate: Option<Estimate>,
}

impl From<EngineMove> for Line {
    fn from(chosen: EngineMove) -> Self {
        let EngineMove { line, result, plies, estimate, .. } = chosen;
        Self { moves: line, result, plies, estimate }
    }
}

impl Line {
    pub fn told(&self) -> String {
        let first = self.moves[0];
        let length = plies(self.plies.unwrap_or(0));
        let line = match self.moves.len() {
            1 => ".".to_owned(),
            _ => format!(": {}", spaced(&self.moves)),
        };
        match (self.result, &self.estimate) {
            (Outcome::Win, _) => format!("{first} is proved to win within {length}{line}"),
            (Outcome::Loss, _) => format!("{first} is proved to lose within {length}{line}"),
            (Outcome::None, _) => format!("{first} is proved to draw."),
            (_, Some(_)) => {
                let percent = (100.0 * self.score()).clamp(1.0, 99.0);
                format!("{first} is a guess, estimated to score {percent:.0}%{line}")
            }
            _ => format!("{first} is a guess: no win was found for either side."),
        }
    }

    fn depth(&self) -> u32 {
        self.plies.or(self.estimate.as_ref().map(|estimate| estimate.depth)).unwrap_or(1)
    }

    /// The expected score, in thousandths. Only a proof shows 0 or 1.
    fn score(&self) -> f32 {
        match (self.result, &self.estimate) {
            (Outcome::Win, _) => 1.0,
            (Outcome::Loss, _) => 0.0,
            (_, Some(estimate)) => {
                (estimate.score() as f32 * 1000.0).round().clamp(1.0, 999.0) / 1000.0
            }
            _ => 0.5,
        }
    }

    fn value(&self) -> String {
        let odds = self.score() / (1.0 - self.score());
        match self.result {
            Outcome::Win => format!("+M{}", self.depth()),
            Outcome::Loss => format!("-M{}", self.depth()),
            _ => ((VALUE_STEPS * odds.ln()).round() as i32).to_string(),
        }
    }
}

/// How a search stands.
pub struct Report<'a> {
    pub settings: &'a Settings,
    pub board: &'a Board,
    pub nodes: u64,
    pub time: Duration,
}

impl Report<'_> {
    /// Prints `lines`, of which the best is first.
    pub fn show(&self, lines: &[Line]) {
        let Some(best) = lines.first() else { return };
        if self.settings.shows_blocks {
            for (number, line) in lines.iter().enumerate() {
                self.block(line, number, lines.len());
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
    fn block(&self, line: &Line, number: usize, all: usize) {
        let items = [
            format!("PV {number}"),
            format!("NUMPV {all}"),
            format!("DEPTH {}", line.depth()),
            format!("SELDEPTH {}", line.depth()),
            format!("NODES {}", self.nodes),
            format!("TOTALNODES {}", self.nodes),
            format!("TOTALTIME {}", self.time.as_millis()),
            format!("SPEED {}", self.nodes_a_second()),
            format!("EVAL {}", line.value()),
            format!("WINRATE {}", line.score()),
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
            self.time.as_millis(),
            self.places(line),
            depth = line.depth(),
        ));
    }

    fn nodes_a_second(&self) -> u128 {
        u128::from(self.nodes) * 1000 / self.time.as_millis().max(1)
    }

    fn places(&self, line: &Line) -> String {
        let places: Vec<_> = line.moves.iter().map(|&next| self.board.name(next)).collect();
        places.join(" ")
    }
}
