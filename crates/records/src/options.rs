use goren_rules::{Color, Rule, Size};

use crate::{Encoding, Format, limits};

/// What the user knows better than the file. Each option that is set beats the file, but for `assumed_size`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The rule. Of a .db that has several, it chooses one.
    pub rule: Option<Rule>,
    /// The board's size. Of a .db it chooses one.
    pub size: Option<Size>,
    /// The size for a move string or a JSON position that names none, in place of 15.
    pub assumed_size: Option<Size>,
    /// The side to move in a set-up position.
    pub to_move: Option<Color>,
    /// The format, in place of the one detected.
    pub from: Option<Format>,
    /// The text encoding, in place of the one detected.
    pub encoding: Option<Encoding>,
    /// Whether move strings and .bdt games count their rows from the top.
    pub rows_down: bool,
    /// How several lines of moves make games, in place of the layout detected.
    pub lines: Option<Lines>,
    /// The file's name. Only there does a Gomocup .psq give its result, and its extension tells
    /// the formats that have no signature.
    pub file_name: Option<String>,
    /// Whether column letters skip I, as in Go and KataGomo, so that J is the ninth.
    pub skip_i: bool,
    /// Whether a diagram's signs for Black and White are the other way round, so that `O` is Black.
    pub swap_signs: bool,
    /// Whether the file was only found, as in a folder, and so may well be no game. A format that
    /// has no signature is then not guessed.
    pub may_be_stray: bool,
    /// A lower limit than [`limits::NODES`] on one game's nodes, and likewise on its notes.
    pub max_nodes: Option<usize>,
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
    pub(crate) fn most_nodes(&self) -> usize {
        self.max_nodes.map_or(limits::NODES, |most| most.min(limits::NODES))
    }

    /// The file's extension in small letters, `.gz` aside.
    pub(crate) fn extension(&self) -> Option<String> {
        let name = self.file_name.as_deref()?.to_ascii_lowercase();
        Some(name.trim_end_matches(".gz").rsplit_once('.')?.1.to_owned())
    }

    pub(crate) fn has_extension(&self, extension: &str) -> bool {
        self.extension().is_some_and(|own| own == extension)
    }

    pub(crate) fn size_or(&self, recorded: Option<Size>) -> Size {
        self.size.or(recorded).unwrap_or_default()
    }
}
