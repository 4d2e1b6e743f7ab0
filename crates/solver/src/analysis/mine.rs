//! Finds the puzzles in a game.

use goren_rules::{Color, Game, Move, Position};

use super::after;
use crate::{
    options::Options,
    puzzle::{Purpose, PuzzleCheck, PuzzleKind},
    solver::Solver,
};

/// A puzzle that comes sooner after another is taken for the same one.
const LEAST_GAP: usize = 5;
/// With more points to find, a position is won already, or the puzzle is a chore.
const MOST_POINTS: u32 = 12;

impl Solver {
    /// The sound and unique puzzles of `game`, each with the number of moves before it. None begins with
    /// a forced block, is seen at a glance, or has a move of an earlier one's solution. The limits
    /// hold for each position, and one that needs more is passed over.
    pub fn mine(
        &mut self,
        game: &Game,
        kind: Option<PuzzleKind>,
        options: &Options,
    ) -> Vec<(usize, PuzzleCheck)> {
        let mut position = game.start().clone();
        let mut puzzles = Vec::<(usize, PuzzleCheck)>::new();
        let positions = game.verdict().map_or(game.moves().len() + 1, |verdict| verdict.at);
        for at in (0..positions).take_while(|_| !options.cancel.is_cancelled()) {
            if at > 0 {
                position = after(&position, game.moves()[at - 1]);
            }
            if has_four(&position) || puzzles.last().is_some_and(|(last, _)| at < last + LEAST_GAP)
            {
                continue;
            }
            let check = self.puzzle(&position, kind, Purpose::Mine, options, &mut |_| {});
            let repeats = |(_, earlier): &(_, PuzzleCheck)| {
                attacks(earlier).any(|old| attacks(&check).any(|new| new == old))
            };
            if check.unique == Some(true) && !is_trivial(&check) && !puzzles.iter().any(repeats) {
                puzzles.push((at, check));
            }
        }
        puzzles
    }
}

fn has_four(position: &Position) -> bool {
    [Color::Black, Color::White]
        .into_iter()
        .any(|color| position.winning_points(color).next().is_some())
}

fn attacks(check: &PuzzleCheck) -> impl Iterator<Item = Move> + '_ {
    check.solution.iter().copied().step_by(if check.kind.asks_for_points() { 1 } else { 2 })
}

/// A plain four-three, a task that a win of a simpler kind meets, or one that nearly any point does.
fn is_trivial(check: &PuzzleCheck) -> bool {
    let least = match check.kind {
        PuzzleKind::Vcf => 3,
        PuzzleKind::ThreeMove | PuzzleKind::Vct => 2,
        PuzzleKind::Stones(stones) => stones.unwrap_or(4),
        PuzzleKind::DoubleKill | PuzzleKind::Find(_) | PuzzleKind::FindPoints => {
            return check.length > Some(MOST_POINTS);
        }
    };
    check.length < Some(least)
}
