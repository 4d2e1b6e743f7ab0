//! Adam, with weights that decay apart from their gradient.

/// How much of the mean gradient, and of its mean square, is kept at each step.
const KEPT: [f32; 2] = [0.9, 0.995];
/// The learning rate rises for so many steps.
const RISING_STEPS: f32 = 50.0;

/// The part of the greatest learning rate for one of so many `steps`. It rises, and then falls to nothing.
pub fn rate_at(step: usize, steps: usize) -> f32 {
    let rising = ((step + 1) as f32 / RISING_STEPS).min(1.0);
    rising * (1.0 - step as f32 / steps as f32)
}

#[derive(Clone)]
pub struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
    /// Keeps the step of a weight that has next to no gradient small.
    floor: f32,
}

impl Adam {
    /// For so many `weights`.
    pub fn new(weights: usize, floor: f32) -> Self {
        Self { means: vec![0.0; weights], squares: vec![0.0; weights], steps: 0, floor }
    }

    /// `gradient` is a sum over so many `samples`.
    pub fn step(
        &mut self,
        weights: &mut [f32],
        gradient: &[f32],
        samples: usize,
        rate: f32,
        decay: f32,
    ) {
        self.steps += 1;
        let [mean_scale, square_scale] = KEPT.map(|kept| 1.0 / (1.0 - kept.powi(self.steps)));
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, sum), (mean, square)) in weights.iter_mut().zip(gradient).zip(moments) {
            // Without the tiny term an unused weight's moments would sink to numbers that are slow to work with.
            let slope = sum / samples as f32 + 1e-15;
            *mean = KEPT[0] * *mean + (1.0 - KEPT[0]) * slope;
            *square = KEPT[1] * *square + (1.0 - KEPT[1]) * slope * slope;
            let step = *mean * mean_scale / ((*square * square_scale).sqrt() + self.floor);
            *weight -= rate * (step + decay * *weight);
        }
    }
}
