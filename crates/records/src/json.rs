//! JSON positions: one object, one a line, or an array of them. Each is handed out as it arrives.

use std::{
    io::{BufRead, Read},
    str::FromStr,
};

use goren_rules::{Color, Move, ParseError, Point, Position, Size};
use serde_json::{Map, Value};

use crate::{
    Error, ErrorKind, ReadOptions, Record,
    error::quoted,
    limits::{self, ITEM_BYTES},
    moves::{
        from_empty_board, is_remark,
        token::{MoveList, on_board},
    },
    replay::setup_error,
    text::{decode_piece, narrowed},
};

const EXAMPLE: &str = r#"{"moves":["h8","i9"]}"#;

/// Whether `text` begins like a JSON object, or an array of them.
pub fn recognise(text: &str) -> bool {
    let text = text.trim_start();
    text.strip_prefix('[').map_or(text, str::trim_start).starts_with('{')
}

pub struct Positions<R> {
    input: R,
    options: ReadOptions,
    line: String,
    /// How much of `line` has been used.
    used: usize,
    number: usize,
    ended: bool,
}

impl<R: BufRead> Positions<R> {
    pub fn new(input: R, options: ReadOptions) -> Self {
        Self { input, options, line: String::new(), used: 0, number: 0, ended: false }
    }

    fn next_line(&mut self) -> Result<bool, Error> {
        let mut bytes = Vec::new();
        // An array written without line breaks holds many positions on its one line.
        let most = limits::FILE_BYTES / 4;
        let read = (&mut self.input).take(most as u64 + 1).read_until(b'\n', &mut bytes);
        (self.number, self.used) = (self.number + 1, 0);
        self.line.clear();
        self.ended = true;
        if read? > most {
            return Err(limits::too_long("the line", most).on_line(self.number));
        }
        self.ended = bytes.is_empty();
        self.line = decode_piece(&bytes, self.options.encoding).into_owned();
        Ok(!self.ended)
    }

    /// The text of the next object, whole or cut off. It may span lines, but a line that begins
    /// with `{` begins another, so that one cut-off line does not cost the rest.
    fn object(&mut self) -> Result<String, Error> {
        let (mut text, mut depth) = (String::new(), 0_usize);
        loop {
            let rest = &self.line[self.used..];
            let (mut in_string, mut escaped) = (false, false);
            let end = rest.bytes().position(|byte| {
                match byte {
                    _ if escaped => escaped = false,
                    b'\\' => escaped = in_string,
                    b'"' => in_string = !in_string,
                    b'{' if !in_string => depth += 1,
                    b'}' if !in_string => depth -= 1,
                    _ => {}
                }
                depth == 0
            });
            let length = end.map_or(rest.len(), |end| end + 1);
            if text.len() <= ITEM_BYTES {
                text += &rest[..length];
            }
            self.used += length;
            if end.is_some() || in_string || !self.next_line()? || self.line.starts_with('{') {
                return match text.len() > ITEM_BYTES {
                    true => Err(limits::too_long("the position", ITEM_BYTES)),
                    false => Ok(text),
                };
            }
        }
    }

    fn next_record(&mut self) -> Result<Option<Record>, Error> {
        loop {
            let between = |c: char| c.is_whitespace() || matches!(c, '[' | ']' | ',' | '\u{feff}');
            let rest = self.line[self.used..].trim_start_matches(between);
            self.used = self.line.len() - rest.len();
            if rest.starts_with('{') {
                let line = self.number;
                let text = self.object().map_err(|error| error.on_line(line))?;
                return parse(&text, line, &self.options).map(Some);
            } else if !rest.is_empty() && !is_remark(rest) {
                let found = quoted(rest.trim_end());
                self.used = self.line.len();
                let message =
                    format!("{found} is not a JSON position; write one such as {EXAMPLE}");
                return Err(Error::invalid(message).on_line(self.number));
            } else if self.ended || !self.next_line()? {
                return Ok(None);
            }
        }
    }
}

