//! The positions of the proof search, shared by its threads.

use std::{
    ops::AddAssign,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use crossbeam_utils::CachePadded;

use super::node::{Edge, Node, Value};
use crate::{
    board::Key,
    strategy::{Continuation, OutOfRoom},
    support::index::Index,
};

/// The room of a new table, in nodes. It is small so that a short question touches little memory.
const FIRST_NODES: usize = 128;
/// The most nodes that the index can number, with room to spare.
const MOST_NODES: usize = 1 << 30;
/// A full table grows by this factor, so that it is seldom indexed anew.
const GROWTH: usize = 3;
/// Slots are made ready one part in so many at a time, since fresh memory is slow to touch.
const READY_PART: usize = 4;
/// So many are made ready at least, since each time ends a slice.
const LEAST_READY: usize = 1 << 12;
/// The bytes for edges under any budget, so that a few positions fit with all their moves.
const LEAST_EDGE_BYTES: usize = 1 << 16;
/// A node that has not been visited for more collections than this gets no older.
const OLDEST: usize = 8;
/// A table with no more nodes than these is freed sooner than a thread is started for it.
const QUICKLY_FREED: usize = 1 << 15;
/// Fixed, although some systems differ by a few bytes, so that all fill up at the same moment.
const SLOT_BYTES: usize = 64;
const EDGE_BYTES: usize = 16;
/// What the allocator keeps for itself with each list of edges.
const ALLOCATION_BYTES: usize = 16;

#[derive(Debug, Default)]
struct Slot {
    /// The low half, and the high.
    key: [AtomicU64; 2],
    node: Mutex<Node>,
}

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
    /// Those that are ready for use.
    slots: Vec<Slot>,
    /// The nodes that the index has room for.
    room: usize,
    taken: Box<CachePadded<Taken>>,
    index: Index,
    most_nodes: usize,
    most_edge_bytes: usize,
    generation: u8,
}

/// Every thread writes these all the time, so they must not share a cache line with what is only read.
#[derive(Debug, Default)]
struct Taken {
    slots: AtomicUsize,
    edge_bytes: AtomicUsize,
}

/// The room that some nodes take in a table.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Footprint {
    nodes: usize,
    edge_bytes: usize,
}

impl Footprint {
    pub fn of(node: &Node) -> Self {
        Self { nodes: 1, edge_bytes: heap_bytes(&node.edges) }
    }

    /// The least that [`NodeTable::set_budget`] must be given for them all to fit.
    pub fn budget(&self) -> usize {
        let for_slots = (self.nodes * (SLOT_BYTES + Index::BYTES_EACH) * 5).div_ceil(2);
        for_slots.max(self.edge_bytes * 2)
    }

    /// Adds `more` unless that would pass `most`, and says whether it has.
    fn add_within(&mut self, more: Self, most: Self) -> bool {
        let mut sum = *self;
        sum += more;
        let fits = sum.nodes <= most.nodes && sum.edge_bytes <= most.edge_bytes;
        if fits {
            *self = sum;
        }
        fits
    }
}

impl AddAssign for Footprint {
    fn add_assign(&mut self, more: Self) {
        self.nodes += more.nodes;
        self.edge_bytes += more.edge_bytes;
    }
}

fn heap_bytes(edges: &[Edge]) -> usize {
    if edges.is_empty() { 0 } else { edges.len() * EDGE_BYTES + ALLOCATION_BYTES }
}

impl Drop for NodeTable {
    fn drop(&mut self) {
        self.clear();
    }
}

