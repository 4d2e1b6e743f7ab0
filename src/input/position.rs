//! One position as the value of an option.

use std::ffi::OsString;

use anyhow::{Context, bail};
use goren_records::Record;
use goren_rules::{Game, Rule};

use super::{Entry, InputArgs, Origin};

impl InputArgs {
    /// The only game that `given` holds, read by these flags.
    pub fn position(self, given: &OsString) -> anyhow::Result<Entry> {
        if let Some(game) = given.to_str().and_then(as_verify_names_it) {
            if self.rule.is_some() || self.size.is_some() || self.to_move.is_some() {
                bail!("it names its own rule and size; leave out --rule, --size and --to-move");
            }
            let origin = Origin { source: game.to_string().into(), index: 0, id: None };
            return Ok(Entry { origin, record: Record::from_game(&game), game });
        }
        let mut entries = Self { inputs: vec![given.clone()], ..self }.entries()?;
        let entry = entries.next().context("it holds no position; give one such as h8i9j8")??;
        if entries.next().is_some() {
            bail!("it holds more than one position; give one");
        }
        Ok(entry)
    }
}

/// Such as `renju 15x15 black=h8 to-move=white`, which moves may follow.
fn as_verify_names_it(text: &str) -> Option<Game> {
    let mut words = text.split_whitespace();
    let has_rule_and_size = words.next()?.parse::<Rule>().is_ok() && words.next()?.contains('x');
    text.parse().ok().filter(|_| has_rule_and_size)
}
