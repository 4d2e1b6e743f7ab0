//! Wins by continuous fours, depth first.

use std::ops::Range;

use super::{
    Found, Search,
    dead_ends::ANY_LENGTH,
    limits::Stop,
    salt,
    tuning::vcf::{
        NODES_BEFORE_RULING_OUT, QUICK_FOURS, QUICK_JUMPS, RULING_OUT_BACK_OFF, USEFUL_FOURS,
    },
};
use crate::{
    board::{Cell, CellSet, Four, Key, stone_key},
    options::Mode,
    strategy::{Continuation, Strategy},
    support::hash::mix,
};

/// Which fours to try. Any win found is a proof, but only `Every` proves that there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fours {
    /// Those that prepare another, nearly all in one chain, and only so many.
    Quick,
    /// All but those that prepare nothing, each of which doubles the number of positions; and
    /// many more of them than in a quick VCF.
    Useful,
    Every,
}

/// The plies of a four and its block.
const ROUND: u32 = 2;

/// Added to `follow_ups` for a four that builds on the last, which then goes before all others.
const LINKED: u8 = 16;

/// What the attacker can do with fours, now or after one more move.
pub(crate) enum VcfOrThreats {
    Vcf(Strategy),
    /// There is no VCF yet. This set holds every move after which a pass would allow one.
    Threats(CellSet),
}

/// The fours of one position, as places in the thread's stack of them.
struct Listed {
    all: Range<usize>,
    /// Those before this place build on the last four, or are forced.
    linked_end: usize,
}

/// The state of one search, apart from the board.
struct VcfSearch {
    fours: Fours,
    /// How many more fours may be tried. [`Fours::Every`] has no such limit.
    fours_left: u32,
    salt: u64,
    /// Counts the lines that were cut for length. A dead end without any is dead for good.
    cuts: u64,
    /// The positions searched so far.
    nodes: u64,
    /// The nodes spent in vain below a position after which its dependencies are looked at.
    nodes_before_ruling_out: u64,
    /// If wanted, the cells on which one more attacking stone could change the outcome.
    threats: Option<CellSet>,
    /// If given, no other four is played, but for one that cannot be stopped.
    allowed: Option<CellSet>,
}

impl VcfSearch {
    /// The other searches end soon anyway, and a listing of threats must see every line.
    fn may_rule_out(&self) -> bool {
        self.fours == Fours::Every && self.threats.is_none()
    }

    fn admit_every_move(&mut self) {
        if let Some(threats) = &mut self.threats {
            *threats = CellSet::ALL;
        }
    }
}

