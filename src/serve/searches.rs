//! Runs searches: only so many at once, only so long, and only while their client listens.

use std::{
    collections::HashMap,
    convert::Infallible,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, SystemTime},
};

use axum::{
    Json,
    body::Body,
    extract::State,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use goren_solver::Cancel;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::{
    sync::{Semaphore, mpsc},
    time::timeout,
};

use super::{
    Server, Shared,
    request::{Refusal, parse, read_question},
};

/// How long a search waits for its turn: enough for one that was just abandoned to end.
const PATIENCE: Duration = Duration::from_millis(500);
/// Progress that a slow client has not read is dropped beyond this many lines.
const BACKLOG: usize = 256;

pub struct Searches {
    pub most: usize,
    pub max_time: Duration,
    turns: Arc<Semaphore>,
    next_id: AtomicU64,
    running: Mutex<HashMap<u64, Cancel>>,
}

impl Searches {
    pub fn new(most: usize, max_time: Duration) -> Self {
        // Numbered from the clock, so that a page left open over a restart names no other's proof.
        let now = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64);
        let turns = Arc::new(Semaphore::new(most));
        Self { most, max_time, turns, next_id: now.into(), running: Mutex::default() }
    }

    pub fn running(&self) -> usize {
        self.switches().len()
    }

    fn switches(&self) -> MutexGuard<'_, HashMap<u64, Cancel>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A running search's way to its client.
pub struct Search {
    pub id: u64,
    lines: mpsc::Sender<String>,
}

impl Search {
    pub fn report(&self, progress: &impl Serialize) {
        drop(self.lines.try_send(line("progress", progress)));
    }
}

fn line(key: &str, value: &impl Serialize) -> String {
    let value = serde_json::to_string(value).expect("answers have only text for keys");
    format!("{{\"{key}\":{value}}}\n")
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

/// Starts `work`, which must obey `cancel`. The response has a line of JSON for the search's
/// number, for each report, and for the answer.
pub async fn start<A: Serialize>(
    server: Arc<Server>,
    cancel: Cancel,
    work: impl FnOnce(&Server, &Search) -> A + Send + 'static,
) -> Result<Response, Refusal> {
    let searches = &server.searches;
    let Ok(Ok(turn)) = timeout(PATIENCE, searches.turns.clone().acquire_owned()).await else {
        let message = "too many searches are running; stop one, or raise --max-searches";
        return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, message));
    };
    let id = searches.next_id.fetch_add(1, Ordering::Relaxed);
    searches.switches().insert(id, cancel.clone());
    let (sender, lines) = mpsc::channel(BACKLOG);
    drop(sender.try_send(line("search", &id)));
    let listener = Listener { lines, cancel: cancel.clone() };

    let (search, shared) = (Search { id, lines: sender.clone() }, server.clone());
    let mut worker = tokio::task::spawn_blocking(move || line("answer", &work(&shared, &search)));
    tokio::spawn(async move {
        let ended = match timeout(server.searches.max_time, &mut worker).await {
            Ok(ended) => ended,
            Err(_) => {
                cancel.cancel();
                worker.await
            }
        };
        server.searches.switches().remove(&id);
        drop(turn);
        let last = ended.unwrap_or_else(|panic| line("error", &Refusal::from(panic).message));
        drop(sender.send(last).await);
    });

    let body = futures_util::stream::unfold(listener, |mut listener| async {
        Some((Ok::<_, Infallible>(listener.lines.recv().await?), listener))
    });
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(body)).into_response())
}

/// Has a search answer at once, with what it knows.
pub async fn stop(State(server): Shared, body: Body) -> Result<Json<Value>, Refusal> {
    #[derive(Deserialize)]
    struct Stop {
        search: u64,
    }
    let Stop { search } = parse(&read_question(body).await?)?;
    let stopped = server.searches.switches().get(&search).map(Cancel::cancel).is_some();
    Ok(Json(json!({ "stopped": stopped })))
}
