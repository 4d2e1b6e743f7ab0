//! The latest large records. They stay here, and the page reads each as it walks it.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    error::{Error, ErrorKind},
    files::{self, MOST_HELD_NODES, Opened},
    json,
    outline::{Content, Node, Outline},
    request::Request,
};

/// A record of up to so many nodes travels whole.
const SMALL_RECORD: usize = 2_000;
/// Beside its main line, a branch brings about this many nodes, the nearest first.
const BRANCH_NODES: usize = 40;

/// A part of a library, as a tree of its own.
#[derive(Serialize, JsonSchema)]
pub struct Branch<'a> {
    nodes: Vec<Node<Option<&'a Content>>>,
}

/// The newest is first.
#[derive(Debug, Default)]
pub struct RecentLibraries(Mutex<VecDeque<(u64, Arc<Outline>)>>);

impl RecentLibraries {
    fn kept(&self) -> MutexGuard<'_, VecDeque<(u64, Arc<Outline>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, id: u64) -> Result<Arc<Outline>, Error> {
        let found = self.kept().iter().find(|held| held.0 == id).map(|held| held.1.clone());
        found.ok_or_else(|| {
            Error::new(ErrorKind::LibraryGone, "that library is no longer held; open it again")
        })
    }

    /// As [`files::record`], but a large tree is held as a `library`, and only its first nodes are given.
    pub fn open(&self, request: &Request<'_>) -> Result<String, Error> {
        let id = request.id;
        let options = request.parse_query()?;
        let (heading, outline) = files::read_game(request.body, &options, MOST_HELD_NODES)?;
        if outline.len() <= SMALL_RECORD {
            return json::text(&Opened { heading, library: None, nodes: outline.whole() });
        }
        let answer =
            json::text(&Opened { heading, library: Some(id), nodes: branch(&outline, 0) })?;
        let (mut kept, mut nodes) = (self.kept(), 0);
        kept.push_front((id, outline.into()));
        kept.retain(|(held, outline)| {
            nodes += outline.len();
            *held == id || nodes <= MOST_HELD_NODES
        });
        Ok(answer)
    }

    /// The next nodes for `{"library": N, "node": UNREAD}`.
    pub fn branch(&self, body: &[u8]) -> Result<String, Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Place {
            library: u64,
            node: usize,
        }
        let Place { library, node } = json::parse(body)?;
        let outline = self.get(library)?;
        if node >= outline.len() {
            return Err(Error::invalid(format_args!(
                "the library has no node {node}; give the `unread` of one"
            )));
        }
        json::text(&Branch { nodes: branch(&outline, node) })
    }
}

/// A tree of its own with `top` as its root, breadth first. Each node has all its children or none.
fn branch(outline: &Outline, top: usize) -> Vec<Node<Option<&Content>>> {
    let (mut places, mut nodes, mut main_line) =
        (vec![top], vec![Node { parent: 0, ..outline.node(top) }], top);
    let mut at = 0;
    while let Some(&place) = places.get(at) {
        if place == main_line || nodes.len() < BRANCH_NODES {
            main_line += usize::from(place == main_line && !outline.below(place).is_empty());
            places.extend(outline.children(place));
            nodes.extend(
                outline.children(place).map(|child| Node { parent: at, ..outline.node(child) }),
            );
        } else if !outline.below(place).is_empty() {
            nodes[at].unread = Some(place);
        }
        at += 1;
    }
    nodes
}
