//! The requests that read and write records. Files come and go as bytes, never by their path.

use goren_records::{Format, Hint, Lines, ReadOptions, Reader, Shown};
use goren_rules::{Color, Position, Rule, Size};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    error::Error,
    json::{self, BoundedJson},
    outline::{About, MOST_NODES, Outline},
    parts::parts,
};
use crate::played::Archive;

/// A list of more games than this would be of no use on a page, and might not fit its memory.
const MOST_GAMES: usize = 500_000;
/// The most nodes of a library that is not sent whole. A phone still has the memory for it.
pub const MOST_HELD_NODES: usize = 1 << 23;

/// The query that says how to read a file, and which of its games is wanted.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FileOptions {
    rule: Option<Rule>,
    size: Option<Size>,
    to_move: Option<Color>,
    encoding: Option<String>,
    rows_down: bool,
    skip_i: bool,
    swap_signs: bool,
    lines: Option<Layout>,
    /// The file's name, which tells some formats, and in which a Gomocup .psq has its result.
    name: Option<String>,
    /// The rule for a record that names none.
    default_rule: Option<Rule>,
    /// The size for a move string, which cannot name one.
    default_size: Option<Size>,
    index: usize,
    part: usize,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Layout {
    Separate,
    Joined,
}

impl FileOptions {
    fn reader<'a>(&self, file: &'a [u8], most_nodes: usize) -> Result<Reader<'a>, Error> {
        let mut options = ReadOptions::default();
        options.rule = self.rule;
        options.size = self.size;
        options.to_move = self.to_move;
        options.rows_down = self.rows_down;
        options.skip_i = self.skip_i;
        options.swap_signs = self.swap_signs;
        options.file_name.clone_from(&self.name);
        options.max_nodes = Some(most_nodes);
        options.encoding = self.encoding.as_deref().map(str::parse).transpose()?;
        options.lines = self.lines.map(|layout| match layout {
            Layout::Separate => Lines::Separate,
            Layout::Joined => Lines::Joined,
        });
        let reader = Reader::new(file, &options)?;
        if self.size.is_none() && self.default_size.is_some() && reader.format() == Format::Moves {
            options.size = self.default_size;
            drop(reader);
            return Ok(Reader::new(file, &options)?);
        }
        Ok(reader)
    }
}

/// One game of a file, or why it cannot be read.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "GameSummary")]
pub struct Listed<'a> {
    index: usize,
    part: usize,
    #[serde(flatten)]
    about: Option<&'a About>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<usize>,
    #[serde(flatten)]
    error: Option<&'a Error>,
}

/// Lists the games of `file`, with an error in the place of each that is damaged.
pub fn games(file: &[u8], options: &FileOptions) -> Result<String, Error> {
    let (mut answer, mut count) = (BoundedJson::default(), 0);
    let mut list = |game: Listed| {
        count += 1;
        if count > MOST_GAMES {
            return Err(too_many_games());
        }
        answer.push(if count == 1 { r#"{"games":["# } else { "," });
        answer.push_value(&game)
    };
    let (mut any, mut first_error) = (false, None);
    for (index, record) in options.reader(file, MOST_HELD_NODES)?.enumerate() {
        let read = record
            .map_err(Error::from)
            .and_then(|record| Ok((About::of(&record), parts(&record)?)));
        match read {
            Ok((about, parts)) => {
                for (part, found) in parts.iter().enumerate() {
                    any = true;
                    list(Listed {
                        index,
                        part,
                        about: Some(&about),
                        moves: Some(found.moves),
                        error: None,
                    })?;
                }
            }
            Err(error) => {
                list(Listed { index, part: 0, about: None, moves: None, error: Some(&error) })?;
                first_error.get_or_insert(error);
            }
        }
    }
    if !any {
        return Err(first_error.unwrap_or_else(|| Error::invalid("the file holds no game")));
    }
    answer.push("]}");
    Ok(answer.into_text())
}

fn too_many_games() -> Error {
    Error::too_large(format_args!("the file has over {MOST_GAMES} games; split it"))
}

/// The games of `file`, less those that [`games`] lists as damaged.
pub fn archive(file: &[u8], options: &FileOptions) -> Result<Archive, Error> {
    let mut archive = Archive::default();
    for mut record in options.reader(file, MOST_HELD_NODES)?.flatten() {
        record.rule = record.rule.or(options.default_rule);
        if archive.add(&record).is_ok() && archive.len() > MOST_GAMES {
            return Err(too_many_games());
        }
    }
    Ok(archive)
}

/// One game of `file` as a tree, with the reader's `warnings` and, for each, its `hints`.
pub fn record(file: &[u8], options: &FileOptions) -> Result<String, Error> {
    let (heading, outline) = read_game(file, options, MOST_NODES)?;
    json::text(&Opened { heading, library: None, nodes: outline.whole() })
}

/// A game for the page: all of it, or the first nodes of a `library`.
#[derive(Serialize, JsonSchema)]
pub struct Opened<N> {
    #[serde(flatten)]
    pub heading: Heading,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub library: Option<u64>,
    pub nodes: N,
}

#[derive(Serialize, JsonSchema)]
pub struct Heading {
    start: Position,
    info: About,
    rule_assumed: bool,
    /// The encoding of a .lib's text.
    #[serde(skip_serializing_if = "Option::is_none")]
    code_page: Option<String>,
    warnings: Vec<String>,
    hints: Vec<&'static [Hint]>,
}

pub fn read_game(
    file: &[u8],
    options: &FileOptions,
    most_nodes: usize,
) -> Result<(Heading, Outline), Error> {
    let missing = || Error::invalid("the file has no such game; choose one from its list of games");
    let mut record = options.reader(file, most_nodes)?.nth(options.index).ok_or_else(missing)??;
    record.warn_of_guessed_encoding(Shown::In(Format::Sgf));
    let rule_assumed = record.rule.is_none();
    record.rule = record.rule.or(options.default_rule);
    let parts = parts(&record)?;
    let part = parts.get(options.part).ok_or_else(missing)?;
    let (outline, info) = (Outline::new(&record, &parts, part), About::of(&record));
    let code_page = record.code_page().map(|encoding| encoding.to_string());
    let hints = record.warnings.iter().map(|warning| warning.hints).collect();
    let warnings = record.warnings.into_iter().map(|warning| warning.message).collect();
    Ok((
        Heading { start: part.start.clone(), info, rule_assumed, code_page, warnings, hints },
        outline,
    ))
}
