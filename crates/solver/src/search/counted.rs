//! Wins within a composer's count of moves.
//!
//! A *run* is the attacker's fours up to the first other move, with that move. It leaves out the
//! *finish*, the four that cannot be stopped, since one way to finish is as good as another.

use super::{Found, Fours, Search, VcfOrThreats, dead_ends::ANY_LENGTH, limits::Stop};
use crate::{
    board::{Cell, CellSet, Key},
    strategy::{Continuation, Strategy},
    support::hash::mix,
};

/// What the attacker may still spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    /// Threats. Fours running count as one, which is paid if `in_run`, and a block of a four is free.
    Threats { left: u32, in_run: bool },
    /// Any stones, the fifth of the row included.
    Stones(u32),
}

impl Count {
    pub const FOURS: Self = Self::Threats { left: 0, in_run: true };

    pub const fn threats(left: u32) -> Self {
        Self::Threats { left, in_run: false }
    }

    /// What is left after a move that makes no five, if that can still be enough.
    fn after(self, is_four: bool, is_block: bool) -> Option<Self> {
        match self {
            Self::Stones(left) => (left > 1).then(|| Self::Stones(left - 1)),
            Self::Threats { left, in_run } => {
                let is_free = is_block || (is_four && in_run);
                let left = left.checked_sub(u32::from(!is_free))?;
                (is_four || left > 0)
                    .then_some(Self::Threats { left, in_run: is_four && (in_run || !is_block) })
            }
        }
    }

    /// The longest win by fours that it pays for.
    fn plies_by_fours(self) -> u32 {
        match self {
            Self::Stones(left) => (2 * left).saturating_sub(1),
            Self::Threats { left: 0, in_run: false } => 1,
            Self::Threats { .. } => ANY_LENGTH,
        }
    }

    fn salt(self) -> u64 {
        mix(match self {
            Self::Stones(left) => 1 << 41 | u64::from(left),
            Self::Threats { left, in_run } => 1 << 42 | u64::from(in_run) << 32 | u64::from(left),
        })
    }
}

/// What the table of dead ends holds for a position of this search, in place of plies.
const FAILS: u32 = 1;
const WINS: u32 = 2;

