//! What the engine thinks of a position and its moves, with no attempt at a proof.

use goren_rules::{Game, Point, Position};

use super::Engine;
use crate::{
    answer::Estimate,
    board::{Cell, CellSet, without_mirror_images},
    options::Options,
    play::{Choice, Player, Weighing, score},
    search::limits::SearchLimits,
    support::logarithm::exp2,
};

/// The limit of a weighing that found nothing within its own. It is doubled until a depth is finished.
const FIRST_DEPTH_NODES: u64 = 500;

/// What the judge makes of a position with no search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glance {
    /// The expected score of the side to move, from 0 to 1.
    pub score: f32,
    /// Legal points, the likeliest first, each with its chance of being the best move. They add up to 1.
    /// Where there is a five, a four to block or a quick win by fours, the other points are left out.
    pub chances: Vec<(Point, f32)>,
}

impl Engine {
    /// The chances of the side to move, by a search within the limits of `options`. There are none if the
    /// game is over, or that side has no legal point.
    ///
    /// ```
    /// use goren_solver::{Engine, Options, Solver};
    ///
    /// let mut options = Options::default();
    /// options.nodes = Some(5_000);
    /// let estimate = Engine::new(Solver::new()).estimate(&"h8 a1 i9 a15".parse()?, &options);
    /// assert!(estimate.is_some_and(|estimate| estimate.win > 0.9));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn estimate(&mut self, position: &Position, options: &Options) -> Option<Estimate> {
        if is_over(position) {
            return None;
        }
        let limits = SearchLimits::unwatched(options);
        let mut choice = self.player.begin(position, &CellSet::ALL, options)?;
        self.player.search(&mut choice, &limits);
        Some(self.player.estimate(&choice))
    }

    /// Up to `count` of the best moves, the best first and without mirror images. Each is the first move
    /// of its estimate's line. Under a threat of fours, the moves that plainly lose are left out.
    /// `watch` is given them after each depth.
    pub fn weigh_best(
        &mut self,
        position: &Position,
        count: usize,
        options: &Options,
        watch: &mut dyn FnMut(Vec<Estimate>),
    ) -> Vec<Estimate> {
        if is_over(position) {
            return Vec::new();
        }
        let distinct = without_mirror_images(position, position.legal_points());
        let among = distinct.into_iter().map(Cell::from).collect();
        let weighing = Weighing { best: count, among, ..Weighing::default() };
        let watch = &mut |player: &mut Player, best: &[Choice]| watch(ranked(player, best));
        match self.player.weigh_watched(position, &weighing, options, watch) {
            (best, _) if best.is_empty() => {
                self.estimates(position, &weighing, &Options::of_nodes(FIRST_DEPTH_NODES))
            }
            (best, _) => ranked(&mut self.player, &best),
        }
    }

    /// The estimate of each legal one among `points`, the best first.
    pub fn weigh(
        &mut self,
        position: &Position,
        points: &[Point],
        options: &Options,
    ) -> Vec<Estimate> {
        let named = points.iter().copied().map(Cell::from).collect();
        self.estimates(position, &Weighing { named, ..Weighing::default() }, options)
    }

    /// The judge's own opinion, unless the game is over. It takes some microseconds.
    pub fn glance(&mut self, position: &Position) -> Option<Glance> {
        if is_over(position) {
            return None;
        }
        let mover = position.to_move();
        let thinker = self.player.look_at(position);
        let fives = thinker.fives();
        let winning: CellSet = thinker.quick_vcf().map(|(cell, _)| cell).into_iter().collect();
        let blocks: CellSet = thinker.board().blocks(!mover).collect();
        let kinds = [fives, winning, blocks, CellSet::ALL].map(|cells| thinker.legal(&cells));
        let moves = kinds.into_iter().find(|cells| !cells.is_empty()).unwrap_or_default();

        let score = score::chance(thinker.lead_at_sight());
        let (_, ranked) = thinker.rank(&moves);
        let top = ranked.first().map_or(0, |first| first.eighths());
        let mut chances = Vec::with_capacity(ranked.len());
        for next in ranked {
            let weight = exp2((next.eighths() - top) as f32 / 8.0);
            chances.extend(next.cell().point().map(|point| (point, weight)));
        }
        let total: f32 = chances.iter().map(|&(_, weight)| weight).sum();
        chances.iter_mut().for_each(|(_, weight)| *weight /= total);
        Some(Glance { score, chances })
    }

    pub(in crate::analysis) fn estimates(
        &mut self,
        position: &Position,
        weighing: &Weighing,
        options: &Options,
    ) -> Vec<Estimate> {
        if is_over(position) {
            return Vec::new();
        }
        let (choices, _) = self.weigh_surely(position, weighing, options);
        ranked(&mut self.player, &choices)
    }

    /// Goes beyond the limits, if they allow not even one depth.
    pub(super) fn weigh_surely(
        &mut self,
        position: &Position,
        weighing: &Weighing,
        options: &Options,
    ) -> (Vec<Choice>, u64) {
        let (mut choices, mut nodes) = self.player.weigh(position, weighing, options);
        let mut limit = FIRST_DEPTH_NODES;
        let mut may_be_cut_short = true;
        while choices.is_empty() && may_be_cut_short {
            let spent;
            (choices, spent) = self.player.weigh(position, weighing, &Options::of_nodes(limit));
            nodes += spent;
            may_be_cut_short = spent >= limit;
            limit *= 2;
        }
        (choices, nodes)
    }
}

fn ranked(player: &mut Player, choices: &[Choice]) -> Vec<Estimate> {
    let mut estimates: Vec<_> = choices.iter().map(|choice| player.estimate(choice)).collect();
    estimates.sort_by(|one, other| other.score().total_cmp(&one.score()));
    estimates
}

fn is_over(position: &Position) -> bool {
    Game::new(position.clone()).is_over()
}
