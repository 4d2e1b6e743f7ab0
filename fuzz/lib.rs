//! What the targets for game records share.

#[path = "../crates/records/tests/records/oracle.rs"]
mod oracle;

use goren_records::{Format, ReadOptions};

/// Reads `bytes` as `from`, or as whatever they look like, and round-trips what they hold.
pub fn check(bytes: &[u8], from: Option<Format>) {
    let mut options = ReadOptions::default();
    options.from = from;
    oracle::check_input(bytes, &options);
}
