//! Tries a known plan on a similar position.
//!
//! Most replies to a quiet move hardly disturb the plan that wins after a pass. Following that
//! plan, and searching only where it breaks, is far cheaper than finding a new one. The plan is
//! only advice: every reply is refuted again, as in any other proof.

use super::{
    Prover, defence_won,
    node::{Node, Standing, State},
};
use crate::{
    cell::Cell,
    logs::{exp2, log2},
    meter::Halt,
    net::Stage,
    plans::{Branch, Plan, Sequel},
    search::Found,
};

/// In bits. A larger plan has quiet moves, which another stone nearly always spoils.
const LARGEST_MODEL: f32 = 12.0;
/// The positions to search where the advice breaks: in one place, and in all.
const ONE_PATCH: u32 = 30;
const PATCHES: u32 = 200;
/// A part of the new proof with more positions than this is kept for other orders of moves.
const WORTH_A_NODE: u32 = 12;

struct Replay {
    /// The positions of the new proof so far.
    size: u32,
    /// What is left of [`PATCHES`].
    patches: u32,
}

impl Prover<'_> {
    /// A win for the attacker, who is to move, along the lines of `model`.
    pub(super) fn imitate(&mut self, model: Option<Standing>) -> Result<Option<Standing>, Halt> {
        let Some(Standing { state: State::Won(plan), bits }) = model else { return Ok(None) };
        if bits == 0.0 || bits > LARGEST_MODEL {
            return Ok(None);
        }
        let mut replay = Replay { size: 0, patches: PATCHES };
        let found = self.replay_attack(Some(plan), None, &mut replay)?;
        self.made += 1 + replay.size / 4;
        Ok(found.map(|plan| Standing::won(plan, log2(replay.size.max(1) as f32))))
    }

    /// `before` is the advice for the position before the defender's move. If that was a four,
    /// it holds again once the four is blocked.
    fn replay_attack(
        &mut self,
        advice: Option<Plan>,
        before: Option<Sequel>,
        replay: &mut Replay,
    ) -> Found<Plan> {
        self.search.tick()?;
        let (attacker, board) = (self.search.attacker, &mut self.search.desk.board);
        let mut advice = advice;
        if board.threatens_five(attacker) {
            return Ok(self.search.five());
        }
        if board.threatens_five(!attacker) {
            let Some(cell) = board.blocks(!attacker).next() else { return Ok(None) };
            let listed = advice.filter(|plan| plan.cell == cell);
            advice = listed.or(before.map(|sequel| Plan { cell, sequel }));
        }
        if let Some(plan) = advice
            && board.is_free(plan.cell)
            && board.is_legal(attacker, plan.cell)
            && let Some(sequel) =
                self.after(true, plan.cell, |prover| prover.replay_defence(plan.sequel, replay))?
        {
            return Ok(Some(Plan { sequel, ..plan }));
        }
        if replay.patches == 0 {
            return Ok(None);
        }
        let start = self.made;
        let patch = self.visit(true, replay.patches.min(ONE_PATCH))?;
        replay.patches = replay.patches.saturating_sub(self.made - start - 1);
        let State::Won(plan) = patch.state else { return Ok(None) };
        replay.size += exp2(patch.bits) as u32 - 1;
        Ok(Some(plan))
    }

    fn replay_defence(&mut self, advice: Sequel, replay: &mut Replay) -> Found<Sequel> {
        let (attacker, plans, board) =
            (self.search.attacker, self.search.plans, &self.search.desk.board);
        if board.threatens_five(!attacker) {
            return Ok(None);
        }
        let listed = |reply| {
            plans.branches(advice).find(|branch| branch.reply == reply).map(|branch| branch.plan)
        };
        let (mut branches, key, size) = (Vec::new(), self.key(false), replay.size);
        let replies = if board.threatens_five(attacker) {
            board.blocks(attacker).collect()
        } else {
            let known = self.table.find(key).map(|at| self.table.lock(at).standing.state);
            if let Some(State::Won(plan)) = known {
                replay.size += 1;
                return Ok(Some(plan.sequel));
            }
            let Some(threat) = self.search.glance()? else { return Ok(None) };
            branches.push(Branch::new(Cell::PASS, threat));
            self.search.zone(threat)?
        };
        let passed = !branches.is_empty();
        for reply in replies.iter() {
            if self.search.desk.board.is_legal(!attacker, reply) {
                replay.size += u32::from(passed);
                let found = self.after(false, reply, |prover| {
                    prover.replay_attack(listed(reply), Some(advice), replay)
                })?;
                let Some(plan) = found else { return Ok(None) };
                branches.push(Branch::new(reply, plan));
            }
        }
        let sequel = plans.add(&mut branches)?;
        if passed && replay.size > size + WORTH_A_NODE && self.table.find(key).is_none() {
            let standing = defence_won(sequel, log2((replay.size - size) as f32));
            self.table.add(key, Node::new(Stage::Threat, standing))?;
        }
        Ok(Some(sequel))
    }
}
