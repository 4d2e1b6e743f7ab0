//! The judge's weights, laid out as in their file.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use goren_rules::{Color, Rule};

use super::shape::SHAPES;

const _: () = assert!(cfg!(target_endian = "little"), "the weights are used where they lie");

/// The numbers that describe one cell.
pub const CHANNELS: usize = 64;
/// The numbers that describe what one side has in a line. A cell's first channels are its signals
/// for the mover, and the next those for the opponent.
pub const SIGNALS: usize = 16;
/// The channels, and both sides' signals.
pub const FEATURES: usize = CHANNELS + 2 * SIGNALS;
/// The numbers that describe the whole position.
pub const HIDDEN: usize = 32;
/// The first two are the log-odds of the expected score and of a draw.
pub const OUTPUTS: usize = 8;
/// Each rule has weights of its own, and renju has them for each side to move.
pub const KINDS: usize = 6;

/// The rows of the mover's shapes come first, then the opponent's, then this one for a foul.
pub const FOUL_ROW: usize = 2 * SHAPES;
/// The number of rows.
pub const ROWS: usize = FOUL_ROW + 1;

/// The integer that stands for 1 in a channel.
pub const ONE: i16 = 128;
/// The same in a cell's signal, and in the weight that sends it. They are coarse so that their
/// products fit in 16 bits with no rounding, and can be taken back exactly.
pub const TO_LINE_ONE: i16 = 32;
/// The same in a line's signal.
pub const LINE_ONE: i16 = TO_LINE_ONE * TO_LINE_ONE;
/// The same where the signals of all lines are summed. A coarser step leaves room for that.
pub const TOTAL_ONE: i16 = 32;
/// The same in the weight that brings a line's signal back.
pub const FROM_LINE_ONE: i16 = 1 << 14;
/// The same in what is brought back, which is their product over 2^15.
pub const BROUGHT_ONE: i16 = LINE_ONE / 2;
/// No channel of a cell goes above this, so that the changes along a line add up in 16 bits.
pub const CEILING: i16 = 8 * ONE;

/// Which weights judge a position.
pub fn kind(rule: Rule, mover: Color) -> usize {
    match rule {
        Rule::Renju => mover as usize,
        Rule::Standard => 2,
        Rule::Caro => 3,
        Rule::CaroOverline => 4,
        _ => 5,
    }
}

/// The weights of one shape.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row {
    /// What it adds to the channels of its cell, in steps of [`ONE`].
    pub channels: [i16; CHANNELS],
    /// How much of each of the cell's signals goes to the line, in steps of [`TO_LINE_ONE`].
    pub to_line: [i16; SIGNALS],
    /// How much of each of the line's signals comes back, in steps of [`FROM_LINE_ONE`].
    pub from_line: [i16; SIGNALS],
}

/// The layers that follow the sum over all cells.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
#[allow(missing_docs)]
pub struct Head {
    pub first: [[f32; HIDDEN]; FEATURES],
    pub first_bias: [f32; HIDDEN],
    pub second: [[f32; HIDDEN]; HIDDEN],
    pub second_bias: [f32; HIDDEN],
    pub value: [[f32; OUTPUTS]; HIDDEN],
    pub value_bias: [f32; OUTPUTS],
    pub query: [[f32; FEATURES]; HIDDEN],
    pub query_bias: [f32; FEATURES],
}

/// The weights of one kind.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Network {
    /// By shape. Those of a dead shape are zero.
    pub rows: [Row; ROWS],
    /// What the signals of every line start from, by side. None is above zero, so an empty line counts for nothing.
    pub line_bias: [[i16; SIGNALS]; 2],
    /// The rest.
    pub head: Head,
    /// It makes the size a multiple of a row's alignment.
    pub padding: [u8; 32],
}

/// The networks of all kinds.
#[derive(Clone, Debug, Default)]
pub enum Weights {
    /// Those that goren ships.
    #[default]
    BuiltIn,
    /// Those that a trainer has made.
    Trained(Arc<[Network]>),
}

impl Weights {
    #[inline(always)]
    pub(super) fn of(&self, kind: usize) -> &Network {
        #[repr(C, align(64))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("weights.bin"));
        match self {
            Self::BuiltIn => &bytemuck::cast_slice(&FILE.0)[kind],
            Self::Trained(networks) => &networks[kind],
        }
    }
}
