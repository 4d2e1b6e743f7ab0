//! The formats that have a game a line.

use std::mem::replace;

use crate::{
    Error, ErrorKind, Hint, ReadOptions, Record,
    caption::names_a_setting,
    error::quoted,
    limits::{self, ITEM_BYTES},
    moves::is_remark,
    text::{LineCursor, is_data, is_empty_row},
    unread::Unread,
};

/// One such format.
pub struct Grammar {
    /// The line's game, or `None` if the line is some other text. What it passes over goes to the
    /// `Unread`.
    pub read: fn(&str, &ReadOptions, &mut Unread) -> Option<Result<Record, Error>>,
    /// What a line should be, for a refusal.
    pub wanted: &'static str,
    /// Whether other text may stand between the games. If not, it is taken for a damaged game.
    pub allows_prose: bool,
}

pub struct Games {
    text: String,
    cursor: LineCursor,
    options: ReadOptions,
    grammar: Grammar,
    /// Which way the rows run is one doubt for the whole file.
    has_doubted_rows: bool,
}

impl Games {
    pub fn new(text: String, options: ReadOptions, grammar: Grammar) -> Self {
        Self { text, cursor: LineCursor::default(), options, grammar, has_doubted_rows: false }
    }

    /// Adds the rest of the text to `unread` if it holds no game.
    fn take_closing_text(&mut self, unread: &mut Unread) {
        let (mut ahead, mut with_rest) = (self.cursor, unread.clone());
        let read = |line| (self.grammar.read)(line, &self.options, &mut Unread::default());
        if with_rest.until(&mut ahead, &self.text, read).is_none() {
            (self.cursor, *unread) = (ahead, with_rest);
        }
    }
}

impl Iterator for Games {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let (is_first, mut unread) = (self.cursor.number == 0, Unread::default());
        let Grammar { read, wanted, allows_prose } = self.grammar;
        let game = loop {
            let Some(line) = self.cursor.next_filled(&self.text) else {
                let message = format!("there is no game here; write {wanted}");
                return (is_first && self.cursor.number > 0)
                    .then(|| Err(Error::new(ErrorKind::NotAGame, message)));
            };
            if line.len() > ITEM_BYTES {
                break Err(limits::too_long("the line", ITEM_BYTES));
            }
            match read(line, &self.options, &mut unread) {
                Some(game) => break game,
                None if is_empty_row(line) => {}
                // A spreadsheet's `#REF!,0,1,1` is a damaged game.
                None if is_remark(line)
                    && !(is_data(line) && line[1..].starts_with(char::is_uppercase)) =>
                {
                    if names_a_setting(line) {
                        unread.add(line);
                    }
                }
                None if allows_prose || (is_first && !is_data(line)) => unread.add(line),
                None => {
                    break Err(Error::invalid(format_args!(
                        "{} is not a game; write {wanted}",
                        quoted(line)
                    )));
                }
            }
        };
        let game = game.map_err(|error| error.on_line(self.cursor.number));
        Some(game.map(|mut record| {
            if allows_prose {
                self.take_closing_text(&mut unread);
            }
            record.warnings.retain(|warning| {
                warning.hints != [Hint::RowsDown] || !replace(&mut self.has_doubted_rows, true)
            });
            unread.report(&mut record);
            record
        }))
    }
}
