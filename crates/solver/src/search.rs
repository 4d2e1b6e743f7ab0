//! What one thread needs for any of the searches.

use goren_rules::Color;

use crate::{
    Mode,
    board::{Board, Four, scramble},
    cell::Cell,
    failures::Failures,
    graph::Hindsight,
    meter::{Halt, Meter},
    plans::{Branch, Plan, Plans, Sequel},
    simd::Simd,
};

/// A proof, none (proved, if the search was a complete one), or a halt.
pub(crate) type Found<T> = Result<Option<T>, Halt>;

/// A thread's own board and tables, kept from one question to the next.
#[derive(Debug)]
pub(crate) struct Desk {
    pub board: Board,
    pub failures: Failures,
    pub hindsight: Hindsight,
    /// The fours of every position on the current line, one list after another.
    pub fours: Vec<Four>,
    /// Counts the listings of threats, each of which needs its own keys in `failures`.
    pub listings: u64,
}

impl Desk {
    pub fn new(simd: Simd) -> Self {
        Self {
            board: Board::new(simd),
            failures: Failures::default(),
            hindsight: Hindsight::default(),
            fours: Vec::new(),
            listings: 0,
        }
    }
}

/// Every search leaves the board as it found it, also when it halts.
pub(crate) struct Search<'a> {
    pub desk: &'a mut Desk,
    pub plans: &'a Plans,
    pub meter: Meter<'a>,
    pub attacker: Color,
    pub mode: Mode,
}

/// Keeps apart the keys of different questions about the same stones.
pub(crate) const fn salt(attacker: Color, mode: Mode, attacking: bool) -> u64 {
    scramble(4096 + attacker as u64 + 2 * attacking as u64 + 4 * mode as u64)
}

impl Search<'_> {
    /// Runs `search` with a stone of `color` on `cell`, or as things stand for a pass.
    #[inline(always)]
    pub fn after<T>(&mut self, color: Color, cell: Cell, search: impl FnOnce(&mut Self) -> T) -> T {
        if cell != Cell::PASS {
            self.desk.board.play(color, cell);
        }
        let found = search(self);
        if cell != Cell::PASS {
            self.desk.board.undo();
        }
        found
    }

    /// Runs `search` with the roles of the two sides exchanged.
    #[inline(always)]
    pub fn as_defender<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        self.attacker = !self.attacker;
        let found = search(self);
        self.attacker = !self.attacker;
        found
    }

    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Halt> {
        self.meter.tick(&self.desk.board)
    }

    /// What hindsight knows an attack on `cell` by.
    #[inline(always)]
    pub fn attack_key(&self, cell: Cell) -> u64 {
        self.desk.board.surroundings(cell) ^ self.attacker as u64
    }

    /// The attacker's win in one.
    pub fn five(&self) -> Option<Plan> {
        let board = &self.desk.board;
        let cell =
            board.threatens_five(self.attacker).then(|| board.fives(self.attacker).min())??;
        Some(Plan { cell, sequel: Sequel::FIVE })
    }

    /// With the defender to move against a four and no five of its own: refutes each legal
    /// block by `attack`.
    #[inline(always)]
    pub fn refute_blocks(
        &mut self,
        mut attack: impl FnMut(&mut Self) -> Found<Plan>,
    ) -> Found<Sequel> {
        let defender = !self.attacker;
        let unused = Branch::new(Cell::PASS, Plan { cell: Cell::PASS, sequel: Sequel::FIVE });
        let (mut branches, mut count) = ([unused; 2], 0);
        for block in self.desk.board.blocks(self.attacker) {
            if self.desk.board.is_legal(defender, block) {
                let Some(plan) = self.after(defender, block, &mut attack)? else { return Ok(None) };
                branches[count] = Branch::new(block, plan);
                count += 1;
            }
        }
        self.plans.add(&mut branches[..count]).map(Some)
    }
}
