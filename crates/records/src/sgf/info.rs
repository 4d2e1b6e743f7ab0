//! The properties that speak of the whole game.

use goren_rules::Size;

use super::values::{self, unescape};
use crate::{Annotation, Error, Hint, ReadOptions, Record, error::quoted, moves::Notation};

/// Takes what the record has a place for. True if writing that back says the same.
pub fn take_info(record: &mut Record, name: &str, value: &str) -> bool {
    let info = &mut record.info;
    let field = match name {
        "RU" if record.rule.is_none() => {
            record.rule = values::rule_named(value);
            return record.rule.is_some_and(|rule| values::rule_value(rule) == value);
        }
        "RE" if info.result.is_none() => {
            info.result = values::outcome_named(value);
            return info.result.is_some_and(|result| values::outcome_value(result) == value);
        }
        values::ID if record.id.is_none() => {
            record.id = serde_json::from_str(&unescape(value)).ok();
            return record.id.is_some();
        }
        values::TASK if info.task.is_none() => {
            info.task = value.parse().ok();
            return info.task.is_some();
        }
        values::ANSWER if info.answer.is_empty() => {
            info.answer = Notation::usual(record.size).points(value).unwrap_or_default();
            return !info.answer.is_empty();
        }
        values::REJECTED_FIFTHS if info.rejected_fifths.is_empty() => {
            info.rejected_fifths = Notation::usual(record.size).points(value).unwrap_or_default();
            return !info.rejected_fifths.is_empty();
        }
        "PB" => &mut info.black,
        "PW" => &mut info.white,
        "GN" => &mut info.title,
        "EV" => &mut info.event,
        "DT" => &mut info.date,
        _ => return false,
    };
    let text = unescape(value);
    field.is_none() && !text.trim().is_empty() && field.replace(text).is_none()
}

pub fn size(value: &str) -> Result<Size, Error> {
    let (width, height) = value.split_once(':').unwrap_or((value, value));
    crate::grid::square(width, height).map_err(|error| error.within("SZ"))
}

/// Names what the main line says of the game that was not understood, or not followed.
pub fn warn_of_unread(record: &mut Record, options: &ReadOptions) {
    let tree = &record.tree;
    if tree.all_notes().next().is_none() {
        return;
    }
    let notes = || tree.main_line().flat_map(|node| tree.notes(node));
    let mut doubts: Vec<(String, &'static [Hint])> = Vec::new();
    let mut find = |name: &str, is_unread: &dyn Fn(&str) -> bool, mend: &str, hints| {
        let mut values = notes().filter_map(|note| match note {
            Annotation::Other(kept) if kept.name() == name => Some(kept.value().trim()),
            _ => None,
        });
        let found = values.find(|value| !value.is_empty() && is_unread(value));
        doubts.extend(found.map(|value| {
            (format!("{name} is {}, which was passed over; {mend}", quoted(value)), hints)
        }));
    };
    let is_other_rule = |value: &str| {
        record.rule.is_none()
            || values::rule_named(value).is_some_and(|rule| Some(rule) != record.rule)
    };
    find(
        "RU",
        &|value| options.rule.is_none() && is_other_rule(value),
        "name the rule",
        &[Hint::Rule],
    );
    find(
        "SZ",
        &|value| options.size.is_none() && size(value).ok() != Some(record.size),
        "give the size",
        &[Hint::Size],
    );
    let is_no_result =
        |value: &str| ["?", "*", "void"].iter().any(|word| word.eq_ignore_ascii_case(value));
    find(
        "RE",
        &|value| record.info.result.is_none() && !is_no_result(value),
        "write B+, W+ or 0",
        &[],
    );
    // In a problem with neither `PL` nor a move, the words may be all that says whose turn it is.
    let is_turn_open = options.to_move.is_none()
        && tree.main_line().all(|node| tree.played(node).is_none())
        && notes().any(|note| matches!(note, Annotation::Stone(..)))
        && !notes().any(|note| matches!(note, Annotation::ToMove(_)));
    let comment = || {
        notes()
            .find_map(|note| if let Annotation::Comment(text) = note { Some(text) } else { None })
    };
    if let Some(text) = is_turn_open.then(|| comment().or(record.info.title.as_ref())).flatten() {
        doubts.push((
            format!(
                "the side to move was taken from the counts; if {} names it, give that",
                quoted(text)
            ),
            &[Hint::ToMove],
        ));
    }
    doubts.into_iter().for_each(|(doubt, hints)| record.warn(doubt, hints));
}
