//! A review written into the game's own record.

use goren_records::{NodeId, Note, Record, Tree};
use goren_rules::{Color, Move};
use goren_solver::{Merit, Outcome};

use super::{Reviewed, story};

/// The most better moves that become variations; the comment tells of the others.
const MOST_VARIATIONS: usize = 8;

/// The record with each mark as a comment, and the winning lines and better moves as variations.
/// What the record held stays, and its main line is not lengthened.
pub(super) fn record(reviewed: &Reviewed) -> Record {
    let Reviewed { entry, review, .. } = reviewed;
    let moves = |tree: &Tree| -> Vec<_> {
        tree.main_line().filter(|&node| tree.played(node).is_some()).collect()
    };
    let mut record = entry.record.clone();
    // An implied pass or stones set up in mid-game leave the tree out of step with the referee.
    if moves(&record.tree).len() != entry.game.moves().len() {
        record.tree = Record::from_game(&entry.game).tree;
    }
    // The marks hold under this rule alone.
    record.rule = Some(entry.game.position().rule());

    let (nodes, tree) = (moves(&record.tree), &mut record.tree);
    tree.note(Tree::ROOT, Note::Comment(story::summary(reviewed)));
    for (note, &node) in review.notes.iter().zip(&nodes) {
        let (Some(mark), Some(parent)) = (&note.mark, tree.parent(node)) else { continue };
        tree.note(node, Note::Comment(story::remarks(reviewed, note, mark).join("\n")));
        let mut vary = |line: &[Move], remark: String| {
            if let Some(first) = graft(tree, parent, note.color, line) {
                tree.note(first, Note::Comment(remark));
            }
        };
        if let Some(after) =
            story::answer_after(reviewed, note).filter(|after| after.result == Outcome::Win)
        {
            let remark = format!("{} wins by force.", (!note.color).title());
            vary(&[&[note.played], &after.line[..]].concat(), remark);
        }
        for &better in mark.better.iter().take(MOST_VARIATIONS) {
            let alone = [better.into()];
            let has_line = mark.merit == Merit::Wins && note.before.line.starts_with(&alone);
            vary(
                if has_line { &note.before.line } else { &alone },
                story::advice(reviewed, note, mark),
            );
        }
    }
    record
}

/// Adds `line` below `at`, sharing the moves that are there. Returns the first node that is new.
fn graft(tree: &mut Tree, mut at: NodeId, mut color: Color, line: &[Move]) -> Option<NodeId> {
    let (end, mut first) = (tree.main_end(), None);
    for (index, &next) in line.iter().enumerate() {
        let goes_on = index + 1 < line.len();
        let shared = tree
            .children(at)
            .find(|&child| tree.played(child) == Some((color, next)) && !(child == end && goes_on));
        at = shared.unwrap_or_else(|| {
            let added = tree.add(at, color, next);
            first = first.or(Some(added));
            added
        });
        color = !color;
    }
    first
}
