//! Spreads jobs over the cores and hands their results on in input order, as they come.
//!
//! The workers take turns to fetch a job, work side by side, and take turns to hand on whatever
//! results are due. So a slow output holds the workers up, and does not fill the memory.

mod queue;

use std::{
    collections::BTreeMap,
    io,
    sync::{
        Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use goren_solver::{Cancel, Pool};

use self::queue::{Queue, TICK};

/// Where the workers read, a turn at it is over sooner than a sleeping thread can be woken.
const WORTH_STAYING_AWAKE: Duration = Duration::from_millis(2);

/// How jobs are to be worked through.
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    /// The threads to use in all.
    pub threads: usize,
    /// The most jobs to run at once.
    pub most_workers: usize,
    /// How far work may run ahead of the oldest job whose result is not out.
    pub window: usize,
    /// How many jobs to read before they are needed. With 0 each worker reads its own, which is
    /// quicker for small jobs, but a silent pipe then keeps it from noticing `stop`.
    pub read_ahead: usize,
    /// Whether the input is a pipe, whose writer may want one answer before it sends more.
    pub piped: bool,
    /// Once this is set no job starts. The results of those that have started are still handed on.
    pub stop: &'a Cancel,
}

/// One worker's part of the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    /// The threads that it may use.
    pub threads: usize,
    /// The number of workers, itself included.
    pub workers: usize,
}

struct Results<R, F, E> {
    emit: F,
    /// The results that came before their turn, by their jobs' numbers.
    early: BTreeMap<usize, R>,
    outcome: Result<(), E>,
}

impl Batch<'_> {
    /// Returns whether every job was done. If there are fewer jobs than threads, they share them all.
    ///
    /// A worker keeps its state from job to job. One of the workers is this thread.
    ///
    /// # Errors
    ///
    /// One from `emit`, which stops the batch; or no thread can be started to read ahead.
    pub fn run<J: Send + 'static, R: Send, W: FnMut(J) -> R + Send, E: From<io::Error> + Send>(
        &self,
        jobs: impl Iterator<Item = J> + Send + 'static,
        new_worker: impl Fn(Share) -> W,
        emit: impl FnMut(R) -> Result<(), E> + Send,
    ) -> Result<bool, E> {
        let mut jobs = jobs.peekable();
        let Some(first) = jobs.next() else { return Ok(true) };
        let mut queue = if !self.piped && jobs.peek().is_none() {
            Queue::of_one(first)
        } else {
            Queue::new(first, jobs, self.read_ahead)?
        };
        let wanted = queue.count_up_to(self.most_at_once(), self.piped, self.stop);
        let pool = Pool::start(wanted, |workers| {
            // If the system refused threads to the batch, it has none for the searches either.
            let threads = if workers < wanted { 1 } else { self.threads / workers };
            new_worker(Share { threads, workers })
        });
        self.work_through(queue, pool, emit)
    }

    /// As [`run`](Self::run), but each job gets one thread however few there are, so that no result
    /// depends on how soon the jobs come.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn run_one_to_a_thread<
        J: Send + 'static,
        R: Send,
        W: FnMut(J) -> R + Send,
        E: From<io::Error> + Send,
    >(
        &self,
        mut jobs: impl Iterator<Item = J> + Send + 'static,
        new_worker: impl Fn(Share) -> W,
        emit: impl FnMut(R) -> Result<(), E> + Send,
    ) -> Result<bool, E> {
        let Some(first) = jobs.next() else { return Ok(true) };
        let queue = Queue::new(first, jobs, self.read_ahead)?;
        let pool =
            Pool::start(self.most_at_once(), |workers| new_worker(Share { threads: 1, workers }));
        self.work_through(queue, pool, emit)
    }

    fn most_at_once(&self) -> usize {
        self.most_workers.min(self.threads).min(self.window)
    }

    fn work_through<I: Iterator<Item: Send> + Send + 'static, R: Send, E: Send>(
        &self,
        queue: Queue<I>,
        mut pool: Pool<impl FnMut(I::Item) -> R + Send>,
        emit: impl FnMut(R) -> Result<(), E> + Send,
    ) -> Result<bool, E> {
        let queue = Mutex::new((queue, 0));
        let results = Mutex::new(Results { emit, early: BTreeMap::new(), outcome: Ok(()) });
        let due = AtomicUsize::new(0);
        let advanced = Condvar::new();
        let fetch = || {
            let (queue, started) = &mut *self.lock(&queue);
            let is_far_ahead = || *started >= due.load(Ordering::Relaxed) + self.window;
            while is_far_ahead() && !self.stop.is_cancelled() {
                drop(advanced.wait_timeout_while(self.lock(&results), TICK, |_| is_far_ahead()));
            }
            let job = queue.pop(self.stop)?;
            *started += 1;
            Some((*started - 1, job))
        };
        let hand_on = |number, result| {
            let Results { emit, early, outcome } = &mut *self.lock(&results);
            early.insert(number, result);
            while outcome.is_ok()
                && let Some(result) = early.remove(&due.load(Ordering::Relaxed))
            {
                *outcome = emit(result).inspect_err(|_| self.stop.cancel());
                due.fetch_add(1, Ordering::Relaxed);
            }
            advanced.notify_one();
        };
        pool.run(|worker| {
            let _guard = StopOnPanic(self.stop);
            while let Some((number, job)) = fetch() {
                hand_on(number, worker(job));
            }
        });
        results.into_inner().unwrap_or_else(PoisonError::into_inner).outcome?;
        Ok(queue.into_inner().unwrap_or_else(PoisonError::into_inner).0.ran_out())
    }

    fn lock<'m, T>(&self, mutex: &'m Mutex<T>) -> MutexGuard<'m, T> {
        if self.read_ahead == 0 {
            let started = Instant::now();
            while started.elapsed() < WORTH_STAYING_AWAKE {
                match mutex.try_lock() {
                    Ok(guard) => return guard,
                    Err(_) => thread::yield_now(),
                }
            }
        }
        mutex.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The other workers would wait for ever for the result that a panic has lost.
