//! What `INFO` sets.

use goren_rules::Rule;
use goren_solver::Level;
use goren_study::Resources;

use super::{clock::Clock, request::quoted, rule::Client};

/// The tables get one part in so many of the memory. The rest is for the program and a proof.
const TABLES_PART: i64 = 3;
pub const MOST_THREADS: i64 = 128;
/// The `strength` of the top level. The others share the numbers below it equally.
const FULL_STRENGTH: i64 = 100;

pub struct Settings {
    pub client: Client,
    pub clock: Clock,
    pub nodes: Option<u64>,
    pub shows_marks: bool,
    pub shows_blocks: bool,
    /// As it was sent, since later commands may show what it means. One that is no number is the reason for not moving.
    rule: Result<i64, String>,
    /// That of `--level`, which `strength` can only lower. Gomocalc sends 100 unasked.
    highest_level: Level,
    strength: i64,
    most_bytes: Option<i64>,
    table_bytes: Option<i64>,
    threads: usize,
}

impl Settings {
    pub fn new(highest_level: Level) -> Self {
        Self {
            client: Client::default(),
            clock: Clock::default(),
            nodes: None,
            shows_marks: false,
            shows_blocks: false,
            rule: Ok(0),
            highest_level,
            strength: FULL_STRENGTH,
            most_bytes: None,
            table_bytes: None,
            threads: 1,
        }
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let number = || {
            value
                .parse::<i64>()
                .map_err(|_| format!("INFO {key} needs a whole number, not {}", quoted(value)))
        };
        let limit = || number().map(|number| Some(number).filter(|&number| number > 0));
        match key {
            "rule" => self.rule = number(),
            "game_type" => self.client.names_game_type = true,
            "timeout_turn" => self.clock.set_turn(number()?),
            "timeout_match" => self.clock.set_match(number()?),
            "time_left" => self.clock.set_left(number()?),
            "max_memory" => self.most_bytes = limit()?,
            "hash_size" => self.table_bytes = limit()?.map(|kib| kib.saturating_mul(1024)),
            "max_node" => self.nodes = limit()?.map(i64::unsigned_abs),
            "thread_num" => self.threads = number()?.clamp(1, MOST_THREADS) as usize,
            "strength" => self.strength = number()?.clamp(0, FULL_STRENGTH),
            "show_detail" => {
                self.shows_marks = number()? & 1 != 0;
                self.shows_blocks = number()? & 2 != 0;
            }
            _ => {}
        }
        Ok(())
    }

    pub fn rule(&self) -> Result<Rule, String> {
        self.client.rule(self.rule.clone()?)
    }

    pub fn level(&self) -> Level {
        let steps = i64::from(Level::TOP.get() - 1) * self.strength / FULL_STRENGTH;
        Level::new(1 + steps as u8).unwrap_or_default().min(self.highest_level)
    }

    pub fn resources(&self) -> Resources {
        let share = self.most_bytes.map(|most| most / TABLES_PART);
        let bytes = share.into_iter().chain(self.table_bytes).min();
        let megabytes = bytes.map(|bytes| (bytes >> 20).max(1) as usize);
        Resources {
            threads: self.threads,
            megabytes: megabytes.unwrap_or(Resources::DEFAULT_MEGABYTES),
        }
    }
}
