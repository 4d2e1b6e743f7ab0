//! `--position POSITION`: what the proofs must be of.

use std::ffi::OsString;

use anyhow::{Context, bail};
use goren_records::Record;
use goren_rules::{Color, Game, Rule, Size};
use goren_solver::Options;

use crate::{
    input::{Entry, InputArgs, Origin, RuleParser, one_of},
    options::At,
};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Position")]
#[command(mut_arg("at", |arg| arg.requires("position")))]
pub struct PositionArgs {
    /// Fail any proof that is not of this position: moves, a link, a file, or as `verify` names one
    #[arg(long, value_name = "POSITION", value_hint = clap::ValueHint::FilePath)]
    position: Option<OsString>,
    /// Its rule [default: the file's, or else freestyle]
    #[arg(long, requires = "position", ignore_case = true, value_parser = RuleParser)]
    rule: Option<Rule>,
    /// Points on a side of its board [default: the file's, or else 15]
    #[arg(long, requires = "position", value_name = "N")]
    size: Option<Size>,
    /// The side to move, if it is set up
    #[arg(long, requires = "position", value_name = "SIDE", ignore_case = true)]
    #[arg(value_parser = one_of::<Color>(["black", "white"]))]
    to_move: Option<Color>,
    #[command(flatten)]
    at: At,
}

impl PositionArgs {
    pub fn game(&self) -> anyhow::Result<Option<Game>> {
        let Some(given) = &self.position else { return Ok(None) };
        let entry = match given.to_str().and_then(as_verify_names_it) {
            Some(game) => self.entry_of(game)?,
            None => self.read(given)?,
        };
        let (_, problem) = self.at.problem(entry, Options::default())?;
        Ok(Some(problem.game))
    }

    fn entry_of(&self, game: Game) -> anyhow::Result<Entry> {
        if self.rule.is_some() || self.size.is_some() || self.to_move.is_some() {
            bail!("it names its own rule and size; leave out --rule, --size and --to-move");
        }
        let origin = Origin { source: game.to_string().into(), index: 0, id: None };
        Ok(Entry { origin, record: Record::from_game(&game), game })
    }

    fn read(&self, given: &OsString) -> anyhow::Result<Entry> {
        let input = InputArgs {
            inputs: vec![given.clone()],
            rule: self.rule,
            size: self.size,
            to_move: self.to_move,
            ..InputArgs::default()
        };
        let mut entries = input.entries()?;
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
