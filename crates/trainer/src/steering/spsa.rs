//! Simultaneous perturbation (SPSA), on the logarithms of some positive numbers.
//!
//! A *trial* does one job twice: with each number a little higher or lower at random, and then the
//! other way round. All numbers move towards the cheaper of the two. One trial is mostly luck, so
//! they move very little.

use fastrand::Rng;

/// How far a trial moves each logarithm.
const SPREAD: f32 = 0.3;
/// How far the logarithms follow one trial, for each unit in the logarithm of the ratio of its costs.
const RATE: f32 = 0.004;
/// The trials after which that rate has halved.
const SLOWING: f32 = 8_000.0;
/// The logarithm of that ratio counts up to this, since a larger one is luck.
const MOST_GAIN: f32 = 2.5;

/// How much cheaper the job gets as each of `numbers` grows, by the word of one trial.
pub fn trial(numbers: &[f32], random: &mut Rng, mut cost: impl FnMut(&[f32]) -> f32) -> Vec<f32> {
    let signs: Vec<f32> = numbers.iter().map(|_| if random.bool() { 1.0 } else { -1.0 }).collect();
    let [with, against] = [SPREAD, -SPREAD].map(|spread| cost(&moved(numbers, &signs, spread)));
    let gain = (against / with).ln().clamp(-MOST_GAIN, MOST_GAIN);
    signs.iter().map(|sign| sign * gain).collect()
}

/// `numbers` after a trial that has found these `gains`, and has had so many `before` it.
pub fn follow(numbers: &[f32], gains: &[f32], before: u64) -> Vec<f32> {
    moved(numbers, gains, RATE / (1.0 + before as f32 / SLOWING))
}

fn moved(numbers: &[f32], direction: &[f32], far: f32) -> Vec<f32> {
    numbers.iter().zip(direction).map(|(number, part)| number * (far * part).exp()).collect()
}

#[cfg(test)]
mod tests {
    use super::{Rng, follow, trial};

    #[test]
    fn it_finds_the_bottom_of_a_noisy_bowl() {
        let best = [0.2_f32, 1.0, 6.0];
        let (mut random, mut noise) = (Rng::with_seed(1), Rng::with_seed(2));
        let mut cost = |numbers: &[f32]| {
            let misses =
                numbers.iter().zip(best).map(|(number, best)| (number / best).ln().powi(2));
            (0.1 * misses.sum::<f32>() + noise.f32()).exp()
        };
        let mut numbers = vec![1.0; 3];
        for before in 0..100_000 {
            numbers = follow(&numbers, &trial(&numbers, &mut random, &mut cost), before);
        }
        for (number, best) in numbers.iter().zip(best) {
            assert!((number / best).ln().abs() < 0.2, "{numbers:?}");
        }
    }
}
