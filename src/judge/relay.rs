//! Several threads take turns to read, work side by side, and take turns to print.
//!
//! Judging a game costs no more than reading it, so handing games from a reading thread to working
//! ones would cost more than it saves. Here each thread keeps what it has read.

use std::{
    sync::{Condvar, Mutex, PoisonError},
    thread,
};

struct Output<E> {
    emit: E,
    /// The number of the job whose result is due.
    turn: usize,
    outcome: anyhow::Result<()>,
}

/// Results reach `emit` in the order of the jobs, until it fails. One thread is the caller's.
pub fn run<J, R>(
    threads: usize,
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J) -> R + Sync,
    emit: impl FnMut(R) -> anyhow::Result<()> + Send,
) -> anyhow::Result<()> {
    let jobs = Mutex::new(jobs.fuse().enumerate());
    let (output, moved_on) =
        (Mutex::new(Output { emit, turn: 0, outcome: Ok(()) }), Condvar::new());
    let take = || jobs.lock().ok()?.next();
    let toil = || {
        while let Some((number, job)) = take() {
            let result = work(job);
            let is_early = |output: &mut Output<_>| output.turn < number;
            let Ok(Ok(mut output)) =
                output.lock().map(|output| moved_on.wait_while(output, is_early))
            else {
                return;
            };
            if output.outcome.is_ok() {
                output.outcome = (output.emit)(result);
            }
            output.turn += 1;
            moved_on.notify_all();
            if output.outcome.is_err() {
                return;
            }
        }
    };
    thread::scope(|scope| {
        (1..threads).for_each(|_| drop(scope.spawn(toil)));
        toil();
    });
    output.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
}

#[cfg(test)]
mod tests {
    use std::{thread, time::Duration};

    #[test]
    fn results_keep_their_order_and_a_failure_ends_an_endless_run() {
        let mut seen = Vec::new();
        let work = |job: u64| {
            thread::sleep(Duration::from_micros(job * 7 % 5 * 100));
            job
        };
        let ended = super::run(4, 0.., work, |job| {
            anyhow::ensure!(job < 60);
            seen.push(job);
            Ok(())
        });
        assert!(ended.is_err() && seen.into_iter().eq(0..60));
    }
}
