//! An HTTP status with `{"error": "..."}`.

use std::fmt::Display;

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use goren_study::service;
use serde_json::{Value, json};

#[derive(Debug)]
pub struct HttpError {
    status: StatusCode,
    pub body: Value,
}

impl HttpError {
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        Self { status, body: json!({ "error": message.to_string() }) }
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        (self.status, Json(self.body)).into_response()
    }
}

impl From<service::Error> for HttpError {
    fn from(error: service::Error) -> Self {
        let status = StatusCode::from_u16(error.kind().status()).unwrap_or(StatusCode::BAD_REQUEST);
        Self { status, body: json!(error) }
    }
}
