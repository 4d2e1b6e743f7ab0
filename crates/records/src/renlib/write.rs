use std::collections::{BTreeMap, HashSet};

use goren_rules::{Color, Move, Point, Size};

use super::{
    FLAG_PROPERTIES, HAS_COMMENT, HAS_LABEL, HAS_MORE_FLAGS, HAS_SIBLING, HEADER_BYTES, IS_LEAF,
    IS_NO_MOVE, SIGNATURE, TITLE_END,
};
use crate::{
    Annotation, Encoding, Error, ErrorKind, NodeId, Record, Tree,
    grid::row_from_top,
    limits,
    loss::{Loss, Losses},
    writer::as_moves,
};

/// A file holds one tree, so games are merged as far as they begin alike.
#[derive(Default)]
pub struct Library {
    tree: Tree,
    /// Given, or else chosen by the first record that has text beyond ASCII.
    encoding: Option<Encoding>,
    warning: Option<String>,
    /// The first lines of the comments that were read without a title.
    untitled: HashSet<String>,
}

impl Library {
    pub fn in_encoding(encoding: Encoding) -> Self {
        Self { encoding: Some(encoding), ..Self::default() }
    }

    /// What must be said of an encoding that was not given.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    fn choose_encoding(&mut self, record: &Record, losses: &mut Losses) {
        let texts = record.tree.all_notes().filter_map(|note| match note {
            Annotation::Comment(text) | Annotation::Label(_, text) if !text.is_ascii() => {
                Some(text)
            }
            _ => None,
        });
        for text in texts {
            let encoding = self.encoding.get_or_insert_with(|| {
                let kept = record.provenance.0.as_ref().and_then(|reading| reading.code_page);
                self.warning = Some(match kept {
                    Some(kept) => format!(
                        "the comments and labels are written in {kept}, as they were read; \
                         another encoding can be named"
                    ),
                    None => "the comments and labels are written in UTF-8, which RenLib does not \
                        show; name the code page of whoever will read them, such as gbk"
                        .into(),
                });
                kept.unwrap_or(Encoding::UTF_8)
            });
            losses.add_if(encoding.0.encode(text).2, Loss::Characters);
        }
    }

    pub fn add(&mut self, record: &Record, losses: &mut Losses) -> Result<(), Error> {
        let (source, board) = (&record.tree, Size::default());
        let first = source
            .main_line()
            .find(|&node| source.played(node).is_some())
            .unwrap_or_else(|| source.main_end());
        let opening = as_moves(record.game_to(first)?.start(), losses);
        let played = source.nodes().filter_map(|node| Some(source.played(node)?.1));
        if let Some(point) = played
            .chain(opening.iter().copied())
            .filter_map(Move::point)
            .find(|&p| !board.contains(p))
        {
            let message =
                format!("a .lib has only 15x15 points, and not {point}; write .sgf instead");
            return Err(Error::new(ErrorKind::Unfit, message));
        }
        self.choose_encoding(record, losses);
        self.untitled
            .extend(record.provenance.0.iter().flat_map(|reading| reading.untitled.clone()));
        let start = opening.iter().fold(Tree::ROOT, |node, &next| self.child(node, next));
        let mut places: Vec<Option<NodeId>> = Vec::with_capacity(source.node_count());
        for node in source.nodes() {
            // Nodes are numbered in the order of the file, so up to `first` they are its opening.
            let sets_up = node > first
                && source.notes(node).any(|note| matches!(note, Annotation::Stone(..)));
            losses.add_if(sets_up, Loss::LateSetup);
            let before = source
                .parent(node)
                .map_or(Some(start), |parent| places[parent.index()])
                .filter(|_| !sets_up);
            let place = before.map(|before| match source.played(node) {
                Some((color, next)) if color == self.turn(before) => self.child(before, next),
                Some((_, next)) => {
                    let pass = self.child(before, Move::Pass);
                    self.child(pass, next)
                }
                None => before,
            });
            places.push(place);
            let Some(place) = place else { continue };
            for note in source.notes(node) {
                match note {
                    Annotation::Label(at, text) if !board.contains(*at) || text.is_empty() => {
                        losses.add(Loss::Labels)
                    }
                    Annotation::Other(_) if flag(note) == 0 => losses.add(Loss::Properties),
                    Annotation::ToMove(color) if node > first && source.played(node).is_none() => {
                        losses.add_if(*color != self.turn(place), Loss::LateSetup);
                    }
                    Annotation::Stone(..) | Annotation::ToMove(_) => {}
                    _ if self.tree.notes(place).take(512).any(|held| held == note) => {}
                    _ => self.tree.note(place, note.clone()),
                }
            }
        }
        let end = places[source.main_end().index()];
        losses
            .add_if(end.is_some_and(|end| self.tree.first_child(end).is_some()), Loss::MainLineEnd);
        self.tree.require_within(limits::NODES)
    }

    fn turn(&self, node: NodeId) -> Color {
        self.tree.played(node).map_or(Color::Black, |(color, _)| !color)
    }

    fn child(&mut self, parent: NodeId, next: Move) -> NodeId {
        self.tree.child(parent, self.turn(parent), next)
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = [SIGNATURE, &[3, 4]].concat();
        bytes.resize(HEADER_BYTES, 0xff);
        let tree = &self.tree;
        let mut waiting = self.below(Tree::ROOT);
        let root = Item { point: None, node: Some(Tree::ROOT), label: None, has_sibling: false };
        let begins_with_stone = waiting.last().is_some_and(|first| first.point.is_some());
        // RenLib takes the first node without a point for the root, wherever it stands.
        let has_pass = tree.nodes().any(|node| matches!(tree.played(node), Some((_, Move::Pass))));
        if has_pass
            || !begins_with_stone
            || tree.notes(Tree::ROOT).any(|note| !matches!(note, Annotation::Label(..)))
        {
            waiting = vec![root];
        }
        while let Some(item) = waiting.pop() {
            let below = item.node.map(|node| self.below(node)).unwrap_or_default();
            self.encode(&item, below.is_empty(), &mut bytes);
            waiting.extend(below);
        }
        bytes
    }

    /// The nodes to write under `parent`, last first: its moves, then carriers for the other labels.
    fn below(&self, parent: NodeId) -> Vec<Item> {
        // A point has one label, so those of merged games are joined.
        let mut labels = BTreeMap::<Point, String>::new();
        for note in self.tree.notes(parent) {
            if let Annotation::Label(at, text) = note {
                let joined = labels.entry(*at).or_default();
                joined.extend([if joined.is_empty() { "" } else { " / " }, text]);
            }
        }
        let mut items: Vec<_> = (self.tree.children(parent))
            .map(|child| {
                let point = self.tree.played(child).and_then(|(_, next)| next.point());
                let label = point.and_then(|at| labels.remove(&at));
                Item { point, node: Some(child), label, has_sibling: true }
            })
            .collect();
        items.extend(labels.into_iter().map(|(at, text)| Item {
            point: Some(at),
            node: None,
            label: Some(text),
            has_sibling: true,
        }));
        items.reverse();
        if let Some(last) = items.first_mut() {
            last.has_sibling = false;
        }
        items
    }

    fn encode(&self, item: &Item, is_leaf: bool, bytes: &mut Vec<u8>) {
        let notes = || item.node.into_iter().flat_map(|node| self.tree.notes(node));
        let comments = notes().filter_map(|note| {
            if let Annotation::Comment(text) = note { Some(text.as_str()) } else { None }
        });
        let comment = comments.collect::<Vec<_>>().join("\n").replace(['\0', TITLE_END], " ");
        let flags = [
            (item.has_sibling, HAS_SIBLING),
            (is_leaf, IS_LEAF),
            (!comment.is_empty(), HAS_COMMENT),
            (item.node.is_none(), IS_NO_MOVE),
            (item.label.is_some(), HAS_MORE_FLAGS),
        ];
        let flags = flags
            .into_iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, flag)| flag)
            .chain(notes().map(flag));
        bytes.push(
            item.point.map_or(0, |at| 16 * row_from_top(at, Size::default()) + at.column() + 1),
        );
        bytes.push(flags.fold(0, |all, flag| all | flag));
        bytes.extend(item.label.as_ref().map(|_| [0, HAS_LABEL]).into_iter().flatten());
        let encoding = self.encoding.unwrap_or(Encoding::UTF_8);
        let mut push_text = |text: &str| {
            bytes.extend(&*encoding.0.encode(&text.replace('\0', " ").replace('\n', "\r\n")).0);
            bytes.resize((bytes.len() | 1) + 1, 0);
        };
        match comment.split_once('\n') {
            None if comment.is_empty() => {}
            _ if comment.lines().next().is_some_and(|first| self.untitled.contains(first)) => {
                push_text(&format!("{TITLE_END}{comment}"));
            }
            None => push_text(&comment),
            Some(("", _) | (_, "")) => push_text(&format!("{TITLE_END}{comment}")),
            Some((title, body)) => push_text(&format!("{title}{TITLE_END}{body}")),
        }
        if let Some(label) = &item.label {
            push_text(label);
        }
    }
}

/// A node of the file: one of the tree, or with none a carrier for a label.
struct Item {
    point: Option<Point>,
    node: Option<NodeId>,
    label: Option<String>,
    has_sibling: bool,
}

fn flag(note: &Annotation) -> u8 {
    let Annotation::Other(property) = note else { return 0 };
    FLAG_PROPERTIES
        .into_iter()
        .find(|(_, name)| *name == property.name())
        .map_or(0, |(flag, _)| flag)
}
