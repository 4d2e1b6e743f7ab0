//! What the keys of one JSON position mean.

use std::str::FromStr;

use goren_rules::{Action, Color, Match, Move, ParseError, Rule, Size};
use serde_json::{Map, Value};

use super::keys::Keys;
use crate::{
    Error, ErrorKind, FileKind, GameResult, ReadOptions, Record, Task, Wording,
    error::quoted,
    file_kind::is_proof_format,
    moves::{Notation, as_stones, from_empty_board},
    replay::set_up,
    text::{narrowed, with_plain_breaks},
};

type Object = Map<String, Value>;

pub const EXAMPLE: &str = r#"{"moves":["h8","i9"]}"#;
const POSITION_KEYS: [&str; 6] = ["moves", "black", "white", "rule", "size", "to_move"];
pub const STONE_KEYS: [&str; 3] = ["moves", "black", "white"];
/// What a judgement or a review says of the game that it holds.
const ANSWER_KEYS: [&str; 15] = [
    "rule_assumed",
    "result",
    "reason",
    "at",
    "row",
    "recorded",
    "contradicted",
    "opening",
    "opening_checked",
    "opening_fault",
    "info",
    "reached",
    "notes",
    "last",
    "interrupted",
];

/// What `puzzle mine` and `puzzle check` say of a position, beside its `kind`.
const PUZZLE_KEYS: [&str; 13] = [
    "kind",
    "ms",
    "at",
    "sound",
    "length",
    "solution",
    "duals",
    "unique",
    "grade",
    "nodes",
    "key_agrees",
    "unchecked",
    "rule_assumed",
];

pub fn read(object: &Object, options: &ReadOptions, named: &mut Keys) -> Result<Record, Error> {
    let has = |key: &str| object.contains_key(key);
    match object.get("format").and_then(Value::as_str) {
        Some("goren-match") => return stored_match(object, options),
        Some(format) if is_proof_format(format) => return Err(FileKind::Proofs.refusal()),
        _ => {}
    }
    if is_answer_without_position(object) {
        let message = "this is an answer of goren's, which does not hold the position; give the input \
            that it answers";
        return Err(Error::new(ErrorKind::NotAGame, message));
    }
    let mut record = stones_and_moves(object, options)?;
    let text = |key| object.get(key).and_then(Value::as_str);
    record.info.title = text("title")
        .filter(|title| !title.trim().is_empty())
        .map(|title| with_plain_breaks(title).into());
    let stones =
        object.get("stones").and_then(Value::as_u64).and_then(|stones| stones.try_into().ok());
    let kind = text("kind").and_then(|kind| kind.parse().ok()).map(|kind| match kind {
        Task::Stones(None) => Task::Stones(stones),
        kind => kind,
    });
    record.info.task = text("task").and_then(|task| task.parse().ok()).or(kind);
    let answer = list(object, "answer", Notation::given(record.size, options));
    record.info.answer = answer.and_then(|moves| as_stones(&moves)).unwrap_or_default();
    let wording = wording(object, record.size).filter(|_| record.info.task.is_some());
    let has_wording = wording.is_some();
    record.add_wording(wording.unwrap_or_default());
    let is_stored_game = text("format") == Some("goren-game");
    if is_stored_game {
        record.info.result = resignation(object)?;
    }
    let is_answer = ["rule", "size", "moves"].into_iter().all(has)
        && matches!(text("result"), Some("black" | "white" | "draw" | "unfinished"));
    if is_answer {
        read_particulars(object, &mut record);
    }
    let is_read = |key: &str| match key {
        "format" | "version" | "resigned" => is_stored_game,
        "title" => record.info.title.is_some(),
        "task" => record.info.task.is_some(),
        "answer" => !record.info.answer.is_empty(),
        "comment" | "labels" => has_wording,
        "stones" => kind.is_some() && stones.is_some(),
        _ if kind.is_some() && PUZZLE_KEYS.contains(&key) => true,
        _ => POSITION_KEYS.contains(&key) || (is_answer && ANSWER_KEYS.contains(&key)),
    };
    let unknown = object.keys().filter(|key| !is_read(key));
    let has_stones = STONE_KEYS
        .into_iter()
        .filter_map(|key| object.get(key))
        .any(|list| list.as_array().is_none_or(|items| !items.is_empty()) && list != "");
    // An empty board is never passed off in silence for what such a key holds.
    let ignored = if has_stones { named.name(unknown) } else { Keys::default().name(unknown) };
    match ignored {
        _ if !POSITION_KEYS.into_iter().any(has) => {
            let ignored = ignored.map(|ignored| format!(", and {ignored}")).unwrap_or_default();
            let message = format!(
                "this object has no \"moves\", \"black\" or \"white\"{ignored}; write one \
                 such as {EXAMPLE}"
            );
            return Err(Error::new(ErrorKind::NotAGame, message));
        }
        Some(ignored) if has_stones => record.warn(
            format!(
                "{ignored}; goren reads \"rule\", \"size\", \"to_move\", \"black\", \"white\" \
                 and \"moves\", so use one of those, or begin a note's key with _"
            ),
            &[],
        ),
        Some(ignored) => record.warn(
            format!(
                "no stones were read, and {ignored}; list them under \"moves\", or \"black\" and \
                 \"white\""
            ),
            &[],
        ),
        None => {}
    }
    Ok(record)
}

