//! A game in words: in full with its board, or on one line.

use std::fmt::{self, Write};

use goren_records::{Diagram, GameResult};
use goren_rules::{Checked, OpeningFault, Procedure, Reason};
use goren_study::{is_contradicted, verdict};

use crate::{
    input::Entry,
    terminal::{BAD, FAINT, STRONG, board, clean, count},
};

/// What `--opening` has found.
type OpeningCheck = (Procedure, Result<Checked, OpeningFault>);

pub fn full(
    out: &mut String,
    entry: &Entry,
    check: Option<&OpeningCheck>,
    is_alone: bool,
) -> fmt::Result {
    let (game, info) = (&entry.game, &entry.record.info);
    if !is_alone {
        writeln!(out, "{FAINT}{}{FAINT:#}", entry.origin)?;
    }
    writeln!(out, "{STRONG}{}{STRONG:#}", verdict(game))?;
    if let Some(claim) = info.result {
        let remark = match (is_contradicted(game, &entry.record), game.verdict(), claim) {
            (true, ..) => format!("; {BAD}the board contradicts it{BAD:#}"),
            (_, None, GameResult::Win(_)) => ", perhaps by resignation or on time".into(),
            (_, None, GameResult::Draw) => ", perhaps by agreement".into(),
            _ => ", and the board agrees".into(),
        };
        writeln!(out, "The file records {}{remark}.", claimed(claim))?;
    }
    if let Some(opening) = game.opening() {
        writeln!(out, "The opening is {}, {}.", opening.code(), opening.english())?;
    }
    if let Some(check) = check {
        writeln!(out, "{}", procedure(check))?;
    }
    let later = game.verdict().map_or(0, |verdict| game.moves().len() - verdict.at);
    if later > 0 {
        writeln!(out, "The record goes on for {} after that.", count(later as u64, "move"))?;
    }
    let forbidden = game.position().forbidden();
    if game.verdict().is_none() && !forbidden.is_empty() {
        let points: Vec<_> =
            forbidden.iter().map(|(point, foul)| format!("{point} ({foul})")).collect();
        writeln!(out, "Forbidden to Black: {}.", points.join(", "))?;
    }
    let tree = &entry.record.tree;
    let side_lines = tree.nodes().filter(|&node| tree.children(node).next().is_none()).count() - 1;
    if side_lines > 0 {
        writeln!(
            out,
            "This is the main line; the record has {} beside it.",
            count(side_lines as u64, "variation")
        )?;
    }
    let details: Vec<_> = [&info.title, &info.event, &info.date]
        .into_iter()
        .flatten()
        .map(|text| clean(text))
        .collect();
    for (label, text) in [
        ("Black", info.black.clone()),
        ("White", info.white.clone()),
        ("Game", Some(details.join(", "))),
        ("Task", info.task.map(|task| task.to_string())),
    ] {
        if let Some(text) = text.filter(|text| !text.is_empty()) {
            writeln!(out, "{FAINT}{label}:{FAINT:#} {}", clean(&text))?;
        }
    }
    write!(out, "\n{}", board(&Diagram::of_game(game).rule_assumed(entry.rule_assumed())))?;
    if game.verdict().is_some_and(|verdict| verdict.reason == Reason::Occupied) {
        writeln!(out, "{FAINT}The losing move is not drawn.{FAINT:#}")?;
    }
    if is_alone { Ok(()) } else { writeln!(out) }
}

/// An archive has hundreds of thousands of these, so the text is put together by hand.
pub fn line(out: &mut String, entry: &Entry, check: Option<&OpeningCheck>) -> fmt::Result {
    let (game, record) = (&entry.game, &entry.record);
    write!(out, "{}: ", entry.origin)?;
    if let (Some(black), Some(white)) = (&record.info.black, &record.info.white) {
        out.extend([&clean(black), " - ", &clean(white), ": "]);
    }
    write!(out, "{}", verdict(game))?;
    let assumed = if entry.rule_assumed() { " assumed" } else { "" };
    out.extend([" [", game.position().rule().name(), assumed]);
    if let Some(claim) = record.info.result {
        out.extend(["; the file records ", claimed(claim)]);
    }
    out.push(']');
    if is_contradicted(game, record) {
        write!(out, " {BAD}The board contradicts the file.{BAD:#}")?;
    }
    if let Some(check @ (_, Err(_) | Ok(Checked::Nothing))) = check {
        write!(out, " {}", procedure(check))?;
    }
    out.push('\n');
    Ok(())
}

fn procedure((procedure, checked): &OpeningCheck) -> String {
    match checked {
        Err(fault) => format!("{BAD}The {procedure} procedure is broken{BAD:#} at {fault}."),
        Ok(Checked::Nothing) => {
            format!("Set-up stones have no order, so the {procedure} procedure was not checked.")
        }
        Ok(Checked::MovesAndOffers) => {
            format!("The moves and the fifth moves offered keep to the {procedure} procedure.")
        }
        Ok(_) => format!("The moves keep to the {procedure} procedure, as far as they show it."),
    }
}

pub const fn claimed(claim: GameResult) -> &'static str {
    match claim {
        GameResult::Win(goren_rules::Color::Black) => "a win for Black",
        GameResult::Win(goren_rules::Color::White) => "a win for White",
        GameResult::Draw => "a draw",
    }
}
