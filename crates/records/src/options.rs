use goren_rules::{Color, Rule, Size};

use crate::{Encoding, Format};

/// What the user knows better than the file. Each option that is set beats the file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The rule.
    pub rule: Option<Rule>,
    /// The board's size.
    pub size: Option<Size>,
    /// The side to move in a set-up position.
    pub to_move: Option<Color>,
    /// The format, in place of the one detected.
    pub from: Option<Format>,
    /// The text encoding, in place of the one detected.
    pub encoding: Option<Encoding>,
    /// Whether move strings count their rows from the top.
    pub rows_down: bool,
    /// How several lines of moves make games, in place of the layout detected.
    pub lines: Option<Lines>,
    /// The file's name. Only there does a Gomocup .psq give its result.
    pub file_name: Option<String>,
}

/// How several lines of moves make games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lines {
    /// Each line is a game.
    Separate,
    /// The lines together are one game.
    Joined,
}

impl ReadOptions {
    pub(crate) fn size_or(&self, recorded: Option<Size>) -> Size {
        self.size.or(recorded).unwrap_or_default()
    }
}
