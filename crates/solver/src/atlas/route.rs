//! The part of the atlas below one position, in the form in which a search asks for it.

use std::collections::HashMap;

use goren_rules::{Color, Position};

use super::layout::Sheets;
use crate::{
    board::{Cell, Key, stone_key},
    strategy::Branch,
};

/// The winner's move in each position that the atlas leads to. It is advice, and all is proved again.
#[derive(Debug)]
pub(crate) struct Route {
    pub winner: Color,
    /// By the key of the position.
    moves: HashMap<Key, Cell>,
}

impl Route {
    /// `branch` is the strategy for `start`.
    pub(super) fn new(sheets: Sheets<'_>, start: &Position, branch: Branch) -> Self {
        let mover_wins = branch.strategy.cell != Cell::PASS;
        let winner = if mover_wins { start.to_move() } else { !start.to_move() };
        let mut key = Key::default();
        for color in [Color::Black, Color::White] {
            start.stones(color).for_each(|point| key ^= stone_key(color, point.into()));
        }
        let mut route = Self { winner, moves: HashMap::new() };
        match mover_wins {
            true => route.add_attack(sheets, start, key, branch),
            false => route.add_defence(sheets, start, key, branch),
        }
        route
    }

    /// The move for the position with this `key`, in which the winner is to move.
    pub fn attack(&self, key: Key) -> Option<Cell> {
        self.moves.get(&key).copied()
    }

    fn add_attack(&mut self, sheets: Sheets<'_>, position: &Position, key: Key, branch: Branch) {
        let cell = branch.cell(position.size().get().into());
        if !self.moves.contains_key(&key)
            && let Some((next, next_key)) = after(position, key, cell)
        {
            self.moves.insert(key, cell);
            self.add_defence(sheets, &next, next_key, branch);
        }
    }

    fn add_defence(&mut self, sheets: Sheets<'_>, position: &Position, key: Key, branch: Branch) {
        for answer in sheets.list(branch.strategy.continuation).branches() {
            let reply = branch.symmetry.apply(answer.reply, position.size().get().into());
            if let Some((next, next_key)) = after(position, key, reply) {
                self.add_attack(sheets, &next, next_key, answer.seen_under(branch.symmetry));
            }
        }
    }
}

/// A list serves many positions, so some of its moves may not be legal in this one.
fn after(position: &Position, key: Key, cell: Cell) -> Option<(Position, Key)> {
    let mut next = position.clone();
    next.play(cell.to_move()).ok()?;
    let stone =
        if cell == Cell::PASS { Key::default() } else { stone_key(position.to_move(), cell) };
    Some((next, key ^ stone))
}
