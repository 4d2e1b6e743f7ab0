//! Several threads take turns to read, work side by side, and take turns to print.
//!
//! Judging a game costs no more than reading it, so handing games from a reading thread to working
//! ones would cost more than it saves. Here each thread keeps what it has read.

use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

/// A turn at reading is over sooner than a sleeping thread can be woken.
const WORTH_STAYING_AWAKE: Duration = Duration::from_millis(2);

struct Output<R, E> {
    emit: E,
    /// The number of the job whose result is due.
    turn: usize,
    /// Results that came before their turn.
    early: BTreeMap<usize, R>,
    outcome: anyhow::Result<()>,
}

fn lock_soon<T>(mutex: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    let started = Instant::now();
    while started.elapsed() < WORTH_STAYING_AWAKE {
        match mutex.try_lock() {
            Ok(guard) => return Some(guard),
            Err(_) => thread::yield_now(),
        }
    }
    mutex.lock().ok()
}

/// Results reach `emit` in the order of the jobs, until it fails. One thread is the caller's.
pub fn run<J, R: Send>(
    threads: usize,
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J) -> R + Sync,
    emit: impl FnMut(R) -> anyhow::Result<()> + Send,
) -> anyhow::Result<()> {
    let jobs = Mutex::new(jobs.fuse().enumerate());
    let output = Mutex::new(Output { emit, turn: 0, early: BTreeMap::new(), outcome: Ok(()) });
    let take = || lock_soon(&jobs)?.next();
    let toil = || {
        while let Some((number, job)) = take() {
            let result = work(job);
            let Some(mut output) = lock_soon(&output) else { return };
            let Output { emit, turn, early, outcome } = &mut *output;
            early.insert(number, result);
            while outcome.is_ok()
                && let Some(result) = early.remove(turn)
            {
                (*outcome, *turn) = (emit(result), *turn + 1);
            }
            if outcome.is_err() {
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
