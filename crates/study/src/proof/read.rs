//! Finds where one JSON proof ends and the next begins, so that damage costs only one.

use std::{
    io::{BufRead, Read},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use goren_rules::Proof;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::value::RawValue;

/// The most text that one proof may take, after gzip is undone.
const MOST_BYTES: usize = 1 << 30;
/// The most JSON objects in one proof; a node is one or two. This bounds the memory that it takes.
const MOST_OBJECTS: usize = 32_000_000;
/// A proof may have this much, however little of its file it takes.
const FREE_BYTES: usize = 1 << 24;
const FREE_OBJECTS: usize = 1 << 18;
/// Past that it may have this much for each byte of its file, so that a small one cannot ask for
/// much memory. Real proofs have about a tenth of it.
const BYTES_A_STORED_BYTE: usize = 100;
const OBJECTS_A_STORED_BYTE: usize = 2;
/// A node with a move is longer than this.
const LEAST_BYTES_AN_OBJECT: usize = 8;
/// A longer `id` of a damaged proof is not named.
const MOST_ID_BYTES: usize = 1 << 16;
/// Long lines are read in pieces, so that the limits strike early.
const PIECE_BYTES: u64 = 1 << 16;

/// Why some input is no proof, and where.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
#[non_exhaustive]
pub struct ProofReadError {
    place: String,
    cause: String,
    /// The damaged proof's `id`, if that much could be read.
    pub id: Option<serde_json::Value>,
}

impl ProofReadError {
    pub(super) fn at_line(line: usize, cause: String) -> Self {
        Self { place: format!("line {line}"), cause, id: None }
    }

    pub(super) fn at_byte(byte: u64, cause: String) -> Self {
        Self { place: format!("byte {byte}"), cause, id: None }
    }
}

/// The text of one proof, not yet parsed, so that parsing can be left to another thread.
#[derive(Debug)]
pub struct ProofText {
    line: usize,
    bytes: Vec<u8>,
}

impl ProofText {
    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The proof, not yet checked.
    ///
    /// # Errors
    ///
    /// The text is damaged, or of a later version.
    pub fn parse(self) -> Result<Proof, ProofReadError> {
        self.parse_as()
    }

    /// A text that is cut off may still name its format. One that does not is taken for a win.
    pub(super) fn is_draw(&self) -> bool {
        #[derive(Deserialize)]
        struct Named {
            format: String,
        }
        let start = &self.bytes[..self.bytes.len().min(64)];
        let has = |name: &[u8]| start.windows(name.len()).any(|window| window == name);
        start.starts_with(br#"{"format":"goren-draw""#)
            || (!has(b"goren-proof")
                && serde_json::from_slice(&self.bytes)
                    .is_ok_and(|named: Named| named.format == "goren-draw"))
    }

    pub(super) fn parse_as<T: DeserializeOwned>(self) -> Result<T, ProofReadError> {
        serde_json::from_slice(self.bytes.trim_ascii_end()).map_err(|error| {
            let place = format!(" at line {} column {}", error.line(), error.column());
            let cause = match error.is_eof() {
                true => "the proof is cut off".to_owned(),
                false => error.to_string().replace(&place, ""),
            };
            let line = self.line + error.line().saturating_sub(1);
            ProofReadError {
                id: self.id(),
                ..ProofReadError::at_line(line, format!("{cause}; write the proof again"))
            }
        })
    }

    fn id(&self) -> Option<serde_json::Value> {
        #[derive(Deserialize)]
        struct Named<'a> {
            #[serde(borrow)]
            id: Option<&'a RawValue>,
        }
        let Named { id } = serde_json::from_slice(&self.bytes).ok()?;
        serde_json::from_str(id.filter(|id| id.get().len() <= MOST_ID_BYTES)?.get()).ok()
    }
}

/// The proofs of a file, whether each is on one line or on many. A damaged one costs only
/// itself.
#[derive(Debug)]
pub struct ProofReader<R> {
    input: Option<R>,
    /// The line, or the part of one, that is being scanned, and how far.
    piece: Vec<u8>,
    at: usize,
    line: usize,
    begins_line: bool,
    /// How much of the file has been read, if that may be less than `input` has given.
    stored_bytes: Option<Arc<AtomicUsize>>,
}

impl<R: BufRead> ProofReader<R> {
    /// `input` is UTF-8. One proof may take 1 GiB and 32 million JSON objects.
    pub fn new(input: R) -> Self {
        let input = Some(input);
        Self { input, piece: Vec::new(), at: 0, line: 0, begins_line: true, stored_bytes: None }
    }

    /// `input` comes from a file that may be packed, and of which `stored_bytes` have been read.
    pub(super) fn unpacking(input: R, stored_bytes: Arc<AtomicUsize>) -> Self {
        Self { stored_bytes: Some(stored_bytes), ..Self::new(input) }
    }

    fn stored_bytes(&self) -> Option<usize> {
        self.stored_bytes.as_ref().map(|count| count.load(Relaxed))
    }

    fn read(&mut self) -> Result<Option<ProofText>, ProofReadError> {
        if !self.find_opening()? {
            return Ok(None);
        }
        let (mut text, mut scan) =
            (ProofText { line: self.line, bytes: Vec::new() }, Scan::default());
        let stored_before = self.stored_bytes().unwrap_or_default();
        loop {
            let rest = &self.piece[self.at..];
            let end = rest.iter().position(|&byte| scan.closes_with(byte));
            let taken = end.map_or(rest.len(), |last| last + 1);
            let bytes = text.bytes.len() + taken;
            let stored = self.stored_bytes().map_or(bytes, |now| now.wrapping_sub(stored_before));
            if let Some(limit) = passed_limit(bytes, scan.objects, stored) {
                return Err(self.give_up(&format!("the proof is past the limit of {limit}")));
            }
            text.bytes.extend_from_slice(&rest[..taken]);
            self.at += taken;
            if end.is_some() || !self.fill()? || self.begins_another_proof() {
                return Ok(Some(text));
            }
        }
    }

    /// Moves to the next `{`. Stray text runs up to a line that begins with one.
    fn find_opening(&mut self) -> Result<bool, ProofReadError> {
        let (mut stray, mut skipped) = (None, 0);
        while self.fill()? {
            let rest = &self.piece[self.at..];
            let rest = rest.strip_prefix("\u{feff}".as_bytes()).unwrap_or(rest).trim_ascii_start();
            if rest.starts_with(b"{") && (stray.is_none() || self.begins_line) {
                self.at = self.piece.len() - rest.len();
                break;
            }
            stray = stray.or((!rest.is_empty()).then_some(self.line));
            (self.at, skipped) = (self.piece.len(), skipped + self.piece.len());
            if skipped > MOST_BYTES / 64 {
                return Err(self.give_up("no proof begins within 16 MiB"));
            }
        }
        let cause = "this is not a proof (an SGF tree is only for browsing); give a file of JSON or compact proofs, with no list or other text around them";
        match stray {
            Some(line) => Err(ProofReadError::at_line(line, cause.to_owned())),
            None => Ok(self.at < self.piece.len()),
        }
    }

    fn begins_another_proof(&self) -> bool {
        let has = |format: &[u8]| self.piece.windows(format.len()).any(|window| window == format);
        self.begins_line
            && self.piece.starts_with(b"{")
            && (has(b"\"goren-proof\"") || has(b"\"goren-draw\""))
    }

    /// Whether there is more to scan.
    fn fill(&mut self) -> Result<bool, ProofReadError> {
        if self.at == self.piece.len()
            && let Some(input) = &mut self.input
        {
            self.begins_line = self.line == 0 || self.piece.ends_with(b"\n");
            self.line += usize::from(self.begins_line);
            self.piece.clear();
            self.at = 0;
            match input.take(PIECE_BYTES).read_until(b'\n', &mut self.piece) {
                Ok(0) => self.input = None,
                Ok(_) => {}
                Err(error) => return Err(self.give_up(&format!("cannot read on ({error})"))),
            }
        }
        Ok(self.at < self.piece.len())
    }

    fn give_up(&mut self, cause: &str) -> ProofReadError {
        (self.input, self.at) = (None, self.piece.len());
        let cause = format!("{cause}; check that the file is whole and holds proofs");
        ProofReadError::at_line(self.line, cause)
    }
}

impl<R: BufRead> Iterator for ProofReader<R> {
    type Item = Result<ProofText, ProofReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

/// The limit that a proof has passed with so many `bytes` and `objects`, from `stored` bytes of its file.
fn passed_limit(bytes: usize, objects: usize, stored: usize) -> Option<&'static str> {
    let further_objects = objects.saturating_sub(FREE_OBJECTS);
    if bytes > MOST_BYTES || objects > MOST_OBJECTS {
        Some("1 GiB and 32 million objects")
    } else if further_objects > bytes / LEAST_BYTES_AN_OBJECT {
        Some("one object to 8 bytes, so its nodes are empty")
    } else if further_objects > stored.saturating_mul(OBJECTS_A_STORED_BYTE)
        || bytes.saturating_sub(FREE_BYTES) > stored.saturating_mul(BYTES_A_STORED_BYTE)
    {
        Some("100 bytes and 2 objects to a gzipped byte, and must be unpacked first")
    } else {
        None
    }
}

/// Counts the braces that stand outside strings.
#[derive(Default)]
struct Scan {
    depth: usize,
    objects: usize,
    in_string: bool,
    escaped: bool,
}

impl Scan {
    fn closes_with(&mut self, byte: u8) -> bool {
        let escaped = std::mem::take(&mut self.escaped);
        match byte {
            b'\n' => self.in_string = false,
            _ if escaped => {}
            b'"' => self.in_string = !self.in_string,
            b'\\' => self.escaped = self.in_string,
            _ if self.in_string => {}
            b'{' => (self.depth, self.objects) = (self.depth + 1, self.objects + 1),
            b'}' => self.depth -= 1,
            _ => {}
        }
        self.depth == 0
    }
}
