//! A record as the page holds it: one starting position, and a tree of alternating moves.
//!
//! SGF can say more than that. A node without a move is merged into its parent, a side that moves
//! twice running is answered by a pass, and set-up stones further on begin another *part*.

use std::collections::{BTreeMap, HashSet};

use goren_records::{Info, NodeId, Note, Outcome, Property, Record, Tree};
use goren_rules::{Color, Move, Point, Position};
use serde::{Deserialize, Serialize};

use super::request::Refusal;

/// Each part is replayed from the root, so their number is bounded.
const MOST_PARTS: usize = 5_000;

#[derive(Serialize, Deserialize)]
pub struct Study {
    start: Position,
    #[serde(default)]
    info: About,
    /// The root first, and every node after its parent and its elder siblings.
    #[serde(default)]
    nodes: Vec<Node>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct About {
    #[serde(skip_serializing_if = "Option::is_none")]
    black: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    white: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    recorded: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Node {
    parent: usize,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    played: Option<Move>,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    labels: BTreeMap<Point, String>,
    /// The other SGF properties, each as a name and a value.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    other: Vec<(String, String)>,
}

impl About {
    pub fn of(info: &Info) -> Self {
        let Info { black, white, title, event, date, result, .. } = info.clone();
        Self { black, white, title, event, date, recorded: result.map(|result| result.to_string()) }
    }

    fn into_info(self) -> Info {
        let mut info = Info::default();
        (info.black, info.white, info.title) = (self.black, self.white, self.title);
        (info.event, info.date) = (self.event, self.date);
        let outcomes = [Outcome::Win(Color::Black), Outcome::Win(Color::White), Outcome::Draw];
        info.result = outcomes.into_iter().find(|it| Some(it.name()) == self.recorded.as_deref());
        info
    }
}

/// A stretch of a record that is played from one position.
pub struct Part {
    root: NodeId,
    start: Position,
    /// The length of its main line.
    pub moves: usize,
}

pub fn parts(record: &Record) -> Result<Vec<Part>, Refusal> {
    let tree = &record.tree;
    // Up to the first move or fork, set-up stones belong to the start.
    let mut opening = HashSet::from([Tree::ROOT]);
    opening.extend(tree.main_line().zip(tree.main_line().skip(1)).map_while(|(node, next)| {
        (tree.played(node).is_none() && tree.children(node).count() == 1).then_some(next)
    }));
    let sets_up = |&node: &NodeId| tree.notes(node).any(|note| matches!(note, Note::Stone(..)));
    let later: Vec<_> = tree.nodes().filter(sets_up).filter(|n| !opening.contains(n)).collect();
    if later.len() > MOST_PARTS {
        return Err(Refusal::bad(format!(
            "the game sets up over {MOST_PARTS} positions; split it"
        )));
    }
    let mut roots = vec![Tree::ROOT];
    for node in later {
        // The referee takes no notice of stones set up after the end.
        if record.game_to(tree.parent(node).unwrap_or(Tree::ROOT))?.verdict().is_none() {
            roots.push(node);
        }
    }

    let mut parts = Vec::new();
    for &root in &roots {
        let next = |&node: &NodeId| tree.children(node).find(|n| roots.binary_search(n).is_err());
        let end = std::iter::successors(Some(root), next).last().unwrap_or(root);
        let game = record.game_to(end)?;
        let is_bare =
            end == root && *game.start() == Position::new(game.start().rule(), record.size);
        if !is_bare || roots.len() == 1 || root != Tree::ROOT {
            parts.push(Part { root, start: game.start().clone(), moves: game.moves().len() });
        }
    }
    Ok(parts)
}

impl Node {
    fn take(&mut self, note: &Note) {
        match note {
            Note::Comment(text) if self.comment.is_empty() => self.comment.clone_from(text),
            Note::Comment(text) => self.comment.extend(["\n", text]),
            Note::Label(point, text) => drop(self.labels.insert(*point, text.clone())),
            Note::Other(property) => {
                self.other.push((property.name().into(), property.value().into()))
            }
            _ => {}
        }
    }
}

impl Study {
    /// `part` is one of the `parts` of `record`.
    pub fn of(record: &Record, parts: &[Part], part: &Part) -> Self {
        let others: HashSet<_> = parts.iter().map(|part| part.root).collect();
        let mut nodes = vec![Node::default()];
        let mut waiting = vec![(part.root, 0, part.start.to_move())];
        while let Some((node, mut index, mut turn)) = waiting.pop() {
            if let Some((color, next)) = record.tree.played(node) {
                for played in (color != turn).then_some(Move::Pass).into_iter().chain([next]) {
                    nodes.push(Node { parent: index, played: Some(played), ..Node::default() });
                    index = nodes.len() - 1;
                }
                turn = !color;
            }
            record.tree.notes(node).for_each(|note| nodes[index].take(note));
            let first = waiting.len();
            let children = record.tree.children(node).filter(|child| !others.contains(child));
            waiting.extend(children.map(|child| (child, index, turn)));
            waiting[first..].reverse();
        }
        Self { start: part.start.clone(), info: About::of(&record.info), nodes }
    }

    pub fn into_record(self) -> Result<Record, Refusal> {
        let mut record = Record::from_position(&self.start);
        record.info = self.info.into_info();
        let mut made: Vec<(NodeId, Color)> = Vec::with_capacity(self.nodes.len());
        for (index, node) in self.nodes.into_iter().enumerate() {
            let refusal = |cause| Refusal::bad(format_args!("node {index} {cause}"));
            let mut points = node.labels.keys().copied().chain(node.played.and_then(Move::point));
            if !points.all(|point| record.size.contains(point)) {
                return Err(refusal("has a point off the board; correct it, or the size"));
            }
            let (id, turn) = match (made.get(node.parent), node.played) {
                (_, None) if index == 0 => (Tree::ROOT, self.start.to_move()),
                (Some(&(parent, turn)), Some(next)) => (record.tree.add(parent, turn, next), !turn),
                _ if index == 0 => return Err(refusal("is the root, and must have no move")),
                _ => return Err(refusal("needs a move, and an earlier node as its parent")),
            };
            made.push((id, turn));
            if !node.comment.is_empty() {
                record.tree.note(id, Note::Comment(node.comment));
            }
            for (point, text) in node.labels {
                record.tree.note(id, Note::Label(point, text));
            }
            for (name, value) in node.other {
                let unfit = || refusal("has a property that SGF cannot hold; remove it");
                let property = Property::new(&name, &value).ok_or_else(unfit)?;
                record.tree.note(id, Note::Other(property));
            }
        }
        Ok(record)
    }
}
