//! A node of the table, while one thread has it.

use std::{
    ops::{Deref, DerefMut},
    sync::MutexGuard,
};

use super::edge_pool::{EdgePool, Span};
use crate::{
    search::proof::{
        edge::{Edge, Edges},
        node::{Node, NodeCopy},
    },
    strategy::OutOfRoom,
};

/// What the lock of a slot guards.
#[derive(Debug, Default)]
pub(super) struct Stored {
    pub node: Node,
    pub edges: Span,
}

pub(crate) struct Locked<'a> {
    pub(super) stored: MutexGuard<'a, Stored>,
    pub(super) pool: &'a EdgePool,
}

impl Locked<'_> {
    #[inline(always)]
    pub fn edges(&self) -> Edges<'_> {
        self.pool.get(self.stored.edges)
    }

    /// The node and its edges, to change the one while reading the others.
    #[inline(always)]
    pub fn parts(&mut self) -> (&mut Node, Edges<'_>) {
        let edges = self.pool.get(self.stored.edges);
        (&mut self.stored.node, edges)
    }

    /// If there is no room, the node keeps the edges that it had.
    #[inline(always)]
    pub fn set_edges(&mut self, edges: &[Edge]) -> Result<(), OutOfRoom> {
        self.stored.edges = self.pool.replace(self.stored.edges, edges)?;
        Ok(())
    }

    pub fn drop_edges(&mut self) {
        self.stored.edges = Span::default();
    }

    pub fn copy(&self) -> NodeCopy {
        NodeCopy { node: self.stored.node, edges: self.edges().iter().collect() }
    }
}

impl Deref for Locked<'_> {
    type Target = Node;

    #[inline(always)]
    fn deref(&self) -> &Node {
        &self.stored.node
    }
}

impl DerefMut for Locked<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Node {
        &mut self.stored.node
    }
}