impl Search<'_> {
    /// The count after the attacker's move on `cell`, which makes no five.
    pub fn count_after(&self, count: Count, cell: Cell) -> Option<Count> {
        let board = &self.thread.board;
        count.after(
            board.four_at(self.attacker, cell).is_some(),
            board.threatens_five(!self.attacker),
        )
    }

    fn counted_key(&self, count: Count, allowed: Option<&CellSet>, is_attack: bool) -> Key {
        let kind = self.attacker as u64 + 2 * u64::from(is_attack);
        self.thread.board.key() ^ mix(count.salt() ^ kind ^ allowed.map_or(0, CellSet::salt))
    }

    /// The run that begins a win within `count`, in the order of play. All its moves are `allowed`.
    pub fn run(&mut self, count: Count, allowed: Option<&CellSet>) -> Found<Vec<Cell>> {
        if let Some(strategy) = self.vcf_among(allowed, count.plies_by_fours())? {
            let mut run = Vec::new();
            self.add_fours(strategy, &mut run);
            return Ok(Some(run));
        }
        let key = self.counted_key(count, allowed, true);
        if count == Count::FOURS || self.thread.dead_ends.get(key) == FAILS {
            return Ok(None);
        }
        let moves = self.counted_moves(count)?;
        let moves = allowed.map_or(moves, |&allowed| moves & allowed);
        // Fours come last, so that none is played for nothing where a threat will do.
        let fours = moves & self.thread.board.four_cells(self.attacker);
        let threes = (moves & self.thread.board.reach(self.attacker, 2)) - fours;
        for group in [threes, moves - threes - fours, fours] {
            for cell in group.iter() {
                if let Some(run) = self.run_from(cell, count, allowed)? {
                    return Ok(Some(run));
                }
            }
        }
        self.thread.dead_ends.set(key, FAILS);
        Ok(None)
    }

    /// In caro a four may have two blocks, and the fours after both are added.
    fn add_fours(&self, strategy: Strategy, run: &mut Vec<Cell>) {
        if ![Continuation::UNSTOPPABLE, Continuation::FIVE].contains(&strategy.continuation) {
            run.push(strategy.cell);
            self.store
                .branches(strategy.continuation)
                .for_each(|next| self.add_fours(next.strategy, run));
        }
    }

    /// A set with every move that begins a win within `count`, other than one by fours.
    fn counted_moves(&mut self, count: Count) -> Result<CellSet, Stop> {
        let attacker = self.attacker;
        let board = &self.thread.board;
        if board.threatens_five(!attacker) {
            return Ok(board.blocks(!attacker).collect());
        }
        let Count::Threats { left, in_run } = count else { return Ok(board.free()) };
        let mut moves = if left + u32::from(in_run) > 1 {
            board.four_cells(attacker)
        } else {
            CellSet::default()
        };
        if left > 1 {
            let mut threats = match self.vcf_or_threats(Fours::Every)? {
                VcfOrThreats::Threats(threats) => threats,
                VcfOrThreats::Vcf(_) => self.thread.board.free(),
            };
            // A move that leaves the defender a VCF loses.
            if let Some(threat) = self.with_sides_exchanged(Self::quick_vcf)? {
                threats = threats & self.with_sides_exchanged(|search| search.zone(threat))?;
            }
            moves |= threats;
        }
        Ok(moves)
    }

    /// As [`run`](Self::run), beginning with the free `cell`, which makes no five.
    pub fn run_from(
        &mut self,
        cell: Cell,
        count: Count,
        allowed: Option<&CellSet>,
    ) -> Found<Vec<Cell>> {
        let attacker = self.attacker;
        let Some(next) =
            self.count_after(count, cell).filter(|_| self.thread.board.is_legal(attacker, cell))
        else {
            return Ok(None);
        };
        self.after(attacker, cell, |search| {
            search.tick()?;
            let board = &search.thread.board;
            let mut run = vec![cell];
            if board.threatens_five(!attacker) {
                return Ok(None);
            }
            if !board.threatens_five(attacker) {
                return Ok(search.beats_every_reply(next)?.then_some(run));
            }
            for block in board.blocks(attacker) {
                if search.thread.board.is_legal(!attacker, block) {
                    let rest =
                        search.after(!attacker, block, |search| search.run(next, allowed))?;
                    let Some(rest) = rest else { return Ok(None) };
                    run.extend(rest);
                }
            }
            Ok(Some(run))
        })
    }

    /// With the defender to move, and no four on the board.
    pub fn beats_every_reply(&mut self, count: Count) -> Result<bool, Stop> {
        let key = self.counted_key(count, None, false);
        let known = self.thread.dead_ends.get(key);
        if known != 0 {
            return Ok(known == WINS);
        }
        let wins = match count {
            Count::Stones(left) => self.defend(2 * left)?.is_some(),
            Count::Threats { .. } => self.refute_defences(count)?,
        };
        self.thread.dead_ends.set(key, if wins { WINS } else { FAILS });
        Ok(wins)
    }

    fn refute_defences(&mut self, count: Count) -> Result<bool, Stop> {
        let Some(defences) = self.defences()? else { return Ok(false) };
        if self.with_sides_exchanged(Self::quick_vcf)?.is_some() {
            return Ok(false);
        }
        for reply in defences {
            if self.after(!self.attacker, reply, |search| search.run(count, None))?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The legal replies that might stop the VCF which the attacker threatens, if it threatens one.
    /// Those most likely to hold come first.
    pub fn defences(&mut self) -> Found<Vec<Cell>> {
        let Some(threat) = self.any_vcf(ANY_LENGTH)? else { return Ok(None) };
        let zone = self.zone(threat)?;
        let defender = !self.attacker;
        let board = &mut self.thread.board;
        let mut replies: Vec<Cell> =
            zone.iter().filter(|&reply| board.is_legal(defender, reply)).collect();
        let [fours, in_the_way, builds] =
            [board.four_cells(defender), board.reach(self.attacker, 3), board.reach(defender, 2)];
        replies.sort_by_key(|&reply| {
            (
                fours.contains(reply),
                !in_the_way.contains(reply),
                !builds.contains(reply),
                reply != threat.cell,
            )
        });
        Ok(Some(replies))
    }
}
