use std::{collections::BTreeSet, fmt};

/// Something in a record that a format cannot hold. It is shown as a phrase, such as `variations`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// The format holds one game, and this was not the first.
    LaterGames,
    /// The games were merged into one tree.
    SeparateGames,
    /// Every line but the main one.
    Variations,
    /// A variation goes on from the end of the main line, and has become part of it.
    MainLineEnd,
    /// Only the position is kept.
    MoveOrder,
    /// The moves that were played after the deciding one.
    MovesAfterEnd,
    /// A pass, and with it every later move.
    Passes,
    /// The set-up stones were written as moves.
    Setup,
    /// Stones set up after the first node, with the moves on one side of them.
    LateSetup,
    /// The rule.
    Rule,
    /// The board's size.
    Size,
    /// The players' names.
    Players,
    /// The result claimed.
    Result,
    /// The title, event or date.
    Details,
    /// The `id`.
    Id,
    /// Comments.
    Comments,
    /// Labels on points.
    Labels,
    /// Other SGF properties.
    Properties,
    /// A puzzle's task.
    Task,
    /// The answer that a puzzle's book gives.
    Answer,
    /// The fifth moves that were offered and rejected.
    RejectedFifths,
    /// The thinking times of a .psq, which a new one gives as 0.
    Times,
    /// Characters that the encoding does not have.
    Characters,
    /// A stone on a taken point or off the board, and with it the rest of its line.
    TakenPoints,
    /// One of two values for a position.
    Values,
    /// A position after a pass is written, but Rapfi misreads it.
    PassesInRapfi,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::LaterGames => "more than one game (only the first is written)",
            Self::SeparateGames => "separate games (they are merged into one tree)",
            Self::Variations => "variations",
            Self::MainLineEnd => "the end of the main line (a variation continues it)",
            Self::MoveOrder => "the order of the moves",
            Self::MovesAfterEnd => "moves after the deciding one",
            Self::Passes => "passes (the moves stop at the first)",
            Self::Setup => "set-up stones and the side to move (they are written as moves)",
            Self::LateSetup => "stones or a turn set up in mid-game",
            Self::Rule => "the rule",
            Self::Size => "the board's size",
            Self::Players => "the players' names",
            Self::Result => "the recorded result",
            Self::Details => "the title, event or date",
            Self::Id => "the id",
            Self::Comments => "comments",
            Self::Labels => "labels",
            Self::Properties => "other SGF properties",
            Self::Task => "the puzzle's task",
            Self::Answer => "the puzzle's answer",
            Self::RejectedFifths => "the rejected fifth moves",
            Self::Times => "the thinking times as goren writes it (each becomes 0)",
            Self::Characters => "some characters in this encoding (they are written as numbers)",
            Self::TakenPoints => "moves on taken points or off the board (their lines stop there)",
            Self::Values => "two values for one position (the surer is kept)",
            Self::PassesInRapfi => "passes in a way that Rapfi reads (it takes each for a1)",
        })
    }
}

#[derive(Default)]
pub(crate) struct Losses(pub BTreeSet<Loss>);

impl Losses {
    pub fn add(&mut self, loss: Loss) {
        self.0.insert(loss);
    }

    pub fn add_if(&mut self, is_lost: bool, loss: Loss) {
        self.0.extend(is_lost.then_some(loss));
    }
}
