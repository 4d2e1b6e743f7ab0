//! Sorts a book's stored positions by rule and size, and keeps the earliest that are wanted.

use std::collections::BinaryHeap;

use goren_records::leads_to;
use goren_rules::{Color, Game, Point, Position, Rule, Size};
use goren_solver::{Book, BookError, BookStrategy};

use super::BookExport;
use crate::proof::Style;

/// Only so many stored positions of one rule and size are looked at, those with the fewest stones.
const MOST_POSITIONS: usize = 20_000;

/// A stored position, in few bytes. Those with fewer stones are less.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Stored {
    stones: usize,
    points: [Vec<Point>; 2],
    to_move: Color,
    pub is_drawn: bool,
}

/// What the start leads to under one rule and size.
pub struct Part {
    /// There is none if the moves cannot be played here, or end the game.
    pub start: Option<Game>,
    pub game: (Rule, Size),
    /// That of the start, if it is won or lost.
    pub strategy: Option<BookStrategy>,
    pub earliest: BinaryHeap<Stored>,
    pub positions: u64,
    pub after_pass: u64,
}

impl BookExport {
    pub(super) fn parts(&self, book: &Book) -> Result<Vec<Part>, BookError> {
        let may_pass = Style::with_values(self.format).may_pass;
        let mut parts = Vec::<Part>::new();
        book.each_position(|position, is_drawn| {
            let game = (position.rule(), position.size());
            let place = parts.iter().position(|part| part.game == game).unwrap_or_else(|| {
                parts.push(self.part(game));
                parts.len() - 1
            });
            parts[place].offer(position, is_drawn, may_pass);
        })?;
        for part in &mut parts {
            let start = part.start.as_ref().filter(|start| !start.pass_would_draw());
            if let Some(start) = start.filter(|start| may_pass || !follows_a_pass(start.position()))
            {
                part.strategy = book.strategy(start.position())?;
            }
        }
        parts.retain(|part| part.strategy.is_some() || part.positions + part.after_pass > 0);
        Ok(parts)
    }

    fn part(&self, (rule, size): (Rule, Size)) -> Part {
        let mut start = Game::new(Position::new(rule, size));
        let is_legal = self.start.iter().all(|&next| start.try_play(next).is_ok());
        let is_wanted = is_legal && !start.is_over() && self.rule.is_none_or(|it| it == rule);
        Part {
            start: is_wanted.then_some(start),
            game: (rule, size),
            strategy: None,
            earliest: BinaryHeap::new(),
            positions: 0,
            after_pass: 0,
        }
    }
}

impl Part {
    fn offer(&mut self, position: &Position, is_drawn: bool, may_pass: bool) {
        if !self.start.as_ref().is_some_and(|start| leads_to(start.position(), position)) {
            return;
        }
        if !may_pass && follows_a_pass(position) {
            self.after_pass += 1;
            return;
        }
        let points: [Vec<Point>; 2] =
            [Color::Black, Color::White].map(|color| position.stones(color).collect());
        let stones = points.iter().map(Vec::len).sum();
        self.positions += 1;
        self.earliest.push(Stored { stones, points, to_move: position.to_move(), is_drawn });
        if self.earliest.len() > MOST_POSITIONS {
            self.earliest.pop();
        }
    }
}

impl Stored {
    pub fn position(&self, rule: Rule, size: Size) -> Option<Position> {
        let [black, white] = &self.points;
        Position::with_stones(rule, size, black, white, Some(self.to_move)).ok()
    }
}

fn follows_a_pass(position: &Position) -> bool {
    let lead = usize::from(position.to_move() == Color::White);
    position.stones(Color::Black).count() != position.stones(Color::White).count() + lead
}
