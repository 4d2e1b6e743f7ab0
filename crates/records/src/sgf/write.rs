use std::borrow::Cow;

use goren_rules::{Color, Move, Point, Rule};

use super::values::{self, escape};
use crate::{
    Annotation, Error, NodeId, Property, Record, Tree,
    grid::{letter, row_from_top},
    moves::on_board,
};

const MOVES_A_LINE: usize = 12;

pub fn write(record: &Record) -> Result<String, Error> {
    let tree = &record.tree;
    let has_siblings = |node| {
        let eldest = tree.parent(node).and_then(|parent| tree.first_child(parent));
        eldest.is_none_or(|eldest| tree.next_sibling(eldest).is_some())
    };
    let (mut text, mut on_line) = (String::new(), 0);
    for node in tree.depth_first() {
        if node != Tree::ROOT && (has_siblings(node) || on_line == MOVES_A_LINE) {
            // Only a game's own `(` stands at the margin.
            text += if has_siblings(node) { "\n " } else { "\n" };
            on_line = 0;
        }
        text += if has_siblings(node) { "(;" } else { ";" };
        on_line = if node == Tree::ROOT { MOVES_A_LINE } else { on_line + 1 };
        if node == Tree::ROOT {
            header(record, &mut text);
        }
        properties(record, node, &mut text)?;
        let mut closing = Some(node).filter(|&node| tree.first_child(node).is_none());
        while let Some(node) = closing {
            text.extend(has_siblings(node).then_some(')'));
            closing = tree.parent(node).filter(|_| tree.next_sibling(node).is_none());
        }
    }
    Ok(text + "\n")
}

fn kept<'a>(record: &'a Record, name: &'a str) -> impl Iterator<Item = &'a Property> {
    record.tree.notes(Tree::ROOT).filter_map(move |note| match note {
        Annotation::Other(property) if property.name() == name => Some(property),
        _ => None,
    })
}

/// Whether a rule or result, kept in its writer's own words, still says what the record does.
fn still_holds(record: &Record, property: &Property) -> bool {
    match property.name() {
        "RU" => values::rule_named(property.value()) == record.rule,
        "RE" => values::outcome_named(property.value()) == record.info.result,
        _ => true,
    }
}

fn header(record: &Record, text: &mut String) {
    let info = &record.info;
    // A rule that is only assumed is spelt out if a reader would take another from the title.
    let assumed = || values::rule_in_title(info.title.as_deref()?).map(|_| Rule::default());
    let rule = record.rule.or_else(assumed).map(values::rule_value);
    let (size, id) = (record.size.to_string(), record.id.as_ref().map(ToString::to_string));
    let task = info.task.map(|task| task.to_string());
    let answer: String = info.answer.iter().map(Point::to_string).collect();
    let fifths: String = info.rejected_fifths.iter().map(Point::to_string).collect();
    let values = [
        ("FF", Some("4")),
        ("GM", Some("4")),
        ("CA", Some("UTF-8")),
        ("SZ", Some(size.as_str())),
        ("RU", rule.as_deref()),
        ("GN", info.title.as_deref()),
        ("EV", info.event.as_deref()),
        ("DT", info.date.as_deref()),
        ("PB", info.black.as_deref()),
        ("PW", info.white.as_deref()),
        ("RE", info.result.map(values::outcome_value)),
        (values::ID, id.as_deref()),
        (values::TASK, task.as_deref()),
        (values::ANSWER, Some(answer.as_str()).filter(|answer| !answer.is_empty())),
        (values::REJECTED_FIFTHS, Some(fifths.as_str()).filter(|fifths| !fifths.is_empty())),
    ];
    for (name, value) in values {
        let has_own = matches!(name, "FF" | "GM" | "RU" | "RE")
            && kept(record, name).any(|property| still_holds(record, property));
        if let Some(value) = value.filter(|_| !has_own) {
            text.extend([name, "[", &escape(value), "]"]);
        }
    }
}

fn properties(record: &Record, node: NodeId, text: &mut String) -> Result<(), Error> {
    let point = |point: Point| {
        on_board(point.into(), record.size)?;
        Ok::<_, Error>(String::from_iter(
            [point.column(), row_from_top(point, record.size)].map(letter),
        ))
    };
    let initial = |color| if color == Color::Black { "B" } else { "W" };
    if let Some((color, next)) = record.tree.played(node) {
        let value = if let Move::Place(at) = next { point(at)? } else { String::new() };
        text.extend([initial(color), "[", &value, "]"]);
    }
    let mut previous = "";
    for note in record.tree.notes(node) {
        let (name, value): (_, Cow<str>) = match note {
            Annotation::Comment(comment) => ("C", escape(comment)),
            Annotation::Label(at, label) => {
                ("LB", format!("{}:{}", point(*at)?, escape(label)).into())
            }
            Annotation::Stone(at, Some(Color::Black)) => ("AB", point(*at)?.into()),
            Annotation::Stone(at, Some(Color::White)) => ("AW", point(*at)?.into()),
            Annotation::Stone(at, None) => ("AE", point(*at)?.into()),
            Annotation::ToMove(color) => ("PL", initial(*color).into()),
            Annotation::Other(property) if node == Tree::ROOT && !still_holds(record, property) => {
                continue;
            }
            Annotation::Other(property) => (property.name(), property.value().into()),
        };
        text.extend([if name == previous { "" } else { name }, "[", &value, "]"]);
        previous = name;
    }
    Ok(())
}
