//! Won positions to tune on: from the judge's games, and composed from those.

use fastrand::Rng;
use goren_rules::{Color, Point, Position, Rule, Size};
use goren_solver::{
    Options, Solver,
    train::{Steering, solve_steered},
};
use serde::{Deserialize, Serialize};

use crate::{game::Game, generate::likely_game};

/// The nodes for a move of the games.
const GAME_NODES: u64 = 1_500;
/// A game's win is kept if it takes this part of the most nodes. The easier ones reward mere haste.
const GAME_PART: u64 = 25;
/// One game in so many gives the loser's turns, and not the winner's.
const LOSERS_PART: u8 = 4;
/// A puzzle may take this part of the most nodes.
const PUZZLE_PART: u64 = 25;
/// The changes that are tried on it.
const CHANGES: usize = 120;
/// The nodes of a proof that is as quick to show as any.
const SMALL_PROOF: usize = 10;
/// The nodes that a puzzle takes at least, for each one of its proof.
const LEAST_HIDING: f32 = 50.0;
/// Composers use no more stones.
const MOST_PUZZLE_STONES: usize = 30;

/// A position that one side wins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Win {
    rule: Rule,
    size: Size,
    /// Black's and White's in turn. They need not have been legal in this order.
    stones: Vec<Point>,
    /// Those that its first proof took.
    pub nodes: u64,
}

impl Win {
    /// None if both sides have a five, or two stones share a point.
    pub fn position(&self) -> Option<Position> {
        let side = |first| self.stones.iter().copied().skip(first).step_by(2).collect::<Vec<_>>();
        let to_move = [Color::Black, Color::White][self.stones.len() % 2];
        Position::with_stones(self.rule, self.size, &side(0), &side(1), Some(to_move)).ok()
    }
}

struct Prover<'a> {
    solver: Solver,
    steering: &'a Steering,
}

impl Prover<'_> {
    /// `win` with the nodes that its proof took, if `most_nodes` are enough, and the size of that proof.
    fn prove(&mut self, win: Win, most_nodes: u64) -> Option<(Win, usize)> {
        let mut options = within(most_nodes);
        options.proof = true;
        let answer = solve_steered(&mut self.solver, self.steering, &win.position()?, &options);
        let proof = answer.proof?;
        Some((Win { nodes: answer.nodes, ..win }, proof.node_count()))
    }
}

/// The options of a search that ends after so many `nodes`.
pub fn within(nodes: u64) -> Options {
    let mut options = Options::default();
    options.time = None;
    options.nodes = Some(nodes);
    options
}

/// The wins that one game gives: its own, and one that is composed. Each takes at most `most_nodes`.
pub fn wins(seed: u64, most_nodes: u64, steering: &Steering) -> (Vec<Win>, Option<Win>) {
    let mut random = Rng::with_seed(seed);
    let mut prover = Prover { solver: Solver::new(), steering };
    let mut game = likely_game(GAME_NODES, &mut random);
    // Without the loser's turns, the search for a loss would be tuned away.
    if random.u8(..LOSERS_PART) == 0 {
        game.moves.pop();
    }
    let mut wins = back_from_the_end(&mut prover, &game, most_nodes);

    let puzzle_nodes = most_nodes / PUZZLE_PART;
    let is_small =
        |win: &&Win| win.stones.len() <= MOST_PUZZLE_STONES && win.nodes < puzzle_nodes / 8;
    let draft = wins.iter().rfind(is_small);
    let puzzle = draft.and_then(|draft| composed(&mut prover, draft, puzzle_nodes, &mut random));
    wins.retain(|win| win.nodes >= most_nodes / GAME_PART);
    (wins, puzzle)
}

/// The turns of the side to move at the end, the last first, as far back as they are proved.
fn back_from_the_end(prover: &mut Prover<'_>, game: &Game, most_nodes: u64) -> Vec<Win> {
    let mut wins = Vec::new();
    for stones in (0..=game.moves.len()).rev().step_by(2).filter(|_| game.result != 0.5) {
        let stones = game.moves[..stones].to_vec();
        let turn = Win { rule: game.rule, size: game.size, stones, nodes: 0 };
        let Some((win, _)) = prover.prove(turn, most_nodes) else { break };
        // The turn before would most likely use up its nodes in vain.
        let is_last = win.nodes > most_nodes / 5;
        wins.push(win);
        if is_last {
            break;
        }
    }
    wins
}

/// Moves one stone at a time, as a composer does, and keeps each change that hides the win better.
/// A puzzle is hard to find and quick to show, so what counts is the nodes for each one of the proof.
fn composed(
    prover: &mut Prover<'_>,
    draft: &Win,
    most_nodes: u64,
    random: &mut Rng,
) -> Option<Win> {
    let mut best = draft.clone();
    let mut best_hiding = 0.0;
    for _ in 0..CHANGES {
        let changed = with_a_stone_moved(&best, random);
        let Some((changed, size)) = prover.prove(changed, most_nodes) else { continue };
        let hiding = changed.nodes as f32 / (size + SMALL_PROOF) as f32;
        if hiding > best_hiding {
            best = changed;
            best_hiding = hiding;
        }
    }
    (best_hiding >= LEAST_HIDING).then_some(best)
}

/// The stone goes near another. It may land on a third, which makes no position.
fn with_a_stone_moved(win: &Win, random: &mut Rng) -> Win {
    let mut changed = win.clone();
    let anchor = win.stones[random.usize(..win.stones.len())];
    let [column, row] =
        [anchor.column(), anchor.row()].map(|at| at.saturating_add_signed(random.i8(-2..=2)));
    changed.stones[random.usize(..win.stones.len())] = Point::new(column, row).unwrap_or(anchor);
    changed
}
