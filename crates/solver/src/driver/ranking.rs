//! The second half of `moves`: the moves that are left unproved are weighed, and all are ranked.

use std::time::Duration;

use goren_rules::{Point, Position};

use super::{estimator::late_limits, runner::Runner};
use crate::{
    answer::{Estimate, MoveTable, Outcome, Worth},
    board::{Cell, CellSet, mirror_images, without_mirror_images},
    judge::weights::Weights,
    options::{MoveFilter, Options},
    play::{Player, Weighing},
};

/// So many of the unproved moves are sought, and at most so many are weighed because they were named.
const BEST_WEIGHED: usize = 8;
const NAMED_WEIGHED: usize = 24;
/// The weighing takes one part in so many of the limits, up to these.
const WEIGHING_PART: u32 = 3;
const MOST_TIME: Duration = Duration::from_secs(30);
const MOST_NODES: u64 = 20_000_000;
/// A move is not worth playing if its expected score is so far below that of the best unproved one.
const FAR_BEHIND: f64 = 0.25;

pub(crate) struct Ranking<'a> {
    position: &'a Position,
    filter: &'a MoveFilter,
    options: &'a Options,
    /// The limits of the weighing, if there is to be one.
    share: Option<Options>,
}

impl<'a> Ranking<'a> {
    pub fn new(position: &'a Position, filter: &'a MoveFilter, options: &'a Options) -> Self {
        let share = (options.estimate && options.is_exhaustive()).then(|| {
            let mut share = options.part(WEIGHING_PART);
            share.time = share.time.map(|time| time.min(MOST_TIME));
            share.nodes = share.nodes.map(|nodes| nodes.min(MOST_NODES));
            share
        });
        Self { position, filter, options, share }
    }

    pub fn provers_limits(&self) -> Options {
        let mut limits = self.options.limits();
        if let Some(share) = &self.share {
            limits.time = limits.time.zip(share.time).map(|(all, own)| all - own);
            limits.nodes = limits.nodes.zip(share.nodes).map(|(all, own)| all - own);
        }
        limits
    }

    /// Fills in the estimates and `best`.
    pub fn rank(&self, table: &mut MoveTable, runner: &Runner) {
        let found = table.wins.as_ref().map(Vec::len);
        let has_enough_wins = self.filter.wins.is_some() && found >= self.filter.wins;
        let has_unknown = table.moves.iter().any(|worth| worth.result == Outcome::Unknown);
        if let Some(share) = self.share.as_ref().filter(|_| has_unknown && !has_enough_wins) {
            self.weigh(table, share, runner);
        }
        table.best = self.best(&table.moves);
    }

    fn weigh(&self, table: &mut MoveTable, share: &Options, runner: &Runner) {
        let weighing = self.weighing(&table.moves);
        let table_bytes = runner.tables.memory.for_estimates();
        let mut player = Player::new(Weights::BuiltIn, runner.threads.count, table_bytes);
        let is_endless = share.time.is_none() && share.nodes.is_none();
        let mut choices = Vec::new();
        if !is_endless {
            let nodes;
            (choices, nodes) = player.weigh(self.position, &weighing, share);
            table.nodes += nodes;
        }
        if choices.is_empty() {
            let nodes;
            let late = late_limits(self.options, table.nodes);
            (choices, nodes) = player.weigh(self.position, &weighing, &late);
            table.nodes += nodes;
        }
        for choice in &choices {
            self.enter(&mut table.moves, &player.estimate(choice));
        }
    }

    fn weighing(&self, moves: &[Worth]) -> Weighing {
        let unknown = moves.iter().filter(|worth| worth.result == Outcome::Unknown);
        let unknown: Vec<Point> = unknown.map(|worth| worth.point).collect();
        let named = self.filter.weighed.iter().chain(self.filter.only.iter().flatten());
        let named = named.copied().filter(|point| unknown.contains(point));
        let mut named = without_mirror_images(self.position, named);
        named.truncate(NAMED_WEIGHED);
        // Of a move's images, the one that was named stands for all.
        let among = without_mirror_images(self.position, named.iter().chain(&unknown).copied());
        let cells = |points: Vec<Point>| points.into_iter().map(Cell::from).collect::<CellSet>();
        Weighing { best: BEST_WEIGHED, among: cells(among), named: cells(named) }
    }

    /// Gives the first move of the `estimate` that estimate, and each of its mirror images the like.
    fn enter(&self, moves: &mut [Worth], estimate: &Estimate) {
        let Some(first) = estimate.point() else { return };
        for (symmetry, image) in mirror_images(self.position, first) {
            let Some(worth) = moves.iter_mut().find(|worth| worth.point == image) else { continue };
            if worth.result == Outcome::Unknown && worth.estimate.is_none() {
                let size = self.position.size();
                let line = estimate.line.iter().filter_map(|next| next.transformed(symmetry, size));
                worth.estimate = Some(Estimate { line: line.collect(), ..estimate.clone() });
            }
        }
    }

    fn best(&self, moves: &[Worth]) -> Vec<Point> {
        let mut wins: Vec<&Worth> = moves.iter().filter(|one| one.result == Outcome::Win).collect();
        wins.sort_by_key(|worth| worth.plies);

        let scored = |worth: &Worth| match (&worth.estimate, worth.result) {
            (Some(estimate), _) => Some((worth.point, estimate.score())),
            (_, Outcome::None) if self.options.is_exhaustive() => Some((worth.point, 0.5)),
            _ => None,
        };
        let mut others: Vec<(Point, f64)> = moves.iter().filter_map(scored).collect();
        others.sort_by(|one, other| other.1.total_cmp(&one.1));
        let top = others.first().map_or(0.0, |&(_, score)| score);
        others.retain(|&(_, score)| score > top - FAR_BEHIND);

        let wins = wins.iter().map(|worth| worth.point);
        without_mirror_images(self.position, wins.chain(others.iter().map(|&(point, _)| point)))
    }
}
