//! The requests that search, and those about the proofs and libraries that are held.

use std::time::Duration;

use goren_records::{Format, Record, Tree};
use goren_rules::{Color, Move};
use goren_solver::{Analyst, Book, Cancel, Mode, MoveFilter, Options, Solver};
use serde::{Deserialize, Serialize};

use super::{
    error::{Error, ErrorKind},
    files::FileOptions,
    json,
    libraries::RecentLibraries,
    position,
    proofs::RecentProofs,
    tree,
};
use crate::{LibraryRecord, Problem, SolveReport};

/// The older proofs that are kept take about half as much memory as a search may.
const KEPT_NODES_A_MEGABYTE: usize = 1 << 13;

/// Which search a request asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SearchKind {
    /// [`Problem::solve`]
    Solve,
    /// [`Problem::defend`]
    Defend,
    /// [`Problem::review`]
    Review,
    /// [`Problem::moves`]
    Moves,
    /// Does the last move, played in practice, keep a win?
    Attempt,
    /// [`LibraryRecord::audit`]. Its body is a tree, with the further key `winner`.
    Audit,
}

/// A search that is understood, and waits for [`Service::search`].
#[derive(Debug)]
pub struct SearchRequest {
    kind: SearchKind,
    problem: Problem,
    record: Record,
    /// Of an audit.
    winner: Color,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a position such as {\"moves\":[\"h8\"]}")]
struct OptionKeys {
    mode: Option<Mode>,
    time: Option<f64>,
    depth: Option<u32>,
    nodes: Option<u64>,
    shortest: bool,
    all: bool,
}

/// The keys beside a tree's own.
#[derive(Deserialize)]
struct AuditKeys {
    winner: Color,
    time: Option<f64>,
}

impl SearchRequest {
    /// Reads a JSON position, with `mode`, `time`, `depth`, `nodes`, `shortest` and `all` as
    /// further keys. A `time` of 0, or one above `max_time`, means `max_time`.
    ///
    /// # Errors
    ///
    /// `body` is no position, or an option is not understood.
    pub fn new(kind: SearchKind, body: &[u8], max_time: Duration) -> Result<Self, Error> {
        Self::read(kind, body, max_time, None)
    }

    fn read(
        kind: SearchKind,
        body: &[u8],
        max_time: Duration,
        libraries: Option<&RecentLibraries>,
    ) -> Result<Self, Error> {
        let (keys, winner, (game, record)) = if kind == SearchKind::Audit {
            let (AuditKeys { winner, time }, record) =
                (json::parse(body)?, tree::read(body, libraries)?);
            (
                OptionKeys { time, ..OptionKeys::default() },
                winner,
                (record.game_to(Tree::ROOT)?, record),
            )
        } else {
            (json::parse(body)?, Color::Black, position::read(body)?)
        };
        let (mode, seconds) = match kind {
            SearchKind::Solve | SearchKind::Moves => (Mode::Full, 10.0),
            SearchKind::Attempt | SearchKind::Audit => (Mode::Full, 1.0),
            SearchKind::Defend => (Mode::Vct, 10.0),
            SearchKind::Review => (Mode::Full, 0.2),
        };
        let mut options = Options::default();
        options.mode = keys.mode.unwrap_or(mode);
        (options.depth, options.nodes) = (keys.depth, keys.nodes);
        (options.shortest, options.all) = (keys.shortest, keys.all);
        options.proof = kind == SearchKind::Solve;
        options.time = Some(match keys.time.unwrap_or(seconds) {
            ..0.0 => return Err(Error::invalid("the time is negative; give seconds, such as 2")),
            0.0 => max_time,
            seconds => {
                Duration::try_from_secs_f64(seconds).map_or(max_time, |time| time.min(max_time))
            }
        });

        Ok(Self { kind, problem: Problem::new(game, &record, options), record, winner })
    }

    /// The handle that has this search answer at once, with what it knows.
    pub fn cancel_handle(&self) -> Cancel {
        self.problem.options.cancel.clone()
    }

    /// Takes `cancel` in place of that handle.
    #[must_use]
    pub fn with_cancel(mut self, cancel: Cancel) -> Self {
        self.problem.options.cancel = cancel;
        self
    }
}

/// Runs searches, also several at once, and holds their latest proofs and the latest libraries.
#[derive(Debug)]
pub struct Service {
    megabytes: usize,
    threads: usize,
    proofs: RecentProofs,
    libraries: RecentLibraries,
    book: Option<Book>,
}

impl Service {
    /// Each search gets this much memory for its tables, and this many threads.
    pub fn new(megabytes: usize, threads: usize) -> Self {
        Self {
            megabytes,
            threads,
            proofs: RecentProofs::default(),
            libraries: RecentLibraries::default(),
            book: None,
        }
    }

