//! What a typed board's signs and labels leave in doubt.

use std::cmp::Reverse;

use goren_rules::{Color, Point, Size};

use super::{
    board::Board,
    row::{LAST_BLACK, LAST_WHITE},
};
use crate::{Hint, ReadOptions, grid::letter};

pub type Doubt = (String, &'static [Hint]);

/// Where stones are drawn as these, a letter or a cross marks a free point.
const DISCS: [char; 7] = ['●', '⚫', '⬤', '○', '⚪', '◯', '〇'];

/// Names each second sign for one meaning, and frees the points that it only marks.
pub fn second_signs(board: &mut Board) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    for meaning in [None, Some(Color::Black), Some(Color::White)] {
        let mut signs: Vec<(char, Vec<Point>)> = Vec::new();
        for &(point, _, sign) in board.points.iter().filter(|&&(_, stone, _)| stone == meaning) {
            match signs.iter_mut().find(|(known, _)| *known == sign) {
                Some((_, points)) => points.push(point),
                None => signs.push((sign, vec![point])),
            }
        }
        signs.sort_by_key(|(sign, points)| Reverse((DISCS.contains(sign), points.len())));
        let Some(((usual, _), others)) = signs.split_first() else { continue };
        for (sign, points) in others {
            let is_stone =
                [&DISCS[..], &LAST_BLACK, &LAST_WHITE].iter().any(|set| set.contains(sign));
            let is_mark = DISCS.contains(usual) && !is_stone;
            let reading = match meaning {
                None if *sign == '+' && points.iter().all(|&point| is_star(point, board.size)) => {
                    continue;
                }
                None => "a free point; if it is a stone, write it as X or O".to_owned(),
                Some(_) if is_mark => {
                    "a mark on a free point; if it is a stone, write it as the others are"
                        .to_owned()
                }
                Some(_) => {
                    "a stone of the same colour; if it is not, write it as what it is".to_owned()
                }
            };
            let place = if points.len() > 1 {
                format!("{} and {} more", points[0], points.len() - 1)
            } else {
                points[0].to_string()
            };
            doubts.push((
                format!(
                    "the board has both {usual:?} and {sign:?}, and {sign:?} on {place} was read \
                     as {reading}"
                ),
                &[][..],
            ));
            for (_, stone, _) in board.points.iter_mut().filter(|(.., own)| is_mark && own == sign)
            {
                *stone = None;
            }
        }
    }
    doubts
}

/// Whether a wooden board could have a dot here.
fn is_star(point: Point, size: Size) -> bool {
    let (last, inset) = (size.get() - 1, if size.get() < 12 { 2 } else { 3 });
    [point.column(), point.row()].iter().all(|line| [inset, last / 2, last - inset].contains(line))
}

/// Whether the rows' labels are not those of the answer.
pub fn row_labels(board: &Board, options: &ReadOptions) -> Option<Doubt> {
    let (&top, &bottom) = (board.labels.first()?, board.labels.last()?);
    if board.has_lettered_rows {
        let doubt = "the board's rows have letters, but the answer has letters for the columns, and \
            counts the rows from 1 at the bottom; confirm that";
        return (!options.rows_down).then(|| (doubt.into(), &[Hint::RowsDown][..]));
    }
    let side = board.labels.len();
    // Narrow boards keep only a label's last digit.
    let are = |label: &dyn Fn(usize) -> usize| {
        [100, 10]
            .into_iter()
            .any(|base| (0..side).map(|row| label(row) % base).eq(board.labels.iter().copied()))
    };
    let counts_down = are(&|row| row + 1) || are(&|row| row);
    let cause = format!(
        "the board's rows are labelled {top} to {bottom} from the top, but the answer \
         counts them from 1 at the bottom"
    );
    match counts_down {
        _ if are(&|row| side - row) => None,
        true => {
            (!options.rows_down).then(|| (format!("{cause}; confirm that"), &[Hint::RowsDown][..]))
        }
        false => Some((format!("{cause}; if this is part of a board, draw all of it"), &[])),
    }
}

/// Whether the letters of a column `header` are not those of the answer.
pub fn column_labels(header: &str, size: Size, options: &ReadOptions) -> Option<Doubt> {
    let written: String =
        header.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    let letters = |skip_i: bool| {
        (0..26).map(letter).filter(move |&c| !skip_i || c != 'i').take(size.get().into())
    };
    if !written.starts_with('a') || letters(false).eq(written.chars()) {
        None
    } else if letters(true).eq(written.chars()) {
        let doubt = "the board's letters skip I and the answer's do not, so its J is the answer's i, \
            and so on; confirm that";
        (!options.skip_i).then(|| (doubt.into(), &[Hint::SkipI][..]))
    } else {
        let last = letter(size.get() - 1);
        Some((
            format!(
                "the letters over the board are not a to {last}, as the answer's are; \
                 look for a missing column"
            ),
            &[],
        ))
    }
}
