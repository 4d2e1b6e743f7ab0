//! One request for a move, within its time. What is found is shown as it comes.

use std::time::Instant;

use goren_rules::{Game, Point};
use goren_solver::{Mode, Options};

use super::{
    board::Board,
    brain::Brain,
    report::{Line, Report, score_of_value},
    say,
    settings::Settings,
};
use crate::terminal::{count, spaced};

#[derive(Clone, Copy)]
pub enum Question {
    Move,
    /// The move, and so many in all with their worth.
    Best(usize),
    /// The move, and which others do not lose to threats.
    Defences,
    /// The move, or if `is_pair` one for each side, after which the mover's value is nearest to this.
    Balance {
        value: i64,
        is_pair: bool,
    },
}

pub struct Thought<'a> {
    pub brain: &'a mut Brain,
    pub settings: &'a Settings,
    pub board: &'a Board,
    pub options: Options,
    pub barred: Vec<Point>,
    pub started: Instant,
    /// Those of the searches that have ended.
    pub nodes: u64,
}

impl Thought<'_> {
    /// The move is the first of the first line. There is none if no point is legal.
    pub fn answer(&mut self, game: &Game, question: Question) -> Vec<Line> {
        match question {
            Question::Move | Question::Best(1) => Vec::from_iter(self.choose(game)),
            Question::Best(count) => self.best_lines(game, count),
            Question::Defences => {
                let count = self.bar_losing_moves(game);
                self.best_lines(game, count.max(1))
            }
            Question::Balance { value, is_pair } => {
                let aim = score_of_value(value);
                let line =
                    if is_pair { self.balance_two(game, aim) } else { self.balance(game, aim, 1) };
                Vec::from_iter(line)
            }
        }
    }

    /// With one of so many `parts` of the time that is left.
    pub fn options(&self, parts: u32) -> Options {
        let left = self.settings.clock.time_for_move().saturating_sub(self.started.elapsed());
        let mut options = self.options.clone();
        options.time = Some(left / parts);
        options
    }

    pub fn report(&self) -> Report<'_> {
        Report {
            settings: self.settings,
            board: self.board,
            nodes: self.nodes,
            started: self.started,
        }
    }

    /// The move of the level that is set.
    pub fn choose(&mut self, game: &Game) -> Option<Line> {
        let options = self.options(1);
        let Self { settings, board, started, nodes, .. } = *self;
        let engine = self.brain.at_level(settings.level(), settings);
        let chosen =
            engine.choose_watched(game.position(), &self.barred, &options, &mut |so_far| {
                let report = Report { settings, board, nodes: nodes + so_far.nodes, started };
                report.show(&[so_far.into()]);
            })?;
        self.nodes += chosen.nodes;
        Some(Line::from(&chosen))
    }

    /// Marks and bars the moves that lose to threats, and returns the number of the others.
    fn bar_losing_moves(&mut self, game: &Game) -> usize {
        let mut options = self.options(2);
        options.mode = Mode::Vct;
        // Its tables go before others are made, to keep within the memory.
        self.brain.clear();
        let found = self.settings.resources().analyst().defend(game, &options);
        for &point in &found.losing {
            say(format!("MESSAGE REALTIME LOST {}", self.board.name(point)));
        }
        let holding =
            if found.defences.is_empty() { "none".into() } else { spaced(&found.defences) };
        say(format!("MESSAGE Proved to leave no win by threats: {holding}."));
        let losing = count(found.losing.len() as u64, "move");
        say(format!("MESSAGE {losing} losing, {} undecided.", found.unknown.len()));
        self.nodes += found.nodes;
        self.barred.extend(found.losing);
        found.defences.len() + found.unknown.len()
    }

    /// The move after which its player's score seems nearest to `aim`.
    fn balance(&mut self, game: &Game, aim: f64, parts: u32) -> Option<Line> {
        let legal: Vec<Point> = game.position().legal_points().collect();
        let mut points = legal.clone();
        points.retain(|point| !self.barred.contains(point));
        let points = if points.is_empty() { legal } else { points };
        let options = self.options(parts);
        let engine = self.brain.at_level(self.settings.level(), self.settings);
        engine
            .balance(game.position(), &points, aim, &options)
            .map(|estimate| Line::from(&estimate))
    }

    /// The reply corrects what the first move has left uneven, so it gets the more time.
    fn balance_two(&mut self, game: &Game, aim: f64) -> Option<Line> {
        let mut first = self.balance(game, aim, 3)?;
        first.moves.truncate(1);
        let mut game = game.clone();
        game.try_play(first.moves[0]).ok()?;
        if game.is_over() {
            return Some(first);
        }
        Some(match self.balance(&game, 1.0 - aim, 1) {
            Some(reply) => reply.after(first.moves[0]),
            None => first,
        })
    }
}
