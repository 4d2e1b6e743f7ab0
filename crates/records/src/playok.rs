//! PlayOK's export: tags as in PGN, then moves among which stand the colour choices of Swap2.

use goren_rules::{Color, Move, Rule, Size};

use crate::{
    Annotation, Error, ErrorKind, GameResult, Property, ReadOptions, Record, Tree,
    error::quoted,
    limits,
    moves::{on_board, outcome},
    sgf::values::escape,
    text::{LineCursor, filled_lines, iso_date, narrowed},
    unread::Unread,
};

/// The tags that PlayOK writes.
const TAGS: [&str; 12] = [
    "event",
    "site",
    "date",
    "round",
    "black",
    "white",
    "result",
    "time",
    "timecontrol",
    "gametype",
    "blackelo",
    "whiteelo",
];

pub fn recognise(text: &str) -> bool {
    filled_lines(text).take(6).any(|line| {
        let line = narrowed(line);
        let chooses = || line.split(' ').take(12).any(|word| word.parse::<Color>().is_ok());
        let has_moves = || line.split(' ').nth(1).is_some_and(|word| word.parse::<Move>().is_ok());
        tag(&line).is_some()
            || (line.starts_with("1. ") && has_moves() && line.contains(" 2. ") && chooses())
    })
}

/// `[Name "value"]`
fn tag(line: &str) -> Option<(String, String)> {
    let (name, value) =
        line.strip_prefix('[')?.strip_suffix(']')?.trim().split_once(char::is_whitespace)?;
    let value = value.trim().strip_prefix(['"', '“'])?.strip_suffix(['"', '”'])?;
    let is_name = name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_name.then(|| (name.to_ascii_lowercase(), value.replace("\\\"", "\"").replace(r"\\", r"\")))
}

/// The words of the move text, which alternate between the two seats.
#[derive(Default)]
struct Table {
    moves: Vec<Move>,
    most_nodes: usize,
    words: usize,
    /// The colour with which the seat that opened plays, once one has been chosen.
    opener: Option<Color>,
    filler_is_due: bool,
    has_swap: bool,
    result: Option<GameResult>,
    ended: bool,
}

impl Table {
    fn add_line(&mut self, line: &str, size: Size) -> Result<(), Error> {
        let words = line.split([' ', ',', ';', '_']).flat_map(|word| word.split_inclusive('.'));
        words.filter(|word| !word.is_empty()).try_for_each(|word| {
            let place = self.moves.len() + 1;
            self.add(word, size).map_err(|error| error.within(format_args!("move {place}")))
        })
    }

    fn add(&mut self, word: &str, size: Size) -> Result<(), Error> {
        let refuse = |why: &str| Err(Error::invalid(format_args!("{} {why}", quoted(word))));
        if self.ended {
            return refuse("follows the result; remove it, or begin a new game with its tags");
        } else if word == "*" || outcome(word).is_some() {
            (self.result, self.ended) = (outcome(word), true);
            return Ok(());
        } else if let Ok(number) = word.trim_end_matches('.').parse::<usize>() {
            let in_step = number == self.words / 2 + 1 && self.words.is_multiple_of(2);
            return if in_step {
                Ok(())
            } else {
                refuse("is out of step; look for a missing move")
            };
        }
        limits::require_nodes(self.moves.len(), self.most_nodes)?;
        let is_choosing = self.opener.is_none() && matches!(self.moves.len(), 3 | 5);
        let is_filler = std::mem::take(&mut self.filler_is_due) || (self.has_swap && is_choosing);
        match (word, word.parse::<Color>(), word.parse::<Move>()) {
            ("--", ..) if is_filler => {}
            ("--", ..) => self.moves.push(Move::Pass),
            (_, Ok(chosen), _) if is_choosing => {
                self.opener = Some(if self.words.is_multiple_of(2) { chosen } else { !chosen });
                self.filler_is_due = chosen == Color::White;
            }
            (.., Ok(next)) => self.moves.push(on_board(next, size)?),
            _ => return refuse("is not a move; write a point such as h8, or -- for a pass"),
        }
        self.words += 1;
        Ok(())
    }
}

pub struct Games {
    text: String,
    cursor: LineCursor,
    options: ReadOptions,
}

impl Games {
    pub fn new(text: String, options: ReadOptions) -> Self {
        Self { text, cursor: LineCursor::default(), options }
    }

    /// The next line, if `wanted` makes something of it.
    fn take<T>(&mut self, wanted: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let mut ahead = self.cursor;
        wanted(ahead.next_filled(&self.text)?).inspect(|_| self.cursor = ahead)
    }

    /// Passes over the lines that begin no game.
    fn skip_text(&mut self, unread: &mut Unread) {
        let is_text = |line: &str| !narrowed(line).starts_with("1.") && !line.starts_with('[');
        while self.take(|line| is_text(line).then(|| unread.add(line))).is_some() {}
    }

    fn game(&mut self, unread: &mut Unread) -> Result<Record, Error> {
        let mut tags: Vec<(String, String)> = Vec::new();
        // A tag that comes again belongs to the next game.
        while let Some(found) = self.take(|line| {
            tag(line).filter(|new| tags.len() < 64 && tags.iter().all(|old| old.0 != new.0))
        }) {
            tags.push(found);
        }
        let value = |name: &str| {
            tags.iter()
                .find(|tag| tag.0 == name)
                .map(|tag| tag.1.clone())
                .filter(|value| !["", "?", "-"].contains(&value.trim()))
        };
        let game_type =
            value("gametype").map(|text| narrowed(&text).into_owned()).unwrap_or_default();
        let (kind, side) = game_type.split_once(',').unwrap_or((&game_type, "15"));
        let size = match kind {
            "" | "60" | "61" => {
                self.options.size.map_or_else(|| side.trim().parse().map_err(Error::invalid), Ok)
            }
            _ => Err(Error::new(
                ErrorKind::NotAGame,
                format_args!("GameType {} is not gomoku, which is 60 or 61", quoted(kind)),
            )),
        };
        let mut table = Table {
            has_swap: kind != "60",
            most_nodes: self.options.most_nodes(),
            ..Table::default()
        };
        let mut size = size.map_err(|error| error.on_line(self.cursor.number));
        while let Some(line) = self.take(|line| {
            let is_more = !table.ended
                || line.starts_with(|c: char| c.is_ascii_digit()) && !line.starts_with("1.");
            (is_more && tag(line).is_none()).then(|| narrowed(line).into_owned())
        }) {
            size = size.and_then(|size| {
                table
                    .add_line(&line, size)
                    .map(|()| size)
                    .map_err(|error| error.on_line(self.cursor.number))
            });
        }
        // Chess and tournament managers write such tags too, the latter with no moves or two dummies.
        let is_playok = !kind.is_empty()
            || value("site").is_some_and(|site| site.to_lowercase().contains("playok"));
        let is_foreign = !is_playok && !tags.is_empty();
        let size =
            size.map_err(
                |error| if is_foreign { Error::new(ErrorKind::NotAGame, error) } else { error },
            )?;
        if is_foreign && table.moves.len() <= 2 {
            let message = "these tags list a result, and there is no game with them; give the file that \
                holds the moves";
            return Err(Error::new(ErrorKind::NotAGame, message).on_line(self.cursor.number));
        }
        let claimed = value("result").as_deref().and_then(outcome);
        if !table.ended && (claimed.is_some() || table.words == 0) {
            let error = Error::invalid(
                "the game is cut off before its result; copy it again, or end it with *",
            );
            return Err(error.on_line(self.cursor.number));
        }
        let rule = self.options.rule.or((kind == "61").then_some(Rule::Standard));
        let mut record = Record::of_moves(rule, size, &table.moves);
        let swapped = table.opener == Some(Color::White);
        let [black, white] = if swapped { ["white", "black"] } else { ["black", "white"] };
        let info = &mut record.info;
        (info.black, info.white, info.event) = (value(black), value(white), value("event"));
        info.date = value("date")
            .filter(|date| !date.starts_with('?'))
            .map(|date| iso_date(&date).unwrap_or(date));
        info.result = claimed.or(table.result).map(|result| match result {
            GameResult::Win(seat) if swapped => GameResult::Win(!seat),
            result => result,
        });
        if let (true, Some(GameResult::Win(winner))) = (is_foreign, info.result) {
            record.warn(
                format!(
                    "these tags are not PlayOK's, and their result is taken as a win for {}; in \
                     chess it would be the other side's",
                    winner.title()
                ),
                &[],
            );
        }
        for (name, text) in tags.iter().filter(|(name, _)| !TAGS.contains(&name.as_str())) {
            unread.add(&format!("[{name} {text}]"));
        }
        let ratings = [("BR", format!("{black}elo")), ("WR", format!("{white}elo"))];
        let others = [("PC", "site"), ("RO", "round"), ("TM", "timecontrol")]
            .map(|(name, tag)| (name, tag.to_owned()));
        for (name, tag) in others.into_iter().chain(ratings) {
            if let Some(text) = value(&tag) {
                record
                    .tree
                    .note(Tree::ROOT, Annotation::Other(Property::unchecked(name, &escape(&text))));
            }
        }
        Ok(record)
    }
}

impl Iterator for Games {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut unread = Unread::default();
        self.skip_text(&mut unread);
        self.cursor.clone().next_filled(&self.text)?;
        Some(self.game(&mut unread).map(|mut record| {
            self.skip_text(&mut unread);
            unread.report(&mut record);
            record
        }))
    }
}
