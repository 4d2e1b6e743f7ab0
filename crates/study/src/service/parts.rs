//! A record that sets up stones in mid-tree, such as a book of puzzles, is several games to the page.

use std::collections::HashSet;

use goren_records::{Annotation, NodeId, Record, Tree};
use goren_rules::Position;

use super::error::Error;

/// Each part is replayed from the root, so their number is bounded.
const MOST_PARTS: usize = 5_000;

/// A stretch of a record that is played from one position.
pub struct Part {
    pub root: NodeId,
    pub start: Position,
    /// The length of its main line.
    pub moves: usize,
}

pub fn parts(record: &Record) -> Result<Vec<Part>, Error> {
    let tree = &record.tree;
    // Up to the first move or fork, set-up stones belong to the start.
    let mut opening = HashSet::from([Tree::ROOT]);
    opening.extend(tree.main_line().zip(tree.main_line().skip(1)).map_while(|(node, next)| {
        (tree.played(node).is_none() && tree.children(node).count() == 1).then_some(next)
    }));
    let sets_up =
        |&node: &NodeId| tree.notes(node).any(|note| matches!(note, Annotation::Stone(..)));
    let later: Vec<_> = tree.nodes().filter(sets_up).filter(|n| !opening.contains(n)).collect();
    if later.len() > MOST_PARTS {
        return Err(Error::too_large(format!(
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
