//! What each plan achieves, worked out from the plans before it and with no position in view.
//!
//! A plan's *cover* is its zone and a set of windows. It promises: if the attacker is to move and has no
//! stone in the zone, it never gets all the zone's points of any of those windows.

use std::{collections::HashMap, iter};

use super::DrawNode;
use crate::{Fault, Point, Position, Symmetry};

/// A set of points, or of windows, by their numbers.
#[derive(Clone, Debug)]
pub struct Bits(Box<[u64]>);

impl Bits {
    fn none(count: usize) -> Self {
        Self(vec![0; count.div_ceil(64)].into())
    }

    pub fn has(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 != 0
    }

    fn set(&mut self, number: usize, is_in: bool) {
        self.0[number / 64] =
            self.0[number / 64] & !(1 << (number % 64)) | u64::from(is_in) << (number % 64);
    }

    fn combine(&mut self, other: &Self, with: fn(u64, u64) -> u64) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, &other)| *word = with(*word, other));
    }

    fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(one, other)| one & other != 0)
    }

    fn numbers(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.iter().enumerate().flat_map(|(at, &word)| {
            let mut left = word;
            iter::from_fn(move || {
                let lowest = (left != 0).then(|| 64 * at + left.trailing_zeros() as usize);
                left &= left.wrapping_sub(1);
                lowest
            })
        })
    }
}

#[derive(Clone, Debug)]
pub struct Cover {
    zone: Bits,
    /// Numbered in the order of [`Position::windows`].
    pub windows: Bits,
}

/// The covers of the nodes so far. A turn has none.
pub struct Covers {
    points: Vec<Point>,
    /// The numbers of each window's points.
    windows: Vec<[usize; 5]>,
    /// For each point, the windows that it lies in.
    through: Vec<Bits>,
    /// For each symmetry.
    images: Vec<Images>,
    made: Vec<Option<Cover>>,
}

/// Where a symmetry takes each point and each window.
struct Images {
    points: Vec<usize>,
    windows: Vec<usize>,
}

impl Covers {
    pub fn new(position: &Position) -> Self {
        let size = position.size();
        let points: Vec<_> = size.points().collect();
        let number = |point: Point| points.binary_search(&point).expect("it is on the board");
        let windows: Vec<_> = position.windows().map(|(points, _)| points.map(number)).collect();

        let mut through = vec![Bits::none(windows.len()); points.len()];
        let mut by_ends = HashMap::new();
        for (window, &inside) in windows.iter().enumerate() {
            inside.iter().for_each(|&point| through[point].set(window, true));
            let [first, .., last] = inside;
            by_ends.extend([([first, last], window), ([last, first], window)]);
        }
        let images = |&symmetry: &Symmetry| {
            let turned = points.iter().filter_map(|point| point.transformed(symmetry, size));
            let points: Vec<_> = turned.map(number).collect();
            let image = |&[first, .., last]: &[usize; 5]| by_ends[&[points[first], points[last]]];
            Images { windows: windows.iter().map(image).collect(), points }
        };
        let images = Symmetry::ALL.iter().map(images).collect();
        Self { points, windows, through, images, made: Vec::new() }
    }

    fn number(&self, point: Point) -> Result<usize, Fault> {
        self.points.binary_search(&point).map_err(|_| self.unsound())
    }

    fn unsound(&self) -> Fault {
        Fault::UnsoundPlan(self.made.len() as u32)
    }

    pub fn of(&self, plan: u32) -> Result<&Cover, Fault> {
        self.made.get(plan as usize).and_then(Option::as_ref).ok_or(Fault::NoSuchPlan(plan))
    }

    pub fn zone(&self, cover: &Cover) -> Vec<Point> {
        cover.zone.numbers().map(|number| self.points[number]).collect()
    }

    pub fn add(&mut self, node: &DrawNode) -> Result<(), Fault> {
        let cover = match node {
            DrawNode::Join(pairs, plans) => Some(self.join(pairs, plans)?),
            DrawNode::Choice(blocks) => Some(self.choice(blocks)?),
            &DrawNode::Swap(plan, old, new) => Some(self.swap(self.of(plan)?, old, new)?),
            &DrawNode::Mirror(plan, symmetry) => Some(self.mirror(self.of(plan)?, symmetry)),
            DrawNode::Turn(..) => None,
        };
        self.made.push(cover);
        Ok(())
    }

    fn empty(&self) -> Cover {
        Cover { zone: Bits::none(self.points.len()), windows: Bits::none(self.windows.len()) }
    }

    /// The defender answers in the part that the attacker has played in, so it follows them all at once.
    fn join(&self, pairs: &[[Point; 2]], plans: &[u32]) -> Result<Cover, Fault> {
        let (mut all, mut shared) = (self.empty(), Bits::none(self.windows.len()));
        for &[one, other] in pairs {
            let numbers = [self.number(one)?, self.number(other)?];
            for number in numbers {
                if all.zone.has(number) {
                    return Err(self.unsound());
                }
                all.zone.set(number, true);
            }
            shared.0.copy_from_slice(&self.through[numbers[0]].0);
            shared.combine(&self.through[numbers[1]], |a, b| a & b);
            all.windows.combine(&shared, |a, b| a | b);
        }
        for &plan in plans {
            let part = self.of(plan)?;
            if all.zone.meets(&part.zone) {
                return Err(self.unsound());
            }
            all.zone.combine(&part.zone, |a, b| a | b);
            all.windows.combine(&part.windows, |a, b| a | b);
        }
        Ok(all)
    }

