//! Wins by continuous fours, depth first.

use crate::{
    Mode,
    board::{Four, scramble, stone_key},
    cell::{Cell, CellSet},
    failures::ANY_LENGTH,
    meter::Halt,
    plans::{Plan, Sequel},
    search::{Found, Search, salt},
};

/// Which fours to try. Any win found is a proof, but only `Every` proves that there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fours {
    /// Those that prepare another, nearly all in one chain, and only so many.
    Glance,
    /// All but those that prepare nothing, each of which doubles the number of positions; and
    /// many more of them than in a glance.
    Useful,
    Every,
}

const GLANCE_FOURS: u32 = 40;
const GLANCE_JUMPS: u32 = 1;
const USEFUL_FOURS: u32 = 10_000;

/// The plies of a four and its block.
const ROUND: u32 = 2;

/// Added to the promise of a four that builds on the last, which then goes before all others.
const LINKED: u8 = 16;

/// One search.
struct Scope {
    fours: Fours,
    /// The fours that may still be tried, unless it is every one.
    patience: u32,
    salt: u64,
    /// Counts the lines that were cut for length. A dead end without any is dead for good.
    cuts: u64,
    /// If wanted, the cells on which one more attacking stone could change the outcome.
    openings: Option<CellSet>,
}

impl Scope {
    fn open_all(&mut self) {
        if let Some(openings) = &mut self.openings {
            *openings = CellSet([!0; 32]);
        }
    }
}

