//! Puzzle books in JSON: lfz084's, an object with `puzzles`, and Kaibao's, an array of arrays.

use goren_rules::{Color, Game, Move, Point, Position, Rule, Size};
use serde_json::{Map, Value};

use crate::{
    Annotation, Error, ErrorKind, Hint, ReadOptions, Record, Sought, Task, Tree,
    error::quoted,
    grid::letter,
    json::{Keys, repeated_key, syntax_error, warn_of_repeat},
    limits::{self, BOOK_BYTES},
    moves::{Notation, as_stones, leading_point},
    replay::set_up,
    text::with_plain_breaks,
    unread::Unread,
};

type Object = Map<String, Value>;

const EXAMPLE: &str = r#"{"puzzles":[{"side":1,"stones":"H8I9"}]}"#;
/// The keys that are read, and those that only say how the books' own program shows a puzzle.
const PUZZLE_KEYS: [&str; 18] = [
    "stones",
    "blackStones",
    "whiteStones",
    "side",
    "rule",
    "size",
    "mode",
    "title",
    "comment",
    "labels",
    "options",
    "level",
    "rotate",
    "randomRotate",
    "image",
    "mark",
    "delayHelp",
    "sequence",
];
const STONE_KEYS: [&str; 3] = ["stones", "blackStones", "whiteStones"];
/// The `mode` of an entry that is no puzzle.
const COVER_PAGE: u64 = 0;

/// The text without its remarks and code fences, which keep their lines.
fn without_remarks(text: &str) -> String {
    let is_json =
        |line: &&str| !["#", "//", "```"].iter().any(|start| line.trim_start().starts_with(start));
    text.split_inclusive('\n').map(|line| Some(line).filter(is_json).unwrap_or("\n")).collect()
}

pub fn recognise(text: &str) -> bool {
    let text = without_remarks(text);
    let text = text.trim_start();
    let follows = |key: &str, value: char| {
        let (before, after) = text.split_once(key)?;
        let is_in_position = before.contains("\"moves\"") || before.contains("\"black\"");
        after
            .trim_start()
            .strip_prefix(':')?
            .trim_start()
            .strip_prefix(value)
            .filter(|_| !is_in_position)
    };
    let is_kaibao = || {
        let first = text
            .strip_prefix('[')?
            .trim_start()
            .strip_prefix('[')?
            .trim_start()
            .strip_prefix('"')?;
        first[leading_point(first.as_bytes())?.1..].strip_prefix(',')
    };
    (text.starts_with('{')
        && follows("\"puzzles\"", '[').or_else(|| follows("\"defaultSettings\"", '{')).is_some())
        || is_kaibao().is_some()
}

pub fn read(
    text: &str,
    options: ReadOptions,
) -> Result<impl Iterator<Item = Result<Record, Error>> + use<>, Error> {
    if text.len() > BOOK_BYTES {
        return Err(limits::too_long("the puzzle book", BOOK_BYTES));
    }
    let text = without_remarks(text);
    let (entries, mut book) =
        match serde_json::from_str(&text).map_err(|error| syntax_error(&error, 1, EXAMPLE))? {
            Value::Object(mut book) => (book.remove("puzzles"), book),
            entries => (Some(entries), Object::new()),
        };
    let defaults = book.remove("defaultSettings");
    book.remove("link");
    let defaults =
        if let Some(Value::Object(defaults)) = defaults { defaults } else { Object::new() };
    let mut entries = if let Some(Value::Array(entries)) = entries { entries } else { Vec::new() };
    entries.retain(|entry| {
        entry.get("mode").or(defaults.get("mode")).and_then(number) != Some(COVER_PAGE)
    });
    if entries.is_empty() {
        return Err(Error::new(
            ErrorKind::NotAGame,
            format_args!("this book has no puzzle; write one such as {EXAMPLE}"),
        ));
    }
    let (mut named, mut repeated) = (Keys::default(), repeated_key(&text).map(str::to_owned));
    let mut shared: Vec<_> = book.keys().chain(unknown_keys(&defaults)).cloned().collect();
    Ok(entries.into_iter().map(move |entry| {
        let read = match &entry {
            Value::Object(own) => read_puzzle(own, &defaults, &options),
            Value::Array(stones) => kaibao(stones, &options),
            other => Err(Error::invalid(format_args!(
                "{} is not a puzzle; write a book such as {EXAMPLE}",
                quoted(&other.to_string())
            ))),
        };
        let shared = std::mem::take(&mut shared);
        let own = entry.as_object().into_iter().flat_map(unknown_keys);
        let ignored = named.name(shared.iter().chain(own));
        let mut record = read.map_err(|error| ignored.iter().fold(error, Error::adding))?;
        if let Some(ignored) = ignored {
            let mend = r#"a puzzle is read from its "rule", "size", "side", "stones", "blackStones" and "whiteStones""#;
            record.warn(format!("{ignored}; {mend}, so use one of those"), &[]);
        }
        if let Some(key) = repeated.take() {
            warn_of_repeat(&mut record, &key);
        }
        Ok(record)
    }))
}

