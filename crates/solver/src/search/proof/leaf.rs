//! The first look at a position: its model, a quick VCF for each side, and then the network's estimate.

use super::{
    Breadth, Model, Prover,
    node::{Edge, Node, Value},
};
use crate::{
    board::Cell,
    net::Stage,
    search::{
        Fours, Search,
        dead_ends::ANY_LENGTH,
        limits::Stop,
        tuning::{
            bound::{EXACT_PLIES, EXCESS_COST, LEAST_PLIES, PLIES_A_BIT, PROVED_COST},
            simulation::ADVICE_MARGIN,
            widening::FEW_CELLS,
        },
    },
    strategy::Strategy,
};

/// What the short searches make of a position.
pub(super) enum Look {
    Decided(Value),
    /// With the VCF that follows a pass, if the defender is to move against one.
    Open(Stage, Option<Strategy>),
}

impl Prover<'_> {
    pub(super) fn look_at_attack(&mut self) -> Result<Look, Stop> {
        if let Some(strategy) = self.search.vcf(Fours::Quick, self.plies)? {
            return Ok(Look::Decided(Value::won(strategy, 0.0)));
        }
        if self.plies <= EXACT_PLIES {
            let found = self.search.attack(self.plies)?;
            return Ok(Look::Decided(found.map_or(Value::FAILED, |strategy| self.won(strategy))));
        }
        let board = &self.search.thread.board;
        if board.free_count() <= FEW_CELLS && board.cannot_make_five(self.search.attacker) {
            return Ok(Look::Decided(Value::FAILED));
        }
        Ok(Look::Open(Stage::Attack, None))
    }

    pub(super) fn look_at_defence(&mut self) -> Result<Look, Stop> {
        let (plies, search) = (self.plies_after_move(), &mut self.search);
        if search.thread.board.threatens_five(search.attacker) {
            return Ok(Look::Open(Stage::Threat, None));
        }
        let mut after_pass = search.vcf(Fours::Quick, plies)?;
        let is_needed = self.breadth != Breadth::Everything;
        // A defender with a VCF of its own has no need to defend.
        if (after_pass.is_none() && self.breadth == Breadth::PlainThreats)
            || search.with_sides_exchanged(Search::quick_vcf)?.is_some()
        {
            return Ok(Look::Decided(Value::FAILED));
        }
        if after_pass.is_none() && is_needed {
            search.thread.dead_ends.start_small_search();
            after_pass = search.vcf(Fours::Every, plies)?;
        }
        Ok(match after_pass {
            Some(_) => Look::Open(Stage::Threat, after_pass),
            None if is_needed => Look::Decided(Value::FAILED),
            None => Look::Open(Stage::Quiet, None),
        })
    }

    /// `model` is one that simulation has not ruled out.
    pub(super) fn new_node(
        &mut self,
        stage: Stage,
        vcf: Option<Strategy>,
        model: Option<Model>,
    ) -> Node {
        let (search, store) = (&self.search, self.search.store);
        let mut cost = self.evaluator.estimate(&search.thread.board, stage, search.mode);
        if self.plies < ANY_LENGTH {
            cost += EXCESS_COST * (LEAST_PLIES + PLIES_A_BIT * cost - self.plies as f32).max(0.0);
        }
        let mut node = Node::new(stage, Value::open(cost));
        cost = node.estimate + search.thread.history.correction(self.correction_key(stage));
        if let Some(model) = model {
            let plies = store.plies(model.continuation) + u32::from(stage == Stage::Attack);
            let size = store.size(model.continuation);
            let excess = plies.saturating_sub(self.plies) as f32;
            let own = if model.is_proved { size.min(PROVED_COST) } else { size };
            cost = cost.min(own + ADVICE_MARGIN + EXCESS_COST * excess);
        }
        node.correct(cost);
        if stage == Stage::Quiet {
            node.symmetries = search.thread.board.symmetries().count() as u8;
        }
        let mut pass = Edge::new(Cell::PASS, 0);
        if let Some(vcf) = vcf {
            (pass.value, pass.work) = (Value::won(vcf, 0.0), 1);
        } else if model.is_some() {
            // The pass need not wait for the replies that are likeliest to hold, since none did.
            (pass.value, pass.work) = (node.value, 1);
        }
        if vcf.is_some() || stage == Stage::Quiet {
            node.edges = Box::new([pass]);
        }
        node
    }
}
