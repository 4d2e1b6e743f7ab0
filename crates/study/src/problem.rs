//! What a search is asked.

use goren_records::Record;
use goren_rules::{Color, Game, Rule, Size};
use goren_solver::{Mode, Options};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

/// A game, and what to look for in it. As JSON it is `rule`, `rule_assumed`, `size`, `to_move`,
/// `mode` and `depth`.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(with = "Keys")]
#[non_exhaustive]
pub struct Problem {
    /// The game up to the position in question.
    pub game: Game,
    /// Whether nobody named the rule.
    pub rule_assumed: bool,
    /// What to look for, and for how long.
    pub options: Options,
}

impl Problem {
    /// `game` is a line of `record`.
    pub fn new(game: Game, record: &Record, options: Options) -> Self {
        Self { rule_assumed: record.rule.is_none(), ..Self::of_game(game, options) }
    }

    /// For a game that comes from no record.
    pub fn of_game(game: Game, mut options: Options) -> Self {
        options.shortest |= options.depth.is_some();
        Self { game, rule_assumed: false, options }
    }

    /// Whether a result of `none` is a draw.
    pub fn is_exhaustive(&self) -> bool {
        self.options.mode == Mode::Full && self.options.depth.is_none()
    }

    pub(crate) fn mover(&self) -> Color {
        self.game.position().to_move()
    }

    pub(crate) fn serialize_without_mode<S: Serializer>(
        &self,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        self.position_keys().serialize(serializer)
    }

    fn position_keys(&self) -> PositionKeys {
        let position = self.game.position();
        PositionKeys {
            rule: position.rule(),
            rule_assumed: self.rule_assumed,
            size: position.size(),
            to_move: position.to_move(),
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct PositionKeys {
    rule: Rule,
    /// Whether nobody named the rule.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    rule_assumed: bool,
    size: Size,
    to_move: Color,
}

#[derive(Serialize, JsonSchema)]
struct Keys {
    #[serde(flatten)]
    position: PositionKeys,
    mode: Mode,
    /// How many plies ahead the search has looked, if that was limited.
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u32>,
}

impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Options { mode, depth, .. } = self.options;
        Keys { position: self.position_keys(), mode, depth }.serialize(serializer)
    }
}
