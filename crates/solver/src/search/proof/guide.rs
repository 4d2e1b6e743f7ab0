//! All that the proof search guesses: the cost of a new position, and the order of its moves.
//!
//! The network guesses first. The history and the counter-moves correct it, and a model overrules it.

use super::{
    Locked,
    breadth::Breadth,
    edge::Edge,
    model::Model,
    node::{Node, Value},
    scope::Scope,
    side::Side,
};
use crate::{
    board::{Cell, CellSet},
    net::{Evaluator, Scored, Stage},
    search::{
        Search,
        counter_moves::LastStone,
        steering::Style,
        tuning::{
            bound::{EXCESS_COST, PROVED_COST},
            simulation::OTHER_THAN_MODEL,
            widening::{FEW_MOVES, UNSCORED_SURPRISAL, WIDE_MARGIN},
        },
    },
    support::{
        hash::mix,
        logarithm::{exp2, log2},
    },
};

/// The network's scores are in eighths of a bit.
const EIGHTHS_A_BIT: f32 = 8.0;

/// It decides where the work goes, and never who wins.
pub(super) struct Guide<'a> {
    evaluator: &'a mut Evaluator,
    pub style: Style,
    /// Those of the last ranking.
    scores: Vec<Scored>,
    last_moves: LastMoves,
}

/// What the history knows a position by: the last attack that was chosen, and the reply to it, if any.
#[derive(Clone, Copy)]
pub(super) struct LastMoves(u64);

/// The moves of a position, of which the best without an edge are wanted.
pub(super) struct Candidates {
    pub stage: Stage,
    /// Some may be fouls.
    pub moves: CellSet,
    /// Those that have an edge.
    pub listed: CellSet,
    /// The model's move.
    pub advised: Option<Cell>,
    /// Whether the node has had no edge but a pass.
    pub is_first: bool,
    /// If the network's shortlist has fewer, the other moves are ranked too.
    pub least: usize,
    pub most: usize,
}

/// The best of some [`Candidates`], all legal, the likeliest first.
pub(super) struct Ranking<'a> {
    best: &'a [Scored],
    /// The score of all moves together.
    total: i32,
    /// How many candidates still have no edge.
    pub left_over: usize,
}

impl Ranking<'_> {
    #[inline(always)]
    pub fn edges(&self) -> impl ExactSizeIterator<Item = Edge> {
        self.best.iter().map(|score| {
            let surprisal = (self.total - score.eighths()).clamp(0, u8::MAX.into());
            Edge::new(score.cell(), surprisal as u8)
        })
    }
}

impl<'a> Guide<'a> {
    pub fn new(evaluator: &'a mut Evaluator, style: Style) -> Self {
        Self { evaluator, style, scores: Vec::new(), last_moves: LastMoves(0) }
    }

    /// A node without edges for the position on the board.
    pub fn estimate(
        &mut self,
        search: &Search<'_>,
        scope: &Scope,
        stage: Stage,
        model: Option<Model>,
    ) -> Node {
        let unbounded = self.evaluator.estimate(&search.thread.board, stage, search.mode);
        let for_bound = scope.bound.added_cost(scope.breadth, unbounded);
        let mut node = Node::new(stage, Value::open(unbounded + for_bound));

        let key = self.correction_key(search, scope.breadth, node.side());
        let mut cost =
            node.estimate + self.style.correction * search.thread.history.mean_error(key);
        if let Some(model) = model {
            let size = search.store.size(model.continuation);
            let to_redo = if model.is_proved { size.min(PROVED_COST) } else { size };
            let excess = model.plies(search.store, node.side()).saturating_sub(scope.bound.plies);
            // A large proof can mostly be made shorter, but threats seldom can.
            if excess == 0 || scope.breadth == Breadth::Everything {
                cost = cost.min(to_redo + EXCESS_COST * excess as f32);
            }
        }
        node.correct(cost);
        node
    }

