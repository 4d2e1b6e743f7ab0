//! The words of a move string.

use goren_rules::{Color, Move, Point};

use crate::{Error, GameResult, caption::leading_color, error::quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Move(Move),
    /// A move's number, or a pair's. With dots, as in `1...`, it stands before White's move.
    Number {
        number: usize,
        has_dots: bool,
    },
    Result(GameResult),
    /// Whose the next moves are.
    Color(Color),
    /// `{` or `}`, around set-up stones.
    Brace {
        opens: bool,
    },
}

/// The tokens of a [narrowed](crate::text::narrowed) line. They end with the first error.
pub struct Tokens<'a>(&'a str);

impl<'a> Tokens<'a> {
    /// Brackets around the whole line are passed over. Around a part they may hold a variation.
    pub fn of(line: &'a str) -> Self {
        let bare = line.trim_matches([' ', ',', '.', ';']);
        let within = |(open, close)| bare.strip_prefix(open)?.strip_suffix(close);
        let within = [('(', ')'), ('[', ']')].into_iter().find_map(within);
        Self(within.filter(|within: &&str| !within.contains(['(', '['])).unwrap_or(line))
    }
}

const RESULTS: [(&str, GameResult); 4] = [
    ("1-0", GameResult::Win(Color::Black)),
    ("0-1", GameResult::Win(Color::White)),
    ("1/2-1/2", GameResult::Draw),
    ("½-½", GameResult::Draw),
];

pub fn outcome(word: &str) -> Option<GameResult> {
    RESULTS.into_iter().find_map(|(text, outcome)| (text == word).then_some(outcome))
}

pub fn is_remark(line: &str) -> bool {
    line.starts_with('#')
        || line.starts_with("//")
        || line.starts_with("```")
        || matches!(line, "[" | "]")
}

pub fn is_separator(c: char) -> bool {
    matches!(c, ' ' | ',' | '_' | ';' | '.' | ':' | '|' | '/' | '-' | '>' | '"' | '\'' | '`' | ')')
        || matches!(c, '–' | '—' | '→' | '·' | '・' | '“' | '”')
}

/// The point at the start of `text`, and its length in bytes.
#[inline]
pub fn leading_point(text: &[u8]) -> Option<(Point, usize)> {
    let (letter, number, length) = match *text {
        [_, _, b'0'..=b'9', b'0'..=b'9', ..] => return None,
        [letter, tens @ b'1'..=b'9', ones @ b'0'..=b'9', ..] => {
            (letter, (tens - b'0') * 10 + (ones - b'0'), 3)
        }
        [letter, ones @ b'1'..=b'9', ..] => (letter, ones - b'0', 2),
        _ => return None,
    };
    Some((Point::new((letter | 0x20).wrapping_sub(b'a'), number - 1)?, length))
}

/// `B`, `white` or `黑`, and its length in bytes.
fn color(text: &str) -> Option<(Color, usize)> {
    let (initial, rest) = text.split_at_checked(1).unwrap_or_default();
    let stands_alone =
        !rest.starts_with(char::is_alphanumeric) || leading_point(rest.as_bytes()).is_some();
    match initial {
        "B" | "b" if stands_alone => Some((Color::Black, 1)),
        "W" | "w" if stands_alone => Some((Color::White, 1)),
        _ => leading_color(text).map(|(color, length)| {
            (color, text.len() - text[length..].trim_start_matches(['棋', '方']).len())
        }),
    }
}

/// `12` or `(12)`, and its length in bytes.
fn number(text: &str) -> Option<(usize, usize)> {
    let bare = text.strip_prefix('(').unwrap_or(text);
    let digits = bare.bytes().take_while(u8::is_ascii_digit).count();
    let bracket = text.len() - bare.len();
    let number =
        bare[..digits].parse().ok().filter(|_| bracket == 0 || bare[digits..].starts_with(')'));
    Some((number?, bracket + digits))
}

impl Iterator for Tokens<'_> {
    type Item = Result<Token, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        // `--` is a pass in some programs and a filler in others, so it is never skipped.
        while let Some(rest) = self.0.strip_prefix(is_separator) {
            if self.0.starts_with("--") && !self.0.trim_start_matches('-').starts_with('>') {
                break;
            }
            self.0 = rest;
        }
        let text = std::mem::take(&mut self.0);
        let (token, length) = if text.is_empty() {
            return None;
        } else if let Some((point, length)) = leading_point(text.as_bytes()) {
            let marks =
                text[length..].bytes().take_while(|byte| matches!(byte, b'!' | b'?')).count();
            (Token::Move(point.into()), length + marks)
        } else if text.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("pass")) {
            (Token::Move(Move::Pass), 4)
        } else if let Some(outcome) = outcome(text.trim_end_matches(is_separator)) {
            (Token::Result(outcome), text.len())
        } else if let Some((number, length)) = number(text) {
            let after = text[length..].bytes().take_while(|byte| b". )".contains(byte));
            let has_dots = after.filter(|&byte| byte == b'.').count() > 1;
            (Token::Number { number, has_dots }, length)
        } else if let Some((color, length)) = color(text) {
            (Token::Color(color), length)
        } else if text.starts_with(['{', '}']) {
            (Token::Brace { opens: text.starts_with('{') }, 1)
        } else {
            let word = quoted(text.split([' ', ',', '_']).next().unwrap_or(text));
            return Some(Err(Error::invalid(format_args!(
                "{word} is not a move; write a point such as h8, with a row from 1 to 26, or pass"
            ))));
        };
        self.0 = &text[length..];
        Some(Ok(token))
    }
}
