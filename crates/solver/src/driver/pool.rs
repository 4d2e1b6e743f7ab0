//! One worker a thread, for jobs that are searches of their own. Every batch of every front end
//! runs on this.

use std::sync::{Mutex, PoisonError};

use rayon::ThreadPool;

use crate::search::helpers::thread_pool;

/// Workers that keep their state, such as a solver's tables, from job to job.
pub struct Pool<W> {
    workers: Vec<W>,
    /// For all workers but the first, which runs on the caller's thread.
    helpers: Option<ThreadPool>,
}

impl<W: Send> Pool<W> {
    /// `new_worker` is told how many workers there are. Threads that cannot be had only leave the
    /// work to the others.
    pub fn start(threads: usize, new_worker: impl Fn(usize) -> W) -> Self {
        let helpers = thread_pool(threads.saturating_sub(1));
        let count = 1 + helpers.as_ref().map_or(0, ThreadPool::current_num_threads);
        Self { workers: (0..count).map(|_| new_worker(count)).collect(), helpers }
    }

    /// `new_worker` is given its share of the megabytes, which is at least one.
    pub(crate) fn new(threads: usize, megabytes: usize, new_worker: impl Fn(usize) -> W) -> Self {
        Self::start(threads.min(megabytes), |count| new_worker(megabytes / count))
    }

    pub(crate) fn size(&self) -> usize {
        self.workers.len()
    }

    pub(crate) fn first(&mut self) -> &mut W {
        &mut self.workers[0]
    }

    /// Does the jobs, starting them in order.
    pub(crate) fn share<J: Iterator + Send>(
        &mut self,
        jobs: J,
        work: impl Fn(&mut W, J::Item) + Sync,
    ) {
        let jobs = Mutex::new(jobs);
        let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        self.run(|worker| {
            while let Some(job) = next() {
                work(worker, job);
            }
        });
    }

    /// Calls `work` once for each worker, all at once.
    pub fn run(&mut self, work: impl Fn(&mut W) + Sync) {
        let (first, others) = self.workers.split_at_mut(1);
        let Some(helpers) = &self.helpers else { return work(&mut first[0]) };
        let others = Mutex::new(others.iter_mut());
        let take_one = || others.lock().unwrap_or_else(PoisonError::into_inner).next();
        helpers.in_place_scope(|scope| {
            // A spawned job could be stolen by a thread that only waits within its own.
            scope.spawn_broadcast(|_, _| take_one().into_iter().for_each(&work));
            work(&mut first[0]);
        });
    }
}
