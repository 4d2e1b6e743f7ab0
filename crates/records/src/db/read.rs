//! A database as a tree of variations for each of its rules and sizes.

use std::{cmp::Reverse, collections::BTreeSet};

use goren_rules::{Color, Move, Position, Rule, Size};

use super::{
    DECLARATION, TRANSPOSITION,
    entries::{Entry, entries, unpacked},
    text::Text,
};
use crate::{
    Annotation, Encoding, Error, ErrorKind, Evaluation, Format, Hint, NodeId, ReadOptions, Record,
    Tree, Warning,
    graph::{Frame, Graph, Vertex},
    text::{Decoding, longest_texts},
};

/// The entries of one rule and size.
struct Part<'a> {
    rule: Rule,
    size: Size,
    entries: Vec<Entry<'a>>,
}

/// The entries that cannot be used.
#[derive(Default)]
struct Faults {
    count: usize,
    first: Option<String>,
}

impl Faults {
    fn add(&mut self, entry: Entry<'_>, cause: &str) {
        self.count += 1;
        self.first.get_or_insert_with(|| format!("the first, at byte {}, {cause}", entry.offset));
    }

    fn message(self) -> Option<String> {
        Some(format!("{} cannot be used: {}", positions(self.count), self.first?))
    }
}

pub fn read(file: Vec<u8>, options: &ReadOptions) -> Result<Vec<Record>, Error> {
    let is_named = options.from == Some(Format::Db) || options.has_extension("db");
    let bytes = unpacked(file, is_named)?;
    let (mut entries, bytes_after) = entries(&bytes, options.most_nodes())?;
    let is_declaration =
        |entry: &Entry<'_>| entry.is_about_the_file() && entry.text().starts_with(DECLARATION);
    let declared = entries.iter().any(is_declaration).then_some(Encoding::UTF_8);
    entries.retain(|entry| !is_declaration(entry));

    let mut faults = Faults::default();
    let mut parts = parts(entries, &mut faults);
    if parts.is_empty() {
        return Err(match faults.message() {
            Some(message) => Error::invalid(format_args!("{message}; copy the database again")),
            None => Error::new(ErrorKind::NotAGame, "the database is empty; name another file"),
        });
    }
    let choice = choose(&mut parts, options)?;

    let encoding = options.encoding.filter(|given| !given.is_utf16()).or(declared);
    let records = parts.iter().map(|part| record(part, encoding, options, &mut faults));
    let mut records = records.collect::<Result<Vec<_>, _>>()?;
    let first = &mut records[0];
    first.warnings.extend(choice);
    if let Some(message) = faults.message() {
        first.warn(format!("{message}; the rest were read"), &[]);
    }
    if bytes_after > 0 {
        let message = format!(
            "{bytes_after} bytes follow the database's last position, and were not read; \
             if it should have more, copy it again"
        );
        first.warn(message, &[]);
    }
    Ok(records)
}

/// The largest comes first.
fn parts<'a>(entries: Vec<Entry<'a>>, faults: &mut Faults) -> Vec<Part<'a>> {
    let mut parts = Vec::<Part>::new();
    for entry in entries {
        let game = entry.game().and_then(|(rule, size)| entry.stones(size).map(|_| (rule, size)));
        match game {
            Err(cause) => faults.add(entry, &cause),
            Ok((rule, size)) => {
                match parts.iter_mut().find(|it| (it.rule, it.size) == (rule, size)) {
                    Some(part) => part.entries.push(entry),
                    None => parts.push(Part { rule, size, entries: vec![entry] }),
                }
            }
        }
    }
    parts.sort_by_key(|part| Reverse(part.entries.len()));
    parts
}

/// Keeps the parts with the rule and the size that are given. As in any file, a given rule replaces
/// the file's own if there is only one.
fn choose(parts: &mut Vec<Part<'_>>, options: &ReadOptions) -> Result<Option<Warning>, Error> {
    let held = listed(parts);
    let has_one_rule = parts.iter().all(|part| part.rule == parts[0].rule);
    let rule = options.rule.filter(|_| !has_one_rule);
    let is_unwanted = |part: &mut Part<'_>| {
        rule.is_some_and(|rule| rule != part.rule)
            || options.size.is_some_and(|size| size != part.size)
    };
    let left_out = Vec::from_iter(parts.extract_if(.., is_unwanted));
    let Some(first) = parts.first() else {
        let message = format!("the database has nothing of that rule and size, but {held}");
        return Err(Error::invalid(message).with_hints(&[Hint::Rule, Hint::Size]));
    };
    let mut remarks = Vec::new();
    if !left_out.is_empty() {
        remarks.push(format!("the database also has {}, which are left out", listed(&left_out)));
    }
    if let Some(given) = options.rule.filter(|&given| given != first.rule) {
        let own = first.rule;
        remarks
            .push(format!("the database's values are for {own}, and may not hold under {given}"));
    }
    Ok((!remarks.is_empty()).then(|| Warning { message: remarks.join("; "), hints: &[] }))
}

