//! The routes of `goren serve`, for the JavaScript package (`web/package/solver.js`).

#![cfg(feature = "wasm")]

use std::{cell::RefCell, sync::OnceLock, time::Duration};

use goren_solver::Cancel;
use goren_study::{
    Resources,
    service::{Error, Reply, Request, Route, Service},
};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

const MAX_TIME: Duration = Duration::from_secs(3600);

static SERVICE: OnceLock<Service> = OnceLock::new();

#[wasm_bindgen]
extern "C" {
    /// Follows one request. Its methods must not throw, since Rust cannot unwind here.
    pub type Watcher;

    #[wasm_bindgen(method, js_name = shouldStop)]
    fn should_stop(this: &Watcher) -> bool;

    #[wasm_bindgen(method)]
    fn progress(this: &Watcher, json: &str);
}

thread_local! {
    /// That of the request in hand. A search's callbacks are `Sync`, so they cannot hold it.
    static WATCHER: RefCell<Option<Watcher>> = const { RefCell::new(None) };
}

/// The body of the answer. `id` is for the proof or library that it may leave. The first request's
/// `megabytes` are those of every search.
///
/// # Errors
///
/// The refusal as JSON, with the `status` that the server would give.
#[wasm_bindgen]
pub fn answer(
    route: &str,
    query: &str,
    body: &[u8],
    id: f64,
    megabytes: Option<usize>,
    watcher: Watcher,
) -> Result<Vec<u8>, String> {
    let megabytes = megabytes.unwrap_or(Resources::DEFAULT_MEGABYTES);
    let service =
        SERVICE.get_or_init(|| Service::new(Resources { threads: 1, megabytes }, MAX_TIME));
    let request = Request { query, body, id: id as u64, cancel: Cancel::polling(should_stop) };
    WATCHER.set(Some(watcher));
    let answer = try_to_answer(service, route, &request);
    WATCHER.set(None);
    answer.map_err(|error| {
        let mut refusal = json!(error);
        refusal["status"] = error.kind().status().into();
        refusal.to_string()
    })
}

fn try_to_answer(service: &Service, route: &str, request: &Request<'_>) -> Result<Vec<u8>, Error> {
    Ok(match Route::named(route)?.answer(service, request)? {
        Reply::Json(text) => text.into_bytes(),
        Reply::File(bytes, _) => bytes,
        Reply::Search(search) => search.run(service, &tell_progress)?.into_bytes(),
    })
}

fn should_stop() -> bool {
    WATCHER.with_borrow(|watcher| watcher.as_ref().is_some_and(Watcher::should_stop))
}

fn tell_progress(json: String) {
    WATCHER.with_borrow(|watcher| {
        if let Some(watcher) = watcher {
            watcher.progress(&json);
        }
    });
}
