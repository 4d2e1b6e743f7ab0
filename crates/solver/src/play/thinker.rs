//! One thread's part in choosing a move: its board, its judge, and a search to one depth.

use goren_rules::{Color, Position};

use super::{
    alpha_beta::AlphaBeta,
    candidates::candidates,
    choice::Choice,
    habits::Habits,
    score,
    table::{Table, key},
};
use crate::{
    board::{Board, Cell, CellSet},
    judge::{Judge, Opinion, weights::Weights},
    mode::Mode,
    net::Scored,
    search::{
        Fours, Search, ThreadData,
        limits::{Allowance, NodeCounter, Stop},
    },
    strategy::Store,
    support::simd::Simd,
};

/// The room for the wins by fours that a search meets. None is needed for long.
const STORE_WORDS: usize = 1 << 14;

#[derive(Debug)]
pub(crate) struct Thinker {
    data: ThreadData,
    mover: Color,
    judge: Judge,
    store: Store,
    habits: Box<Habits>,
}

/// For the searches that end by themselves within microseconds.
struct Unlimited;

impl Allowance for Unlimited {
    fn renew(&self, _: u64, _: &Board) -> Result<u64, Stop> {
        Ok(u64::MAX)
    }

    fn book(&self, _: u64) {}
}

impl Thinker {
    pub fn new(weights: Weights) -> Self {
        Self {
            data: ThreadData::new(Simd::detect()),
            mover: Color::Black,
            judge: Judge::new(weights),
            store: Store::new(),
            habits: Habits::new(),
        }
    }

    pub fn load(&mut self, position: &Position) {
        self.data.board.load(position);
        self.mover = position.to_move();
    }

    pub(super) fn copy_position(&mut self, other: &Self) {
        self.data.board.clone_from(&other.data.board);
        self.mover = other.mover;
    }

    pub fn board(&mut self) -> &mut Board {
        &mut self.data.board
    }

    /// Plays a move for good.
    pub fn play(&mut self, cell: Cell) {
        self.data.board.play(self.mover, cell);
        self.mover = !self.mover;
    }

    /// What `look` makes of the position after the mover's stone on `cell`.
    pub fn after<T>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        self.play(cell);
        let seen = look(self);
        self.data.board.undo();
        self.mover = !self.mover;
        seen
    }

    /// Those of `cells` on which the mover may play.
    pub fn legal(&mut self, cells: &CellSet) -> CellSet {
        let board = &mut self.data.board;
        let free = *cells & board.free();
        if board.has_fouls(self.mover) { free - board.fouls() } else { free }
    }

    /// The judge's opinion, and `moves` with the likeliest first. Of equal ones the more central goes first.
    pub fn rank(&mut self, moves: &CellSet) -> (Opinion, Vec<Scored>) {
        let opinion = self.judge.opinion(&mut self.data.board, self.mover);
        let mut ranked = Vec::new();
        self.judge.rank(self.data.board.simd, self.mover, &opinion, moves, &mut ranked);
        ranked.sort_by_key(|next| (-next.eighths(), self.off_centre(next.cell())));
        (opinion, ranked)
    }

    /// The square of the distance from the middle of the board, in half steps.
    pub(super) fn off_centre(&self, cell: Cell) -> usize {
        let across = |at: usize| (2 * at + 1).abs_diff(self.data.board.size()).pow(2);
        across(cell.column()) + across(cell.row())
    }

    /// The cells on which the mover makes five.
    pub fn fives(&self) -> CellSet {
        self.data.board.fives(self.mover).collect()
    }

    /// The first move and the plies of a quick win by fours.
    pub fn quick_vcf(&mut self) -> Option<(Cell, i32)> {
        let vcf = self.search(&Unlimited).quick_vcf().ok()??;
        Some((vcf.cell, self.store.length(vcf) as i32))
    }

    /// The first move of a quick win by fours within so many `plies`.
    pub fn vcf_within(&mut self, plies: u32) -> Option<Cell> {
        let vcf = self.search(&Unlimited).vcf(Fours::Quick, plies).ok()??;
        Some(vcf.cell)
    }

    /// The mover's lead in log-odds, with no search but for fours. The judge is not taught positions that they decide.
    pub fn lead_at_sight(&mut self) -> f32 {
        if let Some((_, plies)) = self.quick_vcf() {
            return score::lead(score::win_in(plies));
        }
        if !self.data.board.threatens_five(!self.mover) {
            return self.judge.opinion(&mut self.data.board, self.mover).lead;
        }
        let blocks: CellSet = self.data.board.blocks(!self.mover).collect();
        let mut best = score::lead(-score::win_in(2));
        for block in self.legal(&blocks).iter() {
            best = best.max(-self.after(block, Self::lead_at_sight));
        }
        best
    }

    pub fn candidates(&mut self) -> CellSet {
        let found = candidates(&mut self.search(&Unlimited));
        found.map_or_else(|_| self.data.board.free(), |found| found.cells)
    }

    fn make_room(&mut self) {
        if self.store.used() + STORE_WORDS / 2 > self.store.room() {
            self.store.clear();
            self.store.set_room(STORE_WORDS);
        }
    }

    fn search<'a>(&'a mut self, allowance: &'a dyn Allowance) -> Search<'a> {
        self.make_room();
        let counter = NodeCounter::new(allowance);
        Search {
            thread: &mut self.data,
            store: &self.store,
            counter,
            attacker: self.mover,
            mode: Mode::Full,
        }
    }

    pub(super) fn deepen(
        &mut self,
        choice: &mut Choice,
        table: &Table,
        allowance: &dyn Allowance,
    ) -> Result<(), Stop> {
        loop {
            self.make_room();
            let counter = NodeCounter::new(allowance);
            let search = Search {
                thread: &mut self.data,
                store: &self.store,
                counter,
                attacker: self.mover,
                mode: Mode::Full,
            };
            let mut alpha_beta = AlphaBeta {
                search,
                judge: &mut self.judge,
                table,
                habits: &mut self.habits,
                choice,
                moves: Vec::with_capacity(1024),
                ply: 0,
                last: Cell::PASS,
            };
            match alpha_beta.deepen() {
                // It starts over, and soon comes as far by the table.
                Err(Stop::TableFull) => {}
                outcome => return outcome,
            }
        }
    }

    /// `first`, and then the blocks of fours and the best moves that `table` holds.
    pub(super) fn line(&mut self, first: Cell, table: &Table) -> Vec<Cell> {
        let board = &mut self.data.board;
        let mut mover = self.mover;
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some(cell) =
            next.filter(|&cell| board.is_free(cell) && board.is_legal(mover, cell))
        {
            let is_five = board.fives(mover).any(|five| five == cell);
            board.play(mover, cell);
            line.push(cell);
            mover = !mover;
            let block = board.blocks(!mover).next();
            let recalled = table.get(key(board, mover)).map(|entry| entry.best);
            next = board.fives(mover).next().or(block).or(recalled).filter(|_| !is_five);
        }
        line.iter().for_each(|_| board.undo());
        line
    }
}
