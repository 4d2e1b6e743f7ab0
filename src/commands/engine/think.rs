//! Finds the move, and words what is known of it.

use std::time::Instant;

use goren_rules::{Game, Move, Point};
use goren_solver::{Cancel, Engine, EngineMove, Estimate, Mode, MoveFilter, Options, Outcome};

use super::{board::Board, settings::Settings};
use crate::terminal::{count, plies, spaced};

/// So many more guesses are tried than are asked for, since some will lose.
const SPARE_GUESSES: usize = 10;

/// The search for the move when an analysis is stopped. It takes a few hundredths of a second.
const NODES_AFTER_STOP: u64 = 20_000;

/// Boards take a value of so much to mean odds of e to 1.
const VALUE_STEPS: f32 = 200.0;

#[derive(Clone, Copy)]
pub enum Question {
    Move,
    /// The move, and so many in all with their worth.
    Best(usize),
    /// The move, and which others do not lose to threats.
    Defences,
}

pub struct Thought<'a> {
    pub engine: &'a mut Option<Engine>,
    pub settings: &'a Settings,
    pub board: &'a Board,
    pub game: Game,
    pub options: Options,
    pub barred: Vec<Point>,
    pub started: Instant,
}

/// A main line, with what is proved of its first move.
struct Line {
    moves: Vec<Move>,
    result: Outcome,
    plies: Option<u32>,
    estimate: Option<Estimate>,
}