impl Search<'_> {
    fn new_vcf(&self, fours: Fours) -> VcfSearch {
        let fours_left = if fours == Fours::Quick { QUICK_FOURS } else { USEFUL_FOURS };
        let salt = salt(self.attacker, Mode::Vcf, fours == Fours::Every);
        VcfSearch {
            fours,
            fours_left,
            salt,
            cuts: 0,
            nodes: 0,
            nodes_before_ruling_out: NODES_BEFORE_RULING_OUT.into(),
            threats: None,
            allowed: None,
        }
    }

    /// A VCF of at most `plies` for the attacker, who is to move.
    pub fn vcf(&mut self, fours: Fours, plies: u32) -> Found<Strategy> {
        self.start(plies, &mut self.new_vcf(fours))
    }

    /// A win by fours within `plies`, if there is one. The useful fours find most far sooner.
    pub fn any_vcf(&mut self, plies: u32) -> Found<Strategy> {
        match self.vcf(Fours::Useful, plies)? {
            None => self.vcf(Fours::Every, plies),
            found => Ok(found),
        }
    }

    /// As [`any_vcf`](Self::any_vcf). All its fours but the last are `allowed`.
    pub fn vcf_among(&mut self, allowed: Option<&CellSet>, plies: u32) -> Found<Strategy> {
        let Some(allowed) = allowed else { return self.any_vcf(plies) };
        for fours in [Fours::Useful, Fours::Every] {
            let mut state = VcfSearch { allowed: Some(*allowed), ..self.new_vcf(fours) };
            state.salt ^= allowed.salt();
            if let Some(strategy) = self.start(plies, &mut state)? {
                return Ok(Some(strategy));
            }
        }
        Ok(None)
    }

    pub fn quick_vcf(&mut self) -> Found<Strategy> {
        self.vcf(Fours::Quick, ANY_LENGTH)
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
    /// more, by stopping a counter-four, or by changing a foul or an enclosed five. The last two
    /// can be done from afar, so then every move is let in.
    pub fn vcf_or_threats(&mut self, fours: Fours) -> Result<VcfOrThreats, Stop> {
        let board = &self.thread.board;
        let is_complete = fours == Fours::Every;
        let near = board.reach(self.attacker, 2);
        let threats = if board.is_caro() && is_complete { board.free() } else { near };
        self.thread.listings += 1;
        // Dead ends known from other searches would hide their cells from this one.
        let salt = mix(!self.thread.listings);
        let mut state = VcfSearch { salt, threats: Some(threats), ..self.new_vcf(fours) };
        Ok(match self.start(ANY_LENGTH, &mut state)? {
            Some(strategy) => VcfOrThreats::Vcf(strategy),
            None => {
                VcfOrThreats::Threats(state.threats.unwrap_or_default() & self.thread.board.free())
            }
        })
    }

    fn start(&mut self, plies: u32, state: &mut VcfSearch) -> Found<Strategy> {
        let key = self.thread.board.key();
        match self.five() {
            Some(strategy) => Ok((plies >= 1).then_some(strategy)),
            None if plies < 3 || self.is_dead_end(key, plies, state) => Ok(None),
            None => self.fours(plies, None, QUICK_JUMPS, state),
        }
    }

    /// The attacker is to move, has no five, and last played on `last`. In a quick VCF, `jumps` more
    /// fours of the line may be ones that do not build on the four before them.
    fn fours(
        &mut self,
        plies: u32,
        last: Option<Cell>,
        jumps: u32,
        state: &mut VcfSearch,
    ) -> Found<Strategy> {
        self.tick()?;
        state.nodes += 1;
        let first = self.thread.fours.len();
        let cuts = state.cuts;
        let is_quick = state.fours == Fours::Quick;
        let found = self.thread.board.simd.run(
            #[inline(always)]
            |_| {
                let linked_end = self.list_fours(last, !is_quick || jumps > 0, state);
                self.try_fours(
                    &Listed { all: first..self.thread.fours.len(), linked_end },
                    plies,
                    jumps,
                    state,
                )
            },
        );
        self.thread.fours.truncate(first);
        if !is_quick && matches!(found, Ok(None)) {
            let too_few = if state.cuts == cuts { ANY_LENGTH } else { plies };
            self.thread.dead_ends.set(self.thread.board.key() ^ state.salt, too_few);
        }
        found
    }

    #[inline(always)]
    fn is_dead_end(&self, key: Key, plies: u32, state: &mut VcfSearch) -> bool {
        state.fours != Fours::Quick && {
            let known = self.thread.dead_ends.get(key ^ state.salt);
            state.cuts += u64::from(known >= plies && known != ANY_LENGTH);
            known >= plies.min(ANY_LENGTH)
        }
    }

    /// Lists first the fours that build on `last` or are forced, and returns where they end.
    #[inline(always)]
    fn list_fours(&mut self, last: Option<Cell>, all: bool, state: &mut VcfSearch) -> usize {
        let attacker = self.attacker;
        let board = &self.thread.board;
        let fours = &mut self.thread.fours;
        if board.threatens_five(!attacker) {
            if let Some(threats) = &mut state.threats {
                board.add_five_zone(!attacker, threats);
            }
            for block in board.blocks(!attacker) {
                let four = board.four_at(attacker, block);
                fours.extend(four.map(|(four, _)| Four { follow_ups: 1, ..four }));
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
        listed: &Listed,
        plies: u32,
        jumps: u32,
        state: &mut VcfSearch,
    ) -> Found<Strategy> {
        let attacker = self.attacker;
        for at in listed.all.clone() {
            let four = self.thread.fours[at];
            if self.is_unstoppable(four, state) {
                return Ok(Some(Strategy {
                    cell: four.cell,
                    continuation: Continuation::UNSTOPPABLE,
                }));
            }
        }
        if plies < 3 + ROUND {
            state.cuts += u64::from(!listed.all.is_empty());
            return Ok(None);
        }
        let left = if plies >= ANY_LENGTH { plies } else { plies - ROUND };
        let mut entered_at = Some(state.nodes).filter(|_| state.may_rule_out());
        for at in self.shortlist(listed, left, state) {
            if entered_at
                .take_if(|nodes| state.nodes - *nodes >= state.nodes_before_ruling_out)
                .is_some()
                && self.rules_out(state)
            {
                break;
            }
            let four = self.thread.fours[at];
            if state.fours != Fours::Every {
                let Some(fours_left) = state.fours_left.checked_sub(1) else { break };
                state.fours_left = fours_left;
            }
            if !self.thread.board.is_legal(attacker, four.cell) {
                if state.fours == Fours::Every {
                    state.admit_every_move();
                }
                continue;
            }
            let jumps = jumps.saturating_sub(u32::from(four.follow_ups < LINKED));
            let continuation = self.after(attacker, four.cell, |search| {
                if let Some(threats) = &mut state.threats {
                    search.thread.board.add_twos_through(attacker, four.cell, threats);
                }
                search.refute_blocks(|search| {
                    let board = &search.thread.board;
                    if board.is_caro() && search.is_dead_end(board.key(), left, state) {
                        return Ok(None);
                    }
                    search.fours(left, Some(four.cell), jumps, state)
                })
            })?;
            if let Some(continuation) = continuation {
                return Ok(Some(Strategy { cell: four.cell, continuation }));
            }
        }
        Ok(None)
    }

    /// Where the dependencies are too tangled to tell, they are looked at ever more rarely.
    #[cold]
    fn rules_out(&self, state: &mut VcfSearch) -> bool {
        let is_ruled_out = !self.thread.board.may_have_vcf(self.attacker);
        let nodes = &mut state.nodes_before_ruling_out;
        *nodes = if is_ruled_out {
            (*nodes / 2).max(NODES_BEFORE_RULING_OUT.into())
        } else {
            *nodes + u64::from(RULING_OUT_BACK_OFF)
        };
        is_ruled_out
    }

    /// Stacks those of the listed fours that are worth a try, the most promising first.
    #[inline(always)]
    fn shortlist(&mut self, listed: &Listed, left: u32, state: &mut VcfSearch) -> Range<usize> {
        let attacker = self.attacker;
        for at in listed.all.clone() {
            let board = &self.thread.board;
            let mut four = self.thread.fours[at];
            // Outside caro the block is known, so a dead end is seen without a move being made.
            let key = board.key() ^ stone_key(attacker, four.cell) ^ stone_key(!attacker, four.gap);
            let is_dead = !board.is_caro() && self.is_dead_end(key, left, state);
            let is_wanted = match state.fours {
                Fours::Quick => four.follow_ups > 0,
                _ if is_dead => false,
                Fours::Useful => {
                    four.follow_ups > 0
                        || board.has_partner(attacker, four, &self.thread.fours[listed.all.clone()])
                }
                Fours::Every => true,
            };
            if is_wanted && state.allowed.as_ref().is_none_or(|allowed| allowed.contains(four.cell))
            {
                four.follow_ups += if at < listed.linked_end { LINKED } else { 0 };
                let fours = &mut self.thread.fours;
                let mut place = fours.len();
                fours.push(four);
                while place > listed.all.end && fours[place - 1].follow_ups < four.follow_ups {
                    fours.swap(place - 1, place);
                    place -= 1;
                }
            }
        }
        listed.all.end..self.thread.fours.len()
    }

    /// Whether `four` is legal and leaves the defender no legal block.
    #[inline(always)]
    fn is_unstoppable(&mut self, four: Four, state: &mut VcfSearch) -> bool {
        let attacker = self.attacker;
        let board = &mut self.thread.board;
        if four.double {
            let is_unblocked =
                |search: &mut Self| search.thread.board.blocks(attacker).next().is_none();
            return board.is_legal(attacker, four.cell)
                && (!board.is_caro() || self.after(attacker, four.cell, is_unblocked));
        }
        if !board.has_fouls(!attacker) || !board.could_foul(four.gap) {
            return false;
        }
        let (is_foul, is_double_three) = board.judge_after_white(four.cell, four.gap);
        if is_double_three && state.fours == Fours::Every {
            state.admit_every_move();
        }
        is_foul
    }
}
