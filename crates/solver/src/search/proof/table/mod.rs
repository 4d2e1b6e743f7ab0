//! The positions of the proof search, shared by its threads.

mod edge_pool;
mod locked;
#[cfg(test)]
mod tests;

use std::{
    mem::take,
    ops::AddAssign,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use crossbeam_utils::CachePadded;

pub(crate) use self::locked::Locked;
use self::{
    edge_pool::{EdgePool, Span},
    locked::Stored,
};
use super::{
    edge::{Edge, Edges},
    node::{Node, NodeCopy, Value},
};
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
/// Slots and edges are made ready one part in so many at a time, since fresh memory is slow to touch.
const READY_PART: usize = 4;
/// So many slots are made ready at least, since each time ends a slice.
const LEAST_READY: usize = 1 << 12;
/// The edges under any budget, so that a few positions fit with all their moves.
const LEAST_EDGES: usize = 1 << 12;
/// The most that a [`Span`] can number.
const MOST_EDGES: usize = u32::MAX as usize;
/// A node that has not been visited for more collections than this gets no older.
const OLDEST: usize = 8;
/// A table with no more nodes than these is freed sooner than a thread is started for it.
const QUICKLY_FREED: usize = 1 << 15;
/// Fixed, although some systems differ by a few bytes, so that all fill up at the same moment.
const SLOT_BYTES: usize = 56;
const EDGE_BYTES: usize = 16;

#[derive(Debug, Default)]
struct Slot {
    /// The low half, and the high.
    key: [AtomicU64; 2],
    stored: Mutex<Stored>,
}

impl Slot {
    fn key(&self) -> Key {
        Key { low: self.key[0].load(Relaxed), high: self.key[1].load(Relaxed) }
    }

    fn stored(&mut self) -> &mut Stored {
        self.stored.get_mut().unwrap_or_else(PoisonError::into_inner)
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
    /// Every thread writes this all the time, so it must not share a cache line with what is only read.
    taken: Box<CachePadded<AtomicUsize>>,
    edges: EdgePool,
    index: Index,
    most_nodes: usize,
    most_edges: usize,
    generation: u8,
}

/// The room that some nodes take in a table.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Footprint {
    nodes: usize,
    edges: usize,
}

impl Footprint {
    /// That of one node with so many `edges`.
    pub fn of(edges: usize) -> Self {
        Self { nodes: 1, edges }
    }

    /// The least that [`NodeTable::set_budget`] must be given for them all to fit.
    pub fn budget(&self) -> usize {
        let for_slots = (self.nodes * (SLOT_BYTES + Index::BYTES_EACH) * 5).div_ceil(2);
        for_slots.max(self.edges * EDGE_BYTES * 2)
    }

    /// Adds `more` unless that would pass `most`, and says whether it has.
    fn add_within(&mut self, more: Self, most: Self) -> bool {
        let mut sum = *self;
        sum += more;
        let fits = sum.nodes <= most.nodes && sum.edges <= most.edges;
        if fits {
            *self = sum;
        }
        fits
    }
}

impl AddAssign for Footprint {
    fn add_assign(&mut self, more: Self) {
        self.nodes += more.nodes;
        self.edges += more.edges;
    }
}

impl Drop for NodeTable {
    fn drop(&mut self) {
        self.clear();
    }
}

impl NodeTable {
    pub fn set_budget(&mut self, bytes: usize) {
        // Two fifths go to nodes and half to edges. The rest pays for compacting and saving them.
        let nodes = bytes * 2 / 5 / (SLOT_BYTES + Index::BYTES_EACH);
        self.most_nodes = nodes.clamp(FIRST_NODES, MOST_NODES);
        self.most_edges = (bytes / 2 / EDGE_BYTES).clamp(LEAST_EDGES, MOST_EDGES);
    }

    pub fn clear(&mut self) {
        if !self.slots.is_empty() {
            if self.slots.len() > QUICKLY_FREED {
                // The system is slow to take back much memory, which no answer should wait for. If no
                // thread can be had, it is freed here.
                let blocks = (take(&mut self.slots), take(&mut self.edges), take(&mut self.index));
                _ = std::thread::Builder::new().spawn(move || drop(blocks));
            }
            self.slots.clear();
            self.edges.clear();
            self.room = 0;
            self.index.reset(0);
            *self.taken.get_mut() = 0;
            self.generation = 0;
        }
    }

    pub fn used(&self) -> usize {
        self.taken.load(Relaxed)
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
        Some(self.slots[at as usize].stored.try_lock().ok()?.node.value)
    }

    #[inline(always)]
    pub fn lock(&self, at: u32) -> Locked<'_> {
        let stored = self.slots[at as usize].stored.lock().unwrap_or_else(PoisonError::into_inner);
        Locked { stored, pool: &self.edges }
    }

    pub fn add(&self, key: Key, mut node: Node, edges: &[Edge]) -> Result<u32, OutOfRoom> {
        let edges = self.edges.replace(Span::default(), edges)?;
        let at = self.taken.fetch_add(1, Relaxed);
        let [low, high] = &self.slots.get(at).ok_or(OutOfRoom)?.key;
        low.store(key.low, Relaxed);
        high.store(key.high, Relaxed);
        node.generation = self.generation;
        *self.lock(at as u32).stored = Stored { node, edges };
        self.index.insert(key.low, at as u32);
        Ok(at as u32)
    }

    /// As [`add`](Self::add), but it makes room first.
    pub fn restore(&mut self, key: Key, copy: &NodeCopy) {
        self.make_room();
        // A node that finds no room is only made again.
        _ = self.add(key, copy.node, &copy.edges);
    }

    /// Whether it must be indexed anew or compacted, which takes long.
    pub fn is_full(&self) -> bool {
        let lacks_edges = self.edges.is_crowded() && self.edges.room() >= self.most_edges;
        self.used() >= self.room || lacks_edges
    }

    /// If no node can be added: grows, or drops the nodes that are cheapest to make again.
    pub fn make_room(&mut self) {
        if self.used() >= self.slots.len() {
            self.make_room_for_nodes();
        }
        if self.edges.is_crowded() && self.edges.room() < self.most_edges {
            self.edges.grow(self.most_edges);
        }
        if self.edges.is_crowded() {
            self.make_room_for_edges();
        }
    }

    fn make_room_for_nodes(&mut self) {
        if self.slots.len() < self.room {
            self.make_ready();
        } else if self.room < self.most_nodes {
            self.set_room((self.room * GROWTH).clamp(FIRST_NODES, self.most_nodes));
        } else {
            self.drop_cheapest();
            self.set_room(self.room);
        }
    }

    /// Frees a quarter at least, or the next compaction would come too soon.
    fn make_room_for_edges(&mut self) {
        let needed: usize = self.nodes().map(|(_, _, edges)| edges.len()).sum();
        if needed > self.most_edges / 4 * 3 {
            self.drop_cheapest();
            self.set_room(self.room);
        }
        self.edges.compact(|visit| {
            self.slots.iter_mut().for_each(|slot| visit(&mut slot.stored().edges));
        });
    }

    /// Gives back the room that a smaller budget no longer allows.
    pub fn shrink_to_budget(&mut self) {
        if self.room > self.most_nodes {
            self.slots.truncate(self.used());
            if self.slots.len() > self.most_nodes {
                self.drop_cheapest();
            }
            self.slots.shrink_to(self.most_nodes);
            self.index = Index::default();
            self.set_room(self.most_nodes);
        }
        if self.edges.room() > self.most_edges {
            self.make_room_for_edges();
            self.edges.shrink_to(self.most_edges);
        }
    }

    /// Keeps the nodes of the highest worth, as far as they fill half of the table.
    fn drop_cheapest(&mut self) {
        self.slots.truncate(self.used());
        let generation = self.generation;
        // Two points for each doubling of its work, less one for each collection since its last visit.
        let worth = |node: &Node| {
            let age = usize::from(generation.wrapping_sub(node.generation)).min(OLDEST);
            2 * node.work.max(1).ilog2() as usize + OLDEST - age
        };
        let mut by_worth = [Footprint::default(); 2 * u32::BITS as usize + OLDEST];
        for (_, node, edges) in self.nodes() {
            by_worth[worth(node)] += Footprint::of(edges.len());
        }
        let half = Footprint { nodes: self.most_nodes / 2, edges: self.most_edges / 2 };
        let mut kept = Footprint::default();
        // From this worth on all are kept. Of the next lower, the oldest fill what is left.
        let mut least_worth = by_worth.len();
        while least_worth > 0 && kept.add_within(by_worth[least_worth - 1], half) {
            least_worth -= 1;
        }
        self.slots.retain_mut(|slot| {
            let Stored { node, edges } = slot.stored();
            let footprint = Footprint::of(edges.len as usize);
            worth(node) >= least_worth
                || worth(node) + 1 == least_worth && kept.add_within(footprint, half)
        });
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
        *self.taken.get_mut() = used;
        let ready = used + (used / READY_PART).max(LEAST_READY);
        self.slots.resize_with(ready.min(self.room), Slot::default);
    }

    pub fn nodes(&mut self) -> impl Iterator<Item = (Key, &mut Node, Edges<'_>)> {
        let (used, pool) = (self.used(), &self.edges);
        self.slots.iter_mut().take(used).map(|slot| {
            let key = slot.key();
            let Stored { node, edges } = slot.stored();
            (key, node, pool.get(*edges))
        })
    }

    /// Shows `visit` every continuation that the table refers to.
    pub fn each_continuation(&mut self, visit: &mut dyn FnMut(&mut Continuation)) {
        for (_, node, edges) in self.nodes() {
            for (place, mut edge) in edges.iter().enumerate() {
                if let Some(continuation) = edge.value.continuation_mut() {
                    visit(continuation);
                    edges.set(place, edge);
                }
            }
            node.value.continuation_mut().into_iter().for_each(&mut *visit);
        }
    }
}
