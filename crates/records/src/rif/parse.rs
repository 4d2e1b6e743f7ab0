//! The elements of a .rif, one piece at a time.

use std::{borrow::Cow, hint::select_unpredictable};

use goren_rules::{Color, Move, Point, Rule, Size};
use quick_xml::{
    escape::unescape,
    events::{BytesStart, Event},
};
use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::{
    Annotation, Error, ErrorKind, GameResult, Hint, ReadOptions, Record, Tree,
    limits::{self, FILE_BYTES},
    moves::{Notation, leading_point},
    text::with_plain_breaks,
};

/// About what a table spends on a row beside its text.
const ROW_BYTES: usize = 96;

pub struct Parser {
    options: ReadOptions,
    rules: FxHashMap<u32, Rule>,
    players: FxHashMap<u32, String>,
    tournaments: FxHashMap<u32, String>,
    table_bytes: usize,
    /// How many of `<database>` and `<games>` have not been closed.
    open: usize,
    has_games: bool,
    /// Whether the last piece was a game without an end, for which there has been an error.
    was_cut: bool,
    warned_of_rule: bool,
    moves: Vec<Move>,
}

/// A game whose `</game>` has not come yet.
struct Draft<'a> {
    record: Record,
    moves: Cow<'a, str>,
    info: Cow<'a, str>,
    closed: bool,
}

impl Parser {
    pub fn new(options: ReadOptions) -> Self {
        Self {
            options,
            rules: FxHashMap::default(),
            players: FxHashMap::default(),
            tournaments: FxHashMap::default(),
            table_bytes: 0,
            open: 0,
            has_games: false,
            was_cut: false,
            warned_of_rule: false,
            moves: Vec::new(),
        }
    }

    /// The game that `text` holds, if it is one.
    pub fn piece(&mut self, text: &str) -> Result<Option<Record>, Error> {
        let mut draft = None;
        let read = self.elements(text, &mut draft);
        let is_game = text.starts_with("<game") && !text.starts_with("<games");
        self.has_games |= is_game;
        self.was_cut = is_game && !draft.as_ref().is_some_and(|draft| draft.closed);
        match (draft, read) {
            (_, Err(error)) if error.kind() == ErrorKind::Limit => Err(error),
            (Some(draft), _) if draft.closed => self.finish_game(draft).map(Some),
            // A damaged table row costs only a name.
            _ if !is_game => Ok(None),
            (draft, read) => {
                let cause =
                    read.err().map_or("it has no </game>".into(), |error| error.to_string());
                let message =
                    format!("the game is cut off or damaged ({cause}); download the file again");
                Err(Error::invalid(message).with_id(draft.and_then(|draft| draft.record.id)))
            }
        }
    }

    /// What is wrong with the file's end, if anything.
    pub fn finish(&self) -> Result<(), Error> {
        if self.open > 0 && !self.was_cut {
            return Err(Error::invalid(
                "the file is cut off before </database>; download it again",
            ));
        }
        let message = "there is no <game> in this XML; give a RenjuNet database";
        self.has_games.then_some(()).ok_or_else(|| Error::new(ErrorKind::NotAGame, message))
    }

