//! Makes one pairing out of another, so that it leaves more points to the attacker.
//!
//! A pair gives up a point for another that serves as well, and the pair that had that one does
//! the same, as along an augmenting path of a matching.

use super::{
    bits::{Points, Set},
    pairs::Pairs,
    windows::Windows,
};

/// Pairs with one in each of its windows.
pub(super) struct Pairing<'a> {
    windows: Windows<'a>,
    pub pairs: Pairs,
    /// The windows that each pair lies in.
    covers: [Set; Points::MOST / 2],
    /// The points from which no path has been found since the pairs last changed.
    stuck: Points,
}

impl<'a> Pairing<'a> {
    pub fn new(windows: Windows<'a>, pairs: Pairs) -> Self {
        let mut pairing = Self { windows, pairs, covers: [Set::NONE; _], stuck: Points::NONE };
        pairs.all().iter().enumerate().for_each(|(at, &pair)| pairing.set(at, pair));
        pairing
    }

    fn set(&mut self, at: usize, [one, other]: [u8; 2]) {
        self.pairs.ends[at] = [one, other];
        self.covers[at] = self.windows.through(one) & self.windows.through(other);
    }

    /// Says whether it now does without `point`.
    pub fn release(&mut self, point: u8) -> bool {
        self.release_barring(point, Points::NONE)
    }

    /// Does without as many of the `open` points as it can, in the order of `attacks`.
    pub fn release_many(&mut self, attacks: &[u8], open: Points) {
        for &attack in attacks.iter().filter(|&&attack| open.has(attack)) {
            self.release_barring(attack, open & !self.pairs.points);
        }
        self.stuck = Points::NONE;
    }

    /// It takes no point of `barred` in place of `point`.
    fn release_barring(&mut self, point: u8, barred: Points) -> bool {
        if (self.pairs.points & !self.stuck).has(point) {
            let mut tried = (barred | self.stuck).with(point);
            if self.shift(point, None, &mut tried) {
                self.pairs.points = self.pairs.all().as_flattened().iter().copied().collect();
                self.stuck = Points::NONE;
            } else {
                self.stuck = tried & self.pairs.points;
            }
        }
        !self.pairs.points.has(point)
    }

    /// Takes `point` from its pair, which is not the `claimant` that has just been given it too.
    fn shift(&mut self, point: u8, claimant: Option<usize>, tried: &mut Points) -> bool {
        let has_it = |&at: &usize| Some(at) != claimant && self.pairs.ends[at].contains(&point);
        let at = (0..self.pairs.count).find(has_it).expect("the point is in a pair");
        let old = self.pairs.ends[at];
        let cover = std::mem::replace(&mut self.covers[at], Set::NONE);
        let partner = old[0] ^ old[1] ^ point;
        let own = self.covers[..self.pairs.count].iter().fold(cover, |own, &other| own & !other);
        if own.is_empty() {
            self.pairs.count -= 1;
            self.set(at, self.pairs.ends[self.pairs.count]);
            return true;
        }
        let others = self.windows.common(own).without(partner);
        let used = self.pairs.points;
        for other in (others & !used).into_iter().chain(others & used) {
            if !tried.has(other) {
                *tried = tried.with(other);
                self.set(at, [partner, other]);
                if !used.has(other) || self.shift(other, Some(at), tried) {
                    return true;
                }
            }
        }
        self.set(at, old);
        false
    }
}
