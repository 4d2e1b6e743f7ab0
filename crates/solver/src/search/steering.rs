//! The numbers that steer the proof search, as the tuner has found them. They change the time, never who wins.
//!
//! `goren-trainer steering` finds [`Steering::TUNED`] anew. The units are those of `tuning.rs`.

use bytemuck::{Pod, Zeroable};
use goren_rules::Rule;

use super::proof::Breadth;

/// The work up to which the tuner has seen searches.
const TUNED_WORK: f32 = 100_000.0;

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

/// How one kind of proof search weighs its moves.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Style {
    /// The *exploration* of a slice that trusts the network, so as to finish a large proof: the bits
    /// that an attack seems to gain each time that its work doubles.
    pub exploiting: f32,
    /// That of a slice that doubts it, so as to find the unlikely move of a puzzle.
    pub exploring: f32,
    /// The length of such a slice, for each position of one that trusts it.
    pub exploring_share: f32,
    /// The part by which a chosen move's work grows before the next choice, so that few walks start at the root.
    pub persistence: f32,

    /// Bits that a threat adds to a cost. Without this, a line that gets nowhere would never grow dearer.
    pub threat_penalty: f32,
    /// Bits that a quiet move adds. It leaves far more replies than a threat does.
    pub quiet_penalty: f32,
    /// Bits that the attacker's four adds. Most fours change little, so of many, one seems cheaper by luck.
    pub four_penalty: f32,
    /// Bits taken off for the defender's four, whose refutation mostly repeats that of the other replies.
    pub counter_four_discount: f32,
    /// Bits taken off the network's first estimate after a threat, and added to it after a quiet move.
    pub threat_discount: f32,
    pub quiet_surcharge: f32,
    /// Bits that the attacker's cost gains each time that its work doubles with no win.
    pub stalling: f32,
    /// Bits that it gains for each bit by which its second move is dearer: a lone attack may fail.
    pub lone_attack: f32,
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
    /// Bits counted against a tried defence for each bit of its surprisal.
    pub defence_prior_weight: f32,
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

    /// The share of the history's mean error that is added to an estimate. It is less than all, since
    /// the positions are only alike.
    pub correction: f32,
    /// Bits that a position costs beyond the size of its model, for the places where that fails.
    pub advice_margin: f32,
    /// Work for mending a simulated model in one place. What needs more is better left to the
    /// best-first search, which can change its mind.
    pub one_repair: f32,
    /// Bits. Scoring is dear, so a first listing scores only the moves whose prior is this near the best.
    pub first_margin: f32,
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

impl Style {
    /// One among all moves. The tuned ones are too hasty for it: with them an empty board takes over twice the nodes.
    pub fn of_long_search(rule: Rule) -> &'static Self {
        if rule == Rule::Renju { &Self::LONG_IN_RENJU } else { &Self::LONG }
    }

    const LONG: Self = Self {
        exploiting: 0.2,
        exploring: 1.0,
        exploring_share: 1.0,
        persistence: 0.2,
        threat_penalty: 0.8,
        quiet_penalty: 3.5,
        four_penalty: 0.0,
        counter_four_discount: 0.0,
        threat_discount: 0.0,
        quiet_surcharge: 0.0,
        stalling: 0.0,
        lone_attack: 0.0,
        many_replies: 0.0,
        attack_surprisal: 0.8,
        revision: 0.4,
        prior_weight: 0.2,
        prior_weight_by_exploration: 0.15,
        untried_attack_bonus: 0.0,
        defence_surprisal: 1.5,
        defence_prior_weight: 0.0,
        defence_exploration: 0.5,
        defence_by_exploration: 0.5,
        untried_defence_bonus: 2.0,
        pass_bonus: 10.0,
        pass_delay: 8.0,
        correction: 0.6,
        advice_margin: 1.0,
        one_repair: 12.0,
        first_margin: 6.0,
    };

    /// The network's order of defences is poorest there, so they are tried most evenly.
    const LONG_IN_RENJU: Self = Self {
        exploring: 1.9,
        defence_surprisal: 1.0,
        defence_exploration: 1.2,
        defence_by_exploration: 0.0,
        ..Self::LONG
    };
}

