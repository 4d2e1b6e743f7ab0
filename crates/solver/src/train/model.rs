//! The network's weights in floating point, with the Adam optimiser.
//!
//! The weights of a kind of game are those common to all kinds plus its own, so that each learns
//! from the others.

use fastrand::Rng;

use super::{
    gradient::{Gradients, to_byte},
    samples::Sample,
};
use crate::{
    net::{
        BYTE_ONE, CHANNELS, EMBEDDINGS_AT, ESTIMATE, FILE_BYTES, FIRST, File, GAME_EMBEDDINGS,
        GAMES, HEAD_WEIGHTS, HEADS, HEADS_AT, HIDDEN, OUTPUTS, QUERY, SECOND, WEIGHT_ONE,
        pattern::{PAIRS, TAKEN},
    },
    support::simd::Simd,
};

const GAME_HEADS: usize = HEADS * HEAD_WEIGHTS;

/// Large, so that a weight which few samples touch moves little.
const EPSILON: f32 = 0.1;
/// Parts of the learning rate, and the weight decays.
const EMBEDDING_RATE: f32 = 2.0;
const OWN_RATE: f32 = 0.5;
const COMMON_DECAY: f32 = 0.01;
const OWN_DECAY: f32 = 0.1;
const GATE_DECAY: f32 = 0.05;

/// Weights with their moments.
#[derive(Clone)]
struct Tensor {
    weights: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
}

impl Tensor {
    fn new(weights: Vec<f32>) -> Self {
        let zeros = vec![0.0; weights.len()];
        Self { weights, means: zeros.clone(), squares: zeros, steps: 0 }
    }

    #[inline(always)]
    fn step(&mut self, gradients: &[f32], rate: f32, decay: f32) {
        self.steps += 1;
        let rate = rate * (self.steps as f32 / 100.0).min(1.0);
        let unbias = 1.0 / (1.0 - 0.998_f32.powi(self.steps));
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, gradient), (mean, square)) in
            self.weights.iter_mut().zip(gradients).zip(moments)
        {
            // The tiny terms keep unused moments from sinking into slow subnormal numbers.
            *mean = 0.9 * *mean + 0.1 * gradient + 1e-20;
            *square = 0.998 * *square + 0.002 * gradient * gradient + 1e-20;
            let change = *mean / ((*square * unbias).sqrt() + EPSILON) + decay * *weight + 1e-20;
            *weight = (*weight - rate * change).clamp(-4.0, 4.0);
        }
    }
}

/// Weights that each kind of game has.
struct ByGame {
    common: Tensor,
    own: Vec<Tensor>,
}

impl ByGame {
    /// From those of all games, one after another.
    fn new(weights: &[f32]) -> Self {
        let count = weights.len() / GAMES;
        let mean = |at| weights[at..].iter().step_by(count).sum::<f32>() / GAMES as f32;
        let common: Vec<f32> = (0..count).map(mean).collect();
        let own = |game: &[f32]| {
            Tensor::new(game.iter().zip(&common).map(|(all, common)| all - common).collect())
        };
        Self { own: weights.chunks(count).map(own).collect(), common: Tensor::new(common) }
    }

    #[inline(always)]
    fn of(&self, game: usize) -> impl Iterator<Item = f32> {
        self.common.weights.iter().zip(&self.own[game].weights).map(|(common, own)| common + own)
    }

    #[inline(always)]
    fn step(&mut self, game: usize, gradients: &mut [f32], rate: f32) {
        self.common.step(gradients, rate, COMMON_DECAY);
        self.own[game].step(gradients, OWN_RATE * rate, OWN_DECAY);
        gradients.fill(0.0);
    }
}

pub(super) struct Model {
    gates: Tensor,
    embeddings: ByGame,
    heads: ByGame,
    file: Box<[u8; FILE_BYTES]>,
    gradients: Gradients,
}

/// Where the file has weight `at` of a game's heads.
fn place_in_file(at: usize) -> usize {
    let (start, width) = match at % HEAD_WEIGHTS {
        ..SECOND => (FIRST, HIDDEN),
        SECOND..ESTIMATE => (SECOND, HIDDEN),
        ESTIMATE..QUERY => (ESTIMATE, OUTPUTS),
        _ => (QUERY, CHANNELS),
    };
    let within = at % HEAD_WEIGHTS - start;
    let (row, unit) = (within / width, within % width);
    at - within + (row / 2 * width + unit) * 2 + row % 2
}

