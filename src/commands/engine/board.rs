//! The stones as the protocol has them: the engine's own and the opponent's, with no colours.

use goren_rules::{Color, Game, Move, Point, Position, Rule, Size};

use super::request::Place;

const PASS: Place = [-1, -1];

#[derive(Clone)]
pub struct Board {
    pub size: Size,
    /// In order, each with whether it is the engine's.
    moves: Vec<(Move, bool)>,
}

impl Board {
    pub fn new(size: Size) -> Self {
        Self { size, moves: Vec::new() }
    }

    pub fn point(&self, [x, y]: Place) -> Result<Point, String> {
        let side = i64::from(self.size.get());
        let is_on = (0..side).contains(&x) && (0..side).contains(&y);
        let point = is_on.then(|| Point::new(x as u8, (side - 1 - y) as u8)).flatten();
        point.ok_or_else(|| {
            format!("{x},{y} is off the board; both numbers go from 0 to {}", side - 1)
        })
    }

    pub fn place(&self, next: Move) -> Place {
        next.point().map_or(PASS, |point| {
            [point.column().into(), (self.size.get() - 1 - point.row()).into()]
        })
    }

    pub fn name(&self, next: impl Into<Move>) -> String {
        let [x, y] = self.place(next.into());
        format!("{x},{y}")
    }

    pub fn play(&mut self, place: Place, is_own: bool) -> Result<(), String> {
        let next = if place == PASS { Move::Pass } else { self.point(place)?.into() };
        if next != Move::Pass && self.moves.iter().any(|&(played, _)| played == next) {
            return Err(format!(
                "{} is taken; send BOARD to set the position anew",
                self.name(next)
            ));
        }
        self.moves.push((next, is_own));
        Ok(())
    }

    /// Those of the moves, in order.
    pub fn places(&self) -> Vec<Place> {
        self.moves.iter().map(|&(next, _)| self.place(next)).collect()
    }

    pub fn take_back(&mut self, place: Place) -> Result<(), String> {
        let at = self.moves.iter().rposition(|&(played, _)| self.place(played) == place);
        self.moves
            .remove(at.ok_or_else(|| format!("there is no stone on {},{}", place[0], place[1]))?);
        Ok(())
    }

    /// How many more moves the engine has made than the opponent.
    fn lead(&self) -> i32 {
        self.moves.iter().map(|&(_, is_own)| if is_own { 1 } else { -1 }).sum()
    }

    /// Has the engine take the side that is to move, as in analysis.
    pub fn take_turn(&mut self) {
        if self.lead() == 1
            || (self.lead() == 0 && self.moves.last().is_some_and(|&(_, is_own)| is_own))
        {
            self.moves.iter_mut().for_each(|(_, is_own)| *is_own ^= true);
        }
    }

    /// With the engine to move. The counts tell its colour, and where they cannot, the first stone does.
    pub fn game(&self, rule: Rule) -> Result<Game, String> {
        let is_black = match self.lead() {
            0 => true,
            -1 => false,
            _ => self.moves[0].1,
        };
        let stones = |own: bool| -> Vec<Point> {
            self.moves
                .iter()
                .filter(|&&(_, is_own)| is_own == own)
                .filter_map(|(next, _)| next.point())
                .collect()
        };
        let mover = if is_black { Color::Black } else { Color::White };
        let position = Position::with_stones(
            rule,
            self.size,
            &stones(is_black),
            &stones(!is_black),
            Some(mover),
        );
        position.map(Game::new).map_err(|error| error.to_string())
    }
}
