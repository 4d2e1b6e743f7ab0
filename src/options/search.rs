//! The options that say how hard to search. A command that takes them gives their defaults to its
//! help with `flags::with_defaults`.

use std::path::Path;

use goren_solver::Options;
use goren_study::{Limits, Question, Resources, SearchKind};

use super::{BookArg, machine::ResourceArgs};
use crate::input::InputArgs;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    #[command(flatten)]
    question: Question,
    #[command(flatten)]
    machine: ResourceArgs,
    #[command(flatten)]
    book: BookArg,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Search")]
pub struct LimitArgs {
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    machine: ResourceArgs,
}

impl SearchArgs {
    /// Opens the book, which must be none of the command's other files.
    pub fn options(
        &self,
        kind: SearchKind,
        input: &InputArgs,
        outputs: &[Option<&Path>],
    ) -> anyhow::Result<Options> {
        let mut options = self.question.options(kind);
        options.book = self.book.open_beside(input, outputs)?;
        Ok(options)
    }

    pub fn resources(&self) -> Resources {
        self.machine.resources()
    }
}

impl LimitArgs {
    pub fn options(&self, kind: SearchKind) -> Options {
        self.limits.options(kind)
    }

    pub fn resources(&self) -> Resources {
        self.machine.resources()
    }
}
