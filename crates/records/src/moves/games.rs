//! The games of a text that holds move strings.

use std::{iter::Peekable, vec};

use goren_rules::{Rule, Size};

use super::{
    aside::{Aside, set_aside},
    kinds::{HEADING_LINES, is_caption, is_title},
    layout::{self, Layout},
    list::MoveList,
    notation::Notation,
    token::{Tokens, is_remark, outcome},
};
use crate::{
    Error, Hint, Lines, ReadOptions, Record,
    caption::{Caption, is_understood, names_a_setting},
    limits,
    text::{LineCursor, narrowed},
};

pub struct Games {
    text: String,
    /// The words that were taken from the lines of moves, in their order.
    asides: Peekable<vec::IntoIter<Aside>>,
    cursor: LineCursor,
    layout: Layout,
    /// The number with which each numbered game begins.
    first_number: usize,
    doubt: Option<String>,
    options: ReadOptions,
    /// Whether the first game had a title, so that the others may have.
    titled: bool,
    /// Whether text between two games belongs to the upper one.
    captions_below: bool,
    /// What the last heading to name them said. They hold for the games below it.
    rule: Option<Rule>,
    size: Option<Size>,
}

impl Games {
    pub fn new(text: String, options: ReadOptions) -> Self {
        let (text, asides) = set_aside(text);
        let (layout, doubtful) = match options.lines {
            Some(Lines::Separate) => (Layout::GameALine, false),
            Some(Lines::Joined) => (Layout::OneGame, false),
            None if text.len() > 16 * limits::ITEM_BYTES => layout::detect(start(&text)),
            None => layout::detect(&text),
        };
        let doubt = doubtful.then(|| {
            let reading = match layout {
                Layout::GameALine => "each line was read as a game",
                Layout::GameAParagraph => "each paragraph was read as a game",
                _ => "the lines were read as one game",
            };
            format!("{reading}; say whether they are separate games or one")
        });
        Self {
            captions_below: text.trim_end().rsplit(['\n', '\r']).next().map(narrowed).is_some_and(
                |last| {
                    is_caption(last.trim()) && (!is_remark(last.trim()) || names_a_setting(&last))
                },
            ),
            rule: None,
            size: None,
            // In a chat, any line may be talk.
            titled: !asides.is_empty(),
            first_number: layout::first_number(&text),
            asides: asides.into_iter().peekable(),
            text,
            cursor: LineCursor::default(),
            layout,
            doubt,
            options,
        }
    }

    /// Passes over the lines before the next game, and returns its title.
    fn heading(&mut self, caption: &mut Caption) -> Option<String> {
        let (mut ahead, mut title, mut lines) = (self.cursor, None, 0);
        let mut may_be_title = self.titled || self.cursor.number == 0;
        loop {
            let before = ahead;
            let Some(line) = ahead.next(&self.text) else {
                self.cursor = if title.is_none() { ahead } else { self.cursor };
                return None;
            };
            let plain = narrowed(line);
            let plain = plain.trim();
            if plain.is_empty() || is_remark(plain) {
                may_be_title = true;
                add_remark(caption, plain, &self.options);
                self.cursor = if title.is_none() { ahead } else { self.cursor };
            } else if is_title(plain) && (may_be_title || is_understood(plain)) {
                title.get_or_insert(line.trim());
                caption.add(line, false);
                lines += 1;
                if lines > HEADING_LINES {
                    return None;
                }
            } else {
                self.cursor = before;
                return title.map(str::to_owned);
            }
        }
    }

    /// The end of the next line of moves, if that belongs to the game being read.
    fn continuation(&self, braces: usize) -> Option<LineCursor> {
        let (mut ahead, mut after_blank) = (self.cursor, false);
        let line = loop {
            let line = narrowed(ahead.next(&self.text)?);
            after_blank |= line.trim().is_empty();
            if !line.trim().is_empty() && !is_remark(line.trim()) {
                break line;
            }
        };
        let begins_again = || {
            layout::leading_number(&line) == Some(self.first_number) && !line.contains("...")
                || ((after_blank || self.titled)
                    && Tokens::of(&line).any(|t| t.is_err())
                    && is_title(line.trim()))
        };
        let continues = match self.layout {
            _ if line.trim_start().starts_with('{') => braces < 2,
            _ if outcome(line.trim()).is_some() => true,
            Layout::GameALine => false,
            Layout::GameAParagraph => !after_blank,
            Layout::Numbered => !begins_again(),
            Layout::OneGame => true,
        };
        continues.then_some(ahead)
    }

