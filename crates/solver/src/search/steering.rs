//! The numbers that steer the proof search, as the tuner has found them. They change the time, never who wins.
//!
//! `goren-trainer steering` finds [`Steering::TUNED`] anew. The units are those of `tuning.rs`.

use bytemuck::{Pod, Zeroable};
use goren_rules::Rule;

use super::proof::Breadth;

/// All that the tuner may change. Each number is above zero.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Steering {
    /// Its numbers for quiet moves and passes are of no effect.
    pub(crate) among_threats: Style,
    pub(crate) among_all: Style,
    /// The network does not see fouls, so it is trusted less there.
    pub(crate) among_all_in_renju: Style,
    /// These go first, but rarely win once they have run long.
    pub(crate) plain_threats: Handicap,
    /// These come late, since the plain ones find most of their wins sooner.
    pub(crate) all_threats: Handicap,
    /// Only this can finish a deep proof.
    pub(crate) every_move: Handicap,
    /// The side that is not to move seldom wins.
    pub(crate) opponent: Handicap,
}

/// How one kind of proof search guesses and chooses.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Style {
    /// For the positions that have not had enough work to need [`Weighing::careful`].
    pub weighing: Weighing,

    /// Bits that the attacker's four adds. Most fours change little, so of many, one seems cheaper by luck.
    pub four_penalty: f32,
    /// Bits taken off for the defender's four, whose refutation mostly repeats that of the other replies.
    pub counter_four_discount: f32,

    /// The share of the history's mean error that is added to an estimate. It is less than all, since
    /// the positions are only alike.
    pub correction: f32,
    /// Work for mending a simulated model in one place. What needs more is better left to the
    /// best-first search, which can change its mind.
    pub one_repair: f32,
    /// Bits. Scoring is dear, so a first listing scores only the moves whose prior is this near the best.
    pub first_margin: f32,
}

/// How a position weighs its moves, and sums up their costs.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Weighing {
    /// The *exploration* of a slice that trusts the network, so as to finish a large proof: the bits
    /// that an attack seems to gain each time that its work doubles.
    pub exploiting: f32,
    /// That of a slice that doubts it, so as to find the unlikely move of a puzzle.
    pub exploring: f32,
    /// The part by which a chosen move's work grows before the next choice, so that few walks start at the root.
    pub persistence: f32,

    /// Bits that a threat adds to a cost. Without this, a line that gets nowhere would never grow dearer.
    pub threat_penalty: f32,
    /// Bits that a quiet move adds. It leaves far more replies than a threat does.
    pub quiet_penalty: f32,
    /// Bits that the attacker's cost gains each time that its work doubles with no win.
    pub stalling: f32,
    /// Bits that the defender's cost gains each time that its open replies double: any may hold.
    pub many_replies: f32,

    /// Bits added to the guess for an untried attack, for each bit of its surprisal: an unlikely
    /// attack has a larger proof, if any.
    pub attack_surprisal: f32,
    /// The share of the way that this guess moves from the node's estimate to its best tried attack,
    /// since siblings are misjudged alike.
    pub revision: f32,
    /// Bits counted against any attack for each bit of its surprisal, so that the network's opinion
    /// outlasts the first try.
    pub prior_weight: f32,
    /// Bits added to that for each bit of exploration. Exploration spreads the work, so it must also
    /// keep more of it from the unlikely moves.
    pub prior_weight_by_exploration: f32,
    /// Bits for an untried attack, which may be cheaper than its guess.
    pub untried_attack_bonus: f32,

    /// Bits taken from the guess for an untried defence, for each bit of its surprisal: an unlikely
    /// defence is soon refuted.
    pub defence_surprisal: f32,
    /// Bits by which a defence seems cheaper each time that its work doubles, so that others get a turn.
    pub defence_exploration: f32,
    /// Bits added to that for each bit of exploration. The defence that holds against a study's
    /// false try is seldom the network's first.
    pub defence_by_exploration: f32,
    /// Bits for an untried defence. It may be the one that holds, so it goes before tried ones of
    /// the same cost.
    pub untried_defence_bonus: f32,
    /// Bits for a pass that has been tried, since a win after it spares most other replies.
    pub pass_bonus: f32,
    /// Bits by which the hardest replies must look cheaper than was estimated, before the pass is
    /// first tried. If one of them holds, all work on the pass is lost.
    pub pass_delay: f32,
}

/// How a kind of search is held back, when several share the time. See `Member::weighted_work`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Handicap {
    /// Work that it seems to have had already, so that it starts late.
    pub delay: f32,
    /// The factor by which its work counts for more.
    pub weight: f32,
    /// Doublings of the factor for each bit that it costs above the cheapest search.
    pub slope: f32,
}

