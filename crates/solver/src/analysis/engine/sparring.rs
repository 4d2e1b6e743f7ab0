//! The moves of the levels below the top. They err as people do: by not looking far enough, and
//! never by leaving a four unblocked.

use fastrand::Rng;
use goren_rules::Position;

use super::{
    Engine, EngineMove,
    level::{Sight, Style},
};
use crate::{
    board::{Cell, CellSet},
    options::Options,
    play::{Choice, Weighing, score},
    support::logarithm::log2,
};

/// A search leaves its choice to chance among so many moves.
const CLOSE_CALLS: usize = 4;
/// The search that tells what a move by sight is worth, and has no say in it.
const AFTERTHOUGHT_NODES: u64 = 1_000;

impl Engine {
    /// The mover has no five on an `allowed` cell.
    pub(super) fn spar(
        &mut self,
        position: &Position,
        allowed: &CellSet,
        style: Style,
        options: &Options,
    ) -> Option<EngineMove> {
        // Even an open four is blocked, at one end.
        let board = self.player.look_at(position).board();
        let blocks = board.blocks(!position.to_move()).collect();
        let fives = board.fives(!position.to_move()).collect();
        let allowed = &narrowed(narrowed(*allowed, blocks), fives);
        let (weighing, nodes, noise) = match style {
            Style::Sight(sight) => {
                let named = CellSet::from_iter([self.by_sight(position, allowed, sight)?]);
                (Weighing { named, ..Weighing::default() }, AFTERTHOUGHT_NODES, 0.0)
            }
            Style::Search { nodes, noise } => (
                Weighing { best: CLOSE_CALLS, among: *allowed, ..Weighing::default() },
                nodes,
                noise,
            ),
        };
        let nodes = options.nodes.map_or(nodes, |most| most.min(nodes));
        let options = Options { nodes: Some(nodes), ..options.limits() };
        let (choices, nodes) = self.weigh_surely(position, &weighing, &options);
        let blurred = |choice: &Choice| {
            // Of wins, and of losses, only those that take equally long are a close call.
            let steps = if choice.is_open() { noise * score::ODDS_STEPS } else { 0.1 };
            choice.score as f32 + steps * luck(&mut self.random)
        };
        let chosen = greatest(choices.iter(), blurred)?;
        Some(EngineMove { nodes, ..EngineMove::guess(self.player.estimate(chosen)) })
    }

    fn by_sight(&mut self, position: &Position, allowed: &CellSet, sight: Sight) -> Option<Cell> {
        let is_alert = self.random.f32() < sight.alertness;
        let thinker = self.player.look_at(position);
        let mut moves = *allowed;
        if is_alert {
            moves = narrowed(moves, thinker.vcf_within(sight.horizon).into_iter().collect());
            let is_safe = |&cell: &Cell| {
                thinker.after(cell, |reply| reply.vcf_within(sight.horizon)).is_none()
            };
            moves = narrowed(moves, moves.iter().filter(is_safe).collect());
        }
        let (_, mut ranked) = thinker.rank(&moves);
        // On the empty board all moves look alike, and the first is the middle.
        let has_stones = position.size().points().any(|point| !position.is_free(point));
        ranked.truncate(if has_stones { sight.breadth } else { 1 });
        let mut blurred = |bits: f32| bits / sight.blur + luck(&mut self.random);
        let chosen = greatest(ranked.iter(), |next| blurred(next.eighths() as f32 / 8.0))?;
        Some(chosen.cell())
    }
}

/// Those of `moves` that are `preferred`, or else all.
fn narrowed(moves: CellSet, preferred: CellSet) -> CellSet {
    let both = moves & preferred;
    if both.is_empty() { moves } else { both }
}

/// Gumbel's noise, in bits. Add it to the logarithms of some chances, and the greatest sum is drawn by those chances.
fn luck(random: &mut Rng) -> f32 {
    -log2(-log2(random.f32().clamp(1e-6, 0.99)))
}

/// The item of the greatest `worth`, which is asked once of each.
pub(super) fn greatest<T: Copy>(
    items: impl Iterator<Item = T>,
    mut worth: impl FnMut(T) -> f32,
) -> Option<T> {
    let valued = items.map(|item| (worth(item), item));
    valued.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, item)| item)
}
