//! The game tree. It lives in two flat arenas, so that no depth can overflow the stack.

use std::{iter::successors, num::NonZeroU32};

use goren_rules::{Color, Move, Point};

use crate::{Error, limits};

/// A node of one [`Tree`]. Used with another tree it names some other node, or panics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// A number below [`Tree::node_count`]. A parent's is less than its children's.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a node holds beside its move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Annotation {
    /// Free text.
    Comment(String),
    /// Text shown on a point.
    Label(Point, String),
    /// A set-up stone, or with `None` a point cleared. It takes effect before the node's move.
    Stone(Point, Option<Color>),
    /// The side to move in a set-up position.
    ToMove(Color),
    /// An SGF property that has no place of its own here.
    Other(Property),
}

/// One value of an SGF property, kept as it was written so that it can be written again.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Property(Box<str>);

impl Property {
    /// A property with one value, given with SGF's escapes. `None` if that could not be written as
    /// it is, or is a move or set-up stone.
    pub fn new(name: &str, escaped: &str) -> Option<Self> {
        crate::sgf::is_free_property(name, escaped).then(|| Self::unchecked(name, escaped))
    }

    pub(crate) fn unchecked(name: &str, escaped: &str) -> Self {
        Self([name, "[", escaped].concat().into())
    }

    /// The name, such as `TR`.
    pub fn name(&self) -> &str {
        self.parts().0
    }

    /// The value, with SGF's escapes still in it.
    pub fn value(&self) -> &str {
        self.parts().1
    }

    fn parts(&self) -> (&str, &str) {
        self.0.split_once('[').unwrap_or_default()
    }
}

/// A place in an arena, plus one.
type Link = Option<NonZeroU32>;

#[derive(Clone, Copy, Debug, Default)]
struct Chain {
    first: Link,
    last: Link,
}

impl Chain {
    /// Adds the item at `index`, and returns the one that must now point to it.
    fn append(&mut self, index: usize) -> Option<usize> {
        let link = NonZeroU32::new(u32::try_from(index + 1).expect("memory ends before u32 does"));
        self.first = self.first.or(link);
        follow(std::mem::replace(&mut self.last, link))
    }
}

fn follow(link: Link) -> Option<usize> {
    link.map(|link| link.get() as usize - 1)
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    played: Option<(Color, Move)>,
    parent: u32,
    next_sibling: Link,
    children: Chain,
    notes: Chain,
}

/// Moves with their variations. The first child of each node continues the main line.
///
/// ```
/// use goren_records::{Annotation, Tree};
/// use goren_rules::Color::{Black, White};
///
/// let mut tree = Tree::new();
/// let first = tree.add(Tree::ROOT, Black, "h8".parse()?);
/// tree.add(first, White, "i9".parse()?);
/// let other = tree.add(first, White, "h9".parse()?);
/// tree.note(other, Annotation::Comment("The direct opening.".into()));
/// assert_eq!(tree.children(first).count(), 2);
/// assert_eq!(tree.played(tree.main_end()), Some((White, "i9".parse()?)));
/// # Ok::<(), goren_rules::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    nodes: Vec<Node>,
    notes: Vec<(Annotation, Link)>,
}

impl Tree {
    /// The first node. It never has a move, and holds the set-up stones.
    pub const ROOT: NodeId = NodeId(0);

    /// A tree with nothing but its root.
    pub fn new() -> Self {
        Self { nodes: vec![Node::default()], notes: Vec::new() }
    }

    /// A single line of `moves`, in which the colours alternate.
    pub(crate) fn of_line(first: Color, moves: &[Move]) -> Self {
        let link =
            |index: usize| NonZeroU32::new(index as u32 + 1).filter(|_| index <= moves.len());
        let child = |index| Chain { first: link(index), last: link(index) };
        let mut nodes = Vec::with_capacity(moves.len() + 1);
        nodes.push(Node { children: child(1), ..Node::default() });
        nodes.extend(moves.iter().enumerate().map(|(before, &next)| Node {
            played: Some((if before % 2 == 0 { first } else { !first }, next)),
            parent: before as u32,
            children: child(before + 2),
            ..Node::default()
        }));
        Self { nodes, notes: Vec::new() }
    }

    /// Adds a move as the last child of `parent`.
    pub fn add(&mut self, parent: NodeId, color: Color, next: Move) -> NodeId {
        let node = self.add_empty(parent);
        self.set_played(node, color, next);
        node
    }

