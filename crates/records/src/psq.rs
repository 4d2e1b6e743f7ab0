//! Piskvork's and Gomocup's .psq: a header, a move a line, and a trailer.

use std::fmt::Write;

use goren_rules::{Color, Move};

use crate::{
    Error, ErrorKind, GameResult, Hint, ReadOptions, Record,
    error::quoted,
    grid::{self, row_from_top},
    limits,
    sgf::values::{rule_named, rule_value},
    text::{LineCursor, filled_lines, narrowed},
    unread::Unread,
};

/// Stands for a player whose name is not known.
const NAMELESS: &str = "?";

pub fn recognise(text: &str) -> bool {
    filled_lines(text).take(6).any(|line| header(line).is_some())
}

/// Whether the first line is a whole header, and so no title. The players' names that follow
/// may then look like any other format.
pub fn starts_with_header(text: &str) -> bool {
    filled_lines(text).next().and_then(header).is_some_and(|numbers| numbers.len() == 5)
}

/// The header's numbers: width, height, two levels, and the player slot that began.
fn header(line: &str) -> Option<Vec<String>> {
    let line = narrowed(line).to_ascii_lowercase();
    let rest = line.trim_start_matches('"').strip_prefix("piskvorky")?;
    let numbers = rest.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty());
    Some(numbers.take(5).map(str::to_owned).collect::<Vec<_>>())
        .filter(|numbers| numbers.len() >= 2)
}

enum Line {
    Move { column: i64, row: i64, time: Option<i64> },
    EndCode,
    League(String),
    Name,
    Damaged,
}

fn classify(line: &str) -> Line {
    let line = narrowed(line);
    let fields: Vec<_> =
        line.split([',', ';', ' ', '"']).filter(|field| !field.is_empty()).take(5).collect();
    let is_number = |field: &&str| field.parse::<i64>().is_ok();
    let is_word = |field: &str| field.chars().filter(|c| c.is_alphabetic()).count() > 1;
    match fields[..] {
        [_] if is_number(&fields[0]) && (fields[0].starts_with('-') || !line.contains(',')) => {
            Line::EndCode
        }
        [column, row, ..] if fields.len() <= 3 && fields.iter().all(is_number) => {
            let [column, row] = [column, row].map(|field| field.parse().unwrap_or(0));
            Line::Move { column, row, time: fields.get(2).and_then(|time| time.parse().ok()) }
        }
        ["0" | "1" | "2", league, ..] if is_word(league) && line.contains([',', ';']) => {
            Line::League(league.into())
        }
        _ if line.contains(',') && fields.iter().take(2).any(is_number) => Line::Damaged,
        _ => Line::Name,
    }
}

