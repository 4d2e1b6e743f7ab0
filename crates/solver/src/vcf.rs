//! Wins by continuous fours, depth first.

use crate::{
    Mode,
    board::{Four, scramble, stone_key},
    cell::{Cell, CellSet},
    failures::ANY_LENGTH,
    meter::Halt,
    plans::{Plan, Sequel},
    search::{Found, Search, salt},
    tune::P,
};

/// How thoroughly to look.
struct Scope {
    /// A glance tries only promising fours, so it proves wins but never their absence.
    glance: bool,
    thrifty: bool,
    /// The nodes left. A search that has run out of them proves no dead end either.
    patience: u64,
    salt: u64,
    /// Counts the lines that were cut for length. A dead end without any is dead for good.
    cuts: u64,
    /// If wanted, the cells on which one more attacking stone could change the outcome.
    openings: Option<CellSet>,
}

/// The fours of a glance mostly build on the one before; this many in a line need not.
fn fresh_starts() -> u32 {
    P(0, 1.0) as u32
}

/// The plies of a four and its block.
const ROUND: u32 = 2;

impl Search<'_> {
    fn complete(&self) -> Scope {
        Scope {
            glance: false,
            thrifty: false,
            patience: u64::MAX,
            salt: salt(self.attacker, Mode::Vcf, true),
            cuts: 0,
            openings: None,
        }
    }

    /// A VCF of at most `plies` for the attacker, who is to move, if there is one.
    pub fn vcf(&mut self, plies: u32) -> Found<Plan> {
        self.start_fours(plies, &mut self.complete())
    }

    /// As [`vcf`](Self::vcf), but first without the fours that prepare nothing. Each of those
    /// doubles the number of positions, and few wins need one.
    pub fn any_vcf(&mut self, plies: u32) -> Found<Plan> {
        let complete = self.complete();
        let mut thrifty = Scope { thrifty: true, salt: !complete.salt, ..complete };
        match self.start_fours(plies, &mut thrifty)? {
            None => self.vcf(plies),
            found => Ok(found),
        }
    }

    /// Goes on with the complete search for at most `nodes`. `None` proves nothing.
    pub fn vcf_within(&mut self, nodes: u32) -> Found<Plan> {
        self.start_fours(ANY_LENGTH, &mut Scope { patience: nodes.into(), ..self.complete() })
    }

    /// A win in one or three, within `plies`. It is too quick to be worth remembering.
    pub fn five_or_unstoppable(&mut self, plies: u32) -> Found<Plan> {
        let (attacker, board) = (self.attacker, &mut self.desk.board);
        // A side with fouls has no double threat but a straight four.
        if board.has_fouls(attacker) && !board.threatens_five(attacker) && plies >= 3 {
            let (mut cell, mut count) = (Cell::PASS, 0);
            board.straight_fours(attacker, |straight| (cell, count) = (straight, count + 1));
            if count == 0 || (count == 1 && !board.is_legal(attacker, cell)) {
                return Ok(None);
            }
        }
        self.start_fours(plies.min(3), &mut Scope { glance: true, patience: 1, ..self.complete() })
    }

    /// A VCF that is quick to see. `None` proves nothing.
    pub fn glance(&mut self) -> Found<Plan> {
        self.start_fours(
            ANY_LENGTH,
            &mut Scope { glance: true, patience: P(1, 40.0) as u64, ..self.complete() },
        )
    }

    /// A VCF, or else a set that holds every move after which a pass would allow one.
    ///
    /// Such a move must change a line that this search tries: by joining a window of two or
    /// more, by stopping a counter-four, or by changing a foul or an enclosed five. The last two
    /// can be done from afar, so then every move is let in.
    pub fn vcf_or_threats(&mut self) -> Result<Result<Plan, CellSet>, Halt> {
        let board = &self.desk.board;
        let openings = if board.is_caro() { board.free() } else { board.reach(self.attacker, 2) };
        self.desk.listings += 1;
        // Dead ends known from other searches would hide their cells from this one.
        let salt = scramble(!self.desk.listings);
        let mut scope = Scope { salt, openings: Some(openings), ..self.complete() };
        let found = self.start_fours(ANY_LENGTH, &mut scope)?;
        Ok(found.ok_or(scope.openings.unwrap_or_default() & self.desk.board.free()))
    }

    fn start_fours(&mut self, plies: u32, scope: &mut Scope) -> Found<Plan> {
        match self.five() {
            Some(plan) => Ok((plies >= 1).then_some(plan)),
            None if plies < 3 => Ok(None),
            None => self.fours(plies, None, fresh_starts(), scope),
        }
    }

    /// The attacker is to move, has no five, and last played on `last`.
    fn fours(
        &mut self,
        plies: u32,
        last: Option<Cell>,
        fresh: u32,
        scope: &mut Scope,
    ) -> Found<Plan> {
        self.tick()?;
        let (key, cuts) = (self.desk.board.key() ^ scope.salt, scope.cuts);
        if scope.patience == 0
            || (last.is_none() && !scope.glance && self.is_dead_end(key, plies, scope))
        {
            return Ok(None);
        }
        scope.patience -= 1;
        let first = self.desk.fours.len();
        let found = self.desk.board.simd.run(
            #[inline(always)]
            |_| {
                let linked = self.list_fours(last, !scope.glance || fresh > 0, scope);
                self.try_fours(first, linked, plies, fresh, scope)
            },
        );
        self.desk.fours.truncate(first);
        if !scope.glance && scope.patience > 0 && matches!(found, Ok(None)) {
            self.desk.failures.set(key, if scope.cuts == cuts { ANY_LENGTH } else { plies });
        }
        found
    }

    #[inline(always)]
    fn is_dead_end(&self, key: u64, plies: u32, scope: &mut Scope) -> bool {
        let known = self.desk.failures.get(key);
        scope.cuts += u64::from(known >= plies && known != ANY_LENGTH);
        known >= plies.min(ANY_LENGTH)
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
                let twin = (linked..fours.len()).find(|&at| fours[at].cell == fours[known].cell);
                twin.map(|twin| fours.swap_remove(twin));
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
        fresh: u32,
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
        for at in first..end {
            let group = &mut self.desk.fours[at..if at < linked { linked } else { end }];
            let best = (0..group.len()).rev().max_by_key(|&other| group[other].promise);
            group.swap(0, best.unwrap_or(0));
            let four = group[0];
            if scope.patience == 0 {
                break;
            }
            if scope.glance {
                if four.promise == 0 && (at >= linked || fresh == 0 || P(2, 0.0) == 0.0) {
                    continue;
                }
            } else if !self.desk.board.is_caro() {
                let stones = stone_key(attacker, four.cell) ^ stone_key(!attacker, four.gap);
                if self.is_dead_end(self.desk.board.key() ^ stones ^ scope.salt, left, scope) {
                    continue;
                }
            }
            if scope.thrifty
                && four.promise == 0
                && !self.desk.board.has_partner(attacker, four, &self.desk.fours[first..end])
            {
                continue;
            }
            if !self.desk.board.is_legal(attacker, four.cell) {
                scope.open_all();
                continue;
            }
            let fresh = fresh.saturating_sub(u32::from(at >= linked));
            let sequel = self.after(attacker, four.cell, |search| {
                if let Some(openings) = &mut scope.openings {
                    search.desk.board.add_twos_through(attacker, four.cell, openings);
                }
                search.refute_blocks(|search| {
                    let key = search.desk.board.key() ^ scope.salt;
                    if search.desk.board.is_caro() && search.is_dead_end(key, left, scope) {
                        return Ok(None);
                    }
                    search.fours(left, Some(four.cell), fresh, scope)
                })
            })?;
            if let Some(sequel) = sequel {
                return Ok(Some(Plan { cell: four.cell, sequel }));
            }
        }
        Ok(None)
    }

    /// Whether `four` is legal and leaves the defender no legal block.
    #[inline(always)]
    fn is_unstoppable(&mut self, four: Four, scope: &mut Scope) -> bool {
        let (attacker, board) = (self.attacker, &mut self.desk.board);
        if four.double {
            return board.is_legal(attacker, four.cell)
                && (!board.is_caro()
                    || self.after(attacker, four.cell, |search| {
                        search.desk.board.blocks(attacker).next().is_none()
                    }));
        }
        board.has_fouls(!attacker)
            && board.could_foul(four.gap)
            && self.after(attacker, four.cell, |search| {
                if scope.openings.is_some() && search.desk.board.is_delicate(four.gap) {
                    scope.open_all();
                }
                !search.desk.board.is_legal(!attacker, four.gap)
            })
    }
}

impl Scope {
    fn open_all(&mut self) {
        if let Some(openings) = &mut self.openings {
            *openings = CellSet([!0; 32]);
        }
    }
}
