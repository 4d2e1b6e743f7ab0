use std::{collections::HashSet, fmt};

use goren_rules::{Color, Game, Move, Point, Position, Rule, Size};
use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::{Annotation, Encoding, Hint, Task, Tree, Warning, text::Decoding};

/// One game, position or library of variations, in whichever format it came.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// The `id` of a JSON position or a .rif game.
    pub id: Option<Value>,
    /// The rule that the file or the options name. Without one, freestyle is assumed.
    pub rule: Option<Rule>,
    /// The board's size.
    pub size: Size,
    /// Who played, where, and with what result.
    pub info: Info,
    /// The moves, set-up stones and notes.
    pub tree: Tree,
    /// What the reader had to guess or passed over.
    pub warnings: Vec<Warning>,
    pub(crate) provenance: Provenance,
}

/// How a record was read. It makes no two records differ. Most have nothing to tell, and an archive
/// is judged the faster the smaller its records are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Provenance(pub Option<Box<Reading>>);

#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    /// Kept only if it leaves a doubt.
    pub decoding: Decoding,
    /// That of a .lib or a .db.
    pub code_page: Option<Encoding>,
    /// The first lines of a .lib's comments that have a body and no title.
    pub untitled: HashSet<String>,
    /// Whether it is a .psq with thinking times, which a record has no place for.
    pub had_times: bool,
}

impl Provenance {
    pub fn edit(&mut self) -> &mut Reading {
        self.0.get_or_insert_default()
    }
}

impl PartialEq for Provenance {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// What a file says about a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// Who had the black stones.
    pub black: Option<String>,
    /// Who had the white stones.
    pub white: Option<String>,
    /// The game's name.
    pub title: Option<String>,
    /// The tournament or league.
    pub event: Option<String>,
    /// The date, as written.
    pub date: Option<String>,
    /// The result claimed, which the board may not bear out.
    pub result: Option<GameResult>,
    /// What a puzzle asks of the side to move.
    pub task: Option<Task>,
    /// The points that the puzzle's own book gives as its answer.
    pub answer: Vec<Point>,
    /// The fifth moves that Black offered and White did not keep. Empty unless the file gives
    /// every one of them as a point.
    pub rejected_fifths: Vec<Point>,
}

impl Info {
    /// Whether it says all that `other` does.
    pub fn includes(&self, other: &Self) -> bool {
        fn has<T: PartialEq + Default>(ours: &T, theirs: &T) -> bool {
            ours == theirs || *theirs == T::default()
        }
        let Self { black, white, title, event, date, result, task, answer, rejected_fifths } =
            other;
        has(&self.black, black)
            && has(&self.white, white)
            && has(&self.title, title)
            && has(&self.event, event)
            && has(&self.date, date)
            && has(&self.result, result)
            && has(&self.task, task)
            && has(&self.answer, answer)
            && has(&self.rejected_fifths, rejected_fifths)
    }
}

/// A game's result. As text and JSON it is `black`, `white` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String", extend("enum" = ["black", "white", "draw"])))]
pub enum GameResult {
    /// This side won.
    Win(Color),
    /// Neither did.
    Draw,
}

impl GameResult {
    /// The result by the board alone, once `game` is decided.
    pub fn of(game: &Game) -> Option<Self> {
        game.verdict().map(|verdict| verdict.winner.map_or(Self::Draw, Self::Win))
    }

    /// `black`, `white` or `draw`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Win(Color::Black) => "black",
            Self::Win(Color::White) => "white",
            Self::Draw => "draw",
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for GameResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl Record {
    /// A record that begins at `start`, ready for moves to be added to its tree.
    pub fn from_position(start: &Position) -> Self {
        Self::of_line(start, &[])
    }

    /// A record of `game`: its set-up position and its moves.
    pub fn from_game(game: &Game) -> Self {
        Self::of_line(game.start(), game.moves())
    }

    /// The encoding of the comments and labels, if it was read from a .lib or .db that is not in UTF-8.
    pub fn code_page(&self) -> Option<Encoding> {
        self.provenance.0.as_ref()?.code_page
    }

    pub(crate) fn warn(&mut self, message: impl Into<String>, hints: &'static [Hint]) {
        self.warnings.push(Warning { message: message.into(), hints });
    }

    pub(crate) fn of_line(start: &Position, moves: &[Move]) -> Self {
        let mut tree = Tree::of_line(start.to_move(), moves);
        for color in [Color::Black, Color::White] {
            for point in start.stones(color) {
                tree.note(Tree::ROOT, Annotation::Stone(point, Some(color)));
            }
        }
        if start.to_move() == Color::White || tree.all_notes().next().is_some() {
            tree.note(Tree::ROOT, Annotation::ToMove(start.to_move()));
        }
        Self { rule: Some(start.rule()), size: start.size(), tree, ..Self::default() }
    }

    /// A record of `moves` on an empty board, Black first.
    pub(crate) fn of_moves(rule: Option<Rule>, size: Size, moves: &[Move]) -> Self {
        Self { rule, size, tree: Tree::of_line(Color::Black, moves), ..Self::default() }
    }
}
