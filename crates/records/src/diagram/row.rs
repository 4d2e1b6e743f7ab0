//! One line of a typed board.

use goren_rules::Color;

use crate::caption::is_understood;

/// What stands on a point, or beside the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sign {
    Stone(Color, char),
    Free(char),
    /// A row's label, a move's number, or points written as 0, 1 and 2.
    Digits(String),
    /// White, where Black is 1 and a free point is 0.
    MinusOne,
    /// A row's letter, or a slip of the finger in a line that is otherwise a row.
    Unknown(char),
}

/// The signs by which boards tell the last stone from the others.
pub const LAST_BLACK: [char; 4] = ['▲', '◆', '★', '◉'];
pub const LAST_WHITE: [char; 4] = ['△', '◇', '☆', '◎'];

impl Sign {
    /// The stone or free point that `c` stands for.
    pub fn of(c: char) -> Option<Self> {
        Some(match c {
            'X' | 'x' | 'B' | 'b' | '●' | '⚫' | '⬤' | '×' | '#' | '@' => {
                Self::Stone(Color::Black, c)
            }
            'O' | 'o' | 'W' | 'w' | '○' | '⚪' | '◯' | '〇' => Self::Stone(Color::White, c),
            _ if LAST_BLACK.contains(&c) => Self::Stone(Color::Black, c),
            _ if LAST_WHITE.contains(&c) => Self::Stone(Color::White, c),
            '.' | '+' | '-' | '_' | '*' | '!' | '?' | '=' | '~' | '^' => Self::Free(c),
            '·' | '・' | '･' | '‧' | '∙' | '⋅' | '□' | '十' => Self::Free(c),
            '➕' | '⬜' | '🟫' | '🟨' | '🟧' => Self::Free(c),
            // The corners, edges and crossings of a grid are one sign.
            '\u{250c}'..='\u{254b}' | '\u{2552}'..='\u{256c}' => Self::Free('┼'),
            _ => return None,
        })
    }
}

/// The value of `-1`, `2.` or `1.00e+00`, if it is one that a point can have.
pub fn small_number(word: &str) -> Option<i16> {
    let number: f64 = word.replace('−', "-").parse().ok()?;
    (number.fract() == 0.0 && (-1.0..=676.0).contains(&number)).then_some(number as i16)
}

/// The signs of a line of numbers that has a minus or a decimal point, as programs print them.
fn numbers(line: &str) -> Option<Vec<Sign>> {
    let words = || line.split(is_spacing).filter(|word| !word.is_empty());
    // `00100` is five points, and `1.` may be a row's label.
    let is_plain = |word: &str| word == "." || word.bytes().all(|byte| byte.is_ascii_digit());
    let is_label = |word: &str| is_plain(word.strip_suffix('.').unwrap_or(word));
    if words().take(1).all(is_label) && words().skip(1).all(is_plain) {
        return None;
    }
    let sign = |word: &str| match small_number(word) {
        _ if word == "." || word.eq_ignore_ascii_case("nan") => Some(Sign::Free('.')),
        Some(-1) => Some(Sign::MinusOne),
        number => Some(Sign::Digits(number?.to_string())),
    };
    words().take(65).map(sign).collect::<Option<Vec<_>>>().filter(|signs| signs.len() >= 5)
}

/// Whether `c` only parts or frames the points.
fn is_spacing(c: char) -> bool {
    " ,;:|[]()<>\"'`\u{fe0f}─━│┃═║".contains(c)
}

/// The signs of a [narrowed](crate::text::narrowed) line, if it can be a row of a board.
pub fn signs(line: &str) -> Option<Vec<Sign>> {
    if let Some(signs) = numbers(line) {
        return Some(signs);
    }
    let (mut signs, mut in_number) = (Vec::new(), false);
    for c in line.chars() {
        let follows_digit = std::mem::replace(&mut in_number, c.is_ascii_digit());
        match (c, signs.last_mut()) {
            ('0'..='9', Some(Sign::Digits(digits))) if follows_digit && digits.len() < 32 => {
                digits.push(c)
            }
            ('0'..='9', _) => signs.push(Sign::Digits(c.into())),
            _ if is_spacing(c) => {}
            _ => signs.push(Sign::of(c).unwrap_or(Sign::Unknown(c))),
        }
        if signs.len() > 64 {
            return None;
        }
    }
    if !has_few_slips(line, &signs) {
        return None;
    }
    // `9x9` and `1-0` are text.
    let is_figure = matches!(&signs[..], [Sign::Digits(left), Sign::Stone(..) | Sign::Free(_), Sign::Digits(right)]
        if left.len() <= 2 && right.len() <= 2);
    if is_figure || (signs.len() <= 5 && is_understood(line)) {
        return None;
    }
    let points =
        signs.iter().map(|sign| if let Sign::Digits(digits) = sign { digits.len() } else { 1 });
    (points.sum::<usize>() >= 3).then_some(signs)
}