impl<R: BufRead> Iterator for Positions<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_record().transpose()
    }
}

fn parse(text: &str, line: usize, options: &ReadOptions) -> Result<Record, Error> {
    let mut object: Map<_, _> = serde_json::from_str(text.trim_end()).map_err(|error| {
        let full = error.to_string();
        let cause = match error.is_eof() {
            true => "the position is cut off",
            false => full.rsplit_once(" at line ").map_or(&*full, |(cause, _)| cause),
        };
        let message = format!("column {}: {cause}; write JSON such as {EXAMPLE}", error.column());
        Error::invalid(message).on_line(line + error.line().saturating_sub(1))
    })?;
    object.retain(|_, value| !value.is_null());
    let id = object.remove("id");
    match position(&object, options) {
        Ok(record) => Ok(Record { id, ..record }),
        Err(error) => Err(error.on_line(line).with_id(id)),
    }
}

fn position(object: &Map<String, Value>, options: &ReadOptions) -> Result<Record, Error> {
    let has = |key: &str| object.contains_key(key);
    if !["moves", "black", "white", "rule", "size", "to_move"].into_iter().any(has) {
        let message = format!(
            r#"this object has no "moves", "black" or "white"; write one such as {EXAMPLE}"#
        );
        return Err(Error::new(ErrorKind::NotAGame, message));
    }
    let rule = setting(object, "rule", options.rule)?;
    let size = setting(object, "size", options.size)?.unwrap_or_default();
    let to_move = setting::<Color>(object, "to_move", options.to_move)?;
    let moves = list(object, "moves", size, options)?;
    if !has("black") && !has("white") {
        return Ok(Record { rule, ..from_empty_board(&moves, size, to_move) });
    }
    let stones = |key| -> Result<Vec<Point>, Error> {
        let refusal = || Error::invalid(format_args!("{key:?}: a pass is not a stone; remove it"));
        list(object, key, size, options)?
            .into_iter()
            .map(|m| m.point().ok_or_else(refusal))
            .collect()
    };
    let (black, white) = (stones("black")?, stones("white")?);
    let start = Position::with_stones(rule.unwrap_or_default(), size, &black, &white, to_move);
    Ok(Record { rule, ..Record::of_line(&start.map_err(setup_error)?, &moves) })
}

fn word<T: FromStr<Err = ParseError>>(value: &Value) -> Result<T, Error> {
    match value {
        Value::String(text) => narrowed(text).trim().parse(),
        _ => value.to_string().trim_end_matches(".0").parse(),
    }
    .map_err(Error::invalid)
}

fn setting<T: FromStr<Err = ParseError>>(
    object: &Map<String, Value>,
    key: &str,
    given: Option<T>,
) -> Result<Option<T>, Error> {
    match (given, object.get(key)) {
        (None, Some(value)) => {
            word(value).map(Some).map_err(|error| error.within(format_args!("{key:?}")))
        }
        (given, _) => Ok(given),
    }
}

/// An array of moves, or one move string.
fn list(
    object: &Map<String, Value>,
    key: &str,
    size: Size,
    options: &ReadOptions,
) -> Result<Vec<Move>, Error> {
    let item = |(index, value)| {
        let name = if key == "moves" { "move".into() } else { format!("{key} stone") };
        let place = |error: Error| error.within(format_args!("{name} {}", index + 1));
        word(value).and_then(|next| on_board(next, size)).map_err(place)
    };
    match object.get(key) {
        None => Ok(Vec::new()),
        Some(Value::Array(items)) => items.iter().enumerate().map(item).collect(),
        Some(Value::String(text)) => {
            let mut list = MoveList::new(size, options.rows_down);
            let read = list.add_line(&narrowed(text)).and_then(|()| list.require_complete());
            read.map(|()| list.moves).map_err(|error| error.within(format_args!("{key:?}")))
        }
        Some(_) => Err(Error::invalid(format_args!(
            r#"{key:?} is not a list; write one such as ["h8","i9"]"#
        ))),
    }
}
