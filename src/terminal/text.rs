//! Text for people: styles, numbers, and users' words made safe to show.

use std::{borrow::Cow, fmt::Display};

use anstyle::{AnsiColor, Style};
use indicatif::HumanCount;

/// Write `{STRONG}text{STRONG:#}`. Styles are dropped for a pipe and under `NO_COLOR`.
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// Makes users' text safe to show on one line: line breaks and tabs become spaces, and other
/// control characters and the marks that reorder text become U+FFFD.
pub fn clean(text: &str) -> Cow<'_, str> {
    if !has_unsafe(text) {
        return text.into();
    }
    let shown = |c| match c {
        '\n' | '\r' | '\t' => ' ',
        _ if is_unsafe(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect::<String>().into()
}

pub fn has_unsafe(text: &str) -> bool {
    // Without an early exit this is checked many bytes at a time.
    let is_printable_ascii = text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    !is_printable_ascii && text.contains(is_unsafe)
}

pub fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `1 game`, `12,345 games`: for nouns whose plural adds an s.
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(number), if number == 1 { "" } else { "s" })
}

/// `1 ply`, `7 plies`.
pub fn plies(number: u32) -> String {
    format!("{number} {}", if number == 1 { "ply" } else { "plies" })
}

/// A span of time to about three figures: `0.04 ms`, `12 ms`, `3.2 s`, `4 min 05 s`, `2 h 10 min`.
pub fn duration(ms: f64) -> String {
    let seconds = (ms / 1e3) as u64;
    match ms {
        ..10.0 => format!("{ms:.2} ms"),
        ..1e3 => format!("{ms:.0} ms"),
        ..60e3 => format!("{:.1} s", ms / 1e3),
        ..3600e3 => format!("{} min {:02} s", seconds / 60, seconds % 60),
        _ => format!("{} h {:02} min", seconds / 3600, seconds / 60 % 60),
    }
}

/// `h8 i9 j8`
pub fn spaced(items: &[impl Display]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// The closing line of an answer.
pub fn effort(nodes: u64, ms: f64) -> String {
    format!("{FAINT}Searched {} in {}.{FAINT:#}\n", count(nodes, "node"), duration(ms))
}

#[cfg(test)]
mod tests {
    use super::clean;

    #[test]
    fn control_sequences_become_text() {
        assert_eq!(clean("a\x1b[2J\nb\u{9b}\u{202e}"), "a\u{fffd}[2J b\u{fffd}\u{fffd}");
        assert_eq!(clean("五子棋"), "五子棋");
    }
}
