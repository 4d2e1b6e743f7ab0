//! .bdt: `event=[Black,White,result,moves,rejected fifth move,swap]`, a game a line.

use goren_rules::{Color, Move, Point, Size};

use crate::{
    Error, GameResult, Hint, ReadOptions, Record,
    by_line::Grammar,
    error::quoted,
    grid::hex_moves,
    moves::Notation,
    text::{filled_lines, narrowed},
};

const WANTED: &str = "one such as 2002,1=[ann,bob,+,8899A8,?,-]";

pub const GRAMMAR: Grammar = Grammar {
    read: |line, options, unread| {
        let (event, rest) = line.split_once("=[")?;
        let (fields, after) = rest.rsplit_once(']').unzip();
        unread.add(after.unwrap_or_default());
        Some(read(event, fields, options))
    },
    wanted: WANTED,
    allows_prose: false,
};

pub fn recognise(text: &str) -> bool {
    filled_lines(text).take(6).filter_map(|line| line.split_once("=[")).any(|(_, rest)| {
        let fields: Vec<_> = rest.split([',', ']']).map(str::trim).take(4).collect();
        let is_hex = |moves: &str| moves.bytes().all(|byte| byte.is_ascii_hexdigit());
        match fields[..] {
            [_, _, "+" | "-" | "=", moves] => is_hex(moves),
            [_, _, "" | "?", moves] => !moves.is_empty() && is_hex(moves),
            _ => false,
        }
    })
}

fn read(event: &str, fields: Option<&str>, options: &ReadOptions) -> Result<Record, Error> {
    let fields =
        fields.ok_or_else(|| Error::invalid("the game is cut off before its ]; copy it again"))?;
    let fields: Vec<_> = fields.split(',').map(str::trim).take(5).collect();
    let [black, white, result, moves, ..] = fields[..] else {
        return Err(Error::invalid(format_args!(
            "the game lacks its players, result or moves; write {WANTED}"
        )));
    };
    let size = options.size_or(None);
    let notation = Notation { rows_down: options.rows_down, ..Notation::usual(size) };
    let moves = hex_moves(&narrowed(moves), |column, row| {
        match (column.checked_sub(1), row.checked_sub(1)) {
            (None, None) => Ok(Move::Pass),
            (column, row) => column
                .zip(row)
                .and_then(|(column, row)| Point::new(column, row))
                .ok_or_else(|| {
                    Error::invalid("only one digit is 0; count from 1, or write 00 for a pass")
                })
                .and_then(|point| notation.read(point.into(), &[])),
        }
    })?;
    let mut record = Record::of_moves(options.rule, size, &moves);
    // RenLib reads the rows from the bottom and writes them from the top. It writes no result.
    if result.is_empty() && !options.rows_down {
        let doubt = "the rows were counted from the bottom, but RenLib's own export, which has no \
            result either, counts them from the top; if RenLib wrote this, say so";
        record.warn(doubt, &[Hint::RowsDown]);
    }
    let info = &mut record.info;
    let named = |text: &str| (!matches!(text, "" | "?")).then(|| text.to_owned());
    (info.black, info.white, info.event) =
        (named(black), named(white), named(event.trim_matches([' ', ','])));
    info.result = match result {
        "+" => Some(GameResult::Win(Color::Black)),
        "-" => Some(GameResult::Win(Color::White)),
        "=" => Some(GameResult::Draw),
        "" | "?" => None,
        _ => {
            return Err(Error::invalid(format_args!(
                "{} is not a result; write +, - or =, and no comma in a name",
                quoted(result)
            )));
        }
    };
    let without_i = Notation { skip_i: true, size: Size::default().min(size), ..notation };
    info.rejected_fifths =
        fields.get(4).and_then(|fifth| without_i.points(fifth).ok()).unwrap_or_default();
    Ok(record)
}
