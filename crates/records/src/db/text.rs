//! The text of a position: labels on points, and a comment.
//!
//! If there are labels, `@BTXT@` comes first. Each is then a line of its column, its row and its
//! text, and a backspace parts them from the comment.

use std::collections::BTreeMap;

use goren_rules::{Point, Size};

use super::NUMBER_BYTES;
use crate::text::with_plain_breaks;

const LABELS_START: &str = "@BTXT@";
const LABELS_END: char = '\u{8}';
/// A column or a row is one digit.
const RADIX: u32 = 36;
/// A value's length has 16 bits.
const MOST_BYTES: usize = u16::MAX as usize - NUMBER_BYTES;
/// As in a .lib, a point has one label, so several are joined.
const BETWEEN_LABELS: &str = " / ";

#[derive(Default)]
pub struct Text {
    pub labels: BTreeMap<Point, String>,
    pub comment: String,
}

impl Text {
    /// A label that names no point of the board becomes a line of the comment.
    pub fn parse(text: &str, size: Size) -> Self {
        let text = with_plain_breaks(text).replace('\0', "");
        let (labels, comment) = match text.strip_prefix(LABELS_START) {
            Some(rest) => rest.split_once(LABELS_END).unwrap_or((rest, "")),
            None => ("", text.as_str()),
        };
        let mut read = Self { labels: BTreeMap::new(), comment: comment.replace(LABELS_END, "\n") };
        for line in labels.lines() {
            match label(line).filter(|&(point, _)| size.contains(point)) {
                Some((_, "")) => {}
                Some((point, text)) => _ = read.add_label(point, text),
                None => _ = read.add_comment(line),
            }
        }
        read
    }

    /// Adds a label unless it is there, and says whether there was room.
    pub fn add_label(&mut self, point: Point, label: &str) -> bool {
        let label = label.replace(['\n', '\r', '\0', LABELS_END], " ");
        let held = self.labels.get(&point).map_or("", String::as_str);
        if has_part(held, &label, BETWEEN_LABELS) {
            return true;
        }
        let has_room = self.has_room_for(&label);
        if has_room {
            append(self.labels.entry(point).or_default(), &label, BETWEEN_LABELS);
        }
        has_room
    }

    /// Adds a comment unless it is there, and says whether there was room.
    pub fn add_comment(&mut self, comment: &str) -> bool {
        let comment = with_plain_breaks(comment).replace(['\0', LABELS_END], " ");
        if comment.is_empty() || has_part(&self.comment, &comment, "\n") {
            return true;
        }
        let has_room = self.has_room_for(&comment);
        if has_room {
            append(&mut self.comment, &comment, "\n");
        }
        has_room
    }

    fn has_room_for(&self, more: &str) -> bool {
        // Two digits and a separator.
        let labels = self.labels.values().map(String::as_str).chain([more]).map(|it| it.len() + 3);
        LABELS_START.len() + labels.sum::<usize>() + self.comment.len() <= MOST_BYTES
    }

    pub fn written(&self) -> String {
        if self.labels.is_empty() && !self.comment.starts_with(LABELS_START) {
            return self.comment.clone();
        }
        let digit = |at: u8| char::from_digit(at.into(), RADIX).unwrap_or('?').to_ascii_uppercase();
        let line = |(point, label): (&Point, &String)| {
            format!("{}{}{label}", digit(point.column()), digit(point.row()))
        };
        let mut text = LABELS_START.to_owned();
        text += &Vec::from_iter(self.labels.iter().map(line)).join("\n");
        if !self.comment.is_empty() {
            text.push(LABELS_END);
            text += &self.comment;
        }
        text
    }
}

fn label(line: &str) -> Option<(Point, &str)> {
    let mut characters = line.chars();
    let column = characters.next()?.to_digit(RADIX)?;
    let row = characters.next()?.to_digit(RADIX)?;
    Some((Point::new(column as u8, row as u8)?, characters.as_str()))
}

fn has_part(whole: &str, part: &str, between: &str) -> bool {
    [between, whole, between].concat().contains(&[between, part, between].concat())
}

fn append(whole: &mut String, part: &str, between: &str) {
    if !whole.is_empty() {
        whole.push_str(between);
    }
    whole.push_str(part);
}
