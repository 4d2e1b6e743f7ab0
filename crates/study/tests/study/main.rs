//! The library as a front end uses it.

mod audits;
mod edits;
mod exports;
mod host;
mod page;
mod played;
mod playing;
mod practice;
mod proofs;
mod service;

use goren_records::{ReadOptions, Reader, Record};

fn record(text: &str) -> Record {
    Reader::new(text.as_bytes(), &ReadOptions::default()).unwrap().next().unwrap().unwrap()
}
