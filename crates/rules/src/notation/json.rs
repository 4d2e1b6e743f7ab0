//! A position, and version 1 of the `goren-game` format.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::record::position_after;
use crate::{
    Color, Game, Move, Point, Position, Rule, SetupError, Size,
    header::{Format, Name, Version, header},
};

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(expecting = "a position")]
pub(crate) struct Setup {
    rule: Rule,
    size: Size,
    black: Vec<Point>,
    white: Vec<Point>,
    // Only what is read may lack it.
    #[cfg_attr(feature = "schema", schemars(with = "Color"))]
    to_move: Option<Color>,
}

impl Setup {
    fn of(position: &Position) -> Self {
        Self {
            rule: position.rule(),
            size: position.size(),
            black: position.stones(Color::Black).collect(),
            white: position.stones(Color::White).collect(),
            to_move: Some(position.to_move()),
        }
    }

    fn position(self) -> Result<Position, SetupError> {
        Position::with_stones(self.rule, self.size, &self.black, &self.white, self.to_move)
    }
}

/// The fields of [`Setup`] are repeated, since `flatten` would cost errors their place in the text.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a position")]
struct SetupAndMoves {
    rule: Rule,
    size: Size,
    black: Vec<Point>,
    white: Vec<Point>,
    #[serde(default)]
    to_move: Option<Color>,
    #[serde(default)]
    moves: Option<Vec<Move>>,
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Setup::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        read_with_moves(input).map(|(position, _)| position)
    }
}

/// A position, and the moves that were given with it and have been played.
pub(crate) fn read_with_moves<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<(Position, Vec<Move>), D::Error> {
    // A binary format may store no keys, and then has just the fields that were written.
    if !input.is_human_readable() {
        let position = Setup::deserialize(input)?.position().map_err(D::Error::custom)?;
        return Ok((position, Vec::new()));
    }
    let SetupAndMoves { rule, size, black, white, to_move, moves } =
        SetupAndMoves::deserialize(input)?;
    let start = Setup { rule, size, black, white, to_move }.position().map_err(D::Error::custom)?;
    let moves = moves.unwrap_or_default();
    let position = position_after(start, &moves).map_err(D::Error::custom)?;
    Ok((position, moves))
}

pub(crate) fn write_with_moves<S: Serializer>(
    start: &Position,
    moves: &[Move],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let Setup { rule, size, black, white, to_move } = Setup::of(start);
    let moves = Some(moves.to_vec());
    SetupAndMoves { rule, size, black, white, to_move, moves }.serialize(serializer)
}

impl Format for Game {
    const NAME: &str = "goren-game";
    const HOLDS: &str = "games";
}

/// The start is not nested, so that whatever reads a position with moves reads a game too.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a goren-game object")]
struct StoredGame {
    format: Name<Game>,
    version: Version<Game>,
    rule: Rule,
    size: Size,
    black: Vec<Point>,
    white: Vec<Point>,
    to_move: Option<Color>,
    moves: Vec<Move>,
    resigned: Option<Resigned>,
}

#[derive(Serialize, Deserialize)]
struct Resigned {
    color: Color,
    after: usize,
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Setup { rule, size, black, white, to_move } = Setup::of(self.start());
        let ((format, version), moves) = (header(), self.moves().to_vec());
        let resigned = self.resignation().map(|(color, after)| Resigned { color, after });
        StoredGame { format, version, rule, size, black, white, to_move, moves, resigned }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let StoredGame { rule, size, black, white, to_move, moves, resigned, .. } =
            StoredGame::deserialize(input)?;
        let start =
            Setup { rule, size, black, white, to_move }.position().map_err(D::Error::custom)?;
        let resignation = resigned.map(|Resigned { color, after }| (color, after));
        Self::replay(start, &moves, resignation).map_err(D::Error::custom)
    }
}
