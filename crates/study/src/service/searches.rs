//! The requests that search. Each is read at once, so that a bad one is refused before it waits for
//! a thread.

use std::sync::PoisonError;

use goren_records::{Record, Tree};
use goren_rules::{Color, Move};
use goren_solver::{Answer, Book, MoveFilter, Options};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{error::Error, json, position, request::Request, state::Service, tree, unknown};
use crate::{Language, LibraryRecord, Problem, Question, SearchKind, Seconds, SolveReport};

/// The older proofs that are kept take about half as much memory as a search may.
const KEPT_NODES_A_MEGABYTE: usize = 1 << 13;

/// Is handed each report of progress, as JSON.
pub type Tell<'a> = &'a (dyn Fn(String) + Sync);
type Work = dyn FnOnce(&Service, Tell<'_>) -> Result<String, Error> + Send;

/// A search that is understood, and waits to be run.
pub struct Search(Box<Work>);

impl Search {
    pub(super) fn new(
        work: impl FnOnce(&Service, Tell<'_>) -> Result<String, Error> + Send + 'static,
    ) -> Self {
        Self(Box::new(work))
    }

    /// Gives the answer as JSON, and hands `progress` JSON on the way.
    ///
    /// # Errors
    ///
    /// The answer is too large, or an audit's tree is no library.
    pub fn run(
        self,
        service: &Service,
        progress: &(dyn Fn(String) + Sync),
    ) -> Result<String, Error> {
        (self.0)(service, progress)
    }
}

/// Who wins, and how.
#[derive(Serialize, JsonSchema)]
pub struct Solved {
    #[serde(flatten)]
    report: SolveReport,
    /// For a win or loss, the number under which its proof is held.
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<u64>,
    /// If it was asked for, the proof of a win or loss, or the certificate of a draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<serde_json::Value>")]
    certificate: Option<Box<RawValue>>,
}

pub fn solve(service: &Service, request: &Request<'_>) -> Result<Search, Error> {
    #[derive(Deserialize)]
    struct Keys {
        #[serde(default)]
        certificate: bool,
    }
    let (mut problem, record) = read_with(service, request, SearchKind::Solve, &["certificate"])?;
    let Keys { certificate: is_wanted } = json::parse(request.body)?;
    problem.options.proof = true;
    problem.options.prove_draws = is_wanted;
    let id = request.id;
    Ok(Search::new(move |service, tell| {
        let mut report =
            problem.solve(&mut service.resources.solver(), &mut |news| send(tell, news));
        let certificate = if is_wanted { certificate(&report.answer)? } else { None };
        let mut held = None;
        if let Some(proof) = report.answer.proof.take() {
            let most_nodes = service.resources.megabytes.saturating_mul(KEPT_NODES_A_MEGABYTE);
            service.proofs.keep(id, proof, most_nodes);
            held = Some(id);
        }
        position::answer(record.id, Solved { report, proof: held, certificate })
    }))
}

fn certificate(answer: &Answer) -> Result<Option<Box<RawValue>>, Error> {
    let text = match (&answer.proof, &answer.certificate) {
        (Some(proof), _) => json::text(proof)?,
        (_, Some(draw)) => json::text(draw)?,
        _ => return Ok(None),
    };
    Ok(Some(RawValue::from_string(text)?))
}

pub fn moves(service: &Service, request: &Request<'_>) -> Result<Search, Error> {
    let (problem, record) = read(service, request, SearchKind::Moves)?;
    Ok(Search::new(move |service, tell| {
        let mut solver = service.resources.solver();
        let report =
            problem.moves(&mut solver, MoveFilter::default(), &mut |news| send(tell, news));
        position::answer(record.id, report)
    }))
}

pub fn defend(service: &Service, request: &Request<'_>) -> Result<Search, Error> {
    let (problem, record) = read(service, request, SearchKind::Defend)?;
    Ok(Search::new(move |service, tell| {
        let report = problem.defend(&service.resources.analyst(), &mut |news| send(tell, news));
        position::answer(record.id, report)
    }))
}

pub fn review(service: &Service, request: &Request<'_>) -> Result<Search, Error> {
    let (problem, record) = read(service, request, SearchKind::Review)?;
    Ok(Search::new(move |service, tell| {
        let name = record.id.clone();
        let analyst = service.resources.analyst();
        position::answer(name, problem.review(record, &analyst, &mut |news| send(tell, news)))
    }))
}

pub fn attempt(service: &Service, request: &Request<'_>) -> Result<Search, Error> {
    #[derive(Deserialize)]
    struct Keys {
        tried: Option<Vec<Move>>,
    }
    let Keys { tried } = json::parse(request.body)?;
    let (problem, record) = read_with(service, request, SearchKind::Attempt, &["tried"])?;
    Ok(Search::new(move |service, _| {
        let attempt = match tried {
            Some(tried) => {
                problem.judge_tried(&record, &tried, service.resources).map_err(Error::invalid)?
            }
            None => problem.judge_last_move(service.resources),
        };
        position::answer(record.id, attempt)
    }))
}

pub fn solution(service: &Service, request: &Request<'_>) -> Result<Search, Error> {
    let (problem, record) = read(service, request, SearchKind::CheckPuzzle)?;
    Ok(Search::new(move |service, _| {
        let solution = problem.solution(&record, service.resources);
        position::answer(record.id, solution)
    }))
}

pub fn audit(service: &Service, request: &Request<'_>) -> Result<Search, Error> {
    /// The keys beside a tree's own. They cannot be a whole question, since a tree has `nodes` too.
    #[derive(Deserialize)]
    struct Keys {
        winner: Color,
        time: Option<Seconds>,
    }
    let Keys { winner, time } = json::parse(request.body)?;
    let record = tree::read(request.body, &service.libraries, Language::English)?;
    unknown::refuse_in_tree(request.body, &["winner", "time"])?;
    // A start that cannot be played is refused before the search is promised.
    record.game_to(Tree::ROOT)?;
    let mut question = Question::default();
    question.limits.time = time;
    let mut options = options(service, request, &question, SearchKind::Audit);
    Ok(Search::new(move |service, tell| {
        let name = record.id.clone();
        let library = LibraryRecord::new(record).map_err(Error::invalid)?;
        let start = library.start(None).map_err(Error::invalid)?;
        let analyst = service.resources.analyst();
        let stopped = || service.stopped_audit.lock().unwrap_or_else(PoisonError::into_inner);
        if service.book.is_none() {
            options.book = Some(stopped().take().unwrap_or_else(Book::in_memory));
        }
        let report = library.audit(&analyst, start, winner, &options, &mut |news| send(tell, news));
        if service.book.is_none() && options.cancel.is_cancelled() {
            *stopped() = options.book;
        }
        position::answer(name, report)
    }))
}

/// A JSON position, with those of a [`Question`] as further keys.
pub fn read(
    service: &Service,
    request: &Request<'_>,
    kind: SearchKind,
) -> Result<(Problem, Record), Error> {
    read_with(service, request, kind, &[])
}

/// `own` are the keys that the route reads itself.
pub fn read_with(
    service: &Service,
    request: &Request<'_>,
    kind: SearchKind,
    own: &[&str],
) -> Result<(Problem, Record), Error> {
    let (game, record) = position::read(request.body, own)?;
    let question = Question::from_json(request.body).map_err(Error::invalid)?;
    let options = options(service, request, &question, kind);
    Ok((Problem::new(game, &record, options), record))
}

fn options(
    service: &Service,
    request: &Request<'_>,
    question: &Question,
    kind: SearchKind,
) -> Options {
    let mut options = question.options(kind);
    options.time = Some(options.time.map_or(service.max_time, |time| time.min(service.max_time)));
    options.book.clone_from(&service.book);
    options.cancel = request.cancel.clone();
    options
}

pub fn send(tell: Tell<'_>, news: &impl Serialize) {
    if let Ok(text) = json::text(news) {
        tell(text);
    }
}