impl Weighing {
    /// For a position among all moves that has had much work. A hasty choice there costs a whole
    /// large proof, and the tuner sees too few such positions to know that.
    pub fn careful(rule: Rule) -> &'static Self {
        if rule == Rule::Renju { &Self::CAREFUL_IN_RENJU } else { &Self::CAREFUL }
    }

    const CAREFUL: Self = Self {
        exploiting: 0.2,
        exploring: 1.0,
        persistence: 0.3,
        threat_penalty: 0.8,
        quiet_penalty: 3.5,
        stalling: 0.0,
        many_replies: 0.0,
        attack_surprisal: 0.8,
        revision: 0.4,
        prior_weight: 0.2,
        prior_weight_by_exploration: 0.15,
        untried_attack_bonus: 0.0,
        defence_surprisal: 1.5,
        defence_exploration: 0.5,
        defence_by_exploration: 0.5,
        untried_defence_bonus: 2.0,
        pass_bonus: 10.0,
        pass_delay: 8.0,
    };

    /// The network's order of defences is poorest there, so they are tried most evenly.
    const CAREFUL_IN_RENJU: Self = Self {
        exploring: 1.9,
        defence_surprisal: 1.0,
        defence_exploration: 1.2,
        defence_by_exploration: 0.0,
        ..Self::CAREFUL
    };
}

impl Steering {
    pub(crate) fn style(&self, rule: Rule, breadth: Breadth) -> &Style {
        match (breadth, rule) {
            (Breadth::Everything, Rule::Renju) => &self.among_all_in_renju,
            (Breadth::Everything, _) => &self.among_all,
            _ => &self.among_threats,
        }
    }

    /// One for the searches whose costs are to be the network's targets. Among all moves it adds
    /// little to them, or the additions would pile up with each round of training.
    #[cfg(feature = "train")]
    pub(crate) fn plain(exploration: f32) -> Self {
        let among_all = |rule, tuned| Style {
            weighing: Weighing { exploiting: exploration, ..*Weighing::careful(rule) },
            four_penalty: 0.0,
            counter_four_discount: 0.0,
            correction: 0.6,
            ..tuned
        };
        let mut plain = Self::TUNED;
        plain.among_all = among_all(Rule::Freestyle, plain.among_all);
        plain.among_all_in_renju = among_all(Rule::Renju, plain.among_all_in_renju);
        plain.among_threats.weighing.exploiting = 1.5 * exploration;
        plain
    }

    /// What goren ships with. docs/training.md says which of these the tuner has not had the last word on.
    pub const TUNED: Self = Self {
        among_threats: Style {
            weighing: Weighing {
                exploiting: 1.0,
                exploring: 1.7,
                persistence: 0.8,
                threat_penalty: 1.9,
                quiet_penalty: 2.88,
                stalling: 0.0593,
                many_replies: 0.124,
                attack_surprisal: 0.783,
                revision: 0.362,
                prior_weight: 0.206,
                prior_weight_by_exploration: 0.172,
                untried_attack_bonus: 0.358,
                defence_surprisal: 1.12,
                defence_exploration: 0.325,
                defence_by_exploration: 0.3,
                untried_defence_bonus: 1.62,
                pass_bonus: 11.4,
                pass_delay: 6.43,
            },
            four_penalty: 1.16,
            counter_four_discount: 0.332,
            correction: 1.14,
            one_repair: 16.3,
            first_margin: 8.5,
        },
        among_all: Style {
            weighing: Weighing {
                exploiting: 0.281,
                exploring: 0.511,
                persistence: 1.31,
                threat_penalty: 0.503,
                quiet_penalty: 4.37,
                stalling: 0.149,
                many_replies: 0.119,
                attack_surprisal: 0.783,
                revision: 0.155,
                prior_weight: 0.432,
                prior_weight_by_exploration: 0.347,
                untried_attack_bonus: 1.22,
                defence_surprisal: 1.06,
                defence_exploration: 0.272,
                defence_by_exploration: 0.373,
                untried_defence_bonus: 2.69,
                pass_bonus: 6.21,
                pass_delay: 5.99,
            },
            four_penalty: 0.855,
            counter_four_discount: 0.824,
            correction: 0.953,
            one_repair: 8.74,
            first_margin: 5.8,
        },
        among_all_in_renju: Style {
            weighing: Weighing {
                exploiting: 0.317,
                exploring: 0.498,
                persistence: 1.22,
                threat_penalty: 0.377,
                quiet_penalty: 1.95,
                stalling: 0.103,
                many_replies: 0.648,
                attack_surprisal: 0.917,
                revision: 0.144,
                prior_weight: 0.133,
                prior_weight_by_exploration: 0.872,
                untried_attack_bonus: 1.47,
                defence_surprisal: 1.57,
                defence_exploration: 0.438,
                defence_by_exploration: 0.66,
                untried_defence_bonus: 1.48,
                pass_bonus: 8.54,
                pass_delay: 1.41,
            },
            four_penalty: 1.0,
            counter_four_discount: 0.679,
            correction: 0.8,
            one_repair: 3.58,
            first_margin: 6.37,
        },
        plain_threats: Handicap { delay: 76.0, weight: 1.1, slope: 0.5 },
        all_threats: Handicap { delay: 5040.0, weight: 5.33, slope: 0.122 },
        every_move: Handicap { delay: 412.0, weight: 0.552, slope: 0.344 },
        opponent: Handicap { delay: 660.0, weight: 1.11, slope: 0.986 },
    };
}
