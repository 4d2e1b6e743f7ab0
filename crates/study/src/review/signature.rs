//! How a later review knows what an earlier one wrote, so that it replaces that and nothing else.
//!
//! A node that a review has written on gets the SGF property `REVIEW`. It holds its version, 1, and a
//! checksum of each line that was added to the comment. On the first node of a variation it holds one of the
//! whole variation. Whatever a person has changed since no longer matches, and stays.

use std::collections::HashSet;

use goren_records::{Annotation, NodeId, Property, Tree};

use crate::edit::{edited, property};

const NAME: &str = "REVIEW";
const VERSION: &str = "1";

/// Signs all that `tree` has gained since it was `before`.
pub(crate) fn sign(tree: &mut Tree, before: &Tree) {
    let is_old = |node: NodeId| node.index() < before.node_count();
    for node in tree.nodes() {
        let old_lines: Vec<&str> =
            if is_old(node) { lines(before, node).collect() } else { Vec::new() };
        let new_lines = lines(tree, node).filter(|line| !old_lines.contains(line));
        let mut sums: Vec<String> = new_lines.map(checksum).collect();
        if !is_old(node) && tree.parent(node).is_some_and(is_old) {
            sums.push(checksum_of_variation(tree, node));
        }
        let signature = Property::new(NAME, &format!("{VERSION} {}", sums.join(" ")));
        if let Some(signature) = signature.filter(|_| !sums.is_empty()) {
            tree.note(node, Annotation::Other(signature));
        }
    }
}

/// `tree` less all that is signed.
pub(crate) fn without_review(tree: &Tree) -> Tree {
    let signature = |node| tree.notes(node).find_map(checksums);
    // A variation that has become the main line is the person's own.
    let main_line: HashSet<NodeId> = tree.main_line().collect();
    let keeps = |node| {
        let is_signed = |sums: &str| sums.contains(&checksum_of_variation(tree, node));
        main_line.contains(&node) || !signature(node).is_some_and(is_signed)
    };
    edited(tree, keeps, |node, note| match (note, signature(node)) {
        (Annotation::Comment(text), Some(sums)) => {
            let own = text.lines().filter(|line| !sums.contains(&checksum(line)));
            let own: Vec<&str> = own.collect();
            (!own.is_empty()).then(|| Annotation::Comment(own.join("\n")))
        }
        _ => checksums(note).is_none().then(|| note.clone()),
    })
}

/// Those of a signature, as one text.
fn checksums(note: &Annotation) -> Option<&str> {
    property(note, NAME)?.strip_prefix(VERSION)?.strip_prefix(' ')
}

fn lines(tree: &Tree, node: NodeId) -> impl Iterator<Item = &str> {
    let comments = tree.notes(node).filter_map(|note| match note {
        Annotation::Comment(text) => Some(text),
        _ => None,
    });
    comments.flat_map(|text| text.lines())
}

fn checksum(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

/// Of the moves from `first` on, how they branch, their comments, and how many other notes they have.
fn checksum_of_variation(tree: &Tree, first: NodeId) -> String {
    let mut text = String::new();
    let mut waiting = vec![first];
    while let Some(node) = waiting.pop() {
        let is_other = |note: &&Annotation| {
            checksums(note).is_none() && !matches!(note, Annotation::Comment(_))
        };
        let others = tree.notes(node).filter(is_other).count();
        text.extend(tree.played(node).map(|(_, next)| next.to_string()));
        text += &format!(" {} {others}\n", tree.children(node).count());
        text.extend(lines(tree, node));
        waiting.extend(tree.children(node));
    }
    checksum(&text)
}