    #[inline(always)]
    pub fn rank(&mut self, search: &mut Search<'_>, candidates: &Candidates) -> Ranking<'_> {
        let &Candidates { stage, ref moves, ref listed, advised, is_first, least, most } =
            candidates;
        let mover = Side::at(stage).color(search.attacker);
        let head = (stage, search.mode);

        // Scoring a move is dear, so the priors pick those that may matter.
        let mut shortlist = if moves.len() <= FEW_MOVES {
            *moves
        } else {
            let margin = if is_first { self.style.first_margin } else { WIDE_MARGIN };
            self.evaluator.shortlist(&search.thread.board, head, moves, margin)
        };
        if let Some(cell) = advised
            && moves.contains(cell)
        {
            shortlist.insert(cell);
        }
        let total = self.score(search, stage, &shortlist, advised);

        let board = &mut search.thread.board;
        if !is_first || board.has_fouls(mover) {
            self.scores.retain(|score| {
                !listed.contains(score.cell()) && board.is_legal(mover, score.cell())
            });
        }

        // The other moves fill up, by their priors alone.
        let others = *moves - shortlist - *listed;
        let mut unranked = others.len();
        if unranked > 0 && self.scores.len() < least {
            let best_prior = shortlist.iter().map(|cell| self.evaluator.prior(head, cell)).max();
            let base = total - best_prior.unwrap_or(0) - UNSCORED_SURPRISAL;
            let first = self.scores.len();
            for cell in others.iter().filter(|&cell| board.is_legal(mover, cell)) {
                self.scores.push(Scored::new(base + self.evaluator.prior(head, cell), cell));
            }
            add_counter_moves(search, stage, &mut self.scores[first..]);
            unranked = 0;
        }

        let left_over = unranked + self.scores.len().saturating_sub(most);
        if self.scores.len() > 2 * most {
            self.scores.select_nth_unstable(most);
            self.scores.truncate(most);
        }
        self.scores.sort_unstable();
        self.scores.truncate(most);
        Ranking { best: &self.scores, total, left_over }
    }

    /// Fills `scores` for `moves`, and returns the score that they have together.
    #[inline(always)]
    fn score(
        &mut self,
        search: &Search<'_>,
        stage: Stage,
        moves: &CellSet,
        advised: Option<Cell>,
    ) -> i32 {
        let scores = &mut self.scores;
        scores.clear();
        self.evaluator.score(&search.thread.board, (stage, search.mode), moves, scores);
        add_counter_moves(search, stage, scores);
        let mut total = log_sum(scores);
        if let Some(cell) = advised
            && let Some(score) = scores.iter_mut().find(|score| score.cell() == cell)
        {
            total += OTHER_THAN_MODEL;
            *score = Scored::new(total, cell);
        }
        total
    }

    /// Notes a move that is about to be played, and returns what [`leave`](Self::leave) needs.
    #[inline(always)]
    pub fn enter(&mut self, search: &Search<'_>, mover: Side, cell: Cell) -> LastMoves {
        let key = match mover {
            Side::Attacker => search.thread.board.neighbourhood_key(cell) ^ search.attacker as u64,
            Side::Defender => mix(self.last_moves.0 ^ u64::from(cell.0)),
        };
        std::mem::replace(&mut self.last_moves, LastMoves(key))
    }

    #[inline(always)]
    pub fn leave(&mut self, earlier: LastMoves) {
        self.last_moves = earlier;
    }

    /// The attack on `winner` has won `node`, which is on the board.
    pub fn learn_from_win(&self, search: &mut Search<'_>, node: &Locked<'_>, winner: Cell) {
        let last = LastStone::of(&search.thread.board, search.attacker);
        let odds = |edge: Edge| exp2(-f32::from(edge.surprisal) / EIGHTHS_A_BIT);
        let attacks = node.edges().iter().map(|edge| (edge.cell, odds(edge)));
        search.thread.counter_moves.note_win(last, attacks, winner, node.work);
    }

    /// Tells the history how far off the network was about `node`, which is on the board.
    #[inline(always)]
    pub fn learn_from_node(&self, search: &mut Search<'_>, breadth: Breadth, node: &Node) {
        let cost = node.value.cost().min(breadth.cost_without_win());
        let key = self.correction_key(search, breadth, node.side());
        search.thread.history.note_error(key, node.error(cost), node.work);
    }

    #[inline(always)]
    fn correction_key(&self, search: &Search<'_>, breadth: Breadth, to_move: Side) -> u64 {
        self.last_moves.0 ^ breadth.salt(search.attacker, to_move)
    }
}

/// Only attacks have any. Those of the defender saved no work.
#[inline(always)]
fn add_counter_moves(search: &Search<'_>, stage: Stage, scores: &mut [Scored]) {
    if stage != Stage::Attack {
        return;
    }
    let last = LastStone::of(&search.thread.board, search.attacker);
    for score in scores {
        let bonus = search.thread.counter_moves.bonus(last, score.cell());
        *score = Scored::new(score.eighths() + (EIGHTHS_A_BIT * bonus) as i32, score.cell());
    }
}

/// The score that all the moves have together.
#[inline(always)]
fn log_sum(scores: &[Scored]) -> i32 {
    /// The odds of the best move are 2 to this power.
    const BEST_BITS: u32 = 16;
    /// Those odds, and what is left of them at each eighth of a bit below.
    const ODDS: [u32; 8] = [1 << BEST_BITS, 60097, 55109, 50535, 46341, 42495, 38968, 35734];
    let best = scores.iter().min().map_or(0, |scored| scored.eighths());
    let odds = |below: i32| ODDS[below as usize % 8] >> (below / 8).min(31);
    let sum: u32 = scores.iter().map(|scored| odds(best - scored.eighths())).sum();
    let bits_above_best = log2(sum.max(ODDS[0]) as f32) - BEST_BITS as f32;
    best + (EIGHTHS_A_BIT * bits_above_best) as i32
}
