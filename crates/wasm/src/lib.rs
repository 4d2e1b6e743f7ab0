//! The routes of `goren serve`, for the page's worker (`web/site/worker.js`).

#![cfg(feature = "wasm")]

use std::{sync::LazyLock, time::Duration};

use goren_solver::Cancel;
use goren_study::{
    Resources,
    service::{Error, Reply, Request, Route, Service},
};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

const RESOURCES: Resources = Resources { threads: 1, megabytes: Resources::DEFAULT_MEGABYTES };
const MAX_TIME: Duration = Duration::from_secs(3600);

static SERVICE: LazyLock<Service> = LazyLock::new(|| Service::new(RESOURCES, MAX_TIME));

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = host, js_name = isStopped)]
    fn is_stopped() -> bool;
    #[wasm_bindgen(js_namespace = host)]
    fn progress(json: &str);
}

/// The body of the answer. `id` is for the proof or library that it may leave.
///
/// # Errors
///
/// The refusal as JSON, with the `status` that the server would give.
#[wasm_bindgen]
pub fn answer(route: &str, query: &str, body: &[u8], id: f64) -> Result<Vec<u8>, String> {
    let request = Request { query, body, id: id as u64, cancel: Cancel::polling(is_stopped) };
    try_to_answer(route, &request).map_err(|error| {
        let mut refusal = json!(error);
        refusal["status"] = error.kind().status().into();
        refusal.to_string()
    })
}

fn try_to_answer(route: &str, request: &Request<'_>) -> Result<Vec<u8>, Error> {
    Ok(match Route::named(route)?.answer(&SERVICE, request)? {
        Reply::Json(text) => text.into_bytes(),
        Reply::File(bytes, _) => bytes,
        Reply::Search(search) => search.run(&SERVICE, &|news| progress(&news))?.into_bytes(),
    })
}