/// A puzzle's `comment` and `labels`, unless one of them is not understood.
fn wording(object: &Object, size: Size) -> Option<Wording> {
    let text = |value: &Value| Some(with_plain_breaks(value.as_str()?).into_owned());
    let mut wording = Wording::default();
    if let Some(comment) = object.get("comment") {
        wording.comment = Some(text(comment)?).filter(|comment| !comment.trim().is_empty());
    }
    if let Some(labels) = object.get("labels") {
        for (point, label) in labels.as_object()? {
            let point = point.parse().ok().filter(|&point| size.contains(point))?;
            wording.labels.insert(point, text(label)?);
        }
    }
    Some(wording)
}

/// What a judgement repeats of its game's file, so that nothing is lost when it is piped on.
fn read_particulars(object: &Object, record: &mut Record) {
    let text = |key: &str| Some(with_plain_breaks(object.get("info")?.get(key)?.as_str()?).into());
    let info = &mut record.info;
    info.black = text("black");
    info.white = text("white");
    info.event = text("event");
    info.date = text("date");
    let results = [GameResult::Win(Color::Black), GameResult::Win(Color::White), GameResult::Draw];
    let recorded = object.get("recorded").and_then(Value::as_str);
    info.result = results.into_iter().find(|result| recorded == Some(result.name()));
}

/// Whether `object` is what a search, an audit or a check of a proof or book has printed.
fn is_answer_without_position(object: &Object) -> bool {
    let has = |key: &str| object.contains_key(key);
    let is_of_search = has("nodes") && ["line", "threat", "duals", "findings"].into_iter().any(has);
    let is_of_moves = has("nodes") && object.get("moves").is_some_and(|moves| moves[0].is_object());
    let is_of_check = has("source") && (has("valid") || has("lists")) && !has("moves");
    !has("black") && !has("white") && (is_of_search || is_of_moves || is_of_check)
}

/// The game of a stored match, in which the swaps leave no trace.
fn stored_match(object: &Object, options: &ReadOptions) -> Result<Record, Error> {
    let played: Match = serde_json::from_value(Value::Object(object.clone()))
        .map_err(|error| Error::invalid(error).within("the match").adding("save it again"))?;
    let (game, actions) = (played.game(), played.actions());
    let rule = options.rule.unwrap_or(game.start().rule());
    let size = options.size_or(Some(game.start().size()));
    let mut record = Record::of_moves(Some(rule), size, game.moves());
    record.info.result = GameResult::of(game);
    let rejected = actions.iter().filter_map(|&(_, action)| match action {
        Action::Offer(point) if *game.moves().get(4)? != Move::Place(point) => Some(point),
        _ => None,
    });
    record.info.rejected_fifths = rejected.collect();
    Ok(record)
}

/// Whether `object` has a key for stones, or names a rule beside a value that may hold them.
pub fn may_list_stones(object: &Object) -> bool {
    let names_rule = object.get("rule").is_some_and(|rule| word::<Rule>(rule).is_ok());
    // The smallest board has 25 points.
    let is_list_or_board =
        |value: &Value| value.is_array() || value.as_str().is_some_and(|text| text.len() >= 25);
    STONE_KEYS.iter().any(|&key| object.contains_key(key))
        || (names_rule && object.values().any(is_list_or_board))
}

