//! The engine that plays, and the one that gives hints.

use goren_rules::Action;
use goren_solver::{Cancel, Engine, Options};
use goren_study::{Resources, Sitting};

/// Each is made when it is first needed. They are two so that a hint changes none of goren's moves.
pub struct Engines {
    options: Options,
    /// For each of the two.
    resources: Resources,
    seed: u64,
    opponent: Option<Engine>,
    adviser: Option<Engine>,
}

impl Engines {
    pub fn new(options: Options, resources: Resources, seed: u64) -> Self {
        let resources = Resources { megabytes: resources.megabytes.div_ceil(2), ..resources };
        Self { options, resources, seed, opponent: None, adviser: None }
    }

    /// From now on, `cancel` ends all thinking.
    pub fn stop_on(&mut self, cancel: Cancel) {
        self.options.cancel = cancel;
    }

    /// goren's action, if it is its turn and it has not been stopped.
    pub fn reply(&mut self, sitting: &Sitting) -> Option<Action> {
        let level = sitting.opponent.filter(|_| sitting.is_opponents_turn())?.level;
        let new = || Engine::new(self.resources.solver()).with_level(level).with_seed(self.seed);
        let (action, _) =
            sitting.suggestion(self.opponent.get_or_insert_with(new), &self.options)?;
        (!self.options.cancel.is_cancelled()).then_some(action)
    }

    /// None if the game is over.
    pub fn hint(&mut self, sitting: &Sitting) -> Option<String> {
        let new = || Engine::new(self.resources.solver()).with_seed(self.seed);
        let (action, chosen) =
            sitting.suggestion(self.adviser.get_or_insert_with(new), &self.options)?;
        Some(Sitting::hint(action, chosen.as_ref()))
    }
}
