//! Boards as one library of variations.

use goren_rules::Rule;
use goren_study::{LibraryError, LibraryRecord, MergedRecords};
use pyo3::prelude::*;

use crate::{
    board::Board,
    errors::{FormatError, IllegalMove, bad_format, bad_value},
    files::described,
};

/// `games` merged as far as they begin alike.
pub fn library(games: &[PyRef<'_, Board>], rule: Option<Rule>) -> PyResult<LibraryRecord> {
    let mut merged: Option<MergedRecords> = None;
    for (number, board) in (1..).zip(games) {
        let mut record = described(board.py(), board)?;
        record.rule = rule.or(record.rule);
        let refusal = |error| FormatError::new_err(format!("game {number}: {error}"));
        match &mut merged {
            Some(all) => all.add(&record).map_err(refusal)?,
            None => merged = Some(MergedRecords::new(record).map_err(refusal)?),
        }
    }
    let all = merged.ok_or_else(|| bad_value("the library has no games; give at least one"))?;
    LibraryRecord::new(all.finish()).map_err(raised)
}

pub fn raised(error: LibraryError) -> PyErr {
    match error {
        LibraryError::Record(error) => bad_format(error),
        LibraryError::Illegal(..) => IllegalMove::new_err(error.to_string()),
        _ => bad_value(error),
    }
}
