//! What is known of a position. A tree holds it as a line of comment, so that every format with
//! comments keeps it.

use std::fmt;

use goren_rules::{Color, Move};

use crate::{Annotation, NodeId, Tree, text::narrowed};

/// The marks of a .db. Each speaks of the move that led to the position.
const WON: u8 = b'w';
const LOST: u8 = b'l';
const DRAWN: u8 = b'd';
const FORCED: u8 = b'!';
const BLOCKED: u8 = b'x';
const UNDECIDED: u8 = 0xff;
const UNMARKED: u8 = 0;
const MARK_NAMES: [(u8, &str); 5] = [
    (DRAWN, "draw"),
    (FORCED, "forced"),
    (BLOCKED, "blocked"),
    (UNDECIDED, "undecided"),
    (UNMARKED, "unmarked"),
];

/// How the true score stands to the one given.
const NO_BOUND: u8 = 0;
const AT_MOST: u8 = 1;
const AT_LEAST: u8 = 2;
const EXACT: u8 = 3;
const BOUND_WORDS: [&str; 4] = ["about ", "at most ", "at least ", ""];

/// A win scores this, less its plies.
const FIVE: i16 = 30_000;
/// No longer win can be told by its score.
const MOST_PLIES: i16 = 498;

const PREFIX: &str = "Value: ";

/// Who wins a position and how soon, or an engine's score for it. It is a claim, and no proof.
///
/// ```
/// use goren_records::Evaluation;
/// use goren_rules::Color::{Black, White};
///
/// let won = Evaluation::win(Black, White, Some(4));
/// assert_eq!(won.to_string(), "Value: Black wins within 4 plies.");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evaluation {
    to_move: Color,
    mark: u8,
    /// For the side to move.
    score: i16,
    depth: i16,
    bound: u8,
}

impl Evaluation {
    /// `winner` wins within `plies`, if they are known.
    pub fn win(winner: Color, to_move: Color, plies: Option<u32>) -> Self {
        let (mark, sign, bound) =
            if winner == to_move { (LOST, 1, AT_LEAST) } else { (WON, -1, AT_MOST) };
        let unmeasured = Self { mark, ..Self::undecided(to_move) };
        match plies.and_then(|plies| i16::try_from(plies).ok()) {
            // No win is shorter than these.
            Some(plies @ ..=2) => Self { score: sign * (FIVE - plies), bound: EXACT, ..unmeasured },
            Some(plies @ ..=MOST_PLIES) => {
                Self { score: sign * (FIVE - plies), bound, ..unmeasured }
            }
            _ => unmeasured,
        }
    }

    /// Neither side wins.
    pub fn draw(to_move: Color) -> Self {
        Self { mark: DRAWN, ..Self::undecided(to_move) }
    }

    pub(crate) fn undecided(to_move: Color) -> Self {
        Self { to_move, mark: UNDECIDED, score: 0, depth: 0, bound: NO_BOUND }
    }

    /// From the start of a value in a .db, unless that says nothing. Its last parts may be missing.
    pub(crate) fn from_bytes(bytes: &[u8], to_move: Color) -> Option<Self> {
        let number = |at: usize| match bytes.get(at..at + 2) {
            Some(&[low, high]) => i16::from_le_bytes([low, high]),
            _ => 0,
        };
        let mark = match *bytes.first()? {
            mark @ (b'W' | b'L' | b'D' | b'X') => mark.to_ascii_lowercase(),
            mark => mark,
        };
        let score = number(1);
        let search = number(3);
        let is_blank = matches!(mark, UNMARKED | UNDECIDED) && score == 0 && search == 0;
        let bound = (search & 3) as u8;
        (!is_blank).then_some(Self { to_move, mark, score, depth: search >> 2, bound })
    }

    pub(crate) fn to_bytes(self) -> [u8; 5] {
        let score = self.score.to_le_bytes();
        let search = (self.depth << 2 | i16::from(self.bound)).to_le_bytes();
        [self.mark, score[0], score[1], search[0], search[1]]
    }

    /// Reads a line just as [`Display`](fmt::Display) writes it, but for the blanks that an editor
    /// leaves. Any other is somebody's own text.
    pub(crate) fn from_line(line: &str, to_move: Color) -> Option<Self> {
        let line = narrowed(line.trim());
        let win = |side: &str, plies| Some(Self::win(side.parse().ok()?, to_move, plies));
        let mut read = Self::undecided(to_move);
        for part in line.strip_prefix(PREFIX)?.strip_suffix('.')?.split(", ") {
            match Vec::from_iter(part.split(' '))[..] {
                ["mark", number] => read.mark = number.parse().ok()?,
                ["depth", number] => read.depth = number.parse::<i16>().ok()?.checked_mul(4)? / 4,
                ["score", ref words @ .., number, "for", _] => {
                    let words = words.join(" ");
                    read.bound = BOUND_WORDS.iter().position(|it| it.trim_end() == words)? as u8;
                    read.score = number.parse().ok()?;
                }
                [side, "has", "won"] => read = win(side, Some(0))?,
                [side, "wins"] => read = win(side, None)?,
                [side, "wins", how, plies, _] => {
                    read = win(side, plies.parse().ok())?;
                    if how == "in" {
                        read.bound = EXACT;
                    }
                }
                [word] => read.mark = MARK_NAMES.iter().find(|(_, name)| *name == word)?.0,
                _ => return None,
            }
        }
        (read.to_string() == line).then_some(read)
    }

