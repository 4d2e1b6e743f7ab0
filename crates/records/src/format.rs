use std::{fmt, str::FromStr};

use crate::{Error, error::quoted};

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Smart Game Format.
    Sgf,
    /// Piskvork and Gomocup.
    Psq,
    /// RenLib.
    Lib,
    /// JSON positions, one a line.
    Jsonl,
    /// Move strings such as `h8i9j8`.
    Moves,
    /// A board drawn in text.
    Diagram,
    /// A picture of the board; only written.
    Svg,
    /// PlayOK's export; only read.
    PlayOk,
    /// RenjuNet's database; only read.
    Rif,
}

impl Format {
    /// The formats that can be read.
    pub const READABLE: &'static [Self] = &[
        Self::Sgf,
        Self::Psq,
        Self::Lib,
        Self::Jsonl,
        Self::Moves,
        Self::Diagram,
        Self::PlayOk,
        Self::Rif,
    ];
    /// The formats that can be written.
    pub const WRITABLE: &'static [Self] =
        &[Self::Sgf, Self::Psq, Self::Lib, Self::Jsonl, Self::Moves, Self::Diagram, Self::Svg];

    /// The name that `FromStr` reads, which is also the usual extension.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Sgf => "sgf",
            Self::Psq => "psq",
            Self::Lib => "lib",
            Self::Jsonl => "jsonl",
            Self::Moves => "moves",
            Self::Diagram => "diagram",
            Self::Svg => "svg",
            Self::PlayOk => "playok",
            Self::Rif => "rif",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = if text.eq_ignore_ascii_case("json") { "jsonl" } else { text };
        let mut all = Self::READABLE.iter().chain(Self::WRITABLE).copied();
        all.find(|format| format.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known = "sgf, psq, lib, jsonl, moves, diagram, svg, playok or rif";
            Error::invalid(format_args!("{} is not a format; use {known}", quoted(text)))
        })
    }
}
