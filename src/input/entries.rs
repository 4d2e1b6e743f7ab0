//! The records of all the inputs, one after another.

use std::{path::Path, sync::Arc};

use goren_records::{Error, ErrorKind, Format, ReadOptions, Reader, Record, Shown};

use super::{
    BadRecord, Entry, Origin, hint,
    sources::{Kind, Source, Sources},
};
use crate::terminal;

/// Records as they were read.
pub struct Records {
    sources: Sources,
    options: ReadOptions,
    shown: Option<Shown>,
    open: Option<Open>,
    skipped: usize,
    any: bool,
}

struct Open {
    reader: Reader<'static>,
    name: Arc<str>,
    kind: Kind,
    index: usize,
    /// Whether a guess at its encoding has been named.
    has_named_guess: bool,
}

impl Records {
    pub(super) fn new(sources: Sources, options: ReadOptions) -> Self {
        Self { sources, options, shown: None, open: None, skipped: 0, any: false }
    }

    /// Says which of the records' text the command hands on. Where that rests on a guessed
    /// encoding, each input gets one warning.
    #[must_use]
    pub const fn showing(mut self, shown: Shown) -> Self {
        self.shown = Some(shown);
        self
    }

    /// How many files in folders have been passed over so far as not games.
    pub const fn skipped(&self) -> usize {
        self.skipped
    }

    /// Whether the last record was JSON from a pipe, so that asking for the next may block.
    pub fn may_block(&self) -> bool {
        self.open
            .as_ref()
            .is_some_and(|open| open.kind == Kind::Stream && open.reader.format() == Format::Jsonl)
    }

    /// Whether the last record was found in a folder.
    pub fn is_in_folder(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.kind == Kind::InFolder)
    }

    fn open(&mut self, source: Source) -> Result<(), BadRecord> {
        let Source { name, input, kind } = source;
        let mut options = self.options.clone();
        options.file_name = Path::new(&name).file_name().map(|name| name.to_string_lossy().into());
        options.may_be_stray = kind == Kind::InFolder;
        if kind == Kind::Word {
            (options.encoding, options.file_name) = (None, None);
        }
        let name: Arc<str> = name.into();
        let bad =
            |cause| BadRecord::new(Origin { source: name.clone(), index: 0, id: None }, cause);
        match Reader::new(input.map_err(bad)?, &options) {
            Ok(reader) => {
                self.open = Some(Open { reader, name, kind, index: 0, has_named_guess: false })
            }
            Err(error) if is_skipped(&error, kind) => self.skipped += 1,
            Err(error) if kind == Kind::Word && error.kind() == ErrorKind::NotAGame => {
                return Err(bad(format!("no file has this name, and {}", describe(&error, kind))));
            }
            Err(error) => return Err(bad(describe(&error, kind))),
        }
        Ok(())
    }

    fn read(&mut self) -> Option<Result<(Origin, Record), BadRecord>> {
        loop {
            let Some(open) = &mut self.open else {
                let source = self.sources.next()?;
                match self.open(source) {
                    Ok(()) => continue,
                    Err(bad) => return Some(Err(bad)),
                }
            };
            let (index, kind) = (open.index, open.kind);
            open.index += 1;
            let next = open.reader.next();
            let origin = |id| Origin { source: open.name.clone(), index, id };
            match next {
                Some(Ok(mut record)) => {
                    if let Some(shown) = self.shown.filter(|_| !open.has_named_guess) {
                        open.has_named_guess = record.warn_of_guessed_encoding(shown);
                    }
                    let origin = origin(record.id.clone());
                    for warning in record.warnings.iter().map(hint::warning) {
                        terminal::warn(format_args!("{origin}: {warning}"));
                    }
                    return Some(Ok((origin, record)));
                }
                Some(Err(error)) if index == 0 && is_skipped(&error, kind) => self.skipped += 1,
                Some(Err(error)) => {
                    return Some(Err(BadRecord::new(
                        origin(error.id().cloned()),
                        describe(&error, kind),
                    )));
                }
                None => {}
            }
            self.open = None;
        }
    }
}

fn is_skipped(error: &Error, kind: Kind) -> bool {
    kind == Kind::InFolder && error.kind() == ErrorKind::NotAGame
}

/// A word on the command line has no lines to speak of.
fn describe(error: &Error, kind: Kind) -> String {
    let text = hint::error(error);
    match text.strip_prefix("line 1: ") {
        Some(rest) if kind == Kind::Word => rest.to_owned(),
        _ => text,
    }
}

impl Iterator for Records {
    type Item = Result<(Origin, Record), BadRecord>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.read();
        if std::mem::replace(&mut self.any, true) || next.is_some() {
            return next;
        }
        // Only folders can yield nothing at all.
        let origin = Origin { source: self.sources.last_named().into(), index: 0, id: None };
        let cause = match self.skipped as u64 {
            0 => "the folder is empty; name one that holds games".to_owned(),
            files => format!(
                "no game was found in its {}; name a file to see why it is not one",
                terminal::count(files, "file")
            ),
        };
        Some(Err(BadRecord::new(origin, cause)))
    }
}

/// Records with their main lines refereed.
pub struct Entries(pub Records);

impl Entries {
    /// See [`Records::showing`].
    #[must_use]
    pub fn showing(self, shown: Shown) -> Self {
        Self(self.0.showing(shown))
    }
}

impl Iterator for Entries {
    type Item = Result<Entry, BadRecord>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.and_then(|(origin, record)| Entry::new(origin, record)))
    }
}
