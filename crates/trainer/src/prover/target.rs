//! What the network is to make of a sample.

use std::f32::consts::LN_2;

use goren_solver::train::sample::{Ending, Finding, Sample};

/// A move with a smaller share is not worth a closeup.
const LEAST_SHARE: f32 = 0.004;

pub struct Target {
    cost: f32,
    /// How much that counts.
    pub cost_weight: f32,
    /// The estimate should rise by so many bits when the chance of a win halves.
    risk: f32,
    /// The share of attention that each move deserved, times how much the sample counts for that.
    pub shares: Vec<(u16, f32)>,
}

impl Target {
    pub fn of(sample: &Sample) -> Self {
        let is_decided = sample.finding.result != Ending::Open && !sample.is_probe;
        // Decided positions are sampled more often than they come up.
        let (risk, decided_weight) =
            if sample.is_among_threats() { (5.0, 0.7) } else { (14.0, 0.3) };
        let odds = |finding| merit(finding, sample.is_attack()).exp2();
        let total: f32 = sample.tried.iter().map(|&(_, finding)| odds(finding)).sum();
        let part = move_weight(sample) / total;
        let shares = sample.tried.iter().map(|&(cell, finding)| (cell, part * odds(finding)));
        Self {
            cost: sample.finding.cost(),
            cost_weight: if is_decided { decided_weight } else { 1.0 },
            risk,
            shares: shares.filter(|&(_, share)| share > LEAST_SHARE).collect(),
        }
    }

    /// It is least where 2^(-estimate/risk) is the mean of 2^(-cost/risk): a position that may be won
    /// cheaply is worth a look, even if it may as well be hopeless.
    pub fn loss(&self, estimate: f32) -> f32 {
        let error = (estimate - self.cost) / self.risk;
        self.cost_weight * ((error.exp2() - 1.0) / LN_2 - error) * self.risk * self.risk
    }

    /// That of the loss, but for the wildest estimates.
    pub fn slope(&self, estimate: f32) -> f32 {
        let error = (estimate - self.cost) / self.risk;
        self.cost_weight * (error.exp2() - 1.0).min(10.0) * self.risk
    }

    /// The sum of the shares.
    pub fn move_weight(&self) -> f32 {
        self.shares.iter().map(|&(_, share)| share).sum()
    }
}

/// In bits. The cheapest attack and the dearest defence matter most, and a win more than any hope.
fn merit(finding: Finding, is_attack: bool) -> f32 {
    match finding.result {
        Ending::Won if is_attack => 50.0 - 1.5 * finding.cost(),
        _ if is_attack => -finding.cost() / 1.5,
        _ => finding.cost() / 2.0,
    }
}

/// How much the order of a sample's moves has to teach.
fn move_weight(sample: &Sample) -> f32 {
    match (sample.is_attack(), sample.finding.result) {
        // A win that took long to find teaches most.
        (true, Ending::Won) => (sample.finding.work as f32).powf(0.3).clamp(1.0, 6.0),
        (true, Ending::Open) if !sample.is_among_threats() => {
            (-sample.finding.cost() / 16.0).exp2()
        }
        (true, _) => 0.0,
        (false, Ending::Failed) => 1.0,
        (false, Ending::Open) => 0.7,
        (false, Ending::Won) => 0.3,
    }
}
