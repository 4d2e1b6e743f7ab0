//! A JSON position in its plain form, as goren writes it. The reader of every other form would
//! make this module several times as large.

use goren_records::Record;
use goren_rules::{Color, Game, Move, Point, Position, Rule, Size};
use serde::Deserialize;
use serde_json::Value;

use crate::refusal::Refused;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlainPosition {
    rule: Option<Rule>,
    size: Option<Size>,
    black: Option<Vec<Point>>,
    white: Option<Vec<Point>>,
    to_move: Option<Color>,
    pub moves: Vec<String>,
}

impl PlainPosition {
    pub fn read(text: &str) -> Result<Self, Refused> {
        // By way of a value, so that an error names no column of a text that nobody has seen.
        let value: Value = serde_json::from_str(text).map_err(Refused::invalid)?;
        Self::deserialize(value).map_err(Refused::invalid)
    }

    /// The game before its moves.
    pub fn start(&self) -> Result<Game, Refused> {
        let has_stones = self.black.is_some() || self.white.is_some();
        if self.to_move.is_some() && !has_stones && !self.moves.is_empty() {
            return Err(Refused::invalid(
                "to_move could be meant before the moves or after them; leave it out, or add \
                 \"black\": [] to say who moves first",
            ));
        }
        let start = Position::with_stones(
            self.rule.unwrap_or_default(),
            self.size.unwrap_or_default(),
            self.black.as_deref().unwrap_or_default(),
            self.white.as_deref().unwrap_or_default(),
            self.to_move,
        );
        Ok(Game::new(start.map_err(Refused::invalid)?))
    }

    /// It says whether the rule was named.
    pub fn record(&self, game: &Game) -> Record {
        let mut record = Record::from_position(game.start());
        record.rule = self.rule;
        record
    }
}

pub fn read_move(text: &str) -> Result<Move, Refused> {
    text.parse().map_err(|error| Refused::new("not-a-move", error))
}
