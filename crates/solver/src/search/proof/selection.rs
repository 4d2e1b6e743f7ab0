//! Which move of a position to work on, and what its proof will cost.
//!
//! A *cost* is a proof number on a logarithmic scale. The attacker needs one move, so its cost is
//! the least of its moves'; the defender's is their sum. Work goes to the cheapest attack and the
//! dearest defence, and drifts to the others as it piles up, so that no guess can keep a move from
//! being searched. The four scores of [`Exploration`] are the whole of that choice.
//!
//! This runs several times for each new position, so it counts in fixed point, and reads its
//! logarithms straight off the bits of a float.

use super::{
    Locked,
    edge::{Edge, Edges},
    node::{FIXED_ONE, FIXED_PLACES, MAX_COST, Node, Value},
};
use crate::{
    board::Cell,
    net::Stage,
    search::{
        steering::Weighing,
        tuning::selection::{
            ATTACK_VIRTUAL_LOSS, DEFENCE_VIRTUAL_LOSS, FINISHING_BONUS, FINISHING_FROM,
            SYMMETRY_BONUS,
        },
    },
};

/// What to do next in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Search the edge with this place.
    Follow(usize),
    /// List more moves.
    Widen,
    /// Nothing is left to try.
    Conclude,
}

/// How moves are weighed against each other in one slice: a [`Weighing`] with one exploration, in fixed point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exploration {
    persistence: f32,
    threat_penalty: i32,
    quiet_penalty: i32,
    stalling: i32,
    many_replies: i32,
    /// The cost that an attack seems to gain each time that its work doubles.
    attack_doubling: i32,
    /// And for each bit of its surprisal.
    prior_weight: i32,
    attack_surprisal: i32,
    revision: i32,
    untried_attack_bonus: i32,
    /// The cost that a defence seems to lose each time that its work doubles.
    defence_doubling: i32,
    defence_surprisal: i32,
    untried_defence_bonus: i32,
    pass_bonus: i32,
    pass_delay: i32,
}

impl Exploration {
    pub fn new(weighing: &Weighing, is_exploring: bool) -> Self {
        let doubling = if is_exploring { weighing.exploring } else { weighing.exploiting };
        Self {
            persistence: weighing.persistence,
            threat_penalty: fixed(weighing.threat_penalty),
            quiet_penalty: fixed(weighing.quiet_penalty),
            stalling: fixed(weighing.stalling),
            many_replies: fixed(weighing.many_replies),
            attack_doubling: fixed(doubling),
            prior_weight: fixed(
                weighing.prior_weight + weighing.prior_weight_by_exploration * doubling,
            ),
            attack_surprisal: fixed(weighing.attack_surprisal),
            revision: fixed(weighing.revision),
            untried_attack_bonus: fixed(weighing.untried_attack_bonus),
            defence_doubling: fixed(
                weighing.defence_exploration + weighing.defence_by_exploration * doubling,
            ),
            defence_surprisal: fixed(weighing.defence_surprisal),
            untried_defence_bonus: fixed(weighing.untried_defence_bonus),
            pass_bonus: fixed(weighing.pass_bonus),
            pass_delay: fixed(weighing.pass_delay),
        }
    }

    /// The positions that a chosen move may have before the next choice.
    #[inline(always)]
    pub fn budget(&self, edge: &Edge) -> u32 {
        1 + (edge.work as f32 * self.persistence) as u32
    }

    /// The attack with the lowest score is searched next.
    #[inline(always)]
    fn attack_score(&self, edge: &Edge) -> i32 {
        let for_work = times(self.attack_doubling, edge.doublings());
        let for_surprisal = times(self.prior_weight, edge.fixed_surprisal());
        let for_threads = fixed(ATTACK_VIRTUAL_LOSS) * i32::from(edge.busy);
        edge.fixed_cost() + for_work + for_surprisal + for_threads
    }

    /// An untried attack competes with a `guess` at its cost, as if it had had one doubling of work.
    #[inline(always)]
    fn untried_attack_score(&self, guess: i32, surprisal: i32) -> i32 {
        guess + self.attack_doubling + times(self.prior_weight, surprisal)
            - self.untried_attack_bonus
    }

    /// The defence with the highest score is searched next.
    #[inline(always)]
    fn defence_score(&self, edge: &Edge) -> i32 {
        let doublings = edge.doublings();
        let is_pass = edge.cell == Cell::PASS;
        let for_pass = if is_pass { self.pass_bonus } else { 0 };
        let for_work = times(self.defence_doubling, doublings);
        let late_doublings = (doublings - fixed(FINISHING_FROM)).max(0);
        let for_finishing = times(fixed(FINISHING_BONUS), late_doublings);
        // Threads share the pass, since a win after it spares most of what they could do beside it.
        let threads = if is_pass { 0 } else { i32::from(edge.busy) };
        let for_threads = fixed(DEFENCE_VIRTUAL_LOSS) * threads;
        edge.fixed_cost() + for_pass - for_work + for_finishing - for_threads
    }

