//! What a search is asked, in the words of every front end.
//!
//! A field here is at once a flag of the program, a key of the page's requests and a keyword in
//! Python, and its comment is the help of all three. To add a limit, give it a field in [`Limits`]
//! and a line in [`Limits::options`].

#[cfg(feature = "clap")]
pub mod flags;
mod seconds;

use goren_solver::{Mode, Options};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

pub use self::seconds::Seconds;

/// What to look for, and for how long. What is left out has its [`SearchKind`]'s default.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, expecting = "a position such as {\"moves\":[\"h8\"]}")]
#[non_exhaustive]
pub struct Question {
    /// Which moves the winner may use.
    #[cfg_attr(feature = "clap", arg(long, value_parser = flags::mode(), ignore_case = true))]
    pub mode: Option<Mode>,
    /// Look this many plies ahead and no further, for the shortest win.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = flags::whole::<u32>))]
    pub depth: Option<u32>,
    /// Go on until no quicker win exists in this mode; for a loss, find the longest defence.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub shortest: bool,
    /// List every first move that wins; with `shortest`, every one that wins that fast.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub all: bool,
    /// When to give up.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub limits: Limits,
}

/// When a search gives up. Puzzles and audits take only this part of a [`Question`].
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Limits {
    /// The seconds for each position; 0 is no limit.
    #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS"))]
    pub time: Option<Seconds>,
    /// The nodes for each position; on one thread the answer is then the same on every machine.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = flags::whole::<u64>))]
    pub nodes: Option<u64>,
}

/// Which search a question is put to. Each has its own defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SearchKind {
    /// [`Problem::solve`](crate::Problem::solve)
    Solve,
    /// [`Problem::moves`](crate::Problem::moves)
    Moves,
    /// [`Problem::defend`](crate::Problem::defend)
    Defend,
    /// [`Problem::review`](crate::Problem::review)
    Review,
    /// Does the last move, played in practice, keep a win?
    Attempt,
    /// [`LibraryRecord::audit`](crate::LibraryRecord::audit)
    Audit,
    /// [`Problem::check_puzzle`](crate::Problem::check_puzzle)
    CheckPuzzle,
    /// [`Problem::mine`](crate::Problem::mine)
    Mine,
    /// A move or a hint in a [`Sitting`](crate::Sitting)
    Play,
    /// [`Analyst::even_starts`](goren_solver::Analyst::even_starts)
    Balance,
    /// One estimate or move of the [`Engine`](goren_solver::Engine), for a program that asks for many
    Opinion,
}

impl SearchKind {
    /// What this search does unless it is told otherwise.
    pub fn defaults(self) -> Question {
        let mode = if self == Self::Defend { Mode::Vct } else { Mode::Full };
        let time = match self {
            Self::Review | Self::Opinion => Seconds(0.2),
            Self::Attempt | Self::Audit | Self::Play => Seconds(1.0),
            // Its nodes end it, so that a seed gives the same starts on every machine.
            Self::Balance => Seconds(0.0),
            _ => Seconds(10.0),
        };
        let mut question = Question { mode: Some(mode), ..Question::default() };
        question.limits.time = Some(time);
        question.limits.nodes = match self {
            Self::Mine => Some(500_000),
            Self::Balance => Some(1_500_000),
            _ => None,
        };
        question
    }
}

impl Limits {
    /// The solver's options for a search of this `kind`.
    pub fn options(&self, kind: SearchKind) -> Options {
        let mut defaults = kind.defaults().limits;
        // So short a time would strike before the nodes, and no two answers would be alike.
        if matches!(kind, SearchKind::Review | SearchKind::Opinion) && self.nodes.is_some() {
            defaults.time = None;
        }
        let mut options = Options::default();
        options.time = self.time.or(defaults.time).and_then(Seconds::limit);
        options.nodes = self.nodes.or(defaults.nodes);
        options.estimate =
            matches!(kind, SearchKind::Solve | SearchKind::Moves | SearchKind::Review);
        options
    }
}

impl Question {
    /// The solver's options for a search of this `kind`.
    pub fn options(&self, kind: SearchKind) -> Options {
        let mut options = self.limits.options(kind);
        options.mode = self.mode.or(kind.defaults().mode).unwrap_or_default();
        options.depth = self.depth;
        options.shortest = self.shortest;
        options.all = self.all;
        options
    }

    /// Reads its keys from a JSON object, which may have others too.
    ///
    /// # Errors
    ///
    /// `text` is no such object, or a key has a value that it cannot take.
    pub fn from_json(text: &[u8]) -> Result<Self, QuestionError> {
        serde_json::from_slice(text)
            .map_err(|cause| bad_key(text).unwrap_or(QuestionError::Json(cause)))
    }
}

/// Why a [`Question`] cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum QuestionError {
    /// A key has a value that it cannot take.
    #[error("{key} is not understood: {cause}")]
    Key {
        /// Its name.
        key: String,
        /// What it takes.
        cause: serde_json::Error,
    },
    /// The text is no JSON object.
    #[error("the question is not understood: {0}")]
    Json(serde_json::Error),
}

/// serde does not say which key it refused, so each is tried alone.
fn bad_key(text: &[u8]) -> Option<QuestionError> {
    let keys: Map<String, Value> = serde_json::from_slice(text).ok()?;
    keys.into_iter().find_map(|(key, value)| {
        let cause = Question::deserialize(json!({ &key: value })).err()?;
        Some(QuestionError::Key { key, cause })
    })
}
