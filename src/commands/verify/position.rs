//! `--position POSITION`: what the proofs must be of.

use std::ffi::OsString;

use goren_rules::{Color, Game, Rule, Size};
use goren_solver::Options;

use crate::{
    input::{InputArgs, RuleParser, one_of},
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
        let input = InputArgs {
            rule: self.rule,
            size: self.size,
            to_move: self.to_move,
            ..InputArgs::default()
        };
        let entry = input.position(given)?;
        let (_, problem) = self.at.problem(entry, Options::default())?;
        Ok(Some(problem.game))
    }
}
