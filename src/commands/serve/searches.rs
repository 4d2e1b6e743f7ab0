//! Runs searches: only so many at once, only so long, and only while their client listens.

use std::{
    collections::HashMap,
    convert::Infallible,
    pin::pin,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, SystemTime},
};

use axum::{body::Body, http::StatusCode};
use goren_solver::Cancel;
use goren_study::service::{Search, Service};
use tokio::{sync::mpsc, time::timeout};

use super::{http_error::HttpError, workers::Workers};
use crate::book;

/// How long a search waits for a worker: enough for one that was just abandoned to end.
const WAIT_FOR_A_WORKER: Duration = Duration::from_millis(500);
/// Progress that a slow client has not read is dropped beyond this many lines.
const BACKLOG: usize = 256;

pub struct SearchRunner {
    pub service: Service,
    pub most: usize,
    workers: Workers,
    next_id: AtomicU64,
    running: Mutex<HashMap<u64, Cancel>>,
}

/// Goes with the response's body, which is dropped when the client hangs up.
struct Listener {
    lines: mpsc::Receiver<String>,
    cancel: Cancel,
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

impl SearchRunner {
    pub fn new(service: Service, most: usize) -> Self {
        // Numbered from the clock, so that a page left open over a restart names no other's proof.
        let now = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64);
        let workers = Workers::new(most);
        Self { service, most, workers, next_id: now.into(), running: Mutex::default() }
    }

    /// A number for a request, and so for its search or library.
    pub fn new_id(&self) -> u64 {
        self.next_id.fetch_add(1, Ordering::Relaxed)
    }

    pub fn count(&self) -> usize {
        self.running().len()
    }

    /// Has a search answer at once, with what it knows. Returns whether it was running.
    pub fn stop(&self, id: u64) -> bool {
        self.running().get(&id).map(Cancel::cancel).is_some()
    }

    /// The body has a line of JSON for the search's number, for each report, and for the answer.
    pub async fn start(
        self: Arc<Self>,
        search: Search,
        id: u64,
        cancel: Cancel,
    ) -> Result<Body, HttpError> {
        let Ok(worker) = timeout(WAIT_FOR_A_WORKER, self.workers.reserve()).await else {
            let message = "too many searches are running; stop one, or raise --max-searches";
            return Err(HttpError::new(StatusCode::TOO_MANY_REQUESTS, message));
        };
        self.running().insert(id, cancel.clone());
        let (sender, lines) = mpsc::channel(BACKLOG);
        drop(sender.try_send(line("search", id)));
        let listener = Listener { lines, cancel: cancel.clone() };

        let (runner, reporter) = (self.clone(), sender.clone());
        let report = move |progress| drop(reporter.try_send(line("progress", progress)));
        let search = worker.run(move || {
            let answer = search.run(&runner.service, &report);
            // A server has no end at which to do this.
            book::finish();
            Ok(answer?)
        });
        tokio::spawn(async move {
            let mut search = pin!(search);
            let ended = match timeout(self.service.max_time(), &mut search).await {
                Ok(ended) => ended,
                Err(_) => {
                    cancel.cancel();
                    search.await
                }
            };
            self.running().remove(&id);
            let last = match ended {
                Ok(answer) => line("answer", answer),
                Err(refusal) => line("error", &refusal.body["error"]),
            };
            drop(sender.send(last).await);
        });

        Ok(Body::from_stream(futures_util::stream::unfold(listener, |mut listener| async {
            Some((Ok::<_, Infallible>(listener.lines.recv().await?), listener))
        })))
    }

    fn running(&self) -> MutexGuard<'_, HashMap<u64, Cancel>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn line(key: &str, json: impl std::fmt::Display) -> String {
    format!("{{\"{key}\":{json}}}\n")
}
