//! The positions of the proof search, shared by its threads.

use std::sync::{
    Mutex, MutexGuard, PoisonError,
    atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use super::node::{Edge, Node, Value};
use crate::{
    board::Key,
    strategy::{Continuation, OutOfRoom},
    support::index::Index,
};

const FIRST_NODES: usize = 128;
/// A node that has not been visited for more collections than this gets no older.
const OLDEST: usize = 8;
const QUICKLY_FREED: usize = 1 << 15;
/// Fixed, although some systems differ by a few bytes, so that all fill up at the same moment.
const SLOT_BYTES: usize = 64;
const EDGE_BYTES: usize = 16;

#[derive(Debug, Default)]
struct Slot {
    /// The low half, and the high.
    key: [AtomicU64; 2],
    node: Mutex<Node>,
}

/// The high half of a key from a version 1 checkpoint, which has only the low.
pub(crate) const UNKNOWN_HALF: u64 = 0;

impl Slot {
    fn key(&self) -> Key {
        Key { low: self.key[0].load(Relaxed), high: self.key[1].load(Relaxed) }
    }

    fn node(&mut self) -> &mut Node {
        self.node.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Nothing points at a node but its key, so any may be dropped: that costs time and no truth.
/// Threads add to the table until it is full; only its owner can make room.
#[derive(Debug, Default)]
pub(crate) struct NodeTable {
    slots: Vec<Slot>,
    used: AtomicUsize,
    index: Index,
    edge_bytes: AtomicUsize,
    most_nodes: usize,
    most_edge_bytes: usize,
    generation: u8,
}

/// With what the allocator keeps for itself.
fn heap_bytes(edges: &[Edge]) -> usize {
    if edges.is_empty() { 0 } else { edges.len() * EDGE_BYTES + 16 }
}

impl Drop for NodeTable {
    fn drop(&mut self) {
        self.clear();
    }
}

impl NodeTable {
    pub fn set_budget(&mut self, bytes: usize) {
        self.most_nodes =
            (bytes * 2 / 5 / (SLOT_BYTES + Index::BYTES_EACH)).clamp(FIRST_NODES, 1 << 30);
        // The rest allows for gaps in the heap.
        self.most_edge_bytes = (bytes / 2).max(1 << 16);
    }

    pub fn clear(&mut self) {
        if !self.slots.is_empty() {
            if self.slots.len() > QUICKLY_FREED {
                // Freeing millions of edges takes seconds, which no answer should wait for. If no
                // thread can be had, they are dropped here.
                let slots = std::mem::take(&mut self.slots);
                _ = std::thread::Builder::new().spawn(move || drop(slots));
                self.index = Index::default();
            }
            self.slots.clear();
            self.index.reset(0);
            (self.used, self.edge_bytes, self.generation) = Default::default();
        }
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub fn generation(&self) -> u8 {
        self.generation
    }

    pub fn find(&self, key: Key) -> Option<u32> {
        self.index.find(key.low, |at| {
            let stored = self.slots[at as usize].key();
            stored.low == key.low && (stored.high == key.high || stored.high == UNKNOWN_HALF)
        })
    }

    /// Asks memory for what [`find`](Self::find) will read first.
    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        self.index.prefetch(key.low);
    }

    pub fn value_unless_busy(&self, at: u32) -> Option<Value> {
        Some(self.slots[at as usize].node.try_lock().ok()?.value)
    }

    pub fn lock(&self, at: u32) -> MutexGuard<'_, Node> {
        self.slots[at as usize].node.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, key: Key, mut node: Node) -> Result<u32, OutOfRoom> {
        if self.edge_bytes.load(Relaxed) > self.most_edge_bytes {
            return Err(OutOfRoom);
        }
        let at = self.used.fetch_add(1, Relaxed);
        let [low, high] = &self.slots.get(at).ok_or(OutOfRoom)?.key;
        low.store(key.low, Relaxed);
        high.store(key.high, Relaxed);
        if !node.edges.is_empty() {
            self.edge_bytes.fetch_add(heap_bytes(&node.edges), Relaxed);
        }
        node.generation = self.generation;
        *self.lock(at as u32) = node;
        self.index.insert(key.low, at as u32);
        Ok(at as u32)
    }

    /// Gives new edges to a node of this table, and books the difference.
    pub fn set_edges(&self, node: &mut Node, edges: Box<[Edge]>) {
        self.edge_bytes
            .fetch_add(heap_bytes(&edges).wrapping_sub(heap_bytes(&node.edges)), Relaxed);
        node.edges = edges;
    }

    pub fn is_full(&self) -> bool {
        self.used.load(Relaxed) >= self.slots.len()
            || self.edge_bytes.load(Relaxed) > self.most_edge_bytes
    }

    /// If the table is full, grows it or drops the nodes that are cheapest to make again.
    pub fn make_room(&mut self) {
        if !self.is_full() {
            return;
        }
        let (room, edges_fit) =
            (self.slots.len(), *self.edge_bytes.get_mut() <= self.most_edge_bytes);
        self.slots.truncate(*self.used.get_mut());
        if edges_fit && room < self.most_nodes {
            self.set_room((room * 3).clamp(FIRST_NODES, self.most_nodes));
        } else {
            self.drop_cheapest();
            self.set_room(room);
        }
    }

    /// Keeps the nodes of the highest worth, as far as they fill half of the table.
    fn drop_cheapest(&mut self) {
        let generation = self.generation;
        // Two points for each doubling of its work, less one for each collection since its last visit.
        let worth = |node: &Node| {
            let age = usize::from(generation.wrapping_sub(node.generation)).min(OLDEST);
            2 * node.work.max(1).ilog2() as usize + OLDEST - age
        };
        // By worth, the number of nodes and the bytes of their edges.
        let mut census = [(0, 0); 2 * u32::BITS as usize + OLDEST];
        for node in self.slots.iter_mut().map(Slot::node) {
            let (nodes, bytes) = &mut census[worth(node)];
            (*nodes, *bytes) = (*nodes + 1, *bytes + heap_bytes(&node.edges));
        }
        let (mut least, mut nodes, mut bytes) = (census.len(), 0, 0);
        while let Some(&(more_nodes, more_bytes)) = census[..least].last()
            && nodes + more_nodes <= self.most_nodes / 2
            && bytes + more_bytes <= self.most_edge_bytes / 2
        {
            (least, nodes, bytes) = (least - 1, nodes + more_nodes, bytes + more_bytes);
        }
        self.slots.retain_mut(|slot| worth(slot.node()) >= least);
        (self.edge_bytes, self.generation) = (AtomicUsize::new(bytes), generation.wrapping_add(1));
    }

    /// `slots` must hold the nodes in use and no more.
    fn set_room(&mut self, room: usize) {
        self.used = AtomicUsize::new(self.slots.len());
        self.index.reset(room);
        for (at, slot) in self.slots.iter().enumerate() {
            self.index.insert(slot.key().low, at as u32);
        }
        self.slots.reserve_exact(room - self.slots.len());
        self.slots.resize_with(room, Slot::default);
    }

    pub fn nodes(&mut self) -> impl ExactSizeIterator<Item = (Key, &mut Node)> {
        self.slots.iter_mut().take(*self.used.get_mut()).map(|slot| (slot.key(), slot.node()))
    }

    /// Shows `visit` every continuation that the table refers to.
    pub fn each_continuation(&mut self, visit: &mut dyn FnMut(&mut Continuation)) {
        for (_, node) in self.nodes() {
            let values = node.edges.iter_mut().map(|edge| &mut edge.value);
            values
                .chain([&mut node.value])
                .filter_map(Value::continuation_mut)
                .for_each(&mut *visit);
        }
    }
}
