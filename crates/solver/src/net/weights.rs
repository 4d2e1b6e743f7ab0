//! The layout of `weights.bin`. The weights are used where they lie, so that a first question waits for nothing.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::pattern::{PAIRS, PATTERNS};

/// The numbers of a cell, and the units of each dense layer.
pub const CHANNELS: usize = 32;
/// What a line through a cell can tell it.
pub const MESSAGES: usize = CHANNELS / 2;
/// The first four channels of a cell are its priors, and this is what one step in them is in bits.
pub const PRIOR_STEP: f32 = 0.125;
/// The channel that says how much a cell counts for the estimate. For most cells it is 0.
pub const SALIENCE: usize = 4;
/// Each kind of game has its own weights, with a head for each stage of each mode.
pub const GAMES: usize = 5;
/// See [`GAMES`].
pub const HEADS: usize = 5;
/// The ways in which two cells of a line can share windows. The first is none.
pub const RELATIONS: usize = 256;

/// The integer that stands for 1 in a byte.
pub const BYTE_ONE: i32 = 32;
/// That in the weights of [`Closeup::layer`].
pub const FINE_BYTE_ONE: i32 = 64;
/// That in the input of a [`Dense`] layer.
pub const UNIT_ONE: i32 = 256;
/// That in its weights.
pub const WEIGHT_ONE: i32 = 2048;
/// The estimate is `COST_BASE + COST_SCALE * output`.
pub const COST_BASE: f32 = 12.0;
/// See [`COST_BASE`].
pub const COST_SCALE: f32 = 8.0;

/// Signed, in [`BYTE_ONE`]s. They are kept as the vector steps take them.
pub type Row = [u8; CHANNELS];

/// For each two inputs, their two weights for each unit.
pub type Matrix = [[[i16; 2]; CHANNELS]; CHANNELS / 2];

/// The whole file. Its spare rows save checks.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct File {
    /// By pattern, the cell's relation to those 1 to 4 steps down, and then 1 to 4 up.
    pub relations: [[u8; 8]; PATTERNS.next_power_of_two()],
    /// By kind of game.
    pub networks: [Network; GAMES],
}

/// The weights for one kind of game.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Network {
    /// By pair of arms, for columns and rows and then for diagonals.
    pub embeddings: [[Row; PAIRS.next_power_of_two()]; 2],
    /// By pair of arms, the biases of a line's messages.
    pub messages: [[i8; MESSAGES]; PAIRS.next_power_of_two()],
    /// With the attacker to move, and with the defender.
    pub closeups: [Closeup; 2],
    /// By stage and mode.
    pub heads: [Head; HEADS],
}

/// The weights for a close look at one cell.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Closeup {
    /// By relation, the factors for a neighbour's channels. Two products make one message.
    pub gates: [Row; RELATIONS],
    /// For each two of the cell's channels and then of its messages, their two weights for each unit.
    pub layer: [[Row; 2]; (CHANNELS + MESSAGES) / 2],
}

/// The weights for one stage of one mode.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    /// From the sum of all cells.
    pub overview: Dense,
    /// From the overview, to the biases of a closeup.
    pub context: Dense,
    /// From the overview.
    pub verdict: Dense,
    /// From the peaks of the salient closeups, to the verdict too.
    pub peaks: Matrix,
    /// From the overview and the verdict.
    pub estimate: [i16; CHANNELS],
    /// From a closeup, to the score of the move in bits.
    pub choice: [i16; CHANNELS],
    /// The first is that of the estimate, as in a [`Dense`] layer.
    pub biases: [i32; 16],
}

/// A layer of [`CHANNELS`] inputs and units.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Dense {
    /// In [`WEIGHT_ONE`]s.
    pub weights: Matrix,
    /// In [`UNIT_ONE`]s times [`WEIGHT_ONE`]s.
    pub biases: [i32; CHANNELS],
}

/// The weights that a search goes by.
#[derive(Clone, Debug)]
pub enum Weights {
    /// Those that goren ships with.
    BuiltIn,
    /// Those of a training run.
    Trained(Arc<File>),
}

impl Weights {
    /// The numbers.
    #[inline(always)]
    pub fn file(&self) -> &File {
        #[repr(C, align(64))]
        struct Aligned([u8; size_of::<File>()]);
        static BUILT_IN: Aligned = Aligned(*include_bytes!("weights.bin"));
        match self {
            Self::BuiltIn => bytemuck::from_bytes(&BUILT_IN.0),
            Self::Trained(file) => file,
        }
    }
}
