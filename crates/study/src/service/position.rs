//! A request's position, and the keys that lead its answer.

use goren_records::{Format, ReadOptions, Reader, Record};
use goren_rules::{Game, Move};
use goren_solver::{Solver, Step};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::Value;

use super::{error::Error, json, judged::Judged, unknown};

/// What [`Judged`] adds to a judgement, which is a position too.
const JUDGED_KEYS: [&str; 2] = ["foul_lines", "opening_in_chinese"];

/// `own` are the keys that the route reads itself.
pub fn read(body: &[u8], own: &[&str]) -> Result<(Game, Record), Error> {
    json::parse::<IgnoredAny>(body)?;
    let mut options = ReadOptions::default();
    options.from = Some(Format::Jsonl);
    let record = Reader::new(body, &options)?.next();
    let record = record.ok_or_else(|| Error::invalid("the body holds no position"))??;
    unknown::refuse_in_position(body, &[own, &JUDGED_KEYS].concat())?;
    Ok((record.game()?, record))
}

/// `report` after the keys that say whose answer it is.
pub fn answer(id: Option<Value>, report: impl Serialize) -> Result<String, Error> {
    #[derive(Serialize)]
    struct Line<R> {
        source: &'static str,
        index: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<Value>,
        #[serde(flatten)]
        report: R,
    }
    json::text(&Line { source: "request", index: 0, id, report })
}

pub fn judge(body: &[u8]) -> Result<String, Error> {
    let (game, record) = read(body, &[])?;
    answer(record.id.clone(), Judged::new(&game, &record))
}

/// What each move of a line makes.
#[derive(Serialize, JsonSchema)]
pub struct Steps {
    steps: Vec<Step>,
}

/// What each move makes of the `line` that a JSON position has as a further key.
pub fn steps(body: &[u8]) -> Result<String, Error> {
    #[derive(Deserialize)]
    struct Keys {
        line: Vec<Move>,
    }
    let Keys { line } = json::parse(body)?;
    let (game, _) = read(body, &["line"])?;
    let mut end = game.position().clone();
    line.iter().try_for_each(|&next| end.play(next)).map_err(Error::invalid)?;
    json::text(&Steps { steps: Solver::new().with_memory(16).steps(game.position(), &line) })
}
