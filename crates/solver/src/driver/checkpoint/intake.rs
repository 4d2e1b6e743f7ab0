//! Puts the nodes that are read into a table, so that each thread of the search holds a share of their edges.
//!
//! An allocator gives freed memory again only to the thread that took it. Had one thread read all
//! the edges, then those that the others make would come on top, however many were dropped.

use crate::{
    board::Key,
    search::{
        helpers::Helpers,
        proof::{NodeTable, node::Node},
    },
};

/// So many nodes are shared out at a time. Fewer are not worth starting a thread.
const BATCH: usize = 1 << 14;

pub(super) struct Intake<'a> {
    table: &'a mut NodeTable,
    helpers: &'a Helpers,
    threads: usize,
    batch: Vec<(Key, Node)>,
}

impl<'a> Intake<'a> {
    /// `threads` counts this one and the `helpers`.
    pub fn new(table: &'a mut NodeTable, helpers: &'a Helpers, threads: usize) -> Self {
        Self { table, helpers, threads, batch: Vec::new() }
    }

    pub fn add(&mut self, key: Key, node: Node) {
        self.batch.push((key, node));
        if self.batch.len() == BATCH {
            self.share_out();
            self.flush();
        }
    }

    /// Adds the nodes that are still waiting.
    pub fn flush(&mut self) {
        for (key, node) in self.batch.drain(..) {
            add_node(self.table, key, node);
        }
    }

    /// This thread keeps the first share. Each helper copies one of the others.
    fn share_out(&mut self) {
        if self.threads == 1 {
            return;
        }
        let share = BATCH.div_ceil(self.threads);
        let others = &mut self.batch[share..];
        let copies = self.helpers.each(self.threads - 1, |helper| {
            let nodes = others.iter().skip(helper * share).take(share);
            Vec::from_iter(nodes.map(|(_, node)| node.edges.clone()))
        });
        for ((_, node), edges) in others.iter_mut().zip(copies.into_iter().flatten()) {
            node.edges = edges;
        }
    }
}

pub(super) fn add_node(table: &mut NodeTable, key: Key, node: Node) {
    table.make_room();
    // A node that finds no room is only made again.
    _ = table.add(key, node);
}
