//! What a thread keeps from one search to the next.

use super::{
    counter_moves::CounterMoves,
    dead_ends::DeadEnds,
    history::History,
    tuning::vcf::FIRST_ROOM,
    vcf::{Four, Line, Round},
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
    /// Once a line has been named.
    pub line: Option<Box<Line>>,
    /// The win that is being rid of its needless fours.
    pub rounds: Vec<Round>,
    /// Counts the searches that need keys of their own in `dead_ends`.
    pub salts: u64,
}

impl ThreadData {
    pub fn new(simd: Simd) -> Self {
        Self {
            board: Board::new(simd),
            dead_ends: DeadEnds::default(),
            history: History::default(),
            counter_moves: CounterMoves::default(),
            threes: Vec::with_capacity(FIRST_ROOM),
            fours: [(); 2].map(|()| Vec::with_capacity(FIRST_ROOM)),
            wishes: Wishes::default(),
            dependencies: Dependencies::default(),
            line: None,
            rounds: Vec::with_capacity(FIRST_ROOM),
            salts: 0,
        }
    }
}
