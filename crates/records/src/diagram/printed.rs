//! Boards as programs print them, written again as the rows that a person would type: the lists of
//! Python, NumPy and JSON, and tables whose free points are empty cells.

use std::borrow::Cow;

use super::row::{Sign, is_column_header, is_dashes, signs, small_number};
use crate::text::{LineCursor, narrowed, with_plain_breaks};

const SIDES: std::ops::RangeInclusive<usize> = 5..=26;
/// What Python prints around an array, beside its `dtype=`.
const WRAPPERS: [&str; 6] =
    ["np.array(", "array(", "matrix(", "torch.tensor(", "tensor(", "Array("];
/// The most bytes of one value with its wrapping, such as `np.float32(-1.000000000000000000e+00)`.
const LONGEST_VALUE: usize = 48;

/// A text in which each row has a line of its own.
pub struct Printed {
    pub text: String,
    /// Lines of the new text, each with the line of the old that it came from.
    anchors: Vec<(usize, usize)>,
}

impl Printed {
    pub fn new(text: &str) -> Self {
        let text = with_plain_breaks(text);
        let text = with_dots(&text).map_or(text, Cow::Owned);
        let mut printed = Self { text: String::new(), anchors: Vec::new() };
        let (mut old_line, mut new_line) = (1, 1);
        let (mut copied, mut searched) = (0, 0);
        while let Some(found) = text[searched..].find(['[', '(']) {
            let open = searched + found;
            searched = open + 1;
            let Some((rows, length)) = list(&text[searched..]) else { continue };
            let lead = lead(&text[copied..open], copied > 0);
            new_line += lead.matches('\n').count();
            old_line += text[copied..open].matches('\n').count();
            printed.anchors.push((new_line, old_line));
            printed.text.extend([&lead, &rows.join("\n")].map(String::as_str));
            (copied, searched) = (searched + length, searched + length);
            new_line += rows.len() - 1;
            old_line += text[open..copied].matches('\n').count();
            if rows.len() > 1 {
                printed.anchors.push((new_line, old_line));
            }
        }
        match copied {
            0 => printed.text = text.into_owned(),
            _ => printed.text += &without_wrappers(&text[copied..]),
        }
        printed
    }

    /// The line of the input that `line` of the new text came from.
    pub fn source_line(&self, line: usize) -> usize {
        let earlier = self.anchors.partition_point(|&(new, _)| new <= line);
        let Some(&(new, old)) = self.anchors[..earlier].last() else { return line };
        let next = self.anchors.get(earlier).map_or(usize::MAX, |&(_, old)| old);
        (old + line - new).min(next)
    }
}

/// What is kept of the text before a list. It ends with a line break, or with the row's label.
fn lead(between: &str, follows_list: bool) -> String {
    let is_glue = between.chars().all(|c| c.is_whitespace() || "[](),".contains(c));
    if follows_list && is_glue {
        let ends_board = between.contains([']', ')']) || between.matches('\n').count() > 1;
        return if ends_board { "\n\n" } else { "\n" }.into();
    }
    let mut lead = without_wrappers(between);
    let own_line = lead.rfind('\n').map_or(0, |end| end + 1);
    let label = lead[own_line..].trim_matches(|c: char| c.is_whitespace() || "[(:|>".contains(c));
    let is_assignment = label.strip_suffix('=').is_some_and(|name| !name.trim().contains(' '));
    if is_assignment {
        lead.truncate(own_line);
    } else if label.len() > 2 {
        lead.push('\n');
    }
    if follows_list && !lead.contains('\n') {
        lead += "\n\n";
    }
    lead
}

/// Leaves out `array(` and what follows `dtype=` on its line.
fn without_wrappers(text: &str) -> String {
    let mut kept = String::new();
    for (index, part) in text.split("dtype=").enumerate() {
        let end = if index == 0 { 0 } else { part.find([')', '\n']).unwrap_or(part.len()) };
        kept += &part[end..];
    }
    WRAPPERS.iter().fold(kept, |text, wrapper| text.replace(wrapper, ""))
}

/// The rows of the list that `text` goes on with after its bracket, and its length in bytes. A list
/// is one row, a whole board laid flat, or a board with a string for each row.
fn list(text: &str) -> Option<(Vec<String>, usize)> {
    let (mut values, mut rest) = (Vec::new(), text);
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        if let Some(after) = rest.strip_prefix([']', ')']) {
            return Some((rows(&values)?, text.len() - after.len()));
        }
        if values.len() == SIDES.end().pow(2) {
            return None;
        }
        let (value, after) = value(rest)?;
        values.push(value);
        rest = after;
    }
}