impl Thought<'_> {
    /// The move, if there is a legal point, and the lines to print before it.
    pub fn answer(mut self, question: Question) -> (Option<Point>, Vec<String>) {
        let (mut remarks, mut lines, mut wanted) = (Vec::new(), Vec::new(), 1);
        match question {
            Question::Move | Question::Best(1) => {}
            Question::Best(count) => (lines, wanted) = (self.best(count), count),
            Question::Defences => (lines, wanted) = (self.defences(&mut remarks), usize::MAX),
        }
        // A stop ends the analysis, and must still leave a move that has been searched.
        if wanted > 1 && self.options.cancel.is_cancelled() {
            self.options.cancel = Cancel::default();
            self.options.nodes = Some(self.options.nodes.unwrap_or(u64::MAX).min(NODES_AFTER_STOP));
        }
        // What has just been proved is not left to a shorter search to find again.
        let top = lines.first().map(|line| line.result);
        let is_worse = |line: &&Line| {
            top == Some(Outcome::Win)
                || (line.result == Outcome::Loss && top != Some(Outcome::Loss))
        };
        let worse = lines.iter().skip(1).filter(is_worse).filter_map(|line| line.moves[0].point());
        self.barred.extend(worse);
        if top == Some(Outcome::Win) {
            self.barred = self
                .game
                .position()
                .legal_points()
                .filter(|&point| lines[0].moves[0] != point.into())
                .collect();
        }

        let (options, settings) = (self.options(1), self.settings);
        let engine = self.engine.get_or_insert_with(|| Engine::new(settings.solver()));
        let Some(EngineMove { point, result, plies, estimate, line, nodes, .. }) =
            engine.choose(self.game.position(), &self.barred, &options)
        else {
            return (None, remarks);
        };
        let known =
            lines.iter().position(|line| line.moves[0] == point.into()).map(|at| lines.remove(at));
        let proved_before =
            known.filter(|known| result == Outcome::Unknown && known.result != Outcome::Unknown);
        lines.insert(0, proved_before.unwrap_or(Line { moves: line, result, plies, estimate }));
        lines.truncate(wanted);
        for (number, line) in lines.iter().enumerate() {
            if number == 0 || matches!(question, Question::Best(_)) {
                remarks.push(format!("MESSAGE {}", line.told()));
            }
            remarks.extend(
                self.block(number, lines.len(), line, nodes).filter(|_| settings.shows_blocks),
            );
        }
        remarks.extend(
            settings
                .shows_marks
                .then(|| format!("MESSAGE REALTIME BEST {}", self.board.name(point))),
        );
        (Some(point), remarks)
    }

    /// With one `part` of the time that is left.
    fn options(&self, part: u32) -> Options {
        let mut options = self.options.clone();
        options.time =
            Some(self.settings.time_for_move().saturating_sub(self.started.elapsed()) / part);
        options
    }

    /// The wins first, and the losses last.
    fn best(&mut self, count: usize) -> Vec<Line> {
        let (mut filter, options) = (MoveFilter::default(), self.options(2));
        // Its tables go before others are made, to keep within the memory.
        let mut engine = self.engine.take().unwrap_or_else(|| Engine::new(self.settings.solver()));
        let mut guesses = engine.guesses(self.game.position());
        drop(engine);
        guesses.retain(|point| !self.barred.contains(point));
        guesses.truncate(count + SPARE_GUESSES);
        filter.only = Some(guesses.clone());
        let mut table = self.settings.solver().moves(&self.game, &filter, &options).moves;
        table.sort_by_key(|worth| {
            let plies = i64::from(worth.plies.unwrap_or(0));
            let rank = match worth.result {
                Outcome::Win => (0, plies),
                Outcome::Loss => (2, -plies),
                _ => (1, 0),
            };
            (rank, guesses.iter().position(|&guess| guess == worth.point))
        });
        table
            .iter()
            .map(|worth| Line {
                moves: vec![worth.point.into()],
                result: worth.result,
                plies: worth.plies,
                estimate: None,
            })
            .collect()
    }

    /// The moves that are proved to hold against threats. The losing ones are barred, unless all lose.
    fn defences(&mut self, remarks: &mut Vec<String>) -> Vec<Line> {
        let mut options = self.options(2);
        (options.mode, *self.engine) = (Mode::Vct, None);
        let found = self.settings.analyst().defend(&self.game, &options);
        remarks.extend(
            found
                .losing
                .iter()
                .map(|&point| format!("MESSAGE REALTIME LOST {}", self.board.name(point))),
        );
        let listed =
            |points: &[Point]| if points.is_empty() { "none".to_owned() } else { spaced(points) };
        remarks.push(format!(
            "MESSAGE Proved to leave no win by threats: {}.",
            listed(&found.defences)
        ));
        remarks.push(format!(
            "MESSAGE {} losing, {} undecided.",
            count(found.losing.len() as u64, "move"),
            found.unknown.len()
        ));
        self.barred.extend(found.losing);
        found
            .defences
            .iter()
            .map(|&point| Line {
                moves: vec![point.into()],
                result: Outcome::Unknown,
                plies: None,
                estimate: None,
            })
            .collect()
    }

    /// What Gomocalc and Yixin-Board read. A move that is neither proved nor weighed has the value 0.
    fn block(
        &self,
        number: usize,
        all: usize,
        line: &Line,
        nodes: u64,
    ) -> impl Iterator<Item = String> {
        let depth = line.plies.or(line.estimate.map(|estimate| estimate.depth)).unwrap_or(1);
        let ms = self.started.elapsed().as_millis();
        let (value, rate) = match (line.result, line.estimate) {
            (Outcome::Win, _) => (format!("+M{depth}"), 1.0),
            (Outcome::Loss, _) => (format!("-M{depth}"), 0.0),
            (_, Some(estimate)) => {
                let score = shown_score(&estimate);
                (((VALUE_STEPS * (score / (1.0 - score)).ln()).round() as i32).to_string(), score)
            }
            _ => ("0".to_owned(), 0.5),
        };
        let moves: Vec<_> = line.moves.iter().map(|&next| self.board.name(next)).collect();
        let items = [
            format!("PV {number}"),
            format!("NUMPV {all}"),
            format!("DEPTH {depth}"),
            format!("SELDEPTH {depth}"),
            format!("NODES {nodes}"),
            format!("TOTALNODES {nodes}"),
            format!("TOTALTIME {ms}"),
            format!("SPEED {}", u128::from(nodes) * 1000 / ms.max(1)),
            format!("EVAL {value}"),
            format!("WINRATE {rate}"),
            format!("BESTLINE {}", moves.join(" ")),
            "PV DONE".to_owned(),
        ];
        items.into_iter().map(|item| format!("INFO {item}"))
    }
}

impl Line {
    fn told(&self) -> String {
        let (first, length) = (self.moves[0], plies(self.plies.unwrap_or(0)));
        let line = if self.moves.len() > 1 {
            format!(": {}", spaced(&self.moves))
        } else {
            ".".to_owned()
        };
        match (self.result, self.estimate) {
            (Outcome::Win, _) => format!("{first} is proved to win within {length}{line}"),
            (Outcome::Loss, _) => format!("{first} is proved to lose within {length}{line}"),
            (Outcome::None, _) => format!("{first} is proved to draw."),
            (_, Some(estimate)) => {
                let percent = (100.0 * shown_score(&estimate)).clamp(1.0, 99.0);
                format!("{first} is a guess, estimated to score {percent:.0}%{line}")
            }
            _ => format!("{first} is a guess: no win was found for either side."),
        }
    }
}

/// The expected score, in thousandths. Only a proof shows 0 or 1.
fn shown_score(estimate: &Estimate) -> f32 {
    (estimate.score() * 1000.0).round().clamp(1.0, 999.0) / 1000.0
}