    /// The end of the text that closes the game being read, if some does. Text between two games
    /// goes with the one that it touches, and with the upper one in a file that has no headings
    /// and ends with text.
    fn closing_text(&self, braces: usize) -> Option<LineCursor> {
        let (mut ahead, mut gap, mut lines) = (self.cursor, None, 0);
        loop {
            let before = ahead;
            let Some(line) = ahead.next(&self.text).map(narrowed) else { return Some(ahead) };
            let line = line.trim();
            if line.is_empty() {
                gap.get_or_insert((before, lines));
            } else if is_remark(line) {
                lines += usize::from(names_a_setting(line));
            } else if lines < HEADING_LINES && is_caption(line) {
                lines += 1;
            } else {
                let is_new_game = match self.layout {
                    Layout::GameALine => !line.starts_with('{') || braces >= 2,
                    Layout::GameAParagraph => gap.is_some(),
                    Layout::Numbered => {
                        lines > 0 && layout::leading_number(line) == Some(self.first_number)
                    }
                    Layout::OneGame => false,
                };
                let is_below = (lines > 0 && self.captions_below).then_some(before);
                let touching = gap.filter(|&(_, lines)| lines > 0).map(|(end, _)| end);
                return touching.or(is_below).filter(|_| is_new_game);
            }
        }
    }

    /// Steps over one game and the text under it. Returns the number of its last line of moves.
    fn step_over_game(&mut self, caption: &mut Caption) -> Option<usize> {
        let mut braces = self.cursor.next(&self.text)?.matches(['}', '｝']).count();
        loop {
            let (last, closing) = (self.cursor.number, self.closing_text(braces));
            let Some(end) = closing.or_else(|| self.continuation(braces)) else {
                return Some(last);
            };
            while self.cursor.number < end.number {
                let line = narrowed(self.cursor.next(&self.text)?);
                match line.trim() {
                    line if is_remark(line) => add_remark(caption, line, &self.options),
                    line if closing.is_some() => caption.add(line, false),
                    line => braces += line.matches('}').count(),
                }
            }
            if closing.is_some() {
                return Some(last);
            }
        }
    }

    /// The game on the lines after `cursor`, up to line number `last`.
    fn game(
        &self,
        mut cursor: LineCursor,
        last: usize,
        caption: &Caption,
    ) -> Result<Record, Error> {
        let size = caption.size.or(self.size).or(self.options.assumed_size);
        let mut list = MoveList::new(
            Notation::given(self.options.size_or(size), &self.options),
            self.options.most_nodes(),
        );
        while let Some(line) = cursor.next(&self.text).filter(|_| cursor.number <= last) {
            let line = narrowed(line);
            if !is_remark(line.trim()) {
                list.add_line(&line).map_err(|error| error.on_line(cursor.number))?;
            }
        }
        let rule = self.options.rule.or(caption.rule).or(self.rule);
        list.into_record(rule, self.options.to_move, caption.to_move)
            .map_err(|error| error.on_line(last))
    }
}

/// A remark counts as any other text if it names a setting. Once the rule is given, it may speak
/// of rules freely.
fn add_remark(caption: &mut Caption, line: &str, options: &ReadOptions) {
    if !line.starts_with("```") && names_a_setting(line) {
        let unread = options.rule.map(|_| caption.unread.clone());
        caption.add(line, false);
        if let Some(unread) = unread {
            caption.unread = unread;
        }
    }
}

fn start(text: &str) -> &str {
    let end = (0..=limits::ITEM_BYTES).rev().find(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

impl Iterator for Games {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_first = self.cursor.number == 0;
        let mut caption = Caption::default();
        let title = self.heading(&mut caption);
        self.titled |= is_first && title.is_some();
        self.captions_below &= !self.titled && caption.to_move.is_none() && caption.rule.is_none();
        (self.rule, self.size) = (caption.rule.or(self.rule), caption.size.or(self.size));
        let heading = title.as_ref().map(|_| std::mem::take(&mut caption.unread));
        let start = self.cursor;
        let last = self.step_over_game(&mut caption)?;
        while let Some(aside) = self.asides.next_if(|aside| aside.line <= last) {
            caption.add(&aside.text, false);
        }
        Some(self.game(start, last, &caption).map(|mut record| {
            if let Some(doubt) = self.doubt.take() {
                record.warn(doubt, &[Hint::Lines]);
            }
            if let Some(named) = heading.and_then(|heading| heading.named()) {
                let is_plain = !title.as_deref().is_some_and(names_a_setting);
                let otherwise = if is_plain { ", or make it a remark with #" } else { "" };
                let warning = format!(
                    "the heading {named} was read as a title, and no move, rule or size was taken \
                     from it; give any that it names{otherwise}"
                );
                record.warn(warning, &[Hint::Rule, Hint::Size]);
            }
            if let Some(named) = caption.unread.named() {
                let warning = format!(
                    "the text {named} beside the moves was not understood; give any rule, size or \
                     side to move that it names"
                );
                record.warn(warning, &[Hint::Rule, Hint::Size, Hint::ToMove]);
            }
            record.info.title = title;
            record
        }))
    }
}
