//! Why a request is refused.

use std::fmt::Display;

use goren_records::Hint;
use schemars::JsonSchema;
use serde::Serialize;

/// The kind of a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The request is not understood, or its game is damaged.
    Invalid,
    /// The request or its answer is past a limit.
    TooLarge,
    /// The proof is not among the latest.
    ProofGone,
    /// The library is not among the latest.
    LibraryGone,
}

/// A refusal. As JSON it is `error`, with `hints` if a setting might mend it, and for a file
/// the `cause` and `line`, by which the page words it in its own language.
#[derive(Clone, Debug, Serialize, thiserror::Error, JsonSchema)]
#[schemars(rename = "Refusal")]
#[error("{error}")]
pub struct Error {
    error: String,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    hints: &'static [Hint],
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip)]
    kind: ErrorKind,
}

impl Error {
    pub(super) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { error: message.to_string(), hints: &[], cause: None, line: None, kind }
    }

    pub(super) fn invalid(message: impl Display) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(super) fn too_large(message: impl Display) -> Self {
        Self::new(ErrorKind::TooLarge, message)
    }

    /// The kind of trouble.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The settings that might mend it, the likeliest first.
    pub fn hints(&self) -> &'static [Hint] {
        self.hints
    }
}

impl From<goren_records::Error> for Error {
    fn from(error: goren_records::Error) -> Self {
        let (kind, cause) = match error.kind() {
            goren_records::ErrorKind::Limit => (ErrorKind::TooLarge, "limit"),
            goren_records::ErrorKind::NotAGame => (ErrorKind::Invalid, "not-a-game"),
            goren_records::ErrorKind::Unfit => (ErrorKind::Invalid, "unfit"),
            _ => (ErrorKind::Invalid, "damaged"),
        };
        Self {
            hints: error.hints(),
            cause: Some(cause),
            line: error.line(),
            ..Self::new(kind, error)
        }
    }
}

impl ErrorKind {
    /// The HTTP status that stands for it.
    pub fn status(self) -> u16 {
        match self {
            Self::Invalid => 400,
            Self::ProofGone | Self::LibraryGone => 410,
            Self::TooLarge => 413,
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::invalid(format_args!("the body is not the JSON that this route takes: {error}"))
    }
}
