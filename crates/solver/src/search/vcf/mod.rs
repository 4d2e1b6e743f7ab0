//! Wins by continuous fours: the questions that the other searches ask.

mod depth_first;
mod listing;
mod naming;
mod needless;
mod replay;
#[cfg(test)]
mod tests;

use self::depth_first::VcfSearch;
pub(super) use self::listing::Four;
pub(crate) use self::{naming::Line, replay::Round};
use super::{Found, Search, ThreadData, dead_ends::ANY_LENGTH, limits::Stop, salt};
use crate::{
    board::{Blocks, CellSet, Key, Three},
    options::Mode,
    strategy::Strategy,
    support::hash::mix,
};

/// Which fours to try. Any win found is a proof, but only `Every` proves that there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fours {
    /// Those that prepare another, nearly all in one chain, and only so many.
    Quick,
    /// All but those that prepare nothing and grant no wish, each of which doubles the number of
    /// positions; and many more of them than in a quick VCF.
    Useful,
    Every,
}

/// What the attacker can do with fours, now or after one more move.
pub(crate) enum VcfOrThreats {
    Vcf(Strategy),
    /// There is no VCF yet. This set holds every move after which a pass would allow one.
    Threats(CellSet),
}

/// A position in which the attacker is to move, and has no five.
struct Start<'t> {
    /// All that it has, and perhaps some dead ones.
    threes: &'t [Three],
    /// If the defender threatens five, what stops it.
    must_block: Option<Blocks>,
}

impl Search<'_> {
    /// What keeps the dead ends of one kind of search apart from the others'.
    fn vcf_salt(&self, fours: Fours) -> u64 {
        salt(self.attacker, Mode::Vcf, fours == Fours::Every)
    }

    /// For a search that shares no dead ends with any other.
    fn new_salt(&mut self) -> u64 {
        self.thread.salts += 1;
        mix(!self.thread.salts)
    }

    /// A VCF of at most `plies` for the attacker, who is to move.
    #[inline]
    pub fn vcf(&mut self, fours: Fours, plies: u32) -> Found<Strategy> {
        let board = &self.thread.board;
        if !board.has_fours(self.attacker) && !board.threatens_five(self.attacker) {
            return self.tick().map(|()| None);
        }
        let salt = self.vcf_salt(fours);
        VcfSearch::new(self, fours, salt).run(plies)
    }

    /// The same for a position that is on the grid alone.
    fn vcf_from(&mut self, start: &Start<'_>, fours: Fours, plies: u32) -> Found<Strategy> {
        let salt = self.new_salt();
        self.thread.threes.clear();
        self.thread.threes.extend(start.threes);
        VcfSearch::new(self, fours, salt).run_on_threes(Key::default(), start.must_block, plies)
    }

    /// A win by fours within `plies`, if there is one. The useful fours find most far sooner.
    pub fn any_vcf(&mut self, plies: u32) -> Found<Strategy> {
        match self.vcf(Fours::Useful, plies)? {
            None => self.vcf(Fours::Every, plies),
            found => Ok(found),
        }
    }

    /// As [`any_vcf`](Self::any_vcf). All its fours but the last are `allowed`.
    #[cfg(feature = "puzzle")]
    pub fn vcf_among(&mut self, allowed: Option<&CellSet>, plies: u32) -> Found<Strategy> {
        let Some(allowed) = allowed else { return self.any_vcf(plies) };
        for fours in [Fours::Useful, Fours::Every] {
            let salt = self.vcf_salt(fours) ^ allowed.salt();
            let mut search = VcfSearch::new(self, fours, salt);
            search.allowed = Some(allowed);
            if let Some(strategy) = search.run(plies)? {
                return Ok(Some(strategy));
            }
        }
        Ok(None)
    }

    pub fn quick_vcf(&mut self) -> Found<Strategy> {
        self.vcf(Fours::Quick, ANY_LENGTH)
    }

    /// False only if the attacker, who is to move, has no VCF. Where it has none, this is mostly
    /// far quicker than a search.
    pub fn may_have_vcf(&mut self) -> bool {
        let attacker = self.attacker;
        let ThreadData { board, threes, dependencies, .. } = &mut *self.thread;
        board.threatens_five(attacker)
            || board.has_fours(attacker)
                && board.simd.run_bitwise(
                    #[inline(always)]
                    |_| {
                        threes.clear();
                        board.threes(attacker, threes);
                        dependencies.may_win(board, attacker, threes)
                    },
                )
    }

    /// A win in one or three, within `plies`.
    pub fn five_or_unstoppable(&mut self, plies: u32) -> Found<Strategy> {
        let attacker = self.attacker;
        let board = &mut self.thread.board;
        // A side with fouls has no double threat but a straight four.
        if board.has_fouls(attacker)
            && !board.threatens_five(attacker)
            && !board.may_have_legal_straight_four(attacker)
        {
            return Ok(None);
        }
        // At this length a quick VCF sees everything.
        self.vcf(Fours::Quick, plies.min(3))
    }

    /// A threat must change a line that this search tries: by joining a window of two or
    /// more, by stopping a counter-four, or by changing a foul or an enclosed five. The last can
    /// be done from afar, so in caro every move is let in.
    pub fn vcf_or_threats(&mut self, fours: Fours) -> Result<VcfOrThreats, Stop> {
        let board = &self.thread.board;
        let is_complete = fours == Fours::Every;
        let mut threats = if board.is_caro() && is_complete {
            board.free()
        } else {
            board.reach(self.attacker, 2)
        };
        // Dead ends known from other searches would hide their cells from this one.
        let salt = self.new_salt();
        let mut search = VcfSearch::new(self, fours, salt);
        search.threats = Some(&mut threats);
        Ok(match search.run(ANY_LENGTH)? {
            Some(strategy) => VcfOrThreats::Vcf(strategy),
            None => VcfOrThreats::Threats(threats & self.thread.board.free()),
        })
    }
}
