//! Several records as one tree of variations.

use std::collections::{BTreeMap, HashSet};

use goren_records::{Annotation, GameResult, NodeId, Record, Tree};
use goren_rules::{Color, Point, Position};

use super::library::{LibraryError, root, sets_up};

/// Records that are merged as far as they begin alike. Nothing of any is lost.
#[derive(Debug)]
pub struct MergedRecords {
    record: Record,
    start: Position,
    /// The notes of each node that a later record has had a note on, and each line of its comments.
    /// Thousands of games may share a node.
    held: HashSet<(NodeId, Annotation)>,
    indexed: HashSet<NodeId>,
    /// What is still to be added to the comment of each node.
    remarks: BTreeMap<NodeId, Vec<String>>,
}

impl MergedRecords {
    /// # Errors
    ///
    /// The record has no first position.
    pub fn new(first: Record) -> Result<Self, LibraryError> {
        Ok(Self {
            start: root(&first)?.0,
            record: first,
            held: HashSet::new(),
            indexed: HashSet::new(),
            remarks: BTreeMap::new(),
        })
    }

    /// Adds the variations and notes of `other`. A record has room for one game's players and
    /// result, so those of `other` become a comment at the end of its main line.
    ///
    /// # Errors
    ///
    /// It does not begin with the position of the first.
    pub fn add(&mut self, other: &Record) -> Result<(), LibraryError> {
        let (their_start, first_move) = root(other)?;
        let has_other_rule = self.record.rule.zip(other.rule).is_some_and(|(one, two)| one != two);
        if has_other_rule || !is_same_but_for_rule(&self.start, &their_start) {
            return Err(LibraryError::OtherRoot);
        }
        self.record.rule = self.record.rule.or(other.rule);
        let source = &other.tree;
        let mut places = Vec::<NodeId>::new();
        for node in source.nodes() {
            let tree = &mut self.record.tree;
            let before = source.parent(node).map_or(Tree::ROOT, |parent| places[parent.index()]);
            let is_late = node > first_move && sets_up(source, node);
            let place = match source.played(node) {
                Some((color, next)) if is_late => tree.add(before, color, next),
                Some((color, next)) => tree.child(before, color, next),
                None if is_late => tree.add_empty(before),
                None => before,
            };
            places.push(place);
            for note in source.notes(node) {
                let is_set_up = matches!(note, Annotation::Stone(..) | Annotation::ToMove(_));
                if node > first_move || !is_set_up {
                    self.note(place, note.clone());
                }
            }
        }
        let has_other_id = other.id.is_some() && other.id != self.record.id;
        if has_other_id || !self.record.info.includes(&other.info) {
            self.note(places[source.main_end().index()], Annotation::Comment(particulars(other)));
        }
        Ok(())
    }

    /// Adds `note` to `node`, unless that has it already.
    fn note(&mut self, node: NodeId, note: Annotation) {
        if self.indexed.insert(node) {
            for own in self.record.tree.notes(node) {
                self.held.insert((node, own.clone()));
                if let Annotation::Comment(text) = own {
                    let lines = text.lines().map(|line| (node, Annotation::Comment(line.into())));
                    self.held.extend(lines);
                }
            }
        }
        if !self.held.insert((node, note.clone())) {
            return;
        }
        match note {
            Annotation::Comment(text) => self.remarks.entry(node).or_default().push(text),
            note => self.record.tree.note(node, note),
        }
    }

    /// The one record.
    pub fn finish(mut self) -> Record {
        for (node, remarks) in self.remarks {
            self.record.tree.remark(node, &remarks.join("\n"));
        }
        self.record
    }
}

fn is_same_but_for_rule(one: &Position, other: &Position) -> bool {
    let has_same_stones = |color| one.stones(color).eq(other.stones(color));
    one.size() == other.size()
        && one.to_move() == other.to_move()
        && [Color::Black, Color::White].into_iter().all(has_same_stones)
}

/// All that `record` says of its game, as one line.
fn particulars(record: &Record) -> String {
    let info = &record.info;
    let points = |points: &[Point]| {
        (!points.is_empty()).then(|| points.iter().map(Point::to_string).collect::<String>())
    };
    // A result such as `W+R` says more in its writer's own words.
    let result_as_written = record.tree.notes(Tree::ROOT).find_map(|note| match note {
        Annotation::Other(property) if property.name() == "RE" => Some(property.value().to_owned()),
        _ => None,
    });
    let result = info.result.map(|result| match result {
        GameResult::Win(color) => format!("{} won", color.title()),
        GameResult::Draw => "a draw".to_owned(),
    });
    let parts = [
        ("Title", info.title.clone()),
        ("Black", info.black.clone()),
        ("White", info.white.clone()),
        ("Result", result_as_written.or(result)),
        ("Event", info.event.clone()),
        ("Date", info.date.clone()),
        ("Id", record.id.as_ref().map(ToString::to_string)),
        ("Task", info.task.map(|task| task.to_string())),
        ("Answer", points(&info.answer)),
        ("Rejected fifths", points(&info.rejected_fifths)),
    ];
    let named = parts.into_iter().filter_map(|(name, value)| Some(format!(" {name}: {}.", value?)));
    format!("A game ends here.{}", named.collect::<String>())
}
