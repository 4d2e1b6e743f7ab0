//! What a file is, so that a reader which was handed the wrong one can say so.

use std::fmt;

use crate::{Error, ErrorKind, Format, db, detect};

/// A kind of file that its first bytes make plain. It is shown as a phrase, such as `a goren book`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// Games or positions, in a format that has a signature.
    Games(Format),
    /// goren's proofs or certificates of draws, as JSON or compact.
    Proofs,
    /// goren's book of proved positions.
    Book,
    /// The write-ahead log that lies beside an open book.
    BookLog,
    /// goren's saved search.
    Checkpoint,
    /// Some other program's SQLite file.
    Database,
    /// The .db of Rapfi or Yixin-Board, which holds positions with their values.
    EngineDatabase,
    /// An archive of this type, such as `zip`.
    Archive(&'static str),
}

/// Each with its offset. The first that fits counts.
const SIGNATURES: [(FileKind, usize, &[u8]); 12] = [
    (FileKind::Proofs, 0, &goren_rules::CompactProof::MAGIC),
    (FileKind::Checkpoint, 0, b"goren-checkpoint"),
    (FileKind::Database, 0, b"SQLite format 3\0"),
    (FileKind::BookLog, 0, b"\x37\x7f\x06\x82"),
    (FileKind::BookLog, 0, b"\x37\x7f\x06\x83"),
    (FileKind::EngineDatabase, 0, db::LZ4_SIGNATURE),
    (FileKind::Archive("tar"), 257, b"ustar\0"),
    (FileKind::Archive("tar"), 257, b"ustar  \0"),
    (FileKind::Archive("zip"), 0, b"PK\x03\x04"),
    (FileKind::Archive("7z"), 0, b"7z\xbc\xaf"),
    (FileKind::Archive("rar"), 0, b"Rar!\x1a"),
    (FileKind::Archive("xz"), 0, b"\xfd7zXZ"),
];

/// Where SQLite keeps the id of the program that owns a file, and goren's.
const BOOK_ID: (usize, &[u8]) = (68, b"gorn");

impl FileKind {
    /// The kind of the file that begins with `start`, once gzip is undone.
    pub fn of(start: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(start);
        let text = text.trim_start_matches('\u{feff}');
        Self::of_signature(start).or_else(|| match detect::signed_format(start, text)? {
            Format::Jsonl if names_a_proof_format(text) => Some(Self::Proofs),
            format => Some(Self::Games(format)),
        })
    }

    /// As [`of`](Self::of), for the binary files other than a .lib.
    pub(crate) fn of_signature(start: &[u8]) -> Option<Self> {
        let has = |offset: usize, signature: &[u8]| {
            start.get(offset..).is_some_and(|there| there.starts_with(signature))
        };
        let found = SIGNATURES.into_iter().find(|&(_, offset, signature)| has(offset, signature));
        match found {
            Some((Self::Database, ..)) if has(BOOK_ID.0, BOOK_ID.1) => Some(Self::Book),
            Some((kind, ..)) => Some(kind),
            None => db::has_bare_signature(start).then_some(Self::EngineDatabase),
        }
    }

    /// What to do with such a file.
    pub const fn advice(self) -> &'static str {
        match self {
            Self::Games(_) => "`goren judge` and `goren solve` read it",
            Self::Proofs => "`goren verify` checks it, and `goren proof` makes a game tree of it",
            Self::Book => "`goren book` says what it holds",
            Self::BookLog => "leave it beside its book",
            Self::Checkpoint => "`goren solve` goes on from it, with the same position",
            Self::Database => "open it with the program that made it",
            Self::EngineDatabase => {
                "`goren audit`, `goren convert` and `goren solve --hints` read it"
            }
            Self::Archive(_) => "unpack it, and give the files or their folder",
        }
    }

    /// The refusal of such a file where a game was wanted.
    pub(crate) fn refusal(self) -> Error {
        let message = format!("this is {self}, not a game; {}", self.advice());
        Error::new(ErrorKind::NotAGame, message)
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Games(Format::Jsonl) => f.write_str("a file of JSON positions or answers"),
            Self::Games(Format::Puzzles) => f.write_str("a puzzle book"),
            Self::Games(Format::Lib) => f.write_str("a RenLib library"),
            Self::Games(Format::Sgf) => f.write_str("an SGF tree"),
            Self::Games(format) => write!(f, "a game record ({format})"),
            Self::Proofs => f.write_str("a goren proof"),
            Self::Book => f.write_str("a goren book"),
            Self::BookLog => f.write_str("the log of a book or other SQLite database"),
            Self::Checkpoint => f.write_str("a goren checkpoint"),
            Self::Database => f.write_str("an SQLite database"),
            Self::EngineDatabase => f.write_str("a database of Rapfi or Yixin (.db)"),
            Self::Archive(kind) => write!(f, "a {kind} archive"),
        }
    }
}

/// Whether `name` is the `format` of a proof or of a draw's certificate.
pub(crate) fn is_proof_format(name: &str) -> bool {
    matches!(name, "goren-proof" | "goren-draw")
}

/// Whether the first object of some JSON, which may be cut off, has the `format` of a proof.
pub(crate) fn names_a_proof_format(json: &str) -> bool {
    let json = json.trim_start();
    let first = json.split("\n{").next().filter(|_| json.starts_with('{')).unwrap_or_default();
    first.split("\"format\"").skip(1).any(|after| {
        let value = after.trim_start().strip_prefix(':').map(str::trim_start);
        let name = value.and_then(|value| value.strip_prefix('"')?.split('"').next());
        name.is_some_and(is_proof_format)
    })
}