    /// Whatever the attacker plays, it misses one of the blocks and the zone that follows that.
    fn choice(&self, blocks: &[(Point, u32)]) -> Result<Cover, Fault> {
        let (mut zone, mut common) = (Bits::none(self.points.len()), None::<Cover>);
        for &(block, plan) in blocks {
            let (mut own, block) = (self.of(plan)?.clone(), self.number(block)?);
            own.zone.set(block, true);
            own.windows.combine(&self.through[block], |a, b| a | b);
            zone.combine(&own.zone, |a, b| a | b);
            let common = common.get_or_insert_with(|| own.clone());
            common.zone.combine(&own.zone, |a, b| a & b);
            common.windows.combine(&own.windows, |a, b| a & b);
        }
        let common = common.filter(|common| !common.zone.meets(&zone)).ok_or(self.unsound())?;
        Ok(Cover { zone, windows: common.windows })
    }

    /// The defender takes `new` for `old`. That serves every window that has both, or lacks `old`.
    fn swap(&self, cover: &Cover, old: Point, new: Point) -> Result<Cover, Fault> {
        let (old, new, mut kept) = (self.number(old)?, self.number(new)?, cover.clone());
        if !cover.zone.has(old) || cover.zone.has(new) {
            return Err(self.unsound());
        }
        kept.zone.set(old, false);
        kept.zone.set(new, true);
        let lost: Vec<_> =
            self.through[old].numbers().filter(|&window| !self.through[new].has(window)).collect();
        lost.iter().for_each(|&window| kept.windows.set(window, false));
        let mut windows = kept.windows.clone();
        lost.iter().for_each(|&window| windows.set(window, self.has_one_within(&kept, window)));
        Ok(Cover { zone: kept.zone, windows })
    }

    /// Whether `window` has all the zone's points of a covered one, and so is served too. Those are
    /// two or more, or the attacker could take them at once. So only its own line is looked at.
    fn has_one_within(&self, cover: &Cover, window: usize) -> bool {
        let inside = self.windows[window];
        let lies_within = |served: usize| {
            let mut counted = self.windows[served].iter().filter(|&&point| cover.zone.has(point));
            counted.all(|point| inside.contains(point))
        };
        // A window that shares two points with it shares its first two or its last two.
        [[inside[0], inside[1]], [inside[3], inside[4]]].into_iter().any(|[one, other]| {
            let mut sharing = self.through[one].clone();
            sharing.combine(&self.through[other], |a, b| a & b);
            sharing.numbers().any(|served| cover.windows.has(served) && lies_within(served))
        })
    }

    fn mirror(&self, cover: &Cover, symmetry: Symmetry) -> Cover {
        let images = &self.images[symmetry as usize];
        let mut mirrored = self.empty();
        for point in cover.zone.numbers() {
            mirrored.zone.set(images.points[point], true);
        }
        for window in cover.windows.numbers() {
            mirrored.windows.set(images.windows[window], true);
        }
        mirrored
    }
}

#[cfg(test)]
mod tests {
    use super::{Cover, Covers, DrawNode};
    use crate::{Point, Position, Rule, Size, Symmetry};

    /// The zone's points of each covered window.
    fn parts(covers: &Covers, cover: &Cover) -> Vec<Vec<Point>> {
        let part = |window: usize| {
            let counted = covers.windows[window].into_iter().filter(|&it| cover.zone.has(it));
            counted.map(|point| covers.points[point]).collect()
        };
        let mut parts: Vec<_> = cover.windows.numbers().map(part).collect();
        parts.sort();
        parts
    }

    #[test]
    fn swaps_and_mirrors_are_as_a_look_at_every_window_finds() {
        let (mut rng, size) = (fastrand::Rng::with_seed(1), Size::new(7).unwrap());
        let mut served_from_within = 0;
        for _ in 0..200 {
            let mut covers = Covers::new(&Position::new(Rule::Freestyle, size));
            let mut points = covers.points.clone();
            rng.shuffle(&mut points);
            let pairs = points.as_chunks().0[..20].to_vec();
            covers.add(&DrawNode::Join(pairs, Vec::new())).unwrap();
            covers.add(&DrawNode::Swap(0, points[0], points[48])).unwrap();

            let cover = covers.of(1).unwrap();
            let parts_before = parts(&covers, cover);
            for (window, inside) in covers.windows.iter().enumerate() {
                let inside = inside.map(|point| covers.points[point]);
                let is_within = |part: &Vec<Point>| part.iter().all(|it| inside.contains(it));
                let is_served = parts_before.iter().any(is_within);
                assert_eq!(covers.has_one_within(cover, window), is_served);
                served_from_within += usize::from(is_served);
            }
            for &symmetry in Symmetry::ALL.iter() {
                let image = |part: &Vec<Point>| {
                    let mut image: Vec<_> =
                        part.iter().map(|it| it.transformed(symmetry, size).unwrap()).collect();
                    image.sort();
                    image
                };
                let mut images: Vec<_> = parts_before.iter().map(image).collect();
                images.sort();
                assert_eq!(parts(&covers, &covers.mirror(cover, symmetry)), images);
            }
        }
        assert!(served_from_within >= 200, "{served_from_within}");
    }
}
