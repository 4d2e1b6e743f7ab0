//! Adam, with weights that decay apart from their gradient.

use super::model::Parameters;

/// How much of the mean gradient, and of its mean square, is kept at each step.
const KEPT: [f32; 2] = [0.9, 0.995];
/// Keeps the step of a weight that has next to no gradient small.
const FLOOR: f32 = 1e-5;

pub struct Adam {
    means: Box<Parameters>,
    squares: Box<Parameters>,
    steps: i32,
}

impl Adam {
    pub fn new() -> Self {
        Self { means: Parameters::zeros(), squares: Parameters::zeros(), steps: 0 }
    }

    /// `gradient` is a sum over so many `samples`.
    pub fn step(
        &mut self,
        weights: &mut Parameters,
        gradient: &Parameters,
        samples: usize,
        rate: f32,
        decay: f32,
    ) {
        self.steps += 1;
        let [mean_scale, square_scale] = KEPT.map(|kept| 1.0 / (1.0 - kept.powi(self.steps)));
        let moments = self.means.flat_mut().iter_mut().zip(self.squares.flat_mut());
        for ((weight, sum), (mean, square)) in
            weights.flat_mut().iter_mut().zip(gradient.flat()).zip(moments)
        {
            // Without the tiny term an unused weight's moments would sink to numbers that are slow to work with.
            let slope = sum / samples as f32 + 1e-15;
            *mean = KEPT[0] * *mean + (1.0 - KEPT[0]) * slope;
            *square = KEPT[1] * *square + (1.0 - KEPT[1]) * slope * slope;
            let step = *mean * mean_scale / ((*square * square_scale).sqrt() + FLOOR);
            *weight -= rate * (step + decay * *weight);
        }
    }
}