/// The value at the start of `text`, and what follows it.
fn value(text: &str) -> Option<(&str, &str)> {
    let within = |text: &str, is_end: &dyn Fn(char) -> bool| {
        text.char_indices().take(2 * LONGEST_VALUE).find(|&(_, c)| is_end(c)).map(|(end, _)| end)
    };
    if let Some(quote) = text.chars().next().filter(|c| matches!(c, '\'' | '"')) {
        let end = 1 + within(&text[1..], &|c| c == quote)?;
        return Some((&text[1..end], &text[end + 1..]));
    }
    let end = within(text, &|c| c.is_whitespace() || "[](),".contains(c)).filter(|&end| end > 0)?;
    match text.split_at(end) {
        // `np.int8(1)`
        (name, rest) if name.starts_with("np.") && rest.starts_with('(') => {
            let close = within(rest, &|c| c == ')')?;
            Some((rest[1..close].trim_matches('\''), &rest[close + 1..]))
        }
        parts => Some(parts),
    }
}

fn rows(values: &[&str]) -> Option<Vec<String>> {
    let side = values.len().isqrt();
    let points: Option<Vec<_>> = values.iter().map(|value| point(value)).collect();
    match points {
        Some(points) if SIDES.contains(&points.len()) => Some(vec![points.join(" ")]),
        Some(points) if SIDES.contains(&side) && side * side == points.len() => {
            Some(points.chunks(side).map(|row| row.join(" ")).collect())
        }
        _ => {
            let is_row = |value: &&str| signs(&narrowed(value)).is_some_and(|row| are_known(&row));
            let is_board = SIDES.contains(&values.len()) && values.iter().all(is_row);
            let has_digits = |value: &&str| value.contains(|c: char| c > '2' && c.is_ascii_digit());
            (is_board && !values.iter().any(has_digits))
                .then(|| values.iter().map(|&row| row.to_owned()).collect())
        }
    }
}

fn are_known(signs: &[Sign]) -> bool {
    signs.iter().all(|sign| !matches!(sign, Sign::Unknown(_)))
}

/// The sign for one value of a list.
fn point(value: &str) -> Option<String> {
    let value = value.trim();
    let is = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(value));
    if is(&["", "none", "null", "nan", "empty"]) {
        Some(".".into())
    } else if is(&["black"]) {
        Some("X".into())
    } else if is(&["white"]) {
        Some("O".into())
    } else if let Some(number) = small_number(value) {
        Some(number.to_string())
    } else {
        let mut letters = value.trim_end_matches('\u{fe0f}').chars();
        let only = letters.next().filter(|_| letters.next().is_none())?;
        Sign::of(only).map(|_| only.into())
    }
}

/// The text with a dot in each empty cell, if it is a table that leaves its free points empty.
fn with_dots(text: &str) -> Option<String> {
    let separator = ['\t', ',', ';', '|'].into_iter().find(|&it| is_sparse_table(text, it))?;
    let filled = |line: &str| match cells(line, separator) {
        Some(cells) => {
            let dotted = cells.iter().map(|&cell| if cell.is_empty() { "." } else { cell });
            dotted.collect::<Vec<_>>().join(" ")
        }
        None => line.to_owned(),
    };
    Some(text.lines().map(|line| filled(line) + "\n").collect())
}

/// Whether the first rows of cells make a square, of which much is empty and some is not.
fn is_sparse_table(text: &str, separator: char) -> bool {
    let mut cursor = LineCursor::default();
    let lines = std::iter::from_fn(|| cursor.next(text)).take(4 * SIDES.end());
    let rows: Vec<_> = lines.filter_map(|line| cells(line, separator)).collect();
    let Some(width) = rows.first().map(Vec::len) else { return false };
    let empty = rows.iter().flatten().filter(|cell| cell.is_empty()).count();
    let has_stone = |row: &Vec<&str>| row[1..width - 1].iter().any(|cell| !cell.is_empty());
    rows.len() >= width.saturating_sub(2).max(*SIDES.start())
        && rows.iter().all(|row| row.len() == width)
        && 3 * empty > rows.len() * width
        && rows.iter().any(has_stone)
}

/// The cells of `line`, if each is empty, a stone, a move's number or the row's label.
fn cells(line: &str, separator: char) -> Option<Vec<&str>> {
    let unframed = || line.trim().strip_prefix('|')?.strip_suffix('|');
    let inner = unframed().filter(|_| separator == '|').unwrap_or(line);
    let cells = inner.split(separator).take(SIDES.end() + 3);
    let cells: Vec<_> = cells.map(|cell| cell.trim().trim_matches('"')).collect();
    let is_stone = |cell: &str| {
        let mut letters = cell.chars();
        matches!((letters.next().and_then(Sign::of), letters.next()), (Some(Sign::Stone(..)), None))
    };
    let is_number = |cell: &str| cell.parse::<u16>().is_ok_and(|number| number > 0);
    let is_label =
        |cell: &str| cell.len() <= 2 && cell.bytes().all(|it| it.is_ascii_alphanumeric());
    let is_point = |cell: &&str| cell.is_empty() || is_stone(cell) || is_number(cell);
    let is_row = (*SIDES.start()..=SIDES.end() + 2).contains(&cells.len())
        && (is_label(cells[0]) || is_point(&cells[0]))
        && cells[1..].iter().all(is_point);
    let is_frame = || is_column_header(&narrowed(line)) || is_dashes(&narrowed(line));
    (is_row && !is_frame()).then_some(cells)
}
