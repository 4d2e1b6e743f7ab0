//! Seeks disjoint pairs of points, with one in every window.

use super::{
    bits::{Points, Set},
    pairs::Pairs,
    tuning::{PAIRING_STEPS, PAIRING_WEIGHTS},
    windows::Windows,
};

/// The windows that lack a pair, by how many points they have left: two, three, four and five.
#[derive(Clone, Copy)]
struct Unpaired([Set; 4]);

impl Unpaired {
    #[inline(always)]
    fn weigh(&self, windows: Set) -> i32 {
        let mut sum = 0;
        for (&set, weight) in self.0.iter().zip(PAIRING_WEIGHTS) {
            sum += (set & windows).count() as i32 * weight;
        }
        sum
    }

    /// The windows that have `both` points of a pair are done, and those that have `one` lose it.
    #[inline(always)]
    fn after(&self, both: Set, one: Set) -> Self {
        let [two, three, four, five] = self.0;
        let stays = !both & !one;
        Self([
            two & stays | three & one,
            three & stays | four & one,
            four & stays | five & one,
            five & stays,
        ])
    }
}

/// One window's turn to get a pair.
struct Level {
    unpaired: Unpaired,
    used: Points,
    /// An earlier pair that has none of these points is not to blame if this level fails.
    blamed: Points,
    /// The cheapest last: 16 bits of what it costs the other windows, and 8 for each point.
    choices: [i32; 10],
    left: usize,
}

impl Level {
    #[inline(always)]
    fn pair(&self) -> [u8; 2] {
        [self.choices[self.left] as u8, (self.choices[self.left] >> 8) as u8]
    }
}

impl Windows<'_> {
    /// Adds to `pairs`, and says how many steps it took. It may give up, so `None` proves nothing. No
    /// window may be a four.
    pub(super) fn pairing(&self, pairs: &Pairs) -> (Option<Pairs>, u32) {
        let mut steps = 0;
        let found = self.layout.simd.run(
            #[inline(always)]
            |_| self.backtrack(*pairs, &mut steps),
        );
        (found, steps)
    }

    #[inline(always)]
    fn backtrack(&self, mut pairs: Pairs, steps: &mut u32) -> Option<Pairs> {
        let mut unpaired =
            Unpaired([self.lacking(2), self.lacking(3), self.lacking(4), self.lacking(5)]);
        let mut levels = Vec::with_capacity(32);
        let mut used = Points::NONE;
        while let Some(window) = self.tightest(&unpaired, used) {
            if *steps == PAIRING_STEPS {
                return None;
            }
            *steps += 1;
            levels.push(self.level(unpaired, used, window));
            while let Some(failed) = levels.last().filter(|level| level.left == 0) {
                let blamed = failed.blamed & failed.used;
                while !blamed.meets(!levels.last()?.used) {
                    levels.pop();
                }
                levels.last_mut()?.blamed |= blamed;
            }
            let level = levels.last_mut()?;
            level.left -= 1;
            let [one, other] = level.pair();
            let [first, second] = [self.through(one), self.through(other)];
            unpaired = level.unpaired.after(first & second, first ^ second);
            used = level.used.with(one).with(other);
        }
        levels.iter().for_each(|level| pairs.push(level.pair()));
        Some(pairs)
    }

    /// Of the windows with the fewest points left, the one whose points are most wanted by others.
    #[inline(always)]
    fn tightest(&self, unpaired: &Unpaired, used: Points) -> Option<u8> {
        if let Some(forced) = unpaired.0[0].first() {
            return Some(forced);
        }
        let mut chosen = 0;
        for window in *unpaired.0[1..].iter().find(|set| !set.is_empty())? {
            let mut rivals = Set::NONE;
            for point in self.window(window) & !used {
                rivals |= self.through(point);
            }
            chosen = chosen.max(unpaired.weigh(rivals) << 8 | i32::from(window));
        }
        Some(chosen as u8)
    }

    #[inline(always)]
    fn level(&self, unpaired: Unpaired, used: Points, window: u8) -> Level {
        let blamed = self.window(window);
        let mut level = Level { unpaired, used, blamed, choices: [0; 10], left: 0 };
        let mut others = blamed & !used;
        for one in others {
            others = others.without(one);
            for other in others {
                let [first, second] = [self.through(one), self.through(other)];
                if let Some(broken) = ((first ^ second) & unpaired.0[0]).first() {
                    level.blamed |= self.window(broken);
                } else {
                    let cost = unpaired.weigh(first ^ second) - unpaired.weigh(first & second);
                    level.choices[level.left] = cost << 16 | i32::from(other) << 8 | i32::from(one);
                    level.left += 1;
                }
            }
        }
        level.choices[..level.left].sort_unstable_by(|one, other| other.cmp(one));
        level
    }
}