    /// An untried defence competes with a `guess` at its cost.
    #[inline(always)]
    fn untried_defence_score(&self, guess: i32) -> i32 {
        guess + self.untried_defence_bonus
    }
}

/// The next move that has not been tried. Moves are first tried in their order.
struct Untried {
    /// One beyond the edges, if it has none yet.
    place: usize,
    surprisal: i32,
}

impl Locked<'_> {
    #[inline(always)]
    pub fn select(&mut self, exploration: &Exploration) -> Action {
        let (node, edges) = self.parts();
        node.select(edges, exploration)
    }
}

#[cfg(any(test, feature = "cluster"))]
impl super::node::NodeCopy {
    pub fn select(&mut self, exploration: &Exploration) -> Action {
        let shared = Vec::from_iter(self.edges.iter().map(|&edge| edge.into()));
        self.node.select(Edges(&shared), exploration)
    }

    /// The cost that [`select`](Self::select) would give it.
    pub fn cost(mut self, weighing: &Weighing) -> f32 {
        self.select(&Exploration::new(weighing, false));
        self.node.value.cost()
    }
}

impl Node {
    /// Brings the cost up to date with the edges, none of which decides the position alone, and
    /// picks what to do next.
    fn select(&mut self, edges: Edges<'_>, exploration: &Exploration) -> Action {
        let (cost, choice) = if self.stage == Stage::Attack {
            self.select_attack(edges, exploration)
        } else {
            self.select_defence(edges, exploration)
        };
        self.value = Value::open(cost as f32 / FIXED_ONE);
        match choice.place() {
            None => Action::Conclude,
            Some(place) if place == edges.len() => Action::Widen,
            Some(place) => Action::Follow(place),
        }
    }

    /// `edge` with one more thread behind it. An untried one has no cost yet, so it gets a guess for the other threads to go by.
    #[inline(always)]
    pub fn entered(&self, mut edge: Edge, exploration: &Exploration) -> Edge {
        if edge.work == 0 {
            let guess = match self.stage {
                Stage::Attack => {
                    fixed(self.estimate)
                        + times(exploration.attack_surprisal, edge.fixed_surprisal())
                }
                _ => self.defence_guess(edge.fixed_surprisal(), exploration),
            };
            edge.value = Value::open(guess as f32 / FIXED_ONE);
        }
        edge.busy += 1;
        edge
    }

    #[inline(always)]
    fn defence_guess(&self, surprisal: i32, exploration: &Exploration) -> i32 {
        fixed(self.estimate)
            - self.penalty(exploration)
            - times(exploration.defence_surprisal, surprisal)
    }

    /// What the attacker's last move adds to the cost of the replies.
    #[inline(always)]
    fn penalty(&self, exploration: &Exploration) -> i32 {
        if self.stage == Stage::Quiet {
            exploration.quiet_penalty
        } else {
            exploration.threat_penalty
        }
    }

    /// Shows `tried` the open moves that have been tried, from place `first` on.
    #[inline(always)]
    fn scan_edges(
        &self,
        edges: Edges<'_>,
        first: usize,
        mut tried: impl FnMut(usize, &Edge),
    ) -> Option<Untried> {
        for place in first..edges.len() {
            let edge = &edges.get(place);
            if !edge.is_open() {
                continue;
            }
            if edge.is_untried() {
                return Some(Untried { place, surprisal: edge.fixed_surprisal() });
            }
            tried(place, edge);
        }
        if self.unlisted == 0 {
            return None;
        }
        let surprisal = edges.iter().next_back().map_or(0, |last| last.fixed_surprisal());
        Some(Untried { place: edges.len(), surprisal })
    }

    /// The least cost of any move, and the move with the lowest score.
    #[inline(always)]
    fn select_attack(&self, edges: Edges<'_>, exploration: &Exploration) -> (i32, Choice) {
        let mut cheapest = fixed(2.0 * MAX_COST);
        let mut best = Choice::NONE;
        let untried = self.scan_edges(edges, 0, |place, edge| {
            cheapest = cheapest.min(edge.fixed_cost());
            best.keep_lowest(exploration.attack_score(edge), place);
        });
        let keeps_to_route = self.counselled == Self::ON_ROUTE && best != Choice::NONE;
        if let Some(Untried { place, surprisal }) = untried.filter(|_| !keeps_to_route) {
            // The moves that have been tried tell how far off the node's estimate was.
            let estimate = fixed(self.estimate);
            let error = if best == Choice::NONE { 0 } else { cheapest - estimate };
            let revised = estimate + times(exploration.revision, error);
            let guess = revised + times(exploration.attack_surprisal, surprisal);
            cheapest = cheapest.min(guess);
            best.keep_lowest(exploration.untried_attack_score(guess, surprisal), place);
        }
        let for_work = times(exploration.stalling, log2(self.work as f32));
        (cheapest + for_work, best)
    }

