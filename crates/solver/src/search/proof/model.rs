//! A known strategy that the proof search follows as far as it goes.
//!
//! Most replies to a quiet move hardly disturb the strategy that wins after a pass, and most of a
//! proof that is too long is short enough. So such a strategy is handed down the line with the moves.

use super::{Prover, node::Node};
use crate::{
    board::{Cell, Symmetry},
    net::Stage,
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
}

impl Model {
    pub fn advice(Strategy { cell, continuation }: Strategy) -> Self {
        Self { cell, continuation, symmetry: Symmetry::IDENTITY, is_proved: false }
    }

    pub fn proved(strategy: Strategy) -> Self {
        Self { is_proved: true, ..Self::advice(strategy) }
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
        let (symmetry, Strategy { cell, continuation }) =
            (self.symmetry.after(branch.symmetry), branch.strategy);
        Some(Self { cell: symmetry.apply(cell, size), continuation, symmetry, ..self })
    }

    /// The strategy that it stands for.
    pub(super) fn strategy(self, store: &Store, size: usize) -> Result<Strategy, OutOfRoom> {
        let continuation = store.mirrored(self.continuation, self.symmetry, size)?;
        Ok(Strategy { cell: self.cell, continuation })
    }
}

impl Prover<'_> {
    /// The model after a move of `node`, which is on the board and has `model`.
    #[inline(always)]
    pub(super) fn next_model(
        &self,
        node: &Node,
        model: Option<Model>,
        cell: Cell,
    ) -> Option<Model> {
        if node.stage == Stage::Attack {
            return model?.after_attack(cell);
        }
        // A VCF is found again sooner than it is followed.
        let pass =
            node.pass().and_then(|pass| pass.value.strategy().filter(|_| pass.value.steps > 0));
        if model.is_none() && pass.is_none() {
            return None;
        }
        self.model_after_reply(model, pass, cell)
    }

    /// `pass` is the position's own strategy against a pass.
    pub(super) fn model_after_reply(
        &self,
        model: Option<Model>,
        pass: Option<Strategy>,
        reply: Cell,
    ) -> Option<Model> {
        let (store, board) = (self.search.store, &self.search.thread.board);
        let listed = |reply| model?.after_listed(store, board.size(), reply);
        if let Some(next) = listed(reply) {
            return Some(next);
        }
        let advice = |model: Model| Model { is_proved: false, ..model };
        if let Some(model) = model
            && reply != Cell::PASS
            && board.four_at(!self.search.attacker, reply).is_some()
        {
            // Once the four is blocked, all is as it was.
            return Some(Model { cell: Cell::PASS, ..advice(model) });
        }
        match pass {
            Some(pass) => Some(self.turned_away(pass, reply)),
            None => listed(Cell::PASS).map(advice),
        }
    }

    /// In a symmetric position, the mirror image of `pass` that begins furthest from `reply`.
    fn turned_away(&self, pass: Strategy, reply: Cell) -> Model {
        let board = &self.search.thread.board;
        let distance = |model: &Model| {
            let [columns, rows] = [
                model.cell.column().abs_diff(reply.column()),
                model.cell.row().abs_diff(reply.row()),
            ];
            columns * columns + rows * rows
        };
        let turn = |symmetry: Symmetry| Model {
            cell: symmetry.apply(pass.cell, board.size()),
            symmetry,
            ..Model::advice(pass)
        };
        let own = Model::advice(pass);
        board.symmetries().map(turn).chain([own]).max_by_key(distance).unwrap_or(own)
    }
}
