//! Step 4: a match of new weights against the old.

use fastrand::Rng;
use goren_solver::train::sparring::{Sparrer, weights::Weights};
use rayon::prelude::*;

use crate::{
    generate::play,
    starts::{even_start, random_game},
};

/// What `new` scores against `old`, from 0 to 1. Each of `seeds` gives a start, which is played with both colours.
pub fn gate(new: &Weights, old: &Weights, seeds: std::ops::Range<u64>, nodes: u64) -> f32 {
    let pair = |seed| {
        let mut random = Rng::with_seed(seed);
        let (rule, size) = random_game(&mut random);
        let start = even_start(&mut Sparrer::new(old.clone()), rule, size, nodes, &mut random);
        let blacks_score = |sides: [&Weights; 2]| {
            play(&mut sides.map(|weights| Sparrer::new(weights.clone())), &start, nodes, None)
                .result
        };
        (blacks_score([new, old]) + 1.0 - blacks_score([old, new])) / 2.0
    };
    let scores: Vec<f32> = seeds.into_par_iter().map(pair).collect();
    scores.iter().sum::<f32>() / scores.len() as f32
}

pub fn elo(score: f32) -> f32 {
    let score = score.clamp(0.002, 0.998);
    400.0 * (score / (1.0 - score)).log10()
}
