//! Makes a proof smaller, and no longer, in one walk over it.
//!
//! The search keeps the first win that it finds. Here a reply gets a sibling's strategy where that
//! wins too, and an attack gives way to a rival whose proof is smaller. What follows a pass stays as
//! it is, since its zone decides which replies are listed.

use super::{
    Model, Prover,
    node::{Node, Value},
};
use crate::{
    board::{Cell, Key},
    net::Stage,
    search::{
        Fours,
        limits::Stop,
        tuning::reduction::{
            HOPELESS_RIVAL, LEAST_SIZE_FOR_RIVALS, LEAST_SIZE_TO_REMEMBER, RIVALS, SIBLINGS,
        },
    },
    strategy::{Branch, Continuation, Strategy},
    support::{hash::mix, logarithm::exp2},
};

/// One walk. Threads share it through the table, where each position that is done has its new strategy.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reduction {
    /// The positions that a rival may take, for each line of the proof that it is to beat.
    pub effort: f32,
    /// Only puts together what an interrupted walk has done.
    pub is_finishing: bool,
    /// Takes the largest branches first, so as to meet another thread halfway.
    pub is_reversed: bool,
}

impl Prover<'_> {
    /// `model` must be proved.
    pub fn reduce(
        &mut self,
        attacking: bool,
        model: Model,
        walk: Reduction,
    ) -> Result<Value, Stop> {
        let strategy = match attacking {
            true => self.reduce_attack(model, walk)?,
            false => Strategy::against_any_reply(self.reduce_defence(model, walk)?),
        };
        Ok(self.won(strategy))
    }

    /// Searches the first few moves of `node`, which is won, and gives it the smallest win found.
    pub fn look_for_smaller_win(&mut self, node: &mut Node, effort: f32) -> Result<(), Stop> {
        for edge in node.edges.iter_mut().take(RIVALS) {
            let (size, mut budget) = (node.value.cost(), 3);
            while edge.is_open() && budget as f32 <= effort * exp2(size) + 2.0 {
                edge.value =
                    self.after(true, edge.cell, |prover| prover.visit(false, None, budget))?;
                (edge.work, budget) = (edge.work + budget, budget.saturating_mul(2));
                if edge.value.cost() > HOPELESS_RIVAL * (size + 4.0) {
                    break;
                }
            }
            if let Some(strategy) = edge.value.strategy().filter(|_| edge.value.cost() < size) {
                node.value =
                    Value::won(Strategy { cell: edge.cell, ..strategy }, edge.value.cost());
            }
        }
        Ok(())
    }

    fn reduce_attack(&mut self, mut model: Model, walk: Reduction) -> Result<Strategy, Stop> {
        self.search.tick()?;
        let (store, board) = (self.search.store, &self.search.thread.board);
        let (size, is_free) =
            (store.size(model.continuation), !board.threatens_five(!self.search.attacker));
        if size == 0.0 {
            return Ok(model.strategy(store, board.size())?);
        }
        let key = self.key(true) ^ mix(walk.effort.to_bits().into());
        if let Some(chosen) =
            self.table.find(key).and_then(|at| self.table.lock(at).value.strategy())
        {
            model = Model::proved(chosen);
        } else if is_free
            && size >= LEAST_SIZE_FOR_RIVALS
            && walk.effort > 0.0
            && !walk.is_finishing
        {
            let own = model.strategy(store, board.size())?;
            let chosen = self.smallest_win(own, walk.effort)?;
            self.keep(key, self.won(chosen), size)?;
            model = Model::proved(chosen);
        }
        let continuation =
            self.after(true, model.cell, |prover| prover.reduce_defence(model, walk))?;
        Ok(Strategy { cell: model.cell, continuation })
    }

    fn smallest_win(&mut self, own: Strategy, effort: f32) -> Result<Strategy, Stop> {
        if let Some(vcf) = self.search.vcf(Fours::Quick, self.plies)? {
            return Ok(vcf);
        }
        let mut node = Node::new(Stage::Attack, self.won(own));
        self.widen(&mut node, None)?;
        node.edges
            .iter_mut()
            .filter(|edge| edge.cell == own.cell)
            .for_each(|edge| edge.value = node.value);
        let looked = self.look_for_smaller_win(&mut node, effort);
        self.table.set_edges(&mut node, Box::default());
        looked.map(|()| node.value.strategy().unwrap_or(own))
    }

    fn reduce_defence(&mut self, model: Model, walk: Reduction) -> Result<Continuation, Stop> {
        let (store, side) = (self.search.store, self.search.thread.board.size());
        let (size, key) =
            (store.size(model.continuation), self.key(false) ^ mix(walk.effort.to_bits().into()));
        let is_kept = size >= LEAST_SIZE_TO_REMEMBER;
        let mut entry = self.table.find(key).filter(|_| is_kept);
        if let Some(done) = entry.and_then(|at| self.table.lock(at).value.strategy()) {
            return Ok(done.continuation);
        }
        if walk.is_finishing && entry.is_none() {
            return Ok(model.strategy(store, side)?.continuation);
        }
        if is_kept && entry.is_none() {
            entry = Some(self.keep(key, Value::open(size), size)?);
        }

        let replies = store
            .branches(model.continuation)
            .map(|branch| model.symmetry.apply(branch.reply, side));
        let mut old: Vec<(Cell, Model)> = replies
            .filter_map(|reply| Some((reply, model.after_listed(store, side, reply)?)))
            .collect();
        old.sort_by_key(|(reply, next)| {
            let eighths = (8.0 * store.size(next.continuation)) as i32;
            (*reply != Cell::PASS, if walk.is_reversed { -eighths } else { eighths })
        });
        let mut branches: Vec<Branch> = Vec::with_capacity(old.len());
        for (reply, next) in old {
            let board = &self.search.thread.board;
            let image = board.symmetries().find_map(|symmetry| {
                let twin =
                    branches.iter().find(|done| symmetry.apply(done.reply, side) == reply)?;
                Some(Branch { reply, symmetry: symmetry.after(twin.symmetry), ..*twin })
            });
            let branch = match image {
                _ if reply != Cell::PASS && !board.is_free(reply) => continue,
                Some(image) => image,
                None if reply == Cell::PASS => Branch::new(reply, next.strategy(store, side)?),
                None => {
                    let reduce = |prover: &mut Self| prover.reduce_reply(next, &branches, walk);
                    Branch::new(reply, self.after(false, reply, reduce)?)
                }
            };
            branches.push(branch);
        }
        let continuation = store.add(&mut branches)?;
        if let Some(at) = entry {
            self.table.lock(at).value = self.won(Strategy::against_any_reply(continuation));
        }
        Ok(continuation)
    }

    /// The siblings that are done are tried first, if they are no larger than the reply's own strategy.
    fn reduce_reply(
        &mut self,
        own: Model,
        siblings: &[Branch],
        walk: Reduction,
    ) -> Result<Strategy, Stop> {
        let store = self.search.store;
        let size = store.size(own.continuation);
        let mut models: Vec<Strategy> = Vec::new();
        for branch in siblings.iter().filter(|_| size > 0.0 && !walk.is_finishing) {
            let its = store.size(branch.strategy.continuation);
            if its > 0.0
                && its <= size
                && !models.contains(&branch.strategy)
                && self.can_simulate(Model::advice(branch.strategy))
            {
                models.push(branch.strategy);
            }
        }
        for model in models.into_iter().take(SIBLINGS) {
            if let Some(strategy) = self.simulate(Model::advice(model), false)?
                && store.size(strategy.continuation) <= size
            {
                return Ok(strategy);
            }
        }
        self.reduce_attack(own, walk)
    }

    /// Its work is its size, so that the table holds on to it.
    fn keep(&self, key: Key, value: Value, size: f32) -> Result<u32, Stop> {
        let node = Node { work: exp2(size + 4.0) as u32, ..Node::new(Stage::Attack, value) };
        Ok(self.table.add(key, node)?)
    }
}