impl NodeTable {
    pub fn set_budget(&mut self, bytes: usize) {
        // Two fifths go to nodes and half to edges. The rest allows for gaps in the heap.
        let nodes = bytes * 2 / 5 / (SLOT_BYTES + Index::BYTES_EACH);
        self.most_nodes = nodes.clamp(FIRST_NODES, MOST_NODES);
        self.most_edge_bytes = (bytes / 2).max(LEAST_EDGE_BYTES);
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
            self.room = 0;
            self.index.reset(0);
            **self.taken = Taken::default();
            self.generation = 0;
        }
    }

    /// Drops the table on this thread, however long that takes.
    pub fn free(mut self) {
        self.slots.clear();
    }

    pub fn used(&self) -> usize {
        self.taken.slots.load(Relaxed)
    }

    pub fn generation(&self) -> u8 {
        self.generation
    }

    pub fn find(&self, key: Key) -> Option<u32> {
        self.index.find(key.low, |at| self.slots[at as usize].key() == key)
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
        if !self.edges_fit() {
            return Err(OutOfRoom);
        }
        let at = self.taken.slots.fetch_add(1, Relaxed);
        let [low, high] = &self.slots.get(at).ok_or(OutOfRoom)?.key;
        low.store(key.low, Relaxed);
        high.store(key.high, Relaxed);
        if !node.edges.is_empty() {
            self.taken.edge_bytes.fetch_add(heap_bytes(&node.edges), Relaxed);
        }
        node.generation = self.generation;
        *self.lock(at as u32) = node;
        self.index.insert(key.low, at as u32);
        Ok(at as u32)
    }

    /// Gives new edges to a node of this table, and books the difference.
    pub fn set_edges(&self, node: &mut Node, edges: Box<[Edge]>) {
        self.taken
            .edge_bytes
            .fetch_add(heap_bytes(&edges).wrapping_sub(heap_bytes(&node.edges)), Relaxed);
        node.edges = edges;
    }

    /// Whether it must grow or drop nodes, which takes long.
    pub fn is_full(&self) -> bool {
        self.used() >= self.room || !self.edges_fit()
    }

    fn edges_fit(&self) -> bool {
        self.taken.edge_bytes.load(Relaxed) <= self.most_edge_bytes
    }

    /// If no node can be added: makes more slots ready, grows, or drops the nodes that are cheapest to make again.
    pub fn make_room(&mut self) {
        if self.used() < self.slots.len() && self.edges_fit() {
            return;
        }
        self.slots.truncate(self.used());
        if self.edges_fit() && self.slots.len() < self.room {
            self.make_ready();
        } else if self.edges_fit() && self.room < self.most_nodes {
            self.set_room((self.room * GROWTH).clamp(FIRST_NODES, self.most_nodes));
        } else {
            self.drop_cheapest();
            self.set_room(self.room);
        }
    }

    /// Gives back the room that a smaller budget no longer allows.
    pub fn shrink_to_budget(&mut self) {
        if self.room > self.most_nodes {
            self.slots.truncate(*self.taken.slots.get_mut());
            if self.slots.len() > self.most_nodes {
                self.drop_cheapest();
            }
            self.slots.shrink_to(self.most_nodes);
            self.set_room(self.most_nodes);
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
        let mut by_worth = [Footprint::default(); 2 * u32::BITS as usize + OLDEST];
        for node in self.slots.iter_mut().map(Slot::node) {
            by_worth[worth(node)] += Footprint::of(node);
        }
        let half = Footprint { nodes: self.most_nodes / 2, edge_bytes: self.most_edge_bytes / 2 };
        let mut kept = Footprint::default();
        // From this worth on all are kept. Of the next lower, the oldest fill what is left.
        let mut least_worth = by_worth.len();
        while least_worth > 0 && kept.add_within(by_worth[least_worth - 1], half) {
            least_worth -= 1;
        }
        self.slots.retain_mut(|slot| {
            let node = slot.node();
            worth(node) >= least_worth
                || worth(node) + 1 == least_worth && kept.add_within(Footprint::of(node), half)
        });
        *self.taken.edge_bytes.get_mut() = kept.edge_bytes;
        self.generation = generation.wrapping_add(1);
    }

    /// `slots` must hold the nodes in use and no more.
    fn set_room(&mut self, room: usize) {
        self.room = room;
        self.index.reset(room);
        for (at, slot) in self.slots.iter().enumerate() {
            self.index.insert(slot.key().low, at as u32);
        }
        self.slots.reserve_exact(room - self.slots.len());
        self.make_ready();
    }

    /// `slots` must hold the nodes in use and no more.
    fn make_ready(&mut self) {
        let used = self.slots.len();
        *self.taken.slots.get_mut() = used;
        let ready = used + (used / READY_PART).max(LEAST_READY);
        self.slots.resize_with(ready.min(self.room), Slot::default);
    }

    pub fn nodes(&mut self) -> impl ExactSizeIterator<Item = (Key, &mut Node)> {
        self.slots
            .iter_mut()
            .take(*self.taken.slots.get_mut())
            .map(|slot| (slot.key(), slot.node()))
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

#[cfg(test)]
mod tests {
    use super::{Footprint, Key, Node, NodeTable};

    #[test]
    fn a_smaller_budget_gives_room_back_and_keeps_the_dearest_nodes() {
        let key = |number: u64| Key { low: number.wrapping_mul(0x9e37_79b9_7f4a_7c15), high: 0 };
        let mut table = NodeTable::default();
        table.set_budget(1 << 20);
        for number in 0..5_000 {
            let work = if number % 10 == 0 { 1000 } else { 1 };
            let node = Node { work, ..Node::default() };
            table.make_room();
            table.add(key(number), node).unwrap();
        }
        table.set_budget(1 << 19);
        table.shrink_to_budget();
        assert!(Footprint { nodes: table.slots.capacity(), edge_bytes: 0 }.budget() <= 1 << 19);
        assert!((0..5_000).step_by(10).all(|number| table.find(key(number)).is_some()));
        assert_eq!(table.used(), table.most_nodes / 2);
    }
}
