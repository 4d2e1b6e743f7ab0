//! Puzzles from games, none of them twice.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use goren_rules::{Move, Position, Symmetry};
use goren_solver::{PuzzleCheck, PuzzleKind, Solver};
use serde::Serialize;

use crate::Problem;

/// A puzzle from a game. As JSON it is a position, with `at` and the keys of the check.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MinedPuzzle {
    /// The number of the game's moves before it.
    pub at: usize,
    /// Its stones and side to move.
    #[serde(flatten)]
    pub position: Position,
    /// It is sound and unique.
    #[serde(flatten)]
    pub check: PuzzleCheck,
}

impl Problem {
    /// The puzzles in the game, as [`Solver::mine`] finds them.
    pub fn mine(&self, kind: Option<PuzzleKind>, solver: &mut Solver) -> Vec<MinedPuzzle> {
        let puzzle = |(at, check)| MinedPuzzle {
            at,
            position: self.game.truncated(at).position().clone(),
            check,
        };
        solver.mine(&self.game, kind, &self.options).into_iter().map(puzzle).collect()
    }
}

/// Knows the puzzles that it has been shown: mirrored, further along their solutions, or with other
/// stones around the same solution.
#[derive(Clone, Debug, Default)]
pub struct SeenPuzzles(HashSet<u64>);

impl SeenPuzzles {
    /// Remembers `puzzle` if it is new, and says whether it is.
    pub fn insert(&mut self, puzzle: &MinedPuzzle) -> bool {
        let (mut position, solution) = (puzzle.position.clone(), &puzzle.check.solution);
        let mut keys = vec![least_hash(|symmetry| position.transformed(symmetry))];
        if !puzzle.check.kind.asks_for_points() {
            for &next in solution {
                _ = position.play(next);
                keys.push(least_hash(|symmetry| position.transformed(symmetry)));
            }
            // A solution that ends as another does is that one, begun sooner or later.
            let ending = solution.iter().rev().skip(2).take(5);
            let image = |symmetry| {
                ending
                    .clone()
                    .map(|next| next.transformed(symmetry, position.size()))
                    .collect::<Vec<Option<Move>>>()
            };
            keys.push(least_hash(image));
        }
        let is_new = !keys.iter().any(|key| self.0.contains(key));
        self.0.extend(keys.into_iter().filter(|_| is_new));
        is_new
    }
}

fn least_hash<T: Hash>(image: impl Fn(Symmetry) -> T) -> u64 {
    let hash = |&symmetry| {
        let mut hasher = DefaultHasher::new();
        image(symmetry).hash(&mut hasher);
        hasher.finish()
    };
    Symmetry::ALL.iter().map(hash).min().unwrap_or_default()
}
