//! Carries requests to [`goren_study::service`]'s routes on a worker, and their answers back.

use std::sync::Arc;

use axum::{
    Json, Router,
    body::Body,
    extract::{RawQuery, State},
    http::header,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use goren_solver::Cancel;
use goren_study::service::{self, BodyKind, ROUTES, Reply, Request, Route};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    http_error::HttpError, searches::SearchRunner, transfers::Transfers, workers::Workers,
};

/// The cap on a position, and on all that are on their way at once.
const POSITION_BYTES: (usize, usize) = (1 << 20, 64 << 20);
/// The cap on a file or tree, and on all that are on their way at once.
const FILE_BYTES: (usize, usize) = (128 << 20, 384 << 20);
/// A file takes many times its size in memory while it is worked on.
const JOBS_AT_ONCE: usize = 2;

/// Requests of one size, so that the small ones never wait for the large.
struct RequestClass {
    transfers: Transfers,
    workers: Workers,
}

struct Server {
    positions: RequestClass,
    files: RequestClass,
    searches: Arc<SearchRunner>,
}

type Shared = State<Arc<Server>>;

impl RequestClass {
    fn new((most, total): (usize, usize)) -> Self {
        Self { transfers: Transfers::new(most, total), workers: Workers::new(JOBS_AT_ONCE) }
    }
}

pub fn routes(searches: SearchRunner) -> Router {
    let server = Server {
        positions: RequestClass::new(POSITION_BYTES),
        files: RequestClass::new(FILE_BYTES),
        searches: searches.into(),
    };
    let mut router = Router::new().route("/api/info", get(info)).route("/api/stop", post(stop));
    for route in ROUTES {
        let handler = move |server, query, body| answer(route, server, query, body);
        router = router.route(&format!("/api/{}", route.name), post(handler));
    }
    router.with_state(Arc::new(server))
}

async fn answer(
    route: &'static Route,
    State(server): Shared,
    RawQuery(query): RawQuery,
    body: Body,
) -> Result<Response, HttpError> {
    let class = match route.body {
        BodyKind::Position => &server.positions,
        BodyKind::File => &server.files,
    };
    let body = class.transfers.receive(body).await?;
    let id = server.searches.new_id();
    let cancel = Cancel::default();
    let job = {
        let searches = server.searches.clone();
        let cancel = cancel.clone();
        move || {
            let query = query.as_deref().unwrap_or_default();
            let request = Request { query, body: &body, id, cancel };
            Ok(route.answer(&searches.service, &request)?)
        }
    };
    Ok(match class.workers.run(job).await? {
        Reply::Json(text) => {
            let text = class.transfers.send(text.into_bytes())?;
            ([(header::CONTENT_TYPE, "application/json")], text).into_response()
        }
        Reply::File(bytes, format) => {
            let headers = [
                (header::CONTENT_TYPE, "application/octet-stream".to_owned()),
                (header::CONTENT_DISPOSITION, format!("attachment; filename=goren.{format}")),
            ];
            (headers, class.transfers.send(bytes)?).into_response()
        }
        Reply::Search(search) => {
            let lines = server.searches.clone().start(search, id, cancel).await?;
            ([(header::CONTENT_TYPE, "application/x-ndjson")], lines).into_response()
        }
    })
}

async fn info(State(server): Shared) -> Json<Value> {
    Json(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "searches": server.searches.count(),
        "max_searches": server.searches.most,
        "max_time": server.searches.service.max_time().as_secs_f64(),
        "max_file_bytes": server.files.transfers.most_bytes,
    }))
}

async fn stop(State(server): Shared, body: Body) -> Result<Json<Value>, HttpError> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Stop {
        search: u64,
    }
    let body = server.positions.transfers.receive(body).await?;
    let Stop { search } = serde_json::from_slice(&body).map_err(service::Error::from)?;
    Ok(Json(json!({ "stopped": server.searches.stop(search) })))
}
