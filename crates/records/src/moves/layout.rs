//! Are these lines so many games, or one game that goes on from line to line?

use std::collections::HashSet;

use goren_rules::{Move, Point};

use super::{
    kinds::HEADING_LINES,
    token::{Token, Tokens, is_separator},
};
use crate::{
    caption::is_understood,
    text::{LineCursor, filled_lines, narrowed},
};

/// Where one game ends and the next begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    GameALine,
    /// At a blank line.
    GameAParagraph,
    /// Where the move numbers begin again.
    Numbered,
    OneGame,
}

/// Lines as long as this may have been wrapped, even if their moves are run together.
const WRAPPED_WIDTH: usize = 40;

/// Tells whether a point is played twice, which a game does on its last move if at all.
#[derive(Default)]
struct Repeats {
    seen: HashSet<Point>,
    last_was_repeat: bool,
    found: bool,
}

impl Repeats {
    fn add_line(&mut self, moves: &[Move]) {
        let begins_alike =
            moves.len() > 1 && moves[0].point().is_some_and(|p| self.seen.contains(&p));
        self.found |= begins_alike;
        for point in moves.iter().filter_map(|next| next.point()) {
            self.found |= self.last_was_repeat;
            self.last_was_repeat = !self.seen.insert(point);
        }
    }
}

/// The move number with which a narrowed line begins.
pub fn leading_number(line: &str) -> Option<usize> {
    match Tokens::of(line).next()? {
        Ok(Token::Number { number, .. }) => Some(number),
        _ => None,
    }
}

/// 0 if the moves are numbered from there, as pandas does it, and otherwise 1.
pub fn first_number(text: &str) -> usize {
    let mut lines = filled_lines(text).take(HEADING_LINES + 1);
    usize::from(lines.find_map(|line| leading_number(&narrowed(line))) != Some(0))
}

/// The layout of `text`, and whether it is in doubt.
pub fn detect(text: &str) -> (Layout, bool) {
    let mut cursor = LineCursor::default();
    let (mut in_file, mut in_paragraph) = (Repeats::default(), Repeats::default());
    let (mut lines, mut longest, mut paragraph_lines, mut tallest) = (0, 0, 0, 0);
    let (mut all_whole, mut previous_whole, mut short_lines_begin_alike) = (true, true, true);
    let (mut first_move, mut all_name_colors) = (None, true);
    while let Some(line) = cursor.next(text) {
        let line = narrowed(line);
        let line = line.trim();
        if line.is_empty() {
            (in_paragraph, paragraph_lines) = (Repeats::default(), 0);
        }
        let moves: Vec<_> = (Tokens::of(line).map_while(Result::ok))
            .filter_map(|token| if let Token::Move(next) = token { Some(next) } else { None })
            .collect();
        let Some(&first) = moves.first() else { continue };
        match Tokens::of(line).find(|token| !matches!(token, Ok(Token::Color(_)))) {
            // `15x15`
            _ if moves.len() == 1 && is_understood(line) => continue,
            Some(Ok(Token::Number { .. })) if lines == 0 => return (Layout::Numbered, false),
            _ if line.contains('{') => return (Layout::GameALine, false),
            _ => all_name_colors &= matches!(Tokens::of(line).next(), Some(Ok(Token::Color(_)))),
        }
        in_file.add_line(&moves);
        in_paragraph.add_line(&moves);
        (lines, paragraph_lines) = (lines + 1, paragraph_lines + 1);
        (longest, tallest) = (longest.max(moves.len()), tallest.max(paragraph_lines));
        short_lines_begin_alike &= *first_move.get_or_insert(first) == first;
        // A short run of moves with nothing between them is how programs write a whole game.
        all_whole &= previous_whole;
        previous_whole = line.len() < WRAPPED_WIDTH && !line.contains(is_separator);
        if in_paragraph.found && longest > 2 {
            return (Layout::GameALine, false);
        }
    }
    match (lines, longest) {
        (..=1, _) => (Layout::GameALine, false),
        _ if all_name_colors && !in_file.found => (Layout::OneGame, false),
        (_, 2) if in_file.found && (all_whole || short_lines_begin_alike) => {
            (Layout::GameALine, false)
        }
        (_, 2..) if all_whole => (Layout::GameALine, !in_file.found),
        (_, longest) if longest <= 2 && (in_paragraph.found || !in_file.found) => {
            (Layout::OneGame, in_file.found || lines < 3)
        }
        _ if !in_file.found => (Layout::OneGame, true),
        _ if tallest > 1 => (Layout::GameAParagraph, true),
        _ if longest <= 2 => (Layout::OneGame, true),
        _ => (Layout::GameALine, false),
    }
}