/// The result of a game that the referee has stored, if a side resigned it.
fn resignation(object: &Object) -> Result<Option<GameResult>, Error> {
    if let Some(version) = object.get("version").filter(|&version| version != 1) {
        return Err(Error::invalid(format_args!(
            "the game is of version {}; open it with a newer goren",
            quoted(&version.to_string())
        )));
    }
    let loser = object.get("resigned").and_then(|resigned| resigned.get("color"));
    loser.map(|loser| word(loser).map(|loser: Color| GameResult::Win(!loser))).transpose()
}

fn stones_and_moves(object: &Object, options: &ReadOptions) -> Result<Record, Error> {
    let rule = setting(object, "rule", options.rule)?;
    let size: Size =
        setting(object, "size", options.size)?.or(options.assumed_size).unwrap_or_default();
    let to_move = setting::<Color>(object, "to_move", options.to_move)?;
    let notation = Notation::given(size, options);
    let moves = list(object, "moves", notation)?;
    let mut record = if object.contains_key("black") || object.contains_key("white") {
        let stones = |key| {
            as_stones(&list(object, key, notation)?)
                .map_err(|error| error.within(format_args!("{key:?}")))
        };
        let start = set_up(
            rule.unwrap_or_default(),
            size,
            [&stones("black")?, &stones("white")?],
            to_move,
        )?;
        Record::of_line(&start, &moves)
    } else {
        from_empty_board(&moves, size, to_move)
    };
    record.rule = rule;
    require_colors_in_turn(object, &record)?;
    Ok(record)
}

fn word<T: FromStr<Err = ParseError>>(value: &Value) -> Result<T, Error> {
    match value {
        Value::String(text) => narrowed(text).trim().parse(),
        _ => value.to_string().trim_end_matches(".0").parse(),
    }
    .map_err(Error::invalid)
}

fn setting<T: FromStr<Err = ParseError>>(
    object: &Object,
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

/// A move with its colour, `["B","h8"]`.
fn colored(item: &Value) -> Option<(Color, &Value)> {
    let [color, next] = item.as_array()?.as_slice() else { return None };
    match color.as_str()?.to_ascii_lowercase().as_str() {
        "b" | "black" => Some((Color::Black, next)),
        "w" | "white" => Some((Color::White, next)),
        _ => None,
    }
}

fn require_colors_in_turn(object: &Object, record: &Record) -> Result<(), Error> {
    let items = object.get("moves").and_then(Value::as_array).into_iter().flatten();
    let played = record.tree.main_line().filter_map(|node| record.tree.played(node));
    for (number, (item, (turn, next))) in (1..).zip(items.zip(played)) {
        if colored(item).is_some_and(|(color, _)| color != turn) {
            return Err(Error::invalid(format_args!(
                "move {number}: {next} is given to {}, but it is {}'s turn; add a pass before it",
                (!turn).title(),
                turn.title()
            )));
        }
    }
    Ok(())
}

/// An array of moves, or one move string.
fn list(object: &Object, key: &str, notation: Notation) -> Result<Vec<Move>, Error> {
    match object.get(key) {
        None => Ok(Vec::new()),
        Some(Value::Array(items)) => {
            let (mut moves, notation) = (Vec::new(), Notation { rows_down: false, ..notation });
            for item in items {
                let item = colored(item).filter(|_| key == "moves").map_or(item, |(_, next)| next);
                let next = word(item).and_then(|next| notation.read(next, &moves));
                moves.push(next.map_err(|error| {
                    let name = if key == "moves" { "move".into() } else { format!("{key} stone") };
                    error.within(format_args!("{name} {}", moves.len() + 1))
                })?);
            }
            Ok(moves)
        }
        Some(Value::String(text)) => {
            notation.moves(text).map_err(|error| error.within(format_args!("{key:?}")))
        }
        Some(_) => Err(Error::invalid(format_args!(
            r#"{key:?} is not a list; write one such as ["h8","i9"]"#
        ))),
    }
}
