//! Makes the main line one that a player would call the solution.
//!
//! A search stops at the first win that it finds, however roundabout. So the line is walked once
//! more: at each turn of the attacker a quicker win is sought, briefly, and put into the proof.

use std::cmp::Reverse;

use goren_rules::Color;

use super::Query;
use crate::{
    board::Cell,
    driver::{
        runner::LimitReached,
        target::{Goal, Target},
        threads::Slice,
    },
    options::Mode,
    search::{
        Fours, Search,
        limits::Stop,
        proof::{Breadth, node::State},
        tuning::{
            exact::CHEAP_PLIES,
            line::{
                FIRST_NODES, FIRST_SLICE, HOPELESS_A_PLY, HOPELESS_COST, LEAST_NODES, MOST_NODES,
                NODES_TO_LEAVE_OUT, SEARCH_PART, TURN_PART,
            },
        },
    },
    strategy::{Branch, Continuation, Strategy},
};

/// A walk down the best win or loss.
struct Walk {
    attacker: Color,
    /// The defender's moves so far.
    replies: Vec<Cell>,
    /// The nodes for seeking another win at this turn.
    nodes: u64,
}

impl Query<'_, '_> {
    /// Returns the defender's moves of the line, as far as the limits let it be walked.
    pub(super) fn choose_main_line(&mut self) -> Vec<Cell> {
        let tables = &self.runner.tables;
        let Some(best) = tables.best.filter(|_| !self.is_recalled && !tables.has_abridged) else {
            return Vec::new();
        };
        let attacker = if best.cell == Cell::PASS { !self.to_move } else { self.to_move };
        let nodes = FIRST_NODES + self.limits.nodes() / SEARCH_PART;
        let mut walk = Walk { attacker, replies: Vec::new(), nodes: nodes.min(MOST_NODES) };
        // A collection that kept only the longest lines would drop the one being walked.
        let keeps_proofs = std::mem::replace(&mut self.runner.tables.keeps_proofs, true);
        _ = self.walk(&mut walk);
        self.runner.tables.keeps_proofs = keeps_proofs;
        walk.replies
    }

    fn walk(&mut self, walk: &mut Walk) -> Result<(), LimitReached> {
        let attacker = walk.attacker;
        let until = self.limits.nodes() + walk.nodes;
        while let Some(quicker) = self.quicker(walk, until)? {
            let size = self.runner.threads.board().size();
            let tables = &mut self.runner.tables;
            let best = tables.best.expect("there is a result");
            tables.best = Some(
                tables.store.growing(|store| store.spliced(best, &walk.replies, quicker, size)),
            );
        }
        walk.nodes /= TURN_PART;
        if self.options.mode == Mode::Vcf {
            return Ok(());
        }
        let strategy = self.strategy(walk);
        let reply = self.runner.search_from(
            self.limits,
            attacker,
            Mode::Vcf,
            Some(strategy),
            |search, held| {
                let Strategy { cell, continuation } = held.expect("it is held");
                search.after(attacker, cell, |search| hardest_defence(search, continuation))
            },
        )?;
        let Some(reply) = reply else { return Ok(()) };
        walk.replies.push(reply);
        let stones = [(attacker, strategy.cell), (!attacker, reply)];
        let stones = stones.iter().filter(|(_, cell)| *cell != Cell::PASS);
        stones.clone().for_each(|&(color, cell)| self.runner.threads.board().play(color, cell));
        let walked = self.walk(walk);
        stones.for_each(|_| self.runner.threads.board().undo());
        walked
    }

    /// The strategy where the walk stands. A collection may move it, so it is never kept.
    fn strategy(&mut self, walk: &Walk) -> Strategy {
        let size = self.runner.threads.board().size();
        let tables = &mut self.runner.tables;
        let best = tables.best.expect("there is a result");
        tables.store.growing(|store| store.after_replies(best, &walk.replies, size))
    }

