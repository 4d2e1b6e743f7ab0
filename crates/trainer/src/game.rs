//! A game of self-play, as it is stored.

use goren_rules::{Point, Position, Rule, Size};
use goren_solver::train::sparring::Choice;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub rule: Rule,
    pub size: Size,
    /// The start, and then a move for each turn.
    pub moves: Vec<Point>,
    pub turns: Vec<Turn>,
    /// What Black scored: 0, 0.5 or 1.
    pub result: f32,
    #[serde(default)]
    pub asides: Vec<Aside>,
}

/// A position such as a search visits beside the game: so many of the game's stones, then other
/// moves, and what a short search made of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aside(pub u16, pub Box<[Point]>, pub Turn);

/// What the search chose, and the mover's lead in hundredths of log-odds. Another move may have been played.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn(pub Point, pub i16);

impl Turn {
    pub fn of(choice: &Choice) -> Self {
        Self(choice.point, (choice.lead * 100.0) as i16)
    }

    pub fn lead(self) -> f32 {
        f32::from(self.1) / 100.0
    }
}

impl Game {
    /// The number of stones before the first turn.
    pub fn start(&self) -> usize {
        self.moves.len() - self.turns.len()
    }

    /// By the number of stones, from the empty board to the end.
    pub fn positions(&self) -> Vec<Position> {
        let mut position = Position::new(self.rule, self.size);
        let mut positions = vec![position.clone()];
        for &point in &self.moves {
            position.play(point.into()).expect("a game's moves are legal");
            positions.push(position.clone());
        }
        positions
    }
}
