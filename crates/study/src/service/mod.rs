//! The study page's requests: JSON or a file in, JSON or a file out. A web server, or a worker in
//! the browser, only has to carry the bytes to one of the [`ROUTES`].
//!
//! ```
//! use std::time::Duration;
//!
//! use goren_study::{
//!     Resources,
//!     service::{Reply, Request, Route, Service},
//! };
//!
//! let service = Service::new(Resources { threads: 1, megabytes: 64 }, Duration::from_secs(60));
//! let body = br#"{"moves":["g8","a1","h8","a3","i8","a5"],"shortest":true}"#;
//! let request = Request { body, id: 7, ..Request::default() };
//! let Reply::Search(search) = Route::named("solve")?.answer(&service, &request)? else {
//!     unreachable!("solving is a search")
//! };
//! let answer = search.run(&service, &|progress| eprintln!("{progress}"))?;
//! assert!(answer.ends_with(r#""proof":7}"#));
//! # Ok::<(), goren_study::service::Error>(())
//! ```

mod archives;
mod checks;
mod error;
mod export;
mod files;
mod json;
mod judged;
mod libraries;
mod opinions;
mod outline;
mod parts;
mod position;
mod proofs;
mod request;
mod routes;
mod searches;
#[cfg(test)]
pub(crate) mod shapes;
mod sitting;
mod state;
mod tree;
mod unknown;

pub use error::{Error, ErrorKind};
pub use judged::Judged;
pub use request::Request;
pub use routes::{BodyKind, ROUTES, Reply, Route};
pub use searches::Search;
pub use state::Service;
