//! Text that is read as it arrives, for the inputs that are not games: proofs and contest cases.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Cursor, IsTerminal, Read},
    path::Path,
};

use anyhow::{Context, bail};
use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

/// UTF-8, or whatever other bytes the file held.
pub type Text = Box<dyn BufRead + Send>;

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> anyhow::Result<Text> {
    let opened =
        if is_stdin(path) { unwrap(io::stdin()) } else { File::open(path).and_then(unwrap) };
    opened
        .with_context(|| format!("cannot read {} (check the name and its permissions)", name(path)))
}

/// Refuses to wait in silence for a keyboard.
pub fn require_pipe(mend: &str) -> anyhow::Result<()> {
    if io::stdin().is_terminal() {
        bail!("no input; {mend}");
    }
    Ok(())
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What a message calls the input.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// Undoes gzip and UTF-16, both told by their first two bytes.
fn unwrap(input: impl Read + Send + 'static) -> io::Result<Text> {
    let (mut head, mut input) = peek(input)?;
    if head == [0x1f, 0x8b] {
        (head, input) = peek(MultiGzDecoder::new(input))?;
    }
    let encoding = match head[..] {
        [0xff, 0xfe] | [1..=127, 0] => Some(UTF_16LE),
        [0xfe, 0xff] | [0, 1..=127] => Some(UTF_16BE),
        _ => None,
    };
    if encoding.is_some() {
        input = Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(input));
    }
    Ok(Box::new(BufReader::with_capacity(1 << 16, input)))
}

fn peek(mut input: impl Read + Send + 'static) -> io::Result<(Vec<u8>, Box<dyn Read + Send>)> {
    let mut head = Vec::new();
    input.by_ref().take(2).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(input))))
}
