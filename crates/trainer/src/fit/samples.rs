//! What each position of a game is to teach.

use goren_rules::{Color, Point};
use goren_solver::train::sparring::{Input, weights::kind};

use crate::algebra::sigmoid;
use crate::game::{Aside, Game, Turn};

/// The part of a position's target that comes from the next position's, and so from later and
/// better informed searches. The rest is its own search's estimate. This is the λ of TD(λ).
const HINDSIGHT: f32 = 0.75;
/// A search that is this far behind has seen a loss, so its move was only the slowest way to lose.
const LOST: f32 = -20.0;

#[derive(Clone, Copy, Debug)]
pub struct Sample<'a> {
    pub game: &'a Game,
    /// The position comes from so many of the game's moves, and then those of an aside, if any.
    stones: u16,
    aside: &'a [Point],
    /// The mover's expected score.
    pub score: f32,
    pub best: Option<Point>,
}

impl Sample<'_> {
    pub fn kind(&self) -> usize {
        let stones = usize::from(self.stones) + self.aside.len();
        kind(self.game.rule, [Color::Black, Color::White][stones % 2])
    }

    /// Those before the position.
    pub fn moves(&self) -> Vec<Point> {
        [&self.game.moves[..self.stones.into()], self.aside].concat()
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

/// Those of the turns of `game`, and of its asides. A turn is the better informed, and comes twice.
pub fn samples(game: &Game) -> impl Iterator<Item = Sample<'_>> {
    let asides = game.asides.iter().map(move |&Aside(stones, ref aside, turn)| Sample {
        game,
        stones,
        aside,
        score: sigmoid(turn.lead()),
        best: move_to_learn(turn),
    });
    turns(game).chain(turns(game)).chain(asides)
}

fn move_to_learn(turn: Turn) -> Option<Point> {
    (turn.lead() > LOST).then_some(turn.0)
}

/// One for each turn, from the last to the first.
fn turns(game: &Game) -> impl Iterator<Item = Sample<'_>> {
    let is_black_next = game.moves.len().is_multiple_of(2);
    let mut next_score = if is_black_next { game.result } else { 1.0 - game.result };
    game.turns.iter().enumerate().rev().map(move |(number, turn)| {
        let stones = game.start() + number;
        // What followed a stray move says nothing of the position before it.
        let hindsight = if game.moves[stones] == turn.0 { HINDSIGHT } else { 0.0 };
        let score = (1.0 - hindsight) * sigmoid(turn.lead()) + hindsight * (1.0 - next_score);
        next_score = score;
        Sample { game, stones: stones as u16, aside: &[], score, best: move_to_learn(*turn) }
    })
}
