//! One worker a thread, for jobs that are searches of their own.

use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::search::helpers::STACK_BYTES;

pub(crate) struct Pool<W> {
    workers: Vec<W>,
    /// For all workers but the first, which runs on the caller's thread.
    helpers: Option<ThreadPool>,
}

impl<W: Send> Pool<W> {
    /// `new_worker` is given its share of the megabytes. Threads that cannot be had only leave the
    /// work to the caller's.
    pub fn new(threads: usize, megabytes: usize, new_worker: impl Fn(usize) -> W) -> Self {
        let wanted = threads.min(megabytes).saturating_sub(1);
        let builder = ThreadPoolBuilder::new().num_threads(wanted).stack_size(STACK_BYTES);
        let helpers = if wanted > 0 { builder.build().ok() } else { None };
        let count = 1 + helpers.as_ref().map_or(0, ThreadPool::current_num_threads);
        Self { workers: (0..count).map(|_| new_worker(megabytes / count)).collect(), helpers }
    }

    pub fn size(&self) -> usize {
        self.workers.len()
    }

    pub fn first(&mut self) -> &mut W {
        &mut self.workers[0]
    }

    /// Does the jobs, starting them in order.
    pub fn share<J: Iterator + Send>(&mut self, jobs: J, work: impl Fn(&mut W, J::Item) + Sync) {
        let jobs = Mutex::new(jobs);
        let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work_through = |worker: &mut W| {
            while let Some(job) = next() {
                work(worker, job);
            }
        };
        let (first, others) = self.workers.split_at_mut(1);
        let Some(helpers) = &self.helpers else { return work_through(&mut first[0]) };
        helpers.in_place_scope(|scope| {
            for worker in others {
                scope.spawn(|_| work_through(worker));
            }
            work_through(&mut first[0]);
        });
    }
}
