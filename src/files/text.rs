//! Text that is read as it arrives, for the inputs that are not games: contest cases and their answers.

use std::{
    fs::File,
    io::{self, BufRead, Read},
    path::Path,
};

use anyhow::{Context, bail};
use goren_records::{FileKind, TextReader, unpacked};

/// UTF-8, or whatever other bytes the file held.
pub type Text = Box<dyn BufRead + Send>;

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> anyhow::Result<Text> {
    let opened =
        if is_stdin(path) { decoded(io::stdin()) } else { File::open(path).and_then(decoded) };
    let unreadable = || format!("cannot read {} (check the name and its permissions)", name(path));
    let mut text = opened.with_context(unreadable)?;
    if let Some(kind) = FileKind::of(text.fill_buf().with_context(unreadable)?) {
        bail!("{} is {kind}, not a contest's input or output; {}", name(path), kind.advice());
    }
    Ok(text)
}

/// `, but a goren book`, for a file that has been refused as something else, if its kind is plain.
pub fn but_what(path: &Path) -> String {
    let mut start = Vec::new();
    let read =
        File::open(path).and_then(unpacked).and_then(|it| it.take(8192).read_to_end(&mut start));
    read.ok()
        .and_then(|_| FileKind::of(&start))
        .map_or(String::new(), |kind| format!(", but {kind}"))
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What a message calls the input.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// Undoes gzip and UTF-16, both told by their first bytes.
pub fn decoded(input: impl Read + Send + 'static) -> io::Result<Text> {
    Ok(Box::new(TextReader::new(unpacked(input)?)))
}
