//! Which moves a position of the proof search has, and in what order.

use super::{
    Prover,
    node::{Edge, Node, Standing, State},
};
use crate::{
    Mode,
    cell::{Cell, CellSet},
    logs::{exp2, log2},
    meter::Halt,
    net::Stage,
    plans::Plan,
};

const FIRST_MOVES: usize = 6;
/// The rarity of an attack that the network is not asked about.
const FAR_OFF: f32 = 20.0;

impl Prover<'_> {
    /// Every move that must be tried, up to symmetry; or a VCF that a glance had missed.
    pub(crate) fn moves(&mut self, node: &Node) -> Result<Result<CellSet, Plan>, Halt> {
        let attacking = node.stage == Stage::Attack;
        let (mover, search) = (self.mover(attacking), &mut self.search);
        let board = &search.desk.board;
        let mut moves = match node.pass().map(|pass| pass.standing.state) {
            _ if board.threatens_five(!mover) => board.blocks(!mover).collect(),
            Some(State::Won(plan)) => search.zone(plan)?,
            None if search.mode == Mode::Vct => match search.vcf_or_threats()? {
                Ok(plan) => return Ok(Err(plan)),
                Err(threats) => threats,
            },
            _ => board.free(),
        };
        let board = &mut search.desk.board;
        if board.has_fouls(mover) {
            for cell in (moves & board.foul_suspects()).iter().filter(|&cell| !board.is_legal(mover, cell)) {
                moves.remove(cell);
            }
        }
        let symmetries = board.symmetries();
        if !symmetries.is_empty() {
            let images = |cell| symmetries.iter().map(move |symmetry| (symmetry, cell));
            let least = |cell| {
                images(cell).map(|(s, cell)| s.apply(cell, board.size())).fold(cell, Cell::min)
            };
            moves = moves.iter().map(least).collect();
        }
        Ok(Ok(moves))
    }

    /// The moves that are worth the network's time.
    pub(crate) fn plausible(&self, stage: Stage, moves: CellSet) -> CellSet {
        let (attacker, board) = (self.search.attacker, &self.search.desk.board);
        let near = moves & (board.reach(attacker, 1) | board.reach(!attacker, 2));
        if stage == Stage::Attack && near != CellSet::default() { near } else { moves }
    }

    /// Lists the next moves: a few, or all if they were costly to find.
    pub(super) fn widen(&mut self, node: &mut Node) -> Result<(), Halt> {
        let moves = match self.moves(node)? {
            Ok(moves) => moves,
            Err(plan) => {
                self.settle(node, Standing::won(plan, 0.0));
                return Ok(());
            }
        };
        let asked = self.plausible(node.stage, moves);
        node.edges.retain(|edge| edge.cell == Cell::PASS || moves.contains(edge.cell));
        let listed: CellSet = node.edges.iter().map(|edge| edge.cell).collect();

        let scores = &mut self.scores;
        scores.clear();
        self.evaluator.score(&self.search.desk.board, node.stage, &asked, scores);
        let top =
            scores.iter().fold(f32::MIN, |top, &(score, _)| if score > top { score } else { top });
        let likely = scores.iter().filter(|&&(score, _)| score > top - 10.0);
        let total = top + log2(likely.map(|&(score, _)| exp2(score - top)).sum::<f32>().max(1.0));
        if node.edges.len() > usize::from(node.pass().is_some()) {
            scores.retain(|&(_, cell)| !listed.contains(cell));
        }

        let all_at_once =
            self.search.mode == Mode::Vct || node.pass().is_some_and(|pass| !pass.is_open());
        let count = if all_at_once { usize::MAX } else { FIRST_MOVES.max(2 * node.edges.len()) };
        let far_off = moves - asked - listed;
        let waiting = scores.len() + far_off.len();
        if scores.len() < count {
            scores.extend(far_off.iter().map(|cell| (total - FAR_OFF, cell)));
        }
        let best = keep_best(scores, count);
        node.unlisted = (waiting - best.len()) as u16;
        self.table.resize_edges(node, |edges| {
            edges.reserve_exact(best.len());
            edges.extend(best.iter().map(|&(score, cell)| Edge::new(cell, total - score)));
        });
        Ok(())
    }
}

/// The `count` highest scores, highest first; equal ones keep their order.
fn keep_best(scores: &mut [(f32, Cell)], count: usize) -> &[(f32, Cell)] {
    let count = count.min(scores.len());
    for at in 1..scores.len() {
        let (entry, mut place) = (scores[at], at.min(count - 1));
        if at >= count && entry.0 <= scores[place].0 {
            continue;
        }
        while place > 0 && scores[place - 1].0 < entry.0 {
            scores[place] = scores[place - 1];
            place -= 1;
        }
        scores[place] = entry;
    }
    &scores[..count]
}
