//! What comes with a request.

use goren_solver::Cancel;
use serde::de::DeserializeOwned;

use super::error::Error;

/// What a host hands to a [`Route`](super::Route).
#[derive(Clone, Debug, Default)]
pub struct Request<'a> {
    /// What follows the `?` in its address.
    pub query: &'a str,
    /// JSON, or a file.
    pub body: &'a [u8],
    /// A number that no other request has. A proof or library that it leaves is held under it.
    pub id: u64,
    /// Has its search answer at once, with what it knows.
    pub cancel: Cancel,
}

impl Request<'_> {
    pub(super) fn parse_query<T: DeserializeOwned>(&self) -> Result<T, Error> {
        serde_urlencoded::from_str(self.query).map_err(|cause| {
            Error::invalid(format_args!("the query {:?} is not understood: {cause}", self.query))
        })
    }
}