fn read_puzzle(own: &Object, defaults: &Object, options: &ReadOptions) -> Result<Record, Error> {
    let code = |key: &str| own.get(key).and_then(number);
    // No side is a mode and no mode a side, so there is no doubt what was meant.
    let is_swapped =
        code("side").and_then(task).is_some() && code("mode").and_then(color).is_some();
    if !is_swapped {
        return Puzzle { own, defaults }.record(options);
    }
    let mut mended = own.clone();
    mended.insert("side".into(), own["mode"].clone());
    mended.insert("mode".into(), own["side"].clone());
    let mut record = Puzzle { own: &mended, defaults }.record(options)?;
    record.warn(r#"the puzzle's "side" and "mode" are each the other's, and were read so"#, &[]);
    Ok(record)
}

fn unknown_keys(puzzle: &Object) -> impl Iterator<Item = &String> {
    puzzle.keys().filter(|key| !PUZZLE_KEYS.contains(&key.as_str()))
}

fn number(value: &Value) -> Option<u64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (number >= 0.0 && number.fract() == 0.0).then_some(number as u64)
}

fn color(number: u64) -> Option<Color> {
    [(1, Color::Black), (2, Color::White)]
        .into_iter()
        .find_map(|(code, color)| (code == number).then_some(color))
}

/// Black, unless Black has more stones.
fn by_counts([black, white]: &[Vec<Point>; 2]) -> Color {
    if black.len() > white.len() { Color::White } else { Color::Black }
}

/// Stones such as `"H8,1"`.
fn kaibao(items: &[Value], options: &ReadOptions) -> Result<Record, Error> {
    let (size, mut stones) = (options.size_or(None), [Vec::new(), Vec::new()]);
    for item in items {
        let parts = item.as_str().and_then(|item| item.split_once(','));
        let stone =
            parts.and_then(|(point, code)| Some((point, color(code.trim().parse().ok()?)?)));
        let (point, color) = stone.ok_or_else(|| {
            Error::invalid(format_args!(
                r#"{} is not a stone; write one such as "H8,1", with 1 for Black and 2 for White"#,
                quoted(item.to_string().trim_matches('"'))
            ))
        })?;
        stones[color as usize].extend(Notation::usual(size).points(point)?);
    }
    let to_move = options.to_move.unwrap_or_else(|| by_counts(&stones));
    Ok(Record::from_position(&set_up(
        options.rule.unwrap_or(Rule::Renju),
        size,
        [&stones[0], &stones[1]],
        Some(to_move),
    )?))
}

/// One of lfz084's, which takes what it lacks from the book.
struct Puzzle<'a> {
    own: &'a Object,
    defaults: &'a Object,
}

