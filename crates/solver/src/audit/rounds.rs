//! Gives every open position of a library its turn, from the ends of its lines towards the start.

use std::sync::{Mutex, atomic::Ordering::Relaxed};

use super::{
    graph::{START, Value},
    proving::{Proving, Round, lock},
    turn::Turn,
};
use crate::{
    book::Book,
    driver::{pool::Pool, runner::Runner, tables::Memory},
};

/// In the first round, so many positions go to a thread at once. Neighbours share much of their search.
const CHUNK: usize = 64;

pub(super) fn workers(threads: usize, megabytes: usize, book: Option<&Book>) -> Pool<Runner> {
    Pool::new(threads, megabytes, |megabytes| {
        let mut runner = Runner::new(Memory(megabytes.max(1).saturating_mul(1 << 20)));
        runner.clear();
        runner.tables.keeps_proofs = true;
        runner.tables.book = book.cloned();
        runner.tables.stores_attacks = false;
        runner
    })
}

impl Proving {
    /// Passes over the graph until no lacking defence comes to light.
    pub fn run(&mut self, pool: &mut Pool<Runner>, round: &Round<'_>) {
        *self.turns_done.get_mut() = 0;
        *self.turns_due.get_mut() = 0;
        while !round.is_stopped(self) {
            self.pass_over(pool, round);
            let lacking = std::mem::take(&mut *lock(&self.lacking));
            if lacking.is_empty() {
                break;
            }
            for (at, reply, value) in lacking {
                let added = self.graph.add_lacking(at, reply);
                if self.graph.vertex(added).node.is_none() && self.graph.value(added) == Value::Open
                {
                    let mut status = self.graph.status(added);
                    status.value = value;
                    status.round = status.round.max(1);
                }
            }
        }
    }

    fn pass_over(&self, pool: &mut Pool<Runner>, round: &Round<'_>) {
        let graph = &self.graph;
        let mut order = graph.post_order(|at| match graph.value(at) {
            Value::Open => true,
            Value::Lost => round.takes_side_lines && at == START,
            Value::Won(_) | Value::NoWin => round.takes_side_lines,
        });
        order.retain(|&at| {
            let mut status = graph.status(at);
            status.is_queued = status.value == Value::Open && status.round < round.number;
            status.is_needed = false;
            status.is_queued
        });
        for at in graph.post_order(|at| graph.value(at) == Value::Open) {
            graph.status(at).is_needed = true;
        }
        self.turns_due.fetch_add(order.len(), Relaxed);

        // A position whose moves are still with another thread is put off. Whichever thread
        // finishes them looks here next.
        let put_off = Mutex::new(Vec::new());
        let is_ready = |at: u32| graph.edges(at).all(|edge| !graph.status(edge.to).is_queued);
        let chunk_size = if round.number == 1 { CHUNK } else { 1 };
        let mut chunks = order.chunks(chunk_size);
        let jobs = std::iter::from_fn(|| {
            let mut put_off = lock(&put_off);
            match put_off.iter().position(|&at| is_ready(at)) {
                _ if round.is_stopped(self) => None,
                Some(ready) => Some(vec![put_off.remove(ready)]),
                None => chunks.next().map(Vec::from),
            }
        });
        pool.share(jobs, |runner, chunk| {
            for at in chunk {
                if is_ready(at) {
                    Turn::take(self, round, runner, at);
                    self.turns_done.fetch_add(1, Relaxed);
                } else {
                    lock(&put_off).push(at);
                }
            }
            (round.tick)(self);
        });
    }
}