impl Steering {
    /// That of a search which has had so much `work`.
    pub(crate) fn style(&self, rule: Rule, breadth: Breadth, work: f32) -> &Style {
        match (breadth, rule) {
            (Breadth::Everything, _) if work > TUNED_WORK => Style::of_long_search(rule),
            (Breadth::Everything, Rule::Renju) => &self.among_all_in_renju,
            (Breadth::Everything, _) => &self.among_all,
            _ => &self.among_threats,
        }
    }

    /// What goren ships with. docs/training.md says which of these the tuner has not had the last word on.
    pub const TUNED: Self = Self {
        among_threats: Style {
            exploiting: 1.0,
            exploring: 2.2,
            exploring_share: 1.0,
            persistence: 0.991,
            threat_penalty: 1.22,
            quiet_penalty: 3.81,
            four_penalty: 0.592,
            counter_four_discount: 0.353,
            threat_discount: 0.286,
            quiet_surcharge: 0.365,
            stalling: 0.0639,
            lone_attack: 0.0541,
            many_replies: 0.104,
            attack_surprisal: 0.863,
            revision: 0.39,
            prior_weight: 0.16,
            prior_weight_by_exploration: 0.149,
            untried_attack_bonus: 0.306,
            defence_surprisal: 1.13,
            defence_prior_weight: 0.058,
            defence_exploration: 0.319,
            defence_by_exploration: 0.407,
            untried_defence_bonus: 1.44,
            pass_bonus: 9.37,
            pass_delay: 7.84,
            correction: 0.896,
            advice_margin: 0.87,
            one_repair: 11.4,
            first_margin: 4.64,
        },
        among_all: Style {
            exploiting: 0.264,
            exploring: 0.671,
            exploring_share: 1.12,
            persistence: 1.78,
            threat_penalty: 0.507,
            quiet_penalty: 4.64,
            four_penalty: 0.9,
            counter_four_discount: 0.6,
            threat_discount: 1.08,
            quiet_surcharge: 1.13,
            stalling: 0.17,
            lone_attack: 0.202,
            many_replies: 0.107,
            attack_surprisal: 0.648,
            revision: 0.174,
            prior_weight: 0.479,
            prior_weight_by_exploration: 0.326,
            untried_attack_bonus: 0.929,
            defence_surprisal: 1.38,
            defence_prior_weight: 0.212,
            defence_exploration: 0.309,
            defence_by_exploration: 0.316,
            untried_defence_bonus: 2.2,
            pass_bonus: 6.84,
            pass_delay: 7.31,
            correction: 0.984,
            advice_margin: 1.39,
            one_repair: 10.5,
            first_margin: 6.83,
        },
        among_all_in_renju: Style {
            exploiting: 0.32,
            exploring: 0.512,
            exploring_share: 0.783,
            persistence: 1.45,
            threat_penalty: 0.371,
            quiet_penalty: 2.53,
            four_penalty: 0.7,
            counter_four_discount: 0.7,
            threat_discount: 1.02,
            quiet_surcharge: 3.76,
            stalling: 0.141,
            lone_attack: 0.287,
            many_replies: 0.409,
            attack_surprisal: 0.85,
            revision: 0.148,
            prior_weight: 0.119,
            prior_weight_by_exploration: 0.945,
            untried_attack_bonus: 1.68,
            defence_surprisal: 1.34,
            defence_prior_weight: 0.31,
            defence_exploration: 0.595,
            defence_by_exploration: 0.549,
            untried_defence_bonus: 1.28,
            pass_bonus: 7.42,
            pass_delay: 1.68,
            correction: 0.784,
            advice_margin: 2.41,
            one_repair: 6.0,
            first_margin: 7.5,
        },
        plain_threats: Handicap { delay: 54.9, weight: 2.57, slope: 0.2 },
        all_threats: Handicap { delay: 4050.0, weight: 4.38, slope: 0.122 },
        every_move: Handicap { delay: 330.0, weight: 0.43, slope: 0.4 },
        opponent: Handicap { delay: 600.0, weight: 1.3, slope: 1.1 },
    };
}