    fn elements<'a>(&mut self, text: &'a str, draft: &mut Option<Draft<'a>>) -> Result<(), Error> {
        let mut xml = quick_xml::Reader::from_str(text);
        let config = xml.config_mut();
        (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) =
            (false, true, true);
        let (mut in_moves, mut in_info) = (false, false);
        loop {
            let event = xml.read_event().map_err(Error::invalid)?;
            let content = match event {
                Event::Eof => return Ok(()),
                Event::Start(ref tag) | Event::Empty(ref tag) => {
                    let opens = matches!(event, Event::Start(_));
                    match tag.name().as_ref() {
                        "game" => *draft = Some(self.begin_game(tag, !opens)?),
                        "move" => in_moves = opens,
                        "info" => in_info = opens,
                        "database" | "games" => self.open += usize::from(opens),
                        "rule" | "player" | "tournament" => self.table_row(tag)?,
                        _ => {}
                    }
                    continue;
                }
                Event::End(tag) => {
                    match (tag.name().as_ref(), &mut *draft) {
                        ("game", Some(draft)) => draft.closed = true,
                        ("move" | "info", _) => (in_moves, in_info) = (false, false),
                        ("database" | "games", _) => self.open = self.open.saturating_sub(1),
                        _ => {}
                    }
                    continue;
                }
                Event::Text(text) => text.into_inner(),
                Event::CData(text) => text.into_inner(),
                Event::GeneralRef(name) => plain(&format!("&{};", &*name)).into_owned().into(),
                _ => continue,
            };
            match draft {
                Some(draft) if in_info => draft.info += content,
                Some(draft) if in_moves => draft.moves += content,
                Some(draft)
                    if !draft.closed
                        && leading_point(content.trim_start().as_bytes()).is_some() =>
                {
                    return Err(Error::invalid("its moves stand outside <move>"));
                }
                _ => {}
            }
        }
    }

    fn table_row(&mut self, tag: &BytesStart) -> Result<(), Error> {
        let value = |name: &str| {
            let found = tag
                .attributes()
                .with_checks(false)
                .map_while(Result::ok)
                .find(|found| found.key.as_ref() == name);
            found.map(|found| plain(&found.value).into_owned()).unwrap_or_default()
        };
        let Ok(id) = value("id").parse() else { return Ok(()) };
        let name =
            format!("{} {}", value("name"), value("surname")).trim().replace(['\r', '\n'], " ");
        self.table_bytes += name.len() + ROW_BYTES;
        match (tag.name().as_ref(), value("category").as_str()) {
            ("rule", "1") => drop(self.rules.insert(id, Rule::Renju)),
            ("rule", "2") => drop(self.rules.insert(id, Rule::Standard)),
            _ if name.is_empty() => {}
            ("player", _) => drop(self.players.insert(id, name)),
            ("tournament", _) => drop(self.tournaments.insert(id, name)),
            _ => {}
        }
        match self.table_bytes > FILE_BYTES {
            true => Err(limits::too_long("the list of players and tournaments", FILE_BYTES)),
            false => Ok(()),
        }
    }

    fn begin_game<'a>(&self, tag: &BytesStart, closed: bool) -> Result<Draft<'a>, Error> {
        let mut record = Record { size: self.options.size_or(None), ..Record::default() };
        for attribute in tag.attributes().with_checks(false) {
            let attribute =
                attribute.map_err(|error| Error::invalid(error).with_id(record.id.clone()))?;
            let (value, info) = (&*attribute.value, &mut record.info);
            let name_in = |table: &FxHashMap<u32, String>| table.get(&value.parse().ok()?).cloned();
            match attribute.key.as_ref() {
                "id" => {
                    record.id =
                        Some(value.parse::<u64>().map_or_else(|_| plain(value).into(), Value::from))
                }
                "rule" => {
                    record.rule = value.parse().ok().and_then(|id| self.rules.get(&id).copied())
                }
                "black" => info.black = name_in(&self.players),
                "white" => info.white = name_in(&self.players),
                "tournament" => info.event = name_in(&self.tournaments),
                "alt" if !value.is_empty() => {
                    info.rejected_fifths = listed_points(value, record.size).unwrap_or_default()
                }
                "bresult" => info.result = outcome(value),
                _ => {}
            }
        }
        Ok(Draft { record, moves: Cow::default(), info: Cow::default(), closed })
    }

    fn finish_game(&mut self, draft: Draft) -> Result<Record, Error> {
        let mut record = draft.record;
        if !plain_moves(&draft.moves, record.size, &mut self.moves) {
            let read = Notation::usual(record.size).moves(&draft.moves);
            self.moves = read.map_err(|error| error.with_id(record.id.clone()))?;
        }
        record.tree = Tree::of_line(Color::Black, &self.moves);
        if !draft.info.trim().is_empty() {
            record
                .tree
                .note(Tree::ROOT, Annotation::Comment(with_plain_breaks(draft.info.trim()).into()));
        }
        record.rule = self.options.rule.or(record.rule);
        if record.rule.is_none() && !std::mem::replace(&mut self.warned_of_rule, true) {
            record.warn("the file's table does not have this game's rule; name it", &[Hint::Rule]);
        }
        Ok(record)
    }
}

/// Reads moves in the one form that nearly every game has, `h8 i9 j8`. False for any other.
fn plain_moves(text: &str, size: Size, moves: &mut Vec<Move>) -> bool {
    moves.clear();
    let mut rest = text.as_bytes();
    while let [letter, first, second, third, ..] = *rest {
        // Rows of one digit and of two come in no order, so this does not branch on which it is.
        let is_long = second != b' ';
        let [tens, ones] = select_unpredictable(is_long, [first, second], [b'0', first])
            .map(|digit| digit.wrapping_sub(b'0'));
        let is_sound = (tens < 3) & (ones < 10) & (first != b'0') & (!is_long | (third == b' '));
        let point = Point::new(
            letter.wrapping_sub(b'a'),
            tens.wrapping_mul(10).wrapping_add(ones).wrapping_sub(1),
        );
        let Some(point) = point.filter(|&point| is_sound & size.contains(point)) else {
            return false;
        };
        moves.push(point.into());
        rest = &rest[3 + usize::from(is_long)..];
    }
    let last =
        leading_point(rest).filter(|&(point, length)| length == rest.len() && size.contains(point));
    moves.extend(last.map(|(point, _)| Move::Place(point)));
    last.is_some()
}

/// The points of a list, unless it holds anything else. A bare number there stands for a point.
fn listed_points(list: &str, size: Size) -> Option<Vec<Point>> {
    let words = list.split([',', ';', ' ']).filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok().filter(|&point| size.contains(point))).collect()
}

/// Text with its entities resolved, or as it is if one is unknown.
fn plain(text: &str) -> Cow<'_, str> {
    unescape(text).unwrap_or(text.into())
}

fn outcome(black_score: &str) -> Option<GameResult> {
    match black_score {
        "1" | "1.0" => Some(GameResult::Win(Color::Black)),
        "0" | "0.0" => Some(GameResult::Win(Color::White)),
        "0.5" | "0,5" => Some(GameResult::Draw),
        _ => None,
    }
}