fn listed(parts: &[Part<'_>]) -> String {
    let phrase = |Part { rule, size, entries }: &Part<'_>| {
        format!("{} of {rule} on {size}x{size}", positions(entries.len()))
    };
    Vec::from_iter(parts.iter().map(phrase)).join(" and ")
}

fn positions(count: usize) -> String {
    if count == 1 { "1 position".into() } else { format!("{count} positions") }
}

fn record(
    part: &Part<'_>,
    encoding: Option<Encoding>,
    options: &ReadOptions,
    faults: &mut Faults,
) -> Result<Record, Error> {
    let size = part.size;
    let rule = options.rule.unwrap_or(part.rule);
    let stones = |entry: Entry<'_>| entry.stones(size).map_err(Error::invalid);
    let mut graph = Graph::new(&Position::new(rule, size), options.most_nodes());
    // For each vertex that the file has, its entry and how that lies.
    let mut given: Vec<Option<(Entry<'_>, Frame)>> = vec![None; part.entries.len() + 1];
    for &entry in &part.entries {
        let (vertex, frame) = graph.insert(&stones(entry)?);
        match &mut given[vertex as usize] {
            Some(_) => faults.add(entry, "repeats an earlier one"),
            free => *free = Some((entry, frame)),
        }
    }
    let mut unreached = 0;
    for &(entry, _) in given.iter().flatten() {
        unreached += usize::from(graph.link(stones(entry)?)?);
    }

    let entry_of = |vertex: Vertex| *given.get(vertex as usize)?;
    let evaluation_of = |vertex| entry_of(vertex)?.0.evaluation();
    let blank = Evaluation::undecided(Color::Black);
    let rank = |vertex| Reverse(evaluation_of(vertex).unwrap_or(blank).merit());
    let (mut tree, arrivals) = graph.unfold(rank);

    let mut decoding = Decoding::new(encoding);
    let sample = || longest_texts(part.entries.iter().map(|entry| entry.text())).into();
    for (node, arrival) in tree.nodes().zip(arrivals) {
        if arrival.first != node {
            refer(&mut tree, node, arrival.first);
        } else if let Some((entry, frame)) = entry_of(arrival.vertex) {
            let text = Text::parse(&decoding.decode_part(entry.text(), sample), size);
            note(&mut tree, node, text, [frame, arrival.frame]);
        }
        if let Some(evaluation) = evaluation_of(arrival.vertex) {
            tree.evaluate(node, evaluation);
        }
        tree.require_within(options.most_nodes())?;
    }

    let mut record = Record { rule: Some(rule), size, tree, ..Record::default() };
    if unreached > 0 {
        let count = positions(unreached);
        let message =
            format!("no legal move in the database leads to {count}, so moves were made up");
        record.warn(message, &[]);
    }
    let reading = record.provenance.edit();
    reading.decoding = decoding;
    reading.code_page = decoding.encoding().filter(|&it| it != Encoding::UTF_8);
    Ok(record)
}

/// Says where the moves after `node` are to be found.
fn refer(tree: &mut Tree, node: NodeId, first: NodeId) {
    if tree.first_child(first).is_some() {
        let moves: String = tree.moves_to(first).iter().map(Move::to_string).collect();
        tree.remark(node, &format!("{TRANSPOSITION}{moves}."));
    }
}

fn note(tree: &mut Tree, node: NodeId, text: Text, [stored, shown]: [Frame; 2]) {
    if !text.comment.is_empty() {
        tree.note(node, Annotation::Comment(text.comment));
    }
    for (point, label) in text.labels {
        for point in BTreeSet::from_iter(shown.outward(stored.inward(point))) {
            tree.note(node, Annotation::Label(point, label.clone()));
        }
    }
}
