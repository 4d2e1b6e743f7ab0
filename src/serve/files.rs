//! The routes that read and write records. Files come and go as bytes, never by their path.

use axum::{
    Json,
    body::{Body, Bytes},
    extract::{Query, State, rejection::QueryRejection},
    http::header,
    response::{IntoResponse, Response},
};
use goren_records::{Format, Lines, ReadOptions, Reader};
use goren_rules::{Color, Rule, Size};
use serde::{Deserialize, Serialize};

use super::{
    Server, Shared,
    request::{FILE_BYTES, Refusal, aside, parse, read_body},
    study::{self, About, Study},
};

/// A list of more games than this would be of no use on a page, and might not fit its memory.
const MOST_GAMES: usize = 500_000;

/// The query of `/api/games` and `/api/record`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reading {
    rule: Option<Rule>,
    size: Option<Size>,
    to_move: Option<Color>,
    encoding: Option<String>,
    rows_down: bool,
    lines: Option<Layout>,
    /// The file's name, in which a Gomocup .psq has its result.
    name: Option<String>,
    /// The rule for a record that names none.
    default_rule: Option<Rule>,
    /// The size for a move string, which cannot name one.
    default_size: Option<Size>,
    index: usize,
    part: usize,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Layout {
    Separate,
    Joined,
}

impl Reading {
    fn reader<'a>(&self, bytes: &'a [u8]) -> Result<Reader<'a>, Refusal> {
        let mut options = ReadOptions::default();
        (options.rule, options.size, options.to_move) = (self.rule, self.size, self.to_move);
        (options.rows_down, options.file_name) = (self.rows_down, self.name.clone());
        options.encoding = self.encoding.as_deref().map(str::parse).transpose()?;
        options.lines = self.lines.map(|layout| match layout {
            Layout::Separate => Lines::Separate,
            Layout::Joined => Lines::Joined,
        });
        if self.default_size.is_some() && Reader::new(bytes, &options)?.format() == Format::Moves {
            options.size = self.size.or(self.default_size);
        }
        Ok(Reader::new(bytes, &options)?)
    }
}

/// Waits its turn, reads the body, and makes the response on another thread.
async fn with_file(
    server: &Server,
    body: Body,
    work: impl FnOnce(Bytes) -> Result<Response, Refusal> + Send + 'static,
) -> Result<Response, Refusal> {
    let turn = server.files.clone().acquire_owned().await;
    let bytes = read_body(body, FILE_BYTES).await?;
    aside(move || {
        let _turn = turn;
        work(bytes)
    })
    .await
}

#[derive(Default, Serialize)]
struct Listed {
    index: usize,
    part: usize,
    #[serde(flatten)]
    about: About,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub async fn games(
    State(server): Shared,
    query: Result<Query<Reading>, QueryRejection>,
    body: Body,
) -> Result<Response, Refusal> {
    #[derive(Serialize)]
    struct Games {
        games: Vec<Listed>,
    }
    let Query(reading) = query?;
    with_file(&server, body, move |bytes| {
        let mut games = Vec::new();
        for (index, record) in reading.reader(&bytes)?.enumerate() {
            let parts = record
                .map_err(Refusal::from)
                .and_then(|record| Ok((About::of(&record.info), study::parts(&record)?)));
            match parts {
                Ok((about, parts)) => {
                    games.extend(parts.iter().enumerate().map(|(part, found)| {
                        let moves = Some(found.moves);
                        Listed { index, part, about: about.clone(), moves, error: None }
                    }))
                }
                Err(Refusal { message, .. }) => {
                    games.push(Listed { index, error: Some(message), ..Listed::default() });
                }
            }
            if games.len() > MOST_GAMES {
                let message = format!("the file has over {MOST_GAMES} games; split it");
                return Err(Refusal::bad(message));
            }
        }
        if games.iter().all(|game| game.error.is_some()) {
            let first = games.into_iter().find_map(|game| game.error);
            return Err(Refusal::bad(first.as_deref().unwrap_or("the file holds no game")));
        }
        Ok(Json(Games { games }).into_response())
    })
    .await
}

pub async fn record(
    State(server): Shared,
    query: Result<Query<Reading>, QueryRejection>,
    body: Body,
) -> Result<Response, Refusal> {
    #[derive(Serialize)]
    struct Opened {
        #[serde(flatten)]
        study: Study,
        rule_assumed: bool,
        warnings: Vec<String>,
    }
    let Query(reading) = query?;
    with_file(&server, body, move |bytes| {
        let missing = || Refusal::bad("the file has no such game; /api/games lists those it has");
        let mut record = reading.reader(&bytes)?.nth(reading.index).ok_or_else(missing)??;
        let rule_assumed = record.rule.is_none();
        record.rule = record.rule.or(reading.default_rule);
        let parts = study::parts(&record)?;
        let study = Study::of(&record, &parts, parts.get(reading.part).ok_or_else(missing)?);
        Ok(Json(Opened { study, rule_assumed, warnings: record.warnings }).into_response())
    })
    .await
}

#[derive(Deserialize)]
pub struct Writing {
    to: String,
}

pub async fn export(
    State(server): Shared,
    query: Result<Query<Writing>, QueryRejection>,
    body: Body,
) -> Result<Response, Refusal> {
    let format: Format = query?.to.parse()?;
    with_file(&server, body, move |bytes| {
        let written = parse::<Study>(&bytes)?.into_record()?.write(format)?;
        let headers = [
            (header::CONTENT_TYPE, "application/octet-stream".to_owned()),
            (header::CONTENT_DISPOSITION, format!("attachment; filename=goren.{format}")),
        ];
        Ok((headers, written.bytes).into_response())
    })
    .await
}