impl Search<'_> {
    fn scope(&self, fours: Fours) -> Scope {
        let patience = if fours == Fours::Glance { GLANCE_FOURS } else { USEFUL_FOURS };
        let salt = salt(self.attacker, Mode::Vcf, fours == Fours::Every);
        Scope { fours, patience, salt, cuts: 0, openings: None }
    }

    /// A VCF of at most `plies` for the attacker, who is to move.
    pub fn vcf(&mut self, fours: Fours, plies: u32) -> Found<Plan> {
        self.start(plies, &mut self.scope(fours))
    }

    pub fn glance(&mut self) -> Found<Plan> {
        self.vcf(Fours::Glance, ANY_LENGTH)
    }

    /// A win in one or three, within `plies`.
    pub fn five_or_unstoppable(&mut self, plies: u32) -> Found<Plan> {
        let (attacker, board) = (self.attacker, &mut self.desk.board);
        // A side with fouls has no double threat but a straight four.
        if board.has_fouls(attacker) && !board.threatens_five(attacker) {
            let (mut cells, mut count) = ([Cell::PASS; 8], 0);
            board.straight_fours(attacker, |cell| (cells[count % 8], count) = (cell, count + 1));
            if cells
                .get(..count)
                .is_some_and(|all| all.iter().all(|&cell| !board.is_legal(attacker, cell)))
            {
                return Ok(None);
            }
        }
        // At this length a glance sees everything.
        self.vcf(Fours::Glance, plies.min(3))
    }

    /// A VCF, or else a set that holds every move after which a pass would allow one.
    ///
    /// Such a move must change a line that this search tries: by joining a window of two or
    /// more, by stopping a counter-four, or by changing a foul or an enclosed five. The last two
    /// can be done from afar, so then every move is let in.
    pub fn vcf_or_threats(&mut self, fours: Fours) -> Result<Result<Plan, CellSet>, Halt> {
        let (board, is_complete) = (&self.desk.board, fours == Fours::Every);
        let near = board.reach(self.attacker, 2);
        let openings = if board.is_caro() && is_complete { board.free() } else { near };
        self.desk.listings += 1;
        // Dead ends known from other searches would hide their cells from this one.
        let salt = scramble(!self.desk.listings);
        let mut scope = Scope { salt, openings: Some(openings), ..self.scope(fours) };
        let found = self.start(ANY_LENGTH, &mut scope)?;
        Ok(found.ok_or(scope.openings.unwrap_or_default() & self.desk.board.free()))
    }

    fn start(&mut self, plies: u32, scope: &mut Scope) -> Found<Plan> {
        let key = self.desk.board.key();
        match self.five() {
            Some(plan) => Ok((plies >= 1).then_some(plan)),
            None if plies < 3 || self.is_dead_end(key, plies, scope) => Ok(None),
            None => self.fours(plies, None, GLANCE_JUMPS, scope),
        }
    }

    /// The attacker is to move, has no five, and last played on `last`. A glance may still make
    /// `jumps` to a four that does not build on the one before.
    fn fours(
        &mut self,
        plies: u32,
        last: Option<Cell>,
        jumps: u32,
        scope: &mut Scope,
    ) -> Found<Plan> {
        self.tick()?;
        let (first, cuts, is_glance) =
            (self.desk.fours.len(), scope.cuts, scope.fours == Fours::Glance);
        let found = self.desk.board.simd.run(
            #[inline(always)]
            |_| {
                let linked = self.list_fours(last, !is_glance || jumps > 0, scope);
                self.try_fours(first, linked, plies, jumps, scope)
            },
        );
        self.desk.fours.truncate(first);
        if !is_glance && matches!(found, Ok(None)) {
            let too_few = if scope.cuts == cuts { ANY_LENGTH } else { plies };
            self.desk.failures.set(self.desk.board.key() ^ scope.salt, too_few);
        }
        found
    }

    #[inline(always)]
    fn is_dead_end(&self, key: u64, plies: u32, scope: &mut Scope) -> bool {
        scope.fours != Fours::Glance && {
            let known = self.desk.failures.get(key ^ scope.salt);
            scope.cuts += u64::from(known >= plies && known != ANY_LENGTH);
            known >= plies.min(ANY_LENGTH)
        }
    }

    /// Lists first the fours that build on `last` or are forced, and returns where they end.
    #[inline(always)]
    fn list_fours(&mut self, last: Option<Cell>, all: bool, scope: &mut Scope) -> usize {
        let (attacker, board, fours) = (self.attacker, &self.desk.board, &mut self.desk.fours);
        if board.threatens_five(!attacker) {
            if let Some(openings) = &mut scope.openings {
                board.add_five_needs(!attacker, openings);
            }
            for block in board.blocks(!attacker) {
                let four = board.four_at(attacker, block);
                fours.extend(four.map(|(four, _)| Four { promise: 1, ..four }));
            }
            return fours.len();
        }
        let first = fours.len();
        let Some(last) = last else {
            board.fours(attacker, fours);
            return fours.len();
        };
        board.fours_using(attacker, last, fours);
        let linked = fours.len();
        if all {
            board.fours(attacker, fours);
            for known in first..linked {
                if let Some(twin) =
                    (linked..fours.len()).find(|&at| fours[at].cell == fours[known].cell)
                {
                    fours.swap_remove(twin);
                }
            }
        }
        linked
    }

    #[inline(always)]
    fn try_fours(
        &mut self,
        first: usize,
        linked: usize,
        plies: u32,
        jumps: u32,
        scope: &mut Scope,
    ) -> Found<Plan> {
        let (attacker, end) = (self.attacker, self.desk.fours.len());
        for at in first..end {
            let four = self.desk.fours[at];
            if self.is_unstoppable(four, scope) {
                return Ok(Some(Plan { cell: four.cell, sequel: Sequel::UNSTOPPABLE }));
            }
        }
        if plies < 3 + ROUND {
            scope.cuts += u64::from(first < end);
            return Ok(None);
        }
        let left = if plies >= ANY_LENGTH { plies } else { plies - ROUND };
        self.shortlist(first, linked, left, scope);
        for at in end..self.desk.fours.len() {
            let four = self.desk.fours[at];
            if scope.fours != Fours::Every {
                let Some(patience) = scope.patience.checked_sub(1) else { break };
                scope.patience = patience;
            }
            if !self.desk.board.is_legal(attacker, four.cell) {
                if scope.fours == Fours::Every {
                    scope.open_all();
                }
                continue;
            }
            let jumps = jumps.saturating_sub(u32::from(four.promise < LINKED));
            let sequel = self.after(attacker, four.cell, |search| {
                if let Some(openings) = &mut scope.openings {
                    search.desk.board.add_twos_through(attacker, four.cell, openings);
                }
                search.refute_blocks(|search| {
                    let board = &search.desk.board;
                    if board.is_caro() && search.is_dead_end(board.key(), left, scope) {
                        return Ok(None);
                    }
                    search.fours(left, Some(four.cell), jumps, scope)
                })
            })?;
            if let Some(sequel) = sequel {
                return Ok(Some(Plan { cell: four.cell, sequel }));
            }
        }
        Ok(None)
    }

    /// Appends those of the listed fours that are worth a try, the most promising first.
    #[inline(always)]
    fn shortlist(&mut self, first: usize, linked: usize, left: u32, scope: &mut Scope) {
        let (attacker, end) = (self.attacker, self.desk.fours.len());
        for at in first..end {
            let (board, mut four) = (&self.desk.board, self.desk.fours[at]);
            // Outside caro the block is known, so a dead end is seen without a move being made.
            let key = board.key() ^ stone_key(attacker, four.cell) ^ stone_key(!attacker, four.gap);
            let is_dead = !board.is_caro() && self.is_dead_end(key, left, scope);
            let is_wanted = match scope.fours {
                Fours::Glance => four.promise > 0,
                _ if is_dead => false,
                Fours::Useful => {
                    four.promise > 0
                        || board.has_partner(attacker, four, &self.desk.fours[first..end])
                }
                Fours::Every => true,
            };
            if is_wanted {
                four.promise += if at < linked { LINKED } else { 0 };
                let fours = &mut self.desk.fours;
                let mut place = fours.len();
                fours.push(four);
                while place > end && fours[place - 1].promise < four.promise {
                    fours.swap(place - 1, place);
                    place -= 1;
                }
            }
        }
    }

    /// Whether `four` is legal and leaves the defender no legal block.
    #[inline(always)]
    fn is_unstoppable(&mut self, four: Four, scope: &mut Scope) -> bool {
        let (attacker, board) = (self.attacker, &mut self.desk.board);
        if four.double {
            let is_unblocked =
                |search: &mut Self| search.desk.board.blocks(attacker).next().is_none();
            return board.is_legal(attacker, four.cell)
                && (!board.is_caro() || self.after(attacker, four.cell, is_unblocked));
        }
        if !board.has_fouls(!attacker) || !board.could_foul(four.gap) {
            return false;
        }
        let (is_foul, is_delicate) = board.judge_after_white(four.cell, four.gap);
        if is_delicate && scope.fours == Fours::Every {
            scope.open_all();
        }
        is_foul
    }
}
