//! The inputs that the commands share: files, folders, move strings and standard input.

mod entries;
pub mod hint;
mod library;
mod position;
mod rule;
pub mod sources;

use std::{ffi::OsString, fmt, io::IsTerminal, sync::Arc};

use anyhow::bail;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use goren_records::{Encoding, Format, Lines, ReadOptions, Record};
use goren_rules::{Color, Game, Rule, Size};
use serde::Serialize;
use serde_json::Value;

pub use self::{
    entries::{Entries, Records},
    rule::RuleParser,
};
use crate::terminal;

#[derive(Clone, Debug, Default, clap::Args)]
pub struct InputArgs {
    /// A file, a folder, a link, a move string such as h8i9j8, or - for standard input
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::AnyPath)]
    pub inputs: Vec<OsString>,

    /// The rule [default: the file's, or else freestyle]
    #[arg(long, help_heading = "Input", ignore_case = true)]
    #[arg(value_parser = RuleParser)]
    pub rule: Option<Rule>,

    /// Points on a side of the board, 5 to 26 [default: the file's, or else 15]
    #[arg(long, value_name = "N", help_heading = "Input")]
    pub size: Option<Size>,

    /// The size of a move string or JSON position that names none.
    #[arg(skip)]
    pub assumed_size: Option<Size>,

    /// The side to move in a set-up position
    #[arg(long, value_name = "SIDE", help_heading = "Input", ignore_case = true)]
    #[arg(value_parser = one_of::<Color>(["black", "white"]))]
    pub to_move: Option<Color>,

    /// The format [default: told from the content]
    #[arg(long, value_name = "FORMAT", help_heading = "Input", ignore_case = true)]
    #[arg(value_parser = format_among(Format::READABLE))]
    pub from: Option<Format>,

    /// The text encoding, such as utf-8, utf-16, gbk, big5, shift-jis or cp1251 [default: detected]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub encoding: Option<Encoding>,

    /// Move strings and .bdt games count their rows from the top
    #[arg(long, help_heading = "Input")]
    pub rows_down: bool,

    /// Column letters skip I, as in KataGomo; those of the answer never do
    #[arg(long, help_heading = "Input")]
    pub skip_i: bool,

    /// In a diagram, O is Black and X is White
    #[arg(long, help_heading = "Input")]
    pub swap_signs: bool,

    /// Whether lines of moves are separate games or one [default: detected]
    #[arg(long, value_name = "HOW", help_heading = "Input")]
    #[arg(value_parser = PossibleValuesParser::new(["separate", "joined"])
        .map(|how| if how == "joined" { Lines::Joined } else { Lines::Separate }))]
    pub lines: Option<Lines>,
}

/// Parses one of `names`, which `--help` and the completions then list.
pub fn one_of<T>(names: impl IntoIterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err: std::error::Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

pub fn format_among(formats: &[Format]) -> impl TypedValueParser<Value = Format> + use<> {
    let values = formats.iter().map(|&format| {
        let value = clap::builder::PossibleValue::new(format.name());
        if format == Format::Jsonl { value.alias("json") } else { value }
    });
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Format>())
}

impl InputArgs {
    /// The records of every input, each with its main line refereed. They are read as they are
    /// asked for, and the readers' warnings are printed on the way.
    pub fn entries(&self) -> anyhow::Result<Entries> {
        self.records().map(Entries)
    }

    pub fn reads_standard_input(&self) -> bool {
        self.inputs.is_empty() || self.inputs.iter().any(|input| input == "-")
    }

    /// As [`entries`](Self::entries), but not yet refereed.
    pub fn records(&self) -> anyhow::Result<Records> {
        if self.inputs.is_empty() && std::io::stdin().is_terminal() {
            bail!("no input; give a file, a folder or moves such as h8i9j8, or pipe them in");
        }
        let mut options = ReadOptions::default();
        (options.rule, options.size, options.to_move) = (self.rule, self.size, self.to_move);
        (options.from, options.encoding) = (self.from, self.encoding);
        (options.rows_down, options.lines) = (self.rows_down, self.lines);
        (options.skip_i, options.swap_signs) = (self.skip_i, self.swap_signs);
        options.assumed_size = self.assumed_size;
        Ok(Records::new(sources::Sources::new(&self.inputs), options))
    }
}

/// Where a record came from. Flatten it into each line of JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Origin {
    /// The file as named, the move string itself, or `-`.
    pub source: Arc<str>,
    /// The record's place in its source, from 0.
    pub index: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
}

/// `games.sgf`, `games.sgf #2` or `puzzles.jsonl #2 (id b)`, safe to show on a terminal.
impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.source {
            "-" => f.write_str("standard input")?,
            "" => f.write_str("\"\"")?,
            source => f.write_str(&terminal::clean(source))?,
        }
        if self.index > 0 {
            write!(f, " #{}", self.index + 1)?;
        }
        match &self.id {
            Some(Value::String(id)) => write!(f, " (id {})", terminal::clean(id)),
            Some(id) => write!(f, " (id {})", terminal::clean(&id.to_string())),
            None => Ok(()),
        }
    }
}

/// A record with its main line refereed.
#[derive(Clone, Debug)]
pub struct Entry {
    pub origin: Origin,
    pub record: Record,
    pub game: Game,
}

impl Entry {
    pub fn new(origin: Origin, record: Record) -> Result<Self, BadRecord> {
        match record.game() {
            Ok(game) => Ok(Self { origin, record, game }),
            Err(error) => Err(BadRecord::new(origin, hint::error(&error))),
        }
    }

    /// Whether neither the file nor a flag named the rule.
    pub const fn rule_assumed(&self) -> bool {
        self.record.rule.is_none()
    }
}

/// A record that could not be answered. As JSON it stands in the answer's place.
#[derive(Clone, Debug, Serialize, thiserror::Error)]
#[error("{error}")]
pub struct BadRecord {
    #[serde(flatten)]
    pub origin: Origin,
    /// The place, the cause and the mend.
    pub error: String,
}

impl BadRecord {
    pub fn new(origin: Origin, cause: impl fmt::Display) -> Self {
        Self { error: format!("{origin}: {cause}"), origin }
    }

    /// Prints it as a line of JSON, or else on standard error.
    pub fn report(&self, json: bool) -> std::io::Result<()> {
        if json {
            return terminal::print_json(self);
        }
        terminal::error(&self.error);
        Ok(())
    }
}
