//! From the rows of a typed board to its stones.

use goren_rules::{Color, Point, Size};

use super::row::Sign;
use crate::grid::from_top;

pub struct Board {
    pub size: Size,
    pub stones: Vec<(Point, Color)>,
    /// Numbered points, by their numbers.
    pub numbered: Vec<(usize, Point)>,
    /// Whether the rows are labelled from 1 at the top.
    pub counts_down: bool,
}

/// Takes the labels off one end of the rows, if they count up or down. Returns the first two.
fn strip_labels(rows: &mut [Vec<Sign>], index: fn(&[Sign]) -> usize) -> Option<[usize; 2]> {
    let label = |row: &Vec<Sign>| match row.get(index(row))? {
        Sign::Digits(digits) if digits.len() <= 2 => digits.parse::<usize>().ok(),
        _ => None,
    };
    let labels = rows.iter().map(label).collect::<Option<Vec<_>>>()?;
    let follows = |low: usize, high: usize| low + 1 == high || (low, high) == (9, 0);
    let counts = labels.windows(2).all(|pair| follows(pair[0], pair[1]))
        || labels.windows(2).all(|pair| follows(pair[1], pair[0]));
    let first_two = *labels.first_chunk().filter(|_| counts)?;
    rows.iter_mut().for_each(|row| drop(row.remove(index(row))));
    Some(first_two)
}

/// The rows without their labels, and with a sign for each point.
/// In a board that goren has drawn, digits are always the numbers of moves.
pub fn points(rows: &[Vec<Sign>], is_ours: bool) -> (Vec<Vec<Sign>>, bool) {
    let mut rows = rows.to_vec();
    let left = strip_labels(&mut rows, |_| 0);
    // With numbered moves down the edge of an unlabelled side, the width is already right.
    let is_square = rows.iter().all(|row| row.len() == rows.len());
    let right =
        (!is_square).then(|| strip_labels(&mut rows, |row| row.len().saturating_sub(1))).flatten();
    let signs = || rows.iter().flatten();
    let has_stones = signs().any(|sign| matches!(sign, Sign::Stone(_)));
    let has_dots = signs().any(|sign| *sign == Sign::Free);
    let all_digits_in = |set: &str| {
        signs().all(|sign| !matches!(sign, Sign::Digits(digits) if !digits.chars().all(|c| set.contains(c))))
    };
    let digit = |c| match c {
        // Beside X and dots, a zero is a mistyped O.
        '0' if has_stones && has_dots => Sign::Stone(Color::White),
        '1' => Sign::Stone(Color::Black),
        '2' => Sign::Stone(Color::White),
        _ => Sign::Free,
    };
    if !is_ours && all_digits_in(if has_stones { "0" } else { "012" }) {
        let spread = |sign: &Sign| match sign {
            Sign::Digits(digits) => digits.chars().map(digit).collect(),
            _ => vec![sign.clone()],
        };
        rows = rows.iter().map(|row| row.iter().flat_map(spread).collect()).collect();
    }
    (rows, left.or(right) == Some([1, 2]))
}

impl Board {
    /// The board, if the rows make a square one.
    pub fn new(rows: &[Vec<Sign>], is_ours: bool) -> Option<Self> {
        let size = Size::new(rows.len().try_into().ok()?)?;
        let (rows, counts_down) = points(rows, is_ours);
        let mut board = Self { size, stones: Vec::new(), numbered: Vec::new(), counts_down };
        for (from_the_top, row) in rows.iter().enumerate() {
            if row.len() != rows.len() {
                return None;
            }
            for (column, sign) in row.iter().enumerate() {
                let point = from_top(column, from_the_top, size)?;
                match sign {
                    Sign::Stone(color) => board.stones.push((point, *color)),
                    Sign::Digits(digits) => board.numbered.extend(
                        Some((digits.parse().ok()?, point)).filter(|(number, _)| *number > 0),
                    ),
                    Sign::Free => {}
                    Sign::Unknown(_) => return None,
                }
            }
        }
        board.numbered.sort_unstable();
        Some(board)
    }
}
