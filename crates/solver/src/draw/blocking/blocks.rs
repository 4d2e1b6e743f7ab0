//! With the defender to move: a block that holds.
//!
//! A few candidates take turns, by the pressure that each leaves and the work spent on it.

use super::{Blocking, Held, Miss, Question};
use crate::{
    draw::{
        bits::Points,
        pairs::Pairs,
        table::{Known, Plan},
        tuning::{BLOCKS_AT_ONCE, DELAY, MARGIN, SLOPE},
        windows::Windows,
    },
    support::logarithm::{exp2, log2},
};

/// What follows a block.
pub(super) enum Defence {
    Plan(Plan),
    /// They have no node yet, since they may still be repaired.
    Pairs(Pairs),
}

/// A block that is being tried.
struct Candidate<'a> {
    point: u8,
    /// What is left once it is simplified.
    rest: Windows<'a>,
    pairs: Pairs,
    key: u128,
    /// The binary logarithm of the positions that it should take, but for a constant. `None` if it holds.
    expected: Option<f32>,
    /// Whether pairs alone may yet do.
    is_new: bool,
    work: u64,
}

impl Candidate<'_> {
    fn cost(&self) -> f32 {
        self.expected.map_or(f32::MIN, |bits| bits + log2((self.work + DELAY) as f32))
    }
}

impl Blocking<'_> {
    /// There must be a window left.
    pub(in crate::draw) fn block(&mut self, windows: &Windows<'_>, until: u64) -> Held<(u8, Plan)> {
        Ok(match self.defend(windows, Question::Block.about(windows.key()), until)? {
            (point, Defence::Plan(plan)) => (point, plan),
            (point, Defence::Pairs(pairs)) => (point, self.join(&pairs, &[])),
        })
    }

    pub(super) fn defend(
        &mut self,
        windows: &Windows<'_>,
        key: u128,
        until: u64,
    ) -> Held<(u8, Defence)> {
        let before = self.work;
        let hinted = match self.table.get(key) {
            Some((Known::Held(point, plan), _)) => return Ok((point, Defence::Plan(plan))),
            Some((Known::Lost(attack), _)) => return Err(Miss::Lost(attack)),
            Some((Known::Hinted(point), _)) => {
                self.hold(windows.blocked(point), until).map(|plan| (point, Defence::Plan(plan)))
            }
            _ => Err(Miss::Lost(Points::NONE)),
        };
        let found = match hinted {
            Err(Miss::Lost(_)) if !(self.tick)() => Err(Miss::Unfinished),
            Err(Miss::Lost(_)) => self.choose_block(windows, until),
            found => found,
        };
        match found {
            Ok((point, Defence::Plan(plan))) => self.remember(key, Ok((point, plan)), before),
            Ok((_, Defence::Pairs(_))) => {}
            Err(miss) => self.remember(key, Err(miss), before),
        }
        found
    }

    fn choose_block(&mut self, windows: &Windows<'_>, until: u64) -> Held<(u8, Defence)> {
        // A block must meet every attack that has beaten another.
        let (mut useful, mut attacks) = match windows.quick_win() {
            Some(attack) => (attack, attack),
            None => (windows.points(), Points::NONE),
        };
        let mut points = windows.by_danger(useful).into_iter();
        let mut taken_up = Points::NONE;
        let mut candidates: Vec<Candidate<'_>> = Vec::new();
        loop {
            candidates.retain(|candidate| useful.has(candidate.point));
            while candidates.len() < BLOCKS_AT_ONCE
                && candidates.last().is_none_or(|last| last.expected.is_some())
                && let Some(point) = points.next()
            {
                if useful.has(point) && !windows.above(point).meets(taken_up) {
                    taken_up = taken_up.with(point);
                    match self.candidate(windows, point) {
                        Ok(candidate) => candidates.push(candidate),
                        Err(attack) => (useful, attacks) = (useful & attack, attacks | attack),
                    }
                }
            }
            candidates.sort_by(|one, other| one.cost().total_cmp(&other.cost()));
            if let Some((point, pairs)) = self.first_pairing(&mut candidates) {
                return Ok((point, Defence::Pairs(pairs)));
            }
            let rival = candidates.get(1).map_or(f32::MAX, Candidate::cost);
            let best = candidates.first_mut().ok_or(Miss::Lost(attacks))?;
            let share = best.expected.map_or(u64::MAX, |bits| (MARGIN * exp2(rival - bits)) as u64);
            let before = self.work;
            let own_end = before.saturating_add(share.saturating_sub(best.work + DELAY).max(1));
            match self.hold_simplified(best.rest, &best.pairs, until.min(own_end)) {
                Ok(plan) => return Ok((best.point, Defence::Plan(plan))),
                Err(Miss::Lost(attack)) => {
                    useful &= attack.without(best.point);
                    attacks |= attack;
                }
                Err(Miss::Unfinished) => {
                    let spent = 1 + self.work - before;
                    best.work += spent;
                    self.table.put(Question::Candidate.about(best.key), Known::Open, spent);
                    if !self.may_go_on(until) {
                        return Err(Miss::Unfinished);
                    }
                }
            }
        }
    }

    /// Pairs are far cheaper than any other plan, so each candidate is tried for them before one is searched.
    fn first_pairing(&mut self, candidates: &mut [Candidate<'_>]) -> Option<(u8, Pairs)> {
        for candidate in candidates {
            if std::mem::take(&mut candidate.is_new) {
                let before = self.work;
                if let Some(pairs) = self.pairing(&candidate.rest, &candidate.pairs) {
                    return Some((candidate.point, pairs));
                }
                self.remember(Question::Group.about(candidate.key), Err(Miss::Unfinished), before);
            } else if candidate.expected.is_none() {
                break;
            }
        }
        None
    }

    /// Or the points of the attack that beats it at once.
    fn candidate<'a>(&self, windows: &Windows<'a>, point: u8) -> Result<Candidate<'a>, Points> {
        let (rest, pairs, pressure) = self.layout.simd.run(
            #[inline(always)]
            |_| {
                let mut rest = windows.blocked(point);
                let pairs = rest.simplify()?;
                Ok((rest, pairs, rest.pressure()))
            },
        )?;
        let key = rest.key();
        let known = self.table.get(Question::Group.about(key));
        let is_held =
            rest.live.is_empty() || matches!(known, Some((Known::Held(..) | Known::Hinted(_), _)));
        Ok(Candidate {
            point,
            rest,
            pairs,
            key,
            expected: (!is_held).then_some(SLOPE * pressure),
            is_new: known.is_none(),
            work: self.table.get(Question::Candidate.about(key)).map_or(0, |(_, work)| work),
        })
    }
}
