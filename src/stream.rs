//! Text that is read as it arrives, for the inputs that are not games: proofs and contest cases.

use std::{
    fs::File,
    io::{self, BufRead, Cursor, Read},
    path::Path,
};

use anyhow::Context;
use flate2::read::MultiGzDecoder;
use goren_records::TextReader;

/// UTF-8, or whatever other bytes the file held.
pub type Text = Box<dyn BufRead + Send>;

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> anyhow::Result<Text> {
    let opened = if is_stdin(path) { text(io::stdin()) } else { File::open(path).and_then(text) };
    opened
        .with_context(|| format!("cannot read {} (check the name and its permissions)", name(path)))
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What a message calls the input.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// Undoes gzip and UTF-16, both told by their first bytes.
pub fn text(mut input: impl Read + Send + 'static) -> io::Result<Text> {
    let mut head = Vec::new();
    input.by_ref().take(2).read_to_end(&mut head)?;
    let is_gzip = head == [0x1f, 0x8b];
    let input = Cursor::new(head).chain(input);
    Ok(match is_gzip {
        true => Box::new(TextReader::new(MultiGzDecoder::new(input))),
        false => Box::new(TextReader::new(input)),
    })
}
