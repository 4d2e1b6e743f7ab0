//! Steps 6 to 10 of the proof search: the work on one node.

use super::{
    Locked, Prover,
    edge::Edge,
    mirror,
    model::{self, Model},
    node::{State, Value},
    selection::Action,
    side::Side,
    visit::Arrival,
};
use crate::{
    board::Cell,
    search::{
        limits::Stop,
        tuning::{book::WORK_BEFORE_LOOKING, selection::WORK_BEFORE_MIRRORS},
    },
    strategy::{Branch, Strategy},
};

impl<'a> Prover<'a> {
    /// Works on the node `at`, whose position is on the board, until it is decided or `budget`
    /// more positions are made.
    pub(super) fn work_on(
        &mut self,
        at: u32,
        model: Option<Model>,
        budget: u32,
    ) -> Result<Value, Stop> {
        let made_before = self.made;
        let mut node = self.table.lock(at);
        node.generation = self.table.generation();
        let was_open = node.value.is_open();
        let work_before = node.work;

        while node.value.is_open() {
            // Step 6. Bring the cost up to date, and pick what to do next.
            let exploration = self.exploration(&node);
            let action = node.select(exploration);
            let spent = self.made - made_before;
            match action {
                Action::Widen | Action::Follow(_) if spent >= budget => break,
                // Step 7. List more moves, if the best one has no edge yet.
                Action::Widen => self.widen(&mut node, model)?,
                // Step 8. Search the best move for a while, from step 1, and back up its value.
                Action::Follow(edge) => {
                    node = self.follow(at, node, edge, model, budget - spent)?;
                }
                // Step 9. With no move left, the side to move has failed.
                Action::Conclude => self.conclude(&mut node)?,
            }
        }

        // Step 10. Take stock. That is done once for each doubling of the work, or the positions
        // that are visited most would drown the rest.
        if was_open && (!node.value.is_open() || node.work.ilog2() > work_before.ilog2()) {
            self.take_stock(&mut node, model.is_some())?;
        }
        let spent = self.made - made_before;
        self.observe(|observer, prover| observer.visited(prover, &node, spent));
        // Even a visit that made nothing counts, so that every budget runs out.
        self.made = self.made.max(made_before + 1);
        Ok(node.value)
    }

    /// Searches one move, with the node unlocked meanwhile.
    #[inline(always)]
    fn follow(
        &mut self,
        at: u32,
        node: Locked<'a>,
        index: usize,
        model: Option<Model>,
        budget: u32,
    ) -> Result<Locked<'a>, Stop> {
        let mover = node.side();
        let chosen = node.edges().get(index);
        let next_model = model::after_move(&self.search, &node, model, chosen.cell);
        let exploration = self.exploration(&node);
        node.edges().set(index, node.entered(chosen, exploration));
        let budget = budget.min(exploration.budget(&chosen));
        drop(node);

        let made_before = self.made;
        let next = self.search_move(mover, chosen, next_model, budget);
        let spent = self.made - made_before;

        let mut node = self.table.lock(at);
        node.work = node.work.saturating_add(spent);
        // Another thread may have decided the node, or moved or dropped the edge, in the meantime.
        let Some(index) = node.edges().find(chosen.cell, index) else {
            return next.map(|_| node);
        };
        let mut edge = node.edges().get(index);
        edge.busy = edge.busy.saturating_sub(1);
        let next = next.inspect_err(|_| node.edges().set(index, edge))?;
        edge.work = edge.work.saturating_add(spent);
        let was_open = edge.is_open();
        if was_open {
            edge.value = next;
        }
        node.edges().set(index, edge);
        if was_open {
            self.back_up(&mut node, chosen.cell, next)?;
        }
        Ok(node)
    }

    /// Visits the position after a move.
    #[inline(always)]
    fn search_move(
        &mut self,
        mover: Side,
        edge: Edge,
        model: Option<Model>,
        budget: u32,
    ) -> Result<Value, Stop> {
        let arrival = Arrival { to_move: !mover, is_new: edge.work == 0, model, budget };
        let earlier = self.guide.enter(&self.search, mover, edge.cell);
        let next = self.after(mover, edge.cell, |prover| prover.reach(arrival));
        self.guide.leave(earlier);
        next
    }

    /// One attack that wins decides a node, and so does one defence that holds.
    #[inline(always)]
    fn back_up(&mut self, node: &mut Locked<'_>, cell: Cell, next: Value) -> Result<(), Stop> {
        match (node.side(), next.state()) {
            (Side::Attacker, State::Won(strategy)) => {
                self.guide.learn_from_win(&mut self.search, node, cell);
                self.settle(node, Value::won(Strategy { cell, ..strategy }, next.cost()));
            }
            (Side::Defender, State::Failed) => self.settle(node, Value::FAILED),
            (Side::Defender, State::Won(_)) if cell == Cell::PASS => {
                // The zone of the new strategy decides which replies are left; list them afresh.
                node.unlisted = node.unlisted.max(1);
                self.widen(node, None)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Every move has been listed: all attacks have failed, or all defences.
    fn conclude(&mut self, node: &mut Locked<'_>) -> Result<(), Stop> {
        if node.side().is_attacker() {
            self.settle(node, Value::FAILED);
            return Ok(());
        }
        let branches = &mut self.branches;
        branches.clear();
        branches.extend(node.edges().iter().map(|edge| {
            Branch::new(edge.cell, edge.value.strategy().expect("an open edge is followed"))
        }));
        if self.scope.has_whole_board() {
            mirror::add_branches(&self.search.thread.board, branches);
        }
        let continuation = self.search.store.add(branches)?;
        self.settle(node, self.won(Strategy::against_any_reply(continuation)));
        Ok(())
    }

    /// Tells the guide how far off it was, looks for a mirror image, and turns to the book.
    #[inline(always)]
    fn take_stock(&mut self, node: &mut Locked<'_>, has_model: bool) -> Result<(), Stop> {
        if !has_model {
            self.guide.learn_from_node(&mut self.search, self.scope.breadth, node);
        }
        if !self.scope.has_whole_board() {
            return Ok(());
        }
        if node.work >= WORK_BEFORE_MIRRORS && node.value.is_open() {
            let salt = self.scope.salt(self.search.attacker, node.side());
            if let Some(value) = mirror::decided_image(&self.search, self.table, salt)? {
                self.settle(node, value);
            }
        }
        if node.work >= WORK_BEFORE_LOOKING
            && let Some(book) = self.book
            && let Some(strategy) = book.consult(&self.search, self.scope.bound, node)?
        {
            self.settle(node, self.won(strategy));
        }
        Ok(())
    }
}
