//! The key of a win. It holds the whole position, so no two can be taken for each other.
//!
//! ```text
//! rule   size   stones...   0   side to move × 4 + mode
//! stone, in two bytes, the high one first:   256 + (steps from the edge << 11 | cell << 1 | colour)
//! ```
//!
//! The stones are in order, so the outermost come first: they tell most games apart at once.

use goren_rules::{Color, Position, Rule, Size};

use crate::{
    board::{Cell, Symmetry},
    mode::Mode,
};

/// Their places here are stored.
const RULES: [Rule; 5] =
    [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroOverline];
pub(super) const MODES: [Mode; 3] = [Mode::Vcf, Mode::Vct, Mode::Full];
const COLORS: [Color; 2] = [Color::Black, Color::White];
const LEAST_STONE: u16 = 256;

/// A key without its end, which holds the side to move and the mode.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stones {
    /// The rule and the size.
    pub game: [u8; 2],
    pub codes: Vec<u16>,
}

impl Stones {
    /// Those of the image of `position` under `symmetry`.
    pub fn of(position: &Position, symmetry: Symmetry) -> Self {
        let size = usize::from(position.size().get());
        let code = |color: Color, cell: Cell| {
            let column = cell.column();
            let row = cell.row();
            let inset = column.min(row).min(size - 1 - column.max(row)) as u16;
            LEAST_STONE + (inset << 11 | symmetry.apply(cell, size).0 << 1 | color as u16)
        };
        let of = |color| position.stones(color).map(move |point| code(color, point.into()));
        let mut codes: Vec<u16> = COLORS.into_iter().flat_map(of).collect();
        codes.sort_unstable();
        let rule =
            RULES.iter().position(|&rule| rule == position.rule()).expect("each rule has a number");
        Self { game: [rule as u8, size as u8], codes }
    }

    /// The least of the eight images, under which a position is stored, and the symmetry that gives it.
    pub fn canonical(position: &Position) -> (Self, Symmetry) {
        let images = (0..8).map(|number| (Self::of(position, Symmetry(number)), Symmetry(number)));
        images.min_by(|one, other| one.0.cmp(&other.0)).expect("there are eight")
    }

    /// It is below every key that begins with these stones.
    pub fn prefix(game: [u8; 2], codes: &[u16]) -> Vec<u8> {
        game.into_iter().chain(codes.iter().flat_map(|code| code.to_be_bytes())).collect()
    }

    pub fn key(&self, to_move: Color, mode: Mode) -> Vec<u8> {
        let mut key = Self::prefix(self.game, &self.codes);
        key.extend([0, to_move as u8 * 4 + mode as u8]);
        key
    }
}

#[derive(Clone, Debug)]
pub(super) struct ParsedKey {
    pub stones: Stones,
    pub to_move: Color,
    pub mode: Mode,
}

impl ParsedKey {
    pub fn new(key: &[u8]) -> Option<Self> {
        let &[rule, size, ref codes @ .., 0, end] = key else { return None };
        let (pairs, []) = codes.as_chunks() else { return None };
        let codes: Vec<u16> = pairs.iter().map(|&pair| u16::from_be_bytes(pair)).collect();
        let is_valid = codes.is_sorted_by(|a, b| a < b)
            && codes.first().is_none_or(|&code| code >= LEAST_STONE);
        let to_move = *COLORS.get(usize::from(end / 4))?;
        let mode = *MODES.get(usize::from(end % 4))?;
        is_valid.then_some(Self { stones: Stones { game: [rule, size], codes }, to_move, mode })
    }

    pub fn position(&self) -> Option<Position> {
        let Stones { game: [rule, size], codes } = &self.stones;
        let mut points = [Vec::new(), Vec::new()];
        for code in codes.iter().map(|code| code - LEAST_STONE) {
            points[usize::from(code & 1)].push(Cell(code >> 1 & 1023).point()?);
        }
        let rule = *RULES.get(usize::from(*rule))?;
        let size = Size::new(*size)?;
        Position::with_stones(rule, size, &points[0], &points[1], Some(self.to_move)).ok()
    }
}