    /// Adds a node without a move, to carry notes, as the last child of `parent`.
    pub fn add_empty(&mut self, parent: NodeId) -> NodeId {
        let index = self.nodes.len();
        let children = &mut self.nodes[parent.index()].children;
        if let Some(elder) = children.append(index) {
            self.nodes[elder].next_sibling = children.last;
        }
        self.nodes.push(Node { parent: parent.0, ..Node::default() });
        NodeId(index as u32)
    }

    pub(crate) fn set_played(&mut self, node: NodeId, color: Color, next: Move) {
        self.nodes[node.index()].played = Some((color, next));
    }

    /// Adds a note to `node`.
    pub fn note(&mut self, node: NodeId, note: Annotation) {
        let notes = &mut self.nodes[node.index()].notes;
        if let Some(elder) = notes.append(self.notes.len()) {
            self.notes[elder].1 = notes.last;
        }
        self.notes.push((note, None));
    }

    /// Adds `line` to the comment of `node`, unless that has it already.
    pub fn remark(&mut self, node: NodeId, line: &str) {
        let places = successors(follow(self.nodes[node.index()].notes.first), |&at| {
            follow(self.notes[at].1)
        });
        let last = places.filter(|&at| matches!(self.notes[at].0, Annotation::Comment(_))).last();
        match last.map(|at| &mut self.notes[at].0) {
            Some(Annotation::Comment(text)) if text.lines().any(|old| old == line) => {}
            Some(Annotation::Comment(text)) => text.extend(["\n", line]),
            _ => self.note(node, Annotation::Comment(line.to_owned())),
        }
    }

    /// The child of `parent` with this move, which is added if there is none.
    pub fn child(&mut self, parent: NodeId, color: Color, next: Move) -> NodeId {
        let found = self.children(parent).find(|&child| self.played(child) == Some((color, next)));
        found.unwrap_or_else(|| self.add(parent, color, next))
    }

    /// The number of nodes, the root included.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Every node, each after its parent.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    /// The move of `node`, and who played it.
    pub fn played(&self, node: NodeId) -> Option<(Color, Move)> {
        self.nodes[node.index()].played
    }

    /// The node before `node`; the root has none.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        (node != Self::ROOT).then(|| NodeId(self.nodes[node.index()].parent))
    }

    /// The nodes that follow `node`, the main line's first.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(self.first_child(node), |&child| self.next_sibling(child))
    }

    pub(crate) fn first_child(&self, node: NodeId) -> Option<NodeId> {
        follow(self.nodes[node.index()].children.first).map(|index| NodeId(index as u32))
    }

    pub(crate) fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        follow(self.nodes[node.index()].next_sibling).map(|index| NodeId(index as u32))
    }

    /// The notes of `node`, in the order in which they were added.
    pub fn notes(&self, node: NodeId) -> impl Iterator<Item = &Annotation> {
        let first = follow(self.nodes[node.index()].notes.first);
        successors(first, |&index| follow(self.notes[index].1)).map(|index| &self.notes[index].0)
    }

    pub(crate) fn all_notes(&self) -> impl Iterator<Item = &Annotation> {
        self.notes.iter().map(|(note, _)| note)
    }

    /// The root and the first child of each node after it.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(Self::ROOT), |&node| self.first_child(node))
    }

    /// The last node of the main line.
    pub fn main_end(&self) -> NodeId {
        self.main_line().last().unwrap_or(Self::ROOT)
    }

    /// Every node in the order of a file: each before its children, and those before its siblings.
    pub fn depth_first(&self) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(Self::ROOT), |&node| {
            let mut upwards = successors(Some(node), |&node| self.parent(node));
            self.first_child(node).or_else(|| upwards.find_map(|node| self.next_sibling(node)))
        })
    }

    pub(crate) fn require_within(&self, most_nodes: usize) -> Result<(), Error> {
        let most_notes = most_nodes.min(limits::NOTES);
        match self.notes.len() > most_notes {
            true => Err(limits::exceeded("the game", most_notes, "comments and marks")),
            false => limits::require_nodes(self.nodes.len(), most_nodes),
        }
    }
}

impl Default for Tree {
    fn default() -> Self {
        Self::new()
    }
}

/// Trees are equal if they have the same shape, moves and notes, in whatever order they grew.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.node_count() == other.node_count()
            && self.depth_first().zip(other.depth_first()).all(|(ours, theirs)| {
                self.played(ours) == other.played(theirs)
                    && self.children(ours).count() == other.children(theirs).count()
                    && self.notes(ours).eq(other.notes(theirs))
            })
    }
}