    pub(crate) fn winner(self) -> Option<Color> {
        match self.mark {
            WON => Some(!self.to_move),
            LOST => Some(self.to_move),
            _ => None,
        }
    }

    /// The length of the win, if the score gives one.
    fn plies(self) -> Option<i16> {
        let for_winner =
            if self.winner()? == self.to_move { self.score } else { self.score.checked_neg()? };
        FIVE.checked_sub(for_winner).filter(|plies| (0..=MOST_PLIES).contains(plies))
    }

    /// What a board shows on the move that leads here, such as `W5`. The count includes that move.
    pub(crate) fn label(self) -> Option<String> {
        let letter = char::from(self.mark);
        Some(match (self.mark, self.plies()) {
            (_, Some(plies)) => format!("{}{}", letter.to_ascii_uppercase(), plies + 1),
            (WON | LOST | DRAWN | BLOCKED, _) => letter.to_ascii_uppercase().into(),
            _ if letter.is_ascii_graphic() => letter.into(),
            _ if self.bound == EXACT => format!("{:+}", -i32::from(self.score)),
            _ => return None,
        })
    }

    /// Higher for a better move to here.
    pub(crate) fn merit(self) -> (i8, i32) {
        let class = match self.mark {
            FORCED => 2,
            WON => 1,
            LOST => -1,
            BLOCKED => -2,
            _ => 0,
        };
        (class, -i32::from(self.score))
    }

    /// Higher for the one to keep, of two for one position.
    pub(crate) fn certainty(self) -> impl Ord {
        let is_decided = matches!(self.mark, WON | LOST | DRAWN);
        (is_decided, self.plies().map(|plies| -plies), self.depth)
    }

    /// The win with its length, if that says all that the score and the bound do.
    fn measured_win(self) -> Option<String> {
        let winner = self.winner()?;
        let plies = self.plies()?;
        let name = winner.title();
        let unit = if plies == 1 { "ply" } else { "plies" };
        let proved = Self::win(winner, self.to_move, Some(plies as u32));
        match self.bound {
            EXACT if plies == 0 => Some(format!("{name} has won")),
            EXACT => Some(format!("{name} wins in {plies} {unit}")),
            bound if bound == proved.bound => Some(format!("{name} wins within {plies} {unit}")),
            _ => None,
        }
    }

    fn verdict(self) -> String {
        let named = MARK_NAMES.iter().find(|(mark, _)| *mark == self.mark);
        match (self.winner(), named) {
            (Some(winner), _) => format!("{} wins", winner.title()),
            (None, Some((_, name))) => (*name).to_owned(),
            (None, None) => format!("mark {}", self.mark),
        }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(win) = self.measured_win() {
            write!(f, "{PREFIX}{win}")?;
        } else {
            write!(f, "{PREFIX}{}", self.verdict())?;
            if self.score != 0 || self.bound != NO_BOUND {
                let words = BOUND_WORDS[usize::from(self.bound)];
                write!(f, ", score {words}{} for {}", self.score, self.to_move.title())?;
            }
        }
        if self.depth != 0 {
            write!(f, ", depth {}", self.depth)?;
        }
        f.write_str(".")
    }
}

impl Tree {
    /// Adds `evaluation` to the comment of `node`, unless that has one. Its move gets a label, unless
    /// that point has one.
    pub fn evaluate(&mut self, node: NodeId, evaluation: Evaluation) {
        if self.evaluation(node, evaluation.to_move).is_some() {
            return;
        }
        self.remark(node, &evaluation.to_string());
        let (Some(parent), Some((_, Move::Place(point)))) = (self.parent(node), self.played(node))
        else {
            return;
        };
        let is_there = |note: &Annotation| matches!(note, Annotation::Label(at, _) if *at == point);
        if !self.notes(parent).any(is_there)
            && let Some(label) = evaluation.label()
        {
            self.note(parent, Annotation::Label(point, label));
        }
    }

    pub(crate) fn evaluation(&self, node: NodeId, to_move: Color) -> Option<Evaluation> {
        self.notes(node).find_map(|note| match note {
            Annotation::Comment(text) => {
                text.lines().find_map(|line| Evaluation::from_line(line, to_move))
            }
            _ => None,
        })
    }
}
