//! A time limit, as a user gives it.

use std::{str::FromStr, time::Duration};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Decades are as good as for ever, and cannot overflow the clock.
const MOST: f64 = 1e9;
/// A smaller time would round to none, which is no limit.
const LEAST: f64 = 1e-9;

/// A number of seconds, where 0 is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
#[schemars(inline)]
pub struct Seconds(pub(super) f64);

impl Seconds {
    /// The time, unless there is no limit.
    pub fn limit(self) -> Option<Duration> {
        (self.0 > 0.0).then(|| Duration::from_secs_f64(self.0.clamp(LEAST, MOST)))
    }
}

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        let refusal =
            "it is negative or no number; give seconds, such as 2 or 0.5, or 0 for no limit";
        if seconds >= 0.0 { Ok(Self(seconds)) } else { Err(refusal) }
    }
}

impl FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let seconds = text.parse::<f64>().ok().and_then(|number| number.try_into().ok());
        seconds.ok_or("give a number of seconds, such as 2 or 0.5, or 0 for no limit")
    }
}
