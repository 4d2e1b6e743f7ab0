//! How hard some windows will be to hold. It only orders the search.
//!
//! A window is dangerous if its points are wanted by lines that cross it, since a block or a pair
//! there cannot serve both. So each slot has a factor, and a window's *danger* is the product of its five.

use super::{
    bits::Points,
    layout::TAKEN_SLOT,
    tuning::{CROSSED_FACTOR, LOAD_GROWTH, TAKEN_FACTOR, WINDOW_ALLOWANCE},
    windows::Windows,
};
use crate::support::simd::lanes;

/// A number for each slot.
type Field = [f32; TAKEN_SLOT + 1];

const LANES: usize = 8;

#[inline(always)]
fn in_all_directions(field: &Field, point: usize) -> f32 {
    let [a, b, c, d] = lanes(|direction| field[direction * Points::MOST + point]);
    a + b + c + d
}

impl Windows<'_> {
    #[inline(always)]
    fn spread(&self, field: &mut Field, window: u8, amount: f32) {
        for slot in self.layout.slots[usize::from(window)] {
            field[usize::from(slot)] += amount;
        }
    }

    #[inline(always)]
    fn factors(&self) -> Field {
        let mut field = [0.0; _];
        let mut load = 1.0;
        for points in (1..6).rev() {
            for window in self.lacking(points) {
                self.spread(&mut field, window, load);
            }
            load *= LOAD_GROWTH;
        }
        for first in (0..self.layout.points.len().min(Points::MOST)).step_by(LANES) {
            let free = (self.free.0[first / 64] >> (first % 64)) as u32;
            let totals: [f32; LANES] = lanes(|lane| in_all_directions(&field, first + lane));
            for direction in 0..4 {
                let loads = &mut field[direction * Points::MOST + first..][..LANES];
                for (lane, load) in loads.iter_mut().enumerate() {
                    let crossing = totals[lane] - *load;
                    let factor = (CROSSED_FACTOR[0] + crossing) / (CROSSED_FACTOR[1] + crossing);
                    *load = if free & 1 << lane != 0 { factor } else { TAKEN_FACTOR };
                }
            }
        }
        field[TAKEN_SLOT] = TAKEN_FACTOR;
        field
    }

    #[inline(always)]
    fn danger(&self, factors: &Field, window: u8) -> f32 {
        let slots = self.layout.slots[usize::from(window)];
        let [a, b, c, d, e] = lanes(|at| factors[usize::from(slots[at])]);
        (a * b) * (c * d) * e
    }

    /// The logarithm of the work that it takes to hold them grows with this.
    #[inline(always)]
    pub(super) fn pressure(&self) -> f32 {
        let factors = self.factors();
        let mut sum = 0.0;
        for window in self.live {
            sum += self.danger(&factors, window) - WINDOW_ALLOWANCE;
        }
        sum
    }

    /// Those first whose windows are the most dangerous.
    pub(super) fn by_danger(&self, points: Points) -> Vec<u8> {
        let mut shares = [0.0; _];
        self.layout.simd.run(
            #[inline(always)]
            |_| {
                let factors = self.factors();
                for window in self.live {
                    self.spread(&mut shares, window, self.danger(&factors, window));
                }
            },
        );
        // The point takes the place of the lowest bits of its share.
        let rank = |point: u8| {
            !in_all_directions(&shares, point.into()).to_bits() & !0xff | u32::from(point)
        };
        let mut ranks: Vec<u32> = points.into_iter().map(rank).collect();
        ranks.sort_unstable();
        ranks.into_iter().map(|rank| rank as u8).collect()
    }
}
