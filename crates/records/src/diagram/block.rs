//! Finds the runs of lines that can be a board's rows.

use super::{
    board::{Board, points},
    printed::Printed,
    row::{Sign, is_column_header, is_dashes, is_frame, signs, signs_and_text},
};
use crate::{
    Error,
    text::{LineCursor, narrowed},
};

/// How many lines of other text may come before the first board.
const LEAD_LINES: usize = 24;
/// Enough for two of the largest boards with their frames.
const MOST_ROWS: usize = 60;

pub fn recognise(text: &str) -> bool {
    let text = Printed::new(text).text;
    let Some(block) = next_block(&text, LineCursor::default(), LEAD_LINES) else { return false };
    [true, false].into_iter().any(|with_dashes| {
        let rows = block.iter().filter(|row| with_dashes || !row.is_dashes);
        let rows: Vec<_> = rows.map(|row| row.signs.clone()).collect();
        // A table of other numbers is no board, not even a damaged one.
        let weight = |sign: &Sign| if matches!(sign, Sign::Digits(_)) { -2 } else { 1 };
        let is_like_a_board =
            points(&rows, false).0.iter().flatten().map(weight).sum::<isize>() > 15;
        (is_like_a_board && !with_dashes)
            || (5..=rows.len()).any(|side| {
                Board::new(&rows[..side], false).is_some_and(|board| board.has_move_numbers())
            })
    })
}

pub struct Row {
    pub signs: Vec<Sign>,
    /// What is written to the right of it.
    pub text: Option<String>,
    /// Just after this row.
    pub cursor: LineCursor,
    pub follows_gap: bool,
    pub is_dashes: bool,
}

/// The next five or more rows together, within `patience` lines of other text.
pub fn next_block(text: &str, mut cursor: LineCursor, mut patience: usize) -> Option<Vec<Row>> {
    let (mut block, mut follows_gap) = (Vec::<Row>::new(), false);
    while block.len() < MOST_ROWS {
        let Some(line) = cursor.next(text) else { break };
        let line = narrowed(line);
        if line.trim().is_empty() {
            follows_gap = true;
        } else if let Some(signs) =
            signs(&line).filter(|_| !is_column_header(&line) && !is_frame(&line))
        {
            block.push(Row { signs, text: None, cursor, follows_gap, is_dashes: is_dashes(&line) });
            follows_gap = false;
        } else if let Some((signs, beside)) = signs_and_text(&line).filter(|(signs, _)| {
            let above = block.last().filter(|row| !follows_gap && !row.is_dashes);
            above.map(|row| row.signs.len()).or_else(|| width_below(text, cursor))
                == Some(signs.len())
        }) {
            block.push(Row {
                signs,
                text: Some(beside.into()),
                cursor,
                follows_gap,
                is_dashes: false,
            });
            follows_gap = false;
        } else if is_dashes(&line) {
            follows_gap = true;
        } else if block.len() >= 5 {
            break;
        } else {
            patience = patience.checked_sub(1)?;
            block.clear();
        }
    }
    (block.len() >= 5).then_some(block)
}

/// How many signs the row after `cursor` has.
fn width_below(text: &str, mut cursor: LineCursor) -> Option<usize> {
    let line = narrowed(cursor.next(text)?);
    signs(&line).or_else(|| Some(signs_and_text(&line)?.0)).map(|signs| signs.len())
}

pub fn signs_of(rows: &[&Row]) -> Vec<Vec<Sign>> {
    rows.iter().map(|row| row.signs.clone()).collect()
}

/// How many rows the first board in `block` has. It ends with the block, at a gap, or before
/// another board of its size.
pub fn first_board(block: &[&Row]) -> Option<usize> {
    let rows = signs_of(block);
    let is_board = |rows: &[Vec<Sign>]| {
        [false, true].into_iter().any(|is_ours| Board::new(rows, is_ours).is_some())
    };
    let ends = |side: usize| {
        block.get(side).is_none_or(|next| {
            (next.follows_gap && (block.len() >= side + 5 || !block[side - 1].follows_gap))
                || rows.get(side..2 * side).is_some_and(is_board)
        })
    };
    // A label may stand at either end of a row.
    let holds_first_row = |&side: &usize| rows.first().is_some_and(|row| row.len() <= side + 2);
    (5..=block.len().min(26))
        .filter(holds_first_row)
        .find(|&side| is_board(&rows[..side]) && ends(side))
}

/// What is wrong with the first board in `block`, and where that board ends.
pub fn refusal(block: &[&Row]) -> (Error, LineCursor) {
    let is_gap = |&end: &usize| block[end].follows_gap && !block[end - 1].follows_gap;
    let block = &block[..(5..block.len()).find(is_gap).unwrap_or(block.len())];
    let (rows, _) = points(&signs_of(block), false);
    let widths: Vec<_> = rows.iter().map(Vec::len).collect();
    let width = widths
        .iter()
        .copied()
        .max_by_key(|width| widths.iter().filter(|&other| other == width).count());
    let (width, height) = (width.unwrap_or(0), rows.len());
    let unknown = |sign: &Sign| if let Sign::Unknown(c) = *sign { Some(c) } else { None };
    let spoilt = (block.iter().zip(&rows))
        .find_map(|(row, signs)| Some((row, signs.iter().find_map(unknown)?)));
    let (row, message) = match (spoilt, widths.iter().position(|&other| other != width)) {
        (Some((row, c)), _) => {
            (row, format!("{c:?} is not a point; write X, O and . or 0, 1 and 2"))
        }
        (_, Some(odd)) => {
            let found = widths[odd];
            (
                &block[odd],
                format!("this row has {found} points and the others {width}; give each as many"),
            )
        }
        _ if rows.iter().flatten().any(|sign| *sign == Sign::MinusOne) => (
            &block[0],
            "the board has -1, and so needs 0 on a free point, 1 for Black and -1 for White".into(),
        ),
        _ => (
            &block[0],
            format!("the board has {height} rows of {width} points; make it square, 5x5 to 26x26"),
        ),
    };
    (Error::invalid(message).on_line(row.cursor.number), block[block.len() - 1].cursor)
}