    /// Every search reads this book and adds to it.
    #[must_use]
    pub fn with_book(self, book: Option<Book>) -> Self {
        Self { book, ..self }
    }

    /// As [`record`](super::record), but a large tree is held as the `library` with this `id`, and only
    /// its first nodes are given. A node whose children are left out has a number as `unread`.
    ///
    /// # Errors
    ///
    /// There is no such game, or it is damaged or too large.
    pub fn open(&self, file: &[u8], options: &FileOptions, id: u64) -> Result<String, Error> {
        self.libraries.open(file, options, id)
    }

    /// The next `nodes` for `{"library": N, "node": UNREAD}`, with that node as their root.
    ///
    /// # Errors
    ///
    /// `body` is not understood, or that library has made room for newer ones.
    pub fn branch(&self, body: &[u8]) -> Result<String, Error> {
        self.libraries.branch(body)
    }

    /// As [`export`](super::export), for a tree that may name a `library`.
    ///
    /// # Errors
    ///
    /// Also if that library has made room for newer ones.
    pub fn export(&self, tree: &[u8], format: Format) -> Result<Vec<u8>, Error> {
        Ok(tree::read(tree, Some(&self.libraries))?.write(format)?.bytes)
    }

    /// As [`SearchRequest::new`], for an audit's tree that may name a `library`.
    ///
    /// # Errors
    ///
    /// Also if that library has made room for newer ones.
    pub fn request(
        &self,
        kind: SearchKind,
        body: &[u8],
        max_time: Duration,
    ) -> Result<SearchRequest, Error> {
        SearchRequest::read(kind, body, max_time, Some(&self.libraries))
    }

    /// Answers `request`, handing `progress` JSON on the way. A win or loss that is solved for has
    /// `id` as its `proof`, by which [`explore`](Self::explore) knows it.
    ///
    /// # Errors
    ///
    /// The answer is too large.
    pub fn search(
        &self,
        request: SearchRequest,
        id: u64,
        progress: &(dyn Fn(String) + Sync),
    ) -> Result<String, Error> {
        #[derive(Serialize)]
        struct Solved {
            #[serde(flatten)]
            report: SolveReport,
            #[serde(skip_serializing_if = "Option::is_none")]
            proof: Option<u64>,
        }
        let SearchRequest { kind, mut problem, record, winner } = request;
        problem.options.book.clone_from(&self.book);
        let analyst = Analyst::new().with_threads(self.threads).with_memory(self.megabytes);
        let (name, tell) = (record.id.clone(), |news: Result<_, _>| news.map_or((), progress));
        let solver = || Solver::new().with_threads(self.threads).with_memory(self.megabytes);
        match kind {
            SearchKind::Moves => position::answer(
                name,
                problem.moves(&mut solver(), MoveFilter::default(), &mut |news| {
                    tell(json::text(news))
                }),
            ),
            SearchKind::Attempt => {
                position::answer(name, problem.judge_attempt(solver(), &analyst))
            }
            SearchKind::Audit => {
                let library = LibraryRecord::new(record).map_err(Error::invalid)?;
                let start = library.start(None).map_err(Error::invalid)?;
                position::answer(
                    name,
                    library.audit(&analyst, start, winner, &problem.options, &mut |news| {
                        tell(json::text(news))
                    }),
                )
            }
            SearchKind::Solve => {
                let mut report = problem.solve(&mut solver(), &mut |news| tell(json::text(news)));
                let proof = report.answer.proof.take().map(|proof| {
                    self.proofs.keep(
                        id,
                        proof,
                        self.megabytes.saturating_mul(KEPT_NODES_A_MEGABYTE),
                    );
                    id
                });
                position::answer(name, Solved { report, proof })
            }
            SearchKind::Defend => {
                position::answer(name, problem.defend(&analyst, &mut |news| tell(json::text(news))))
            }
            SearchKind::Review => position::answer(
                name,
                problem.review(record, &analyst, &mut |news| tell(json::text(news))),
            ),
        }
    }

    /// The [`ProofStep`](crate::ProofStep) for `{"proof": N, "moves": [...]}`.
    ///
    /// # Errors
    ///
    /// `body` is not understood, or that proof has made room for newer ones.
    pub fn explore(&self, body: &[u8]) -> Result<String, Error> {
        #[derive(Deserialize)]
        struct Place {
            proof: u64,
            #[serde(default)]
            moves: Vec<Move>,
        }
        let Place { proof, moves } = json::parse(body)?;
        let gone = || Error::new(ErrorKind::ProofGone, "that proof is no longer held; solve again");
        json::text(&self.proofs.get(proof).ok_or_else(gone)?.after(&moves))
    }
}
