//! A review as a short story. What was only not found is never told as proved.

use goren_records::Diagram;
use goren_rules::Point;
use goren_solver::{Answer, Mark, MarkKind, Merit, Mode, Note, Outcome};

use super::Reviewed;
use crate::{
    board, judge,
    terminal::{self, STRONG},
    wording::{either, length, sought, spaced},
};

pub(super) fn of(reviewed: &Reviewed) -> String {
    let Reviewed { entry, review, judgement, .. } = reviewed;
    let mut text = format!("{STRONG}{}{STRONG:#}\n", judge::sentence(&entry.game));
    let (info, assumed) =
        (&entry.record.info, if judgement.rule_assumed { " (assumed)" } else { "" });
    for (side, name) in [("Black", &info.black), ("White", &info.white)] {
        text.extend(name.as_deref().map(|name| format!("{side}: {}. ", terminal::clean(name))));
    }
    text += &format!("Rule: {}{assumed}, {size}x{size}.\n", judgement.rule, size = judgement.size);
    if let Some(claimed) = judgement.recorded.filter(|_| judgement.contradicted) {
        text += &format!("The file gives the result as {claimed}, which the board contradicts.\n");
    }
    text += &format!("{}\n", summary(reviewed));

    for note in &review.notes {
        let Some(mark) = &note.mark else { continue };
        let [headline, details @ ..] = &remarks(reviewed, note, mark)[..] else { continue };
        let before = entry.game.truncated(note.number - 1);
        let played: Vec<Point> = note.played.point().into_iter().collect();
        let line = if mark.merit == Merit::Wins { &note.before.line[..] } else { &[] };
        let diagram = Diagram::of_game(&before)
            .rule_assumed(judgement.rule_assumed)
            .line(line)
            .mark(&played, '?', "played")
            .mark(&mark.better, '!', "better");
        text += &format!(
            "\n{STRONG}{headline}{STRONG:#}\n{}\n\n{}",
            details.join("\n"),
            board::styled(&diagram)
        );
    }
    if let Some(ending) = ending(reviewed) {
        text += &format!("\n{ending}\n");
    }
    text
}

pub(super) fn summary(Reviewed { review, .. }: &Reviewed) -> String {
    let marked = review.notes.iter().filter(|note| note.mark.is_some());
    let numbers: Vec<_> = marked.map(|note| note.number.to_string()).collect();
    let found = match &numbers[..] {
        [] => "No turning point was found.".to_owned(),
        [one] => format!("One turning point was found, on move {one}."),
        [rest @ .., last] => {
            format!(
                "{} turning points were found, on moves {} and {last}.",
                numbers.len(),
                rest.join(", ")
            )
        }
    };
    let from_the_start = review.notes.first().and_then(|note| note.forced_win);
    match (review.interrupted, from_the_start) {
        (true, _) => format!("The review was interrupted, and is not complete. {found}"),
        (_, Some(winner)) => format!("{} had a forced win from the start. {found}", winner.title()),
        _ => found,
    }
}

/// How an unfinished game stands.
fn ending(Reviewed { entry, review, options, .. }: &Reviewed) -> Option<String> {
    let (last, mover) = (review.last.as_ref()?, entry.game.position().to_move().title());
    let standing = match last.result {
        Outcome::Win => format!("{mover} wins {}: {}", length(last), spaced(&last.line)),
        Outcome::Loss => format!("{mover} loses {}: {}", length(last), spaced(&last.line)),
        _ if review.interrupted => return None,
        _ => format!("no {} was found for {mover}.", sought(options.mode, options.depth)),
    };
    Some(format!("In the last position {standing}"))
}

/// The answer for the position after `note`'s move, unless that move ended the game.
pub(super) fn answer_after<'a>(reviewed: &'a Reviewed, note: &Note) -> Option<&'a Answer> {
    let next = reviewed.review.notes.get(note.number).map(|next| &next.before);
    next.or(reviewed.review.last.as_ref())
}

/// A turning point in sentences, of which the first can stand alone.
pub(super) fn remarks(reviewed: &Reviewed, note: &Note, mark: &Mark) -> Vec<String> {
    let (mover, opponent) = (note.color.title(), (!note.color).title());
    let after = answer_after(reviewed, note);
    let deed = match (mark.kind, mark.proved) {
        (MarkKind::Reversed, _) => "turned a forced win into a loss".to_owned(),
        (MarkKind::MissedWin, true) => "let a forced win slip".to_owned(),
        (MarkKind::MissedWin, false) => "may have let a forced win slip".to_owned(),
        _ if after.is_none() => "lost on the spot".to_owned(),
        _ => format!("allowed {opponent} a forced win"),
    };
    let mut remarks = vec![format!("Move {}: {mover}'s {} {deed}.", note.number, note.played)];

    match after {
        None => remarks.push(judge::sentence(&reviewed.entry.game)),
        Some(after) if after.result == Outcome::Win => {
            remarks.push(format!(
                "After it {opponent} wins {}: {}",
                length(after),
                spaced(&after.line)
            ));
        }
        Some(_) if mark.kind != MarkKind::MissedWin => {
            remarks.push(format!("After it {opponent} wins by the move that was played next."));
        }
        Some(_) if mark.proved => remarks.push("After it neither side can force a win.".to_owned()),
        Some(_) => {
            remarks.push(format!("After it no win was found for {mover}, though one may remain."))
        }
    }
    remarks.push(advice(reviewed, note, mark));
    if mark.kind == MarkKind::AllowedWin && !mark.proved {
        remarks.push(format!(
            "No win for {opponent} was found before this move, though one may have existed."
        ));
    }
    remarks
}

pub(super) fn advice(Reviewed { options, .. }: &Reviewed, note: &Note, mark: &Mark) -> String {
    let (better, opponent) = (either(&mark.better), (!note.color).title());
    match mark.merit {
        _ if mark.better.is_empty() => "No better move was found.".to_owned(),
        Merit::Wins if note.before.plies == Some(1) => {
            format!("Better: {better}, which wins at once.")
        }
        Merit::Wins if note.before.result == Outcome::Win => {
            let (length, line) = (length(&note.before), spaced(&note.before.line));
            format!("Better: {better}, which wins {length}: {line}")
        }
        Merit::Wins => format!("Better: {better}, which wins by force."),
        Merit::Defends => {
            let mode = if options.mode == Mode::Vcf { Mode::Vcf } else { Mode::Vct };
            format!("Better: {better}, leaving {opponent} no {}.", sought(mode, options.depth))
        }
        _ => format!("Perhaps better: {better}, against which no win was found."),
    }
}