#[inline(always)]
fn round_to_bytes(bytes: &mut [u8], weights: impl Iterator<Item = f32>) {
    for (byte, weight) in bytes.iter_mut().zip(weights) {
        *byte = to_byte(weight);
    }
}

impl Model {
    fn new(gates: Vec<f32>, embeddings: &[f32], heads: &[f32]) -> Self {
        Self {
            gradients: Gradients::new(gates.len(), GAME_EMBEDDINGS, GAME_HEADS),
            gates: Tensor::new(gates),
            embeddings: ByGame::new(embeddings),
            heads: ByGame::new(heads),
            file: vec![0; FILE_BYTES].try_into().expect("it has that length"),
        }
    }

    pub fn random(random: &mut Rng) -> Self {
        let is_taken = |at: usize| at / CHANNELS % PAIRS == usize::from(TAKEN / 2);
        let embedding = |at| if is_taken(at) { 0.0 } else { (random.f32() - 0.5) * 0.1 };
        let embeddings: Vec<f32> = (0..GAME_EMBEDDINGS).map(embedding).collect();
        let head: Vec<f32> = (0..HEAD_WEIGHTS).map(|_| (random.f32() - 0.5) * 0.15).collect();
        Self::new(vec![0.0; EMBEDDINGS_AT], &embeddings.repeat(GAMES), &head.repeat(GAMES * HEADS))
    }

    pub fn read(file: &[u8; FILE_BYTES]) -> Self {
        let floats = |bytes: &[u8]| -> Vec<f32> {
            bytes.iter().map(|&byte| f32::from(byte as i8) / BYTE_ONE as f32).collect()
        };
        let shorts = file[HEADS_AT..].as_chunks().0;
        let weight =
            |at| f32::from(i16::from_le_bytes(shorts[place_in_file(at)])) / WEIGHT_ONE as f32;
        let heads: Vec<f32> = (0..shorts.len()).map(weight).collect();
        Self::new(floats(&file[..EMBEDDINGS_AT]), &floats(&file[EMBEDDINGS_AT..HEADS_AT]), &heads)
    }

    /// The weights as the search reads them.
    pub fn file(&mut self) -> &[u8] {
        (0..GAMES).for_each(|game| self.round(game));
        let shorts = self.file[HEADS_AT..].as_chunks_mut().0;
        for (at, weight) in (0..GAMES).flat_map(|game| self.heads.of(game)).enumerate() {
            shorts[place_in_file(at)] = ((weight * WEIGHT_ONE as f32).round() as i16).to_le_bytes();
        }
        &self.file[..]
    }

    /// Brings the bytes of the file up to date for one kind of game.
    #[inline(always)]
    fn round(&mut self, game: usize) {
        round_to_bytes(&mut self.file[..], self.gates.weights.iter().copied());
        round_to_bytes(
            &mut self.file[EMBEDDINGS_AT + game * GAME_EMBEDDINGS..],
            self.embeddings.of(game),
        );
    }

    /// The mean losses since the last call.
    pub fn losses(&mut self) -> String {
        let [estimate, attack, defence, priors] =
            std::mem::take(&mut self.gradients.losses).map(|[sum, weight]| sum / weight);
        format!(
            "losses: estimate {estimate:.3}, attack {attack:.3}, defence {defence:.3}, priors {priors:.3}"
        )
    }

    /// One step on a batch of one kind of game.
    pub fn learn(&mut self, game: usize, batch: &[&Sample], rate: f32) {
        Simd::detect().run(
            #[inline(always)]
            |simd| {
                self.round(game);
                let heads: Vec<f32> = self.heads.of(game).collect();
                let gradients = &mut self.gradients;
                for sample in batch {
                    gradients.add_sample(simd, File(&self.file), &heads, sample);
                }
                self.gates.step(&gradients.gates, rate, GATE_DECAY);
                gradients.gates.fill(0.0);
                self.embeddings.step(game, &mut gradients.embeddings, EMBEDDING_RATE * rate);
                self.heads.step(game, &mut gradients.heads, rate);
            },
        );
    }
}
