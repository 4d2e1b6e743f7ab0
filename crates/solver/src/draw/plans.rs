//! Can the defender keep the attacker from every five by blocking alone?
//!
//! That it can is a proof. That it cannot says nothing, since its own threats might still save it.

use goren_rules::{Color, Move, Point, Position};

use super::{
    DrawTable, Holding,
    blocking::{Blocking, Miss, Numbering},
    windows::{MOST_POINTS, Points, Windows, bit, each},
};
use crate::{
    board::Cell,
    support::{hash::mix, simd::Simd},
};

/// One position's search for a plan against one attacker, which goes on from turn to turn.
#[derive(Debug)]
pub(super) struct PlanSearch {
    position: Position,
    attacker: Color,
    numbering: Numbering,
    windows: Windows,
}

impl PlanSearch {
    /// `None` if too many points are still in play.
    pub fn new(position: &Position, attacker: Color) -> Option<Self> {
        let live: Vec<_> = position.live_windows(attacker).collect();
        let mut points: Vec<Point> = live.concat();
        points.sort_unstable();
        points.dedup();
        points.retain(|&point| position.is_free(point));
        if points.len() > MOST_POINTS {
            return None;
        }
        let number = |point: &Point| points.binary_search(point).ok().map(|at| at as u8);
        let windows = Windows::new(
            live.iter().map(|window| window.iter().filter_map(number).map(bit).sum()).collect(),
        );
        let images = |symmetry| {
            points
                .iter()
                .map(|point| number(&point.transformed(symmetry, position.size())?))
                .collect()
        };
        let mirrors = position
            .symmetries()
            .filter_map(|symmetry| Some(symmetry).zip(images(symmetry)))
            .collect();
        let salt = points.iter().fold(0, |salt, &point| mix(salt ^ u64::from(Cell::from(point).0)));
        let numbering = Numbering { points, salt, mirrors };
        Some(Self { position: position.clone(), attacker, numbering, windows })
    }

    /// The lower, the likelier a plan.
    pub fn potential(&self) -> f32 {
        let mut simplified = self.windows.clone();
        simplified.simplify(&mut Vec::new());
        simplified.potential()
    }

    /// Searches about so many more `positions`. `tick` is called for each, and may end the turn.
    pub fn advance(
        &mut self,
        table: &mut DrawTable,
        positions: u64,
        tick: &mut dyn FnMut() -> bool,
    ) -> Holding {
        let mut blocking =
            Blocking { table, numbering: &self.numbering, simd: Simd::detect(), work: 0, tick };
        let (points, is_attacked) =
            (&self.numbering.points, self.position.to_move() == self.attacker);
        let found =
            match blocking.hold(self.windows.clone(), if is_attacked { positions } else { 0 }) {
                Err(_) if !is_attacked => blocking
                    .block(&self.windows, positions)
                    .map(|(point, plan)| (Some(point), plan)),
                held => held.map(|plan| (None, plan)),
            };
        let (first, plan) = match found {
            Ok((first, plan)) => (first.map(|first| points[usize::from(first)]), plan),
            Err(Miss::Lost(_)) => return Holding::GivenUp,
            Err(Miss::Unfinished) => return Holding::Unfinished,
        };
        let zone: Vec<Point> = each(plan.zone).map(|point| points[usize::from(point)]).collect();
        let barred: Points = self
            .fouls(first, &zone)
            .iter()
            .filter_map(|foul| points.binary_search(foul).ok())
            .map(|at| bit(at as u8))
            .sum();
        if barred == 0 {
            return Holding::Held(first.map_or(Move::Pass, Move::Place), plan.node, zone);
        }
        self.windows.take(barred);
        Holding::Unfinished
    }

    /// A plan counts on each point of its zone, so Black in renju cannot use one where a foul might come.
    /// The search goes on as if such points were White's.
    fn fouls(&self, first: Option<Point>, zone: &[Point]) -> Vec<Point> {
        let mut position = self.position.clone();
        match first {
            _ if self.attacker == Color::Black => Vec::new(),
            Some(first) if position.play(first.into()).is_err() => vec![first],
            _ => position.possible_fouls(zone),
        }
    }
}
