//! The answer of the route `judge`, whose table would bring every search with it.
//! `web/tests/referee.test.js` holds the two to the same answers.

use std::collections::BTreeMap;

use goren_rules::{Game, Opening, Point};
use goren_study::Judgement;
use serde::Serialize;

use crate::{
    position::{PlainPosition, read_move},
    refusal::Refused,
};

#[derive(Serialize)]
pub struct Judged {
    #[serde(flatten)]
    judgement: Judgement,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    foul_lines: BTreeMap<Point, Vec<[Point; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening_in_chinese: Option<&'static str>,
}

pub fn judge(position: &str) -> Result<Judged, Refused> {
    let plain = PlainPosition::read(position)?;
    let mut game = plain.start()?;
    for played in &plain.moves {
        game.play(read_move(played)?).map_err(Refused::invalid)?;
    }
    let judgement = plain.judgement(&game);
    Ok(Judged {
        foul_lines: foul_lines(&game, &judgement),
        opening_in_chinese: judgement.opening.map(Opening::chinese),
        judgement,
    })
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
