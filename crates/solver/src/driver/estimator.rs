//! The estimate of a position that `solve` leaves unproved. It comes out of the prover's limits.
//!
//! 1. The prover begins alone, so a quick proof costs no more than without an estimate.
//! 2. Towards the end of the limits the player takes over.
//! 3. If it finds one side far ahead, more depth would add little and a proof may be near. So the prover gets the rest.

use std::time::Duration;

use goren_rules::Move;

use super::{root::Root, runner::Runner};
use crate::{
    answer::{Answer, Estimate, Outcome},
    board::CellSet,
    judge::weights::Weights,
    options::Options,
    play::{Choice, Player, score},
    search::limits::SearchLimits,
};

/// The player is due one part in so many of the time. It is little, since the prover loses it.
const TIME_PART: u32 = 50;
/// It is due this much more, since shorter searches estimate badly.
const LEAST_TIME: Duration = Duration::from_millis(160);
const MOST_TIME: Duration = Duration::from_secs(10);
const MOST_NODES: u64 = 7_000_000;
/// The lead, in log-odds, at which the prover takes over again. That is a score of 95%.
const FAR_AHEAD: f32 = 3.0;
/// The nodes of a search that had no turn within the limits, at least and at most.
const LATE_NODES: [u64; 2] = [2_000, 100_000];

pub(crate) struct Estimator<'a> {
    root: Root<'a>,
    options: &'a Options,
    threads: usize,
    table_bytes: usize,
    /// Once the player has begun. It is boxed, since a short question would pay to move it.
    search: Option<Box<(Player, Choice)>>,
    is_waiting: bool,
}

impl<'a> Estimator<'a> {
    pub fn new(root: Root<'a>, options: &'a Options, runner: &Runner) -> Self {
        Self {
            root,
            options,
            threads: runner.threads.count,
            table_bytes: runner.tables.memory.for_estimates(),
            search: None,
            is_waiting: options.estimate && options.is_exhaustive(),
        }
    }

    /// Called between the slices of the proof search.
    pub fn search_if_due(&mut self, limits: &SearchLimits<'_>) {
        if !self.is_waiting || !self.is_due(limits) {
            return;
        }
        self.is_waiting = false;
        self.begin(&self.share());
        if let Some((player, choice)) = self.search.as_deref_mut() {
            let is_close =
                |choice: &Choice| choice.depth == 0 || score::lead(choice.score).abs() < FAR_AHEAD;
            while choice.is_open() && is_close(choice) && player.deepen(choice, limits).is_ok() {}
        }
    }

    /// Gives `answer` its estimate, if it is to have one.
    pub fn conclude(mut self, answer: &mut Answer) {
        if answer.result != Outcome::Unknown {
            return;
        }
        if self.is_waiting {
            let options = late_limits(self.options, answer.nodes);
            let limits = SearchLimits::unwatched(&options);
            self.begin(&options);
            if let Some((player, choice)) = self.search.as_deref_mut() {
                player.search(choice, &limits);
            }
            answer.nodes += limits.nodes();
        }
        let estimate = self.search.as_deref_mut().map(|(player, choice)| player.estimate(choice));
        answer.estimate = estimate.map(|estimate| match self.root.pass_draws {
            true => or_pass(estimate),
            false => estimate,
        });
    }

    /// The end of the limits that is the player's.
    fn share(&self) -> Options {
        let time =
            |time: Duration| (time / TIME_PART + LEAST_TIME).min(time - time / 5).min(MOST_TIME);
        let nodes = |nodes: u64| (nodes / 4).min(MOST_NODES);
        Options {
            time: self.options.time.map(time),
            nodes: self.options.nodes.map(nodes),
            ..self.options.limits()
        }
    }

    fn is_due(&self, limits: &SearchLimits<'_>) -> bool {
        let share = self.share();
        let time = self.options.time.zip(share.time);
        let nodes = self.options.nodes.zip(share.nodes);
        time.is_some_and(|(all, own)| limits.started().elapsed() >= all - own)
            || nodes.is_some_and(|(all, own)| limits.nodes() >= all - own)
    }

    fn begin(&mut self, options: &Options) {
        let mut player = Player::new(Weights::BuiltIn, self.threads, self.table_bytes);
        let choice = player.begin(self.root.position, &CellSet::ALL, options);
        self.search = choice.map(|choice| Box::new((player, choice)));
    }
}

/// For an estimate after Ctrl-C, or after a search that has overrun: a moment, beside the nodes that
/// were `spent`, and never more than a limit on nodes has left.
pub(super) fn late_limits(options: &Options, spent: u64) -> Options {
    let [least, most] = LATE_NODES;
    let left = options.nodes.map_or(u64::MAX, |nodes| nodes.saturating_sub(spent));
    Options::of_nodes((spent / 50).clamp(least, most).min(left))
}

/// After the opponent's pass, a side that stands worse takes the draw.
fn or_pass(estimate: Estimate) -> Estimate {
    if estimate.score() > 0.5 {
        return estimate;
    }
    Estimate { win: 0.001, draw: 0.999, loss: 0.0, line: vec![Move::Pass], ..estimate }
}
