//! The records of Chinese computer-games contests:
//! `{[C5][Black][White][result][time and place][event];B(H,8);W(I,9)}`.

use goren_rules::{Color, Move};

use crate::{
    Annotation, Error, ErrorKind, GameResult, Property, ReadOptions, Record, Tree,
    error::quoted,
    moves::Notation,
    replay::oddities,
    sgf::values::{escape, outcome_named},
    text::{filled_lines, iso_date, narrow, narrowed, with_plain_breaks},
    unread::Unread,
};

pub fn recognise(text: &str) -> bool {
    filled_lines(text)
        .take(6)
        .filter_map(|line| Some(line.as_ptr().addr() - text.as_ptr().addr() + line.find('{')?))
        .any(|offset| begins_game(&text[offset..]))
}

/// Whether `text` begins `{[C5]`, or with the code of another of the contests' games.
fn begins_game(text: &str) -> bool {
    let start: String = text.chars().take(16).map(narrow).filter(|c| !c.is_whitespace()).collect();
    matches!(start.as_bytes(), [b'{', b'[', b'C' | b'c', b'0'..=b'9', b']', ..])
}

fn next_game(text: &str) -> Option<usize> {
    text.match_indices('{').map(|(offset, _)| offset).find(|&offset| begins_game(&text[offset..]))
}

pub struct Games {
    text: String,
    offset: usize,
    line: usize,
    options: ReadOptions,
}

impl Games {
    pub fn new(text: &str, options: ReadOptions) -> Self {
        Self { text: with_plain_breaks(text).into(), offset: 0, line: 1, options }
    }
}

impl Iterator for Games {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let rest = Some(&self.text[self.offset..]).filter(|rest| !rest.is_empty())?;
        let Some(start) = next_game(rest) else {
            self.offset = self.text.len();
            return Some(Err(Error::new(
                ErrorKind::NotAGame,
                "there is no C5 game here; one begins with {[C5]",
            )));
        };
        let end = next_game(&rest[start + 1..]).map_or(rest.len(), |next| start + 1 + next);
        let line = self.line + rest[..start].matches('\n').count();
        (self.offset, self.line) =
            (self.offset + end, self.line + rest[..end].matches('\n').count());
        let mut unread = Unread::of(&rest[..start]);
        let read = read(&rest[start + 1..end], &self.options, &mut unread);
        Some(read.map_err(|error| error.on_line(line)).map(|mut record| {
            unread.report(&mut record);
            record
        }))
    }
}

/// `text` follows a game's `{`, and may go on after its `}`.
fn read(text: &str, options: &ReadOptions, unread: &mut Unread) -> Result<Record, Error> {
    let (fields, rest) = header(text);
    if let Some(code) = fields.first().filter(|code| !narrowed(code).eq_ignore_ascii_case("c5")) {
        let game = if code.ends_with('6') { "Connect6" } else { "another game" };
        return Err(Error::new(
            ErrorKind::NotAGame,
            format_args!(
                "{} is {game}; give a record of five in a row, which has [C5]",
                quoted(code)
            ),
        ));
    }
    let end = find_outside_marks(rest, '}')
        .ok_or_else(|| Error::invalid("the game is cut off before its }; copy it again"))?;
    let (mut moves, after) = rest.split_at(end);
    unread.add_lines(after.trim_start_matches(['}', '｝']));
    let mut record =
        Record { rule: options.rule, size: options.size_or(None), ..Record::default() };
    describe(&mut record, &fields, unread);
    let (notation, mut node) = (Notation::given(record.size, options), Tree::ROOT);
    let mut number = 1;
    while !moves.is_empty() {
        let (word, rest) = moves.split_at(find_outside_marks(moves, ';').unwrap_or(moves.len()));
        moves = rest.trim_start_matches([';', '；']);
        let (written, mark) = split_mark(word);
        if !written.is_empty() {
            let place = |error: Error| error.within(format_args!("move {number}"));
            let (color, next) = stone(&written).ok_or_else(|| {
                place(Error::invalid(format_args!(
                    "{} is not a move; write one such as B(H,8), and ; between them",
                    quoted(&written)
                )))
            })?;
            node = record.tree.add(node, color, notation.read(next, &[]).map_err(place)?);
            number += 1;
        }
        if let Some(mark) = mark {
            record.tree.note(node, Annotation::Comment(format!("MARK[{mark}]")));
        }
        record.tree.require_within(options.most_nodes())?;
    }
    record.warnings.extend(oddities(&record.tree));
    Ok(record)
}

/// The bracketed fields, and what follows them. One program writes a draw without brackets.
fn header(mut text: &str) -> (Vec<&str>, &str) {
    let mut fields = Vec::new();
    while fields.len() < 16 {
        text = text.trim_start();
        let bracketed = text.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let Some((field, rest)) = bracketed.or_else(|| Some(("平局", text.strip_prefix("平局")?)))
        else {
            break;
        };
        fields.push(field.trim());
        text = rest;
    }
    (fields, text)
}

fn describe(record: &mut Record, fields: &[&str], unread: &mut Unread) {
    let field = |index: usize| fields.get(index).copied().filter(|field| !field.is_empty());
    let info = &mut record.info;
    [info.black, info.white, info.event] = [1, 2, 5].map(|index| field(index).map(str::to_owned));
    info.result = field(3).and_then(|result| match result {
        "先手胜" | "先手勝" => Some(GameResult::Win(Color::Black)),
        "后手胜" | "後手勝" => Some(GameResult::Win(Color::White)),
        "平局" => Some(GameResult::Draw),
        _ => outcome_named(result),
    });
    let unknown_result = field(3).filter(|_| info.result.is_none());
    unknown_result.iter().chain(fields.iter().skip(6)).for_each(|field| unread.add(field));
    let Some(time_and_place) = field(4) else { return };
    let (day, rest) = time_and_place.split_once(' ').unwrap_or((time_and_place, ""));
    info.date = iso_date(day);
    let place = if info.date.is_some() { rest.trim() } else { time_and_place };
    if !place.is_empty() {
        record.tree.note(Tree::ROOT, Annotation::Other(Property::unchecked("PC", &escape(place))));
    }
}

/// Where `wanted` is, in either width. The text of a mark may hold anything.
fn find_outside_marks(text: &str, wanted: char) -> Option<usize> {
    let mut is_in_mark = false;
    text.find(|c| {
        let c = narrow(c);
        is_in_mark = c == '[' || (is_in_mark && c != ']');
        c == wanted && !is_in_mark
    })
}

/// The move in capitals and without spaces, and the text of a `MARK[1]` after it.
fn split_mark(word: &str) -> (String, Option<&str>) {
    let plain = |text: &str| narrowed(text).replace(char::is_whitespace, "").to_ascii_uppercase();
    let marked = word.split_once(['[', '［']).and_then(|(before, rest)| {
        let mark = rest.trim_end().strip_suffix([']', '］'])?;
        let written = plain(before).strip_suffix("MARK")?.to_owned();
        (!mark.contains([']', '］'])).then(|| (written, Some(mark.trim())))
    });
    marked.unwrap_or_else(|| (plain(word), None))
}

/// `B(H,8)`
fn stone(word: &str) -> Option<(Color, Move)> {
    let (color, point) = word.strip_suffix(')')?.split_once('(')?;
    let color = match color {
        "B" => Color::Black,
        "W" => Color::White,
        _ => return None,
    };
    let (letter, number) = point.split_once(',').filter(|(letter, _)| letter.len() == 1)?;
    Some((color, Move::Place([letter, number].concat().parse().ok()?)))
}
