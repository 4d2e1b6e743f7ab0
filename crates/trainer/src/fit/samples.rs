//! What each position of a game is to teach.

use goren_rules::{Color, Point};
use goren_solver::train::sparring::{Input, weights::kind};

use crate::algebra::sigmoid;
use crate::game::Game;

/// The part of a position's target that comes from the next position's, and so from later and
/// better informed searches. The rest is its own search's estimate. This is the λ of TD(λ).
const HINDSIGHT: f32 = 0.75;
/// A search that is this far behind has seen a loss, so its move was only the slowest way to lose.
const LOST: f32 = -20.0;

#[derive(Clone, Copy, Debug)]
pub struct Sample<'a> {
    pub game: &'a Game,
    /// The moves before the position.
    pub stones: u16,
    /// The mover's expected score.
    pub score: f32,
    pub best: Option<Point>,
}

impl Sample<'_> {
    pub fn kind(&self) -> usize {
        kind(self.game.rule, [Color::Black, Color::White][usize::from(self.stones % 2)])
    }

    /// Which of the position's `inputs` has the move to learn, if any.
    pub fn best_among(&self, inputs: &[Input]) -> Option<usize> {
        let at = inputs.binary_search_by_key(&self.best?, |input| input.point).ok()?;
        inputs[at].is_candidate.then_some(at)
    }

    pub fn is_drawn(&self) -> bool {
        self.game.result == 0.5
    }
}

/// One for each turn of `game`, from the last to the first.
pub fn samples(game: &Game) -> impl Iterator<Item = Sample<'_>> {
    let is_black_next = game.moves.len().is_multiple_of(2);
    let mut next_score = if is_black_next { game.result } else { 1.0 - game.result };
    game.turns.iter().enumerate().rev().map(move |(number, turn)| {
        let stones = game.start() + number;
        // What followed a stray move says nothing of the position before it.
        let hindsight = if game.moves[stones] == turn.0 { HINDSIGHT } else { 0.0 };
        let score = (1.0 - hindsight) * sigmoid(turn.lead()) + hindsight * (1.0 - next_score);
        next_score = score;
        Sample { game, stones: stones as u16, score, best: (turn.lead() > LOST).then_some(turn.0) }
    })
}
