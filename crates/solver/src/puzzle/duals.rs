//! Second solutions, without the four kinds that no composer counts.

use std::collections::HashSet;

use super::grade::Difficulty;
use crate::{
    board::{Cell, CellSet, Key},
    search::{Count, Search, limits::Stop},
};

/// One of the attacker's turns on the main line.
pub(super) struct Turn<'a> {
    pub count: Count,
    /// The main line from here, without the five and the reply before it.
    pub line: &'a [Cell],
}

impl Search<'_> {
    /// Adds the duals of `turn`, or only the first if one `is_enough`.
    pub(super) fn add_duals(
        &mut self,
        turn: &Turn<'_>,
        is_enough: bool,
        duals: &mut CellSet,
        difficulty: &mut Difficulty,
    ) -> Result<(), Stop> {
        // One way to finish is as good as another.
        if self.five_or_unstoppable(3)?.is_some() {
            return Ok(());
        }
        let attacker = self.attacker;
        let board = &self.thread.board;
        let fours = board.four_cells(attacker);
        let moves = if board.threatens_five(!attacker) {
            board.blocks(!attacker).collect()
        } else {
            board.free()
        };
        // Fours come last, since they are the dearest to judge.
        for cell in (moves - fours).iter().chain((moves & fours).iter()) {
            if cell == turn.line[0] || !self.thread.board.is_legal(attacker, cell) {
                continue;
            }
            if self.run_from(cell, turn.count, None)?.is_none() {
                let is_forcing = fours.contains(cell)
                    || self
                        .after(attacker, cell, |search| search.five_or_unstoppable(3))?
                        .is_some();
                if is_forcing {
                    difficulty.tempting.insert(cell);
                }
            } else if !self.is_main_line_again(turn, cell)?
                && (!fours.contains(cell)
                    || self.is_needed(
                        cell,
                        turn.count,
                        self.thread.board.free(),
                        &mut HashSet::new(),
                    )?)
            {
                duals.insert(cell);
                if is_enough {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Whether `cell` or a mirror image of it begins the main line's own moves, in any order.
    fn is_main_line_again(&mut self, turn: &Turn<'_>, cell: Cell) -> Result<bool, Stop> {
        let board = &self.thread.board;
        let images: Vec<Cell> =
            board.symmetries().map(|one| one.apply(cell, board.size())).chain([cell]).collect();
        for image in
            images.into_iter().filter(|image| turn.line.iter().step_by(2).any(|own| own == image))
        {
            if image == turn.line[0]
                || self.reorders(turn.line, image, turn.count, &mut HashSet::new())?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the attacker's moves of `line` that are still free can all be played from `cell` on, each
    /// meeting the task, against blocks and the defender's moves of `line`.
    fn reorders(
        &mut self,
        line: &[Cell],
        cell: Cell,
        count: Count,
        tried: &mut HashSet<Key>,
    ) -> Result<bool, Stop> {
        self.tick()?;
        let attacker = self.attacker;
        let is_four = self.is_forcing_four(cell);
        let Some(next) = self.count_after(count, cell) else { return Ok(false) };
        if !is_four && self.run_from(cell, count, None)?.is_none() {
            return Ok(false);
        }
        self.after(attacker, cell, |search| {
            let board = &mut search.thread.board;
            let mut replies: Vec<Cell> = match is_four {
                true => board.blocks(attacker).collect(),
                false => line.iter().copied().skip(1).step_by(2).collect(),
            };
            replies.retain(|&reply| {
                reply != Cell::PASS && board.is_free(reply) && board.is_legal(!attacker, reply)
            });
            if is_four && replies.is_empty() {
                return Ok(true);
            }
            for reply in replies {
                if search
                    .after(!attacker, reply, |search| search.goes_on_with(line, next, tried))?
                {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    fn goes_on_with(
        &mut self,
        line: &[Cell],
        count: Count,
        tried: &mut HashSet<Key>,
    ) -> Result<bool, Stop> {
        let board = &self.thread.board;
        if !tried.insert(board.key()) {
            return Ok(false);
        }
        let played = board.stones(self.attacker);
        let left: Vec<Cell> =
            line.iter().copied().step_by(2).filter(|&cell| !played.contains(cell)).collect();
        if self.five_or_unstoppable(3)?.is_some() {
            return Ok(left.len() <= 1 && self.run(count, None)?.is_some());
        }
        for cell in left {
            if self.thread.board.is_free(cell) && self.reorders(line, cell, count, tried)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the four on `cell` begins a run of `allowed` moves that cannot do without it.
    ///
    /// If a run can, some part of it wins alone. Any run that needs the four lacks a move of that part,
    /// so those moves are barred in turn.
    fn is_needed(
        &mut self,
        cell: Cell,
        count: Count,
        allowed: CellSet,
        tried: &mut HashSet<u64>,
    ) -> Result<bool, Stop> {
        if !tried.insert(allowed.salt()) {
            return Ok(false);
        }
        let Some(run) = self.run_from(cell, count, Some(&allowed))? else { return Ok(false) };
        let Some(part) = self.run(count, Some(&run[1..].iter().copied().collect()))? else {
            return Ok(true);
        };
        for barred in part {
            if self.is_needed(cell, count, allowed - CellSet::from_iter([barred]), tried)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
