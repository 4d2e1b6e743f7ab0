//! A tree as a file, and what that file cannot hold of it.

use goren_records::{Format, Loss, Writer};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{error::Error, json, request::Request, state::Service, tree, unknown};
use crate::Language;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Query {
    to: String,
    /// Of a .lib.
    encoding: Option<String>,
    /// Of what the reviews write.
    language: Option<String>,
}

/// What a format cannot hold of a tree.
#[derive(Serialize, JsonSchema)]
pub struct Losses {
    losses: Vec<Lost>,
    /// Whether a .lib has text in UTF-8, which RenLib does not show.
    is_unreadable: bool,
}

#[derive(Serialize, JsonSchema)]
struct Lost {
    /// Its name in the Rust type `Loss`, such as `Players`.
    kind: String,
    /// As a phrase in English.
    text: String,
}

struct Exported {
    bytes: Vec<u8>,
    format: Format,
    losses: Losses,
}

pub fn file(service: &Service, request: &Request<'_>) -> Result<(Vec<u8>, Format), Error> {
    let exported = write(service, request)?;
    Ok((exported.bytes, exported.format))
}

pub fn losses(service: &Service, request: &Request<'_>) -> Result<String, Error> {
    json::text(&write(service, request)?.losses)
}

fn write(service: &Service, request: &Request<'_>) -> Result<Exported, Error> {
    let query: Query = request.parse_query()?;
    let format = query.to.parse().map_err(Error::invalid)?;
    let language = match query.language.as_deref() {
        None | Some("en") => Language::English,
        Some("zh") => Language::Chinese,
        Some(other) => {
            return Err(Error::invalid(format_args!("{other:?} is no language; use en or zh")));
        }
    };
    let record = tree::read(request.body, &service.libraries, language)?;
    unknown::refuse_in_tree(request.body, &[])?;

    let mut writer = Writer::new(Vec::new(), format)?;
    if let Some(encoding) = query.encoding {
        writer = writer.with_encoding(encoding.parse()?)?;
    }
    let lost = |loss: Loss| Lost { kind: format!("{loss:?}"), text: loss.to_string() };
    let losses = writer.write(&record)?.into_iter().map(lost).collect();
    let losses = Losses { losses, is_unreadable: writer.warning().is_some() };
    Ok(Exported { bytes: writer.finish()?, format, losses })
}
