//! A move of the proof search, and the moves of one position as they lie in the table.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::node::{MAX_COST, Value};
use crate::board::Cell;

/// A move, with the last word from the position behind it, which may since have been dropped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    /// A guess, while a thread is behind it for the first time.
    pub value: Value,
    /// Positions made behind this move; 0 if it has not been tried.
    pub work: u32,
    pub cell: Cell,
    /// How unlikely the network finds the move, in eighths of a bit.
    pub surprisal: u8,
    /// Threads now behind this move.
    pub busy: u8,
}

impl Edge {
    pub fn new(cell: Cell, surprisal: u8) -> Self {
        Self { value: Value::open(MAX_COST), work: 0, cell, surprisal, busy: 0 }
    }

    #[inline(always)]
    pub fn is_open(&self) -> bool {
        self.value.is_open()
    }
}

/// An edge where all threads can reach it. The lock of its node keeps its two words together.
#[derive(Debug, Default)]
pub(crate) struct SharedEdge {
    value: AtomicU64,
    /// `busy:8 surprisal:8 cell:16 work:32`
    rest: AtomicU64,
}

impl SharedEdge {
    #[inline(always)]
    pub(super) fn get(&self) -> Edge {
        let rest = self.rest.load(Relaxed);
        Edge {
            value: Value::unpack(self.value.load(Relaxed)),
            work: rest as u32,
            cell: Cell((rest >> 32) as u16),
            surprisal: (rest >> 48) as u8,
            busy: (rest >> 56) as u8,
        }
    }

    #[inline(always)]
    pub(super) fn set(&self, edge: Edge) {
        let rest = u64::from(edge.busy) << 56
            | u64::from(edge.surprisal) << 48
            | u64::from(edge.cell.0) << 32
            | u64::from(edge.work);
        self.value.store(edge.value.pack(), Relaxed);
        self.rest.store(rest, Relaxed);
    }
}

impl From<Edge> for SharedEdge {
    fn from(edge: Edge) -> Self {
        let shared = Self::default();
        shared.set(edge);
        shared
    }
}

/// The edges of one node. A pass comes first; the other moves are in the network's order.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Edges<'a>(pub &'a [SharedEdge]);

impl<'a> Edges<'a> {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn get(self, place: usize) -> Edge {
        self.0[place].get()
    }

    #[inline(always)]
    pub fn set(self, place: usize, edge: Edge) {
        self.0[place].set(edge);
    }

    #[inline(always)]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Edge> + ExactSizeIterator + Clone + 'a {
        self.0.iter().map(SharedEdge::get)
    }

    #[inline(always)]
    pub fn pass(self) -> Option<Edge> {
        self.iter().next().filter(|edge| edge.cell == Cell::PASS)
    }

    /// The place of the edge for `cell`, which is likely to be at `hint`.
    #[inline(always)]
    pub fn find(self, cell: Cell, hint: usize) -> Option<usize> {
        if self.0.get(hint).is_some_and(|edge| edge.get().cell == cell) {
            return Some(hint);
        }
        self.iter().position(|edge| edge.cell == cell)
    }
}
