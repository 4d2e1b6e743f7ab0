//! A tree that the page sends, as a record. It may have millions of nodes, so they are read one at a time.

use std::fmt;

use goren_records::{Annotation, NodeId, Property, Record, Tree, limits::ITEM_BYTES};
use goren_rules::{Color, Move, Position};
use goren_solver::{Options, Review};
use serde::{
    Deserialize, Deserializer,
    de::{SeqAccess, Visitor},
};
use serde_json::value::RawValue;

use super::{
    error::Error,
    json::parse,
    libraries::RecentLibraries,
    outline::{About, Content, MOST_NODES, Node, Outline},
};
use crate::{
    Judgement, Language, Problem, ReviewReport,
    review::signature::{sign, without_review},
};

/// The record of a tree, with its reviews written in `language`. What the page has not read comes from `libraries`.
pub fn read(body: &[u8], libraries: &RecentLibraries, language: Language) -> Result<Record, Error> {
    #[derive(Deserialize)]
    struct Keys<'a> {
        start: Position,
        #[serde(default)]
        info: About,
        library: Option<u64>,
        #[serde(borrow)]
        nodes: Option<&'a RawValue>,
        #[serde(default)]
        reviews: Vec<(usize, Review)>,
    }
    let Keys { start, info, library, nodes, reviews } = parse(body)?;
    let library = library.map(|id| libraries.get(id)).transpose()?;
    let mut record = Record::from_position(&start);
    info.write_to(&mut record);
    let (library, first) = (library.as_deref(), start.to_move());
    let mut builder = RecordBuilder {
        record,
        library,
        first,
        made: Vec::new(),
        notes: 0,
        grafted: 0,
        refusal: None,
    };
    let read = nodes.map_or(Ok(()), |nodes| nodes.deserialize_seq(&mut builder));
    builder.refusal.take().map_or(read.map_err(Error::from), Err)?;
    let reviews = reviews.into_iter().map(|(last, review)| builder.reviewed(last, review));
    let reviews = reviews.collect::<Result<Vec<_>, _>>()?;
    let mut record = builder.record;
    record.tree = with_reviews(record.tree, &reviews, language);
    Ok(record)
}

struct RecordBuilder<'a> {
    record: Record,
    library: Option<&'a Outline>,
    first: Color,
    /// For each node so far, its place in the record and whose turn it is after it.
    made: Vec<(NodeId, Color)>,
    notes: usize,
    /// How many nodes have come from the library.
    grafted: usize,
    refusal: Option<Error>,
}

impl<'de> Visitor<'de> for &mut RecordBuilder<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of nodes")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut nodes: A) -> Result<(), A::Error> {
        while self.refusal.is_none()
            && let Some(node) = nodes.next_element()?
        {
            self.refusal = self.add(node).err();
        }
        Ok(())
    }
}

