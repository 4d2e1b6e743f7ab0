//! The words and labels with which a puzzle is set. For some tasks they are all that says what to find.

use std::collections::BTreeMap;

use goren_rules::Point;
use serde::Serialize;

use crate::{Annotation, NodeId, Record, Tree};

/// What a puzzle's author tells its solver. As JSON it is `comment` and `labels`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Wording {
    /// The question in the author's own words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    /// The text on each point that the question names.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(feature = "schema", schemars(with = "BTreeMap<String, String>"))]
    pub labels: BTreeMap<Point, String>,
}

impl Record {
    /// The comment at the root and the labels on the last position, if the record has a task.
    pub fn wording(&self) -> Wording {
        if self.info.task.is_none() {
            return Wording::default();
        }
        let (mut comments, mut labels) = (Vec::new(), BTreeMap::new());
        let end = self.tree.main_end();
        let ends = [Tree::ROOT].into_iter().chain((end != Tree::ROOT).then_some(end));
        for node in ends {
            for note in self.tree.notes(node).filter(|note| self.is_wording(node, note)) {
                match note {
                    Annotation::Comment(text) => comments.push(text.as_str()),
                    Annotation::Label(point, text) => _ = labels.insert(*point, text.clone()),
                    _ => {}
                }
            }
        }
        Wording { comment: (!comments.is_empty()).then(|| comments.join("\n")), labels }
    }

    pub(crate) fn is_wording(&self, node: NodeId, note: &Annotation) -> bool {
        self.info.task.is_some()
            && match note {
                Annotation::Comment(_) => node == Tree::ROOT,
                Annotation::Label(..) => node == self.tree.main_end(),
                _ => false,
            }
    }

    pub(crate) fn add_wording(&mut self, wording: Wording) {
        if let Some(comment) = wording.comment {
            self.tree.note(Tree::ROOT, Annotation::Comment(comment));
        }
        let end = self.tree.main_end();
        for (point, text) in wording.labels {
            self.tree.note(end, Annotation::Label(point, text));
        }
    }
}
