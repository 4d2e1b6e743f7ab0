//! Pairs of points, of which the defender answers either with the other.

use super::bits::Points;

/// They share no point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pairs {
    pub points: Points,
    pub ends: [[u8; 2]; Points::MOST / 2],
    pub count: usize,
}

impl Pairs {
    pub const NONE: Self = Self { points: Points::NONE, ends: [[0; 2]; _], count: 0 };

    #[inline(always)]
    pub fn push(&mut self, [one, other]: [u8; 2]) {
        self.ends[self.count] = [one, other];
        self.points = self.points.with(one).with(other);
        self.count += 1;
    }

    pub fn all(&self) -> &[[u8; 2]] {
        &self.ends[..self.count]
    }
}