    /// A quicker win than the one in hand. Only the cheap kinds are sought past `until` nodes.
    fn quicker(&mut self, walk: &Walk, until: u64) -> Result<Option<Strategy>, LimitReached> {
        let attacker = walk.attacker;
        let mode = self.options.mode;
        let strategy = self.strategy(walk);
        let plies = self.runner.tables.store.length(strategy).saturating_sub(2);
        // The search for a VCF has looked for a win in three first.
        let least = if mode == Mode::Vcf { 5 } else { 3 };
        if plies < least || strategy.cell == Cell::PASS {
            return Ok(None);
        }
        // At the start the question itself has looked so far.
        let is_known = walk.replies.is_empty() && self.ruled_out >= CHEAP_PLIES;
        let exact_plies = if is_known { 0 } else { plies.min(CHEAP_PLIES) };
        let found = self.runner.search_from(
            self.limits,
            attacker,
            mode,
            Some(strategy),
            |search, held| match search.without_needless_fours(held.expect("it is held"))? {
                None if mode != Mode::Vcf => match search.attack(exact_plies)? {
                    None => search.vcf(Fours::Quick, plies),
                    found => Ok(found),
                },
                found => Ok(found),
            },
        )?;
        let is_forced = self.runner.threads.board().threatens_five(!attacker);
        if found.is_some() || mode == Mode::Vcf || plies <= CHEAP_PLIES || is_forced {
            return Ok(found);
        }
        if let Some(rest) = self.after_first_four(walk)
            && let Some(found) =
                self.bounded(attacker, rest, Goal::ProveAgain, plies, NODES_TO_LEAVE_OUT)
        {
            return Ok(Some(found));
        }
        let nodes = until.saturating_sub(self.limits.nodes());
        if nodes < LEAST_NODES {
            return Ok(None);
        }
        let own = self.strategy(walk);
        Ok(self.bounded(attacker, own, Goal::Shorten, plies, nodes))
    }

    /// What follows the block, if the strategy begins with a four and has other threats later.
    fn after_first_four(&mut self, walk: &Walk) -> Option<Strategy> {
        let strategy = self.strategy(walk);
        let board = self.runner.threads.board();
        let store = &mut self.runner.tables.store;
        board
            .four_at(walk.attacker, strategy.cell)
            .filter(|_| store.size(strategy.continuation) > 0.0)?;
        let block = store.branches(strategy.continuation).next()?;
        Some(store.growing(|store| store.unturned(block, board.size())))
    }

    /// A win by threats within `plies` along the lines of `model`, if `nodes` are enough to find one.
    fn bounded(
        &mut self,
        attacker: Color,
        model: Strategy,
        goal: Goal,
        plies: u32,
        nodes: u64,
    ) -> Option<Strategy> {
        self.runner.tables.model = Some(model);
        // Helpers would take longer to start than this takes, and would make it differ from run to run.
        let threads = std::mem::replace(&mut self.runner.threads.count, 1);
        let found = self.limits.within(nodes, || {
            for breadth in [Breadth::PlainThreats, Breadth::Threats] {
                let target = Target { plies, goal, ..Target::new(attacker, breadth, attacker) };
                match self.search_while_hopeful(target).ok()? {
                    State::Won(strategy) => return Some(strategy),
                    State::Open => return None,
                    State::Failed => {}
                }
            }
            None
        });
        self.runner.threads.count = threads;
        found
    }

    /// Most lines have no quicker win, and the cost shows that long before the nodes are used up.
    fn search_while_hopeful(&mut self, target: Target) -> Result<State, LimitReached> {
        let hopeless = (HOPELESS_A_PLY * target.plies as f32).min(HOPELESS_COST);
        let mut slice = Slice { target, is_exploring: false, positions: FIRST_SLICE };
        loop {
            let value = self.runner.prove(self.limits, slice, None)?;
            if !value.is_open() || value.cost() >= hopeless {
                return Ok(value.state());
            }
            slice.positions += slice.positions / 2;
        }
    }
}

/// The listed reply with the largest refutation, unless it is a four that only puts the threat off.
fn hardest_defence(
    search: &mut Search<'_>,
    continuation: Continuation,
) -> Result<Option<Cell>, Stop> {
    let store = search.store;
    let attacker = search.attacker;
    let board = &search.thread.board;
    let is_playable = |branch: &Branch| branch.reply != Cell::PASS && board.is_free(branch.reply);
    let mut branches: Vec<Branch> = store.branches(continuation).filter(is_playable).collect();
    branches.sort_by_key(|branch| {
        let outline = store.outline(branch.strategy.continuation);
        Reverse((outline.eighths, outline.plies))
    });
    let is_forced = board.threatens_five(attacker);
    for &Branch { reply, .. } in branches.iter().filter(|_| !is_forced) {
        let Some((four, _)) = search.thread.board.four_at(!attacker, reply) else {
            return Ok(Some(reply));
        };
        let threat = search.after(!attacker, reply, |search| {
            search.after(attacker, four.gap, Search::quick_vcf)
        })?;
        if threat.is_none() {
            return Ok(Some(reply));
        }
    }
    Ok(branches.first().map(|branch| branch.reply))
}
