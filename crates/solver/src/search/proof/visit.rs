//! What the proof search does on reaching a position: follows fours, and finds or makes its node.

use super::{
    Model, Prover,
    leaf::Look,
    node::{State, Value},
};
use crate::{
    board::Cell,
    search::limits::Stop,
    strategy::{Branch, Continuation, Strategy},
};

impl Prover<'_> {
    /// Works on the position until it is decided or `budget` more positions are made.
    pub fn visit(
        &mut self,
        attacking: bool,
        model: Option<Model>,
        budget: u32,
    ) -> Result<Value, Stop> {
        self.visit_by(false, attacking, model, budget)
    }

    /// Behind a `new_move` the position is seldom in the table, so the short searches run while
    /// memory is asked for it.
    pub(super) fn visit_by(
        &mut self,
        new_move: bool,
        attacking: bool,
        mut model: Option<Model>,
        budget: u32,
    ) -> Result<Value, Stop> {
        if let Some(value) = self.follow_fours(new_move, attacking, model, budget)? {
            return Ok(value);
        }
        let (key, is_late) = (self.key(attacking), new_move && model.is_none());
        if is_late {
            self.table.prefetch(key);
        } else if let Some(at) = self.table.find(key) {
            return self.work_on(at, model, budget);
        }
        self.search.tick()?;
        self.made += 1;
        if let Some(small) = model.take_if(|&mut model| attacking && self.can_simulate(model))
            && let Some(strategy) = self.simulate(small, true)?
        {
            return Ok(self.won(strategy));
        }
        let (stage, vcf) =
            match if attacking { self.look_at_attack()? } else { self.look_at_defence()? } {
                Look::Decided(value) => return Ok(value),
                Look::Open(stage, vcf) => (stage, vcf),
            };
        // A simulation's repair may have made it, too.
        if let Some(at) = self.table.find(key) {
            self.made -= 1;
            return self.work_on(at, model, budget);
        }
        let node = self.new_node(stage, vcf, model);
        let value = node.value;
        let at = self.table.add(key, node)?;
        if budget > 1 { self.work_on(at, model, budget - 1) } else { Ok(value) }
    }

    /// The value of a position that needs no node: one with a five to play, with one move or none,
    /// or with a proof.
    #[inline(always)]
    fn follow_fours(
        &mut self,
        new_move: bool,
        attacking: bool,
        model: Option<Model>,
        budget: u32,
    ) -> Result<Option<Value>, Stop> {
        let (mover, store, board) =
            (self.mover(attacking), self.search.store, &mut self.search.thread.board);
        let value = if board.threatens_five(mover) || self.plies < 2 {
            let five = self.search.five().filter(|_| attacking && self.plies > 0);
            five.map_or(Value::FAILED, |strategy| Value::won(strategy, 0.0))
        } else if let Some(model) = model
            && model.is_proved
            && store.plies(model.continuation) + u32::from(attacking) <= self.plies
        {
            let cell = if attacking { model.cell } else { Cell::PASS };
            let strategy = model.strategy(store, board.size())?;
            self.won(Strategy { cell, ..strategy })
        } else if board.threatens_five(!mover) {
            let mut legal = board.blocks(!mover).filter(|&block| board.is_legal(mover, block));
            match (legal.next(), legal.next()) {
                (Some(block), None) => {
                    return self.visit_forced(new_move, attacking, block, model, budget).map(Some);
                }
                (None, _) if attacking => Value::FAILED,
                (None, _) => Value::won_against_any_reply(Continuation::UNSTOPPABLE, 0.0),
                _ => return Ok(None),
            }
        } else {
            return Ok(None);
        };
        self.made += 1;
        Ok(Some(value))
    }

    fn visit_forced(
        &mut self,
        new_move: bool,
        attacking: bool,
        block: Cell,
        model: Option<Model>,
        budget: u32,
    ) -> Result<Value, Stop> {
        let model = model.and_then(|model| match attacking {
            true => model.after_attack(block),
            false => self.model_after_reply(Some(model), None, block),
        });
        let next = self.after(attacking, block, |prover| {
            prover.visit_by(new_move, !attacking, model, budget)
        })?;
        Ok(match next.state() {
            State::Won(strategy) if attacking => {
                Value::won(Strategy { cell: block, ..strategy }, next.cost())
            }
            State::Won(strategy) => Value::won_against_any_reply(
                self.search.store.add(&mut [Branch::new(block, strategy)])?,
                next.cost(),
            ),
            _ => next,
        })
    }
}