struct StopOnPanic<'a>(&'a Cancel);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.cancel();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::{AtomicUsize, Batch, Cancel, Duration, Ordering, Share, thread};

    const WINDOW: usize = 8;

    /// Each job with its worker. Reading must never be further ahead than the batch allows.
    fn run(
        jobs: usize,
        threads: usize,
        read_ahead: usize,
        fail_at: usize,
    ) -> Vec<(usize, Share, thread::ThreadId)> {
        let (stop, read, mut seen) =
            (&Cancel::default(), Arc::new(AtomicUsize::new(0)), Vec::new());
        let new_worker = |share| {
            move |job: usize| {
                let slow = if job == 3 { 20_000 } else { job as u64 * 7 % 5 * 200 };
                thread::sleep(Duration::from_micros(slow));
                (job, share, thread::current().id())
            }
        };
        let counter = read.clone();
        let counted = (0..jobs).inspect(move |_| _ = counter.fetch_add(1, Ordering::Relaxed));
        let batch = Batch {
            threads,
            most_workers: threads,
            window: WINDOW,
            read_ahead,
            piped: false,
            stop,
        };
        let ended = batch.run(counted, new_worker, |result| {
            assert!(read.load(Ordering::Relaxed) <= result.0 + WINDOW + read_ahead + 1);
            if result.0 == fail_at {
                return Err(std::io::Error::other("the output is full"));
            }
            seen.push(result);
            Ok(())
        });
        assert_eq!(ended.ok(), (fail_at >= jobs).then_some(true));
        seen
    }

    #[test]
    fn results_keep_the_input_order() {
        for read_ahead in [0, 5] {
            assert!(run(100, 4, read_ahead, 100).iter().map(|result| result.0).eq(0..100));
        }
    }

    #[test]
    fn few_jobs_share_all_threads_and_a_lone_one_starts_none() {
        let lone = (0, Share { threads: 8, workers: 1 }, thread::current().id());
        assert_eq!(run(1, 8, 5, 1), [lone]);
        assert_eq!(run(2, 8, 5, 2)[1].1, Share { threads: 4, workers: 2 });
    }

    #[test]
    fn an_endless_batch_ends_when_its_results_can_go_nowhere() {
        for read_ahead in [0, 5] {
            assert_eq!(run(usize::MAX, 3, read_ahead, 5).len(), 5);
        }
    }
}
