//! What a thread keeps from one search to the next.

use super::{
    counter_moves::CounterMoves,
    dead_ends::DeadEnds,
    history::History,
    vcf::{Four, Line},
};
use crate::{
    board::{Board, Dependencies, Three, Wishes},
    support::simd::Simd,
};

#[derive(Debug)]
pub(crate) struct ThreadData {
    pub board: Board,
    pub dead_ends: DeadEnds,
    pub history: History,
    pub counter_moves: CounterMoves,
    /// The attacker's threes along the line of a VCF. Those that it has used or spoilt stay.
    pub threes: Vec<Three>,
    /// The fours that each position on that line is to try, one list after another.
    /// The second stack has those that prepare no other, and so wait until all the rest have failed.
    pub fours: [Vec<Four>; 2],
    pub wishes: Wishes,
    pub dependencies: Dependencies,
    pub line: Line,
    /// Counts the listings of threats, each of which needs its own keys in `dead_ends`.
    pub listings: u64,
}

impl ThreadData {
    pub fn new(simd: Simd) -> Self {
        Self {
            board: Board::new(simd),
            dead_ends: DeadEnds::default(),
            history: History::default(),
            counter_moves: CounterMoves::default(),
            threes: Vec::new(),
            fours: Default::default(),
            wishes: Wishes::default(),
            dependencies: Dependencies::default(),
            line: Line::default(),
            listings: 0,
        }
    }
}
