//! The windows in which an attacker could still make five, and the free points that each needs.
//!
//! Here the defender only blocks. Its own threats and the attacker's fouls are left out, and both
//! could only help it.

use super::{
    bits::{Points, Set},
    layout::Layout,
    pairs::Pairs,
    tuning::WEIGHTS,
};
use crate::support::hash::mix;

/// None lies within another, since to block the smaller is to block both.
#[derive(Clone, Copy, Debug)]
pub(super) struct Windows<'a> {
    pub layout: &'a Layout,
    pub live: Set,
    pub free: Points,
    /// The windows by how many free points they have. Only the live ones are kept right.
    lacking: [Set; 6],
    /// The points that [`simplify`](Self::simplify) must look at again.
    changed: Points,
}

impl<'a> Windows<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        let live = (0..layout.windows.len() as u8).collect();
        let mut lacking = [Set::NONE; 6];
        for (number, points) in layout.windows.iter().enumerate() {
            lacking[points.count() as usize] |= Set::only(number as u8);
        }
        let free = (0..layout.points.len() as u8).collect();
        let mut windows = Self { layout, live, free, lacking, changed: free };
        windows.drop_larger(live);
        windows
    }

    /// Those with so many free points.
    #[inline(always)]
    pub fn lacking(&self, points: usize) -> Set {
        self.lacking[points] & self.live
    }

    #[inline(always)]
    pub fn through(&self, point: u8) -> Set {
        self.layout.through[usize::from(point)] & self.live
    }

    /// The free points of one window.
    #[inline(always)]
    pub fn window(&self, number: u8) -> Points {
        self.layout.windows[usize::from(number)] & self.free
    }

    #[inline(always)]
    fn points_of(&self, windows: Set) -> Points {
        let mut points = Points::NONE;
        for number in windows {
            points |= self.window(number);
        }
        points
    }

    /// The free points that lie in each of `windows`.
    #[inline(always)]
    pub fn common(&self, windows: Set) -> Points {
        let mut points = self.free;
        for number in windows {
            points &= self.window(number);
        }
        points
    }

    /// The others are dead.
    pub fn points(&self) -> Points {
        self.points_of(self.live)
    }

    /// It depends on the free points of the windows alone.
    pub fn key(&self) -> u128 {
        self.key_of(|window| window)
    }

    pub fn key_of(&self, image: impl Fn(Points) -> Points) -> u128 {
        self.live.into_iter().fold(0, |key: u128, number| {
            let [low, high] = image(self.window(number)).0;
            let low = mix(low ^ self.layout.salt);
            let first = mix(low ^ high);
            key.wrapping_add(u128::from(first) << 64 | u128::from(mix(first.wrapping_add(low))))
        })
    }

    /// A count like that of Erdős and Selfridge. It only steers.
    pub fn potential(&self) -> f32 {
        (0..6).map(|points| self.lacking(points).count() as f32 * WEIGHTS[points]).sum()
    }

    /// The other points that lie in every window of a live one, and so *dominate* it: to either side
    /// they are worth as much or more.
    #[inline(always)]
    pub fn above(&self, point: u8) -> Points {
        self.common(self.through(point)).without(point)
    }

    #[inline(always)]
    fn remove(&mut self, windows: Set) {
        self.changed |= self.points_of(windows);
        self.live &= !windows;
    }

    #[inline(always)]
    pub fn blocked(mut self, point: u8) -> Self {
        self.remove(self.through(point));
        self.free = self.free.without(point);
        self
    }

    /// With a free `point` given to the attacker.
    #[inline(always)]
    pub fn attacked(mut self, point: u8) -> Self {
        let own = self.through(point);
        for points in 0..5 {
            self.lacking[points] = self.lacking[points] & !own | self.lacking[points + 1] & own;
        }
        self.lacking[5] &= !own;
        self.free = self.free.without(point);
        self.changed |= self.points_of(own & self.lacking[2]);
        self.drop_larger(own);
        self
    }

    /// Drops each window that has all the points of one of these.
    #[inline(always)]
    fn drop_larger(&mut self, windows: Set) {
        for number in windows {
            if self.live.has(number) {
                let mut larger = self.live.without(number);
                for point in self.window(number) {
                    larger &= self.through(point);
                }
                self.remove(larger);
            }
        }
    }

    /// With the attacker to move: the points of a five, or of a double four.
    #[inline(always)]
    pub fn quick_win(&self) -> Option<Points> {
        if let Some(four) = (self.lacking(0) | self.lacking(1)).first() {
            return Some(self.window(four));
        }
        let mut threats = Points::NONE;
        for three in self.lacking(2) {
            if let Some(fork) = (threats & self.window(three)).first() {
                return Some(self.points_of(self.through(fork) & self.lacking[2]));
            }
            threats |= self.window(three);
        }
        None
    }

    /// Takes out the pairs that cost the defender nothing: two points with the same windows, or a three
    /// whose block would be worthless elsewhere. It fails with the points of a win for the attacker.
    #[inline(always)]
    pub fn simplify(&mut self) -> Result<Pairs, Points> {
        let mut pairs = Pairs::NONE;
        if let Some(attack) = self.quick_win() {
            return Err(attack);
        }
        while let Some(point) = (self.changed & self.free).first() {
            self.changed = self.changed.without(point);
            let own = self.through(point);
            if own.is_empty() {
                continue;
            }
            for other in self.above(point) {
                if self.through(other) == own || own.meets(self.lacking[2]) {
                    // The defender answers either with the other, and the attacker may have both elsewhere.
                    self.remove(own);
                    *self = self.attacked(other);
                    self.free = self.free.without(point);
                    pairs.push([point, other]);
                    if let Some(attack) = self.quick_win() {
                        return Err(attack | pairs.points);
                    }
                    break;
                }
            }
        }
        Ok(pairs)
    }

    /// Splits off a group of windows that shares no point with the rest. The defender answers each
    /// move in its own group.
    pub fn next_group(&mut self) -> Option<Self> {
        let mut group = Set::only(self.live.first()?);
        let mut new = group;
        while !new.is_empty() && group != self.live {
            let before = group;
            self.points_of(new).into_iter().for_each(|point| group |= self.through(point));
            new = group & !before;
        }
        self.live &= !group;
        Some(Self { live: group, ..*self })
    }
}
