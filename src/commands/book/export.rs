//! Writes a book's proofs as a library for players' tools.

use std::{
    ffi::OsString,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, bail};
use goren_records::{Format, Record, Writer};
use goren_rules::{Move, Position, Rule, Size};
use goren_study::{BookExport, ExportReport};

use crate::{
    files::{self, Output},
    input::{InputArgs, RuleParser, hint},
    terminal::{self, count},
};

#[derive(Debug, clap::Args)]
pub struct ExportArgs {
    /// Export it as .lib, .sgf or .db, with the value of each move
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Export only what follows these moves
    #[arg(long, value_name = "MOVES", requires = "output")]
    start: Option<String>,
    /// Export only this rule [default: all, or for a .lib the one with the most positions]
    #[arg(long, ignore_case = true, value_parser = RuleParser, requires = "output")]
    rule: Option<Rule>,
    /// Replace the output if it exists
    #[arg(long, requires = "output")]
    force: bool,
}

pub struct LibraryFile {
    pub export: BookExport,
    output: Output,
}

impl ExportArgs {
    /// Fails at once if the output names no form of a library, or may not be written.
    pub fn create(&self, inputs: &[OsString]) -> anyhow::Result<Option<LibraryFile>> {
        let Some(path) = &self.output else { return Ok(None) };
        let named = path.extension().and_then(|extension| extension.to_str()?.parse().ok());
        let Some(format @ (Format::Lib | Format::Sgf | Format::Db)) = named else {
            bail!(
                "a book is exported as .lib, .sgf or .db; end the name {} with one of them",
                path.display()
            );
        };
        let mut export = BookExport::new(format);
        export.start = self.start().context("--start")?;
        export.rule = self.rule;
        files::require_no_input(path, inputs)?;
        Ok(Some(LibraryFile { export, output: files::create(path, self.force)? }))
    }

    /// A book has boards of every size, so the moves are read on the largest.
    fn start(&self) -> anyhow::Result<Vec<Move>> {
        let Some(moves) = self.start.as_deref().filter(|moves| !moves.trim().is_empty()) else {
            return Ok(Vec::new());
        };
        let input = InputArgs { assumed_size: Some(Size::MAX), ..InputArgs::default() };
        let game = input.position(&moves.into())?.game;
        let first = game.start();
        if *first != Position::new(first.rule(), first.size()) {
            bail!("it sets up stones; give moves from the empty board, such as h8i9j8");
        }
        // Whether a row wins depends on the rule.
        if let Some(verdict) = game.verdict().filter(|verdict| verdict.row.is_empty()) {
            bail!("move {} ends the game; give moves after which it goes on", verdict.at);
        }
        Ok(game.moves().to_vec())
    }
}

impl LibraryFile {
    pub fn write(
        mut self,
        records: &[Record],
        report: &ExportReport,
        book: &Path,
    ) -> anyhow::Result<()> {
        self.warn_of_what_is_left_out(report);
        if records.is_empty() {
            let name = book.display();
            let is_narrowed = !self.export.start.is_empty() || self.export.rule.is_some();
            let part = if is_narrowed { " of that line and rule" } else { "" };
            bail!("{name} has nothing{part} to export; `goren book {name}` says what it holds");
        }
        let mut writer = Writer::new(Vec::new(), self.export.format)?;
        for record in records {
            // Nothing is lost: the records were made for this format, and name their rule in a comment.
            writer.write(record).map_err(|error| anyhow!(hint::error(&error)))?;
        }
        self.output.write_all(&writer.finish()?)?;
        self.output.commit().map_err(files::with_flags)
    }

    fn warn_of_what_is_left_out(&self, report: &ExportReport) {
        if let Some(cut) = report.cut() {
            terminal::warn(format_args!(
                "left out, so that players' tools can open the file: {cut}; \
                 export a deeper part with --start"
            ));
        }
        if report.after_pass > 0 {
            terminal::warn(format_args!(
                "left out, since Rapfi misreads a pass: {}; an .sgf holds passes",
                count(report.after_pass, "stored position")
            ));
        }
        for part in &report.unfit {
            let (rule, size) = (part.rule, part.size);
            let (cause, mend) = match self.export.format.suits(rule, size) {
                true => ("holds only one rule", format!("give --rule {rule}, or write an .sgf")),
                false => ("cannot hold this rule or size", "an .sgf can".into()),
            };
            terminal::warn(format_args!(
                "left out, since a .{} {cause}: {} of {rule} on {size}x{size}; {mend}",
                self.export.format,
                count(part.positions, "position")
            ));
        }
    }
}
