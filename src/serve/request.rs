//! Reading requests within limits, and refusing them as JSON.

use std::{fmt::Display, time::Duration};

use axum::{
    Json,
    body::{Body, Bytes, HttpBody, to_bytes},
    extract::rejection::QueryRejection,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde::de::DeserializeOwned;
use serde_json::json;

/// The cap on a question's body.
const QUESTION_BYTES: usize = 1 << 20;
/// The cap on a file, or on a tree to be exported.
pub const FILE_BYTES: usize = 128 << 20;
const UPLOAD_TIME: Duration = Duration::from_secs(60);

/// An HTTP status with `{"error": "..."}`.
#[derive(Debug)]
pub struct Refusal {
    status: StatusCode,
    pub message: String,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    pub fn bad(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(json!({ "error": self.message }))).into_response()
    }
}

impl From<goren_records::Error> for Refusal {
    fn from(error: goren_records::Error) -> Self {
        Self::bad(error)
    }
}

impl From<QueryRejection> for Refusal {
    fn from(error: QueryRejection) -> Self {
        Self::bad(error.body_text())
    }
}

impl From<tokio::task::JoinError> for Refusal {
    fn from(_: tokio::task::JoinError) -> Self {
        let message = "goren failed on this request, which is a bug; its terminal says more";
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }
}

pub async fn read_body(body: Body, most: usize) -> Result<Bytes, Refusal> {
    let too_large = || {
        let message = format!("the body is over {} MiB; use the command line for it", most >> 20);
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    if body.size_hint().lower() > most as u64 {
        return Err(too_large());
    }
    let slow = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the body came too slowly; try again");
    let read = tokio::time::timeout(UPLOAD_TIME, to_bytes(body, most)).await.map_err(slow)?;
    // The only other cause is a client that has gone, and reads no answer.
    read.map_err(|_| too_large())
}

pub async fn read_question(body: Body) -> Result<Bytes, Refusal> {
    read_body(body, QUESTION_BYTES).await
}

pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(bytes).map_err(|error| {
        Refusal::bad(format_args!("the body is not the JSON that this route takes: {error}"))
    })
}

/// Does `work` on another thread, so that the server goes on answering.
pub async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await?
}
