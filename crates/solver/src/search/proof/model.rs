//! A known strategy that the proof search follows as far as it goes.
//!
//! Most replies to a quiet move hardly disturb the strategy that wins after a pass, and most of a
//! proof that is too long is short enough. So such a strategy is handed down the line with the moves.

use super::{Locked, side::Side};
use crate::{
    board::{Board, Cell, Symmetry},
    search::Search,
    strategy::{Continuation, OutOfRoom, Store, Strategy},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Model {
    /// The attacker's move, where it is to move. [`Cell::PASS`] stands for any forced block.
    pub cell: Cell,
    pub continuation: Continuation,
    /// Applies to the continuation, and has been applied to the cell.
    pub symmetry: Symmetry,
    /// Whether it was proved for this very position. Otherwise it is only advice, and every reply
    /// is refuted again.
    pub is_proved: bool,
    /// Whether it is advice that is known to win this very position, so that no other attack need be tried.
    pub is_route: bool,
}

impl Model {
    pub fn advice(Strategy { cell, continuation }: Strategy) -> Self {
        Self { cell, continuation, symmetry: Symmetry::IDENTITY, is_proved: false, is_route: false }
    }

    pub fn route(strategy: Strategy) -> Self {
        Self { is_route: true, ..Self::advice(strategy) }
    }

    pub fn proved(strategy: Strategy) -> Self {
        Self { is_proved: true, ..Self::advice(strategy) }
    }

    /// The length of its win, with `to_move` to move.
    #[inline(always)]
    pub(super) fn plies(self, store: &Store, to_move: Side) -> u32 {
        store.plies(self.continuation) + u32::from(to_move.is_attacker())
    }

    /// The model after the attacker's move on `cell`.
    #[inline(always)]
    pub(super) fn after_attack(self, cell: Cell) -> Option<Self> {
        (self.cell == cell || self.cell == Cell::PASS).then_some(self)
    }

    /// The model after a reply that it lists.
    pub(super) fn after_listed(self, store: &Store, size: usize, reply: Cell) -> Option<Self> {
        let stored = self.symmetry.inverse().apply(reply, size);
        let branch = store.branches(self.continuation).find(|branch| branch.reply == stored)?;
        let symmetry = self.symmetry.after(branch.symmetry);
        let Strategy { cell, continuation } = branch.strategy;
        Some(Self { cell: symmetry.apply(cell, size), continuation, symmetry, ..self })
    }

    /// The strategy that it stands for.
    pub(super) fn strategy(self, store: &Store, size: usize) -> Result<Strategy, OutOfRoom> {
        let continuation = store.mirrored(self.continuation, self.symmetry, size)?;
        Ok(Strategy { cell: self.cell, continuation })
    }
}

/// The model after a move of `node`, which is on the board and has `model`.
#[inline(always)]
pub(super) fn after_move(
    search: &Search<'_>,
    node: &Locked<'_>,
    model: Option<Model>,
    cell: Cell,
) -> Option<Model> {
    if node.side().is_attacker() {
        return model?.after_attack(cell);
    }
    // A VCF has no cost, and is found again sooner than it is followed.
    let pass = node.edges().pass().filter(|pass| pass.value.fixed_cost > 0);
    let after_pass = pass.and_then(|pass| pass.value.strategy());
    if model.is_none() && after_pass.is_none() {
        return None;
    }
    after_reply(search, model, after_pass, cell)
}

/// The model after `reply`. `after_pass` is the position's own strategy against a pass.
pub(super) fn after_reply(
    search: &Search<'_>,
    model: Option<Model>,
    after_pass: Option<Strategy>,
    reply: Cell,
) -> Option<Model> {
    let board = &search.thread.board;
    let listed = |reply| model?.after_listed(search.store, board.size(), reply);
    if let Some(next) = listed(reply) {
        return Some(next);
    }
    let as_advice = |model: Model| Model { is_proved: false, is_route: false, ..model };
    if let Some(model) = model
        && reply != Cell::PASS
        && board.four_at(!search.attacker, reply).is_some()
    {
        // Once the four is blocked, all is as it was.
        return Some(Model { cell: Cell::PASS, ..as_advice(model) });
    }
    match after_pass {
        Some(strategy) => Some(turned_away(board, strategy, reply)),
        None => listed(Cell::PASS).map(as_advice),
    }
}

/// In a symmetric position, the mirror image of `strategy` that begins furthest from `reply`.
fn turned_away(board: &Board, strategy: Strategy, reply: Cell) -> Model {
    let own = Model::advice(strategy);
    let turn = |symmetry: Symmetry| Model {
        cell: symmetry.apply(strategy.cell, board.size()),
        symmetry,
        ..own
    };
    let squared_distance = |model: &Model| {
        let columns = model.cell.column().abs_diff(reply.column());
        let rows = model.cell.row().abs_diff(reply.row());
        columns * columns + rows * rows
    };
    board.symmetries().map(turn).chain([own]).max_by_key(squared_distance).unwrap_or(own)
}
