//! Which moves a position of the proof search has, and in what order.

use super::{
    Breadth, Prover,
    node::{Edge, Node, Standing, State},
};
use crate::{
    Mode,
    cell::{Cell, CellSet},
    logs::log2,
    meter::Halt,
    net::{Scored, Stage},
    plans::Plan,
    vcf::Fours,
};

const FIRST_MOVES: usize = 6;
/// In bits.
const CHEAP_WIN: f32 = 18.0;
/// The rarity of an attack that the network is not asked about.
const FAR_OFF: i32 = 20 * 8;

impl Prover<'_> {
    /// Every move that must be tried, up to symmetry; or a VCF that a glance had missed.
    pub(crate) fn moves(&mut self, node: &Node) -> Result<Result<CellSet, Plan>, Halt> {
        let attacking = node.stage == Stage::Attack;
        let (mover, search) = (self.mover(attacking), &mut self.search);
        let board = &search.desk.board;
        let mut moves = match node.pass().map(|pass| pass.standing.state) {
            _ if board.threatens_five(!mover) => board.blocks(!mover).collect(),
            Some(State::Won(plan)) => search.zone(plan)?,
            None if self.breadth != Breadth::Everything => {
                search.desk.failures.start_small_search();
                let fours =
                    if self.breadth == Breadth::Threats { Fours::Every } else { Fours::Glance };
                match search.vcf_or_threats(fours)? {
                    Ok(plan) => return Ok(Err(plan)),
                    Err(threats) => threats,
                }
            }
            _ => board.free(),
        };
        let board = &mut search.desk.board;
        if board.has_fouls(mover) {
            for cell in
                (moves & board.foul_suspects()).iter().filter(|&cell| !board.is_legal(mover, cell))
            {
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
        if stage != Stage::Attack {
            return moves;
        }
        let (attacker, board) = (self.search.attacker, &self.search.desk.board);
        let near = moves & (board.reach(attacker, 1) | board.reach(!attacker, 2));
        if near == CellSet::default() { moves } else { near }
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
        node.edges.retain(|edge| edge.cell == Cell::PASS || moves.contains(edge.cell));
        let listed: CellSet = node.edges.iter().map(|edge| edge.cell).collect();
        let all_at_once =
            self.search.mode == Mode::Vct || node.pass().is_some_and(|pass| !pass.is_open());
        let count = if all_at_once { usize::MAX } else { FIRST_MOVES.max(3 * node.edges.len()) };
        let board = &self.search.desk.board;
        // A cheap win nearly always starts with a four or a three.
        let sharp = (node.stage == Stage::Attack
            && node.edges.is_empty()
            && !all_at_once
            && node.estimate < CHEAP_WIN)
            .then(|| moves & board.reach(self.search.attacker, 2))
            .filter(|sharp| sharp.len() > FIRST_MOVES);
        let asked = sharp.unwrap_or_else(|| self.plausible(node.stage, moves));

        let scores = &mut self.scores;
        scores.clear();
        self.evaluator.score(board, node.stage, self.search.mode, &asked, scores);
        let total = log_sum(scores);
        // Among all moves, wins are too few and too far between to learn an order from.
        if node.stage == Stage::Attack && self.breadth != Breadth::Everything {
            for scored in scores.iter_mut() {
                let (cell, rarity) = (scored.cell(), (total - scored.eighths()) as f32 / 8.0);
                let favour =
                    self.search.desk.hindsight.favour(self.search.attack_key(cell), rarity);
                *scored = Scored::new(scored.eighths() + (8.0 * favour) as i32, cell);
            }
        }
        if node.edges.len() > usize::from(node.pass().is_some()) {
            scores.retain(|scored| !listed.contains(scored.cell()));
        }
        let unasked = moves - asked - listed;
        let waiting = scores.len() + unasked.len();
        if scores.len() < count {
            scores.extend(unasked.iter().map(|cell| Scored::new(total - FAR_OFF, cell)));
        }
        if scores.len() > count {
            scores.select_nth_unstable(count);
            scores.truncate(count);
        }
        scores.sort_unstable();
        node.unlisted = (waiting - scores.len()) as u16;
        let edge = |scored: &Scored| {
            Edge::new(scored.cell(), (total - scored.eighths()).clamp(0, 255) as u8)
        };
        self.table.resize_edges(node, |edges| {
            edges.reserve_exact(scores.len());
            edges.extend(scores.iter().map(edge));
        });
        Ok(())
    }
}

/// The score that all the moves have together.
fn log_sum(scores: &[Scored]) -> i32 {
    /// 65,536 halved by eighths.
    const ODDS: [u32; 8] = [65536, 60097, 55109, 50535, 46341, 42495, 38968, 35734];
    let top = scores.iter().min().map_or(0, |scored| scored.eighths());
    let odds = |below: i32| ODDS[below as usize % 8] >> (below / 8).min(31);
    let sum: u32 = scores.iter().map(|scored| odds(top - scored.eighths())).sum();
    top + (8.0 * (log2(sum.max(65536) as f32) - 16.0)) as i32
}
