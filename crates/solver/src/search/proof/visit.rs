//! Steps 1 to 5 of the proof search: reaching a position, and finding or making its node.

use super::{
    Prover,
    leaf::{self, Look},
    model::{self, Model},
    node::{State, Value},
    side::Side,
    simulation::Simulation,
};
use crate::{
    board::Cell,
    search::{limits::Stop, tuning::simulation::ALL_REPAIRS},
    strategy::{Branch, Continuation, Strategy},
};

/// How the search comes to the position on the board.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub to_move: Side,
    /// Whether the move that led here has never been tried.
    pub is_new: bool,
    pub model: Option<Model>,
    /// The positions that may be made before the visit returns.
    pub budget: u32,
}

impl Prover<'_> {
    /// Works on the position until it is decided or `budget` more positions are made.
    pub fn visit(
        &mut self,
        to_move: Side,
        model: Option<Model>,
        budget: u32,
    ) -> Result<Value, Stop> {
        self.reach(Arrival { to_move, is_new: false, model, budget })
    }

    pub(super) fn reach(&mut self, arrival: Arrival) -> Result<Value, Stop> {
        let Arrival { to_move, is_new, mut model, budget } = arrival;

        // Step 1. Play out what is forced. A position without a choice gets no node.
        if let Some(value) = self.value_without_choice(arrival)? {
            return Ok(value);
        }

        // Step 2. If the position has a node, work on that. Behind a new move it seldom has, so
        // memory is only asked for it here, and the answer is read after step 4.
        let key = self.key(to_move);
        if is_new && model.is_none() {
            self.table.prefetch(key);
        } else if let Some(at) = self.table.find(key) {
            return self.work_on(at, model, budget);
        }
        self.search.tick()?;
        self.made += 1;

        // Step 3. Simulate a small model. One that fails is not handed on.
        if let Some(small) = model
            && to_move.is_attacker()
            && Simulation::can_follow(self.search.store, small)
        {
            if let Some(strategy) = Simulation::run(self, small, ALL_REPAIRS)? {
                return Ok(self.won(strategy));
            }
            model = None;
        }

        // Step 4. Let the short searches decide the position, if they can.
        let (stage, after_pass) = match leaf::look(&mut self.search, &self.scope, to_move)? {
            Look::Decided(value) => return Ok(value),
            Look::Open { stage, after_pass } => (stage, after_pass),
        };
        // Step 2 may have put this off, or a repair in step 3 may have made the node.
        if let Some(at) = self.table.find(key) {
            self.made -= 1;
            return self.work_on(at, model, budget);
        }

        // Step 5. Estimate the cost, and store a node.
        let mut node = self.guide.estimate(&self.search, &self.scope, stage, model);
        let board = &self.search.thread.board;
        let pass = leaf::prepare_defence(&mut node, board, after_pass, model.is_some());
        let value = node.value;
        let at = self.table.add(key, node, pass.as_slice())?;
        self.observe(|observer, prover| observer.estimated(prover, at));
        if budget > 1 { self.work_on(at, model, budget - 1) } else { Ok(value) }
    }

    /// The value of a position with a five to play, with a proof, or with one move or none.
    #[inline(always)]
    fn value_without_choice(&mut self, arrival: Arrival) -> Result<Option<Value>, Stop> {
        let is_attack = arrival.to_move.is_attacker();
        let mover = self.color(arrival.to_move);
        let bound = self.scope.bound;
        let store = self.search.store;
        let board = &mut self.search.thread.board;

        let value = if board.threatens_five(mover) || !bound.allows(2) {
            match self.search.five() {
                Some(five) if is_attack && bound.allows(1) => Value::won(five, 0.0),
                _ => Value::FAILED,
            }
        } else if let Some(model) = arrival.model
            && model.is_proved
            && bound.allows(model.plies(store, arrival.to_move))
        {
            let cell = if is_attack { model.cell } else { Cell::PASS };
            let strategy = model.strategy(store, board.size())?;
            self.won(Strategy { cell, ..strategy })
        } else if board.threatens_five(!mover) {
            let mut legal = board.blocks(!mover).filter(|&block| board.is_legal(mover, block));
            match (legal.next(), legal.next()) {
                (Some(block), None) => return self.play_forced(block, arrival).map(Some),
                (None, _) if is_attack => Value::FAILED,
                (None, _) => Value::won_against_any_reply(Continuation::UNSTOPPABLE, 0.0),
                // Under caro a four can have two blocks.
                (Some(_), Some(_)) => return Ok(None),
            }
        } else {
            return Ok(None);
        };
        self.made += 1;
        Ok(Some(value))
    }

    /// The value of a position whose only move is `block`.
    fn play_forced(&mut self, block: Cell, arrival: Arrival) -> Result<Value, Stop> {
        let mover = arrival.to_move;
        let model = arrival.model.and_then(|model| match mover {
            Side::Attacker => model.after_attack(block),
            Side::Defender => model::after_reply(&self.search, Some(model), None, block),
        });
        let next_arrival = Arrival { to_move: !mover, model, ..arrival };
        let next = self.after(mover, block, |prover| prover.reach(next_arrival))?;
        let style = &self.guide.style;
        let strategy = match (next.state(), mover) {
            (State::Won(strategy), _) => strategy,
            (State::Failed, _) => return Ok(next),
            (State::Open, Side::Defender) => {
                return Ok(Value::open(next.cost() + style.four_penalty));
            }
            (State::Open, Side::Attacker) => {
                return Ok(Value::open(next.cost() - style.counter_four_discount));
            }
        };
        Ok(match mover {
            Side::Attacker => Value::won(Strategy { cell: block, ..strategy }, next.cost()),
            Side::Defender => {
                let continuation = self.search.store.add(&mut [Branch::new(block, strategy)])?;
                Value::won_against_any_reply(continuation, next.cost())
            }
        })
    }
}
