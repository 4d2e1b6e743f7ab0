//! How long a move may take.

use std::time::Duration;

/// For a move, if the client names no limit at all.
const USUAL_MS: i64 = 5_000;
/// A move takes at most one part in so many of the time that is left.
const MOVES_TO_COME: i64 = 10;
/// Kept back from each move, besides a tenth of its time.
const MARGIN_MS: i64 = 20;
/// What a client says is left of a game without a limit.
const NO_LIMIT_MS: i64 = i32::MAX as i64;

/// The client's limits, which may come in any order, and before or after `START`.
#[derive(Default)]
pub struct Clock {
    turn_ms: Option<i64>,
    /// As it was sent: 0 is no limit. So is Gomocalc's -1, whose `time_left` then means nothing.
    match_ms: i64,
    left_ms: Option<i64>,
    /// Whether the client has said what is left since the last move. That beats any reckoning here.
    is_told: bool,
}

impl Clock {
    pub fn set_turn(&mut self, ms: i64) {
        self.turn_ms = Some(ms).filter(|&ms| ms >= 0);
    }

    pub fn set_match(&mut self, ms: i64) {
        self.match_ms = ms;
        if !self.is_told {
            self.left_ms = Some(ms).filter(|&ms| ms > 0);
        }
    }

    pub fn set_left(&mut self, ms: i64) {
        self.left_ms = Some(ms).filter(|&ms| ms < NO_LIMIT_MS);
        self.is_told = true;
    }

    /// `START` may begin a game, but Yixin-Board also sends it before each position, after `time_left`.
    pub fn start(&mut self) {
        if !self.is_told && self.match_ms > 0 {
            self.left_ms = Some(self.match_ms);
        }
    }

    /// Not every client says how much is left.
    pub fn spend(&mut self, time: Duration) {
        self.left_ms = self.left_ms.map(|left| left.saturating_sub(time.as_millis() as i64 + 1));
        self.is_told = false;
    }

    pub fn time_for_move(&self) -> Duration {
        let left = self.left_ms.filter(|_| self.match_ms >= 0);
        let share = left.map(|left| left / MOVES_TO_COME);
        let limit = self.turn_ms.into_iter().chain(share).min().unwrap_or(USUAL_MS);
        let limit = limit.clamp(0, NO_LIMIT_MS);
        Duration::from_millis((limit - limit / 10 - MARGIN_MS).max(0).unsigned_abs())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The milliseconds for a move after `script`, in which a move takes a second.
    fn after(script: &str) -> u128 {
        let mut clock = Clock::default();
        for step in script.split(", ") {
            match step.split_once(' ').map(|(key, ms)| (key, ms.parse().unwrap())) {
                Some(("turn", ms)) => clock.set_turn(ms),
                Some(("match", ms)) => clock.set_match(ms),
                Some((_, ms)) => clock.set_left(ms),
                None if step == "start" => clock.start(),
                None => clock.spend(Duration::from_millis(999)),
            }
        }
        clock.time_for_move().as_millis()
    }

    #[test]
    fn the_time_left_holds_in_any_order() {
        for script in [
            "left 2000, start",
            "start, left 2000",
            "match 100000, left 2000, start",
            "left 2000, match 100000, start, start",
            "left 2000, match 0, turn 30000, start",
            "match 100000, start, move, left 2000, start",
            "left 3000, start, move, start",
            "match 3000, start, move",
            "match 2000, start, left 1500, move, start",
        ] {
            assert_eq!(after(script), 160, "{script}");
        }
    }

    #[test]
    fn no_limit_is_told_in_three_ways_and_no_time_in_two() {
        for script in ["start", "match 0, left 2147483647", "turn -1, match -1, start, left 1"] {
            assert_eq!(after(script), 4480, "{script}");
        }
        assert_eq!([after("turn 0"), after("left -50, start")], [0, 0]);
    }
}
