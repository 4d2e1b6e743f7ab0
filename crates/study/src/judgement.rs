//! The referee's answer.

use std::collections::BTreeMap;

use goren_records::{GameResult, Record, Task};
use goren_rules::{
    Checked, Color, Foul, Game, Move, Opening, OpeningFault, Point, Procedure, Reason, Rule, Size,
};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::Reached;

/// Who won, and on which move.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Judgement {
    /// The rule that was applied.
    pub rule: Rule,
    /// Present, and true, if nobody named the rule.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rule_assumed: bool,
    /// The board's size.
    pub size: Size,
    /// Black's set-up stones. This and the next two are absent if Black begins on an empty board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub black: Option<Vec<Point>>,
    /// White's set-up stones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub white: Option<Vec<Point>>,
    /// The side to move before `moves`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_move: Option<Color>,
    /// The whole main line, also what was played after the end.
    pub moves: Vec<Move>,
    /// `black`, `white`, `draw` or `unfinished`, by the board alone.
    #[schemars(extend("enum" = ["black", "white", "draw", "unfinished"]))]
    pub result: &'static str,
    /// What ended the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// The deciding move's number, from 1; 0 if the set-up position was already decided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<usize>,
    /// The stones of the winning row.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub row: Vec<Point>,
    /// The result that the file claims.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recorded: Option<GameResult>,
    /// Present, and true, if the board decides the game otherwise than the file claims.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub contradicted: bool,
    /// In an unfinished game of renju, the points that would be fouls for Black.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forbidden: Option<BTreeMap<Point, Foul>>,
    /// For a puzzle, what its book asks for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub task: Option<Task>,
    /// For a puzzle, its title.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The one of the 26 that a game of renju begins with. As JSON it has a `code` and a `name`.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "code_and_name")]
    #[schemars(with = "Option<NamedOpening>")]
    pub opening: Option<Opening>,
    /// After [`with_procedure`](Self::with_procedure), whether the record showed anything of it.
    /// Set-up stones have no order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening_checked: Option<bool>,
    /// The first breach of that procedure, in words. It does not change the result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening_fault: Option<String>,
    /// The players, event and date, if the file names any of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub info: Option<GameInfo>,
    /// Where the game has a position that was sought in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reached: Option<Reached>,
}

/// Who played a game, where and when, as its file says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GameInfo {
    /// Who had the black stones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub black: Option<String>,
    /// Who had the white stones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub white: Option<String>,
    /// The tournament or league.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<String>,
    /// The date, as written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
}

impl GameInfo {
    fn of(record: &Record) -> Option<Self> {
        let info = Self {
            black: record.info.black.clone(),
            white: record.info.white.clone(),
            event: record.info.event.clone(),
            date: record.info.date.clone(),
        };
        (info != Self::default()).then_some(info)
    }
}

/// One of the 26 openings of renju.
#[derive(Serialize, JsonSchema)]
struct NamedOpening {
    code: String,
    name: &'static str,
}

fn code_and_name<S: Serializer>(opening: &Option<Opening>, to: S) -> Result<S::Ok, S::Error> {
    let named = |opening: Opening| NamedOpening {
        code: opening.code().to_string(),
        name: opening.english(),
    };
    opening.map(named).serialize(to)
}

impl Judgement {
    /// Judges `game`, a line of `record`.
    pub fn new(game: &Game, record: &Record) -> Self {
        let (position, verdict) = (game.position(), game.verdict());
        let has_fouls = position.rule() == Rule::Renju && verdict.is_none();
        let start = game.start();
        let [black, white] =
            [Color::Black, Color::White].map(|color| start.stones(color).collect::<Vec<_>>());
        let is_set_up = black.len() + white.len() > 0 || start.to_move() == Color::White;
        Self {
            rule: position.rule(),
            rule_assumed: record.rule.is_none(),
            size: position.size(),
            black: is_set_up.then_some(black),
            white: is_set_up.then_some(white),
            to_move: is_set_up.then(|| start.to_move()),
            moves: game.moves().to_vec(),
            result: GameResult::of(game).map_or("unfinished", GameResult::name),
            reason: verdict.map(|verdict| verdict.reason),
            at: verdict.map(|verdict| verdict.at),
            row: verdict.map(|verdict| verdict.row.clone()).unwrap_or_default(),
            recorded: record.info.result,
            contradicted: is_contradicted(game, record),
            forbidden: has_fouls.then(|| position.forbidden().into_iter().collect()),
            task: record.info.task,
            title: record.info.task.and_then(|_| record.info.title.clone()),
            opening: game.opening(),
            opening_checked: None,
            opening_fault: None,
            info: GameInfo::of(record),
            reached: None,
        }
    }

    /// Adds what [`check_opening`] has found.
    #[must_use]
    pub fn with_procedure(mut self, checked: &Result<Checked, OpeningFault>) -> Self {
        self.opening_checked = Some(!matches!(checked, Ok(Checked::Nothing)));
        self.opening_fault = checked.as_ref().err().map(OpeningFault::to_string);
        self
    }
}

/// Checks as much of `procedure` as `record` shows. `game` is its main line.
///
/// # Errors
///
/// The first breach.
pub fn check_opening(
    game: &Game,
    record: &Record,
    procedure: Procedure,
) -> Result<Checked, OpeningFault> {
    // A record that lists no other fifth moves may only have left them out.
    let rejected = Some(&record.info.rejected_fifths[..]).filter(|points| !points.is_empty());
    procedure.check(game, rejected)
}

/// Whether the board decides `game` otherwise than `record` claims. A game that the board leaves
/// open contradicts nothing: it may have been resigned, lost on time or agreed drawn.
pub fn is_contradicted(game: &Game, record: &Record) -> bool {
    GameResult::of(game).zip(record.info.result).is_some_and(|(board, claimed)| board != claimed)
}
