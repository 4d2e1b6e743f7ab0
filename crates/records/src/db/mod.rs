//! The .db of Rapfi and Yixin: positions with values, perhaps inside an LZ4 frame.
//!
//! ```text
//! file    count:32   entries...
//! entry   length:16   key   length:16   value
//! key     rule   width   height   Black's stones...   White's stones...
//! value   mark   score:16   depth × 4 + bound:16   text
//! ```
//!
//! Numbers have the lowest byte first, and a stone is its column and its row. Black's are the first
//! half of the stones, rounded up, and Black is to move if their number is even.

mod entries;
mod read;
mod text;
mod write;

use goren_rules::{Rule, Size};

pub use self::{
    entries::{SIGNATURE_BYTES, has_bare_signature},
    read::read,
    write::Database,
};

pub const LZ4_SIGNATURE: &[u8] = b"\x04\x22\x4d\x18";

/// A key has the place of its rule here.
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
/// Rapfi cannot open a file with a larger board.
const MOST_SIZE: u8 = 22;
/// In the place of a stone.
const PASS: [u8; 2] = [0xff; 2];
/// The bytes of a value before its text.
const NUMBER_BYTES: usize = 5;
/// The text of an entry without a board. A file that lacks it is in some code page.
const DECLARATION: &[u8] = br#"charset="UTF-8""#;
/// Begins the remark on a move whose position goes on elsewhere in the tree.
const TRANSPOSITION: &str = "This position goes on, perhaps mirrored, after ";

pub fn can_hold(rule: Rule, size: Size) -> bool {
    RULES.contains(&rule) && size.get() <= MOST_SIZE
}
