//! The threads for all that takes time, so that the server goes on answering.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use axum::http::StatusCode;
use goren_solver::thread_pool;
use rayon::ThreadPool;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use super::http_error::HttpError;

/// Runs only so many jobs of one kind at once.
///
/// Each worker is a pool of one thread: in a shared pool, a search that waits for its helpers
/// would take up another search meanwhile. Threads are kept, and the last one used is used next, so
/// that the allocator does not hold a heap for each job.
pub struct Workers {
    permits: Arc<Semaphore>,
    idle: Arc<Mutex<Vec<ThreadPool>>>,
}

/// The right to run one job.
pub struct Reservation {
    permit: OwnedSemaphorePermit,
    idle: Arc<Mutex<Vec<ThreadPool>>>,
}

impl Workers {
    pub fn new(most: usize) -> Self {
        Self { permits: Arc::new(Semaphore::new(most)), idle: Arc::default() }
    }

    pub async fn reserve(&self) -> Reservation {
        let permit = self.permits.clone().acquire_owned().await.expect("it is never closed");
        Reservation { permit, idle: self.idle.clone() }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, HttpError> + Send + 'static,
    ) -> Result<T, HttpError> {
        self.reserve().await.run(job).await
    }
}

impl Reservation {
    /// It lasts as long as the job, even if nobody waits for it any more.
    pub async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce() -> Result<T, HttpError> + Send + 'static,
    ) -> Result<T, HttpError> {
        let Self { permit, idle } = self;
        let message = "the system starts no more threads; try again, or raise its limits";
        let worker = lock(&idle).pop().or_else(|| thread_pool(1));
        let worker =
            worker.ok_or_else(|| HttpError::new(StatusCode::SERVICE_UNAVAILABLE, message))?;
        let (sender, result) = oneshot::channel();
        worker
            .spawn(move || drop(catch_unwind(AssertUnwindSafe(job)).map(|done| sender.send(done))));
        let finished = tokio::spawn(async move {
            let result = result.await.ok();
            lock(&idle).push(worker);
            drop(permit);
            result
        });
        let message = "goren failed on this request, which is a bug; its terminal says more";
        let bug = || Err(HttpError::new(StatusCode::INTERNAL_SERVER_ERROR, message));
        finished.await.ok().flatten().unwrap_or_else(bug)
    }
}

fn lock(idle: &Mutex<Vec<ThreadPool>>) -> MutexGuard<'_, Vec<ThreadPool>> {
    idle.lock().unwrap_or_else(PoisonError::into_inner)
}
