//! What the targets share.

#[path = "../crates/records/tests/records/oracle.rs"]
mod oracle;

use goren_records::{Format, ReadOptions};
use goren_rules::CompactProof;

/// Reads `bytes` as `from`, or as whatever they look like, and round-trips what they hold.
pub fn check(bytes: &[u8], from: Option<Format>) {
    let mut options = ReadOptions::default();
    options.from = from;
    oracle::check_input(bytes, &options);
}

/// A compact proof's header and checksum around `packed`, which a fuzzer would never find by itself.
pub fn sealed(claim: u8, packed: &[u8], length: usize) -> Vec<u8> {
    let lengths = [packed.len(), length].map(|length| (length as u32).to_le_bytes());
    let header = [&CompactProof::MAGIC[..], &[1, claim], lengths.as_flattened()].concat();
    let mut bytes = [&header, packed].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// A compact proof with `bytes` after its line of JSON, in a body that LZMA2 stores unpacked.
pub fn stored(claim: u8, subject: &[u8], bytes: &[u8]) -> Vec<u8> {
    let body = [subject, &bytes[..bytes.len().min(60_000)]].concat();
    let packed = [&[1][..], &(body.len() as u16 - 1).to_be_bytes(), &body, &[0]].concat();
    sealed(claim, &packed, body.len())
}
