//! Moves with other words on their line, as a chat or a program prints them: `[12:31] Anna: h8i9j8`.

use std::ops::Range;

use super::token::{Token, Tokens, is_remark, leading_point, outcome};
use crate::{
    caption::{is_understood, leading_color},
    text::{LineCursor, filled_lines, narrowed},
};

/// A longer line is prose.
const LONGEST_LINE: usize = 4096;
/// Letters in a name such as `black stones:`.
const LONGEST_NAME: usize = 16;
/// In a log of so many lines such as `Anna: h8`, one move makes a line. Fewer may be headings.
const LOG_LINES: usize = 3;

/// The words that stood beside the moves on a line.
pub struct Aside {
    pub line: usize,
    pub text: String,
}

/// A narrowed line in its three parts.
struct Parts<'a> {
    before: &'a str,
    moves: &'a str,
    after: &'a str,
}

impl<'a> Parts<'a> {
    /// `None` if the line is all moves or has none, or if some word may be a mistyped move.
    fn of(line: &'a str) -> Option<Self> {
        if !has_text(line)
            || line.len() > LONGEST_LINE
            || is_remark(line.trim())
            || (is_moves(line) && !begins_with_time(line) && !begins_with_nickname(line))
        {
            return None;
        }
        let words = words(line);
        let is_move = |word: &Range<usize>| !is_name(line, word) && has_move(&line[word.clone()]);
        let (first, last) = (words.iter().position(is_move)?, words.iter().rposition(is_move)?);
        let mut others = words[..first].iter().chain(&words[last + 1..]);
        if others.any(|word| !is_name(line, word) && may_be_mistyped(&line[word.clone()])) {
            return None;
        }
        let start = start_of_moves(line, &words[..=first]);
        let rest = &line[words[last].end..];
        let after = match outcome(rest.trim()) {
            Some(_) => "",
            None => rest.trim_start_matches(['!', '?', '{', '}']),
        };
        let parts =
            Self { before: &line[..start], moves: &line[start..line.len() - after.len()], after };
        (is_moves(parts.moves) && parts.has_plain_asides() && !parts.may_be_stones())
            .then_some(parts)
    }

    /// Whether the points may be no game: a value in JSON, or the stones that follow `black =`.
    fn may_be_stones(&self) -> bool {
        let name = self.before.trim_end_matches([' ', '[', '(', '\'', '"']);
        let mut last_letters = name.char_indices().rev().take(LONGEST_NAME);
        let names_color = name.ends_with([':', '='])
            && last_letters.any(|(start, _)| leading_color(&name[start..]).is_some());
        self.before.contains("{\"") || (names_color && !is_understood(name))
    }

    /// Whether a word next to the moves may be one more: `7g`, or among moves with spaces `gb`.
    fn has_scrap(&self) -> bool {
        let is_short = |word: &str, most: usize| {
            (1..=most).contains(&word.len()) && word.bytes().all(|it| it.is_ascii_alphanumeric())
        };
        let is_like_a_point = |word: &str| {
            is_short(word, 3)
                && word.contains(|c: char| c.is_ascii_digit())
                && word.contains(|c: char| c.is_ascii_alphabetic())
        };
        let neighbours =
            [self.before.split_whitespace().last(), self.after.split_whitespace().next()];
        let is_lone = |text: &&str| is_short(text.trim(), 2) && self.moves.contains(' ');
        neighbours.into_iter().flatten().any(is_like_a_point)
            || [self.before, self.after].iter().any(is_lone)
    }

    /// A bracket may open a variation.
    fn has_plain_asides(&self) -> bool {
        let is_call = self.before.contains("([");
        let is_in_brackets = self.before.matches('(').count() > self.before.matches(')').count();
        let has_words = [self.before, self.after]
            .iter()
            .any(|text| text.contains(|c: char| !c.is_ascii_punctuation() && c != ' '));
        let is_quoted = self.before.ends_with(['\'', '"', '*']);
        (is_call || !is_in_brackets) && !self.has_scrap() && (has_words || is_quoted)
    }

    /// One point in a sentence is no game, and two are only if they are run together.
    fn is_a_game(&self) -> bool {
        match Tokens::of(self.moves).filter(is_move_token).count() {
            ..2 => false,
            2 => !self.moves.contains(' ') || self.is_spoken(),
            _ => true,
        }
    }

    /// Whether it is a speaker's name and nothing but moves.
    fn is_spoken(&self) -> bool {
        self.before.trim_end().ends_with([':', '>']) && self.after.trim().is_empty()
    }
}

/// Whether a narrowed line holds a game among other words.
pub fn has_game(line: &str) -> bool {
    Parts::of(line).is_some_and(|parts| parts.is_a_game())
}

/// A narrowed line from its first move on.
pub fn from_first_move(line: &str) -> &str {
    let is_move = |word: &Range<usize>| !is_name(line, word) && has_move(&line[word.clone()]);
    words(line).into_iter().find(is_move).map_or(line, |word| &line[word.start..])
}

