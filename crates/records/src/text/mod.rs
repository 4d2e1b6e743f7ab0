//! Text as it is really saved.

mod guess;
mod stream;

use std::{borrow::Cow, fmt, str::FromStr};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

pub use stream::TextReader;

use crate::{Error, error::quoted};

/// A text encoding. It is read from its usual names: `utf-8`, `utf-16`, `gbk`, `big5`,
/// `shift-jis`, `cp1251` and the rest of those that web browsers know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    pub(crate) const UTF_8: Self = Self(UTF_8);

    /// The encoding of `bytes`, which are not UTF-16. What the file `declared` only breaks ties.
    pub(crate) fn detect(bytes: &[u8], declared: Option<Self>) -> Self {
        Self(guess::encoding(bytes, declared.map(|declared| declared.0)))
    }

    pub(crate) fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.0.decode_without_bom_handling(bytes).0
    }

    pub(crate) fn is_utf16(self) -> bool {
        self.0 == UTF_16LE || self.0 == UTF_16BE
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let name = name.trim().to_ascii_lowercase();
        let label = match name.replace(['-', '_'], "").as_str() {
            "cp932" | "shiftjis" => "shift_jis",
            "cp936" => "gbk",
            "cp950" => "big5",
            "utf16" | "utf16le" => "utf-16le",
            "utf16be" => "utf-16be",
            "utf8sig" => "utf-8",
            _ => &name,
        };
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(
            || {
                let known = "utf-8, utf-16, gbk, big5, shift-jis or cp1251";
                Error::invalid(format_args!("{} is not an encoding; try {known}", quoted(&name)))
            },
        )
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

/// Decodes a whole text file: by its byte-order mark, or as `encoding`, or as detected.
/// Bytes that the encoding does not have become U+FFFD.
///
/// ```
/// assert_eq!(goren_records::decode(b"\xff\xfeh\x008\x00", None), "h8");
/// assert_eq!(goren_records::decode(b"6\xa3\xac10", None), "6，10");
/// ```
pub fn decode(bytes: &[u8], encoding: Option<Encoding>) -> Cow<'_, str> {
    match unicode_form(bytes, encoding) {
        Some((encoding, mark)) => encoding.decode(&bytes[mark..]),
        None => decode_piece(bytes, encoding),
    }
}

/// Decodes part of a file, whose start has already been seen to.
pub(crate) fn decode_piece(bytes: &[u8], encoding: Option<Encoding>) -> Cow<'_, str> {
    encoding.unwrap_or_else(|| Encoding::detect(bytes, None)).decode(bytes)
}

/// The encoding that the first bytes give away, and the length of its byte-order mark.
fn unicode_form(start: &[u8], given: Option<Encoding>) -> Option<(Encoding, usize)> {
    if let Some((encoding, mark)) = encoding_rs::Encoding::for_bom(start) {
        return Some((Encoding(encoding), mark));
    }
    let pairs = start[..start.len().min(256)].chunks_exact(2);
    let ascii = |high: usize| pairs.clone().filter(|p| p[high] == 0 && p[1 - high] != 0).count();
    let found =
        [(UTF_16LE, 1), (UTF_16BE, 0)].into_iter().find(|&(_, high)| ascii(high) * 2 > pairs.len());
    match given {
        Some(given) if !given.is_utf16() => None,
        _ => found.map(|(encoding, _)| Encoding(encoding)).or(given).map(|encoding| (encoding, 0)),
    }
}

/// Turns full-width letters, digits, punctuation and spaces into their ASCII forms.
pub(crate) fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '、' | '､' => ',',
        '。' | '｡' => '.',
        '\u{feff}' | '\u{200b}' | '\u{1a}' => ' ',
        _ if c.is_whitespace() && c != '\n' => ' ',
        _ => c,
    }
}

/// As [`narrow`], for a whole line.
pub(crate) fn narrowed(line: &str) -> Cow<'_, str> {
    match line.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        true => line.into(),
        false => line.chars().map(narrow).collect::<String>().into(),
    }
}

/// Makes every line break a LF.
pub(crate) fn with_plain_breaks(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// A whole text, handed out line by line. A line ends in LF, CRLF or a lone CR.
#[derive(Clone, Copy, Default)]
pub(crate) struct LineCursor {
    offset: usize,
    /// The number of the line last handed out, from 1.
    pub number: usize,
}

impl LineCursor {
    pub fn next<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let rest = text.get(self.offset..).filter(|rest| !rest.is_empty())?;
        let end = rest.bytes().position(|byte| matches!(byte, b'\r' | b'\n')).unwrap_or(rest.len());
        self.offset += end + if rest[end..].starts_with("\r\n") { 2 } else { 1 };
        self.number += 1;
        Some(&rest[..end])
    }

    /// The next line that is not blank, trimmed.
    pub fn next_filled<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let blank = |c| narrow(c) == ' ';
        std::iter::from_fn(|| self.next(text))
            .map(|line| line.trim_matches(blank))
            .find(|line| !line.is_empty())
    }
}

/// The lines of `text` that are not blank, trimmed.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut cursor = LineCursor::default();
    std::iter::from_fn(move || cursor.next_filled(text))
}
