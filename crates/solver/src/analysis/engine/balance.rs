//! The move that evens a position.
//!
//! The judge looks at every move, and those that it finds nearest the aim are weighed. Its errors in
//! one position lean one way, so that weighing corrects its view of the other moves too. Then ever
//! fewer moves are weighed ever more deeply.

use goren_rules::{Point, Position};

use super::Engine;
use crate::{
    answer::Estimate,
    board::{Cell, CellSet, without_mirror_images},
    options::Options,
    play::score,
};

/// So many moves go into each weighing: those that correct the judge, and those that narrow the field.
const CORRECTING_FIELDS: [usize; 2] = [8, 12];
const NARROWING_FIELDS: [usize; 3] = [12, 5, 2];

struct Candidate {
    point: Point,
    /// The mover's expected score after it.
    score: f64,
    is_weighed: bool,
}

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
        let part = options.part((CORRECTING_FIELDS.len() + NARROWING_FIELDS.len()) as u32);
        let off_aim = |score: f64| (score - aim).abs();
        let nearest = |field: &mut Vec<Candidate>, count: usize| -> Vec<Point> {
            field.sort_by(|one, other| off_aim(one.score).total_cmp(&off_aim(other.score)));
            field.iter().take(count).map(|candidate| candidate.point).collect()
        };
        let mut field = self.at_sight(position, points);
        for count in CORRECTING_FIELDS {
            let estimates = self.weigh(position, &nearest(&mut field, count), &part);
            correct(&mut field, &estimates);
        }
        let mut estimates = Vec::new();
        for count in NARROWING_FIELDS {
            estimates = self.weigh(position, &nearest(&mut field, count), &part);
            field.truncate(count);
            correct(&mut field, &estimates);
        }
        let nearer = |one: &Estimate, other: &Estimate| {
            off_aim(one.score()).total_cmp(&off_aim(other.score()))
        };
        estimates.into_iter().min_by(nearer)
    }

    /// The legal ones among `points`, with no mirror images.
    fn at_sight(&mut self, position: &Position, points: &[Point]) -> Vec<Candidate> {
        let thinker = self.player.look_at(position);
        let legal = thinker.legal(&CellSet::ALL);
        let fives = thinker.fives();
        let points = points.iter().copied().filter(|&point| legal.contains(point.into()));
        let judged = |point: Point| {
            let cell = Cell::from(point);
            let score = match fives.contains(cell) {
                true => 1.0,
                false => score::chance(-thinker.after(cell, |next| next.lead_at_sight())),
            };
            Candidate { point, score: score.into(), is_weighed: false }
        };
        without_mirror_images(position, points).into_iter().map(judged).collect()
    }
}

/// Enters the `estimates`, and moves the scores that have none by the judge's mean error.
fn correct(field: &mut [Candidate], estimates: &[Estimate]) {
    let mut errors = Vec::new();
    for candidate in field.iter_mut() {
        if let Some(estimate) = estimates.iter().find(|one| one.point() == Some(candidate.point)) {
            errors.extend((!candidate.is_weighed).then_some(estimate.score() - candidate.score));
            candidate.score = estimate.score();
            candidate.is_weighed = true;
        }
    }
    let mean_error = errors.iter().sum::<f64>() / errors.len().max(1) as f64;
    for candidate in field.iter_mut().filter(|candidate| !candidate.is_weighed) {
        candidate.score += mean_error;
    }
}
