//! Text as it is really saved.

mod decoding;
mod encoding;
mod stream;

use std::borrow::Cow;

pub use decoding::{Decoding, decode, longest_texts};
pub use encoding::Encoding;
pub use stream::TextReader;

/// A date written `2026.01.02` or `2026/1/2`, as SGF has it: `2026-01-02`. Parts that are not
/// known, `??`, are left out.
pub(crate) fn iso_date(text: &str) -> Option<String> {
    let mut parts = text.split(['.', '/', '-']).take_while(|part| !part.starts_with('?'));
    let year = parts.next().filter(|year| year.len() == 4)?.parse::<u16>().ok()?;
    parts.try_fold(format!("{year:04}"), |date, part| {
        Some(format!("{date}-{:02}", part.parse::<u8>().ok()?))
    })
}

/// Whether `line` has too many numbers and commas for a title or a name.
pub(crate) fn is_data(line: &str) -> bool {
    let line = narrowed(line);
    let fields = || line.split([',', ';']);
    let numbers = fields().filter(|field| field.trim().parse::<i64>().is_ok()).count();
    numbers > 1 || (numbers == 1 && fields().count() > 2)
}

/// Whether `line` is an empty row, as a spreadsheet saves it.
pub(crate) fn is_empty_row(line: &str) -> bool {
    line.chars().all(|c| matches!(narrow(c), ',' | ';' | ' '))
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
