//! The referee's answer, as JSON and in words.

use std::collections::BTreeMap;

use goren_records::{Outcome, Record};
use goren_rules::{Color, Foul, Game, Move, Point, Reason, Rule, Size};
use serde::Serialize;

/// Who won, and on which move.
#[derive(Clone, Debug, Serialize)]
pub struct Judgement {
    pub rule: Rule,
    /// Present, and true, if neither the file nor a flag named the rule.
    #[serde(skip_serializing_if = "is_false")]
    pub rule_assumed: bool,
    pub size: Size,
    /// The whole main line, also what was played after the end.
    pub moves: Vec<Move>,
    /// `black`, `white`, `draw` or `unfinished`, by the board alone.
    pub result: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub row: Vec<Point>,
    /// The result that the file claims.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recorded: Option<Outcome>,
    /// Present, and true, if the board decides the game otherwise than the file claims.
    #[serde(skip_serializing_if = "is_false")]
    pub contradicted: bool,
    /// Only for an unfinished game of renju.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forbidden: Option<BTreeMap<Point, Foul>>,
}

const fn is_false(flag: &bool) -> bool {
    !*flag
}

impl Judgement {
    /// Judges `game`, a line of `record`.
    pub fn new(game: &Game, record: &Record) -> Self {
        let (position, verdict) = (game.position(), game.verdict());
        let has_fouls = position.rule() == Rule::Renju && verdict.is_none();
        Self {
            rule: position.rule(),
            rule_assumed: record.rule.is_none(),
            size: position.size(),
            moves: game.moves().to_vec(),
            result: Outcome::of(game).map_or("unfinished", Outcome::name),
            reason: verdict.map(|verdict| verdict.reason),
            at: verdict.map(|verdict| verdict.at),
            row: verdict.map(|verdict| verdict.row.clone()).unwrap_or_default(),
            recorded: record.info.result,
            contradicted: is_contradicted(game, record),
            forbidden: has_fouls.then(|| position.forbidden().into_iter().collect()),
        }
    }
}

/// A game that the board leaves open may have been resigned, lost on time or agreed drawn.
pub fn is_contradicted(game: &Game, record: &Record) -> bool {
    Outcome::of(game).zip(record.info.result).is_some_and(|(board, claimed)| board != claimed)
}

/// The verdict as one sentence: `Black wins on move 9 (l8) with five in a row, h8 to l8.`
pub fn sentence(game: &Game) -> String {
    let mut text = String::new();
    write_sentence(&mut text, game).expect("a String takes any text");
    text
}

pub fn write_sentence(out: &mut String, game: &Game) -> std::fmt::Result {
    use std::fmt::Write;

    let Some(verdict) = game.verdict() else {
        let next = game.position().to_move().title();
        return match game.moves().len() {
            0 => write!(out, "Unfinished: {next} is to move."),
            1 => write!(out, "Unfinished after 1 move: {next} is to move."),
            count => write!(out, "Unfinished after {count} moves: {next} is to move."),
        };
    };
    match verdict.winner {
        Some(winner) => write!(out, "{} wins", winner.title())?,
        None => out.push_str("A draw"),
    }
    match verdict.at.checked_sub(1).map(|index| game.moves()[index]) {
        Some(Move::Place(point)) => write!(out, " on move {} ({point})", verdict.at)?,
        Some(Move::Pass) => write!(out, " on move {}", verdict.at)?,
        None => out.push_str(" in the set-up position"),
    }
    let loser = verdict.winner.map_or(Color::Black, |winner| !winner).title();
    match (verdict.reason, verdict.row.as_slice()) {
        (Reason::Row, [first, _, _, _, last]) => {
            write!(out, " with five in a row, {first} to {last}.")
        }
        (Reason::Row, row @ [first, .., last]) => {
            write!(out, " with {} in a row, {first} to {last}.", row.len())
        }
        (Reason::Foul(Foul::Overline), _) => write!(out, ": Black made an overline, a foul."),
        (Reason::Foul(foul), _) => write!(out, ": Black made a {foul}, a foul."),
        (Reason::Occupied, _) => write!(out, ": {loser} played on a taken point."),
        (Reason::FullBoard, _) => write!(out, ": the board is full."),
        (Reason::Passes, _) => write!(out, ": both sides passed."),
        (reason, _) => write!(out, ": {reason}."),
    }
}
