//! Carries requests to the routes, as a server would.

use std::time::Duration;

use goren_solver::Cancel;
use goren_study::{
    Resources,
    service::{Error, Reply, Request, Route, Service},
};
use serde_json::Value;

/// The number of every request.
pub const ID: u64 = 7;

pub struct Host(pub Service);

impl Host {
    pub fn new() -> Self {
        Self(Service::new(Resources { threads: 1, megabytes: 16 }, Duration::from_secs(600)))
    }

    /// `path` is a route with its query.
    pub fn bytes(&self, path: &str, body: impl ToString) -> Result<Vec<u8>, Error> {
        self.bytes_until(Cancel::default(), path, body)
    }

    pub fn bytes_until(
        &self,
        cancel: Cancel,
        path: &str,
        body: impl ToString,
    ) -> Result<Vec<u8>, Error> {
        let (name, query) = path.split_once('?').unwrap_or((path, ""));
        let body = body.to_string();
        let request = Request { query, body: body.as_bytes(), id: ID, cancel };
        Ok(match Route::named(name)?.answer(&self.0, &request)? {
            Reply::Json(text) => text.into_bytes(),
            Reply::File(bytes, _) => bytes,
            Reply::Search(search) => search.run(&self.0, &|_| {})?.into_bytes(),
        })
    }

    pub fn json(&self, path: &str, body: impl ToString) -> Value {
        serde_json::from_slice(&self.bytes(path, body).unwrap()).unwrap()
    }

    pub fn refusal(&self, path: &str, body: impl ToString) -> Error {
        self.bytes(path, body).unwrap_err()
    }

    pub fn sgf(&self, tree: &Value) -> String {
        String::from_utf8(self.bytes("export?to=sgf", tree).unwrap()).unwrap()
    }
}
