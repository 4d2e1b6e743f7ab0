//! The routes that answer as the commands of the same names do.

use std::time::Duration;

use axum::{Json, body::Body, extract::State, response::Response};
use goren_records::{Format, ReadOptions, Reader};
use goren_solver::{Analyst, Answer, Defence, Mode, Options, Outcome, Solver};
use serde::{Deserialize, Serialize};

use super::{
    Server, Shared,
    request::{Refusal, aside, parse, read_question},
    searches,
};
use crate::{
    at::At,
    input::{Entry, Origin},
    judge::Judgement,
    session::Question,
};

/// A JSON position, with the search's options as further keys.
struct Request {
    entry: Entry,
    wishes: Wishes,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a position such as {\"moves\":[\"h8\"]}")]
struct Wishes {
    mode: Option<Mode>,
    time: Option<f64>,
    depth: Option<u32>,
    nodes: Option<u64>,
    shortest: bool,
    all: bool,
}

impl Request {
    async fn read(body: Body) -> Result<Self, Refusal> {
        let bytes = read_question(body).await?;
        aside(move || {
            let wishes = parse(&bytes)?;
            let mut options = ReadOptions::default();
            options.from = Some(Format::Jsonl);
            let record = Reader::new(&bytes[..], &options)?.next();
            let record = record.ok_or_else(|| Refusal::bad("the body holds no position"))??;
            let origin = Origin { source: "request".into(), index: 0, id: record.id.clone() };
            Ok(Self { entry: Entry { origin, game: record.game()?, record }, wishes })
        })
        .await
    }

    /// `mode` and `seconds` are the command's defaults.
    fn options(&self, server: &Server, mode: Mode, seconds: f64) -> Result<Options, Refusal> {
        let (wishes, most) = (&self.wishes, server.searches.max_time);
        let mut options = Options::default();
        options.mode = wishes.mode.unwrap_or(mode);
        (options.depth, options.nodes) = (wishes.depth, wishes.nodes);
        (options.shortest, options.all) = (wishes.shortest, wishes.all);
        options.time = Some(match wishes.time.unwrap_or(seconds) {
            ..0.0 => return Err(Refusal::bad("the time is negative; give seconds, such as 2")),
            0.0 => most,
            seconds => Duration::from_secs_f64(seconds.min(most.as_secs_f64())),
        });
        Ok(options)
    }

    fn question(self, options: &Options) -> Result<Question, Refusal> {
        Question::new(self.entry, At::default(), options.mode, options.depth).map_err(Refusal::bad)
    }
}

fn analyst(server: &Server) -> Analyst {
    Analyst::new().with_threads(server.threads).with_memory(server.memory)
}

/// The keys of both in one object.
#[derive(Serialize)]
pub struct Both<A, B> {
    #[serde(flatten)]
    head: A,
    #[serde(flatten)]
    rest: B,
}

fn judged(entry: Entry) -> Both<Origin, Judgement> {
    Both { rest: Judgement::new(&entry.game, &entry.record), head: entry.origin }
}

pub async fn judge(body: Body) -> Result<Json<Both<Origin, Judgement>>, Refusal> {
    let entry = Request::read(body).await?.entry;
    aside(move || Ok(Json(judged(entry)))).await
}

#[derive(Serialize)]
struct Solved {
    #[serde(flatten)]
    answer: Answer,
    /// The number under which the server holds the proof.
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<u64>,
}

pub async fn solve(State(server): Shared, body: Body) -> Result<Response, Refusal> {
    let request = Request::read(body).await?;
    let mut options = request.options(&server, Mode::Full, 10.0)?;
    options.proof = true;
    let question = request.question(&options)?;
    searches::start(server, options.cancel.clone(), move |server, search| {
        let mut solver = Solver::new().with_threads(server.threads).with_memory(server.memory);
        let (game, watch) = (&question.game, &mut |progress: &_| search.report(progress));
        let mut answer = match game.verdict() {
            Some(_) => Answer::bare(Outcome::Over),
            None => solver.solve_watched(game.position(), &options, watch),
        };
        let proof = answer.proof.take().map(|proof| {
            server.proofs.keep(search.id, proof);
            search.id
        });
        Both { head: question, rest: Solved { answer, proof } }
    })
    .await
}

pub async fn defend(State(server): Shared, body: Body) -> Result<Response, Refusal> {
    let request = Request::read(body).await?;
    let options = request.options(&server, Mode::Vct, 10.0)?;
    let question = request.question(&options)?;
    searches::start(server, options.cancel.clone(), move |server, search| {
        let (game, watch) = (&question.game, &mut |progress: &_| search.report(progress));
        let defence = match game.verdict() {
            Some(_) => Defence::over(),
            None => analyst(server).defend(game.position(), &options, watch),
        };
        Both { head: question, rest: defence }
    })
    .await
}

pub async fn review(State(server): Shared, body: Body) -> Result<Response, Refusal> {
    let request = Request::read(body).await?;
    let options = request.options(&server, Mode::Full, 0.2)?;
    searches::start(server, options.cancel.clone(), move |server, search| {
        let entry = request.entry;
        let review = analyst(server).review(&entry.game, &options, &mut |note| search.report(note));
        Both { head: judged(entry), rest: review }
    })
    .await
}
