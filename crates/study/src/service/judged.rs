//! The answer of the route `judge`. A host may give it without the table of routes, which brings every search with it.

use std::collections::BTreeMap;

use goren_records::Record;
use goren_rules::{Game, Opening, Point};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Judgement;

/// The referee's answer, with what the page needs to show it.
#[derive(Serialize, JsonSchema)]
pub struct Judged {
    #[serde(flatten)]
    judgement: Judgement,
    /// For each foul, the two ends of each of its lines.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    foul_lines: BTreeMap<Point, Vec<[Point; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening_in_chinese: Option<&'static str>,
}

impl Judged {
    /// `game` is the main line of `record`.
    pub fn new(game: &Game, record: &Record) -> Self {
        let judgement = Judgement::new(game, record);
        Self {
            foul_lines: foul_lines(game, &judgement),
            opening_in_chinese: judgement.opening.map(Opening::chinese),
            judgement,
        }
    }
}

/// Those of each forbidden point, or of the foul that has ended the game.
fn foul_lines(game: &Game, judgement: &Judgement) -> BTreeMap<Point, Vec<[Point; 2]>> {
    let last = judgement.at.and_then(|at| at.checked_sub(1)).filter(|_| judgement.row.is_empty());
    let before = last.map(|last| game.truncated(last));
    let position = before.as_ref().unwrap_or(game).position();
    let played = last.and_then(|last| game.moves().get(last)?.point());
    let points = judgement.forbidden.iter().flat_map(BTreeMap::keys).copied().chain(played);
    points
        .map(|point| (point, position.foul_lines(point)))
        .filter(|(_, lines)| !lines.is_empty())
        .collect()
}