/// Whether `text` begins with lines such as `Anna: h8`.
pub fn is_log(text: &str) -> bool {
    let is_spoken = |line: &&str| Parts::of(&narrowed(line)).is_some_and(|parts| parts.is_spoken());
    filled_lines(text).take(4 * LOG_LINES).filter(is_spoken).count() >= LOG_LINES
}

/// `text` with only the moves left on each line that has other words too, and those words.
pub fn set_aside(text: String) -> (String, Vec<Aside>) {
    let mut is_log = is_log(&text);
    let (mut cursor, mut asides) = (LineCursor::default(), Vec::new());
    let (mut bare, mut copied) = (String::new(), 0);
    while let Some(line) = cursor.next(&text) {
        let plain = narrowed(line);
        let parts = Parts::of(&plain).filter(|it| it.is_a_game() || (is_log && it.is_spoken()));
        let Some(parts) = parts else { continue };
        // The reply to a game may be one move.
        is_log |= parts.is_spoken();
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        bare.extend([&text[copied..start], parts.moves]);
        copied = start + line.len();
        let texts = [parts.before, parts.after].map(str::trim);
        let texts = texts.into_iter().filter(|text| !text.is_empty());
        asides.extend(texts.map(|text| Aside { line: cursor.number, text: text.into() }));
    }
    if copied == 0 { (text, asides) } else { (bare + &text[copied..], asides) }
}

/// A quick test that spares the lines of an archive, in which no two letters are neighbours.
fn has_text(line: &str) -> bool {
    let bytes = line.as_bytes();
    bytes.iter().any(|byte| !byte.is_ascii() || b"@[]<:*".contains(byte))
        || bytes.windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
}

/// `12:31` would pass for two moves' numbers.
fn begins_with_time(line: &str) -> bool {
    let after_hours = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    matches!(after_hours.as_bytes(), [b':', b'0'..=b'5', b'0'..=b'9', ..])
}

/// `K9: h8i9j8` would pass for four moves. Only the capital tells it from one.
fn begins_with_nickname(line: &str) -> bool {
    line.trim_start().split_once(": ").is_some_and(|(name, rest)| {
        let is_one_point = leading_point(name.as_bytes()).is_some_and(|(_, end)| end == name.len());
        let is_odd = |c: char| c == ':' || c.is_ascii_uppercase();
        is_one_point && name.starts_with(|c: char| c.is_ascii_uppercase()) && !rest.contains(is_odd)
    })
}

/// The runs of ASCII letters and digits. Chinese needs no space before or after one.
fn words(line: &str) -> Vec<Range<usize>> {
    let words = line.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let start = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    words.map(|word| start(word)..start(word) + word.len()).collect()
}

/// Where the moves begin, with the brace, number or colour that stands before the last of `words`.
fn start_of_moves(line: &str, words: &[Range<usize>]) -> usize {
    let is_lead = |word: &&Range<usize>| {
        let is_number_one =
            &line[word.start..word.end] == "1" && line[word.end..].starts_with(['.', ')']);
        let is_color =
            matches!(Tokens::of(&line[word.start..word.end]).next(), Some(Ok(Token::Color(_))));
        let first_move_end = words[words.len() - 1].end;
        (is_number_one || is_color) && is_moves(&line[word.start..first_move_end])
    };
    let (first_move, earlier) = words.split_last().expect("there is a move");
    let start = earlier.iter().rev().take(2).take_while(is_lead).last().unwrap_or(first_move).start;
    line[..start].trim_end_matches(['{', '}', '黑', '黒', '白', '흑', '백']).len()
}

/// `@b2`, `k9:` and NumPy's `<U3` are no points.
fn is_name(line: &str, word: &Range<usize>) -> bool {
    line[..word.start].ends_with(['@', '<']) || line[word.end..].starts_with(':')
}

fn may_be_mistyped(word: &str) -> bool {
    let has_digit_after_letter =
        matches!(word.as_bytes(), [letter, b'0'..=b'9', ..] if letter.is_ascii_alphabetic());
    let has_run = (0..word.len()).any(|start| {
        let rest = &word.as_bytes()[start..];
        leading_point(rest).is_some_and(|(_, length)| leading_point(&rest[length..]).is_some())
    });
    has_digit_after_letter || has_run
}

fn is_move_token<E>(token: &Result<Token, E>) -> bool {
    matches!(token, Ok(Token::Move(_)))
}

fn is_moves(text: &str) -> bool {
    Tokens::of(text).all(|token| token.is_ok())
}

/// `15x15` is a number and a point, but no move.
fn has_move(word: &str) -> bool {
    !word.starts_with(|c: char| c.is_ascii_digit())
        && is_moves(word)
        && Tokens::of(word).any(|token| is_move_token(&token))
}