    /// The costs of all replies added up, and the reply with the highest score.
    #[inline(always)]
    fn select_defence(&self, edges: Edges<'_>, exploration: &Exploration) -> (i32, Choice) {
        let estimate = fixed(self.estimate);
        let mut positions = 0.0;
        let mut open = 0;
        let mut best = Choice::NONE;

        // An untried pass waits outside the order of the other moves.
        let pass = edges.pass();
        let pass_waits = pass.is_some_and(|pass| pass.is_open() && pass.is_untried());
        if pass_waits {
            best.keep_highest(estimate - exploration.pass_delay, 0);
        }
        let untried = self.scan_edges(edges, usize::from(pass_waits), |place, edge| {
            positions += exp2(edge.fixed_cost());
            open += 1;
            best.keep_highest(exploration.defence_score(edge), place);
        });
        if let Some(Untried { place, surprisal }) = untried {
            let guess = self.defence_guess(surprisal, exploration);
            // No reply is cheaper to refute than a pass.
            let least = pass.filter(|pass| pass.work > 0).map_or(0, |pass| pass.fixed_cost());
            let waiting = (edges.len() - place) as i32 + i32::from(self.unlisted);
            positions += exp2(guess) + exp2(least) * waiting as f32;
            open += waiting;
            best.keep_highest(exploration.untried_defence_score(guess.max(least)), place);
        }
        let for_symmetries = fixed(SYMMETRY_BONUS) * i32::from(self.symmetries);
        let for_replies = times(exploration.many_replies, log2((open + 1) as f32) - fixed(2.0));
        (log2(positions).max(0) + self.penalty(exploration) + for_replies - for_symmetries, best)
    }
}

impl Edge {
    #[inline(always)]
    fn fixed_cost(&self) -> i32 {
        i32::from(self.value.fixed_cost)
    }

    #[inline(always)]
    fn fixed_surprisal(&self) -> i32 {
        i32::from(self.surprisal) * fixed(1.0 / 8.0)
    }

    /// How often its work has doubled, in fixed point.
    #[inline(always)]
    fn doublings(&self) -> i32 {
        log2((i64::from(self.work) + 1) as f32)
    }

    #[inline(always)]
    fn is_untried(&self) -> bool {
        // One test instead of two.
        self.work | u32::from(self.busy) == 0
    }
}

/// The best move so far: its score above its place, in one word, so that the best is kept without a
/// branch. Of equal scores the first is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Choice(i32);

impl Choice {
    const NONE: Self = Self(i32::MAX);
    /// Enough for the 676 points of the largest board.
    const PLACE_BITS: u32 = 10;

    #[inline(always)]
    fn keep_lowest(&mut self, score: i32, place: usize) {
        self.0 = self.0.min(score << Self::PLACE_BITS | place as i32);
    }

    #[inline(always)]
    fn keep_highest(&mut self, score: i32, place: usize) {
        self.keep_lowest(-score, place);
    }

    #[inline(always)]
    fn place(self) -> Option<usize> {
        (self != Self::NONE).then_some(self.0 as usize % (1 << Self::PLACE_BITS))
    }
}

#[inline(always)]
const fn fixed(bits: f32) -> i32 {
    (bits * FIXED_ONE) as i32
}

#[inline(always)]
fn times(one: i32, other: i32) -> i32 {
    (one * other) >> FIXED_PLACES
}

/// A float is its exponent, plus this bias, above 23 binary places. So its bits are nearly its logarithm.
const FLOAT_BIAS: i32 = fixed(127.0);
const FLOAT_SHIFT: u32 = 23 - FIXED_PLACES;

/// In fixed point, to within a tenth of a bit.
#[inline(always)]
fn log2(value: f32) -> i32 {
    (value.to_bits() >> FLOAT_SHIFT) as i32 - FLOAT_BIAS
}

/// The inverse of [`log2`].
#[inline(always)]
fn exp2(cost: i32) -> f32 {
    f32::from_bits(((cost + FLOAT_BIAS).max(0) as u32) << FLOAT_SHIFT)
}

#[cfg(test)]
mod tests {
    use super::{Cell, Edge, Exploration, Node, Stage, Value, Weighing};
    use crate::search::proof::node::NodeCopy;

    #[test]
    fn a_thread_behind_a_new_reply_leaves_the_cost_near_the_estimate() {
        let weighing = Weighing::careful(Default::default());
        let node = Node::new(Stage::Threat, Value::open(10.0));
        let entered = node.entered(Edge::new(Cell(1), 0), &Exploration::new(weighing, false));
        let cost = NodeCopy { node, edges: vec![entered, Edge::new(Cell(2), 16)] }.cost(weighing);
        assert!((9.0..11.0).contains(&cost), "{cost}");
    }
}
