//! Finds the move, and what is known of others.

use std::time::Instant;

use goren_rules::{Game, Point};
use goren_solver::{Cancel, Engine, Mode, MoveFilter, Options, Outcome};

use super::{board::Board, report::Line, settings::Settings};
use crate::terminal::{count, spaced};

/// So many more guesses are tried than are asked for, since some will lose.
const SPARE_GUESSES: usize = 10;

/// The search for the move when an analysis is stopped. It takes a few hundredths of a second.
const NODES_AFTER_STOP: u64 = 20_000;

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

/// What a search has found.
#[derive(Default)]
pub struct Found {
    /// The move is the first of the first. There is none if no point is legal.
    pub lines: Vec<Line>,
    pub nodes: u64,
    pub remarks: Vec<String>,
}

impl Thought<'_> {
    pub fn answer(mut self, question: Question) -> Found {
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
        let Some(chosen) = engine.choose(self.game.position(), &self.barred, &options) else {
            return Found { remarks, ..Found::default() };
        };
        let nodes = chosen.nodes;
        let known = lines.iter().position(|line| line.moves[0] == chosen.point.into());
        let proved_before = known
            .map(|at| lines.remove(at))
            .filter(|known| chosen.result == Outcome::Unknown && known.result != Outcome::Unknown);
        lines.insert(0, proved_before.unwrap_or(chosen.into()));
        lines.truncate(wanted);
        let told = if matches!(question, Question::Best(_)) { wanted } else { 1 };
        remarks.extend(lines.iter().take(told).map(|line| format!("MESSAGE {}", line.told())));
        Found { lines, nodes, remarks }
    }

    /// With one `part` of the time that is left.
    fn options(&self, part: u32) -> Options {
        let mut options = self.options.clone();
        options.time =
            Some(self.settings.clock.time_for_move().saturating_sub(self.started.elapsed()) / part);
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
}
