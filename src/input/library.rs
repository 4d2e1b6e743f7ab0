//! All the records of the inputs as one library.

use anyhow::{Context, anyhow};
use goren_records::Shown;
use goren_study::{LibraryError, LibraryRecord, MergedRecords};

use super::{BadRecord, InputArgs, Origin, hint};
use crate::terminal;

fn bad(origin: &Origin, error: &LibraryError) -> anyhow::Error {
    let cause = if let LibraryError::Record(error) = error {
        hint::error(error)
    } else {
        error.to_string()
    };
    anyhow!(BadRecord::new(origin.clone(), cause))
}

impl InputArgs {
    /// With the origin of the first record, and whether any text could not be decoded. An error is a
    /// [`BadRecord`] if it is a record's.
    pub fn library(&self, shown: Option<Shown>) -> anyhow::Result<(Origin, LibraryRecord, bool)> {
        let (mut records, mut merged, mut lost_text) =
            (self.records()?, None::<(Origin, MergedRecords)>, false);
        if let Some(shown) = shown {
            records = records.showing(shown);
        }
        for read in records {
            let (origin, record) = read?;
            lost_text |= record.has_undecoded_bytes();
            match &mut merged {
                Some((_, all)) => all.add(&record).map_err(|error| bad(&origin, &error))?,
                None => {
                    let all = MergedRecords::new(record).map_err(|error| bad(&origin, &error))?;
                    merged = Some((origin, all));
                }
            }
        }
        let (origin, all) =
            merged.context("the input holds no library; name a .lib, .sgf or .db file")?;
        let library = LibraryRecord::new(all.finish()).map_err(|error| bad(&origin, &error))?;
        if library.set_ups() > 0 {
            let count = terminal::count(library.set_ups() as u64, "variation");
            terminal::warn(format_args!(
                "{origin}: stones are set up in {count}, which is left out from there on"
            ));
        }
        Ok((origin, library, lost_text))
    }
}
