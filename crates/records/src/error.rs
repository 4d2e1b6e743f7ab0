use std::{fmt, io};

use serde_json::Value;

use crate::Hint;

/// Why a record could not be read or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is in no known format.
    NotAGame,
    /// The record is damaged, or means no position.
    Invalid,
    /// The input is past one of the [`limits`](crate::limits).
    Limit,
    /// The format asked for cannot hold the record.
    Unfit,
    /// Reading or writing failed.
    Io(io::ErrorKind),
}

/// A refusal that gives the place, the cause and the mend.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    kind: ErrorKind,
    line: Option<usize>,
    message: String,
    id: Option<Value>,
    hints: &'static [Hint],
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        let message = message.to_string();
        Self(Box::new(Details { kind, line: None, message, id: None, hints: &[] }))
    }

    pub(crate) fn invalid(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// Names the line, unless a more exact one is known already.
    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    /// For an error in a text that was made from the input.
    pub(crate) fn on_source_line(mut self, source: impl FnOnce(usize) -> usize) -> Self {
        self.0.line = self.0.line.map(source);
        self
    }

    pub(crate) fn within(mut self, place: impl fmt::Display) -> Self {
        self.0.message = format!("{place}: {}", self.0.message);
        self
    }

    pub(crate) fn adding(mut self, more: impl fmt::Display) -> Self {
        self.0.message = format!("{}; {more}", self.0.message);
        self
    }

    pub(crate) fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub(crate) fn with_id(mut self, id: Option<Value>) -> Self {
        self.0.id = id;
        self
    }

    pub(crate) fn with_hints(mut self, hints: &'static [Hint]) -> Self {
        self.0.hints = hints;
        self
    }

    /// The settings that might mend it, the likeliest first.
    pub fn hints(&self) -> &'static [Hint] {
        self.0.hints
    }

    /// The kind of trouble.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line of the input, from 1, in the formats that have lines.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The bad record's `id`, if it could be read.
    pub fn id(&self) -> Option<&Value> {
        self.0.id.as_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.0.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    /// A refusal of our own that had to pass through [`io::Read`] comes out as it went in.
    fn from(error: io::Error) -> Self {
        match error.get_ref().and_then(|inner| inner.downcast_ref::<Self>()) {
            Some(own) => own.clone(),
            None => Self::new(ErrorKind::Io(error.kind()), error),
        }
    }
}

/// The start of some text, in quotes and with control characters spelt out.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(30) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
