//! A review written into the game's own record.

use goren_records::{Annotation, NodeId, Record, Tree};
use goren_rules::{Color, Move};
use goren_solver::{Mark, Merit, Note, Outcome};

use super::{
    ReviewReport, chinese,
    signature::{sign, without_review},
};
use crate::{Language, edit::nodes_of_moves};

/// The most better moves that become variations; the comment tells of the others.
const MOST_VARIATIONS: usize = 8;

impl ReviewReport {
    /// The record with each mark and slip as a comment, and the winning lines and better moves as
    /// variations. They replace those of an earlier review. All else that the record held stays, and its
    /// main line is not lengthened.
    pub fn annotated(&self) -> Record {
        let (game, mut record) = (&self.problem.game, self.record.clone());
        // The marks hold under this rule alone.
        record.rule = Some(game.position().rule());
        let unreviewed = without_review(&record.tree);
        record.tree = unreviewed.clone();
        let nodes = nodes_of_moves(&record.tree, game);
        self.annotate(&mut record.tree, &nodes, true, Language::English);
        sign(&mut record.tree, &unreviewed);
        record
    }

    /// `nodes` are those of the reviewed moves. Only the main line's review is summed up at the root.
    pub(crate) fn annotate(
        &self,
        tree: &mut Tree,
        nodes: &[Option<NodeId>],
        is_main_line: bool,
        language: Language,
    ) {
        let words = Words { report: self, is_chinese: language == Language::Chinese };
        if is_main_line {
            comment(tree, Tree::ROOT, words.summary());
        }
        let dead = self.review.drawn_from.and_then(|number| *nodes.get(number.checked_sub(1)?)?);
        dead.into_iter().for_each(|node| comment(tree, node, words.drawn_from_here().into()));
        for (index, note) in self.review.notes.iter().enumerate() {
            if note.mark.is_none() && note.slip.is_none() {
                continue;
            }
            // A pass that the record only implies is remarked on at the move before it.
            let nearest = nodes.iter().take(index + 1).rev().find_map(|&node| node);
            comment(tree, nearest.unwrap_or(Tree::ROOT), words.remarks(note).join("\n"));
            let parent = match nodes.get(index).copied().flatten() {
                // A sibling of this node would lack the stones that it sets up.
                Some(node)
                    if tree.notes(node).any(|note| matches!(note, Annotation::Stone(..))) =>
                {
                    None
                }
                node => node.and_then(|node| tree.parent(node)),
            };
            let Some(parent) = parent else { continue };
            let mut vary = |line: &[Move], remark: String| {
                if let Some(first) = graft(tree, parent, note.color, line) {
                    tree.note(first, Annotation::Comment(remark));
                }
            };
            for &better in note.slip.iter().flat_map(|slip| &slip.better) {
                vary(&[better.into()], words.seems_better(note));
            }
            let Some(mark) = &note.mark else { continue };
            if let Some(after) =
                self.answer_after(note).filter(|after| after.result == Outcome::Win)
            {
                let remark = words.wins_by_force(!note.color);
                vary(&[&[note.played], &after.line[..]].concat(), remark);
            }
            for &better in mark.better.iter().take(MOST_VARIATIONS) {
                let alone = [better.into()];
                let has_line = mark.merit == Merit::Wins && note.before.line.starts_with(&alone);
                vary(if has_line { &note.before.line } else { &alone }, words.advice(note, mark));
            }
        }
    }
}

/// A review's comments in one language.
struct Words<'a> {
    report: &'a ReviewReport,
    is_chinese: bool,
}

impl Words<'_> {
    fn summary(&self) -> String {
        if self.is_chinese { chinese::summary(self.report) } else { self.report.summary() }
    }

    fn remarks(&self, note: &Note) -> Vec<String> {
        if self.is_chinese {
            chinese::remarks(self.report, note)
        } else {
            self.report.remarks(note)
        }
    }

    fn advice(&self, note: &Note, mark: &Mark) -> String {
        if self.is_chinese { chinese::advice(note, mark) } else { self.report.advice(note, mark) }
    }

    fn drawn_from_here(&self) -> &'static str {
        if self.is_chinese {
            chinese::DRAWN_FROM_HERE
        } else {
            "From here on the game is proved drawn."
        }
    }

    fn seems_better(&self, note: &Note) -> String {
        if self.is_chinese {
            chinese::seems_better(note)
        } else {
            format!("This seems better than {}.", note.played)
        }
    }

    fn wins_by_force(&self, winner: Color) -> String {
        if self.is_chinese {
            chinese::wins_by_force(winner)
        } else {
            format!("{} wins by force.", winner.title())
        }
    }
}

/// A node has one comment, which other readers insist on.
fn comment(tree: &mut Tree, node: NodeId, text: String) {
    text.lines().for_each(|line| tree.remark(node, line));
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
