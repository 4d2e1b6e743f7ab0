//! A record as the page holds it: one starting position, and a tree of alternating moves. The root
//! is listed first, and every node after its parent and its elder siblings.
//!
//! SGF can say more than that. A node without a move is merged into its parent, or at the head of a
//! variation into its first move. A side that moves twice running is answered by a pass.
//!
//! A study in the browser names the nodes of a library by their place in this list, so the order
//! must stay as it is.

use std::{collections::BTreeMap, ops::Range};

use goren_records::{Annotation, GameResult, NodeId, Record, Tree};
use goren_rules::{Color, Move, Point};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::parts::Part;

/// The most nodes in a tree that travels whole, and likewise the most comments, labels and properties.
pub const MOST_NODES: usize = 1 << 21;

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Info")]
#[serde(default)]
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
    #[serde(skip_serializing_if = "Option::is_none")]
    task: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    answer: Vec<Point>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rejected_fifths: Vec<Point>,
}

impl About {
    pub fn of(record: &Record) -> Self {
        let goren_records::Info {
            black,
            white,
            title,
            event,
            date,
            result,
            task,
            answer,
            rejected_fifths,
            ..
        } = record.info.clone();
        let (recorded, task) =
            (result.map(|result| result.to_string()), task.map(|task| task.to_string()));
        Self {
            black,
            white,
            title,
            event,
            date,
            recorded,
            task,
            id: record.id.clone(),
            answer,
            rejected_fifths,
        }
    }

    pub fn write_to(self, record: &mut Record) {
        let info = &mut record.info;
        (info.black, info.white, info.title) = (self.black, self.white, self.title);
        (info.event, info.date, info.rejected_fifths) =
            (self.event, self.date, self.rejected_fifths);
        info.answer = self.answer;
        let outcomes =
            [GameResult::Win(Color::Black), GameResult::Win(Color::White), GameResult::Draw];
        info.result = outcomes.into_iter().find(|it| Some(it.name()) == self.recorded.as_deref());
        (info.task, record.id) = (self.task.and_then(|task| task.parse().ok()), self.id);
    }
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Content {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub labels: BTreeMap<Point, String>,
    /// The other SGF properties, each as a name and a value.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other: Vec<(String, String)>,
    /// The line ends here, and every child is a variation.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ends: bool,
}

impl Content {
    fn take(&mut self, note: &Annotation) {
        match note {
            Annotation::Comment(text) if self.comment.is_empty() => self.comment.clone_from(text),
            Annotation::Comment(text) => self.comment.extend(["\n", text]),
            Annotation::Label(point, text) => drop(self.labels.insert(*point, text.clone())),
            Annotation::Other(property) => {
                self.other.push((property.name().into(), property.value().into()))
            }
            _ => {}
        }
    }
}

/// A node as JSON.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "SentNode")]
pub struct Node<C> {
    #[serde(default)]
    pub parent: usize,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub played: Option<Move>,
    #[serde(flatten)]
    pub content: C,
    /// Its place in the library, if its children are left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unread: Option<usize>,
}

#[derive(Debug)]
struct Entry {
    parent: u32,
    /// The first entry after it that is not below it.
    next: u32,
    played: Option<Move>,
    content: Option<Box<Content>>,
}

/// The nodes, depth first.
#[derive(Debug)]
pub struct Outline(Vec<Entry>);

/// A node of the record, and the nodes without a move that head its variation.
type Headed = (NodeId, Vec<NodeId>);

impl Outline {
    /// The nodes of `part`, which is one of the `parts` of `record`.
    pub fn new(record: &Record, parts: &[Part], part: &Part) -> Self {
        let (tree, mut entries) =
            (&record.tree, Vec::with_capacity(record.tree.node_count() / parts.len()));
        entries.push(Entry { parent: 0, next: 0, played: None, content: None });
        // A book of puzzles has its preface at the root.
        let mut content = Content::default();
        let preface = tree
            .notes(Tree::ROOT)
            .filter(|note| part.root != Tree::ROOT && matches!(note, Annotation::Comment(_)));
        preface.for_each(|note| content.take(note));
        let mut waiting = vec![((part.root, Vec::new()), 0, part.start.to_move())];
        while let Some(((node, heads), mut parent, mut turn)) = waiting.pop() {
            if let Some((color, next)) = tree.played(node) {
                for played in (color != turn).then_some(Move::Pass).into_iter().chain([next]) {
                    entries.push(Entry { parent, next: 0, played: Some(played), content: None });
                    parent = entries.len() as u32 - 1;
                }
                turn = !color;
            }
            heads.iter().flat_map(|&head| tree.notes(head)).for_each(|note| content.take(note));
            let moves = merge(tree, parts, node, &mut content);
            if content != Content::default() {
                entries[parent as usize].content = Some(std::mem::take(&mut content).into());
            }
            waiting.extend(moves.into_iter().rev().map(|child| (child, parent, turn)));
        }
        for index in (0..entries.len()).rev() {
            let (parent, next) =
                (entries[index].parent as usize, entries[index].next.max(index as u32 + 1));
            (entries[index].next, entries[parent].next) = (next, next.max(entries[parent].next));
        }
        Self(entries)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn node(&self, index: usize) -> Node<Option<&Content>> {
        let Entry { parent, played, content, .. } = &self.0[index];
        Node {
            parent: *parent as usize,
            played: *played,
            content: content.as_deref(),
            unread: None,
        }
    }

    pub fn below(&self, index: usize) -> Range<usize> {
        index + 1..self.0[index].next as usize
    }

    pub fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        let below = self.below(index);
        let within = move |child: usize| below.contains(&child).then_some(child);
        std::iter::successors(within(index + 1), move |&child| within(self.0[child].next as usize))
    }

    /// Every node, without a second copy of them all.
    pub fn whole(&self) -> impl Serialize {
        struct Whole<'a>(&'a Outline);
        impl Serialize for Whole<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq((0..self.0.len()).map(|index| self.0.node(index)))
            }
        }
        Whole(self)
    }
}

/// Takes the notes of `node`, and of the nodes without a move that belong to it. Returns the nodes
/// with a move that follow, in the record's order.
fn merge(tree: &Tree, parts: &[Part], node: NodeId, into: &mut Content) -> Vec<Headed> {
    let is_ours = |child: &NodeId| parts.binary_search_by_key(child, |part| part.root).is_err();
    let (mut waiting, mut moves, mut has_forked, mut ends) =
        (vec![(node, Vec::new())], Vec::new(), false, false);
    while let Some((next, mut heads)) = waiting.pop() {
        if next != node && tree.played(next).is_some() {
            moves.push((next, heads));
            continue;
        }
        heads.push(next);
        let first = waiting.len();
        waiting.extend(tree.children(next).filter(is_ours).map(|child| (child, Vec::new())));
        let children = &mut waiting[first..];
        match children.first_mut().filter(|_| has_forked) {
            Some(eldest) => eldest.1 = heads,
            None => {
                heads.iter().flat_map(|&head| tree.notes(head)).for_each(|note| into.take(note))
            }
        }
        ends |= children.is_empty() && moves.is_empty();
        has_forked |= children.len() > 1;
        children.reverse();
    }
    into.ends = ends && !moves.is_empty();
    moves
}
