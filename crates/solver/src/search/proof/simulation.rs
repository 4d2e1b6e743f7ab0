//! Kawano's simulation: tries a small model of threats on a similar position, depth first.
//!
//! Following it, and searching only where it breaks, is far cheaper than finding a new strategy.

use super::{
    Prover,
    model::{self, Model},
    node::{Node, Value},
    side::Side,
};
use crate::{
    board::Cell,
    net::Stage,
    search::{
        Found, Fours,
        tuning::simulation::{DEAREST_MODEL, LEAST_SIZE_TO_KEEP, POSITIONS_A_UNIT_OF_WORK},
    },
    strategy::{Branch, Continuation, Store, Strategy},
};

pub(super) struct Simulation<'p, 'a> {
    prover: &'p mut Prover<'a>,
    /// The positions of the new proof so far.
    size: u32,
    /// The positions that may still be searched where the model fails.
    repairs: u32,
}

impl<'p, 'a> Simulation<'p, 'a> {
    pub fn can_follow(store: &Store, model: Model) -> bool {
        !model.is_proved
            && !store.has_quiet_move(model.continuation)
            && store.size(model.continuation) <= DEAREST_MODEL
    }

    /// A win for the attacker, who is to move, along the lines of `model`.
    pub fn run(prover: &'p mut Prover<'a>, model: Model, repairs: u32) -> Found<Strategy> {
        let mut simulation = Self { prover, size: 0, repairs };
        let found = simulation.attack(Some(model))?;
        simulation.prover.made += simulation.size / POSITIONS_A_UNIT_OF_WORK;
        Ok(found)
    }

    fn attack(&mut self, mut model: Option<Model>) -> Found<Strategy> {
        let bound = self.prover.scope.bound;
        let search = &mut self.prover.search;
        search.tick()?;
        let attacker = search.attacker;
        let board = &mut search.thread.board;
        if board.threatens_five(attacker) || !bound.allows(3) {
            return Ok(search.five().filter(|_| bound.allows(1)));
        }
        if board.threatens_five(!attacker) {
            let Some(block) = board.blocks(!attacker).next() else { return Ok(None) };
            let blocking = model.and_then(|model| model.after_attack(block));
            model = blocking.map(|model| Model { cell: block, ..model });
        }
        if let Some(model) = model
            && board.is_free(model.cell)
            && board.is_legal(attacker, model.cell)
        {
            let played = self.prover.play(Side::Attacker, model.cell);
            let found = self.defend(model);
            self.prover.take_back(played);
            if let Some(continuation) = found? {
                return Ok(Some(Strategy { cell: model.cell, continuation }));
            }
        }
        self.repair()
    }

    /// Where the model fails, a small proof search looks for another win.
    #[inline(always)]
    fn repair(&mut self) -> Found<Strategy> {
        if self.repairs == 0 {
            return Ok(None);
        }
        let made_before = self.prover.made;
        let budget = self.repairs.min(self.prover.guide.style.one_repair as u32);
        let value = self.prover.visit(Side::Attacker, None, budget)?;
        // The first position is free, so that a repair by a VCF costs nothing.
        let spent = self.prover.made - made_before - 1;
        self.repairs = self.repairs.saturating_sub(spent);
        Ok(value.strategy())
    }

    fn defend(&mut self, model: Model) -> Found<Continuation> {
        let table = self.prover.table;
        let attacker = self.prover.search.attacker;
        let board = &self.prover.search.thread.board;
        if board.threatens_five(!attacker) {
            return Ok(None);
        }
        if board.threatens_five(attacker) {
            return self.refute_blocks(model);
        }
        let key = self.prover.key(Side::Defender);
        table.prefetch(key);
        let Some(threat) = self.threat()? else { return Ok(None) };
        let known = table.find(key).map(|at| table.lock(at).value);
        if let Some(strategy) = known.and_then(Value::strategy) {
            self.size += 1;
            return Ok(Some(strategy.continuation));
        }

        let size_before = self.size;
        let mut branches = vec![Branch::new(Cell::PASS, threat)];
        let replies = self.prover.search.zone(threat)?;
        for reply in replies.iter() {
            if self.prover.search.thread.board.is_legal(!attacker, reply) {
                self.size += 1;
                let Some(strategy) = self.refute(model, reply)? else { return Ok(None) };
                branches.push(Branch::new(reply, strategy));
            }
        }
        let continuation = self.prover.search.store.add(&mut branches)?;
        if self.size > size_before + LEAST_SIZE_TO_KEEP && table.find(key).is_none() {
            let value = self.prover.won(Strategy::against_any_reply(continuation));
            table.add(key, Node::new(Stage::Threat, value), &[])?;
        }
        Ok(Some(continuation))
    }

    /// The VCF that follows a pass.
    #[inline(always)]
    fn threat(&mut self) -> Found<Strategy> {
        let bound = self.prover.scope.bound.after_move();
        match self.prover.search.vcf(Fours::Quick, bound.plies)? {
            None if bound.is_set() => self.prover.search.vcf(Fours::Every, bound.plies),
            quick => Ok(quick),
        }
    }

    fn refute_blocks(&mut self, model: Model) -> Found<Continuation> {
        let attacker = self.prover.search.attacker;
        let unused = Branch::new(Cell::PASS, Strategy::against_any_reply(Continuation::FIVE));
        // A four has one block, or two under caro.
        let mut branches = [unused; 2];
        let mut count = 0;
        for block in self.prover.search.thread.board.blocks(attacker) {
            if self.prover.search.thread.board.is_legal(!attacker, block) {
                let Some(strategy) = self.refute(model, block)? else { return Ok(None) };
                branches[count] = Branch::new(block, strategy);
                count += 1;
            }
        }
        Ok(Some(self.prover.search.store.add(&mut branches[..count])?))
    }

    #[inline(always)]
    fn refute(&mut self, model: Model, reply: Cell) -> Found<Strategy> {
        let next = model::after_reply(&self.prover.search, Some(model), None, reply);
        let played = self.prover.play(Side::Defender, reply);
        let found = self.attack(next);
        self.prover.take_back(played);
        found
    }
}
