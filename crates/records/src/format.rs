use std::{fmt, str::FromStr};

use goren_rules::{Rule, Size};

use crate::{Error, db, error::quoted};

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
    /// Links to Gomocalc, RenjuPortal and goren's page; only read.
    Link,
    /// A puzzle book in JSON, lfz084's or Kaibao's; only read.
    Puzzles,
    /// The records of Chinese computer-games contests; only read.
    C5,
    /// Yixin-Board's saved game; only read.
    Sav,
    /// A byte a move, as RenLib and others save it; only read.
    Pos,
    /// Gomotur's record; only read.
    Rec,
    /// A database with a game a line; only read.
    Bdt,
    /// Gomocup's openings, counted from the centre.
    Offsets,
    /// The database of Rapfi and Yixin, which holds positions with their values.
    Db,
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
        Self::Link,
        Self::Puzzles,
        Self::C5,
        Self::Sav,
        Self::Pos,
        Self::Rec,
        Self::Bdt,
        Self::Offsets,
        Self::Db,
    ];
    /// The formats that can be written.
    pub const WRITABLE: &'static [Self] = &[
        Self::Sgf,
        Self::Psq,
        Self::Lib,
        Self::Db,
        Self::Jsonl,
        Self::Moves,
        Self::Diagram,
        Self::Offsets,
        Self::Svg,
    ];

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
            Self::Link => "link",
            Self::Puzzles => "puzzles",
            Self::C5 => "c5",
            Self::Sav => "sav",
            Self::Pos => "pos",
            Self::Rec => "rec",
            Self::Bdt => "bdt",
            Self::Offsets => "offsets",
            Self::Db => "db",
        }
    }

    /// Whether a library in this format can be one of `rule` on a board of `size`.
    pub fn suits(self, rule: Rule, size: Size) -> bool {
        match self {
            Self::Db => db::can_hold(rule, size),
            Self::Lib => size == Size::default(),
            _ => true,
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
            let known: Vec<_> = Self::READABLE.iter().map(|format| format.name()).collect();
            let known = known.join(", ");
            Error::invalid(format_args!("{} is not a format; use {known} or svg", quoted(text)))
        })
    }
}
