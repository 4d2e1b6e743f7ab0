//! Which lines are moves, and which are the text around them?

use goren_rules::{Move, Point, Size};

use super::{
    aside,
    token::{Token, Tokens, is_remark, leading_point},
};
use crate::{
    Error,
    caption::is_understood,
    text::{LineCursor, filled_lines, narrowed},
};

/// How many lines of heading may stand above the moves.
pub const HEADING_LINES: usize = 5;

/// Whether `text` begins with moves, perhaps under a heading.
pub fn recognise(text: &str) -> bool {
    aside::is_log(text)
        || filled_lines(text).filter(|line| !is_remark(line)).take(HEADING_LINES + 1).any(|line| {
            let line = narrowed(line);
            let moves =
                Tokens::of(&line).filter(|token| matches!(token, Ok(Token::Move(_)))).count();
            moves > 1
                || aside::has_game(&line)
                || (moves == 1
                    && Tokens::of(&line).all(|token| token.is_ok())
                    && !is_understood(&line))
        })
}

/// Whether `text` is more than a word such as `A4` or `PASS`, which any file might hold: it has two
/// points, or the centre, where games begin.
pub fn is_more_than_a_word(text: &str, size: Size) -> bool {
    let (mut first, middle) = (None, size.get() / 2);
    filled_lines(text).filter(|line| !is_remark(line)).any(|line| {
        Tokens::of(&narrowed(line)).any(|token| {
            let Ok(Token::Move(Move::Place(point))) = token else { return false };
            *first.get_or_insert(point) != point || Some(point) == Point::new(middle, middle)
        })
    })
}

/// The words of a narrowed line that begin with a point.
fn points_in(line: &str) -> usize {
    let is_point = |word: &&str| leading_point(word.as_bytes()).is_some();
    line.split(|c: char| !c.is_ascii_alphanumeric()).filter(is_point).count()
}

/// The word that keeps a text which is not [`recognise`]d from being moves, if it is meant to be.
pub fn obstacle(text: &str) -> Option<Error> {
    let mut cursor = LineCursor::default();
    (0..=HEADING_LINES).find_map(|_| {
        let line = narrowed(cursor.next_filled(text)?);
        let begins_well = matches!(Tokens::of(&line).next(), Some(Ok(Token::Move(_))));
        let has_run = line.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| {
            Tokens::of(word).filter(|token| matches!(token, Ok(Token::Move(_)))).count() > 2
        });
        // Words before the moves are no obstacle, unless there is no other.
        let error_in = |text: &str| Tokens::of(text).find_map(Result::err);
        let first_error = error_in(&line)?;
        let error = error_in(aside::from_first_move(&line)).unwrap_or(first_error);
        (begins_well || has_run || points_in(&line) > 1).then(|| error.on_line(cursor.number))
    })
}

/// Whether a narrowed line can be passed over as a title with no fear of losing a move.
pub fn is_title(line: &str) -> bool {
    if leading_point(line.as_bytes()).is_some() {
        return false;
    }
    let points = points_in(line);
    if points == 0 && is_understood(line) {
        return true;
    }
    let mistyped_move = line.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && line.bytes().take(3).any(|byte| byte.is_ascii_digit());
    let mistyped_first =
        line.starts_with("1.") && line.split_whitespace().count() <= 3 && points > 0;
    let has_words = line.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2);
    !Tokens::of(line).any(|token| matches!(token, Ok(Token::Move(_))))
        && (points == 0 || (points == 1 && has_words))
        && !mistyped_move
        && !mistyped_first
}

/// Whether a narrowed line under moves is text, and neither a part of them nor a mistyped one.
pub fn is_caption(line: &str) -> bool {
    let is_prose = || line.len() > 3 && Tokens::of(line).any(|token| token.is_err());
    is_title(line) && (is_prose() || is_understood(line))
}