/// Whether the unknown signs are at most a letter that labels the row, and one slip among free points.
fn has_few_slips(line: &str, signs: &[Sign]) -> bool {
    let is_label = |sign: &Sign| matches!(sign, Sign::Unknown(c) if c.is_ascii_alphabetic());
    let points = match signs {
        [first, points @ .., last] if is_label(first) && first == last && points.len() >= 5 => {
            points
        }
        [first, points @ ..] if is_label(first) && points.len() >= 5 => points,
        points => points,
    };
    let grid = points.iter().filter(|&sign| *sign == Sign::Free('┼')).count();
    match points.iter().filter(|sign| matches!(sign, Sign::Unknown(_))).count() {
        0 => true,
        1 => grid + line.matches(['.', '+', '0', '·']).count() >= 4,
        _ => false,
    }
}

/// The signs of a narrowed line that begins like a row and goes on with text, and that text.
pub fn signs_and_text(line: &str) -> Option<(Vec<Sign>, &str)> {
    let is_known = |sign: &Sign| !matches!(sign, Sign::Unknown(_));
    let row =
        |end: usize| signs(&line[..end]).filter(|row| row.len() >= 5 && row.iter().all(is_known));
    // No row is as long as this.
    let gaps = line.match_indices(' ').map(|(end, _)| end).take_while(|&end| end < 256);
    let longest = gaps.filter(|&end| row(end).is_some()).last()?;
    // The text may begin with a sign, as `O to move` does.
    let before = &line[..longest];
    let wide_gap = before
        .rfind("  ")
        .filter(|&gap| !before.ends_with(' ') && !before[gap..].trim().contains(' '));
    let end = wide_gap.unwrap_or(longest);
    let has_points = |row: &Vec<Sign>| row.iter().any(|sign| !matches!(sign, Sign::Digits(_)));
    Some((row(end).filter(|row| has_points(row) && !is_dashes(&line[..end]))?, line[end..].trim()))
}

/// Whether a narrowed line names the columns: `a b c`, with or without `i`, or `1 2 3`.
pub fn is_column_header(line: &str) -> bool {
    const GAPS: [char; 5] = [' ', ',', ';', '|', '"'];
    let letters = line.replace(GAPS, "");
    let words: Vec<_> = line.split(GAPS).filter(|word| !word.is_empty()).collect();
    let counts_from = |first: usize| {
        let by_word = |(index, word): (usize, &&str)| {
            word.parse::<usize>().is_ok_and(|n| n == index + first || n == (index + first) % 10)
        };
        let by_digit = |(index, c): (usize, char)| {
            c.to_digit(16) == Some(((index + first) % 10) as u32)
                || c.to_digit(16) == Some((index + first) as u32)
        };
        (words.len() >= 5 && words.iter().enumerate().all(by_word))
            || (letters.len() >= 5 && letters.chars().enumerate().all(by_digit))
    };
    letters.to_ascii_lowercase().starts_with("abcde") && letters.len() <= 26
        || counts_from(0)
        || counts_from(1)
}

/// Whether a narrowed line is the top or bottom of a frame, or a row of nothing but dashes.
pub fn is_dashes(line: &str) -> bool {
    line.chars().all(|c| " +-=_|:─━═┌┐└┘╔╗╚╝╭╮╰╯".contains(c))
        && ["--", "==", "__", "──", "━━", "══"].iter().any(|run| line.contains(run))
}

/// Whether a narrowed line is dashes with corners, which no row can be.
pub fn is_frame(line: &str) -> bool {
    is_dashes(line) && line.contains(['+', '┌', '└', '╔', '╚', '╭', '╰'])
}
