//! The network on one sample, in real numbers, with all that the gradient needs.

use fastrand::Rng;
use goren_solver::train::{
    pattern::{Pattern, SPOTS, TAKEN, neighbour, set_up, spot_of},
    sample::{Moves, Sample},
    weights::{BYTE_ONE, CHANNELS, COST_BASE, COST_SCALE, MESSAGES, PRIOR_STEP, SALIENCE},
};

use super::{
    lines::LINES,
    model::{Closeup, Dense, Parameters, Vector},
    target::Target,
};
use crate::algebra::{add, dot, lanes, least, most, product, relu, weighed};

/// The most that a byte holds.
pub const FULL: f32 = 127.0 / BYTE_ONE as f32;
/// What 1 in a prior's channel is in bits.
pub const PRIOR_BITS: f32 = PRIOR_STEP * BYTE_ONE as f32;
/// Closeups are dear, so of many moves about so many are drawn by their priors, and stand for the rest.
const DRAWN_MOVES: f32 = 14.0;
/// Each has at least this chance, and a few are all taken.
const LEAST_CHANCE: f32 = 0.004;
const FEW_MOVES: usize = 8;

/// The closeup of one cell.
pub struct Look {
    pub at: usize,
    pub by_direction: [[f32; MESSAGES]; 4],
    pub messages: [f32; MESSAGES],
    pub units: Vector,
    pub salience: f32,
    /// As a move, in bits.
    pub score: f32,
    /// The part of the attention that it gets with those that it stands for. 0 if it is no move.
    pub chance: f32,
}

/// Its tables are by spot.
#[repr(align(64))]
pub struct Pass {
    pub rows: [Vector; SPOTS],
    pub patterns: [[Pattern; SPOTS]; 4],
    /// The spots of the free cells.
    pub free: Vec<usize>,
    /// Of each move by the priors alone.
    pub prior_chances: [f32; SPOTS],
    pub shares: [f32; SPOTS],
    pub looks: Vec<Look>,
    /// What goes into the overview.
    pub roots: Vector,
    pub overview: Vector,
    pub peaks: Vector,
    pub verdict: Vector,
    pub estimate: f32,
}

pub fn spot(cell: u16) -> usize {
    spot_of(usize::from(cell / 32), usize::from(cell % 32))
}

fn layer(dense: &Dense, inputs: &Vector) -> Vector {
    weighed(&dense.weights, inputs, dense.biases)
}

impl Pass {
    pub fn new() -> Box<Self> {
        let zeros = [0.0; CHANNELS];
        Box::new(Self {
            rows: [zeros; SPOTS],
            patterns: [[TAKEN; SPOTS]; 4],
            free: Vec::new(),
            prior_chances: [0.0; SPOTS],
            shares: [0.0; SPOTS],
            looks: Vec::new(),
            roots: zeros,
            overview: zeros,
            peaks: zeros,
            verdict: zeros,
            estimate: 0.0,
        })
    }

    pub fn run(
        &mut self,
        network: &Parameters,
        sample: &Sample,
        target: &Target,
        random: &mut Rng,
    ) {
        let head = &network.heads[usize::from(sample.head)];
        let sums = self.read_cells(network, sample);
        self.roots = lanes(|channel| (1.0 + sums[channel]).sqrt() - 1.0);
        self.overview = relu(layer(&head.overview, &self.roots));
        self.weigh_by_priors(sample, target);
        self.look_closely(network, sample, random);

        self.peaks = [0.0; CHANNELS];
        for look in &self.looks {
            self.peaks = lanes(|unit| most(self.peaks[unit], look.units[unit] * look.salience));
        }
        self.verdict =
            relu(weighed(&head.peaks, &self.peaks, layer(&head.verdict, &self.overview)));
        let output = dot(&self.overview, &head.estimate) + dot(&self.verdict, &head.estimate);
        self.estimate = COST_BASE + COST_SCALE * (output + head.biases[0]);
    }

    /// Returns the sum of their rows.
    fn read_cells(&mut self, network: &Parameters, sample: &Sample) -> Vector {
        for at in self.free.drain(..) {
            self.rows[at] = [0.0; CHANNELS];
            self.patterns.iter_mut().for_each(|patterns| patterns[at] = TAKEN);
        }
        let size = usize::from(sample.size);
        let stones =
            (0..2).flat_map(|role| sample.stones[role].iter().map(move |&cell| (spot(cell), role)));
        set_up(&mut self.patterns, size, stones);
        for column in 0..size {
            let spots = spot_of(column, 0)..spot_of(column, size);
            self.free.extend(spots.filter(|&at| self.patterns[0][at] != TAKEN));
        }

        let mut sums = [0.0; CHANNELS];
        for &at in &self.free {
            let line = |direction: usize| {
                &network.lines[self.patterns[direction][at].pair()].embeddings[direction / 2]
            };
            let [a, b, c, d] = [line(0), line(1), line(2), line(3)];
            // Bytes saturate at each addition.
            let byte = |sum: f32| least(most(sum, -4.0), FULL);
            self.rows[at] = lanes(|at| most(byte(byte(a[at] + b[at]) + byte(c[at] + d[at])), 0.0));
            add(&mut sums, &self.rows[at]);
        }
        sums
    }

