//! A small network that guesses how large a proof will be and which moves matter.
//!
//! It only orders the search. `examples/train.rs` makes `weights.bin` from the solver's own searches.
//!
//! ```text
//! cell     = relu(sum over 4 lines of embedding[pattern])
//! first    = relu(layer * (sqrt(1 + sum of all free cells) - 1))
//! hidden   = first + relu(layer * first)
//! estimate = layer * hidden                                   the cost of the proof
//! prior    = one channel of the cell                          shortlists the moves
//! score    = (layer * hidden) . cell
//!          + sum over its 32 neighbours of gate[pattern, place] . (their last 16 channels)
//! ```
//!
//! The weights are used where they lie, so that a first question waits for nothing.

pub(crate) mod cells;
mod evaluator;
pub(crate) mod pattern;

use std::{borrow::Cow, sync::Arc};

use goren_rules::{Color, Rule};

pub(crate) use self::evaluator::{Evaluator, Scored};
use self::{
    cells::Embeddings,
    pattern::{PAIRS, PATTERNS},
};
use crate::{mode::Mode, support::simd::Bytes};

pub(crate) const CHANNELS: usize = 32;
/// The first four channels of a cell are its priors, and this is what one step in them is in bits.
pub(crate) const PRIOR_STEP: f32 = 0.125;
/// The last channels count for its neighbours.
pub(crate) const SIGNALS: usize = 16;
pub(crate) const HIDDEN: usize = 32;
/// Each kind of game has its own embeddings, and a head for each stage of each mode.
pub(crate) const GAMES: usize = 5;
pub(crate) const HEADS: usize = 5;

/// The integer that stands for 1 in a byte, in a layer's input and in a layer's weight.
pub(crate) const BYTE_ONE: i32 = 32;
pub(crate) const UNIT_ONE: i32 = 256;
pub(crate) const WEIGHT_ONE: i32 = 2048;
/// The estimate is `COST_BASE + COST_SCALE * output`.
pub(crate) const COST_BASE: f32 = 12.0;
pub(crate) const COST_SCALE: f32 = 8.0;

/// A layer has a row of weights for each input, one of biases and one of zeros. In the file, rows
/// are interleaved in pairs. These are the places of a head's layers, in weights.
pub(crate) const FIRST: usize = 0;
pub(crate) const SECOND: usize = FIRST + (CHANNELS + 2) * HIDDEN;
pub(crate) const ESTIMATE: usize = SECOND + (HIDDEN + 2) * HIDDEN;
pub(crate) const QUERY: usize = ESTIMATE + (HIDDEN + 2) * OUTPUTS;
pub(crate) const HEAD_WEIGHTS: usize = QUERY + (HIDDEN + 2) * CHANNELS;
/// One vector's worth, of which the first is the estimate.
pub(crate) const OUTPUTS: usize = 8;

/// By pattern, for the four cells of the downward arm; the mirrored pattern serves the upward
/// arm. The spare rows save a check.
pub(crate) type Gates = [[u8; 4 * SIGNALS]; PATTERNS.next_power_of_two()];

/// The file has gates for attacks and for defences, then the embeddings, then the heads.
pub(crate) const EMBEDDINGS_AT: usize = 2 * PATTERNS * 4 * SIGNALS;
pub(crate) const GAME_EMBEDDINGS: usize = 2 * PAIRS * CHANNELS;
pub(crate) const HEADS_AT: usize = EMBEDDINGS_AT + GAMES * GAME_EMBEDDINGS;
pub(crate) const FILE_BYTES: usize = HEADS_AT + GAMES * HEADS * HEAD_WEIGHTS * 2;

/// The kind of position that the network is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// The attacker is to move.
    Attack,
    /// The defender is to move, and would lose to fours after a pass.
    Threat,
    /// The defender is to move after a quiet move.
    Quiet,
}

impl Stage {
    /// A search of threats alone has heads of its own.
    pub fn head(self, mode: Mode) -> usize {
        self as usize + if mode == Mode::Vct { 3 } else { 0 }
    }

    /// The channel that shortlists its moves.
    pub fn prior(self, mode: Mode) -> usize {
        if self == Self::Attack && mode == Mode::Vct { 3 } else { self as usize }
    }
}

/// The kind of game.
pub(crate) fn game(rule: Rule, attacker: Color) -> usize {
    match rule {
        Rule::Renju => 3 + attacker as usize,
        _ if !rule.row_wins(attacker, 5, true) => 2,
        _ => usize::from(!rule.row_wins(attacker, 6, false)),
    }
}

/// The channels of one cell.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Row(pub Bytes);

#[derive(Debug)]
pub(crate) struct Net {
    /// The file is at the end.
    bytes: Cow<'static, [u8]>,
}

impl Net {
    pub fn built_in() -> Arc<Self> {
        #[repr(C, align(64))]
        struct Aligned([u8; FILE_BYTES]);
        static WEIGHTS: Aligned = Aligned(*include_bytes!("weights.bin"));
        Arc::new(Self { bytes: Cow::Borrowed(&WEIGHTS.0) })
    }

    /// A copy of `file`, with each row in one line of the cache.
    #[cfg(feature = "train")]
    pub fn new(file: &[u8]) -> Self {
        let mut bytes = Vec::<u8>::with_capacity(FILE_BYTES + 64);
        bytes.resize(bytes.as_ptr().align_offset(64), 0);
        bytes.extend(file);
        Self { bytes: Cow::Owned(bytes) }
    }

    #[inline(always)]
    pub fn file(&self) -> File<'_> {
        File(self.bytes.last_chunk().expect("a net has a whole file"))
    }
}

/// The weights, by part.
#[derive(Clone, Copy)]
pub(crate) struct File<'a>(pub &'a [u8; FILE_BYTES]);

impl<'a> File<'a> {
    #[inline(always)]
    pub fn gates(self, attacking: bool) -> &'a Gates {
        self.rows(usize::from(!attacking) * EMBEDDINGS_AT / 2)
    }

    #[inline(always)]
    pub fn embeddings(self, game: usize) -> Embeddings<'a> {
        let at = EMBEDDINGS_AT + game * GAME_EMBEDDINGS;
        [self.rows(at), self.rows(at + GAME_EMBEDDINGS / 2)]
    }

    #[inline(always)]
    fn rows<const WIDTH: usize, const COUNT: usize>(self, at: usize) -> &'a [[u8; WIDTH]; COUNT] {
        self.0[at..].as_chunks().0.first_chunk().expect("the heads make up the spare rows")
    }

    #[inline(always)]
    fn head(self, game: usize, head: usize) -> &'a [Bytes; HEAD_WEIGHTS / 16] {
        &self.0[HEADS_AT..].as_chunks().0.as_chunks().0[game * HEADS + head]
    }
}
