//! The zone of a strategy, by the numbered rules of "Zones" in docs/proofs.md.
//!
//! Its zones may be smaller than the checker's: dead windows are left out, and a foul takes only
//! the lines that could lift it. Any sound zone gives a valid proof.

use std::collections::HashSet;

use goren_rules::Color;

use super::{Continuation, Store, Strategy};
use crate::board::{Board, Cell, CellSet, Key, Symmetry};

/// The stones in a window that threaten five.
const FOUR: u32 = 4;
/// A strategy with more positions than this is taken to depend on every cell, as it nearly does.
const LONGEST_WALK: usize = 20_000;

/// The free cells on which a reply is not already answered by `strategy`, which wins after a pass.
/// `count_node` is called for each position, and ends the walk with its error.
pub(crate) fn zone<E>(
    board: &mut Board,
    store: &Store,
    attacker: Color,
    strategy: Strategy,
    count_node: impl FnMut(&Board) -> Result<(), E>,
) -> Result<CellSet, E> {
    let (zone, seen) = Default::default();
    let mut walk = Walk { board, store, attacker, count_node, zone, is_everywhere: false, seen };
    walk.attack(strategy, Symmetry::IDENTITY, 1)?;
    let free = walk.board.free();
    Ok(if walk.is_everywhere { free } else { walk.zone & free })
}

/// Plays out every line of a strategy. `depth` is that of the outermost pass, and so the number
/// of defending stones that the line must survive unseen.
struct Walk<'a, C> {
    board: &'a mut Board,
    store: &'a Store,
    attacker: Color,
    count_node: C,
    zone: CellSet,
    is_everywhere: bool,
    /// Independent fours of the defender lead to one position in many orders.
    seen: HashSet<(Key, Continuation, Symmetry, u32)>,
}

impl<E, C: FnMut(&Board) -> Result<(), E>> Walk<'_, C> {
    fn attack(&mut self, strategy: Strategy, symmetry: Symmetry, depth: u32) -> Result<(), E> {
        (self.count_node)(self.board)?;
        let cell = symmetry.apply(strategy.cell, self.board.size());
        self.zone.insert(cell); // Rule 1.
        self.is_everywhere |= depth >= FOUR
            || self.seen.len() > LONGEST_WALK
            || self.store.is_abridged(strategy.continuation);
        if self.is_everywhere {
            return Ok(());
        }
        if self.board.has_fouls(self.attacker) && self.board.grid.has_apparent_double_three(cell) {
            self.board.grid.add_extension_stars(cell, &mut self.zone); // Rule 4.
        }
        self.board.play(self.attacker, cell);
        let walked = self.defend(strategy.continuation, symmetry, depth);
        self.board.undo();
        walked
    }

    fn defend(
        &mut self,
        continuation: Continuation,
        symmetry: Symmetry,
        depth: u32,
    ) -> Result<(), E> {
        let defender = !self.attacker;
        let is_forced = self.board.threatens_five(self.attacker);
        if !is_forced && !self.seen.insert((self.board.key(), continuation, symmetry, depth)) {
            return Ok(());
        }
        self.zone |= self.board.reach(defender, FOUR - depth); // Rule 3.
        self.board.add_five_zone(self.attacker, &mut self.zone); // Rule 2.
        for branch in self.store.branches(continuation) {
            let inner = symmetry.after(branch.symmetry);
            let reply = symmetry.apply(branch.reply, self.board.size());
            if branch.reply == Cell::PASS {
                self.attack(branch.strategy, inner, depth + 1)?;
            } else if self.board.is_free(reply) {
                self.board.play(defender, reply);
                let walked = self.attack(branch.strategy, inner, depth);
                self.board.undo();
                walked?;
            }
        }
        if self.board.has_fouls(defender) && !self.is_everywhere {
            self.add_fouls_relied_on(is_forced, depth);
        }
        Ok(())
    }

    /// Rule 5: a reply that the strategy leaves out because it is a foul must stay one.
    fn add_fouls_relied_on(&mut self, is_forced: bool, depth: u32) {
        let replies: CellSet = match is_forced {
            true => self.board.blocks(self.attacker).collect(),
            false => self.zone & self.board.free(),
        };
        for reply in replies.iter() {
            if !self.board.is_legal(!self.attacker, reply) {
                self.board.grid.add_foul_zone(reply, depth, &mut self.zone);
            }
        }
    }
}
