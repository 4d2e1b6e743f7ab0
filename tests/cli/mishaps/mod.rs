//! Failed writes, signals and tight limits, each made to happen.

mod books;
mod caps;
mod costly;
mod signals;
mod targets;
mod writes;

/// Black wins in three plies.
const WIN: &str = "h8a1i8a3j8a5";
const OLD_PROOFS: &str = include_str!("../fixtures/proofs-v1.jsonl");

fn read(path: &str) -> String {
    std::fs::read_to_string(path).unwrap()
}
