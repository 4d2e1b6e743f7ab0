//! The engine with its tables, which are made when a search first needs them.

use fastrand::Rng;
use goren_solver::{Engine, Level};

use super::settings::Settings;

pub struct Brain {
    engine: Option<Engine>,
    /// Seeds each new engine, so that none repeats the draws of the one before.
    random: Rng,
}

impl Brain {
    pub fn new(seed: Option<u64>) -> Self {
        Self { engine: None, random: seed.map_or_else(Rng::new, Rng::with_seed) }
    }

    pub fn at_level(&mut self, level: Level, settings: &Settings) -> &mut Engine {
        let new = || Engine::new(settings.resources().solver()).with_seed(self.random.u64(..));
        let engine = self.engine.take().unwrap_or_else(new);
        self.engine.insert(engine.with_level(level))
    }

    pub fn clear(&mut self) {
        self.engine = None;
    }
}