    /// A sample that has no order to teach gets no moves.
    fn weigh_by_priors(&mut self, sample: &Sample, target: &Target) {
        self.shares.fill(0.0);
        self.prior_chances.fill(0.0);
        if target.shares.is_empty() {
            return;
        }
        target.shares.iter().for_each(|&(cell, share)| self.shares[spot(cell)] = share);
        let odds = |at: usize| (PRIOR_BITS * self.rows[at][sample.prior()]).exp2();
        match &sample.moves {
            Moves::Only(cells) => {
                cells.iter().for_each(|&cell| self.prior_chances[spot(cell)] = odds(spot(cell)));
            }
            Moves::AllBut(cells) => {
                self.free.iter().for_each(|&at| self.prior_chances[at] = odds(at));
                cells.iter().for_each(|&cell| self.prior_chances[spot(cell)] = 0.0);
            }
        }
        let part = self.free.iter().map(|&at| self.prior_chances[at]).sum::<f32>().recip();
        self.free.iter().for_each(|&at| self.prior_chances[at] *= part);
    }

    /// At the salient cells, the moves that deserved a share, and some other moves.
    fn look_closely(&mut self, network: &Parameters, sample: &Sample, random: &mut Rng) {
        let head = &network.heads[usize::from(sample.head)];
        let closeup = &network.closeups[usize::from(!sample.is_attack())];
        let context = layer(&head.context, &self.overview);
        let takes_all = matches!(&sample.moves, Moves::Only(cells) if cells.len() <= FEW_MOVES);
        let least_chance = if takes_all { 1.0 } else { LEAST_CHANCE };
        let mut luck = random.f32();
        self.looks.clear();
        for &at in &self.free {
            let prior_chance = self.prior_chances[at];
            let to_be_drawn = least(prior_chance * DRAWN_MOVES + least_chance, 1.0);
            luck += if prior_chance > 0.0 { to_be_drawn } else { 0.0 };
            let is_move = (luck >= 1.0) | (self.shares[at] > 0.0);
            luck -= f32::from(luck >= 1.0);
            if is_move | (self.rows[at][SALIENCE] > 0.0) {
                let mut look = self.look(network, closeup, context, at);
                look.score =
                    dot(&look.units, &head.choice) + PRIOR_BITS * self.rows[at][sample.prior()];
                look.chance = if is_move { look.score.min(60.0).exp2() / to_be_drawn } else { 0.0 };
                self.looks.push(look);
            }
        }
        let total: f32 = self.looks.iter().map(|look| look.chance).sum();
        self.looks.iter_mut().for_each(|look| look.chance /= total.max(f32::MIN_POSITIVE));
    }

    #[inline(always)]
    fn look(&self, network: &Parameters, closeup: &Closeup, context: Vector, at: usize) -> Look {
        let relations = &LINES.relations;
        let mut by_direction = [[0.0; MESSAGES]; 4];
        let mut messages = [0.0; MESSAGES];
        for (direction, message) in by_direction.iter_mut().enumerate() {
            let pattern = self.patterns[direction][at];
            let mut sums = [0.0; CHANNELS];
            for (place, &relation) in relations[pattern.number()].iter().enumerate() {
                let gate = &closeup.gates[usize::from(relation)];
                add(&mut sums, &product(gate, &self.rows[neighbour(at, direction, place)]));
            }
            let biases = &network.lines[pattern.pair()].messages;
            *message = relu(lanes(|at| sums[2 * at] + sums[2 * at + 1] + biases[at]));
            add(&mut messages, message);
        }
        let messages = lanes(|at| least(messages[at], FULL));
        let by_cell = weighed(&closeup.of_cell, &self.rows[at], context);
        let units = relu(weighed(&closeup.of_messages, &messages, by_cell));
        let salience = least(self.rows[at][SALIENCE], 1.0);
        Look { at, by_direction, messages, units, salience, score: 0.0, chance: 0.0 }
    }

    /// The cross-entropy of the moves, in bits.
    pub fn move_loss(&self) -> f32 {
        let deserving = self.looks.iter().filter(|look| self.shares[look.at] > 0.0);
        deserving.map(|look| -self.shares[look.at] * look.chance.log2()).sum()
    }
}