impl RecordBuilder<'_> {
    fn add(&mut self, text: &RawValue) -> Result<(), Error> {
        let index = self.made.len();
        let refusal = |cause| Error::invalid(format_args!("node {index} {cause}"));
        if text.get().len() > 16 * ITEM_BYTES {
            return Err(Error::too_large(format_args!(
                "node {index} is over 16 MiB; shorten its notes"
            )));
        }
        let Node::<Content> { parent, played, content, unread } = parse(text.get().as_bytes())?;
        self.notes +=
            usize::from(!content.comment.is_empty()) + content.labels.len() + content.other.len();
        if index >= MOST_NODES || self.notes > MOST_NODES {
            return Err(Error::too_large(format_args!(
                "the tree has over {MOST_NODES} nodes or notes, too many for the page; split it"
            )));
        }
        let after = match (self.made.get(parent), played) {
            (_, None) if index == 0 => None,
            (Some(&parent), Some(next)) => Some((parent, next)),
            _ if index == 0 => return Err(refusal("is the root, and must have no move")),
            _ => return Err(refusal("needs a move, and an earlier node as its parent")),
        };
        let made = self.put(after, Some(&content)).map_err(refusal)?;
        self.made.push(made);
        unread.map_or(Ok(()), |node| self.graft(made, node).map_err(refusal))
    }

    /// Adds a move after a node, or else takes the root.
    fn put(
        &mut self,
        after: Option<((NodeId, Color), Move)>,
        content: Option<&Content>,
    ) -> Result<(NodeId, Color), &'static str> {
        let (size, tree) = (self.record.size, &mut self.record.tree);
        let labelled = content.iter().flat_map(|content| content.labels.keys().copied());
        if !labelled
            .chain(after.and_then(|(_, next)| next.point()))
            .all(|point| size.contains(point))
        {
            return Err("has a point off the board; correct it, or the size");
        }
        let (id, turn) = after.map_or((Tree::ROOT, self.first), |((parent, turn), next)| {
            (tree.add(parent, turn, next), !turn)
        });
        let Some(Content { comment, labels, other, ends }) = content else { return Ok((id, turn)) };
        if !comment.is_empty() {
            tree.note(id, Annotation::Comment(comment.clone()));
        }
        labels
            .iter()
            .for_each(|(&point, text)| tree.note(id, Annotation::Label(point, text.clone())));
        for (name, value) in other {
            let property = Property::new(name, value)
                .ok_or("has a property that SGF cannot hold; remove it")?;
            tree.note(id, Annotation::Other(property));
        }
        if *ends {
            tree.add_empty(id);
        }
        Ok((id, turn))
    }

    /// Adds all that the library has below its `node`.
    fn graft(&mut self, top: (NodeId, Color), node: usize) -> Result<(), &'static str> {
        let library = self.library.filter(|library| node < library.len());
        let library = library.ok_or("is unread, and no library has it; open the file again")?;
        let mut made = vec![top];
        self.grafted += library.below(node).len();
        if self.grafted > library.len() {
            return Err("is unread, and so is the same part of the library elsewhere; remove one");
        }
        for below in library.below(node).map(|below| library.node(below)) {
            let after = below.played.map(|next| (made[below.parent - node], next));
            made.push(self.put(after, below.content)?);
        }
        Ok(())
    }

    /// The game up to the node `last`, with its review.
    fn reviewed(&self, last: usize, review: Review) -> Result<Reviewed, Error> {
        let unfit = || {
            Error::invalid(format_args!("the review at node {last} is not of that line; remove it"))
        };
        let last = self.made.get(last).ok_or_else(unfit)?.0;
        let game = self.record.game_to(last)?;
        let noted = review.notes.iter().map(|note| (note.number, note.played));
        if !noted.eq((1..).zip(game.moves().iter().copied()).take(review.notes.len())) {
            return Err(unfit());
        }
        let is_main_line = self.record.tree.main_line().any(|node| node == last);
        let judgement = Judgement::new(&game, &self.record);
        let problem = Problem::new(game, &self.record, Options::default());
        let report = ReviewReport { judgement, review, problem, record: Record::default() };
        Ok(Reviewed { report, is_main_line })
    }
}

struct Reviewed {
    report: ReviewReport,
    is_main_line: bool,
}

/// `tree` with `reviews` written in. One of the main line replaces what earlier ones have written.
fn with_reviews(tree: Tree, reviews: &[Reviewed], language: Language) -> Tree {
    if reviews.is_empty() {
        return tree;
    }
    let replaces = reviews.iter().any(|reviewed| reviewed.is_main_line);
    let unreviewed = if replaces { without_review(&tree) } else { tree };
    let mut tree = unreviewed.clone();
    for Reviewed { report, is_main_line } in reviews {
        // A line that only an earlier review had added is gone, and its own review goes with it.
        if let Some(nodes) = nodes_of_line(&unreviewed, report.problem.game.moves()) {
            report.annotate(&mut tree, &nodes, *is_main_line, language);
        }
    }
    sign(&mut tree, &unreviewed);
    tree
}

/// The nodes of the first line that has `moves`. Two variations may begin with one move.
fn nodes_of_line(tree: &Tree, moves: &[Move]) -> Option<Vec<Option<NodeId>>> {
    let mut reached = vec![Tree::ROOT];
    for &next in moves {
        let children = reached.iter().flat_map(|&node| tree.children(node));
        let plays_it = |&child: &NodeId| tree.played(child).is_some_and(|(_, it)| it == next);
        reached = children.filter(plays_it).collect();
    }
    let upwards = std::iter::successors(Some(*reached.first()?), |&node| tree.parent(node));
    let mut nodes: Vec<_> = upwards.take(moves.len()).map(Some).collect();
    nodes.reverse();
    Some(nodes)
}
