//! Writes a book's proofs as a library for players' tools.

use std::{io::Write, path::Path};

use anyhow::{anyhow, bail};
use goren_records::{Format, Record, Writer};
use goren_study::{BookExport, ExportReport};

use crate::{
    files::{self, Output},
    input::hint,
    terminal::{self, count},
};

pub struct LibraryFile {
    output: Output,
    format: Format,
}

impl LibraryFile {
    /// Fails at once if `path` names no form of a library, or cannot be written.
    pub fn create(path: &Path, force: bool) -> anyhow::Result<Self> {
        let named = path.extension().and_then(|extension| extension.to_str()?.parse().ok());
        let Some(format @ (Format::Lib | Format::Sgf | Format::Db)) = named else {
            bail!(
                "a book is exported as .lib, .sgf or .db; end the name {} with one of them",
                path.display()
            );
        };
        Ok(Self { output: files::create(path, force)?, format })
    }

    pub fn export(&self) -> BookExport {
        BookExport::new(self.format)
    }

    pub fn warn_of_what_is_left_out(&self, report: &ExportReport) {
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
            let (cause, mend) = match self.format.suits(rule, size) {
                true => ("holds only one rule", format!("give --rule {rule}, or write an .sgf")),
                false => ("cannot hold this rule or size", "an .sgf can".into()),
            };
            terminal::warn(format_args!(
                "left out, since a .{} {cause}: {} of {rule} on {size}x{size}; {mend}",
                self.format,
                count(part.positions, "position")
            ));
        }
    }

    pub fn write(mut self, records: &[Record]) -> anyhow::Result<()> {
        let mut writer = Writer::new(Vec::new(), self.format)?;
        for record in records {
            // The records were made for this format, and each names its rule in a comment.
            writer.write(record).map_err(|error| anyhow!(hint::error(&error)))?;
        }
        self.output.write_all(&writer.finish()?)?;
        self.output.commit().map_err(files::with_flags)
    }
}
