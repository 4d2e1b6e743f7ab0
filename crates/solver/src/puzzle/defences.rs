//! The points that stop a win by fours, as composers count them.
//!
//! A defence is one move, or some fours and perhaps one more move. Any four could be played before a
//! move that defends alone, so a defence counts only if no part of it is one. Defences are therefore
//! sought by their number of moves, and one that holds an earlier one is not tried.

use std::collections::BTreeMap;

use goren_rules::Color;

use super::{
    Checker, PointKind, after_line,
    fault::{Fault, Miss},
};
use crate::{
    board::{Cell, CellSet},
    driver::runner::LimitReached,
    search::{Found, Search, limits::Stop},
    strategy::Strategy,
};

/// Some fours of the side to move, after which the threat still stands.
#[derive(Clone, Default)]
struct Run {
    /// The fours and their blocks, with what those have forced.
    line: Vec<Cell>,
    /// The fours that were not forced.
    chosen: CellSet,
    /// The first moves of the orders that lead to the same position.
    first_moves: CellSet,
}

/// What comes of one move.
enum Outcome {
    Holds,
    Fails,
    /// It is a four, and after this line the threat still stands.
    PutsOff(Vec<Cell>),
}

impl Checker<'_, '_> {
    /// The first moves of the defences against every win by fours within `plies`. There are none
    /// without such a threat.
    pub(super) fn defences(
        &mut self,
        plies: u32,
        with_fours: bool,
    ) -> Result<CellSet, LimitReached> {
        let mut first_moves = CellSet::default();
        let mut defences: Vec<CellSet> = Vec::new();
        let mut runs = vec![Run::default()];
        while !runs.is_empty() {
            let shorter = defences.clone();
            let mut longer: BTreeMap<_, Run> = BTreeMap::new();
            for run in &runs {
                for cell in self.after_run(run, |search| search.tries(plies, with_fours))?.iter() {
                    let mut next = run.clone();
                    next.chosen.insert(cell);
                    if run.line.is_empty() {
                        next.first_moves.insert(cell);
                    }
                    if shorter.iter().any(|&defence| (defence - next.chosen).is_empty()) {
                        continue;
                    }
                    match self.after_run(run, |search| search.try_defence(cell, plies))? {
                        Outcome::Fails => {}
                        Outcome::Holds => {
                            first_moves |= next.first_moves;
                            defences.push(next.chosen);
                        }
                        Outcome::PutsOff(line) => {
                            next.line.extend(line);
                            let orders = next.first_moves;
                            longer.entry(next.key()).or_insert(next).first_moves |= orders;
                        }
                    }
                }
            }
            runs = longer.into_values().collect();
        }
        Ok(first_moves)
    }

    /// Why `cell` is no defence of this `kind`.
    pub(super) fn explain_defence(
        &mut self,
        cell: Cell,
        kind: PointKind,
        plies: u32,
    ) -> Result<Miss, LimitReached> {
        self.search(|search| {
            let defender = search.attacker;
            let is_four = search.thread.board.four_at(defender, cell).is_some();
            let fault = match search.try_defence(cell, plies)? {
                Outcome::Holds if kind == PointKind::CounterFourDefence => Fault::NoCounterFour,
                Outcome::Holds => Fault::NoThreat,
                _ if is_four => Fault::NeedlessFour,
                _ => Fault::ThreatStands,
            };
            let reply = search.after(defender, cell, |search| match fault {
                Fault::ThreatStands => Ok::<_, Stop>(search.threat(plies)?.map(|win| win.cell)),
                _ => Ok(search.legal_blocks(defender).first().copied()),
            })?;
            Ok(Miss::shown_by(fault, reply))
        })
    }

    fn after_run<T>(
        &mut self,
        run: &Run,
        mut task: impl FnMut(&mut Search<'_>) -> Result<T, Stop>,
    ) -> Result<T, LimitReached> {
        self.search(|search| after_line(search, &run.line, &mut task))
    }
}

impl Run {
    /// The same for two orders of the same choices that lead to the same position.
    fn key(&self) -> [[u32; 32]; 3] {
        let own: CellSet = self.line.iter().copied().step_by(2).collect();
        let all: CellSet = self.line.iter().copied().collect();
        [self.chosen.0, own.0, all.0]
    }
}

/// Here the search's `attacker` is the side that has to find the defence.
impl Search<'_> {
    /// The opponent's win by fours, if it were to move.
    fn threat(&mut self, plies: u32) -> Found<Strategy> {
        self.with_sides_exchanged(|search| search.any_vcf(plies))
    }

    /// Whether the opponent has a four whose only block is a foul.
    pub(super) fn faces_trap(&mut self) -> bool {
        let opponent = !self.attacker;
        self.thread.board.four_cells(opponent).iter().any(|four| {
            self.after(opponent, four, |search| {
                let has_block = search.thread.board.blocks(opponent).next().is_some();
                has_block && search.legal_blocks(opponent).is_empty()
            })
        })
    }

    /// The legal moves that might begin a defence.
    fn tries(&mut self, plies: u32, with_fours: bool) -> Result<CellSet, Stop> {
        let defender = self.attacker;
        let Some(threat) = self.threat(plies)? else { return Ok(CellSet::default()) };
        let zone = self.with_sides_exchanged(|search| search.zone(threat))?;
        let board = &mut self.thread.board;
        let fours = board.four_cells(defender);
        let moves = if with_fours { zone | fours } else { zone - fours };
        Ok(moves.iter().filter(|&cell| board.is_legal(defender, cell)).collect())
    }

    fn try_defence(&mut self, cell: Cell, plies: u32) -> Result<Outcome, Stop> {
        self.tick()?;
        let defender = self.attacker;
        if self.thread.board.fives(defender).any(|five| five == cell) {
            return Ok(Outcome::Holds);
        }
        self.after(defender, cell, |search| {
            let board = &search.thread.board;
            if board.threatens_five(!defender) {
                return Ok(Outcome::Fails);
            }
            if !board.threatens_five(defender) {
                return Ok(search.threat(plies)?.map_or(Outcome::Holds, |_| Outcome::Fails));
            }
            let blocks = search.legal_blocks(defender);
            for &block in &blocks {
                match search.after(!defender, block, |search| search.after_block(plies))? {
                    Outcome::Holds => {}
                    // In caro the opponent may have a choice of blocks. No run is followed past that.
                    Outcome::PutsOff(rest) if blocks.len() == 1 => {
                        return Ok(Outcome::PutsOff([vec![cell, block], rest].concat()));
                    }
                    _ => return Ok(Outcome::Fails),
                }
            }
            Ok(Outcome::Holds)
        })
    }

    /// Plays what the block of a four forces.
    fn after_block(&mut self, plies: u32) -> Result<Outcome, Stop> {
        let opponent = !self.attacker;
        if !self.thread.board.threatens_five(opponent) {
            let threat = self.threat(plies)?;
            return Ok(threat.map_or(Outcome::Holds, |_| Outcome::PutsOff(Vec::new())));
        }
        let mut best = Outcome::Fails;
        for block in self.legal_blocks(opponent) {
            match self.try_defence(block, plies)? {
                Outcome::Holds => return Ok(Outcome::Holds),
                Outcome::Fails => {}
                puts_off => best = puts_off,
            }
        }
        Ok(best)
    }

    /// The legal moves that stop the four of `color`.
    pub(super) fn legal_blocks(&mut self, color: Color) -> Vec<Cell> {
        let board = &mut self.thread.board;
        board.blocks(color).filter(|&block| board.is_legal(!color, block)).collect()
    }
}
