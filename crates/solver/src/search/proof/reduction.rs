//! Makes a proof smaller, and no longer, in one walk over it.
//!
//! The search keeps the first win that it finds. Here a reply gets a sibling's strategy where that
//! wins too, and an attack gives way to a rival whose proof is smaller. What follows a pass stays as
//! it is, since its zone decides which replies are listed.

use super::{
    Prover,
    edge::{Edge, Edges},
    model::Model,
    moves::Listing,
    node::{Node, Value},
    side::Side,
    simulation::Simulation,
};
use crate::{
    board::{Cell, Key},
    net::Stage,
    search::{
        Fours,
        limits::Stop,
        tuning::reduction::{
            FIRST_RIVAL_BUDGET, HOPELESS_MARGIN, HOPELESS_RIVAL, LEAST_SIZE_FOR_RIVALS,
            LEAST_SIZE_TO_REMEMBER, RIVAL_ALLOWANCE, RIVALS, SIBLINGS, WORK_ABOVE_SIZE,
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

/// One thread's part in a [`Reduction`].
pub(crate) struct Reducer<'p, 'a> {
    pub prover: &'p mut Prover<'a>,
    pub walk: Reduction,
}

impl Reducer<'_, '_> {
    /// `model` must be proved.
    pub fn reduce(&mut self, to_move: Side, model: Model) -> Result<Value, Stop> {
        let strategy = match to_move {
            Side::Attacker => self.attack(model)?,
            Side::Defender => Strategy::against_any_reply(self.defence(model)?),
        };
        Ok(self.prover.won(strategy))
    }

    /// Each effort has its own keys, apart from those of the search.
    fn key(&self, to_move: Side) -> Key {
        self.prover.key(to_move) ^ mix(self.walk.effort.to_bits().into())
    }

    fn attack(&mut self, mut model: Model) -> Result<Strategy, Stop> {
        self.prover.search.tick()?;
        let table = self.prover.table;
        let store = self.prover.search.store;
        let board = &self.prover.search.thread.board;
        let size = store.size(model.continuation);
        if size == 0.0 {
            return Ok(model.strategy(store, board.size())?);
        }
        let has_choice = !board.threatens_five(!self.prover.search.attacker);
        let seeks_rivals = self.walk.effort > 0.0 && !self.walk.is_finishing;
        let key = self.key(Side::Attacker);
        if let Some(chosen) = table.find(key).and_then(|at| table.lock(at).value.strategy()) {
            model = Model::proved(chosen);
        } else if has_choice && seeks_rivals && size >= LEAST_SIZE_FOR_RIVALS {
            let own = model.strategy(store, board.size())?;
            let chosen = self.smallest_win(own)?;
            self.remember(key, self.prover.won(chosen), size)?;
            model = Model::proved(chosen);
        }
        let played = self.prover.play(Side::Attacker, model.cell);
        let continuation = self.defence(model);
        self.prover.take_back(played);
        Ok(Strategy { cell: model.cell, continuation: continuation? })
    }

    fn smallest_win(&mut self, own: Strategy) -> Result<Strategy, Stop> {
        let prover = &mut *self.prover;
        if let Some(vcf) = prover.search.vcf(Fours::Quick, prover.scope.bound.plies)? {
            return Ok(vcf);
        }
        let moves = match prover.list_moves(Side::Attacker, None)? {
            Listing::Won(vcf) => return Ok(vcf),
            Listing::Moves(moves) => moves,
        };
        let mut node = Node::new(Stage::Attack, prover.won(own));
        let mut edges = prover.next_edges(&mut node, Edges::default(), moves, None).to_vec();
        if let Some(edge) = edges.iter_mut().find(|edge| edge.cell == own.cell) {
            edge.value = node.value;
        }
        prover.look_for_smaller_win(&mut node, &mut edges, self.walk.effort)?;
        Ok(node.value.strategy().unwrap_or(own))
    }

    fn defence(&mut self, model: Model) -> Result<Continuation, Stop> {
        let table = self.prover.table;
        let store = self.prover.search.store;
        let size = store.size(model.continuation);
        let key = self.key(Side::Defender);
        let is_remembered = size >= LEAST_SIZE_TO_REMEMBER;
        let mut entry = table.find(key).filter(|_| is_remembered);
        if let Some(done) = entry.and_then(|at| table.lock(at).value.strategy()) {
            return Ok(done.continuation);
        }
        if self.walk.is_finishing && entry.is_none() {
            let board_size = self.prover.search.thread.board.size();
            return Ok(model.strategy(store, board_size)?.continuation);
        }
        if is_remembered && entry.is_none() {
            entry = Some(self.remember(key, Value::open(size), size)?);
        }

        let mut branches = Vec::new();
        for (reply, next) in self.replies_in_order(model) {
            if reply == Cell::PASS || self.prover.search.thread.board.is_free(reply) {
                branches.push(self.branch(reply, next, &branches)?);
            }
        }
        let continuation = store.add(&mut branches)?;
        if let Some(at) = entry {
            table.lock(at).value = self.prover.won(Strategy::against_any_reply(continuation));
        }
        Ok(continuation)
    }

    /// The replies that `model` lists, each with its model: the pass, and then the others by size.
    fn replies_in_order(&self, model: Model) -> Vec<(Cell, Model)> {
        let store = self.prover.search.store;
        let board_size = self.prover.search.thread.board.size();
        let mut replies: Vec<_> = store
            .branches(model.continuation)
            .map(|branch| model.symmetry.apply(branch.reply, board_size))
            .filter_map(|reply| Some((reply, model.after_listed(store, board_size, reply)?)))
            .collect();
        let direction = if self.walk.is_reversed { -1 } else { 1 };
        replies.sort_by_key(|(reply, next)| {
            let eighths = (8.0 * store.size(next.continuation)) as i32;
            (*reply != Cell::PASS, direction * eighths)
        });
        replies
    }

    /// The new branch for `reply`, beside the siblings that are `done`.
    fn branch(&mut self, reply: Cell, own: Model, done: &[Branch]) -> Result<Branch, Stop> {
        let board = &self.prover.search.thread.board;
        for symmetry in board.symmetries() {
            let mirrors = |twin: &&Branch| symmetry.apply(twin.reply, board.size()) == reply;
            if let Some(twin) = done.iter().find(mirrors) {
                return Ok(Branch { reply, symmetry: symmetry.after(twin.symmetry), ..*twin });
            }
        }
        if reply == Cell::PASS {
            return Ok(Branch::new(reply, own.strategy(self.prover.search.store, board.size())?));
        }
        let played = self.prover.play(Side::Defender, reply);
        let strategy = self.answer_reply(own, done);
        self.prover.take_back(played);
        Ok(Branch::new(reply, strategy?))
    }

    /// The siblings are tried first, if they are no larger than the reply's own strategy.
    fn answer_reply(&mut self, own: Model, siblings: &[Branch]) -> Result<Strategy, Stop> {
        if self.walk.is_finishing {
            return self.attack(own);
        }
        let store = self.prover.search.store;
        let own_size = store.size(own.continuation);
        let mut models: Vec<Strategy> = Vec::new();
        for &Branch { strategy, .. } in siblings {
            let size = store.size(strategy.continuation);
            if size > 0.0
                && size <= own_size
                && !models.contains(&strategy)
                && Simulation::can_follow(store, Model::advice(strategy))
            {
                models.push(strategy);
            }
        }
        for model in models.into_iter().take(SIBLINGS) {
            if let Some(strategy) = Simulation::run(self.prover, Model::advice(model), 0)?
                && store.size(strategy.continuation) <= own_size
            {
                return Ok(strategy);
            }
        }
        self.attack(own)
    }

    /// Its work follows from its size, so that the table holds on to it.
    fn remember(&self, key: Key, value: Value, size: f32) -> Result<u32, Stop> {
        let work = exp2(size + WORK_ABOVE_SIZE) as u32;
        let node = Node { work, ..Node::new(Stage::Attack, value) };
        Ok(self.prover.table.add(key, node, &[])?)
    }
}

impl Prover<'_> {
    /// Searches the first few `edges` of `node`, which is won, and gives it the smallest win found.
    pub fn look_for_smaller_win(
        &mut self,
        node: &mut Node,
        edges: &mut [Edge],
        effort: f32,
    ) -> Result<(), Stop> {
        for edge in edges.iter_mut().take(RIVALS) {
            let size = node.value.cost();
            let most_budget = effort * exp2(size) + RIVAL_ALLOWANCE;
            let mut budget = FIRST_RIVAL_BUDGET;
            while edge.is_open() && budget as f32 <= most_budget {
                let visit = |prover: &mut Self| prover.visit(Side::Defender, None, budget);
                edge.value = self.after(Side::Attacker, edge.cell, visit)?;
                edge.work += budget;
                budget = budget.saturating_mul(2);
                if edge.value.cost() > HOPELESS_RIVAL * (size + HOPELESS_MARGIN) {
                    break;
                }
            }
            if let Some(strategy) = edge.value.strategy()
                && edge.value.cost() < size
            {
                let rival = Strategy { cell: edge.cell, ..strategy };
                node.value = Value::won(rival, edge.value.cost());
            }
        }
        Ok(())
    }
}
