//! The work on one node: choosing a move, searching it, and taking in what it brings.

use std::sync::MutexGuard;

use super::{
    Model, Prover,
    node::{Edge, Node, State, Value},
    selection::Step,
};
use crate::{
    board::Cell,
    net::Stage,
    search::{
        limits::Stop,
        tuning::{
            book::WORK_BEFORE_LOOKING,
            selection::{WORK_BEFORE_MIRRORS, WORK_BETWEEN_CHOICES},
        },
    },
    strategy::{Branch, Strategy},
    support::hash::mix,
};

impl<'a> Prover<'a> {
    pub(super) fn work_on(
        &mut self,
        at: u32,
        model: Option<Model>,
        budget: u32,
    ) -> Result<Value, Stop> {
        let (start, mut node) = (self.made, self.table.lock(at));
        node.generation = self.table.generation();
        let (was_open, work) = (node.value.is_open(), node.work);
        while node.value.is_open() {
            let (step, spent) = (node.select(self.exploration), self.made - start);
            match step {
                Step::Conclude => self.conclude(&mut node)?,
                _ if spent >= budget => break,
                Step::Widen => self.widen(&mut node, model)?,
                Step::Follow(edge) => node = self.follow(at, node, edge, model, budget - spent)?,
            }
        }
        // Once for each doubling of its work, or the positions visited most would drown the rest.
        if was_open && (!node.value.is_open() || node.work.ilog2() > work.ilog2()) {
            self.take_stock(&mut node, model.is_some())?;
        }
        let spent = self.made - start;
        self.observe(|observer, prover| observer.visited(prover, &node, spent));
        self.made = self.made.max(start + 1);
        Ok(node.value)
    }

    /// Tells the history how far off the network was, looks for a mirror image, and turns to the book.
    #[inline(always)]
    fn take_stock(&mut self, node: &mut Node, has_model: bool) -> Result<(), Stop> {
        if !has_model {
            let cost = node.value.cost().min(self.breadth.cost_without_win());
            let (key, error) = (self.correction_key(node.stage), node.error(cost));
            self.search.thread.history.note_error(key, error, node.work);
        }
        if node.work >= WORK_BEFORE_MIRRORS
            && node.value.is_open()
            && self.left_out.is_none()
            && let Some(value) = self.value_of_mirror_image(node.stage == Stage::Attack)?
        {
            self.settle(node, value);
        }
        if node.work >= WORK_BEFORE_LOOKING && self.left_out.is_none() {
            self.consult_book(node)?;
        }
        Ok(())
    }

    /// Searches one move, with the node unlocked meanwhile.
    #[inline(always)]
    fn follow(
        &mut self,
        at: u32,
        mut node: MutexGuard<'a, Node>,
        index: usize,
        model: Option<Model>,
        budget: u32,
    ) -> Result<MutexGuard<'a, Node>, Stop> {
        let (attacking, edge) = (node.stage == Stage::Attack, node.edges[index]);
        let next_model = self.next_model(&node, model, edge.cell);
        node.edges[index].busy += 1;
        drop(node);

        let (start, budget) = (self.made, budget.min(1 + edge.work / WORK_BETWEEN_CHOICES));
        let next = self.search_move(attacking, edge, next_model, budget);
        let (mut node, spent) = (self.table.lock(at), self.made - start);
        node.work = node.work.saturating_add(spent);
        // Another thread may have decided the node, or moved or dropped the edge, in the meantime.
        let is_it = |other: &Edge| other.cell == edge.cell;
        let index = Some(index).filter(|&index| node.edges.get(index).is_some_and(is_it));
        let Some(index) = index.or_else(|| node.edges.iter().position(is_it)) else {
            return next.map(|_| node);
        };
        let edge = &mut node.edges[index];
        edge.busy = edge.busy.saturating_sub(1);
        let (cell, next) = (edge.cell, next?);
        edge.work = edge.work.saturating_add(spent);
        if edge.is_open() {
            edge.value = next;
            self.back_up(&mut node, cell, next)?;
        }
        Ok(node)
    }

    /// Visits the position after a move, and tells the history how an attack fared.
    #[inline(always)]
    fn search_move(
        &mut self,
        attacking: bool,
        edge: Edge,
        model: Option<Model>,
        budget: u32,
    ) -> Result<Value, Stop> {
        let (start, attack) = (self.made, attacking.then(|| self.search.attack_key(edge.cell)));
        let last_moves = attack.unwrap_or_else(|| mix(self.last_moves ^ u64::from(edge.cell.0)));
        let earlier = std::mem::replace(&mut self.last_moves, last_moves);
        let next = self.after(attacking, edge.cell, |prover| {
            prover.visit_by(edge.work == 0, !attacking, model, budget)
        });
        self.last_moves = earlier;
        if let (Some(attack), Ok(next)) = (attack, next) {
            let history = &mut self.search.thread.history;
            if edge.work == 0 {
                history.note_try(attack);
            }
            if next.strategy().is_some() {
                history.note_win(attack, edge.work.saturating_add(self.made - start + 1));
            }
        }
        next
    }

    /// One attack that wins decides a node, and so does one defence that holds.
    #[inline(always)]
    fn back_up(&mut self, node: &mut Node, cell: Cell, next: Value) -> Result<(), Stop> {
        match next.state() {
            State::Won(strategy) if node.stage == Stage::Attack => {
                self.settle(node, Value::won(Strategy { cell, ..strategy }, next.cost()))
            }
            State::Won(_) if cell == Cell::PASS => {
                // The zone of the new strategy decides which replies are left; list them afresh.
                node.unlisted = node.unlisted.max(1);
                self.widen(node, None)?;
            }
            State::Failed if node.stage != Stage::Attack => self.settle(node, Value::FAILED),
            _ => {}
        }
        Ok(())
    }

    /// Every move has been listed: all attacks have failed, or all defences.
    fn conclude(&mut self, node: &mut Node) -> Result<(), Stop> {
        if node.stage == Stage::Attack {
            self.settle(node, Value::FAILED);
            return Ok(());
        }
        let (board, branches) = (&self.search.thread.board, &mut self.branches);
        branches.clear();
        branches.extend(node.edges.iter().map(|edge| {
            Branch::new(edge.cell, edge.value.strategy().expect("an open edge is followed"))
        }));
        for symmetry in board.symmetries().filter(|_| self.left_out.is_none()) {
            for at in 0..node.edges.len() {
                let reply = symmetry.apply(branches[at].reply, board.size());
                if branches.iter().all(|branch| branch.reply != reply) {
                    branches.push(Branch { reply, symmetry, ..branches[at] });
                }
            }
        }
        let continuation = self.search.store.add(branches)?;
        self.settle(node, self.won(Strategy::against_any_reply(continuation)));
        Ok(())
    }
}
