//! The move that evens a position.

use goren_rules::{Point, Position};

use super::Engine;
use crate::{
    answer::Estimate,
    board::{Cell, CellSet, without_mirror_images},
    options::Options,
    play::score,
};

/// So many moves are left for each weighing. The judge alone picks the first lot.
const FIELDS: [usize; 3] = [16, 6, 2];

impl Engine {
    /// The legal one among `points` after which the mover's expected score seems nearest to `aim`.
    /// It is the first move of the estimate's line. An `aim` of 0.5 makes an even game.
    pub fn balance(
        &mut self,
        position: &Position,
        points: &[Point],
        aim: f64,
        options: &Options,
    ) -> Option<Estimate> {
        let thinker = self.player.look_at(position);
        let legal = thinker.legal(&CellSet::ALL);
        let points = points.iter().copied().filter(|&point| legal.contains(point.into()));
        let fives: Vec<Point> = position.winning_points(position.to_move()).collect();
        let mut at_sight = |point: Point| {
            if fives.contains(&point) {
                return 1.0;
            }
            f64::from(score::chance(-thinker.after(Cell::from(point), |next| next.lead_at_sight())))
        };
        let field = without_mirror_images(position, points).into_iter();
        let mut field: Vec<(Point, f64)> = field.map(|point| (point, at_sight(point))).collect();

        let off_aim = |score: f64| (score - aim).abs();
        let part = options.part(FIELDS.len() as u32);
        let mut estimates = Vec::new();
        for size in FIELDS {
            field.sort_by(|one, other| off_aim(one.1).total_cmp(&off_aim(other.1)));
            let points: Vec<Point> = field.iter().take(size).map(|&(point, _)| point).collect();
            estimates = self.weigh(position, &points, &part);
            field = estimates.iter().filter_map(|one| Some((one.point()?, one.score()))).collect();
        }
        let nearest = |one: &Estimate, other: &Estimate| {
            off_aim(one.score()).total_cmp(&off_aim(other.score()))
        };
        estimates.into_iter().min_by(nearest)
    }
}
