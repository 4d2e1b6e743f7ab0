//! Defences that work by way of a counter-four.

use std::collections::HashSet;

use crate::{
    board::{Board, Cell, Key},
    search::{Search, limits::Stop},
};

/// The opponent's fours, played as if the fours that one defending stone helps to make needed no answer.
struct Heedless {
    /// The board without that stone, which has only the counter-fours that do need one.
    without_stone: Board,
    tried: HashSet<Key>,
}

impl Search<'_> {
    /// Whether the opponent would still win by fours after the defence on `cell`, if it could
    /// ignore the fours that its blocks make with that stone.
    pub(super) fn defends_by_counter_four(&mut self, cell: Cell) -> Result<bool, Stop> {
        let mut heedless =
            Heedless { without_stone: self.thread.board.clone(), tried: HashSet::new() };
        self.after(self.attacker, cell, |search| {
            search.with_sides_exchanged(|search| search.wins_heedless(&mut heedless))
        })
    }

    fn wins_heedless(&mut self, heedless: &mut Heedless) -> Result<bool, Stop> {
        self.tick()?;
        let (attacker, board) = (self.attacker, &self.thread.board);
        if !heedless.tried.insert(board.key()) {
            return Ok(false);
        }
        for four in board.four_cells(attacker).iter() {
            if !self.thread.board.is_legal(attacker, four) {
                continue;
            }
            heedless.without_stone.play(attacker, four);
            let wins = !heedless.without_stone.threatens_five(!attacker)
                && self.after(attacker, four, |search| search.beats_blocks_heedless(heedless))?;
            heedless.without_stone.undo();
            if wins {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn beats_blocks_heedless(&mut self, heedless: &mut Heedless) -> Result<bool, Stop> {
        let defender = !self.attacker;
        for block in self.legal_blocks(self.attacker) {
            // The stone lifts a foul by turning one of its threes into a four.
            if !heedless.without_stone.is_legal(defender, block)
                && self.thread.board.four_at(defender, block).is_some()
            {
                continue;
            }
            heedless.without_stone.play(defender, block);
            let wins = self.after(defender, block, |search| search.wins_heedless(heedless))?;
            heedless.without_stone.undo();
            if !wins {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