pub fn read(text: &str, options: &ReadOptions) -> Result<Record, Error> {
    let mut cursor = LineCursor::default();
    let mut unread = Unread::default();
    let Some(header) = unread.until(&mut cursor, text, header) else {
        let message = "there is no .psq header; add one such as Piskvorky 15x15, 11:11, 0";
        return Err(Error::new(ErrorKind::NotAGame, message));
    };
    let size = options.size.map_or_else(|| grid::square(&header[0], &header[1]), Ok);
    let size = size.map_err(|error| error.on_line(cursor.number))?;
    let (mut moves, mut names, mut league) = (Vec::new(), Vec::new(), None);
    let (mut trailer, mut were_timed, mut off_board) = (None, false, None);
    let mut has_times = false;
    while let Some(line) = cursor.next_filled(text) {
        let damaged = |(number, line)| {
            let message =
                format!("{} is not a move; write column,row,time, such as 8,8,0", quoted(line));
            Error::invalid(message).on_line(number)
        };
        match classify(line) {
            Line::Move { column, row, time } => {
                let timed = time.is_some();
                has_times |= time > Some(0);
                trailer.map_or(Ok(()), |first| Err(damaged(first)))?;
                let is_cut = were_timed && !timed && text.ends_with(line);
                let place = |error: Error| {
                    error.within(format_args!("move {}", moves.len() + 1)).on_line(cursor.number)
                };
                off_board.take().map_or(Ok(()), |(error, _)| Err(error))?;
                if is_cut {
                    return Err(place(Error::invalid(
                        "the file is cut off within this move; copy it again",
                    )));
                }
                match grid::numbered(column, row, 1, size) {
                    Ok(point) => moves.push(point.into()),
                    Err(error) => off_board = Some((place(error), line)),
                }
                were_timed = timed;
                limits::require_nodes(moves.len(), options.most_nodes())?;
                continue;
            }
            Line::EndCode
                if were_timed
                    && trailer.is_none()
                    && text.ends_with(line)
                    && !["0", "15", "-1"].contains(&line) =>
            {
                return Err(damaged((cursor.number, line)));
            }
            Line::EndCode => {}
            Line::League(name) => league = Some(name),
            Line::Name if names.len() < 8 => names.push(line),
            Line::Name | Line::Damaged => return Err(damaged((cursor.number, line))),
        }
        trailer.get_or_insert((cursor.number, line));
    }
    let rule = league.as_deref().and_then(rule_named);
    let mut record = Record::of_moves(options.rule.or(rule), size, &moves);
    if has_times {
        record.provenance.edit().had_times = true;
    }
    match off_board {
        // An engine's last answer may be off the board. The game ends there, and has its trailer.
        Some((_, line)) if trailer.is_some() && header[0] == size.to_string() => record.warn(
            format!(
                "an engine played off the board on move {}, {}; that move is left out",
                moves.len() + 1,
                quoted(line)
            ),
            &[],
        ),
        Some((error, _)) => return Err(error),
        None => {}
    }
    if let (None, Some(league)) = (record.rule, &league) {
        record.warn(
            format!("the league {} names no rule; name the rule", quoted(league)),
            &[Hint::Rule],
        );
    }
    if let [first, second] = names[..] {
        let second_began = league.is_none() && header.get(4).is_some_and(|slot| slot == "1");
        let names = if second_began { [second, first] } else { [first, second] };
        [record.info.black, record.info.white] =
            names.map(|name| (name != NAMELESS).then(|| name.into()));
    } else {
        names.iter().for_each(|name| unread.add(name));
    }
    unread.report(&mut record);
    if league.is_some() {
        record.info.result = options.file_name.as_deref().and_then(result_in_name);
    }
    record.info.event = league.filter(|league| rule.is_none_or(|rule| rule_value(rule) != *league));
    Ok(record)
}

/// Gomocup names its files `round_idA_idB_result.psq`, and only that last digit is a colour. A date
/// has the same shape, but longer numbers or leading zeros.
fn result_in_name(name: &str) -> Option<GameResult> {
    let numbers = name.split('.').next()?.rsplit('-').next()?;
    let fields: Vec<_> = numbers.rsplit('_').collect();
    let is_number =
        |field: &&str| field.parse::<u16>().is_ok_and(|n| n < 1000 && n.to_string() == *field);
    match fields[..] {
        _ if fields.len() != 4 || !fields.iter().all(is_number) => None,
        ["0", ..] => Some(GameResult::Draw),
        ["1", ..] => Some(GameResult::Win(Color::Black)),
        ["2", ..] => Some(GameResult::Win(Color::White)),
        _ => None,
    }
}

/// Writes `moves` as far as the first pass, which the format does not have.
pub fn write(record: &Record, moves: &[Move]) -> String {
    let size = record.size;
    // Level 0 is a person. Piskvork takes an engine's name for the path of its program.
    let mut text = format!("Piskvorky {size}x{size}, 0:0, 0\n");
    for point in moves.iter().map_while(|next| next.point()) {
        let _ = writeln!(text, "{},{},0", point.column() + 1, row_from_top(point, size) + 1);
    }
    let names = [&record.info.black, &record.info.white];
    if record.rule.is_some() || names.iter().any(|name| name.is_some()) {
        text.extend(names.map(|name| name_line(name.as_deref().unwrap_or_default()) + "\n"));
    }
    text += "-1\n";
    if let Some(rule) = record.rule {
        // The digit counts engines, not colours; the first here is the one with Black.
        let winner = match record.info.result {
            Some(GameResult::Win(color)) => 1 + u8::from(color == Color::White),
            _ => 0,
        };
        let _ = writeln!(text, "{winner},{}", rule_value(rule));
    }
    text
}

/// A name on one line, which cannot be taken for a move.
fn name_line(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    match (filled_lines(&name).next(), classify(&name)) {
        (None, _) => NAMELESS.into(),
        (Some(name), Line::Name) => name.into(),
        (Some(name), _) => {
            format!("({})", narrowed(name).replace([',', ';'], " ").trim()).replace(' ', "_")
        }
    }
}
