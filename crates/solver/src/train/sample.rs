//! What a proof search has found out about one position. It does not depend on the design of the network.

use goren_rules::{Color, Point, Position, Rule, Size};
use serde::{Deserialize, Serialize};

use crate::{
    board::{Board, Cell},
    mode::Mode,
    net::{Evaluator, Stage, Weights, game, weights::GAMES},
    search::proof::node::{State, Value},
    support::simd::Simd,
};

/// The stage and the mode of each head.
const HEADS: [(Stage, Mode); 5] = [
    (Stage::Attack, Mode::Full),
    (Stage::Threat, Mode::Full),
    (Stage::Quiet, Mode::Full),
    (Stage::Attack, Mode::Vct),
    (Stage::Threat, Mode::Vct),
];

/// The steps of a stored cost in one bit.
const STEPS_A_BIT: f32 = 5.0;

/// Its cells are numbered `column * 32 + row`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    /// The kind of game, of those that have their own weights.
    pub game: u8,
    /// That of the board.
    pub size: u8,
    /// The kind of position and search, of those that have their own head.
    pub head: u8,
    /// The attacker's and the defender's.
    pub stones: [Vec<u16>; 2],
    /// Those that the search may try.
    pub moves: Moves,
    /// What the position came to.
    pub finding: Finding,
    /// The moves that were tried, without the pass.
    pub tried: Vec<(u16, Finding)>,
    /// Whether it was chosen before any work on it, and so by chance alone.
    pub is_probe: bool,
}

/// Some of the free cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Moves {
    /// These.
    Only(Vec<u16>),
    /// The others.
    AllBut(Vec<u16>),
}

/// How a search of a position or a move has ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// For the attacker.
    pub result: Ending,
    steps: u8,
    /// The positions that were made.
    pub work: u32,
}

/// What is proved of an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// Nothing.
    Open,
    /// It wins.
    Won,
    /// It does not.
    Failed,
}

impl Sample {
    /// Whether its kinds exist and its cells are on its board, as in any that a search has taken.
    pub fn is_sound(&self) -> bool {
        let (Moves::Only(listed) | Moves::AllBut(listed)) = &self.moves;
        let tried = self.tried.iter().map(|(cell, _)| cell);
        let mut cells = self.stones.iter().flatten().chain(listed).chain(tried);
        let side = u16::from(self.size);
        usize::from(self.game) < GAMES
            && usize::from(self.head) < HEADS.len()
            && Size::new(self.size).is_some()
            && cells.all(|cell| cell / 32 < side && cell % 32 < side)
    }

    /// Whether the attacker is to move.
    pub fn is_attack(&self) -> bool {
        HEADS[usize::from(self.head)].0 == Stage::Attack
    }

    /// Whether its search tried threats alone.
    pub fn is_among_threats(&self) -> bool {
        HEADS[usize::from(self.head)].1 == Mode::Vct
    }

    /// The channel that shortlists its moves.
    pub fn prior(&self) -> usize {
        let (stage, mode) = HEADS[usize::from(self.head)];
        stage.prior(mode)
    }

    /// What a search by `weights` guesses: the cost, and the score of each free cell in bits.
    pub fn guess(&self, weights: Weights) -> Option<(f32, Vec<(u16, f32)>)> {
        let mut games =
            Rule::ALL.iter().flat_map(|&rule| [(rule, Color::Black), (rule, Color::White)]);
        let (rule, attacker) =
            games.find(|&(rule, attacker)| game(rule, attacker) == usize::from(self.game))?;
        let [black, white] = [Color::Black, Color::White].map(|color| -> Vec<Point> {
            let stones = &self.stones[usize::from(color != attacker)];
            stones.iter().filter_map(|&cell| Cell(cell).point()).collect()
        });
        let size = Size::new(self.size)?;
        let mut board = Board::new(Simd::detect());
        board.load(&Position::with_stones(rule, size, &black, &white, Some(attacker)).ok()?);
        let (stage, mode) = HEADS[usize::from(self.head)];
        let mut evaluator = Evaluator::new(weights, attacker);
        let mut scores = Vec::new();
        evaluator.score(&board, (stage, mode), &board.free(), &mut scores);
        let scores = scores.iter().map(|scored| (scored.cell().0, scored.eighths() as f32 / 8.0));
        Some((evaluator.estimate(&board, stage, mode), scores.collect()))
    }
}

impl Finding {
    pub(super) fn new(value: Value, cost: f32, work: u32) -> Self {
        let result = match value.state() {
            State::Open => Ending::Open,
            State::Won(_) => Ending::Won,
            State::Failed => Ending::Failed,
        };
        Self { result, steps: (cost * STEPS_A_BIT).round() as u8, work }
    }

    /// That of the whole proof, in bits.
    pub fn cost(self) -> f32 {
        f32::from(self.steps) / STEPS_A_BIT
    }
}
