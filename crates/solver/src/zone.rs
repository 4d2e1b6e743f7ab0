//! Relevance zones: the cells on which a defending stone could spoil a plan.
//!
//! Zone `k` of a plan holds zone `k - 1`, and the plan survives any extra defending stones whose
//! `k`th lies outside zone `k`. So a plan that wins after a pass also answers every reply outside
//! its zone 1. Zone `k` is the union, over the plan's positions, of
//!
//! - the cells that the attacker plays on or threatens to;
//! - the defender's windows that `k` stones would turn into a four;
//! - whatever could change a foul, or its absence, on which the plan relies;
//! - zone `k + 1` of the plan after a pass, since that plan already carries one extra stone.

use std::collections::HashSet;

use crate::{
    cell::{Cell, CellSet, Symmetry},
    meter::Halt,
    plans::{Plan, Sequel},
    search::Search,
};

/// A plan with more positions than this is taken to depend on every cell, as it nearly does.
const LONGEST_WALK: usize = 20_000;

#[derive(Default)]
struct Walk {
    zone: CellSet,
    everywhere: bool,
    /// Independent fours of the defender lead to one position in many orders.
    seen: HashSet<(u64, Sequel, Symmetry, u32)>,
}

impl Search<'_> {
    /// The free cells on which a reply is not already answered by `plan`, which wins after a pass.
    pub fn zone(&mut self, plan: Plan) -> Result<CellSet, Halt> {
        let mut walk = Walk::default();
        self.walk_plan(plan, Symmetry::IDENTITY, 1, &mut walk)?;
        let free = self.desk.board.free();
        Ok(if walk.everywhere { free } else { walk.zone & free })
    }

    fn walk_plan(
        &mut self,
        plan: Plan,
        turn: Symmetry,
        extra: u32,
        walk: &mut Walk,
    ) -> Result<(), Halt> {
        self.tick()?;
        let board = &self.desk.board;
        let cell = turn.apply(plan.cell, board.size());
        walk.zone.insert(cell);
        walk.everywhere |= extra >= 4
            || walk.seen.len() > LONGEST_WALK
            || self.plans.is_abridged(plan.sequel)
            || (board.has_fouls(self.attacker) && board.is_delicate(cell));
        if walk.everywhere {
            return Ok(());
        }
        self.after(self.attacker, cell, |search| search.walk_sequel(plan.sequel, turn, extra, walk))
    }

    fn walk_sequel(
        &mut self,
        sequel: Sequel,
        turn: Symmetry,
        extra: u32,
        walk: &mut Walk,
    ) -> Result<(), Halt> {
        let (defender, board) = (!self.attacker, &self.desk.board);
        let (size, forced) = (board.size(), board.threatens_five(self.attacker));
        if !forced && !walk.seen.insert((board.key(), sequel, turn, extra)) {
            return Ok(());
        }
        walk.zone |= board.reach(defender, 4 - extra);
        board.add_five_needs(self.attacker, &mut walk.zone);
        for branch in self.plans.branches(sequel) {
            let extra = extra + u32::from(branch.reply == Cell::PASS);
            self.after(defender, turn.apply(branch.reply, size), |search| {
                search.walk_plan(branch.plan, turn.after(branch.symmetry), extra, walk)
            })?;
        }
        // A reply that the sequel leaves out because it is a foul must stay one.
        let board = &mut self.desk.board;
        if board.has_fouls(defender) && !walk.everywhere {
            let replies: CellSet = match forced {
                true => board.blocks(self.attacker).collect(),
                false => walk.zone & board.free(),
            };
            for reply in replies.iter() {
                if !board.is_legal(defender, reply) {
                    board.add_foul_needs(reply, extra, &mut walk.zone);
                }
            }
        }
        Ok(())
    }
}
