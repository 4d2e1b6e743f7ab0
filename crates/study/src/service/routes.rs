//! The one table of routes, which docs/page.md describes. The server and the browser's worker both
//! answer from it, and `shapes.rs` gives the type of each answer.

use goren_records::Format;

use super::{
    checks,
    error::Error,
    export, files, opinions, position,
    request::Request,
    searches::{self, Search},
    sitting,
    state::Service,
};

/// Every route.
pub static ROUTES: &[Route] = {
    use BodyKind::{File, Position};
    use Handler::{Download, Json, Searching};
    &[
        route("judge", Position, Json(|_, asked| position::judge(asked.body))),
        route("steps", Position, Json(|_, asked| position::steps(asked.body))),
        route("solve", Position, Searching(searches::solve)),
        route("moves", Position, Searching(searches::moves)),
        route("defend", Position, Searching(searches::defend)),
        route("review", Position, Searching(searches::review)),
        route("attempt", Position, Searching(searches::attempt)),
        route("solution", Position, Searching(searches::solution)),
        route("audit", File, Searching(searches::audit)),
        route("choose", Position, Searching(opinions::choose)),
        route("weigh", Position, Searching(opinions::weigh)),
        route("sitting", Position, Json(|_, asked| sitting::go_on(asked.body))),
        route("verify", File, Searching(checks::verify)),
        route("proof", Position, Json(|held, asked| held.proofs.step(asked.body))),
        route("games", File, Json(|_, asked| files::games(asked.body, &asked.parse_query()?))),
        route("record", File, Json(|_, asked| files::record(asked.body, &asked.parse_query()?))),
        route("open", File, Json(|held, asked| held.libraries.open(asked))),
        route("branch", Position, Json(|held, asked| held.libraries.branch(asked.body))),
        route("archive", File, Json(|held, asked| held.archives.open(asked))),
        route("played", Position, Json(|held, asked| held.archives.played(asked.body))),
        route("export", File, Download(export::file)),
        route("losses", File, Json(export::losses)),
    ]
};

/// One kind of request.
#[derive(Debug)]
pub struct Route {
    /// The last part of its address.
    pub name: &'static str,
    /// What it takes.
    pub body: BodyKind,
    handler: Handler,
}

/// How large a request's body may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyKind {
    /// A position, or other short JSON.
    Position,
    /// A file, or a whole tree.
    File,
}

#[derive(Debug)]
enum Handler {
    Json(Handle<String>),
    Download(Handle<(Vec<u8>, Format)>),
    Searching(Handle<Search>),
}

type Handle<T> = fn(&Service, &Request<'_>) -> Result<T, Error>;

/// What a request gets.
pub enum Reply {
    /// Its answer.
    Json(String),
    /// A file to save.
    File(Vec<u8>, Format),
    /// A search, for the host to run when it has a thread to spare.
    Search(Search),
}

const fn route(name: &'static str, body: BodyKind, handler: Handler) -> Route {
    Route { name, body, handler }
}

impl Route {
    /// The route of this name.
    ///
    /// # Errors
    ///
    /// There is none.
    pub fn named(name: &str) -> Result<&'static Self, Error> {
        let found = ROUTES.iter().find(|route| route.name == name);
        found.ok_or_else(|| Error::invalid(format_args!("there is no route {name:?}")))
    }

    /// Whether its reply is a [`Reply::Search`].
    pub fn is_search(&self) -> bool {
        matches!(self.handler, Handler::Searching(_))
    }

    /// Does all that `request` asks, short of running a search.
    ///
    /// # Errors
    ///
    /// See [`ErrorKind`](super::ErrorKind).
    pub fn answer(&self, service: &Service, request: &Request<'_>) -> Result<Reply, Error> {
        let takes_query = self.body == BodyKind::File && !self.is_search();
        if !takes_query && !request.query.is_empty() {
            let query = request.query;
            let cause =
                format_args!("the query {query:?} is not understood; put its keys in the body");
            return Err(Error::invalid(cause));
        }
        Ok(match self.handler {
            Handler::Json(handle) => Reply::Json(handle(service, request)?),
            Handler::Searching(handle) => Reply::Search(handle(service, request)?),
            Handler::Download(handle) => {
                let (bytes, format) = handle(service, request)?;
                Reply::File(bytes, format)
            }
        })
    }
}
