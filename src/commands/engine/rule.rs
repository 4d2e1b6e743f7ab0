//! What `INFO rule` means. The protocol sends a sum of bits, but Yixin's boards number three rules their own way.

use goren_rules::Rule;

const EXACTLY_FIVE: i64 = 1;
const CONTINUOUS: i64 = 2;
const RENJU: i64 = 4;
const CARO: i64 = 8;

/// What the client has shown of its kind.
#[derive(Clone, Copy, Default)]
pub struct Client {
    /// Piskvork, qpiskvork and the Gomocup judge send `INFO game_type`, and no board of Yixin's does.
    pub names_game_type: bool,
    pub speaks_yixin: bool,
}

impl Client {
    /// The rule that this client means by `number`, or why goren cannot play it.
    pub fn rule(self, number: i64) -> Result<Rule, String> {
        match number {
            _ if self.names_game_type => rule_of_bits(number),
            2 => Ok(Rule::Renju),
            // Freestyle, after a swap.
            5 | 6 if self.speaks_yixin => Ok(Rule::Freestyle),
            _ => rule_of_bits(number),
        }
    }
}

fn rule_of_bits(bits: i64) -> Result<Rule, String> {
    let has = |bit: i64| bits & bit != 0;
    let is_known = (0..2 * CARO).contains(&bits) && !(has(RENJU) && has(CARO));
    if !is_known {
        return Err(format!("rule {bits} is not known; use 0, 1, 4, 8 or 9"));
    }
    if has(CONTINUOUS) {
        return Err(format!(
            "rule {bits} asks for the continuous game, which goren does not play; turn that off, or use 0, 1, 4, 8 or 9"
        ));
    }
    Ok(match (has(RENJU), has(CARO), has(EXACTLY_FIVE)) {
        (true, ..) => Rule::Renju,
        (_, true, true) => Rule::Caro,
        (_, true, false) => Rule::CaroOverline,
        (.., true) => Rule::Standard,
        (.., false) => Rule::Freestyle,
    })
}
