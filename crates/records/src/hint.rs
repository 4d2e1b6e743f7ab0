//! What the user could say to settle a doubt or mend a refusal.

use serde::Serialize;

/// A setting that would mend an [`Error`](crate::Error) or settle a [`Warning`]. Each front end
/// names it in its own way. As JSON it is a word such as `"to_move"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hint {
    /// [`ReadOptions::rule`](crate::ReadOptions::rule)
    Rule,
    /// [`ReadOptions::size`](crate::ReadOptions::size)
    Size,
    /// [`ReadOptions::to_move`](crate::ReadOptions::to_move)
    ToMove,
    /// [`ReadOptions::from`](crate::ReadOptions::from)
    From,
    /// [`ReadOptions::encoding`](crate::ReadOptions::encoding)
    Encoding,
    /// [`ReadOptions::rows_down`](crate::ReadOptions::rows_down)
    RowsDown,
    /// [`ReadOptions::lines`](crate::ReadOptions::lines)
    Lines,
    /// [`ReadOptions::skip_i`](crate::ReadOptions::skip_i)
    SkipI,
    /// [`ReadOptions::swap_signs`](crate::ReadOptions::swap_signs)
    SwapSigns,
    /// [`Writer::with_encoding`](crate::Writer::with_encoding)
    OutputEncoding,
    /// Take the position before the record's first move.
    AtStart,
}

/// Something that a reader had to guess, or passed over.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// A sentence for the user.
    pub message: String,
    /// The settings that would settle it, the likeliest first.
    pub hints: &'static [Hint],
}
