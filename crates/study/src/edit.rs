//! Changes to a record's main line.

use goren_records::{Annotation, NodeId, Record, Tree};
use goren_rules::Game;

/// A game has fewer moves than were asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game ends after move {length}")]
#[non_exhaustive]
pub struct PastTheEnd {
    /// The number of moves that it has.
    pub length: usize,
}

/// Leaves the first `moves` moves of the main line with their notes, and no claim of a result.
///
/// # Errors
///
/// The main line is shorter. The record is then left as it is.
pub fn cut(record: &mut Record, moves: usize) -> Result<(), PastTheEnd> {
    let length = record.tree.main_line().filter_map(|node| record.tree.played(node)).count();
    if moves > length {
        return Err(PastTheEnd { length });
    }
    let whole = std::mem::take(&mut record.tree);
    let (mut end, mut left) = (Tree::ROOT, moves);
    for node in whole.main_line() {
        if whole.played(node).is_some() {
            let Some(fewer) = left.checked_sub(1) else { break };
            left = fewer;
        }
        end = copy(&whole, node, &mut record.tree, end);
    }
    record.info.result = None;
    Ok(())
}

/// `record` with `game` as its main line, where `game` was made from that line by taking moves
/// back and playing on. The moves that were taken back become a variation.
pub fn with_main_line(record: &Record, game: &Game) -> Record {
    let Ok(recorded) = record.game() else { return Record::from_game(game) };
    let shared = recorded.moves().iter().zip(game.moves()).take_while(|(a, b)| a == b).count();
    let (old, nodes) = (&record.tree, nodes_of_moves(&record.tree, &recorded));
    let is_any_undone = shared < nodes.len();
    let fork = match nodes[shared..].iter().find_map(|&node| node) {
        Some(first_undone) => old.parent(first_undone),
        None if is_any_undone => nodes.iter().rev().find_map(|&node| node),
        None => Some(old.main_end()),
    };
    // The passes that the record only implies there are written out.
    let kept = nodes[..shared].iter().rposition(Option::is_some).map_or(0, |last| last + 1);

    let (mut tree, mut copies) = (Tree::new(), vec![Tree::ROOT; old.node_count()]);
    for node in old.depth_first() {
        let parent = old.parent(node).map_or(Tree::ROOT, |parent| copies[parent.index()]);
        let mut end = copy(old, node, &mut tree, parent);
        copies[node.index()] = end;
        if Some(node) != fork {
            continue;
        }
        for (index, &next) in game.moves().iter().enumerate().skip(kept) {
            let first = game.start().to_move();
            end = tree.add(end, if index % 2 == 0 { first } else { !first }, next);
        }
        if is_any_undone && kept == game.moves().len() {
            // Without a node to end on, the main line would run on into the moves taken back.
            tree.add_empty(end);
        }
    }
    let mut changed = record.clone();
    changed.tree = tree;
    // Stones set up on a node that was taken back leave no place to go on from.
    if !changed
        .game()
        .is_ok_and(|replayed| replayed.start() == game.start() && replayed.moves() == game.moves())
    {
        changed.tree = Record::from_game(game).tree;
    }
    changed
}

/// `tree` with only the variations that it `keeps`, and with each note as `edit` leaves it.
pub(crate) fn edited(
    tree: &Tree,
    keeps: impl Fn(NodeId) -> bool,
    edit: impl Fn(NodeId, &Annotation) -> Option<Annotation>,
) -> Tree {
    let mut made = Tree::new();
    let mut copies = vec![None; tree.node_count()];
    for node in tree.depth_first() {
        let parent = tree.parent(node).map(|parent| copies[parent.index()]);
        let copy = match (parent, tree.played(node)) {
            (None, _) => Tree::ROOT,
            (Some(Some(parent)), Some((color, next))) if keeps(node) => {
                made.add(parent, color, next)
            }
            (Some(Some(parent)), None) if keeps(node) => made.add_empty(parent),
            _ => continue,
        };
        copies[node.index()] = Some(copy);
        tree.notes(node).filter_map(|note| edit(node, note)).for_each(|note| made.note(copy, note));
    }
    made
}

/// The value of the SGF property of this `name`, if `note` is one.
pub(crate) fn property<'a>(note: &'a Annotation, name: &str) -> Option<&'a str> {
    match note {
        Annotation::Other(property) if property.name() == name => Some(property.value()),
        _ => None,
    }
}

/// Copies one node with its notes below `parent`, or the root's notes to the root.
fn copy(from: &Tree, node: NodeId, to: &mut Tree, parent: NodeId) -> NodeId {
    let made = match from.played(node) {
        Some((color, next)) => to.add(parent, color, next),
        None if node == Tree::ROOT => Tree::ROOT,
        None => to.add_empty(parent),
    };
    from.notes(node).for_each(|note| to.note(made, note.clone()));
    made
}

/// For each move of `game`, which is the main line of `tree`, its node. A pass that is only implied
/// has none. They are matched from the end, since stones set up in mid-game begin the game anew.
pub(crate) fn nodes_of_moves(tree: &Tree, game: &Game) -> Vec<Option<NodeId>> {
    let mut played: Vec<_> = tree.main_line().filter(|&node| tree.played(node).is_some()).collect();
    let (mut nodes, first) = (vec![None; game.moves().len()], game.start().to_move());
    for (index, &next) in game.moves().iter().enumerate().rev() {
        let color = if index % 2 == 0 { first } else { !first };
        nodes[index] = played.pop_if(|&mut node| tree.played(node) == Some((color, next)));
    }
    nodes
}