impl Puzzle<'_> {
    fn get(&self, key: &str) -> Option<&Value> {
        [self.own, self.defaults]
            .into_iter()
            .find_map(|keys| keys.get(key).filter(|value| !value.is_null()))
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str().filter(|text| !text.trim().is_empty())
    }

    /// What `meaning` makes of the number under `key`, if that is there.
    fn code<T>(&self, key: &str, meaning: impl Fn(u64) -> Option<T>) -> Result<Option<T>, String> {
        let unknown = |value: &Value| {
            format!("the puzzle's {key:?}, {}, is not known", quoted(&value.to_string()))
        };
        self.get(key)
            .map(|value| number(value).and_then(&meaning).ok_or_else(|| unknown(value)))
            .transpose()
    }

    fn list<T>(
        &self,
        key: &str,
        read: impl Fn(&str) -> Result<Vec<T>, Error>,
    ) -> Result<Vec<T>, Error> {
        let text = self
            .get(key)
            .map_or(Some(""), Value::as_str)
            .ok_or_else(|| Error::invalid("this is not text; write points such as \"H8I9\""));
        text.and_then(read).map_err(|error| error.within(format_args!("{key:?}")))
    }

    fn record(&self, options: &ReadOptions) -> Result<Record, Error> {
        let refusal = |mend: &'static str, hints| {
            move |cause| Error::invalid(cause).adding(mend).with_hints(hints)
        };
        let rule = match options.rule {
            None => self
                .code("rule", rule)
                .map_err(refusal("write 0 or 2, or name the rule", &[Hint::Rule]))?,
            given => given,
        };
        let size = match options.size {
            None => self
                .code("size", |side| Size::new(side.try_into().ok()?))
                .map_err(refusal("give a size from 5 to 26", &[Hint::Size]))?,
            given => given,
        };
        let size = size.unwrap_or_default();
        let is_said_small = self.get("size").and_then(number).is_some_and(|side| side < 15);
        let as_corner = if is_said_small { Names::of_corner(size) } else { Names::plain(size) };
        let fits = |names: Names| {
            STONE_KEYS.iter().all(|key| self.list(key, |text| names.moves(text)).is_ok())
        };
        let is_renamed = as_corner.rows_below > 0 && !fits(as_corner) && fits(Names::plain(size));
        let names = if is_renamed { Names::plain(size) } else { as_corner };
        let moves = self.list("stones", |text| names.moves(text))?;
        let mut stones = [
            self.list("blackStones", |text| names.points(text))?,
            self.list("whiteStones", |text| names.points(text))?,
        ];
        for (index, next) in moves.iter().enumerate() {
            stones[index % 2].extend(next.point());
        }
        if stones.iter().all(Vec::is_empty) {
            return Err(Error::invalid(
                r#"the puzzle has no stones; list them under "stones", or "blackStones" and "whiteStones""#,
            ));
        }
        let side = self.code("side", color);
        let to_move =
            options.to_move.or(side.clone().ok().flatten()).unwrap_or_else(|| by_counts(&stones));
        // The books' own program plays renju unless it is told otherwise.
        let position =
            set_up(rule.unwrap_or(Rule::Renju), size, [&stones[0], &stones[1]], Some(to_move))?;
        let mut record =
            as_game(&position, &moves).unwrap_or_else(|| Record::from_position(&position));
        if let (Err(cause), None) = (side, options.to_move) {
            record.warn(
                format!(
                    "{cause}, so {} is taken to be next; give the side to move",
                    to_move.title()
                ),
                &[Hint::ToMove],
            );
        }
        if is_renamed {
            let doubt = format!(
                "the rows were read as 1 to {size}, though such a book has {}",
                as_corner.extent()
            );
            record.warn(doubt, &[]);
        }
        self.describe(&mut record, names);
        Ok(record)
    }

    fn describe(&self, record: &mut Record, names: Names) {
        match self.code("mode", task) {
            Ok(task) => record.info.task = task,
            Err(cause) => record.warn(format!("{cause}, so it has no task"), &[]),
        }
        match self.list("options", |text| names.points(text)) {
            Ok(answer) => record.info.answer = answer,
            Err(cause) => record.warn(format!("the book's answer is left out: {cause}"), &[]),
        }
        record.info.title = self.text("title").map(|title| with_plain_breaks(title).into());
        let end = record.tree.main_end();
        if let Some(comment) = self.text("comment") {
            record.tree.note(Tree::ROOT, Annotation::Comment(with_plain_breaks(comment).into()));
        }
        let mut unread = Unread::default();
        for label in self.get("labels").and_then(Value::as_array).into_iter().flatten() {
            let (point, text) =
                label.as_str().and_then(|it| it.split_once(',')).unwrap_or_default();
            if let Ok(&[point]) = names.points(point).as_deref() {
                record.tree.note(end, Annotation::Label(point, with_plain_breaks(text).into()));
            } else {
                unread.add(&label.to_string().replace('"', ""));
            }
        }
        if let Some(labels) = unread.named() {
            record
                .warn(format!(r#"the label {labels} is left out; write one such as "H8,A""#), &[]);
        }
    }
}

/// What a book calls the points. A small board is the top left of the 15x15 one, and keeps its names.
#[derive(Clone, Copy)]
struct Names {
    size: Size,
    rows_below: u8,
}

impl Names {
    const fn plain(size: Size) -> Self {
        Self { size, rows_below: 0 }
    }

    fn of_corner(size: Size) -> Self {
        Self { size, rows_below: Size::default().get().saturating_sub(size.get()) }
    }

    fn extent(self) -> String {
        let (size, lowest, last) = (self.size, self.rows_below + 1, letter(self.size.get() - 1));
        format!("the columns a to {last} and the rows {lowest} to 15 on {size}x{size}")
    }

    fn moves(self, text: &str) -> Result<Vec<Move>, Error> {
        if self.rows_below == 0 {
            return Notation::usual(self.size).moves(text);
        }
        let on_own_board = |next: Move| {
            let Move::Place(point) = next else { return Ok(next) };
            let row = point.row().checked_sub(self.rows_below);
            let own = row.and_then(|row| Point::new(point.column(), row));
            own.filter(|&own| self.size.contains(own)).map(Move::Place).ok_or_else(|| {
                let extent = self.extent();
                Error::invalid(format_args!(
                    "{point} is off the board, which has {extent}; correct it"
                ))
            })
        };
        Notation::usual(Size::default()).moves(text)?.into_iter().map(on_own_board).collect()
    }

    fn points(self, text: &str) -> Result<Vec<Point>, Error> {
        as_stones(&self.moves(text)?)
    }
}

/// `moves` as a game, if that leads to `position` and is not decided on the way.
fn as_game(position: &Position, moves: &[Move]) -> Option<Record> {
    let mut game = Game::new(Position::new(position.rule(), position.size()));
    moves.iter().try_for_each(|&next| game.play(next)).ok()?;
    (game.verdict().is_none() && game.position() == position).then(|| Record::from_game(&game))
}

/// These are not Gomocup's numbers.
const fn rule(number: u64) -> Option<Rule> {
    match number {
        0 => Some(Rule::Freestyle),
        2 => Some(Rule::Renju),
        _ => None,
    }
}

const fn task(mode: u64) -> Option<Task> {
    Some(match mode {
        32 => Task::Vcf,
        64 => Task::Vct,
        67 => Task::ThreeMove,
        96 => Task::FreePlay,
        160 => Task::Stones(None),
        161..192 => Task::Stones(Some(mode as u8 - 160)),
        194 => Task::Find(Sought::OpenThree),
        195 => Task::Find(Sought::FreeingMove),
        196 => Task::Find(Sought::ClosedThree),
        197 => Task::Find(Sought::OpenFour),
        198 => Task::Find(Sought::PlainFour),
        199 => Task::Find(Sought::Foul),
        200 => Task::Find(Sought::DoubleThree),
        201 => Task::Find(Sought::DoubleFour),
        202 => Task::Find(Sought::Overline),
        203 => Task::Find(Sought::TrapDefence),
        204 => Task::Find(Sought::VcfThreat),
        205 => Task::Find(Sought::FourThreeThreat),
        206 => Task::Find(Sought::DoubleFourThreat),
        207 => Task::Find(Sought::VcfDefence),
        208 => Task::Find(Sought::CounterFourDefence),
        209 => Task::DoubleKill,
        210 => Task::Find(Sought::DoubleKillDefence),
        211 => Task::Find(Sought::FourThree),
        192 | 193 | 212..224 => Task::FindPoints,
        _ => return None,
    })
}
