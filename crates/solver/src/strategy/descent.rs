//! Follows stored strategies by the stones of a position, to find that position inside them.

use std::collections::HashSet;

use goren_rules::{Color, Position};

use super::{Branch, Continuation, Strategy};
use crate::{
    board::{Board, Cell, Key, Symmetry},
    support::simd::Simd,
};

/// A descent that meets more positions than this is given up.
const MOST_POSITIONS: usize = 20_000;

/// Where the lists of the strategies are kept, and who hears of the find.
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

/// The search for one position. It may set out from many starts, whose proofs often hold each other.
pub(crate) struct Descent<L> {
    pub lists: L,
    /// Those of the goal, by colour.
    stones: [Vec<Cell>; 2],
    to_move: Color,
    size: usize,
    /// It is made for the first start.
    board: Option<Box<Board>>,
    /// The lists that have led nowhere, each with the key of its position.
    seen: HashSet<(Key, Continuation, Symmetry)>,
}

impl<L: Lists> Descent<L> {
    pub fn new(lists: L, goal: &Position) -> Self {
        let of = |color| goal.stones(color).map(Cell::from).collect();
        Self {
            lists,
            stones: [Color::Black, Color::White].map(of),
            to_move: goal.to_move(),
            size: goal.size().get().into(),
            board: None,
            seen: HashSet::new(),
        }
    }

    /// Seeks the goal below `start`, whose strategy is `branch`, and says whether a find would do.
    pub fn seek(&mut self, start: &Position, branch: Branch) -> Result<bool, L::Error> {
        let has_all = |color| {
            start.stones(color).all(|point| self.stones[color as usize].contains(&point.into()))
        };
        if !has_all(Color::Black) || !has_all(Color::White) {
            return Ok(false);
        }
        let mut board = self.board.take().unwrap_or_else(|| Box::new(Board::new(Simd::detect())));
        board.load(start);
        let found = match branch.strategy.cell {
            Cell::PASS => self.defence(&mut board, start.to_move(), branch),
            _ => self.attack(&mut board, start.to_move(), branch),
        };
        self.board = Some(board);
        found
    }

    /// The stones of the goal that are still to be played.
    fn left(&self, board: &Board, color: Color) -> impl Iterator<Item = Cell> {
        self.stones[color as usize].iter().copied().filter(|&cell| board.is_free(cell))
    }

    fn is_goal(&self, board: &Board, mover: Color) -> bool {
        mover == self.to_move
            && self.left(board, mover).chain(self.left(board, !mover)).next().is_none()
    }

    fn leads_to_goal(&self, winner: Color, branch: Branch) -> bool {
        self.stones[winner as usize].contains(&branch.cell(self.size))
    }

    fn attack(
        &mut self,
        board: &mut Board,
        winner: Color,
        branch: Branch,
    ) -> Result<bool, L::Error> {
        // A proof says nothing of a reply that leaves a five, nor of what follows a five.
        if board.threatens_five(winner) {
            return Ok(false);
        }
        if self.is_goal(board, winner) {
            return self.lists.arrive(branch);
        }
        if !self.leads_to_goal(winner, branch) {
            return Ok(false);
        }
        let strategy = Strategy::against_any_reply(branch.strategy.continuation);
        after(board, winner, branch.cell(self.size), |board| {
            self.defence(board, !winner, Branch { strategy, ..branch })
        })
    }

    fn defence(
        &mut self,
        board: &mut Board,
        loser: Color,
        branch: Branch,
    ) -> Result<bool, L::Error> {
        if self.is_goal(board, loser) {
            return self.lists.arrive(branch);
        }
        let (list, turn) = (branch.strategy.continuation, branch.symmetry);
        let attacks = self.left(board, !loser).count();
        let turns = attacks + usize::from(self.to_move != loser);
        let mut replies: Vec<Cell> = self.left(board, loser).collect();
        if replies.len() > turns
            || self.seen.len() > MOST_POSITIONS
            || !self.seen.insert((board.key() ^ loser as u64, list, turn))
        {
            return Ok(false);
        }
        replies.extend((replies.len() < turns).then_some(Cell::PASS));
        let as_stored = |&reply: &Cell| turn.inverse().apply(reply, self.size);
        let answers = self.lists.answers(list, &Vec::from_iter(replies.iter().map(as_stored)))?;
        for (reply, answer) in replies.into_iter().zip(answers) {
            let Some(answer) = answer.map(|answer| answer.seen_under(turn)) else { continue };
            // Most answers lead elsewhere, which is quicker to see before the reply is played.
            let may_arrive = attacks == 0 || self.leads_to_goal(!loser, answer);
            if may_arrive && after(board, loser, reply, |board| self.attack(board, !loser, answer))?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// What `seek` finds after a move. There is nothing after one that is not legal.
fn after<E>(
    board: &mut Board,
    mover: Color,
    cell: Cell,
    seek: impl FnOnce(&mut Board) -> Result<bool, E>,
) -> Result<bool, E> {
    if cell == Cell::PASS {
        return seek(board);
    }
    if !board.is_free(cell) || !board.is_legal(mover, cell) {
        return Ok(false);
    }
    board.play(mover, cell);
    let found = seek(board);
    board.undo();
    found
}
