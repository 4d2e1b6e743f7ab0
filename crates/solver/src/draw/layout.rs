//! The numbers that one search gives to an attacker's live windows, and to their free points.

use goren_rules::{Color, Point, Position, Symmetry};

use super::bits::{Points, Set};
use crate::{
    board::Cell,
    support::{hash::mix, simd::Simd},
};

/// A *slot* is a point in one of the four directions: direction × `Points::MOST` + point. This one
/// stands for every point that the attacker has from the start.
pub(super) const TAKEN_SLOT: usize = 4 * Points::MOST;

#[derive(Debug)]
pub(super) struct Layout {
    pub points: Vec<Point>,
    /// For each window its points, and its slots.
    pub windows: Vec<Points>,
    pub slots: Vec<[u16; 5]>,
    /// For each point, the windows that it lies in.
    pub through: Vec<Set>,
    pub mirrors: Vec<Mirror>,
    /// Keeps its keys apart from those of other layouts.
    pub salt: u64,
    pub simd: Simd,
}

/// One of the position's symmetries.
#[derive(Debug)]
pub(super) struct Mirror {
    pub symmetry: Symmetry,
    images: Vec<u8>,
}

impl Mirror {
    pub fn point(&self, point: u8) -> u8 {
        self.images[usize::from(point)]
    }

    pub fn points(&self, points: Points) -> Points {
        points.into_iter().map(|point| self.point(point)).collect()
    }
}

fn direction([first, second, ..]: &[Point; 5]) -> usize {
    let columns = i16::from(second.column()) - i16::from(first.column());
    match columns * (i16::from(second.row()) - i16::from(first.row())) {
        0 => usize::from(columns == 0),
        slope => 2 + usize::from(slope > 0),
    }
}

impl Layout {
    /// `None` if there are too many of either.
    pub fn new(position: &Position, attacker: Color) -> Option<Self> {
        let live: Vec<_> = position.live_windows(attacker).take(Set::MOST + 1).collect();
        (live.len() <= Set::MOST).then_some(())?;
        let mut points: Vec<Point> = live.concat();
        points.sort_unstable();
        points.dedup();
        points.retain(|&point| position.is_free(point));
        (points.len() <= Points::MOST).then_some(())?;

        let number = |point: &Point| points.binary_search(point).ok().map(|at| at as u8);
        let windows: Vec<Points> =
            live.iter().map(|window| window.iter().filter_map(number).collect()).collect();
        let mut through = vec![Set::NONE; points.len()];
        for (at, &window) in windows.iter().enumerate() {
            window.into_iter().for_each(|point| through[usize::from(point)] |= Set::only(at as u8));
        }
        let slots = |window: &[Point; 5]| {
            let slot = |point| direction(window) * Points::MOST + usize::from(point);
            window.map(|point| number(&point).map_or(TAKEN_SLOT, slot) as u16)
        };
        let mirror = |symmetry| {
            let image = |point: &Point| number(&point.transformed(symmetry, position.size())?);
            Some(Mirror { symmetry, images: points.iter().map(image).collect::<Option<_>>()? })
        };
        Some(Self {
            windows,
            slots: live.iter().map(slots).collect(),
            through,
            mirrors: position.symmetries().filter_map(mirror).collect(),
            salt: points.iter().fold(0, |salt, &point| mix(salt ^ u64::from(Cell::from(point).0))),
            simd: Simd::detect(),
            points,
        })
    }

    pub fn point(&self, number: u8) -> Point {
        self.points[usize::from(number)]
    }
}
