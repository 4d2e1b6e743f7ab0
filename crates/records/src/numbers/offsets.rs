//! Gomocup's openings: `0,0, 1,-1, 2,0`, columns and rows from the centre, an opening a line.

use goren_rules::{Move, Size};

use super::words::numbers;
use crate::{
    Error, ErrorKind, ReadOptions, Record, by_line::Grammar, grid, moves::is_remark,
    text::filled_lines,
};

pub const GRAMMAR: Grammar = Grammar {
    read: |line, options, _| Some(read(&numbers(line)?, options)),
    wanted: "columns and rows from the centre, such as 0,0, 1,-1",
    allows_prose: false,
};

/// Pairs that count from a corner look the same, but are never negative, and do not begin at 0,0.
pub fn recognise(text: &str) -> bool {
    let lines = filled_lines(text).filter(|line| !is_remark(line)).take(64);
    let mut openings = Vec::new();
    for (index, line) in lines.enumerate() {
        match numbers(line).filter(|_| line.contains([',', '，', ';', '\t'])) {
            Some(opening) => openings.push(opening),
            None if openings.is_empty() && index < 5 => {}
            None => break,
        }
    }
    let is_sound = |opening: &&Vec<i64>| {
        opening.len().is_multiple_of(2) && opening.iter().all(|offset| offset.abs() <= 13)
    };
    let is_telling = |opening: &Vec<i64>| {
        opening.len() > 2
            && (opening.iter().any(|&offset| offset < 0) || opening.starts_with(&[0, 0]))
    };
    let is_game = |opening: &Vec<i64>| {
        let points: Vec<_> = opening.chunks(2).take(64).collect();
        points.iter().enumerate().all(|(index, point)| !points[..index].contains(point))
    };
    let sound: Vec<_> = openings.iter().filter(is_sound).collect();
    openings.iter().all(is_game)
        && 2 * sound.len() > openings.len()
        && sound.into_iter().any(is_telling)
}

fn read(offsets: &[i64], options: &ReadOptions) -> Result<Record, Error> {
    let size = options.size_or(None);
    let first = -i64::from(size.get() / 2);
    let moves = offsets.chunks(2).zip(1..).map(|(pair, number)| {
        match *pair {
            [column, row] => grid::numbered(column, row, first, size).map(Move::Place),
            _ => Err(Error::invalid("a column has no row after it; look for a missing number")),
        }
        .map_err(|error| error.within(format_args!("move {number}")))
    });
    Ok(Record::of_moves(options.rule, size, &moves.collect::<Result<Vec<_>, _>>()?))
}

/// One opening, as a line.
pub fn write(moves: &[Move], size: Size) -> Result<String, Error> {
    let centre = i16::from(size.get() / 2);
    let pair = |next: &Move| {
        let point = next.point()?;
        let [column, row] = [point.column(), grid::row_from_top(point, size)].map(i16::from);
        Some(format!("{},{}", column - centre, row - centre))
    };
    match moves.iter().map(pair).collect::<Option<Vec<_>>>() {
        Some(pairs) if !pairs.is_empty() => Ok(pairs.join(", ") + "\n"),
        _ => {
            let message = "an opening is one stone or more, with Black first and no pass; write \
                .jsonl or .sgf instead";
            Err(Error::new(ErrorKind::Unfit, message))
        }
    }
}
