//! The readers and writers, through the public API.

mod beside;
mod binary;
mod books;
mod captions;
mod databases;
mod diagrams;
mod encodings;
mod limits;
mod links;
mod lists;
mod oracle;
mod printed;
mod round_trip;
mod sgf;
mod tournaments;
mod typed;

use goren_records::{Error, ReadOptions, Reader, Record};

macro_rules! fixture {
    ($name:literal) => {
        include_bytes!(concat!("../fixtures/", $name)).as_slice()
    };
}
use fixture;

/// The game that most of the fixtures hold. It has no symmetry, so a wrong axis shows.
const GAME: &str = "h8 i9 g8 h9 f8 c8 i8 j8 e8";

fn read_with(
    input: impl AsRef<[u8]>,
    set: impl FnOnce(&mut ReadOptions),
) -> Vec<Result<Record, Error>> {
    let mut options = ReadOptions::default();
    set(&mut options);
    Reader::new(input.as_ref(), &options).map_or_else(|error| vec![Err(error)], Iterator::collect)
}

fn read(input: impl AsRef<[u8]>) -> Vec<Result<Record, Error>> {
    read_with(input, |_| {})
}

#[track_caller]
fn only(mut records: Vec<Result<Record, Error>>) -> Record {
    assert_eq!(records.len(), 1, "{records:?}");
    records.remove(0).unwrap()
}

#[track_caller]
fn one(input: impl AsRef<[u8]>) -> Record {
    only(read(input))
}

fn moves(record: &Record) -> String {
    let names: Vec<_> = record.game().unwrap().moves().iter().map(ToString::to_string).collect();
    names.join(" ")
}

/// Each record's main line, or `error`.
fn lines(input: impl AsRef<[u8]>) -> Vec<String> {
    read(input).iter().map(|read| read.as_ref().map_or("error".into(), moves)).collect()
}

/// The warnings, each followed by its hints as in `[Size]`.
fn warnings(record: &Record) -> String {
    record.warnings.iter().map(|it| format!("{} {:?}\n", it.message, it.hints)).collect()
}

/// Asserts that the first refusal, followed by its hints, says `words`.
#[track_caller]
fn refuses(input: impl AsRef<[u8]>, words: &str) {
    let records = read(input);
    let error = records
        .iter()
        .find_map(|read| read.as_ref().map_or_else(|e| Some(e.clone()), |r| r.game().err()));
    let error = error.unwrap_or_else(|| panic!("not refused: {records:?}"));
    let message = format!("{error} {:?}", error.hints());
    assert!(message.contains(words), "no {words:?} in: {message}");
}
