//! Follows a stored strategy by the stones of a position, to find that position inside it.

use std::collections::HashSet;

use goren_rules::{Color, Position};

use super::{Branch, Continuation, Strategy};
use crate::board::{Cell, Key, Symmetry, stone_key};

/// A descent that meets more positions than this is given up.
const MOST_POSITIONS: usize = 20_000;

/// Where the lists of the strategy are kept, and who hears of the find.
pub(crate) trait Lists {
    type Error;

    /// The branch of `list` that answers each of `replies`, if one does.
    fn answers(
        &self,
        list: Continuation,
        replies: &[Cell],
    ) -> Result<Vec<Option<Branch>>, Self::Error>;

    /// `branch` is a strategy for the position, with no move if the loser is to move. Says whether that will do.
    fn arrive(&mut self, branch: Branch) -> Result<bool, Self::Error>;
}

/// Seeks `goal` below `start`, whose strategy is `branch`, and says whether a find would do.
pub(crate) fn descend<L: Lists>(
    lists: &mut L,
    start: &Position,
    branch: Branch,
    goal: &Position,
) -> Result<bool, L::Error> {
    let mover_wins = branch.strategy.cell != Cell::PASS;
    let winner = if mover_wins { start.to_move() } else { !start.to_move() };
    let size = goal.size().get().into();
    let mut descent = Descent { lists, goal, winner, size, seen: HashSet::new() };
    descent.attack(start, Key::default(), branch)
}

struct Descent<'a, L> {
    lists: &'a mut L,
    goal: &'a Position,
    winner: Color,
    size: usize,
    seen: HashSet<(Key, Continuation, Symmetry)>,
}

impl<L: Lists> Descent<'_, L> {
    fn left(&self, position: &Position, color: Color) -> impl Iterator<Item = Cell> {
        self.goal.stones(color).filter(|&point| position.is_free(point)).map(Cell::from)
    }

    fn leads_to_goal(&self, cell: Cell) -> bool {
        cell.point().is_none_or(|point| self.goal.stone(point) == Some(self.winner))
    }

    /// `branch` is the strategy for `position`, whose new stones have `key`.
    fn attack(&mut self, position: &Position, key: Key, branch: Branch) -> Result<bool, L::Error> {
        let cell = branch.cell(self.size);
        let is_goal = position == self.goal;
        if !is_goal && !self.leads_to_goal(cell) {
            return Ok(false);
        }
        // A proof says nothing of a reply that leaves a five, nor of what follows a five.
        if cell != Cell::PASS && position.winning_points(self.winner).next().is_some() {
            return Ok(false);
        }
        if is_goal {
            return self.lists.arrive(branch);
        }
        let mut after = position.clone();
        if cell != Cell::PASS && after.play(cell.to_move()).is_err() {
            return Ok(false);
        }
        let strategy = Strategy::against_any_reply(branch.strategy.continuation);
        self.defence(&after, key ^ stone_key(self.winner, cell), Branch { strategy, ..branch })
    }

    fn defence(&mut self, position: &Position, key: Key, branch: Branch) -> Result<bool, L::Error> {
        if position == self.goal {
            return self.lists.arrive(branch);
        }
        let (list, turn) = (branch.strategy.continuation, branch.symmetry);
        let attacks = self.left(position, self.winner).count();
        let turns = attacks + usize::from(self.goal.to_move() == self.winner);
        let mut replies: Vec<Cell> = self.left(position, !self.winner).collect();
        if replies.len() > turns
            || self.seen.len() > MOST_POSITIONS
            || !self.seen.insert((key, list, turn))
        {
            return Ok(false);
        }
        replies.extend((replies.len() < turns).then_some(Cell::PASS));
        let as_stored = |&reply: &Cell| turn.inverse().apply(reply, self.size);
        let answers = self.lists.answers(list, &Vec::from_iter(replies.iter().map(as_stored)))?;
        for (reply, answer) in replies.into_iter().zip(answers) {
            let Some(answer) = answer.map(|answer| answer.seen_under(turn)) else { continue };
            // Most answers lead elsewhere, which is quicker to see than a foul.
            if attacks > 0 && !self.leads_to_goal(answer.cell(self.size)) {
                continue;
            }
            let mut next = position.clone();
            if next.play(reply.to_move()).is_ok()
                && self.attack(&next, key ^ stone_key(!self.winner, reply), answer)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
