//! The edges of all nodes, in one block.
//!
//! An allocator would give freed edges again only to the thread that took them, so that each
//! thread could come to hold a whole table's worth.

use std::{
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use crossbeam_utils::CachePadded;

use super::{GROWTH, READY_PART};
use crate::{
    search::proof::edge::{Edge, Edges, SharedEdge},
    strategy::OutOfRoom,
};

/// No node has more: one for each point of the largest board, and a pass.
const LONGEST_LIST: usize = 26 * 26 + 1;
/// The room of a new pool. It is small so that a short question touches little memory.
const FIRST_EDGES: usize = 1 << 11;
/// A pool that is past its first steps makes so many ready at least, since each time ends a slice.
const LEAST_READY: usize = 1 << 15;

/// Where the edges of one node lie.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    start: u32,
    pub len: u32,
}

impl Span {
    #[inline(always)]
    fn places(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

/// Threads add to its end. Edges that no node needs any more stay until its owner compacts it.
#[derive(Debug, Default)]
pub(super) struct EdgePool {
    /// Those that are ready for use.
    edges: Vec<SharedEdge>,
    /// Every thread writes this all the time, so it must not share a cache line with what is only read.
    used: Box<CachePadded<AtomicUsize>>,
}

impl EdgePool {
    pub fn clear(&mut self) {
        self.edges.clear();
        *self.used.get_mut() = 0;
    }

    pub fn room(&self) -> usize {
        self.edges.len()
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed).min(self.room())
    }

    /// Whether the edges of one more node might not fit.
    pub fn is_crowded(&self) -> bool {
        self.used() + LONGEST_LIST > self.room()
    }

    #[inline(always)]
    pub fn get(&self, span: Span) -> Edges<'_> {
        Edges(&self.edges[span.places()])
    }

    /// Stores `edges`, in the place of the `old` ones if they fit there.
    #[inline(always)]
    pub fn replace(&self, old: Span, edges: &[Edge]) -> Result<Span, OutOfRoom> {
        let start = match edges.len() <= old.len as usize {
            true => old.start as usize,
            false => self.used.fetch_add(edges.len(), Relaxed),
        };
        let places = self.edges.get(start..start + edges.len()).ok_or(OutOfRoom)?;
        places.iter().zip(edges).for_each(|(place, &edge)| place.set(edge));
        Ok(Span { start: start as u32, len: edges.len() as u32 })
    }

    /// Makes more edges ready, up to `most`.
    pub fn grow(&mut self, most: usize) {
        let room = self.room();
        *self.used.get_mut() = self.used();
        let more = (2 * room).clamp(FIRST_EDGES, LEAST_READY).max(room / READY_PART);
        let ready = (room + more).min(most);
        // Some systems copy a block to grow it, and both copies together must stay within `most`.
        let mut capacity = most;
        while capacity / GROWTH >= ready {
            capacity /= GROWTH;
        }
        self.edges.reserve_exact(capacity - room);
        self.edges.resize_with(ready, SharedEdge::default);
    }

    /// Gives back all room beyond `most`, which must be unused.
    pub fn shrink_to(&mut self, most: usize) {
        self.edges.truncate(most);
        self.edges.shrink_to(most);
    }

    /// Closes the gaps between the edges that are in use. `spans` must show each of their spans to
    /// its argument, both times that it is called.
    pub fn compact(&mut self, mut spans: impl FnMut(&mut dyn FnMut(&mut Span))) {
        let mut marks = vec![0_u64; self.room() / 64 + 1];
        spans(&mut |span| span.places().for_each(|at| marks[at / 64] |= 1 << (at % 64)));

        // For each word of marks, the new place of its first edge.
        let mut firsts = Vec::with_capacity(marks.len());
        let mut end = 0;
        for (word, &marked) in marks.iter().enumerate() {
            firsts.push(end as u32);
            let mut left = marked;
            while left != 0 {
                let from = 64 * word + left.trailing_zeros() as usize;
                self.edges.swap(end, from);
                end += 1;
                left &= left - 1;
            }
        }

        spans(&mut |span| {
            let (word, bit) = (span.start as usize / 64, span.start % 64);
            span.start = firsts[word] + (marks[word] & ((1 << bit) - 1)).count_ones();
        });
        *self.used.get_mut() = end;
    }
}
