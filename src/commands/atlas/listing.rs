//! A line for each question of the atlas.

use std::io;

use goren_rules::{Color, Move, Point, Rule, Size};
use goren_solver::{Atlas, AtlasQuestion, OpenLine, Outcome};
use indicatif::DecimalBytes;
use serde::Serialize;

use super::folder::Record;
use crate::{
    progress_log::{holding, refuted},
    terminal::{self, FAINT, count, duration, spaced},
};

#[derive(Serialize)]
pub struct Entry {
    code: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'static str>,
    rule: Rule,
    size: Size,
    moves: Vec<Move>,
    winner: Option<Color>,
    plies: Option<u32>,
    /// If the winner is to move.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    point: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    campaign: Option<Record>,
}

impl Entry {
    pub fn new(question: &AtlasQuestion, atlas: Atlas<'_>, campaign: Option<Record>) -> Self {
        let (position, claim) = (question.game.position(), atlas.claim(&question.game));
        let mover = position.to_move();
        Self {
            code: question.code.clone(),
            name: question.opening.map(|opening| opening.english()),
            rule: position.rule(),
            size: position.size(),
            moves: question.game.moves().to_vec(),
            winner: claim.map(|claim| if claim.result == Outcome::Win { mover } else { !mover }),
            plies: claim.map(|claim| claim.plies),
            point: claim.and_then(|claim| claim.point),
            campaign,
        }
    }

    fn text(&self) -> String {
        let position = match self.name {
            Some(name) => format!("{name}, {}", spaced(&self.moves)),
            None => "the empty board".to_owned(),
        };
        let first = self.point.map(|point| format!(", starting with {point}")).unwrap_or_default();
        let verdict = match self.winner.zip(self.plies) {
            Some((winner, plies)) => format!("{} wins within {plies} plies{first}", winner.title()),
            None if self.campaign.as_ref().is_some_and(|record| record.is_drawn) => "drawn".into(),
            None if self.campaign.is_some() => "open".to_owned(),
            None => "not in the atlas".to_owned(),
        };
        let mut text = format!("{:<15}  {position:<21}  {verdict}\n", self.code);
        let details = self.campaign.iter().flat_map(details);
        text.extend(details.map(|line| format!("{FAINT}  {line}{FAINT:#}\n")));
        text
    }
}

fn details(record: &Record) -> Vec<String> {
    if record.nodes == 0 && record.proof.is_none() {
        return Vec::new();
    }
    let (nodes, time) = (count(record.nodes, "node"), duration(record.search_seconds * 1e3));
    let mut lines = vec![format!("The search has had {nodes} and {time} of core-time.")];
    lines.extend(record.proof.map(|proof| {
        let (bytes, time) = (DecimalBytes(proof.bytes), duration(record.shrink_seconds * 1e3));
        format!("The proof takes {bytes}, after {time} of shrinking.")
    }));
    let not_refuted = |open: &OpenLine| format!("These are not: {}.", holding(open, usize::MAX));
    lines.extend(
        record.open_lines.first().into_iter().flat_map(|open| [refuted(open), not_refuted(open)]),
    );
    lines
}

pub fn print(entries: &[Entry], json: bool) -> io::Result<()> {
    if json {
        return entries.iter().try_for_each(terminal::print_json);
    }
    terminal::print(&entries.iter().map(Entry::text).collect::<String>());
    Ok(())
}
