//! From the rows of a typed board to its points.

use goren_rules::{Color, Point, Size};

use super::row::Sign;
use crate::grid::from_top;

pub struct Board {
    pub size: Size,
    /// Every point that is not numbered, with its colour and its sign.
    pub points: Vec<(Point, Option<Color>, char)>,
    /// Numbered points, by their numbers.
    pub numbered: Vec<(usize, Point)>,
    /// The rows' labels, from the top; none if they have none. The letter A counts as 10.
    pub labels: Vec<usize>,
    /// Whether some of the labels are letters.
    pub has_lettered_rows: bool,
}

/// Takes the labels off one end of the rows, if they count up or down.
fn strip_labels(rows: &mut [Vec<Sign>], index: fn(&[Sign]) -> usize) -> Option<Vec<usize>> {
    let label = |row: &Vec<Sign>| match row.get(index(row))? {
        Sign::Digits(digits) if digits.len() <= 2 => digits.parse::<usize>().ok(),
        Sign::Stone(_, letter) | Sign::Unknown(letter) => Some(letter.to_digit(36)? as usize),
        _ => None,
    };
    let labels = rows.iter().map(label).collect::<Option<Vec<_>>>()?;
    let is_lettered = matches!(rows.first()?.get(index(&rows[0]))?, Sign::Unknown(_));
    let skips_i = |low: usize, high: usize| is_lettered && (low, high) == (17, 19);
    let follows =
        |low: usize, high: usize| low + 1 == high || (low, high) == (9, 0) || skips_i(low, high);
    let counts = labels.windows(2).all(|pair| follows(pair[0], pair[1]))
        || labels.windows(2).all(|pair| follows(pair[1], pair[0]));
    (counts && labels.len() > 1).then(|| {
        rows.iter_mut().for_each(|row| drop(row.remove(index(row))));
        labels
    })
}

/// Whether the row's numbers are all as long. In a table of figures they are not.
fn is_even(row: &[Sign]) -> bool {
    let mut lengths = row
        .iter()
        .filter_map(|sign| if let Sign::Digits(digits) = sign { Some(digits.len()) } else { None });
    let first = lengths.next();
    row.iter().any(|sign| !matches!(sign, Sign::Digits(_)))
        || lengths.all(|length| Some(length) == first)
}

/// The rows with a sign for each point, and their labels.
/// In a board that goren has drawn, digits are always the numbers of moves.
pub fn points(rows: &[Vec<Sign>], is_ours: bool) -> (Vec<Vec<Sign>>, Vec<usize>) {
    let mut rows = rows.to_vec();
    let left = strip_labels(&mut rows, |_| 0);
    // With numbered moves down the edge of an unlabelled side, the width is already right.
    let is_square = rows.iter().all(|row| row.len() == rows.len());
    let right =
        (!is_square).then(|| strip_labels(&mut rows, |row| row.len().saturating_sub(1))).flatten();
    let labels = left.or(right).unwrap_or_default();
    if rows.iter().flatten().any(|sign| *sign == Sign::MinusOne) {
        return (signed(rows), labels);
    }
    let signs = || rows.iter().flatten();
    let has_stones = signs().any(|sign| matches!(sign, Sign::Stone(..)));
    let has_dots = signs().any(|sign| matches!(sign, Sign::Free(_)));
    let all_digits_in = |set: &str| {
        signs().all(|sign| !matches!(sign, Sign::Digits(digits) if !digits.chars().all(|c| set.contains(c))))
    };
    let digit = |c| match c {
        // Beside X and dots, a zero is a mistyped O.
        '0' if has_stones && has_dots => Sign::Stone(Color::White, c),
        '1' => Sign::Stone(Color::Black, c),
        '2' => Sign::Stone(Color::White, c),
        _ => Sign::Free(c),
    };
    let is_table = 2 * rows.iter().filter(|row| is_even(row)).count() <= rows.len();
    let are_numbers = is_table || (is_ours && has_dots);
    if !are_numbers && all_digits_in(if has_stones { "0" } else { "012" }) {
        let spread = |sign: &Sign| match sign {
            Sign::Digits(digits) => digits.chars().map(digit).collect(),
            _ => vec![sign.clone()],
        };
        rows = rows.iter().map(|row| row.iter().flat_map(spread).collect()).collect();
    }
    (rows, labels)
}

/// Rows of 0, 1 and -1 as free points, Black and White. They stay as they are, and so make no
/// board, if -1 seems to mean something else.
fn signed(rows: Vec<Vec<Sign>>) -> Vec<Vec<Sign>> {
    let point = |sign: &Sign| match sign {
        Sign::MinusOne => Some(Sign::Stone(Color::White, '-')),
        Sign::Digits(digits) if digits == "1" => Some(Sign::Stone(Color::Black, '1')),
        Sign::Digits(digits) if digits == "0" => Some(Sign::Free('0')),
        Sign::Free(_) => Some(sign.clone()),
        _ => None,
    };
    let points: Option<Vec<Vec<_>>> =
        rows.iter().map(|row| row.iter().map(point).collect()).collect();
    let Some(points) = points else { return rows };
    let count = |is: fn(&&Sign) -> bool| points.iter().flatten().filter(is).count();
    let white = count(|sign| matches!(sign, Sign::Stone(Color::White, _)));
    let black = count(|sign| matches!(sign, Sign::Stone(Color::Black, _)));
    let is_mostly_white = white > black + 1 && white > count(|sign| matches!(sign, Sign::Free(_)));
    if is_mostly_white { rows } else { points }
}

impl Board {
    /// The board, if the rows make a square one.
    pub fn new(rows: &[Vec<Sign>], is_ours: bool) -> Option<Self> {
        let size = Size::new(rows.len().try_into().ok()?)?;
        let is_lettered = |row: &Vec<Sign>| matches!(row.first(), Some(Sign::Unknown(_)));
        let has_lettered_rows = rows.iter().any(is_lettered);
        let (rows, labels) = points(rows, is_ours);
        let (points, numbered) = (Vec::new(), Vec::new());
        let mut board = Self { size, points, numbered, labels, has_lettered_rows };
        for (from_the_top, row) in rows.iter().enumerate() {
            if row.len() != rows.len() {
                return None;
            }
            for (column, sign) in row.iter().enumerate() {
                let point = from_top(column, from_the_top, size)?;
                match sign {
                    Sign::Stone(color, sign) => board.points.push((point, Some(*color), *sign)),
                    Sign::Free(sign) => board.points.push((point, None, *sign)),
                    Sign::Digits(digits) => match digits.parse().ok()? {
                        0 => board.points.push((point, None, '0')),
                        number => board.numbered.push((number, point)),
                    },
                    Sign::MinusOne | Sign::Unknown(_) => return None,
                }
            }
        }
        board.numbered.sort_unstable();
        Some(board)
    }

    /// Whether the numbers, if any, can be those of moves.
    pub fn has_move_numbers(&self) -> bool {
        let most = usize::from(self.size.get()).pow(2);
        self.numbered.is_sorted_by(|one, next| one.0 < next.0)
            && self.numbered.last().is_none_or(|last| last.0 <= most)
    }

    pub fn stones(&self, color: Color) -> Vec<Point> {
        self.points
            .iter()
            .filter(|&&(_, stone, _)| stone == Some(color))
            .map(|&(point, ..)| point)
            .collect()
    }
}
