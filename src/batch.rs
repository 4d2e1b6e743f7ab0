//! Spreads jobs over the cores and hands their results back in input order, as they come.

use std::{
    collections::VecDeque,
    iter,
    sync::{
        Mutex, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::Duration,
};

use goren_solver::Cancel;
use indicatif::ProgressBar;

/// How long to wait on a silent pipe before looking at the stop switch, or starting without it.
const PATIENCE: Duration = Duration::from_millis(50);

pub struct Batch<'a> {
    /// The threads to use in all.
    pub threads: usize,
    /// The most jobs to run at once.
    pub most_workers: usize,
    /// How far reading may run ahead of the oldest job whose result is not out.
    pub window: usize,
    /// Whether the input is a pipe, whose writer may want one answer before it sends more.
    pub piped: bool,
    /// Once this is set no job starts. It is set here when the results can go nowhere.
    pub stop: &'a Cancel,
    /// Counts the jobs, if there are several.
    pub bar: &'a ProgressBar,
}

/// One worker's part of the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    /// The threads that it may use.
    pub threads: usize,
    /// The number of workers, itself included.
    pub workers: usize,
}

impl Batch<'_> {
    /// `hire` makes a worker, which keeps its state from job to job.
    /// A lone job from a file or an argument runs on this thread, with all threads to use.
    pub fn run<J: Send + 'static, R: Send + 'static, W: FnMut(J) -> R>(
        &self,
        jobs: impl Iterator<Item = J> + Send + 'static,
        hire: impl Fn(Share) -> W + Sync,
        mut emit: impl FnMut(R) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut jobs = jobs.peekable();
        let Some(first) = jobs.next() else { return Ok(()) };
        if !self.piped && jobs.peek().is_none() {
            return emit(hire(Share { threads: self.threads, workers: 1 })(first));
        }

        let (queue, results) = self.read_ahead(iter::once(first).chain(jobs));
        let ready =
            |_| if self.piped { queue.recv_timeout(PATIENCE).ok() } else { queue.recv().ok() };
        let most = self.most_workers.min(self.threads).min(self.window);
        let waiting: VecDeque<_> = (0..most).map_while(ready).collect();
        let workers = waiting.len().max(1);
        let share = Share { threads: self.threads / workers, workers };
        let queue = Mutex::new((waiting, queue));
        let next = || {
            let (waiting, queue) = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
            waiting.pop_front().or_else(|| self.receive(queue))
        };
        thread::scope(|scope| {
            let toil = || {
                let mut work = hire(share);
                while let Some((job, slot)) = next() {
                    // Nobody may be listening any more, which is no fault.
                    drop(slot.send(work(job)));
                    if self.bar.length() > Some(1) {
                        self.bar.inc(1);
                    }
                }
            };
            let crew: Vec<_> = (0..workers).map(|_| scope.spawn(toil)).collect();
            // After a stop, the jobs that are running still have something to say.
            let finished = |slot: Receiver<R>| loop {
                let idle = crew.iter().all(|worker| worker.is_finished());
                match slot.recv_timeout(PATIENCE) {
                    Err(RecvTimeoutError::Timeout) if !idle => {}
                    other => return other.ok(),
                }
            };
            let slots =
                iter::from_fn(|| results.try_recv().ok().or_else(|| self.receive(&results)));
            slots.map_while(finished).try_for_each(&mut emit).inspect_err(|_| self.stop.cancel())
        })
    }

    /// Gives each job a slot for its result, and queues the slots in input order. The reader is
    /// never joined, because it may be waiting on a pipe when the program wants to end.
    fn read_ahead<J: Send + 'static, R: Send + 'static>(
        &self,
        jobs: impl Iterator<Item = J> + Send + 'static,
    ) -> (Queue<J, R>, Receiver<Receiver<R>>) {
        let ((to_workers, queue), (to_printer, results)) =
            (mpsc::channel(), mpsc::sync_channel(self.window));
        let bar = self.bar.downgrade();
        thread::spawn(move || {
            for job in jobs {
                let (slot, result) = mpsc::sync_channel(1);
                bar.upgrade().inspect(|bar| bar.inc_length(1));
                if to_printer.send(result).is_err() || to_workers.send((job, slot)).is_err() {
                    return;
                }
            }
        });
        (queue, results)
    }

    /// The next message, unless the sender has gone or the batch is stopped.
    fn receive<T>(&self, from: &Receiver<T>) -> Option<T> {
        while !self.stop.is_cancelled() {
            match from.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Timeout) => {}
                other => return other.ok(),
            }
        }
        None
    }
}

type Queue<J, R> = Receiver<(J, SyncSender<R>)>;

#[cfg(test)]
mod tests {
    use super::{Batch, Cancel, Duration, ProgressBar, Share, thread};

    fn run(jobs: u64, threads: usize, fail_at: u64) -> Vec<(u64, Share, thread::ThreadId)> {
        let (stop, bar, mut seen) = (&Cancel::default(), &ProgressBar::hidden(), Vec::new());
        let hire = |share| {
            move |job: u64| {
                thread::sleep(Duration::from_micros(job * 7 % 5 * 200));
                (job, share, thread::current().id())
            }
        };
        let batch = Batch { threads, most_workers: threads, window: 8, piped: false, stop, bar };
        let ended = batch.run(0..jobs, hire, |result| {
            anyhow::ensure!(result.0 != fail_at);
            seen.push(result);
            Ok(())
        });
        assert_eq!(ended.is_err(), fail_at < jobs);
        seen
    }

    #[test]
    fn results_keep_the_input_order() {
        assert!(run(100, 4, 100).iter().map(|result| result.0).eq(0..100));
    }

    #[test]
    fn few_jobs_share_all_threads_and_a_lone_one_starts_none() {
        let lone = (0, Share { threads: 8, workers: 1 }, thread::current().id());
        assert_eq!(run(1, 8, 1), [lone]);
        assert_eq!(run(2, 8, 2)[1].1, Share { threads: 4, workers: 2 });
    }

    #[test]
    fn an_endless_batch_ends_when_its_results_can_go_nowhere() {
        assert_eq!(run(u64::MAX, 3, 5).len(), 5);
    }
}
